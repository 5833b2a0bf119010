"""Foliage with a depth (B44), which stops a ray once that has crossed enough of it.

A ray's *load* is the sum of the lengths that it runs inside such solids, each over the solid's depth. At 1 the ray is
stopped. Every block adds only the part of the ray that lies over it, so nothing is counted twice.
"""

import math
from typing import Any

import numpy as np

from sim.jit import inline_kernel, kernel
from sim.space.packet import LANES, Lanes, Wedge, in_frame, lane_ray, may_touch
from sim.space.shapes import Floats
from sim.space.volumes import MISS, Span, Vector, enter_prism, enter_round
from sim.space.world import BLOCK, Volume, World, first_crossing, lesser, widen

_HALVINGS = 40
_NONE = np.float32(0)
_single = np.float32


@kernel
def load_along(world: World, origin: Vector, delta: Vector, end: float) -> tuple[float, int]:
    """The load of a ray over the map, up to the share `end` of its way; and the solid that gave most, or -1."""
    i, step_i, next_x, stride_x = first_crossing(origin[0], delta[0], BLOCK, world.blocks.shape[0])
    j, step_j, next_y, stride_y = first_crossing(origin[1], delta[1], BLOCK, world.blocks.shape[1])
    load, most, thickest, enter = 0.0, 0.0, -1, 0.0
    while enter < end and 0 <= i < world.blocks.shape[0] and 0 <= j < world.blocks.shape[1]:
        leave, block = lesser(lesser(next_x, next_y), end), world.blocks[i, j]
        lowest = origin[2] + lesser(delta[2] * enter, delta[2] * leave)
        for row in range(block.first_foliage, block.end_foliage):
            if lowest <= world.bounds[row].top:
                volume = world.volumes[world.bounds[row].solid]
                part = _share_inside(volume, origin, delta, (np.float64(enter), np.float64(leave))) * volume.density
                load += part
                if part > most:
                    most, thickest = part, widen(world.bounds[row].solid)
        eastward = next_x < next_y
        i, next_x = (i + step_i, next_x + stride_x) if eastward else (i, next_x)
        j, next_y = (j, next_y) if eastward else (j + step_j, next_y + stride_y)
        enter = leave
    return load * math.sqrt(delta[0] ** 2 + delta[1] ** 2 + delta[2] ** 2), thickest


@kernel
def lost_in_foliage(world: World, origin: Vector, delta: Vector, end: float) -> tuple[float, int]:
    """At what share of its way a ray's load reaches 1, and the solid that gave most; (end, -1) if not by `end`."""
    if load_along(world, origin, delta, end)[0] < 1:
        return end, -1
    clear = 0.0
    for _ in range(_HALVINGS):
        middle = (clear + end) / 2
        clear, end = (middle, end) if load_along(world, origin, delta, middle)[0] < 1 else (clear, middle)
    return end, load_along(world, origin, delta, end)[1]


@kernel
def lanes_lost_in_foliage(world: World, scratch: Floats, wedge: Wedge, sides: Lanes, heights: Lanes) -> int:
    """A mask of the rays of a packet whose load reaches 1."""
    for lane in range(LANES):
        scratch[lane, 0] = 0
    i, step_i, next_x, stride_x = first_crossing(wedge.x, wedge.dx, BLOCK, world.blocks.shape[0])
    j, step_j, next_y, stride_y = first_crossing(wedge.y, wedge.dy, BLOCK, world.blocks.shape[1])
    enter = 0.0
    while enter < 1 and 0 <= i < world.blocks.shape[0] and 0 <= j < world.blocks.shape[1]:
        leave, block = lesser(lesser(next_x, next_y), 1.0), world.blocks[i, j]
        for row in range(block.first_foliage, block.end_foliage):
            if may_touch(world.bounds[row], wedge, enter, leave):
                _add_to_lanes(scratch, world.volumes[world.bounds[row].solid], wedge, sides, heights, (enter, leave))
        eastward = next_x < next_y
        i, next_x = (i + step_i, next_x + stride_x) if eastward else (i, next_x)
        j, next_y = (j, next_y) if eastward else (j + step_j, next_y + stride_y)
        enter = leave
    lost = 0
    for lane in range(LANES):
        side, rise = np.float64(sides[lane]), wedge.dz + np.float64(heights[lane])
        lost |= int(scratch[lane, 0] ** 2 * (wedge.dx**2 + wedge.dy**2 + side**2 + rise**2) >= 1) << lane
    return lost


@inline_kernel
def _add_to_lanes(loads: Floats, volume: Volume, wedge: Wedge, sides: Lanes, heights: Lanes, within: Span) -> None:
    t, origin, delta, right = in_frame(wedge, (volume.x, volume.y, volume.z), volume.cos, volume.sin)
    span = _single(within[0]) - t, _single(within[1]) - t
    half = _single(volume.half_x), _single(volume.half_y), _single(volume.half_z)
    form = _single(volume.taper), _single(volume.waist), _single(volume.girth)
    if volume.is_round:
        for lane in range(LANES):
            ray = lane_ray(t, origin, delta, right, sides[lane], heights[lane])
            loads[lane, 0] += _inside_round(*ray, span, half[2], form) * volume.density
    else:
        for lane in range(LANES):
            ray = lane_ray(t, origin, delta, right, sides[lane], heights[lane])
            loads[lane, 0] += _inside_prism(*ray, span, half, form[0]) * volume.density


@inline_kernel
def _share_inside(volume: Volume, origin: Vector, delta: Vector, span: Span) -> float:
    x, y, z = np.float64(origin[0] - volume.x), np.float64(origin[1] - volume.y), np.float64(origin[2] - volume.z)
    dx, dy, cos, sin = np.float64(delta[0]), np.float64(delta[1]), volume.cos, volume.sin
    ray = (x * cos + y * sin, y * cos - x * sin, z), (dx * cos + dy * sin, dy * cos - dx * sin, np.float64(delta[2]))
    if volume.is_round:
        return float(_inside_round(*ray, span, volume.half_z, (volume.taper, volume.waist, volume.girth)))
    return float(_inside_prism(*ray, span, (volume.half_x, volume.half_y, volume.half_z), volume.taper))


# A ray leaves a solid where the same ray, run backward, enters it.


@inline_kernel
def _inside_prism(origin: Vector, delta: Vector, span: Span, half: Vector, taper: Any) -> Any:
    first = enter_prism(origin, delta, span, half, taper)
    back = enter_prism(origin, (-delta[0], -delta[1], -delta[2]), (-span[1], -span[0]), half, taper)
    return -back - first if (first < MISS) & (back < MISS) else _NONE


@inline_kernel
def _inside_round(origin: Vector, delta: Vector, span: Span, half_z: Any, form: Vector) -> Any:
    first = enter_round(origin, delta, span, half_z, form)
    back = enter_round(origin, (-delta[0], -delta[1], -delta[2]), (-span[1], -span[0]), half_z, form)
    return -back - first if (first < MISS) & (back < MISS) else _NONE
