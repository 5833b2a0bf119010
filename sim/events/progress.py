"""Events of the course of a battle: who comes and goes, the scenario's triggers, and the end."""

from typing import Annotated, Any, Literal, NotRequired, TypeAlias

from sim.events.parts import XYZ, EventHeader, IdOf, MayBeProne, Secret, SideId, UnitId


class ArriveEvent(EventHeader, MayBeProne):
    """A soldier comes onto the field."""

    event: Literal["arrive"]
    unit: UnitId
    side: SideId
    cause: str
    position: XYZ
    facing: float
    crouched: bool
    shield_raised: bool
    health: int
    max_health: int
    loaded: int


class EndActivationEvent(EventHeader):
    """The mover's activation ends."""

    event: Literal["end_activation"]
    unit: Annotated[UnitId | None, Secret(in_log=UnitId)]


class RetreatEvent(EventHeader):
    """A soldier leaves the field for the reserve."""

    event: Literal["retreat"]
    unit: UnitId


class CaptureEvent(EventHeader):
    """A camp changes hands."""

    event: Literal["capture"]
    unit: UnitId
    side: SideId
    camp: Annotated[str, IdOf("camps")]


class SayEvent(EventHeader):
    """A line of a trigger's dialogue."""

    event: Literal["say"]
    speaker: str
    text: str


class ObjectivesEvent(EventHeader):
    """A trigger has replaced a side's objectives."""

    event: Literal["objectives"]
    side: SideId


class SkyEvent(EventHeader):
    """A trigger has changed the light or the weather (B45)."""

    event: Literal["sky"]
    light: Annotated[str | None, IdOf("lights")]
    weather: Annotated[str | None, IdOf("weathers")]


class TuneEvent(EventHeader):
    """Live tuning has changed the content."""

    event: Literal["tune"]
    changes: dict[str, Any]  # the new values, by section, id and key


class RefitEvent(EventHeader):
    """What live tuning did to a soldier."""

    event: Literal["refit"]
    unit: UnitId
    health: int
    max_health: int
    loaded: int
    shield_raised: bool


class EndEvent(EventHeader):
    """The last event of a log."""

    event: Literal["end"]
    winner: SideId | None
    winners: NotRequired[list[SideId]]  # only in a battle of more than two sides
    reason: str | None  # null if the battle is not over
    state_hash: str


ProgressEvent: TypeAlias = (
    ArriveEvent
    | EndActivationEvent
    | RetreatEvent
    | CaptureEvent
    | SayEvent
    | ObjectivesEvent
    | SkyEvent
    | TuneEvent
    | RefitEvent
    | EndEvent
)
