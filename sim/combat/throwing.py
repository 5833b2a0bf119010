"""The flight of a thrown weapon, and what its blast reaches (B39). Foliage and smoke stop neither."""

import math
from itertools import pairwise

from sim.core.state_rows import Unit
from sim.sight.bearings import eye_of, height_of
from sim.sight.boxes import gap_to
from sim.space.blocking import solid_between
from sim.space.rays import NOTHING, first_hit
from sim.space.world import World
from sim.specs.measures import MILLI

Position = tuple[float, float, float]

_PIECES = 16
_CLEARANCE = 2.0  # a landing is this far out of what it hit, so that rays from it start in the open


def flight(world: World, thrower: Unit, aim: Position, arc: float) -> list[Position]:
    """A parabola from the thrower's eye toward a point on a floor, ending where it first meets something."""
    start, end = eye_of(thrower), (aim[0], aim[1], aim[2] + _CLEARANCE)
    apex = arc * math.dist(start[:2], end[:2])
    curve = []
    for piece in range(_PIECES + 1):
        share = piece / _PIECES
        east, north, up = _between(start, end, share)
        curve.append((east, north, up + 4 * apex * share * (1 - share)))
    for piece, (here, there) in enumerate(pairwise(curve), 1):
        share, struck = first_hit(world, *here, *there, False)
        if struck != NOTHING:
            short = max(0.0, share - _CLEARANCE / math.dist(here, there))
            return [*curve[:piece], _between(here, there, short)]
    return curve


def in_blast(world: World, landing: Position, blast: float, unit: Unit, radius: float) -> bool:
    """Whether the body is within `blast` of the landing, with a clear line to its middle or its head."""
    x, y, z = unit.x / MILLI, unit.y / MILLI, unit.z / MILLI
    height = height_of(unit)
    across = max(0.0, gap_to(unit, *landing[:2]) if unit.body.number else math.dist(landing[:2], (x, y)) - radius)
    up = max(0.0, z - landing[2], landing[2] - z - height)
    if math.hypot(across, up) > blast:
        return False
    return not all(solid_between(world, *landing, x, y, z + level) for level in (height / 2, height))


def _between(start: Position, end: Position, share: float) -> Position:
    x, y, z = (round(a + (b - a) * share, 3) for a, b in zip(start, end, strict=True))
    return x, y, z
