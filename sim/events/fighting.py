"""Events of actions and their effects: attacks, throws, skills, harm and conditions."""

from typing import Annotated, Literal, NotRequired, TypeAlias

from sim.events.parts import XY, XYZ, EventHeader, FromTo, FurtherSlot, IdOf, ItemCount, SideId, SkillId, UnitId


class WindUpEvent(EventHeader):
    """An action, or a change of stance, begins."""

    event: Literal["wind_up"]
    unit: UnitId
    action: str
    ticks: int
    target: UnitId | None
    at: XY | None


class AttackEvent(EventHeader):
    """An attack lands, and its shots follow."""

    event: Literal["attack"]
    unit: UnitId
    target: UnitId
    style: str
    aim: str
    angle: str
    slot: NotRequired[FurtherSlot]


class EvadeEvent(EventHeader):
    """The target of an attack dives aside, before its shots. It keeps its place (B50)."""

    event: Literal["evade"]
    unit: UnitId
    by: UnitId  # the attacker


class ShotEvent(EventHeader, FromTo):
    """One round or blow, from the eye to a point of the target's body."""

    event: Literal["shot"]
    unit: UnitId
    target: UnitId
    kind: str
    weapon: str  # `ranged`, `melee` or `thrown`
    opportunity: bool
    chance: float
    modifiers: dict[str, float]  # the factors of the chance, before its cap
    hit: bool
    critical: bool
    zone: str
    damage: int
    health_lost: int
    health: int  # the target's
    loaded: int  # the shooter's
    slot: NotRequired[FurtherSlot]
    angle: NotRequired[Literal["front", "flank", "back"]]  # only if the target's armour differs by side (B47)
    armour: NotRequired[int]  # on that side


class ThrowEvent(EventHeader):
    """A weapon flies and lands, and a shot follows for each victim."""

    event: Literal["throw"]
    unit: UnitId
    weapon: str
    path: Annotated[list[XYZ], ItemCount(1, or_more=True)]
    at: XYZ
    blast: float


class SkillEvent(EventHeader):
    """A skill takes effect."""

    event: Literal["skill"]
    unit: UnitId
    skill: SkillId
    target: UnitId | None
    at: XY | None


class FailedEvent(EventHeader):
    """A charge, a step back or a capture comes to nothing."""

    event: Literal["failed"]
    unit: UnitId
    action: str
    reason: str


class EngagedEvent(EventHeader):
    """A soldier is engaged in melee (B36)."""

    event: Literal["engaged"]
    unit: UnitId
    by: UnitId


class HealthEvent(EventHeader):
    """A soldier is healed, or harmed without a roll."""

    event: Literal["health"]
    unit: UnitId
    change: int
    health: int
    cause: str


class FallEvent(EventHeader):
    """A soldier falls."""

    event: Literal["fall"]
    unit: UnitId
    by: UnitId | None
    position: XYZ
    facing: NotRequired[float]  # of the wreck that a unit with a body leaves (B46)


class DownedEvent(EventHeader):
    """A fallen soldier can be rescued until the end of a phase (W9)."""

    event: Literal["downed"]
    unit: UnitId
    until: int


class RescuedEvent(EventHeader):
    """A fallen soldier is carried off."""

    event: Literal["rescued"]
    unit: UnitId


class PerishedEvent(EventHeader):
    """A fallen soldier was not reached in time."""

    event: Literal["perished"]
    unit: UnitId


class ReloadedEvent(EventHeader):
    """A weapon is refilled."""

    event: Literal["reloaded"]
    unit: UnitId
    loaded: int
    slot: NotRequired[FurtherSlot]


class AmmoEvent(EventHeader):
    """A soldier is given spare rounds or things to throw (B52)."""

    event: Literal["ammo"]
    unit: UnitId
    rounds: int  # how many it has gained
    throws: int


class TrapEvent(EventHeader):
    """A trap is laid, found, sprung, disarmed or cleared. Each side first hears of its own as `laid` (B51)."""

    event: Literal["trap"]
    change: Literal["laid", "found", "sprung", "disarmed", "cleared"]
    name: str
    side: SideId  # whose it is
    at: XYZ
    radius: float
    unit: UnitId | None  # who did it, if this side knows


class StatusEvent(EventHeader):
    """A status comes or goes."""

    event: Literal["status"]
    unit: UnitId
    status: Annotated[str, IdOf("statuses")]
    on: bool


class TraitEvent(EventHeader):
    """A trait starts or stops applying."""

    event: Literal["trait"]
    unit: UnitId
    trait: Annotated[str, IdOf("traits")]
    on: bool


class SmokeEvent(EventHeader):
    """A cloud of smoke appears."""

    event: Literal["smoke"]
    at: XYZ
    radius: float
    phases: int


class SmokeClearedEvent(EventHeader):
    """A cloud of smoke is gone."""

    event: Literal["smoke_cleared"]
    at: XYZ


class BrokenEvent(EventHeader):
    """Solids of the map are destroyed."""

    event: Literal["broken"]
    solids: list[int]  # by index
    by_trigger: NotRequired[bool]


FightingEvent: TypeAlias = (
    WindUpEvent
    | AttackEvent
    | EvadeEvent
    | ShotEvent
    | ThrowEvent
    | SkillEvent
    | FailedEvent
    | EngagedEvent
    | HealthEvent
    | FallEvent
    | DownedEvent
    | RescuedEvent
    | PerishedEvent
    | ReloadedEvent
    | AmmoEvent
    | TrapEvent
    | StatusEvent
    | TraitEvent
    | SmokeEvent
    | SmokeClearedEvent
    | BrokenEvent
)
