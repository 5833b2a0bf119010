"""An attack as it is planned, the volleys that it comes to, and its odds."""

from collections.abc import Sequence
from typing import NamedTuple

from sim.combat.melee import Approach
from sim.commands import Aim, AttackStyle
from sim.core.state_rows import Unit
from sim.core.tables import ShotOdds
from sim.sight.body import HEAD_MASK
from sim.specs.effects import Strike
from sim.specs.measures import Place


class PlannedAttack(NamedTuple):
    """An attack that the mover can make. The target's guard is judged now, so the odds shown are the odds rolled."""

    target: int
    slot: str  # "melee", or that of a ranged weapon
    mask: int  # the body points that it may hit
    attacker: Unit  # the mover as it will stand
    guard: Unit  # the target as it stands now
    aim: Aim = "body"
    approach: Approach | None = None
    destination: Place | None = None
    movement: float = 0.0
    strike: Strike | None = None

    @property
    def style(self) -> AttackStyle:
        return self.approach.style if self.approach else "shoot"


class Volley(NamedTuple):
    """A number of rounds at given odds."""

    slot: str
    rounds: int
    mask: int
    odds: ShotOdds
    weapon: str | None = None  # if not the unit's own
    strike: Strike | None = None
    headless: bool = False  # the target has a body, on which no hit is critical (B46)


class Retaliation(NamedTuple):
    """What the target does back, if it survives."""

    weapon: str
    rounds: int
    chance: float
    damage: int


class AttackOdds(NamedTuple):
    """What a blow may come to."""

    volley: Volley | None  # None for a shove, or an exchange of Steel
    weapon: str | None
    chance: float  # per round
    critical_share: float
    expected: float
    kill_chance: float
    answer: Retaliation | None
    wound_chance: float | None = None
    support: Sequence[tuple[int, Volley]] = ()  # these and `evasion` count in `expected` and `kill_chance`
    evasion: float = 0.0


def critical_share(volley: Volley) -> float:
    """The share of the mover's hits that land on the head. A blast is never critical (B31)."""
    if volley.slot == "thrown" or volley.headless:
        return 0.0
    return (volley.mask & HEAD_MASK).bit_count() / volley.mask.bit_count()
