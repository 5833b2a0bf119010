"""Up to 32 rays from one eye to points on an upright card that faces it, cast together.

The rays fill a thin wedge. Its centre line walks the blocks once; whatever the wedge may touch is then tested against
all rays in a branch-free loop over 32-bit floats, which the compiler turns into vector instructions. All rays cover
the same share `t` of their way at the same distance ahead of the eye.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.jit import inline_kernel
from sim.space.shapes import TERRAIN_CELL, Floats
from sim.space.volumes import MISS, Vector, enter_prism, enter_round
from sim.space.world import BLOCK, Block, Bound, Volume, World, first_crossing, greater, ground_height, lesser, locate
from sim.specs.limits import MAX_MAP_SIDE

LANES = 32
EVERY_LANE = 2**LANES - 1

_BITS = np.array([1 << lane for lane in range(LANES)], np.uint32)
_NO_BITS = np.uint32(0)
_SPARE = 0.01  # more than any rounding
_single = np.float32

Lanes = NDArray[np.float32]


class Wedge(NamedTuple):
    """From the eye (x, y, z) to the foot of the card, (dx, dy, dz) away. `right` is a unit vector along the card."""

    x: float
    y: float
    z: float
    dx: float
    dy: float
    dz: float
    right_x: float
    right_y: float
    per_length: float  # 1 over the level distance
    half_width: float  # no point lies farther to the side, nor lower or higher than the next two
    low: float
    high: float


def new_scratch() -> Floats:
    """Working memory for `stopped_lanes`: a span for every block that a line can cross."""
    return np.zeros((2 * math.ceil(MAX_MAP_SIDE / BLOCK) + 2, 2))


@inline_kernel
def stopped_lanes(world: World, scratch: Floats, wedge: Wedge, sides: Lanes, heights: Lanes) -> int:
    """A mask of the rays that terrain or solids stop. The wedge must lie over the map and fit in SIGHT_MARGIN."""
    i, step_i, next_x, stride_x = first_crossing(wedge.x, wedge.dx, BLOCK, world.blocks.shape[0])
    j, step_j, next_y, stride_y = first_crossing(wedge.y, wedge.dy, BLOCK, world.blocks.shape[1])
    stopped, low_spans, enter, tested, tested_before = 0, 0, 0.0, -1, -1
    while True:
        leave = lesser(lesser(next_x, next_y), 1.0)
        block = world.blocks[np.uint64(i), np.uint64(j)]
        lowest, highest = _over_ground(block, wedge, enter, leave)
        if highest < -block.depth:
            return EVERY_LANE
        # The terrain's cells are the slowest part, so they wait: something ahead may stop every ray.
        scratch[np.uint64(low_spans), 0], scratch[np.uint64(low_spans), 1] = enter, leave
        low_spans += int(lowest <= 0)
        for row in range(block.first_near, block.end_near):
            bound = world.bounds[np.uint32(row)]
            if may_touch(bound, wedge, enter, leave) & (bound.solid != tested) & (bound.solid != tested_before):
                tested, tested_before = bound.solid, tested
                stopped |= _stopped_by_solid(world.volumes[tested], wedge, sides, heights)
                if stopped == EVERY_LANE:
                    return stopped
        eastward = next_x < next_y
        i, next_x = (i + step_i, next_x + stride_x) if eastward else (i, next_x)
        j, next_y = (j, next_y) if eastward else (j + step_j, next_y + stride_y)
        if not ((leave < 1) & (0 <= i < world.blocks.shape[0]) & (0 <= j < world.blocks.shape[1])):
            break
        enter = leave
    if low_spans == 0:
        return stopped
    if wedge.z <= ground_height(world, wedge.x, wedge.y):
        return EVERY_LANE
    if lowest <= 0:
        stopped |= _ending_underground(world, wedge, sides, heights, block.slope)
    for low_span in range(low_spans):
        stopped |= _stopped_by_ground(world, wedge, sides, heights, scratch[low_span, 0], scratch[low_span, 1])
    return stopped


@inline_kernel
def _over_ground(block: Block, wedge: Wedge, enter: float, leave: float) -> tuple[float, float]:
    """Heights over the block's ceiling: the least of any ray within a span, and the most of any at its end."""
    above = wedge.z - block.ceiling - block.rise_x * wedge.x - block.rise_y * wedge.y
    climb = wedge.dz - block.rise_x * wedge.dx - block.rise_y * wedge.dy
    tilt = abs(block.rise_x * wedge.right_x + block.rise_y * wedge.right_y) * wedge.half_width
    least = climb + wedge.low - tilt
    return above + lesser(least * enter, least * leave), above + (climb + wedge.high + tilt) * leave


