"""Everything that a player, the AI, a script or a replay can tell a battle to do."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, ValidationError

from sim.specs.base import Count, Facing, Point, Seconds, Share, Spec, key
from sim.specs.ruleset import GaitName
from sim.specs.steel import StanceName

Ticks = Annotated[int, Field(ge=1, le=1_000_000)]
MeleeStyle = Literal["regular", "reach", "spring", "charge_in", "close_in", "back_off", "back_pedal", "shove"]
AttackStyle = Literal["shoot"] | MeleeStyle
Aim = Literal["body", "head"]

HALTS = "Return early at a reaction or a newly seen enemy."
THROUGH = "Run through enemy zones of control (B34)."


class IllegalCommand(Exception):
    """The rules forbid this command now. The message says why, in a player's words; nothing has changed."""


class UnreadableCommand(ValueError):
    """Plain data that does not describe a command."""


COMMANDS: dict[str, type["Command"]] = {}


class Command(Spec):
    """Written as `word`, `{word: {key: value}}`, or `{word: value}` to give the first key alone."""

    word: ClassVar[str]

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


class Aimed(Command):
    """A command that may point at a unit or at the ground."""

    target: str | None = key(None, "A unit.")
    at: Point | None = key(None, "A spot on the ground.")


# Between activations


class Activate(Command, word="activate"):
    unit: str = key(..., "The unit to spend a command point on (B7).")


class GiveOrder(Command, word="order"):
    order: str = key(..., "The order to buy (B7).")
    target: str | None = key(None, "A unit, if the order needs one.")
    at: Point | None = key(None, "A spot on the ground, if the order needs one.")


class Deploy(Command, word="deploy"):
    unit: str = key(..., "The reserve to bring on (B13).")
    camp: str | None = key(None, "A held camp; by default, the first.")


class EndPhase(Command, word="end_phase"):
    pass


# During an activation


class Move(Command, word="move"):
    """Follow the shortest route, as far as movement lasts."""

    to: Point = key(..., "The destination.")
    gait: GaitName = key("run", "How fast.")
    via: tuple[Point, ...] = key((), "Waypoints on the way.")
    through: bool = key(False, THROUGH)
    halts: bool = key(False, HALTS)
    ticks: Ticks | None = key(None, "Return after this many ticks.")


class Proceed(Command, word="proceed"):
    """Go on along the route of a move that returned early."""

    ticks: Ticks | None = key(None, "Return after this many ticks.")
    halts: bool = key(False, HALTS)


class Step(Command, word="step"):
    """Hold a direction, sliding along whatever is in the way. Stops the clock when the mover cannot advance."""

    heading: Facing = key(..., "The direction.")
    ticks: Ticks = key(1, "For how long.")
    gait: GaitName = key("run", "How fast.")
    through: bool = key(False, THROUGH)
    halts: bool = key(False, HALTS)


class Wait(Command, word="wait"):
    seconds: Seconds = key(..., "For how long.")
    halts: bool = key(False, HALTS)


class Look(Command, word="look"):
    """Look all round from exactly here. Free (B4)."""


class Stance(Command, word="stance"):
    crouched: bool | None = key(None, "Crouch or stand (B3).")
    shield_raised: bool | None = key(None, "Raise or lower the shield (B3).")


class LockOn(Command, word="lock_on"):
    target: str | None = key(None, "The enemy whose zone to enter (B34); none lets go.")


class Reserve(Command, word="reserve"):
    skill: str | None = key(None, "The skill whose share walking may not spend (B10); none frees it.")


class Attack(Command, word="attack"):
    target: str = key(..., "The enemy.")
    style: AttackStyle | None = key(None, "`shoot` or a melee attack (B36); by default, the first that fits.")
    aim: Aim = key("body", "Aim at the head for a critical hit, at lower odds (B31).")


class Throw(Command, word="throw"):
    at: Point = key(..., "Where the thrown weapon should land (B39).")


class Reload(Command, word="reload"):
    pass


class Capture(Command, word="capture"):
    """Take the camp in which the mover stands."""


class Rescue(Command, word="rescue"):
    target: str | None = key(None, "The friend who is down (W9); by default, whoever in reach fell first.")


class Watch(Aimed, word="watch"):
    """Fire first, and sooner, on an enemy or on whoever enters a circle, until the unit's next phase (B21)."""


class Suppress(Aimed, word="suppress"):
    """Fire at a glimpse of an enemy or of whoever is in a circle, until the unit's next phase (B21, B27)."""


class UseSkill(Command, word="skill"):
    skill: str = key(..., "The skill (B10).")
    target: str | None = key(None, "A unit, if the skill needs one.")
    at: Point | None = key(None, "A spot on the ground, if the skill needs one.")


class Retreat(Command, word="retreat"):
    """Leave the field at a held camp and join the reserves (B13)."""


class EndActivation(Command, word="end_activation"):
    facing: Facing | None = key(None, "Which way to face (B7).")
    crouched: bool | None = key(None, "Whether to stay crouched.")
    shield_raised: bool | None = key(None, "Whether to keep the shield up.")
    stance: StanceName | None = key(None, "Under Steel, the stance in which to await the enemy (S36).")


# Under Steel


class Defend(Command, word="defend"):
    """As the action, stand on guard for an exchange and let the enemy strike first (S34)."""

    target: str = key(..., "The enemy.")


class TakeStance(Command, word="take_stance"):
    stance: StanceName = key(..., "The stance for the mover's next exchange; only before it moves or acts (S36).")


class Prefer(Command, word="prefer"):
    """Replace a soldier's preferences, at any decision and for free. What is left out it chooses by the odds (S35)."""

    unit: str = key(..., "One of the side's units.")
    attack: str | None = key(None, "The preferred attack.")
    defence: str | None = key(None, "The preferred defence.")
    share: Share | None = key(None, "Share of its pool for the first exchange.")
    ask: bool = key(False, "Whether to stop at each of its decisions, as `melee.pure` does for all.")


class Declare(Command, word="declare"):
    """Answer the question that an exchange has stopped at."""

    choice: str = key(..., "A manoeuvre, a stance, `red`, `white`, `roll`, `slip`, `yes`, `no` or `none`.")
    dice: Count = key(0, "Dice to roll.")
    aim: str | None = key(None, "A zone, or the item that a Beat names.")
    form: str | None = key(None, "The attack that the manoeuvre is delivered as; by default, the first.")
    extra: Count = key(0, "Dice for the manoeuvre's other part: a second roll, damage, footwork, a Twitch or a feint.")
    target: str | None = key(None, "The foe; by default, the first.")
    buy: bool = key(False, "Buy the initiative, and attack in place of a defence (S11).")
    second_form: str | None = key(None, "The form of a Double Attack's second blow.")
    second_aim: str | None = key(None, "Its zone.")
    second_target: str | None = key(None, "Its foe, if another.")


# At any decision, for free


class HoldFire(Command, word="hold_fire"):
    unit: str = key(..., "One of the side's units.")
    hold: bool = key(True, "Whether it holds its fire (B24).")


class SetAggro(Command, word="aggro"):
    target: str = key(..., "An enemy unit, or a class.")
    aggro: Count | None = key(None, "How many of the side's watchers pair with it (B22); none restores its own.")


class Concede(Command, word="concede"):
    pass


class Tune(Command):
    """Live tuning. Only recordings hold it, so it is not among COMMANDS: a script has packs and `--set` instead."""

    word = "tune"

    changes: dict[str, Any] = key(..., "New values, by section, id and key.")
