"""Shortest paths on a grid: one search, which is Dijkstra's without a goal and A* with one."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.jit import inline_kernel, kernel
from sim.space.shapes import Floats, Position
from sim.space.walk_grid import (
    BY_LINK,
    EVERY_HEADING,
    HEADINGS,
    LONGEST_STEP,
    NO_HEADING,
    STEP_I,
    STEP_J,
    STEP_LENGTH,
    WalkGrid,
    avoids_discs,
    centre,
    disc_spans,
    enters_disc,
    is_open,
    position_of,
    window_at,
)
from sim.space.world import World, greater, lesser, widen

CellValues = NDArray[np.float32]
Point = tuple[float, float]

MAX_TOLL = 1000.0
_BUCKETS = 4096  # enough for the dearest step at MAX_TOLL
_DEAREST_LINK = 3000  # in cells, with its toll, so that it stays within the ring of buckets
_AIMED_BUCKET = 2.0  # so A* may miss the best path by this much
_BETTER = 1 + 1e-6  # an improvement must be more than the rounding of 32 bits, or A* would reopen cells for nothing
_DE_BRUIJN = 0x09AF  # times a power of two, its bits 12 to 15 tell which
_BIT_NUMBER = np.argsort([_DE_BRUIJN << bit >> 12 & 15 for bit in range(HEADINGS)])


class SearchResult(NamedTuple):
    """What a search finds, per cell. Without a toll, `burden` and `length` may be one array."""

    length: CellValues
    burden: CellValues  # length plus toll: what the search keeps least
    headings: NDArray[np.int8]
    taken: NDArray[np.int32]  # the link that led to a cell whose heading is BY_LINK
    order: NDArray[np.int32]  # rows of (i, j)


class Workspace(NamedTuple):
    """Working memory that every search leaves as it found it.

    The queue is a ring of buckets of similar priority. `links` holds (next, previous) for each cell and then each
    bucket, in circular lists; whatever is in no list points to itself. Bit d % 8 of `near` marks cells near disc d.
    """

    links: NDArray[np.uint32]
    near: NDArray[np.uint8]


class Query(NamedTuple):
    """`toll` has no rows if there is none. A search with no goal has NaN there; a goal on any floor, for its z."""

    sources: Floats  # rows of (x, y, z)
    discs: Floats
    toll: CellValues
    limit: float
    allowed: int  # a mask of headings
    goal_x: float
    goal_y: float
    goal_z: float


def new_workspace(shape: tuple[int, int]) -> Workspace:
    nodes = np.arange(shape[0] * shape[1] + _BUCKETS, dtype=np.uint32)
    return Workspace(np.stack([nodes, nodes], axis=1), np.zeros(shape, np.uint8))


@kernel
def search(world: World, grid: WalkGrid, work: Workspace, query: Query, result: SearchResult) -> tuple[int, int, int]:
    """Spread from the sources over a result that starts at infinity.

    Returns how many cells it settled, and the first and last i of those. Without a goal they are listed in order,
    each after the cell that it was reached from. With one, it stops once the goal's way in is known.
    """
    columns, rows = grid.steps.shape
    cells = columns * rows
    aimed = not math.isnan(query.goal_x)
    per_bucket = 1 / (_AIMED_BUCKET if aimed else grid.cell)  # no step ends in the bucket where it began
    _mark_discs(grid, work.near, query.discs, True)
    waiting, bucket = _seed(world, grid, work, query, result, per_bucket)
    settled, first_i, last_i, best = 0, columns, 0, math.inf
    while waiting:
        head = cells + bucket % _BUCKETS
        node = widen(work.links[np.uint64(head), 0])
        if node == head:
            bucket += 1
            continue
        _unlink(work.links, node)
        waiting -= 1
        i, j = node // rows, node % rows
        first_i, last_i = min(first_i, i), max(last_i, i)
        if aimed:
            if (bucket + 1) * _AIMED_BUCKET >= best:
                continue  # only emptying the queue is left
            goal = query.goal_x, query.goal_y, query.goal_z
            best = lesser(best, burden_via(world, grid, query, result, i, j, goal))
        else:
            result.order[np.uint64(settled), 0], result.order[np.uint64(settled), 1] = i, j
        settled += 1
        waiting += _expand(grid, work, query, result, i, j, bucket, per_bucket)
        if len(grid.links) and grid.first_link[np.uint64(node)] != grid.first_link[np.uint64(node + 1)]:
            waiting += _follow_links(world, grid, work, query, result, node, bucket, per_bucket)
    _mark_discs(grid, work.near, query.discs, False)
    return settled, first_i, last_i


@inline_kernel
def burden_via(
    world: World, grid: WalkGrid, query: Query, result: SearchResult, i: int, j: int, goal: Position
) -> float:
    """The burden of reaching a point by a last leg from a cell near it; infinite if barred or past the limit."""
    x, y = centre(grid, i, j)
    if greater(abs(goal[0] - x), abs(goal[1] - y)) > join_distance(grid, query):
        return math.inf
    leg = math.sqrt((goal[0] - x) ** 2 + (goal[1] - y) ** 2)
    if np.float64(result.length[i, j]) + leg > query.limit:
        return math.inf
    if not is_open(world, query.discs, position_of(world, grid, i, j), goal, grid.radius, 0.0):
        return math.inf
    return np.float64(result.burden[i, j]) + leg * (1 + toll_at(query.toll, i, j))


@inline_kernel
def join_distance(grid: WalkGrid, query: Query) -> float:
    """A point joins the grid at the centres that are at most this far away on each axis: as far as one step goes."""
    return grid.cell * (2 if query.allowed == EVERY_HEADING else 1)


@inline_kernel
def toll_at(toll: CellValues, i: int, j: int) -> float:
    return lesser(greater(np.float64(toll[i, j]), 0.0), MAX_TOLL) if len(toll) else 0.0


@inline_kernel
def _seed(
    world: World, grid: WalkGrid, work: Workspace, query: Query, result: SearchResult, per_bucket: float
) -> tuple[int, int]:
    """Queue the cells around each source. Returns how many, and the first bucket."""
    waiting, first_bucket = 0, 2**62
    reach = join_distance(grid, query)
    for source in range(len(query.sources)):
        start = query.sources[source, 0], query.sources[source, 1], query.sources[source, 2]
        first_i, last_i, first_j, last_j = window_at(grid, start[0], start[1], reach, reach)
        width = last_i + 1 - first_i
        for column in range(width * (len(grid.steps) // grid.columns)):
            i = first_i + column % width + column // width * grid.columns
            for j in range(first_j, last_j + 1):
                x, y, z = position_of(world, grid, i, j)
                length = math.sqrt((x - start[0]) ** 2 + (y - start[1]) ** 2)
                burden = length * (1 + toll_at(query.toll, i, j))
                if math.isnan(z) or length > query.limit or burden >= np.float64(result.burden[i, j]):
                    continue
                if is_open(world, query.discs, start, (x, y, z), grid.radius, 0.0):
                    result.length[i, j], result.burden[i, j], result.headings[i, j] = length, burden, NO_HEADING
                    bucket = int((np.float64(result.burden[i, j]) + _estimate(grid, query, i, j)) * per_bucket)
                    waiting += _queue(grid, work.links, i, j, bucket)
                    first_bucket = min(first_bucket, bucket)
    return waiting, first_bucket


@inline_kernel
def _expand(
    grid: WalkGrid, work: Workspace, query: Query, result: SearchResult, i: int, j: int, bucket: int, per_bucket: float
) -> int:
    """Offer a cell's neighbours the way through it. Returns how many joined the queue."""
    here = np.uint64(i), np.uint64(j)
    steps, near, came = widen(grid.steps[here]), widen(work.near[here]), widen(result.headings[here])
    if (steps == EVERY_HEADING == query.allowed) & (came >= 0) & (near == 0) & (len(query.toll) == 0):
        steps = _improving_turns(grid, result.burden, i, j, came)
    else:
        steps &= query.allowed & _improving_steps(grid, result.burden, i, j)
    length_here, burden_here = np.float64(result.length[here]), np.float64(result.burden[here])
    joined = 0
    while steps:
        heading = _BIT_NUMBER[(steps & -steps) * _DE_BRUIJN >> 12 & 15]
        steps &= steps - 1
        if near and _meets_disc(grid, query.discs, near, i, j, heading):
            continue
        to_i, to_j = i + STEP_I[np.uint64(heading)], j + STEP_J[np.uint64(heading)]
        there = np.uint64(to_i), np.uint64(to_j)
        step = STEP_LENGTH[np.uint64(heading)] * grid.cell
        burden = burden_here + step
        if len(query.toll):
            burden += step * _mean_toll(query.toll, i, j, to_i, to_j)
        if (burden * _BETTER < np.float64(result.burden[there])) & (length_here + step <= query.limit):
            result.length[there], result.burden[there], result.headings[there] = length_here + step, burden, heading
            priority = np.float64(np.float32(burden)) + _estimate(grid, query, to_i, to_j)
            joined += _queue(grid, work.links, to_i, to_j, max(int(priority * per_bucket), bucket))
    return joined


