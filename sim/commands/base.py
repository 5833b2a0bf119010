"""What all commands have in common, and how they are read from plain data."""

from typing import Any, ClassVar

from pydantic import ValidationError

from sim.specs.base import Spec, key


class IllegalCommand(Exception):
    """The rules forbid this command now. The message says why, in a player's words; nothing has changed."""


class UnreadableCommand(ValueError):
    """Plain data that does not describe a command."""


COMMANDS: dict[str, type["Command"]] = {}


class Command(Spec):
    """Written as `word`, `{word: {key: value}}`, or `{word: value}` to give the first key alone."""

    word: ClassVar[str]
    keeps_route: ClassVar[bool] = False  # whether a move that returned early can still go on after it

    def __init_subclass__(cls, word: str = "") -> None:
        super().__init_subclass__()
        if word:
            cls.word = word
            COMMANDS[word] = cls

    def to_plain(self) -> dict[str, Any]:
        return {self.word: self.model_dump(mode="json", exclude_defaults=True)}


def read_command(plain: Any) -> Command:
    """The command that a script line or `Command.to_plain` describes."""
    if isinstance(plain, str):
        plain = {plain: None}
    known: dict[str, type[Command]] = {**COMMANDS, Tune.word: Tune}
    if not isinstance(plain, dict) or len(plain) != 1 or next(iter(plain)) not in known:
        raise UnreadableCommand(f"expected one of {', '.join(COMMANDS)}, found {plain!r}")
    ((word, fields),) = plain.items()
    kind = known[word]
    if fields is None:
        fields = {}
    elif not isinstance(fields, dict) and kind.model_fields:
        fields = {next(iter(kind.model_fields)): fields}
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        raise UnreadableCommand(f"{'.'.join(map(str, (word, *first['loc'])))}: {first['msg']}") from None


class SoldierCommand(Command):
    """A command for the active soldier."""


class Action(SoldierCommand):
    """One of which a soldier takes one in an activation (B12)."""


class Tune(Command):
    """Live tuning. Only recordings hold it, so it is not among COMMANDS: a script has packs and `--set` instead."""

    word = "tune"

    changes: dict[str, Any] = key(..., "New values, by section, id and key.")
