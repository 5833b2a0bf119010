"""The room that a class takes up (B1, B46)."""

import math

from sim.specs.soldier import SoldierClass


def radius_of(kind: SoldierClass) -> float:
    """The room that it needs to walk. A body that turns for nothing, as to follow a mover, needs room to turn too."""
    if kind.body is None:
        return kind.radius
    return min(kind.body.size[:2]) / 2 if kind.turn_cost else turning_radius_of(kind)


def turning_radius_of(kind: SoldierClass) -> float:
    """Of the circle in which it can turn all the way round."""
    return float(math.ceil(math.hypot(*kind.body.size[:2]) / 2)) if kind.body else kind.radius