@kernel
def _follow_links(
    world: World,
    grid: WalkGrid,
    work: Workspace,
    query: Query,
    result: SearchResult,
    node: int,
    bucket: int,
    per_bucket: float,
) -> int:
    """The same for the cells that its links lead to."""
    joined = 0
    for row in range(grid.first_link[node], grid.first_link[node + 1]):
        link = grid.links[row]
        i, j, to_i, to_j = widen(link.i), widen(link.j), widen(link.to_i), widen(link.to_j)
        toll = link.cost * (toll_at(query.toll, i, j) + toll_at(query.toll, to_i, to_j)) / 2
        length = np.float64(result.length[i, j]) + link.cost
        burden = np.float64(result.burden[i, j]) + lesser(link.cost + toll, _DEAREST_LINK * grid.cell)
        if not (link.headings & query.allowed and length <= query.limit):
            continue
        if burden * _BETTER >= np.float64(result.burden[to_i, to_j]):
            continue
        start, end = (link.x, link.y, link.z), (link.to_x, link.to_y, link.to_z)
        if (
            avoids_discs(query.discs, position_of(world, grid, i, j), start, 0.0)
            and avoids_discs(query.discs, start, end, 0.0)
            and avoids_discs(query.discs, end, position_of(world, grid, to_i, to_j), 0.0)
        ):
            result.length[to_i, to_j], result.burden[to_i, to_j] = length, burden
            result.headings[to_i, to_j], result.taken[to_i, to_j] = BY_LINK, row
            due = int((np.float64(np.float32(burden)) + _estimate(grid, query, to_i, to_j)) * per_bucket)
            joined += _queue(grid, work.links, to_i, to_j, min(max(due, bucket), bucket + _BUCKETS - 1))
    return joined


