"""Events of the standing instructions that a side gives its soldiers."""

from typing import Literal, TypeAlias

from sim.events.parts import XY, EventHeader, SideId, SkillId, UnitId


class OverwatchEvent(EventHeader):
    """A soldier takes up an order to watch or suppress, or with a null `order` drops it."""

    event: Literal["overwatch"]
    unit: UnitId
    order: str | None
    target: UnitId | None
    at: XY | None
    radius: float | None


class LockOnEvent(EventHeader):
    """The mover locks on to an enemy, or lets go (B34)."""

    event: Literal["lock_on"]
    unit: UnitId
    target: UnitId | None


class ReserveEvent(EventHeader):
    """The mover keeps a skill's share of movement back, or frees it (B10)."""

    event: Literal["reserve"]
    unit: UnitId
    skill: SkillId | None


class HoldFireEvent(EventHeader):
    """A soldier is told to hold its fire, or to stop holding it (B24)."""

    event: Literal["hold_fire"]
    unit: UnitId
    hold: bool


class AggroEvent(EventHeader):
    """A side sets the aggro of an enemy or a class, or restores it (B22)."""

    event: Literal["aggro"]
    side: SideId
    target: str
    aggro: int | None


InstructionEvent: TypeAlias = OverwatchEvent | LockOnEvent | ReserveEvent | HoldFireEvent | AggroEvent
