"""The arrays that the ray and walking kernels read, and the simplest questions about them."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.core.rows import Bool, Float64, Int32, Row, Rows
from sim.jit import inline_kernel, steady
from sim.space.shapes import TERRAIN_CELL, Floats, Obstacle

BLOCK = 128.0  # the side of a coarse cell
SIGHT_MARGIN = 16.0  # a block describes this much of its surroundings too, so that a packet walks only its centre line
GRAZE = 0.002  # a ray this near to a solid touches it, so none slips through a seam
NEVER = 1e30


class Block(Row):
    """A coarse cell of the map: bounds on its ground, and the ranges of rows that matter within it."""

    # The ground lies between the plane `ceiling + rise_x * x + rise_y * y` and `depth` below it.
    ceiling: Float64
    rise_x: Float64
    rise_y: Float64
    depth: Float64
    slope: Float64  # the steepest
    first_bound: Int32  # of the solids that touch it
    end_bound: Int32
    first_near: Int32  # of the bounds within SIGHT_MARGIN of it
    end_near: Int32
    first_foliage: Int32  # of those within SIGHT_MARGIN that have a depth, which the two ranges above leave out
    end_foliage: Int32
    first_obstacle: Int32  # of those that a body in it may meet
    end_obstacle: Int32


class Bound(Row):
    """An upright cylinder around a solid: enough to dismiss most rays."""

    x: Float64
    y: Float64
    radius: Float64
    top: Float64
    solid: Int32


class Volume(Row):
    """A solid about its own centre (x, y, z), in the form that rays are tested against."""

    x: Float64
    y: Float64
    z: Float64
    cos: Float64
    sin: Float64
    half_x: Float64
    half_y: Float64
    half_z: Float64
    # One with flat sides narrows by `taper` a unit of height. A round one is x² + y² + taper (z - waist)² <= girth.
    taper: Float64
    waist: Float64
    girth: Float64
    density: Float64  # 1 over the depth of foliage that has one (B44)
    is_round: Int32
    foliage: Int32


class Slab(Row):
    """An `Obstacle` with its heights: a solid, or a stretch of the border of ground that cannot be walked."""

    x: Float64
    y: Float64
    cos: Float64
    sin: Float64
    half_x: Float64
    half_y: Float64
    rounding: Float64
    bottom: Float64
    top: Float64
    walkable: Bool
    is_border: Bool


@steady
class World(NamedTuple):
    """A map as kernels see it. Nothing writes to it."""

    heights: Floats
    hazard: Floats
    blocks: Rows[Block]
    bounds: Rows[Bound]
    volumes: Rows[Volume]
    obstacles: Rows[Obstacle]
    lamps: Floats  # as rows of x, y, z and radius
    has_depth: bool  # whether any foliage has
    width: float
    length: float
    slabs: Rows[Slab]
    slab_runs: NDArray[np.int32]  # [block] the first and end of the slabs that a body in it may meet
    layered: bool  # whether the map has floors. Without any, `obstacles` are all that a walk needs


@inline_kernel
def ground_height(world: World, x: float, y: float) -> float:
    """The ground under a point, or at the nearest edge of the map."""
    i, u = locate(x / TERRAIN_CELL, world.heights.shape[0] - 1)
    j, v = locate(y / TERRAIN_CELL, world.heights.shape[1] - 1)
    first, last = world.heights[i, j], world.heights[i + 1, j + 1]
    east = int(u > v)
    between = world.heights[i + east, j + 1 - east]
    return first + (between - first) * greater(u, v) + (last - between) * lesser(u, v)


@inline_kernel
def locate(position: float, cells: int) -> tuple[int, float]:
    """The cell that holds a position measured in cells, or the nearest, and how far across it the position lies."""
    held = lesser(greater(position, 0.0), float(cells))
    cell = max(min(int(held), cells - 1), 0)
    return cell, held - cell


@inline_kernel
def first_crossing(origin: float, delta: float, side: float, cells: int) -> tuple[int, int, float, float]:
    """Start a walk through a grid, on one axis: (cell, step, t at its far side, t from side to side)."""
    cell, across = locate(origin / side, cells)
    stride = side / (abs(delta) + 1 / NEVER)
    ahead = 1 - across if delta > 0 else across
    return cell, 1 if delta > 0 else -1, ahead * stride if delta != 0 else NEVER, stride


@inline_kernel
def widen(integer: Any) -> int:
    """Any integer as a signed one of 64 bits. numba's `int` keeps a narrow or unsigned type, and so does numpy."""
    return int(np.int64(integer))


@inline_kernel
def lesser(a: float, b: float) -> float:
    """Unlike `min`, this is one instruction and vectorises."""
    return a if a < b else b


@inline_kernel
def greater(a: float, b: float) -> float:
    return a if a > b else b
