"""Events of moving, standing and turning."""

from typing import Literal, NotRequired, TypeAlias

from sim.events.parts import EventHeader, FromTo, MayBeProne, UnitId


class MoveEvent(EventHeader, FromTo):
    """The mover covers a stretch between two tests or waypoints, which ends at `tick`.

    A stretch of a climb names it (`ladder`, `vault` or `drop`), and gives the share of it that is done by then (B42).
    """

    event: Literal["move"]
    unit: UnitId
    ticks: int
    gait: str
    facing: float
    remaining: float
    stamina: float
    climb: NotRequired[str]
    progress: NotRequired[float]


class WaitEvent(EventHeader):
    """The mover stands still while the clock runs."""

    event: Literal["wait"]
    unit: UnitId
    ticks: int


class HaltEvent(EventHeader):
    """A command stops short."""

    event: Literal["halt"]
    unit: UnitId
    reason: str


class MovementEvent(EventHeader):
    """The mover's remaining movement changes, otherwise than by moving."""

    event: Literal["movement"]
    unit: UnitId
    remaining: float
    cause: str


class StanceEvent(EventHeader, MayBeProne):
    """A soldier crouches, lies down or rises, or raises or lowers its shield."""

    event: Literal["stance"]
    unit: UnitId
    crouched: bool
    shield_raised: bool


class FaceEvent(EventHeader):
    """A soldier turns."""

    event: Literal["face"]
    unit: UnitId
    facing: float


class PushEvent(EventHeader, FromTo):
    """A soldier is shoved, or under Steel charges a mover. With `fell`, it falls that far (B42)."""

    event: Literal["push"]
    unit: UnitId
    fell: NotRequired[float]


MovingEvent: TypeAlias = MoveEvent | WaitEvent | HaltEvent | MovementEvent | StanceEvent | FaceEvent | PushEvent
