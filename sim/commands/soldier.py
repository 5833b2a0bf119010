"""What an active soldier can be told, under any turn scheme."""

from typing import Annotated, Literal

from pydantic import Field

from sim.commands.base import Action, SoldierCommand
from sim.specs.base import Facing, MapPlace, Seconds, key
from sim.specs.ruleset import GaitName
from sim.specs.steel import StanceName

Ticks = Annotated[int, Field(ge=1, le=1_000_000)]
MeleeStyle = Literal["regular", "reach", "spring", "charge_in", "close_in", "back_off", "back_pedal", "shove"]
AttackStyle = Literal["shoot"] | MeleeStyle
Aim = Literal["body", "head"]

HALTS = "Return early at a reaction or a newly seen enemy."
THROUGH = "Run through enemy zones of control (B34)."
REVERSE = "For a unit with a body: back up at a walk, without turning round (B46)."


class Aimed(Action):
    """An action that may point at a unit or at the ground."""

    target: str | None = key(None, "A unit.")
    at: MapPlace | None = key(None, "A spot on the ground.")


class Move(SoldierCommand, word="move"):
    """Follow the shortest route, as far as movement lasts."""

    to: MapPlace = key(..., "The destination. Without z, on the floor with the shortest route (B40).")
    gait: GaitName = key("run", "How fast.")
    via: tuple[MapPlace, ...] = key((), "Waypoints on the way.")
    through: bool = key(False, THROUGH)
    halts: bool = key(False, HALTS)
    ticks: Ticks | None = key(None, "Return after this many ticks.")
    reverse: bool = key(False, REVERSE)


class Proceed(SoldierCommand, word="proceed"):
    """Go on along the route of a move that returned early, or to the end of a climb."""

    keeps_route = True
    ticks: Ticks | None = key(None, "Return after this many ticks.")
    halts: bool = key(False, HALTS)


class Step(SoldierCommand, word="step"):
    """Hold a direction, sliding along or climbing whatever is in the way. Stops the clock if the mover cannot."""

    heading: Facing = key(..., "The direction.")
    ticks: Ticks = key(1, "For how long.")
    gait: GaitName = key("run", "How fast.")
    through: bool = key(False, THROUGH)
    halts: bool = key(False, HALTS)
    reverse: bool = key(False, REVERSE)


class Wait(SoldierCommand, word="wait"):
    seconds: Seconds = key(..., "For how long.")
    halts: bool = key(False, HALTS)


class Look(SoldierCommand, word="look"):
    """Look all round from exactly here. Free (B4)."""

    keeps_route = True


class Stance(SoldierCommand, word="stance"):
    crouched: bool | None = key(None, "Crouch or stand (B3).")
    shield_raised: bool | None = key(None, "Raise or lower the shield (B3).")
    prone: bool | None = key(None, "Lie down, or get up: to a crouch with `crouched`, and otherwise to stand (B44).")


class LockOn(SoldierCommand, word="lock_on"):
    target: str | None = key(None, "The enemy whose zone to enter (B34); none lets go.")


class Reserve(SoldierCommand, word="reserve"):
    skill: str | None = key(None, "The skill whose share walking may not spend (B10); none frees it.")


class Attack(Action, word="attack"):
    target: str = key(..., "The enemy.")
    style: AttackStyle | None = key(None, "`shoot` or a melee attack (B36); by default, the first that fits.")
    aim: Aim = key("body", "Aim at the head for a critical hit, at lower odds (B31).")
    weapon: str | None = key(None, "Which of its weapons (B46); by default, the first that can.")


class Throw(Action, word="throw"):
    at: MapPlace = key(..., "Where the thrown weapon should land (B39).")


class Reload(Action, word="reload"):
    pass


class Capture(Action, word="capture"):
    """Take the camp in which the mover stands."""


class Rescue(Action, word="rescue"):
    target: str | None = key(None, "The friend who is down (W9); by default, whoever in reach fell first.")


class Watch(Aimed, word="watch"):
    """Fire first, and sooner, on an enemy or on whoever enters a circle, until the unit's next phase (B21)."""


class Suppress(Aimed, word="suppress"):
    """Fire at a glimpse of an enemy or of whoever is in a circle, until the unit's next phase (B21, B27)."""


class UseSkill(Action, word="skill"):
    skill: str = key(..., "The skill (B10).")
    target: str | None = key(None, "A unit, if the skill needs one.")
    at: MapPlace | None = key(None, "A spot on the ground, if the skill needs one.")


class Retreat(SoldierCommand, word="retreat"):
    """Leave the field at a held camp and join the reserves (B13)."""


class EndActivation(SoldierCommand, word="end_activation"):
    facing: Facing | None = key(None, "Which way to face (B7).")
    crouched: bool | None = key(None, "Whether to stay crouched.")
    shield_raised: bool | None = key(None, "Whether to keep the shield up.")
    stance: StanceName | None = key(None, "Under Steel, the stance in which to await the enemy (S36).")
    prone: bool | None = key(None, "Whether to stay lying down (B44).")
