"""What a command is likely to cost the mover, and to do to others."""

import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from sim.battlefield.board import Board
from sim.core.rows import Rows
from sim.forecast.shots import TrialShot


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
    exchanges: bool = False  # under Steel, whether it may come to blows

    @property
    def damage_by(self) -> dict[str, float]:
        return {unit: attacker.damage for unit, attacker in self.attackers.items()}


def risk_from(board: Board, shots: Rows[TrialShot], weights: Any, unfinished: Any) -> Risk:
    """Sum up rounds that have been weighed.

    By trial, `weights` are shares that add up to 1, and `unfinished` says that even an unhurt mover was stopped.
    """
    trials, units, weight = len(weights), len(board.units), weights[shots["trial"]]
    hit, wound, death, halted = (chance(weight @ shots[name]) for name in ("hit", "wound", "dead", "stopped"))
    _, first = np.unique(shots["trial"] * units + shots["unit"], return_index=True)
    chances = np.bincount(shots["unit"][first], (weight * shots["there"])[first], units).tolist()
    losses = np.bincount(shots["unit"], weight * shots["loss"], units).tolist()
    attackers = {
        board.setup.ids[unit]: Attacker(chance(each), losses[unit]) for unit, each in enumerate(chances) if each
    }
    stopped = chance(halted + (weights * unfinished) @ still_going(shots, trials))
    error = standard_error(np.bincount(shots["trial"], shots["loss"], trials))
    return Risk(trials, sum(losses), error, hit, wound, death, stopped, worst_first(attackers))


def still_going(shots: Rows[TrialShot], trials: int) -> Any:
    """By trial, the chance that these rounds have neither felled nor stopped the mover."""
    return 1 - np.bincount(shots["trial"], shots["dead"] + shots["stopped"], trials)


def standard_error(losses: Any) -> float:
    """As if the trials were independent. They share the dice out evenly, so the true error is smaller."""
    return float(np.std(losses)) / math.sqrt(len(losses))


def worst_first(attackers: dict[str, Attacker]) -> dict[str, Attacker]:
    return dict(sorted(attackers.items(), key=lambda pair: -pair[1].damage))


def chance(total: float) -> float:
    """A sum of chances, which rounding may have taken past 0 or 1."""
    return min(1.0, max(0.0, float(total)))