@inline_kernel
def _improving_steps(grid: WalkGrid, burden: CellValues, i: int, j: int) -> int:
    """The steps that would improve on a neighbour if they were free. Few do, and this finds them without branching."""
    if not ((2 <= i < burden.shape[0] - 2) & (2 <= j < burden.shape[1] - 2)):
        return EVERY_HEADING
    steps = 0
    for heading in range(HEADINGS):
        steps |= _improves(grid, burden, i, j, heading)
    return steps


@inline_kernel
def _improving_turns(grid: WalkGrid, burden: CellValues, i: int, j: int, came: int) -> int:
    """The same in the open, where a shortest path never turns by more than one heading."""
    steps = 0
    for turn in range(-1, 2):
        steps |= _improves(grid, burden, i, j, (came + turn) & (HEADINGS - 1))
    return steps


@inline_kernel
def _improves(grid: WalkGrid, burden: CellValues, i: int, j: int, heading: int) -> int:
    """The heading's bit if a step that way, without toll, would improve on what the neighbour has."""
    offer = (np.float64(burden[np.uint64(i), np.uint64(j)]) + STEP_LENGTH[heading] * grid.cell) * _BETTER
    return int(np.float32(offer) < burden[np.uint64(i + STEP_I[heading]), np.uint64(j + STEP_J[heading])]) << heading


