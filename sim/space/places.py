"""Finding room to stand near a point, and on the same side of any wall (B13)."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sim.space.blocking import can_touch
from sim.space.obstacles import label_regions
from sim.space.search import Point
from sim.space.space import Space
from sim.space.walking import can_stand, can_walk
from sim.space.world import ground_height
from sim.specs.measures import HALF_STEP, TOLERANCE
from sim.specs.scenario import Zone

FARTHEST_SEARCH = 64 * HALF_STEP

_SLIMMEST_BODY = HALF_STEP
_THIN_BODY = 1.0  # the radius of a body that passes wherever no obstacle lies across its way


def spots_around(centre: Point, farthest: float) -> Iterator[Point]:
    """The centre, and then squares of spots around it, half a step apart."""
    yield centre
    for ring in range(1, int(farthest / HALF_STEP)):
        offsets = [(i, j) for i in range(-ring, ring + 1) for j in range(-ring, ring + 1) if ring in (abs(i), abs(j))]
        for i, j in sorted(offsets, key=lambda offset: math.hypot(*offset)):
            yield centre[0] + i * HALF_STEP, centre[1] + j * HALF_STEP


@lru_cache(maxsize=64)
def standing_room_near(space: Space, place: Point, radius: float = _SLIMMEST_BODY) -> Point | None:
    """The nearest spot where a body fits, with no obstacle between it and the place unless the place is inside one."""
    world, x, y = space.world, float(place[0]), float(place[1])
    buried = not can_stand(world, x, y, _THIN_BODY)
    for spot in spots_around((x, y), FARTHEST_SEARCH):
        if can_stand(world, *spot, radius) and (buried or can_walk(world, x, y, *spot, _THIN_BODY)):
            return spot
    return None


def middle_of(space: Space, centre: Point) -> Point:
    """A circle's centre, or the ground beside it if something stands there."""
    return standing_room_near(space, centre) or centre


def is_in_area(space: Space, area: Zone, place: Point, reach_height: float) -> bool:
    """Whether a place is in a camp or a zone: in its circle, and in contact with its middle or joined to it."""
    if math.dist(place, area.at) > area.radius + TOLERANCE:
        return False
    if area.through_solids:
        return True
    ends = ((float(x), float(y)) for x, y in (place, middle_of(space, area.at)))
    here, middle = ((x, y, ground_height(space.world, x, y)) for x, y in ends)
    return can_touch(space.world, reach_height, *here, *middle) or joins_middle(space, area.at, area.radius, place)


def joins_middle(space: Space, centre: Point, radius: float, place: Point) -> bool:
    """Whether a body can walk from a place to the middle of a circle without leaving the circle."""
    first_i, first_j, cells = _cells_joined_to_middle(space, centre, radius)
    i, j = _cell_before(place[0]) - first_i, _cell_before(place[1]) - first_j
    return bool(cells[max(i, 0) : max(i + 2, 0), max(j, 0) : max(j + 2, 0)].any())


@lru_cache(maxsize=32)
def _cells_joined_to_middle(space: Space, centre: Point, radius: float) -> tuple[int, int, NDArray[np.bool_]]:
    """The walking cells of a circle that join its middle, and the indexes of the first."""
    reach = radius + HALF_STEP  # a place on the rim needs a cell beside it
    first_i, first_j = (max(_cell_before(value - reach), 0) for value in centre)
    last_i, last_j = (max(_cell_before(value + reach) + 2, 0) for value in centre)
    walkable = space.open_cells(_SLIMMEST_BODY)[first_i:last_i, first_j:last_j]
    i, j = np.indices(walkable.shape)
    x, y = (i + first_i + 0.5) * HALF_STEP, (j + first_j + 0.5) * HALF_STEP
    inside = walkable & (np.hypot(x - centre[0], y - centre[1]) <= reach)
    if not inside.any():
        return first_i, first_j, inside
    regions, middle = label_regions(inside), middle_of(space, centre)
    nearest = np.hypot(x - middle[0], y - middle[1])[inside].argmin()
    return first_i, first_j, regions == regions[inside][nearest]


def _cell_before(value: float) -> int:
    """The last cell whose centre is not past a coordinate."""
    return math.floor(value / HALF_STEP - 0.5)
