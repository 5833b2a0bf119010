"""Steel's state, as plain data: the fighters, each one's standing toward its foes, and the current exchange.

Fighters go by their unit ids. What an exchange has still to do is a stack of steps, so it can stop at any decision, be
copied or saved, and go on. The names of the fields are part of the save format.
"""

import copy
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, NamedTuple, Self

from pydantic import TypeAdapter

from sim.events.steel import BlowResult, Colour, ExchangeCause
from sim.specs.steel import Harm, Pace, StanceName, Stroke

Grip = Literal["full", "half", "sheathed", "dropped"]


@dataclass(frozen=True)
class Wound:
    """The worst that a region has taken (S23)."""

    level: int = 0
    pain: int = 0
    blood_loss: int = 0

    @property
    def hurt(self) -> int:
        """What it counts for in the health that is shown (S33)."""
        return self.level + self.pain


@dataclass(frozen=True)
class Advantage:
    """What a fighter has earned against one foe for the next exchange (S6)."""

    dice: int = 0  # a bonus to its attack
    drain: int = 0  # taken from the foe's pool
    ambush: int = 0  # the same, if its attack is one of `ambush_with`
    ambush_with: tuple[str, ...] = ()
    barred: str | None = None  # the foe's item that cannot defend: weapon or shield
    forms: tuple[str, ...] = ()  # its attack must be one of these, if one can be made
    waived: bool = False  # and is free of its listed cost and proficiency
    aim: str | None = None
    spent_aim: str | None = None  # a zone that it must not aim at again
    main_weapon: bool = False
    inside: bool = False  # it pays no reach cost


NO_ADVANTAGE = Advantage()


@dataclass
class Bout:
    """A fighter's standing toward one foe."""

    initiative: bool = False
    close: bool = False
    clinched: bool = False
    engaged: bool = False  # they have fought since they last parted
    guarded: bool = False  # it has had its surprise roll in this round
    surprised: bool = False  # and failed it
    boon: Advantage = NO_ADVANTAGE  # for the current exchange
    earned: Advantage = NO_ADVANTAGE  # for the next
    repeats: tuple[str, ...] = ()  # what it has tried on this foe (S30)


@dataclass(frozen=True)
class FighterPreferences:
    """A fighter's preferences (S35)."""

    attack: str | None = None
    defence: str | None = None
    share: float | None = None
    ask: bool = False


@dataclass
class Fighter:
    """What changes about a soldier under Steel."""

    pool: int = 0
    shock: int = 0  # carried into the next round
    bled: int = 0  # Health lost
    wounds: dict[str, Wound] = field(default_factory=dict)
    prone: bool = False
    helpless: int = 0  # rounds for which it stays knocked out
    out: bool = False  # of the battle
    grip: Grip = "full"
    stance: StanceName = "neutral"
    charge: Literal["made", "failed"] | None = None  # in this round
    attacked: bool = False  # in its last exchange
    witnessed: tuple[str, ...] = ()  # manoeuvres that cost more against it for its having seen them (S30)
    habit: FighterPreferences = FighterPreferences()
    bouts: dict[str, Bout] = field(default_factory=dict)

    @property
    def pain(self) -> int:
        return sum(wound.pain for wound in self.wounds.values())

    @property
    def blood_loss(self) -> int:
        return sum(wound.blood_loss for wound in self.wounds.values())

    @property
    def able(self) -> bool:
        return not (self.out or self.helpless)

    def copy(self) -> Self:
        copied = _shallow_copy(self)
        copied.wounds, copied.bouts = dict(self.wounds), {foe: _shallow_copy(bout) for foe, bout in self.bouts.items()}
        return copied


@dataclass(frozen=True)
class Footing:
    """How the battlefield has placed a fighter for one exchange."""

    foes: tuple[str, ...] = ()  # whom it faces
    reaches: tuple[str, ...] = ()  # those of them that it has in reach and view
    ways_out: tuple[str, ...] = ()  # those at the edge of whose reach it stands, with room to leave
    unseen: tuple[tuple[str, int], ...] = ()  # those who may surprise it, with the target number (S14)
    colour: Colour | None = None  # if it has no choice
    forced: bool = False  # it must defend (S38)
    opens: bool = False  # it began the fight
    pace: Pace = "still"
    hazard: str | None = None
    room: bool = False  # to step back
    cramped: bool = False
    sand: bool = False  # or something else lies about that can be tossed
    dice: int = 0  # added to its attack by a skill, trait or status
    damage: int = 0  # likewise
    armour: int = 0  # likewise


