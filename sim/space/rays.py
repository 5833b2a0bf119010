"""Single rays (B14). A ray walks the blocks, and the terrain's cells only where it comes close to the ground."""

import math

import numpy as np

from sim.jit import inline_kernel, kernel
from sim.space.foliage import load_along, lost_in_foliage
from sim.space.shapes import TERRAIN_CELL
from sim.space.volumes import MISS, Span, Vector, enter_prism, enter_round
from sim.space.world import BLOCK, Volume, World, first_crossing, greater, ground_height, lesser, widen

NOTHING = -1
TERRAIN = -2

_TOUCH = 1e-7
_MISS = float(MISS)
_BATCH = 3  # bounds tested at a time: about what a block lists
_LOWEST_BIT = np.array([0, 0, 1, 0, 2, 0, 1, 0])


@inline_kernel
def is_clear(world: World, ax: float, ay: float, az: float, bx: float, by: float, bz: float) -> bool:
    """Whether nothing touches the line between two points. What lies off the map stops nothing."""
    a, b = (float(ax), float(ay), float(az)), (float(bx), float(by), float(bz))
    # Always casting eastward makes rounding the same in both directions.
    if (bx < ax) | ((bx == ax) & ((by < ay) | ((by == ay) & (bz < az)))):
        a, b = b, a
    return _trace(world, a, b, True, False)[1] == NOTHING


@kernel
def first_hit(
    world: World, ax: float, ay: float, az: float, bx: float, by: float, bz: float, foliage_stops: bool
) -> tuple[float, int]:
    """At what share of its way a line is stopped, and by which solid or TERRAIN; (1, NOTHING) if it is clear."""
    return _trace(world, (float(ax), float(ay), float(az)), (float(bx), float(by), float(bz)), foliage_stops, True)


@inline_kernel
def _trace(world: World, a: Vector, b: Vector, foliage_stops: bool, nearest: bool) -> tuple[float, int]:
    """Without `nearest`, any hit will do."""
    start, end = _over_map(world, a, b)
    if not start <= end:
        return 1.0, NOTHING
    dx, dy, dz = b[0] - a[0], b[1] - a[1], b[2] - a[2]
    origin = a[0] + dx * start, a[1] + dy * start, a[2] + dz * start
    delta = dx * (end - start), dy * (end - start), dz * (end - start)
    t, what = _walk_blocks(world, origin, delta, foliage_stops, nearest)
    if world.has_depth and foliage_stops:
        t, what = _through_foliage(world, origin, delta, t, what, nearest)
    return (1.0 if what == NOTHING else start + t * (end - start)), what


@kernel
def _through_foliage(
    world: World, origin: Vector, delta: Vector, t: float, what: int, nearest: bool
) -> tuple[float, int]:
    """The hit of a ray that solids and the ground stop at `t`, once foliage with a depth is counted too."""
    if nearest:
        lost_at, solid = lost_in_foliage(world, origin, delta, lesser(t, 1.0))
        return (t, what) if solid < 0 else (lost_at, solid)
    if what == NOTHING:
        load, solid = load_along(world, origin, delta, 1.0)
        return (t, what) if load < 1 else (1.0, solid)
    return t, what


@inline_kernel
def _over_map(world: World, a: Vector, b: Vector) -> Span:
    """The span of the line that lies over the map; empty if there is none."""
    start, end = 0.0, 1.0
    for origin, target, side in ((a[0], b[0], world.width), (a[1], b[1], world.length)):
        if not ((lesser(origin, target) >= 0) & (greater(origin, target) <= side)):
            if origin == target:
                return 1.0, 0.0
            one, other = -origin / (target - origin), (side - origin) / (target - origin)
            start, end = greater(start, lesser(one, other)), lesser(end, greater(one, other))
    return start, end


