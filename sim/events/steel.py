"""Steel's own events. Numbers such as S12 refer to docs/steel.md."""

from typing import Annotated, Literal, TypeAlias, TypedDict

from sim.events.parts import EventHeader, IdOf, ItemCount, UnitId

ExchangeCause: TypeAlias = Literal["attack", "second", "reaction", "leaving", "skill"]
Colour: TypeAlias = Literal["red", "white"]
BlowResult: TypeAlias = Literal["hit", "tie", "defended", "cancelled"]
Mishap: TypeAlias = Literal["surprised", "clinched", "knocked_out", "falls", "drops_weapon", "bleeds"]
RegionId: TypeAlias = Annotated[str, IdOf("body_regions")]
ManoeuvreId: TypeAlias = Annotated[str, IdOf("manoeuvres")]
UnitPair: TypeAlias = Annotated[list[UnitId], ItemCount(2)]


class FighterAtStart(TypedDict):
    """How a fighter enters an exchange."""

    pool: int
    stance: str
    foes: list[UnitId]


class SecondAttack(TypedDict):
    """The other half of a Double Attack."""

    form: str | None
    target: UnitId | None
    aim: str | None
    cost: int


class ExchangeEvent(EventHeader):
    """An exchange begins."""

    event: Literal["exchange"]
    cause: ExchangeCause
    fighters: dict[UnitId, FighterAtStart]
    initiative: list[UnitPair]  # who holds it, and against whom


class DeclareEvent(EventHeader):
    """A fighter answers a question, itself or by its preferences."""

    event: Literal["declare"]
    unit: UnitId
    question: str
    choice: str
    form: str | None
    target: UnitId | None
    buy: bool
    dice: int
    bonus: int
    costs: dict[str, int]  # by reason
    aim: str | None
    extra: int
    extra_use: str | None
    second: SecondAttack | None
    pool: int  # what is left


class ColoursEvent(EventHeader):
    """Every fighter's colour is shown (S9)."""

    event: Literal["colours"]
    colours: dict[UnitId, Colour]


class RollEvent(EventHeader):
    """A fighter rolls dice."""

    event: Literal["roll"]
    unit: UnitId
    purpose: str
    target_number: int
    dice: list[int]
    successes: int
    botch: bool


class BlowEvent(EventHeader):
    """An attack is set against its defence (S12)."""

    event: Literal["blow"]
    unit: UnitId
    target: UnitId
    manoeuvre: ManoeuvreId
    form: str
    aim: str | None
    defence: ManoeuvreId | None
    successes: int
    against: int
    result: BlowResult


class WoundEvent(EventHeader):
    """A hit lands. Level 0 is no wound (S21)."""

    event: Literal["wound"]
    unit: UnitId
    by: UnitId | None
    region: RegionId
    level: int
    harm: str
    terms: dict[str, int]  # they add up to the level, before its cap
    shock: int
    pain: int
    blood_loss: int
    effect: str | None


class MendedEvent(EventHeader):
    """Healing has left a fighter's wounds at these levels."""

    event: Literal["mended"]
    unit: UnitId
    wounds: dict[RegionId, int]


class AdvantageEvent(EventHeader):
    """A manoeuvre, or the foe's botch, earns something for the next exchange (S6)."""

    event: Literal["advantage"]
    unit: UnitId
    target: UnitId
    source: str
    dice: int
    drain: int
    barred: str | None
    forms: list[str]
    aim: str | None


class PoolEvent(EventHeader):
    """A fighter's pool changes, otherwise than by being spent."""

    event: Literal["pool"]
    unit: UnitId
    pool: int
    change: int
    cause: str


class MishapEvent(EventHeader):
    """Something befalls a fighter."""

    event: Literal["mishap"]
    unit: UnitId
    mishap: Mishap


class ExchangeEndEvent(EventHeader):
    """An exchange is over."""

    event: Literal["exchange_end"]
    initiative: list[UnitPair]
    close: list[UnitPair]  # S15
    pools: dict[UnitId, int]


class PoiseEvent(EventHeader):
    """A mover takes a stance, or loses it (S36)."""

    event: Literal["poise"]
    unit: UnitId
    stance: str


class PreferEvent(EventHeader):
    """A side sets a soldier's preferences (S35)."""

    event: Literal["prefer"]
    unit: UnitId
    attack: str | None
    defence: str | None
    share: float | None
    ask: bool


SteelEvent: TypeAlias = (
    ExchangeEvent
    | DeclareEvent
    | ColoursEvent
    | RollEvent
    | BlowEvent
    | WoundEvent
    | MendedEvent
    | AdvantageEvent
    | PoolEvent
    | MishapEvent
    | ExchangeEndEvent
    | PoiseEvent
    | PreferEvent
)
