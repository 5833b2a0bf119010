"""From a record's plain values back to commands, content and a battle. Damage raises `RecordError` with its place."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from pydantic import ValidationError

from asharena.records.record import Record, RecordError
from asharena.records.references import dangling_references
from sim.commands import Command, Tune, UnreadableCommand, read_command
from sim.core.hashing import Plain
from sim.core.schemas import first_complaint, shown
from sim.specs.changes import changed
from sim.specs.content import Content

if TYPE_CHECKING:
    from sim.battle import Battle


def read_commands(record: Record) -> list[Command]:
    commands = []
    for index, plain in enumerate(record.commands):
        try:
            commands.append(read_command({word: keys for word, keys in plain.items() if word != "side"}))
        except UnreadableCommand as error:
            raise RecordError(f"commands[{index}]: {error}") from None
    return commands


def read_senders(record: Record) -> list[str | None]:
    """For each command, the side that gave it; None where that was the one `deciding`."""
    senders, sides = [plain.get("side") for plain in record.commands], list(record.summary.players)
    for index, side in enumerate(senders):
        if side is not None and side not in sides:
            raise RecordError(f"commands[{index}].side: expected one of {', '.join(sides)}, found {shown(side)}")
    return senders


def tuned(content: Content, scenario: str, commands: Iterable[Command]) -> Content:
    """The content as the tuning among these commands has left it."""
    for index, command in enumerate(commands):
        if isinstance(command, Tune):
            try:
                content = changed(content, scenario, command.changes)
            except ValidationError as error:
                raise RecordError(first_complaint(error, "commands", index, "tune", "changes")) from None
            except (ValueError, TypeError, AttributeError) as error:
                raise RecordError(f"commands[{index}]: the tuning does not fit the content ({error})") from None
            if fault := next(dangling_references(content), None):
                raise RecordError(f"commands[{index}].tune.changes.{fault}")
    return content


def require_possible(content: Content, scenario: str, state: Plain, place: str) -> None:
    """`place` is where the state stands in the file."""
    from sim.battle import seams_of
    from sim.battlefield.plain import from_plain
    from sim.battlefield.setup import setup_of

    try:
        setup = setup_of(content, scenario)
        seams = seams_of(setup)
    except (LookupError, ValueError, ArithmeticError) as error:
        raise RecordError(f"content: no battle can be fought with it ({error})") from None
    try:
        from_plain(setup, seams, 0, state)
    except ValueError as fault:
        raise RecordError(f"{place}.{fault}") from None


def restore(content: Content, scenario: str, seed: int, state: Plain, place: str = "state") -> "Battle":
    from sim.battle import Battle

    require_possible(content, scenario, state, place)
    return Battle.from_plain(content, scenario, seed, state)
