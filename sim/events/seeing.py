"""Events of seeing: who is known to the enemy, and the tests that decide who may react."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from sim.events.parts import XYZ, EventHeader, FurtherSlot, MayBeProne, SideId, UnitId


class WatcherReport(TypedDict):
    """What both kinds of test say of a watcher."""

    unit: UnitId
    known: bool  # to the mover's side
    known_to: NotRequired[list[SideId]]  # only in a battle of more than two sides


class SpotReport(WatcherReport):
    """One watcher at a spot test (B16)."""

    rays: int
    spotted: bool
    facing: float
    aim: float  # the share of its aim time that has passed


class ExposureReport(WatcherReport):
    """One watcher at an exposure test, and why it did or did not fire (B29)."""

    verdict: str
    detail: str | None
    eye: XYZ
    mask: int  # a bit for each body point that is clear
    distance: float
    exposure: float
    cover: float  # the share that a shield or ward took off
    count: int
    needed: int
    role: str
    paired_with: UnitId | None
    reasons: list[str]
    sustained: bool
    weapon: str | None
    slot: NotRequired[FurtherSlot]
    loaded: int
    cooldown: float  # seconds
    anti_reaction: float
    chance: float
    blocker: UnitId | None  # the friend in its line


class SightedEvent(EventHeader, MayBeProne):
    """The enemy comes to know a soldier (B17)."""

    event: Literal["sighted"]
    unit: UnitId
    position: XYZ
    facing: float
    crouched: bool
    shield_raised: bool
    health: int
    max_health: int
    loaded: int


class LostEvent(EventHeader):
    """The enemy loses sight of a soldier."""

    event: Literal["lost"]
    unit: UnitId
    position: XYZ


class SpotTestEvent(EventHeader):
    """Every watcher looks for the mover (B16)."""

    event: Literal["spot_test"]
    mover: UnitId
    mover_side: SideId
    position: XYZ
    watchers: list[SpotReport]


class ExposureTestEvent(EventHeader, MayBeProne):
    """Every watcher measures the mover's exposure, and may fire (B18 to B29)."""

    event: Literal["exposure_test"]
    mover: UnitId
    mover_side: SideId
    position: XYZ
    crouched: bool
    gait: str | None  # null if it stands still
    climb: NotRequired[str]
    queue: list[UnitId]  # those who may fire, in order
    watchers: list[ExposureReport]


SeeingEvent: TypeAlias = SightedEvent | LostEvent | SpotTestEvent | ExposureTestEvent
