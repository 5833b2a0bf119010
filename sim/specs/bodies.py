"""The room that a class takes up (B1, B46)."""

import math

from sim.specs.soldier import SoldierClass


def radius_of(kind: SoldierClass) -> float:
    """The room that it needs to walk. A body that turns for nothing, as to follow a mover, needs room to turn too."""
    if kind.body is None:
        return kind.radius
    width, length, _ = kind.body.size
    return min(width, length) / 2 if kind.turn_cost else float(math.ceil(math.hypot(width, length) / 2))