@inline_kernel
def may_touch(bound: Bound, wedge: Wedge, enter: float, leave: float) -> bool:
    x, y = bound.x - wedge.x, bound.y - wedge.y
    aside = abs(x * wedge.right_x + y * wedge.right_y)
    lowest = wedge.z + lesser((wedge.dz + wedge.low) * enter, (wedge.dz + wedge.low) * leave)
    return (aside <= bound.radius + wedge.half_width * leave) & (lowest <= bound.top)


@inline_kernel
def _stopped_by_solid(volume: Volume, wedge: Wedge, sides: Lanes, heights: Lanes) -> int:
    centre = volume.x, volume.y, volume.z
    if volume.is_round:
        form = volume.taper, volume.waist, volume.girth
        return stopped_by_round(centre, volume.half_z, form, wedge, sides, heights)
    t, origin, delta, right = in_frame(wedge, centre, volume.cos, volume.sin)
    half = _single(volume.half_x), _single(volume.half_y), _single(volume.half_z)
    span, taper = (-t, _single(1) - t), _single(volume.taper)
    stopped = _NO_BITS
    for lane in range(LANES):
        lane_origin, lane_delta = lane_ray(t, origin, delta, right, sides[lane], heights[lane])
        entry = enter_prism(lane_origin, lane_delta, span, half, taper)
        stopped = np.uint32(stopped | (_BITS[lane] if entry < MISS else _NO_BITS))
    return int(stopped)


@inline_kernel
def stopped_by_round(centre: Vector, half_z: float, form: Vector, wedge: Wedge, sides: Lanes, heights: Lanes) -> int:
    t, origin, delta, right = in_frame(wedge, centre, 1.0, 0.0)
    span, narrow_form = (-t, _single(1) - t), (_single(form[0]), _single(form[1]), _single(form[2]))
    stopped = _NO_BITS
    for lane in range(LANES):
        lane_origin, lane_delta = lane_ray(t, origin, delta, right, sides[lane], heights[lane])
        entry = enter_round(lane_origin, lane_delta, span, _single(half_z), narrow_form)
        stopped = np.uint32(stopped | (_BITS[lane] if entry < MISS else _NO_BITS))
    return int(stopped)


@inline_kernel
def in_frame(wedge: Wedge, centre: Vector, cos: float, sin: float) -> tuple[Any, Vector, Vector, tuple[Any, Any]]:
    """The wedge in a solid's frame, restarted at the t beside the solid so that 32 bits are precise enough."""
    x, y, z = wedge.x - centre[0], wedge.y - centre[1], wedge.z - centre[2]
    t = lesser(greater((x * wedge.right_y - y * wedge.right_x) * wedge.per_length, 0.0), 1.0)
    x, y, z = x + wedge.dx * t, y + wedge.dy * t, z + wedge.dz * t
    origin = _single(x * cos + y * sin), _single(y * cos - x * sin), _single(z)
    delta = _single(wedge.dx * cos + wedge.dy * sin), _single(wedge.dy * cos - wedge.dx * sin), _single(wedge.dz)
    right = _single(wedge.right_x * cos + wedge.right_y * sin), _single(wedge.right_y * cos - wedge.right_x * sin)
    return _single(t), origin, delta, right


@inline_kernel
def lane_ray(t: Any, origin: Vector, delta: Vector, right: Any, side: Any, height: Any) -> tuple[Vector, Vector]:
    x, y = right[0] * side, right[1] * side
    return (origin[0] + x * t, origin[1] + y * t, origin[2] + height * t), (
        delta[0] + x,
        delta[1] + y,
        delta[2] + height,
    )


@inline_kernel
def _ending_underground(world: World, wedge: Wedge, sides: Lanes, heights: Lanes, slope: float) -> int:
    """The rays that end under the ground, which they may do without passing under an edge."""
    x, y, z = wedge.x + wedge.dx, wedge.y + wedge.dy, wedge.z + wedge.dz
    spare = z - ground_height(world, x, y) - _SPARE
    doubtful = _NO_BITS
    for lane in range(LANES):
        near = heights[lane] + _single(spare) <= _single(slope) * abs(sides[lane])
        doubtful = np.uint32(doubtful | (_BITS[lane] if near else _NO_BITS))
    stopped = 0
    for lane in range(LANES if doubtful else 0):
        side, height = np.float64(sides[lane]), np.float64(heights[lane])
        if doubtful & _BITS[lane] and z + height <= ground_height(
            world, x + wedge.right_x * side, y + wedge.right_y * side
        ):
            stopped |= 1 << lane
    return stopped


