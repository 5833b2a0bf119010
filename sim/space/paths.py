"""From a search's result to waypoints, with the corners cut as far as the obstacles allow.

A path's rows are (x, y, z, the `Climb` that leads there).
"""

import math

import numpy as np

from sim.core.state_rows import Climb
from sim.jit import inline_kernel, kernel, steady
from sim.space.floors import floor_near, walk
from sim.space.leaps import Agility, leap, longest_leap, run_up
from sim.space.search import Query, SearchResult, Workspace, burden_via, join_distance, search, toll_at
from sim.space.shapes import Floats, Position
from sim.space.walk_grid import (
    BY_LINK,
    EVERY_HEADING,
    WalkGrid,
    avoids_discs,
    is_open,
    layer_at,
    position_of,
    step_back,
    window_at,
)
from sim.space.world import World, first_crossing, lesser

_CORNER_MARGIN = 0.5  # legs pass corners by this much where they can, since a mover's rounded steps stray a little
_FINEST_PULL = 4.0


@steady
@kernel
def find_path(world: World, grid: WalkGrid, work: Workspace, query: Query, result: SearchResult, path: Floats) -> int:
    """Search for the query's goal and `trace_path` to it, leaving the result infinite again."""
    goal = query.goal_x, query.goal_y, query.goal_z
    if world.layered and math.isnan(goal[2]):
        if math.isnan(floor_near(world, goal[0], goal[1], 0.0, grid.radius)):
            return 0
    elif not is_open(world, query.discs, goal, goal, grid.radius, 0.0):
        return 0
    _, first_i, last_i = search(world, grid, work, query, result)
    count = trace_path(world, grid, query, result, goal, path)
    for i in range(first_i, last_i + 1):
        for j in range(result.length.shape[1]):
            result.length[i, np.uint64(j)] = math.inf
    return count


@kernel
def entry_cell(world: World, grid: WalkGrid, query: Query, result: SearchResult, goal: Position) -> tuple[int, int]:
    """The searched cell from which a point is best reached, or (-1, -1)."""
    reach = join_distance(grid, query)
    first_i, last_i, first_j, last_j = window_at(grid, goal[0], goal[1], reach, reach)
    best, cell = math.inf, (-1, -1)
    for column in range(first_i, last_i + 1):
        for i in range(column, len(grid.steps), grid.columns):
            for j in range(first_j, last_j + 1):
                if np.float64(result.burden[i, j]) < best:
                    burden = burden_via(world, grid, query, result, i, j, goal)
                    if burden < best:
                        best, cell = burden, (i, j)
    return cell


@kernel
def trace_path(world: World, grid: WalkGrid, query: Query, result: SearchResult, goal: Position, path: Floats) -> int:
    """Write the way from the goal back to the first source into `path`, and return its number of points; 0 if none.

    One without a climb is pulled taut, if the search could use every heading.
    """
    i, j = entry_cell(world, grid, query, result, goal)
    if i < 0:
        return 0
    x, y, z = position_of(world, grid, i, j)
    _put(path, 0, (goal[0], goal[1], walk(world, x, y, z, goal[0], goal[1], grid.radius)))
    count, climbs = 1, False
    while i >= 0:
        _put(path, count, position_of(world, grid, i, j))
        count += 1
        if result.headings[i, j] == BY_LINK and grid.links[result.taken[i, j]].climb:
            link = grid.links[result.taken[i, j]]
            _put(path, count, (link.to_x, link.to_y, link.to_z))
            _put(path, count + 1, (link.x, link.y, link.z))
            path[count, 3], count, climbs = link.climb, count + 2, True
        i, j = step_back(grid, result.headings, result.taken, i, j)
    _put(path, count, _get(query.sources, 0))
    return count + 1 if climbs else pull_taut(world, grid, query, path, count + 1)


