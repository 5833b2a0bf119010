"""A traced path as the waypoints of a way, and what a way costs."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sim.core.state_rows import Climb
from sim.space.leaps import Agility, cost_of_leg
from sim.space.paths import leap_between, pull_taut
from sim.space.search import Query
from sim.space.shapes import Floats, Position
from sim.space.walk_grid import EVERY_HEADING, WalkGrid
from sim.space.world import World
from sim.specs.measures import TOLERANCE

Waypoint = Sequence[float]  # x, y, z and the `Climb` that leads there

_LEAPS = (Climb.VAULT, Climb.DROP)


class Search(NamedTuple):
    """What a path was found with."""

    world: World
    grid: WalkGrid
    query: Query
    agility: Agility


def cost_of(start: Sequence[float], way: Sequence[Waypoint], agility: Agility) -> float:
    """The movement that a way takes."""
    total = 0.0
    for before, point in pairwise([start, *way]):
        span = math.hypot(point[0] - before[0], point[1] - before[1])
        total += cost_of_leg(int(point[3]), span, point[2] - before[2], agility.vault_cost) if point[3] else span
    return total


def waypoints(search: Search, path: Floats, count: int) -> list[Waypoint] | None:
    """Turn a traced path round, and drop the start and any point that repeats the one before it."""
    if count == 0:
        return None
    points: list[Waypoint] = path[count - 1 :: -1].tolist()
    if len(search.grid.links) and any(point[3] for point in points):
        points = _taut_between_climbs(search, points)
    return [point for before, point in pairwise(points) if point[3] or point[:2] != before[:2]] or points[-1:]


def _taut_between_climbs(search: Search, points: list[Waypoint]) -> list[Waypoint]:
    world, grid, query, _ = search
    ends = [0, *(index for index, point in enumerate(points) if point[3]), len(points)]
    taut: list[Waypoint] = []
    for first, end in pairwise(ends):
        stretch = np.array(points[first:end])
        taut += [points[first], *stretch[1 : pull_taut(world, grid, query, stretch, len(stretch))].tolist()]
    if query.allowed == EVERY_HEADING and not len(query.toll):
        for index in range(2, len(taut) - 1):
            if taut[index][3] in _LEAPS and not (taut[index - 1][3] or taut[index + 1][3]):
                _straighten(search, taut, index)
    # A corner that only the grid had may now be the very place at which a climb begins or ends.
    return [taut[0], *(point for before, point in pairwise(taut) if point[3] or _span(before, point) > TOLERANCE)]


def _straighten(search: Search, points: list[Waypoint], landing: int) -> None:
    """Move a vault or drop onto the line between the corners before and after it, if it can be made there."""
    world, grid, query, agility = search
    before, after = _position(points[landing - 2]), _position(points[landing + 1])
    climb, start, end = leap_between(world, agility, query.discs, before, after, grid.radius)
    straight: list[Waypoint] = [[*start, 0.0], [*end, float(climb)], points[landing + 1]]
    if climb and cost_of(before, straight, agility) < cost_of(before, points[landing - 1 : landing + 2], agility):
        points[landing - 1 : landing + 2] = straight


def _position(point: Waypoint) -> Position:
    return point[0], point[1], point[2]


def _span(a: Waypoint, b: Waypoint) -> float:
    return math.hypot(b[0] - a[0], b[1] - a[1])