@inline_kernel
def _meets_disc(grid: WalkGrid, discs: Floats, near: int, i: int, j: int, heading: int) -> bool:
    x, y = centre(grid, i, j)
    dx, dy = STEP_I[heading] * grid.cell, STEP_J[heading] * grid.cell
    for disc in range(len(discs)):
        if near >> disc % 8 & 1 and enters_disc(discs, disc, x, y, dx, dy, 0.0):
            if len(grid.levels) == 0:
                return True
            if disc_spans(discs, disc, grid.levels[i, j], grid.levels[i + STEP_I[heading], j + STEP_J[heading]]):
                return True
    return False


@inline_kernel
def _mark_discs(grid: WalkGrid, near: NDArray[np.uint8], discs: Floats, present: bool) -> None:
    for disc in range(len(discs)):
        x, y, reach = discs[disc, 0], discs[disc, 1], discs[disc, 2] + LONGEST_STEP * grid.cell
        first_i, last_i, first_j, last_j = window_at(grid, x, y, reach, reach)
        for i in range(first_i, last_i + 1):
            for j in range(first_j, last_j + 1):
                cell_x, cell_y = centre(grid, i, j)
                within = (cell_x - x) ** 2 + (cell_y - y) ** 2 <= reach * reach
                for layer in range(i, len(near), grid.columns):
                    near[layer, j] = near[layer, j] | int(within) << disc % 8 if present else 0


@inline_kernel
def _mean_toll(toll: CellValues, i: int, j: int, to_i: int, to_j: int) -> float:
    """A knight's move spends a quarter of its way in each of four cells; for other steps these are its ends, twice."""
    half_i, half_j = int((to_i - i) / 2), int((to_j - j) / 2)
    ends = toll_at(toll, i, j) + toll_at(toll, to_i, to_j)
    return (ends + toll_at(toll, i + half_i, j + half_j) + toll_at(toll, to_i - half_i, to_j - half_j)) / 4


@inline_kernel
def _estimate(grid: WalkGrid, query: Query, i: int, j: int) -> float:
    """The length of the grid's best path to the goal over open ground; 0 without a goal."""
    if math.isnan(query.goal_x):
        return 0.0
    x, y = centre(grid, i, j)
    east, north = abs(query.goal_x - x), abs(query.goal_y - y)
    long, short = greater(east, north), lesser(east, north)
    if query.allowed != EVERY_HEADING:
        return long + (math.sqrt(2) - 1) * short
    shallow = long + (LONGEST_STEP - 2) * short
    return greater(shallow, (LONGEST_STEP - math.sqrt(2)) * long + (2 * math.sqrt(2) - LONGEST_STEP) * short)


@inline_kernel
def _queue(grid: WalkGrid, links: NDArray[np.uint32], i: int, j: int, bucket: int) -> int:
    """Put a cell at the front of a bucket. Returns 1 if it was in no other."""
    columns, rows = grid.steps.shape
    node, head = np.uint64(i * rows + j), np.uint64(columns * rows + bucket % _BUCKETS)
    joined = int(links[node, 0] == node)
    _unlink(links, i * rows + j)
    second = links[head, 0]
    links[node, 0], links[node, 1], links[second, 1], links[head, 0] = second, head, node, node
    return joined


@inline_kernel
def _unlink(links: NDArray[np.uint32], node: int) -> None:
    row = np.uint64(node)
    after, before = links[row, 0], links[row, 1]
    links[before, 0], links[after, 1], links[row, 0], links[row, 1] = after, before, node, node