@inline_kernel
def _stopped_by_ground(world: World, wedge: Wedge, sides: Lanes, heights: Lanes, enter: float, leave: float) -> int:
    """The rays that pass under the edge of a triangle within a span."""
    columns, rows = world.heights.shape[0] - 1, world.heights.shape[1] - 1
    pad_x = abs(wedge.right_x) * wedge.half_width * leave + _SPARE
    pad_y = abs(wedge.right_y) * wedge.half_width * leave + _SPARE
    first_i, last_i = _cells_between(wedge.x, wedge.dx, enter, leave, pad_x, columns)
    per_dx = 1 / (wedge.dx + 1e-30)
    stopped = 0
    for i in range(first_i, last_i + 1):
        x = i * TERRAIN_CELL - wedge.x
        one, other = (x - pad_x) * per_dx, (x + TERRAIN_CELL + pad_x) * per_dx
        start, end = greater(lesser(one, other), enter), lesser(greater(one, other), leave)
        first_j, last_j = _cells_between(wedge.y, wedge.dy, start, end, pad_y, rows)
        for j in range(first_j, last_j + 1):
            y = j * TERRAIN_CELL - wedge.y
            own = _corner(wedge, x, y, world.heights[i, j])
            east = _corner(wedge, x + TERRAIN_CELL, y, world.heights[i + 1, j])
            north = _corner(wedge, x, y + TERRAIN_CELL, world.heights[i, j + 1])
            far = _corner(wedge, x + TERRAIN_CELL, y + TERRAIN_CELL, world.heights[i + 1, j + 1])
            if _rises(wedge, own) | _rises(wedge, east) | _rises(wedge, north) | _rises(wedge, far):
                stopped |= _under_edges(_edge(own, east), _edge(own, north), _edge(own, far), sides, heights)
    return stopped


@inline_kernel
def _cells_between(origin: float, delta: float, start: float, end: float, pad: float, cells: int) -> tuple[int, int]:
    least, most = origin + lesser(delta * start, delta * end) - pad, origin + greater(delta * start, delta * end) + pad
    return locate(least / TERRAIN_CELL, cells)[0], locate(most / TERRAIN_CELL, cells)[0]


@inline_kernel
def _corner(wedge: Wedge, x: float, y: float, height: float) -> Vector:
    """A point of the ground as (t, to the right of the centre line, above the line to the card's foot)."""
    t = (y * wedge.right_x - x * wedge.right_y) * wedge.per_length
    return t, x * wedge.right_x + y * wedge.right_y, height - wedge.z - wedge.dz * t


@inline_kernel
def _rises(wedge: Wedge, corner: Vector) -> bool:
    return corner[2] + _SPARE >= wedge.low * corner[0]


@inline_kernel
def _edge(a: Vector, b: Vector) -> tuple[Any, ...]:
    """An edge, ordered from left to right as the eye sees it, and twice the area that it spans with the eye."""
    area = a[0] * b[1] - a[1] * b[0]
    left, right = (a, b) if area > 0 else (b, a)
    return (
        _single(left[0]), _single(left[1]), _single(left[2]),
        _single(right[0]), _single(right[1]), _single(right[2]),
        _single(abs(area)) if abs(area) > 1e-9 else MISS,  # seen end on, it hides nothing that its neighbours do not
    )  # fmt: skip


@inline_kernel
def _under_edges(one: Any, two: Any, three: Any, sides: Lanes, heights: Lanes) -> int:
    stopped = _NO_BITS
    for lane in range(LANES):
        side, height = sides[lane], heights[lane]
        under = _is_under(one, side, height) | _is_under(two, side, height) | _is_under(three, side, height)
        stopped = np.uint32(stopped | (_BITS[lane] if under else _NO_BITS))
    return int(stopped)


@inline_kernel
def _is_under(edge: Any, side: Any, height: Any) -> bool:
    left_t, left_side, left_z, right_t, right_side, right_z, area = edge
    past_left, before_right = left_t * side - left_side, right_side - right_t * side
    crosses = (lesser(past_left, before_right) >= _single(0)) & (past_left + before_right >= area)
    return crosses & (height * area <= before_right * left_z + past_left * right_z)
