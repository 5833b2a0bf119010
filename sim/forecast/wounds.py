"""The exact odds of each amount of damage, as shots of known chance are added one by one."""

from typing import Any, NamedTuple

import numpy as np

from sim.jit import inline_kernel, kernel
from sim.rows import Row, new_row, row_type

# `going` and `struck` are the sums of the arrays of those names; `worst` is the most damage that either holds.
FATE = row_type(going="f8", struck="f8", dead="f8", unhit="f8", damage="f8", worst="i8")


class Wounds(NamedTuple):
    """Each array gives the chance of being alive with that much damage, so its length is the mover's health."""

    fate: Row
    going: Any
    struck: Any  # by a blow that ends the move (B35)


def new_wounds(health: int) -> Wounds:
    return Wounds(new_row(FATE), np.zeros(health), np.zeros(health))


@kernel
def heal(wounds: Wounds) -> None:
    fate = wounds.fate
    for taken in range(fate.worst + 1):
        wounds.going[taken] = wounds.struck[taken] = 0.0
    wounds.going[0] = fate.going = fate.unhit = 1.0
    fate.struck = fate.dead = fate.damage = 0.0
    fate.worst = 0


@kernel
def add_round(wounds: Wounds, chance: float, damage: int, halts: bool) -> float:
    """Add one round, which `halts` the mover if it hits. Returns the health that it is expected to cost."""
    fate = wounds.fate
    before = fate.damage
    fate.unhit *= 1 - chance
    if halts:
        fate.struck -= _wound(fate, wounds.struck, wounds.struck, chance, damage)
        fate.struck += fate.going * chance - _wound(fate, wounds.going, wounds.struck, chance, damage)
        fate.going *= 1 - chance
    else:
        fate.going -= _wound(fate, wounds.going, wounds.going, chance, damage)
    fate.worst = min(fate.worst + damage, len(wounds.going) - 1)
    return fate.damage - before


@inline_kernel
def _wound(fate: Row, source: Any, survivors: Any, chance: float, damage: int) -> float:
    """Move the share that is hit from `source` to `survivors`, which may be the same. Returns the share killed."""
    health = len(source)
    killed = lost = 0.0
    for taken in range(fate.worst, -1, -1):
        hit = source[taken] * chance
        source[taken] -= hit
        lost += hit * min(damage, health - taken)
        if taken + damage < health:
            survivors[taken + damage] += hit
        else:
            killed += hit
    fate.dead += killed
    fate.damage += lost
    return killed


@inline_kernel
def release_struck(wounds: Wounds) -> float:
    """Put those who were struck out of reach of later blows. Returns their share."""
    share = wounds.fate.struck
    if share:
        wounds.fate.struck = 0.0
        for taken in range(wounds.fate.worst + 1):
            wounds.struck[taken] = 0.0
    return share