@steady
@kernel
def pull_taut(world: World, grid: WalkGrid, query: Query, path: Floats, count: int) -> int:
    """Cut the corners of a walk. Returns its new number of points."""
    # A pull overshoots each corner, and the next, from the other end, takes that back.
    for _ in range(4 if query.allowed == EVERY_HEADING else 0):
        count = _pull(world, grid, query, path, count)
        for point in range(count // 2):
            one, other = _get(path, point), _get(path, count - 1 - point)
            _put(path, point, other)
            _put(path, count - 1 - point, one)
    return count


@steady
@kernel
def leap_between(
    world: World, agility: Agility, discs: Floats, a: Position, b: Position, radius: float
) -> tuple[int, Position, Position]:
    """The one vault or drop on the straight line from a to b, and where it begins and ends; NONE if that is no way."""
    span = _distance(a, b) + 1e-9
    east, north = (b[0] - a[0]) / span, (b[1] - a[1]) / span
    free = run_up(world, a[0], a[1], a[2], east, north, span, radius)
    x, y = a[0] + east * free, a[1] + north * free
    start = x, y, walk(world, a[0], a[1], a[2], x, y, radius)
    most = lesser(longest_leap(radius), span - free)
    climb, length, floor = leap(world, agility, x, y, start[2], east, north, most, radius)
    end = x + east * length, y + north * length, floor
    clear = avoids_discs(discs, a, start, 0.0) and avoids_discs(discs, start, end, 0.0)
    return climb if clear and is_open(world, discs, end, b, radius, 0.0) else Climb.NONE.value, start, end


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
            target = _on_floor(world, path, attempt)
            shortcut = not math.isnan(target[2]) and is_open(world, query.discs, anchor, target, grid.radius, margin)
            if shortcut and _costs_no_more(grid, query, path, anchor, passed, attempt):
                reached = attempt
            else:
                barred = attempt
            attempt = _between(path, count, reached, barred)
        passed, anchor = int(reached), _on_floor(world, path, reached)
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
def _costs_no_more(grid: WalkGrid, query: Query, path: Floats, anchor: Position, passed: int, place: float) -> bool:
    if len(query.toll) == 0:
        return True
    toll, last, target = 0.0, anchor, _along(path, place)
    for point in range(passed + 1, int(place) + 1):
        toll += _toll_along(grid, query, last, _get(path, point))
        last = _get(path, point)
    toll += _toll_along(grid, query, last, target)
    return _toll_along(grid, query, anchor, target) <= toll + 1e-6


@inline_kernel
def _toll_along(grid: WalkGrid, query: Query, a: Position, b: Position) -> float:
    i, step_i, next_x, stride_x = first_crossing(a[0], b[0] - a[0], grid.cell, grid.columns)
    j, step_j, next_y, stride_y = first_crossing(a[1], b[1] - a[1], grid.cell, query.toll.shape[1])
    toll, t = 0.0, 0.0
    while t < 1 and 0 <= i < grid.columns and 0 <= j < query.toll.shape[1]:
        leave = lesser(lesser(next_x, next_y), 1.0)
        layer = layer_at(grid, i, j, a[2] + (b[2] - a[2]) * t)
        toll, t = toll + toll_at(query.toll, layer, j) * (leave - t), leave
        if next_x < next_y:
            i, next_x = i + step_i, next_x + stride_x
        else:
            j, next_y = j + step_j, next_y + stride_y
    return toll * _distance(a, b)


@inline_kernel
def _along(path: Floats, place: float) -> Position:
    (ax, ay, az), (bx, by, bz) = _get(path, int(place)), _get(path, math.ceil(place))
    share = place - int(place)
    return ax + (bx - ax) * share, ay + (by - ay) * share, az + (bz - az) * share


@inline_kernel
def _on_floor(world: World, path: Floats, place: float) -> Position:
    """`_along`, at the height that a walk along that leg has there."""
    (x, y, z), (from_x, from_y, from_z) = _along(path, place), _get(path, int(place))
    return x, y, walk(world, from_x, from_y, from_z, x, y, 0.0) if world.layered and place != int(place) else z


@inline_kernel
def _distance(a: Position, b: Position) -> float:
    return math.sqrt((b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2)


@inline_kernel
def _get(path: Floats, point: int) -> Position:
    return path[point, 0], path[point, 1], path[point, 2]


@inline_kernel
def _put(path: Floats, point: int, value: Position) -> None:
    path[point, 0], path[point, 1], path[point, 2] = value
    path[point, 3] = 0
