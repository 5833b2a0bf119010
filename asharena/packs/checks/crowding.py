"""Whether two units that take the field together would stand in each other."""

import math
from typing import NamedTuple

from sim.space.room import outline_of, overlapping
from sim.space.shapes import Obstacle
from sim.specs.measures import STANDING_HEIGHT, TOLERANCE
from sim.specs.soldier import SoldierClass


class Standing(NamedTuple):
    name: str
    at: tuple[float, float, float]
    facing: float
    kind: SoldierClass


def crowding(one: Standing, other: Standing, layered: bool) -> str | None:
    if layered and abs(one.at[2] - other.at[2]) >= STANDING_HEIGHT:
        return None
    if not (one.kind.body or other.kind.body):
        gap = one.kind.radius + other.kind.radius
        if math.dist(one.at[:2], other.at[:2]) < gap - TOLERANCE:
            return f"{one.name} stands on top of {other.name}; keep their centres {gap:g} units apart"
        return None
    engine, second = (one, other) if one.kind.body else (other, one)
    if overlapping(_outline(engine), Obstacle.join([_outline(second)])).any():
        return f"{one.name} stands on top of {other.name}; leave room for the whole `body`"
    return None


def _outline(unit: Standing) -> Obstacle:
    if unit.kind.body:
        return outline_of(unit.at, unit.facing, unit.kind.body.size)
    return Obstacle(x=unit.at[0], y=unit.at[1], cos=1, rounding=unit.kind.radius)
