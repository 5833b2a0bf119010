"""Summing a forecast's trials up into a `Risk`."""

import math
from typing import Any

import numpy as np

from sim.battlefield.board import Board
from sim.combat.risk import Attacker, Risk, TrialShot
from sim.core.rows import Rows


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
