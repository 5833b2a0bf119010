"""What the rounds of each trial do to the mover's health: the exact chance of every amount of damage."""

from typing import Any

import numpy as np

from sim.combat.risk import TrialShot
from sim.core.rows import Rows
from sim.forecast.shots import ends_tick, ends_trial
from sim.jit import inline_kernel, kernel


def weigh_damage(shots: Rows[TrialShot], health: int) -> None:
    """Fill in what each round does."""
    _weigh_damage(shots, np.zeros(health), np.zeros(health))


@kernel
def _weigh_damage(shots: Rows[TrialShot], going: Any, halted: Any) -> None:
    """The arrays hold the chance of being alive with so much damage: still going, or halted in this tick."""
    going[0] = there = unhit = 1.0
    worst = 0  # the most damage that either array holds
    for index in range(len(shots)):
        shot = shots[index]
        shot.there, shot.hit = there, unhit * shot.chance
        shot.wound = (going[0] + halted[0]) * shot.chance * (shot.damage > 0)
        shot.loss = shot.dead = shot.stopped = 0.0
        if shot.halts:
            _hit(shot, halted, halted, worst)
        _hit(shot, going, halted if shot.halts else going, worst)
        worst = min(worst + shot.damage, len(going) - 1)
        if shot.halts and ends_tick(shots, index):
            shot.stopped = _empty(halted, worst)
        there -= shot.dead + shot.stopped
        unhit -= shot.hit
        if ends_trial(shots, index):
            _empty(going, worst)
            going[0] = there = unhit = 1.0
            worst = 0


@inline_kernel
def _hit(shot: TrialShot, source: Any, survivors: Any, worst: int) -> None:
    """Move the share that is hit from `source` to `survivors`, which may be the same."""
    health, chance, damage = len(source), shot.chance, shot.damage
    loss = dead = 0.0
    for taken in range(worst, -1, -1):
        hit = source[taken] * chance
        source[taken] -= hit
        loss += hit * min(damage, health - taken)
        if taken + damage < health:
            survivors[taken + damage] += hit
        else:
            dead += hit
    shot.loss += loss
    shot.dead += dead


@inline_kernel
def _empty(chances: Any, worst: int) -> float:
    """Returns their sum."""
    total = 0.0
    for taken in range(worst + 1):
        total += chances[taken]
        chances[taken] = 0.0
    return total
