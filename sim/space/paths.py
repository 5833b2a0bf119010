"""From a search's result to waypoints, with the corners cut as far as the obstacles allow."""

import math

import numpy as np

from sim.jit import inline_kernel, kernel, steady
from sim.space.search import Point, Query, SearchResult, Workspace, burden_via, join_distance, search, toll_at
from sim.space.shapes import Floats
from sim.space.walk_grid import EVERY_HEADING, WalkGrid, centre, is_open, step_back, window_at
from sim.space.world import World, first_crossing, lesser

_CORNER_MARGIN = 0.5  # legs pass corners by this much where they can, since a mover's rounded steps stray a little
_FINEST_PULL = 4.0


@steady
@kernel
def find_path(world: World, grid: WalkGrid, work: Workspace, query: Query, result: SearchResult, path: Floats) -> int:
    """Search for the query's goal and `trace_path` to it, leaving the result infinite again."""
    goal = query.goal_x, query.goal_y
    if not is_open(world, query.discs, goal, goal, grid.radius, 0.0):
        return 0
    _, first_i, last_i = search(world, grid, work, query, result)
    count = trace_path(world, grid, query, result, goal, path)
    for i in range(first_i, last_i + 1):
        for j in range(result.length.shape[1]):
            result.length[i, np.uint64(j)] = math.inf
    return count


@kernel
def entry_cell(world: World, grid: WalkGrid, query: Query, result: SearchResult, goal: Point) -> tuple[int, int]:
    """The searched cell from which a point is best reached, or (-1, -1)."""
    reach = join_distance(grid, query)
    first_i, last_i, first_j, last_j = window_at(grid, goal[0], goal[1], reach, reach)
    best, cell = math.inf, (-1, -1)
    for i in range(first_i, last_i + 1):
        for j in range(first_j, last_j + 1):
            if np.float64(result.burden[i, j]) < best:
                burden = burden_via(world, grid, query, result, i, j, goal)
                if burden < best:
                    best, cell = burden, (i, j)
    return cell


@kernel
def trace_path(world: World, grid: WalkGrid, query: Query, result: SearchResult, goal: Point, path: Floats) -> int:
    """Write the way from the goal back to the first source into `path`, and return its number of points; 0 if none.

    It is pulled taut if the search could use every heading.
    """
    i, j = entry_cell(world, grid, query, result, goal)
    if i < 0:
        return 0
    _put(path, 0, goal)
    count = 1
    while i >= 0:
        _put(path, count, centre(grid, i, j))
        count += 1
        i, j = step_back(result.headings, i, j)
    _put(path, count, _get(query.sources, 0))
    count += 1
    # A pull overshoots each corner, and the next, from the other end, takes that back.
    for _ in range(4 if query.allowed == EVERY_HEADING else 0):
        count = _pull(world, grid, query, path, count)
        for point in range(count // 2):
            one, other = _get(path, point), _get(path, count - 1 - point)
            _put(path, point, other)
            _put(path, count - 1 - point, one)
    return count


@inline_kernel
def _pull(world: World, grid: WalkGrid, query: Query, path: Floats, count: int) -> int:
    """From each point kept, go straight to a point as far along the path as bisection finds. Returns the new count."""
    kept, passed, anchor = 1, 0, _get(path, 0)
    while passed < count - 1:
        roomy = is_open(world, query.discs, anchor, _get(path, passed + 1), grid.radius, _CORNER_MARGIN)
        margin = _CORNER_MARGIN if roomy else 0.0
        # Places along the path are a point's index plus a share of the next leg.
        reached, barred, attempt = passed + 1.0, float(count), count - 1.0
        while attempt > reached:
            target = _along(path, attempt)
            shortcut = is_open(world, query.discs, anchor, target, grid.radius, margin)
            if shortcut and _costs_no_more(grid, query, path, anchor, passed, attempt):
                reached = attempt
            else:
                barred = attempt
            attempt = _between(path, count, reached, barred)
        passed, anchor = int(reached), _along(path, reached)
        _put(path, kept, anchor)
        kept += 1
    return kept


@inline_kernel
def _between(path: Floats, count: int, reached: float, barred: float) -> float:
    """The next place to try: whole points first, then parts of a leg; `reached` when it is near enough."""
    if barred - reached > 1:
        return np.floor((reached + barred) / 2)
    if barred == count or _distance(_along(path, reached), _along(path, barred)) < _FINEST_PULL:
        return reached
    return (reached + barred) / 2


@inline_kernel
def _costs_no_more(grid: WalkGrid, query: Query, path: Floats, anchor: Point, passed: int, place: float) -> bool:
    if len(query.toll) == 0:
        return True
    toll, last, target = 0.0, anchor, _along(path, place)
    for point in range(passed + 1, int(place) + 1):
        toll += _toll_along(grid, query, last, _get(path, point))
        last = _get(path, point)
    toll += _toll_along(grid, query, last, target)
    return _toll_along(grid, query, anchor, target) <= toll + 1e-6


@inline_kernel
def _toll_along(grid: WalkGrid, query: Query, a: Point, b: Point) -> float:
    i, step_i, next_x, stride_x = first_crossing(a[0], b[0] - a[0], grid.cell, query.toll.shape[0])
    j, step_j, next_y, stride_y = first_crossing(a[1], b[1] - a[1], grid.cell, query.toll.shape[1])
    toll, t = 0.0, 0.0
    while t < 1 and 0 <= i < query.toll.shape[0] and 0 <= j < query.toll.shape[1]:
        leave = lesser(lesser(next_x, next_y), 1.0)
        toll, t = toll + toll_at(query.toll, i, j) * (leave - t), leave
        if next_x < next_y:
            i, next_x = i + step_i, next_x + stride_x
        else:
            j, next_y = j + step_j, next_y + stride_y
    return toll * _distance(a, b)


@inline_kernel
def _along(path: Floats, place: float) -> Point:
    (ax, ay), (bx, by) = _get(path, int(place)), _get(path, math.ceil(place))
    share = place - int(place)
    return ax + (bx - ax) * share, ay + (by - ay) * share


@inline_kernel
def _distance(a: Point, b: Point) -> float:
    return math.sqrt((b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2)


@inline_kernel
def _get(path: Floats, point: int) -> Point:
    return path[point, 0], path[point, 1]


@inline_kernel
def _put(path: Floats, point: int, value: Point) -> None:
    path[point, 0], path[point, 1] = value
