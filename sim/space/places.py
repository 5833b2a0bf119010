"""Finding room to stand near a point, and on the same side of any wall (B13)."""

import math
from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from sim.space.blocking import can_touch
from sim.space.floors import KERB, are_level, floor_near, has_room, leads_to
from sim.space.obstacles import label_regions
from sim.space.search import Point
from sim.space.shapes import Position
from sim.space.space import Flood, Space
from sim.space.world import ground_height
from sim.specs.measures import HALF_STEP, STEP_HEIGHT, TOLERANCE, FloorPlace
from sim.specs.scenario import Zone

FARTHEST_SEARCH = 64 * HALF_STEP

_SLIMMEST_BODY = HALF_STEP
_LONGEST_WALK = 2.0  # in radii, from the middle of a camp or a zone on a map with floors
_THIN_BODY = 1.0  # the radius of a body that passes wherever no obstacle lies across its way


def spots_around(centre: Point, farthest: float) -> Iterator[Point]:
    """The centre, and then squares of spots around it, half a step apart."""
    yield centre
    for ring in range(1, int(farthest / HALF_STEP)):
        for i, j in _ring(ring):
            yield centre[0] + i * HALF_STEP, centre[1] + j * HALF_STEP


@cache
def _ring(ring: int) -> list[tuple[int, int]]:
    """The cells on the sides of a square, nearest first."""
    span = range(-ring, ring + 1)
    offsets = [(i, j) for i in span for j in (span if abs(i) == ring else (-ring, ring))]
    return sorted(offsets, key=lambda offset: math.hypot(*offset))


@lru_cache(maxsize=64)
def standing_room_near(space: Space, place: FloorPlace, radius: float = _SLIMMEST_BODY) -> FloorPlace | None:
    """The nearest spot where a body fits, with no obstacle between it and the place unless the place is inside one.

    On a map with floors it has a height.
    """
    world, x, y = space.world, float(place[0]), float(place[1])
    if len(place) == 2 and (standing := space.standing_at(place, radius)):
        return standing[: 2 + space.layered]
    z = space.surface_at(place)[2]
    buried = not has_room(world, x, y, z, _THIN_BODY)
    for spot in spots_around((x, y), FARTHEST_SEARCH):
        floor = floor_near(world, *spot, z, radius)
        if math.isnan(floor):
            continue
        if buried and space.layered and abs(floor - z) > max(2 * STEP_HEIGHT, math.dist(spot, (x, y))):
            continue
        if buried or leads_to(world, x, y, z, *spot, floor, _THIN_BODY):
            return (*spot, floor) if space.layered else spot
    return None


def middle_of(space: Space, centre: FloorPlace) -> FloorPlace:
    """A circle's centre, or the ground beside it if something stands there."""
    return standing_room_near(space, centre) or centre


def is_in_area(space: Space, area: Zone, place: FloorPlace, reach_height: float) -> bool:
    """Whether a place is in a camp or a zone: in its circle, and in contact with its middle or joined to it.

    A place without a height is on the floor nearest the area's.
    """
    if math.dist(place[:2], area.at) > area.radius + TOLERANCE:
        return False
    if area.through_solids and (area.z is None or not space.layered):
        return True
    middle = space.surface_at(middle_of(space, area.place))
    here = (place[0], place[1], place[2]) if space.layered and len(place) > 2 else space.surface_at(place, middle[2])
    if not space.layered:
        touches = can_touch(space.world, reach_height, *here, *middle)
        return touches or joins_middle(space, area.at, area.radius, here[:2])
    if not _share_a_storey(space, here, middle):
        return False
    if area.through_solids or can_touch(space.world, reach_height, *here, *middle):
        return True
    return math.isfinite(_walks_from(space, middle, area.radius).cost_to(here))


def _share_a_storey(space: Space, one: Position, other: Position) -> bool:
    """The ground is one storey, however it slopes."""
    on_the_ground = all(z <= ground_height(space.world, x, y) + KERB for x, y, z in (one, other))
    return on_the_ground or are_level(space.world, one[2], other[2])


@lru_cache(maxsize=16)
def _walks_from(space: Space, middle: Position, radius: float) -> Flood:
    return space.flood(middle, _SLIMMEST_BODY, _LONGEST_WALK * radius + HALF_STEP)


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
