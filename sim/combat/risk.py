"""What a command is likely to cost the soldier who is given it, and to do to others."""

from dataclasses import dataclass, field
from typing import NamedTuple

from sim.core.rows import Bool, Float64, Int32, Int64, Row
from sim.specs.measures import Place


class Attacker(NamedTuple):
    chance: float  # that it attacks the mover at all
    damage: float


class Victim(NamedTuple):
    wound: float  # the chance that it is hurt at all
    death: float


@dataclass(eq=False)
class Risk:
    """What known enemies would do to a mover that goes on to the end of its command, whatever happens on the way.

    Under Steel, health only shows wounds, and to die is to be put out of the fight.
    """

    trials: int
    damage: float  # the health that it is expected to lose
    error: float  # bounds the standard error of that
    hit: float  # the chance that it is hit at all
    wound: float  # that it is hurt at all
    death: float
    stopped: float  # that it lives, but falls short of its goal or never gets to act
    attackers: dict[str, Attacker]  # all who may attack it, the worst first
    victims: dict[str, Victim] = field(default_factory=dict)  # all whom its action may hurt
    exchanges: bool = False  # whether it may come to blows that the combat model fights out
    stops_at: Place | None = None  # where, on average, it is when it is stopped

    @property
    def damage_by(self) -> dict[str, float]:
        return {unit: attacker.damage for unit, attacker in self.attackers.items()}


class TrialShot(Row):
    trial: Int32
    beat: Int32
    tick: Int32
    unit: Int32
    chance: Float64
    damage: Int64
    mask: Int64  # the body points that it may hit
    movement: Int64  # that the mover had left
    halts: Bool  # a hit ends the command (B35, B36)
    moving: Bool
    melee: Bool
    shielded: Bool
    opens_burst: Bool
    # Filled in afterwards. `there` is the chance that the mover is there to be shot at. The others are what this round
    # adds to the health that it loses, and to its chances of dying, of being hit, of being hurt and of being stopped.
    there: Float64
    loss: Float64
    dead: Float64
    hit: Float64
    wound: Float64
    stopped: Float64


class Ending(Row):
    """How one trial ended. If pinning left it `short` of the end, `tick` says about when."""

    beats: Int64
    movement: Int64
    tick: Float64
    short: Bool