@inline_kernel
def _walk_blocks(world: World, origin: Vector, delta: Vector, foliage_stops: bool, nearest: bool) -> tuple[float, int]:
    (x, y, z), (dx, dy, dz) = origin, delta
    i, step_i, next_x, stride_x = first_crossing(x, dx, BLOCK, world.blocks.shape[0])
    j, step_j, next_y, stride_y = first_crossing(y, dy, BLOCK, world.blocks.shape[1])
    length = math.sqrt(dx * dx + dy * dy)
    best, what, enter, tested = _MISS, NOTHING, 0.0, NOTHING
    while True:
        leave = lesser(lesser(next_x, next_y), 1.0)
        block = world.blocks[np.uint64(i), np.uint64(j)]
        lowest = z + lesser(dz * enter, dz * leave)
        for first in range(widen(block.first_bound), widen(block.end_bound), _BATCH):
            near = _bounds_touched(world, first, widen(block.end_bound), origin, delta, length, lowest, tested)
            while near:
                row = first + _LOWEST_BIT[np.uint64(near)]
                near &= near - 1
                tested = widen(world.bounds[np.uint64(row)].solid)  # the next block often lists it too
                t = _enter_solid(world.volumes[np.uint64(tested)], origin, delta, foliage_stops)
                if t < best:
                    best, what = t, tested
                    if not nearest:
                        return best, what
        above = z - block.ceiling - block.rise_x * x - block.rise_y * y
        climb = dz - block.rise_x * dx - block.rise_y * dy
        least = above + lesser(climb * enter, climb * leave)
        if least <= 0:
            if not nearest and least < -block.depth:
                return enter, TERRAIN
            t = _enter_ground(world, origin, delta, enter, leave)
            if t < best:
                best, what = t, TERRAIN
        if (best <= leave) | (leave >= 1 - _TOUCH * _TOUCH):
            return best, what
        east = int(next_x < next_y)  # arithmetic, since a branch here would often be guessed wrong
        i, next_x = i + step_i * east, next_x + stride_x * east
        j, next_y = j + step_j * (1 - east), next_y + stride_y * (1 - east)
        if not ((0 <= i < world.blocks.shape[0]) & (0 <= j < world.blocks.shape[1])):
            return best, what
        enter = leave


@inline_kernel
def _bounds_touched(
    world: World, first: int, end: int, origin: Vector, delta: Vector, length: float, lowest: float, tested: int
) -> int:
    """A bit for each of the next bounds that the ray may touch. A loop that branches makes rays a quarter slower."""
    near = 0
    for place in range(_BATCH):
        bound = world.bounds[np.uint64(min(first + place, end - 1))]
        aside = abs((bound.x - origin[0]) * delta[1] - (bound.y - origin[1]) * delta[0])
        passes = (aside <= bound.radius * length) & (lowest <= bound.top) & (bound.solid != tested)
        near |= widen(passes & (first + place < end)) << place
    return near


@inline_kernel
def _enter_solid(volume: Volume, origin: Vector, delta: Vector, foliage_stops: bool) -> float:
    if volume.foliage and not foliage_stops:
        return _MISS
    # Uncompiled, Python's own floats would be narrowed by the 32-bit constants that `volumes` shares with packets.
    x, y, z = np.float64(origin[0] - volume.x), np.float64(origin[1] - volume.y), np.float64(origin[2] - volume.z)
    delta = np.float64(delta[0]), np.float64(delta[1]), np.float64(delta[2])
    if volume.is_round:
        form = volume.taper, volume.waist, volume.girth
        return enter_round((x, y, z), delta, (np.float64(0), np.float64(1)), volume.half_z, form)
    cos, sin = volume.cos, volume.sin
    turned = delta[0] * cos + delta[1] * sin, delta[1] * cos - delta[0] * sin, delta[2]
    half = volume.half_x, volume.half_y, volume.half_z
    return enter_prism((x * cos + y * sin, y * cos - x * sin, z), turned, (0.0, 1.0), half, volume.taper)


@inline_kernel
def _enter_ground(world: World, origin: Vector, delta: Vector, enter: float, leave: float) -> float:
    """The first t in a span at which the ray touches the ground, or MISS.

    The gap between them changes evenly from one triangle's edge to the next, so it is measured only there.
    """
    (x, y, z), (dx, dy, dz) = origin, delta
    next_x, stride_x = _next_line(x, dx, enter)
    next_y, stride_y = _next_line(y, dy, enter)
    next_diagonal, stride_diagonal = _next_line(x - y, dx - dy, enter)
    t, last_t, last_gap = enter, enter, 1.0
    while True:
        gap = z + dz * t - ground_height(world, x + dx * t, y + dy * t) - _TOUCH
        if gap <= 0:
            return last_t + (t - last_t) * last_gap / (last_gap - gap)
        if t >= leave:
            return _MISS
        last_t, last_gap = t, gap
        t = lesser(lesser(next_x, next_y), lesser(next_diagonal, leave))
        next_x += stride_x if next_x <= t else 0.0
        next_y += stride_y if next_y <= t else 0.0
        next_diagonal += stride_diagonal if next_diagonal <= t else 0.0


@inline_kernel
def _next_line(origin: float, delta: float, t: float) -> tuple[float, float]:
    """When `origin + t * delta` is next a multiple of the terrain's cell, and the time between multiples."""
    position = (origin + delta * t) / TERRAIN_CELL
    across = position - np.floor(position)
    stride = TERRAIN_CELL / (abs(delta) + 1e-30)
    return t + (1 - across if delta >= 0 else across) * stride, stride