@dataclass
class Guard:
    """A declared defence."""

    manoeuvre: str
    target_number: int
    dice: int
    bonus: int = 0
    stance_dice: int = 0  # of the bonus


@dataclass
class Blow:
    """A declared attack."""

    attacker: str
    target: str
    manoeuvre: str
    form: str
    weapon: str
    target_number: int
    dice: int
    aim: str | None = None
    bonus: int = 0
    damage: int = 0  # paid for, or added by a skill, trait or status
    reach: int = 1
    reach_cost: int = 0
    aside: int = 0  # a Twitch's secret dice; once it is rolled, only if they have saved it
    hindrance: int = 0  # added to the target number of the foe's attack
    bought: bool = False  # its maker has paid to try to strike first (S11)
    cover: Guard | None = None  # a defence that is part of it
    guard: Guard | None = None  # the target's defence
    follows: bool = False  # it is struck only if its maker's defence wins
    place: int = 0  # the highest lands first (S10)
    contested: bool = False  # its place is decided by a roll
    result: BlowResult | None = None
    margin: int = 0

    @property
    def rolls(self) -> int:
        """How many dice it rolls."""
        return max(0, self.dice + self.bonus)


@dataclass(frozen=True)
class NewWound:
    """A wound about to be given. `terms` add up to its level, before the cap."""

    unit: str
    by: str | None
    region: str
    level: int
    harm: Harm
    terms: Mapping[str, int]


class Missile(NamedTuple):
    """All that decides the wound of one that hits, but for the point struck."""

    shooter: str
    target: str
    stroke: Stroke
    dice: int
    shield: tuple[int, int]  # its dice and target number
    strength: int
    damage: int
    armour: int


class MissileShot(NamedTuple):
    """A missile on its way."""

    missile: Missile
    chance: float  # to hit
    mask: int  # the body points that it may hit


@dataclass
class Exchange:
    """One exchange, from its start to its close."""

    cause: ExchangeCause
    footings: dict[str, Footing]
    last: bool = False  # no second exchange is to follow
    fresh: tuple[tuple[str, str], ...] = ()  # pairs that began it with nobody holding the initiative
    colours: dict[str, Colour] = field(default_factory=dict)
    busy: dict[str, str] = field(default_factory=dict)  # recoveries, by fighter
    blows: list[Blow] = field(default_factory=list)
    escaped: tuple[tuple[str, str], ...] = ()  # who has evaded whom in full

    def copy(self) -> Self:
        copied = _shallow_copy(self)
        copied.footings, copied.colours, copied.busy = dict(self.footings), dict(self.colours), dict(self.busy)
        copied.blows = [_shallow_copy(blow) for blow in self.blows]
        for blow in copied.blows:
            blow.guard, blow.cover = copy.copy(blow.guard), copy.copy(blow.cover)
        return copied


@dataclass(frozen=True)
class ExchangeStep:
    """Something still to be done or decided. `blow` is a place in the exchange's list."""

    kind: str
    unit: str = ""
    foe: str = ""
    blow: int = -1


@dataclass
class SteelState:
    fighters: dict[str, Fighter] = field(default_factory=dict)
    exchange: Exchange | None = None
    pending: list[ExchangeStep] = field(default_factory=list)  # a stack: the last is done next
    rolls: int = 0  # made in this round

    def copy(self) -> "SteelState":
        fighters = {name: fighter.copy() for name, fighter in self.fighters.items()}
        return SteelState(fighters, self.exchange and self.exchange.copy(), list(self.pending), self.rolls)

    def to_plain(self) -> dict[str, Any]:
        plain: dict[str, Any] = _adapter().dump_python(self, mode="json", exclude_defaults=True)
        return plain

    @staticmethod
    def from_plain(plain: dict[str, Any]) -> "SteelState":
        """Raises ValueError."""
        return _adapter().validate_python(plain)


@cache
def _adapter() -> TypeAdapter[SteelState]:
    return TypeAdapter(SteelState)


def _shallow_copy(value: Any) -> Any:
    """Like `copy.copy`, in a fifth of the time: every view copies every fighter."""
    copied = object.__new__(type(value))
    copied.__dict__.update(value.__dict__)
    return copied
