"""The arrays that the ray and walking kernels read, and the simplest questions about them."""

from typing import Any, NamedTuple

import numpy as np

from sim.jit import inline_kernel, steady
from sim.space.shapes import TERRAIN_CELL, Floats, Rows

BLOCK = 128.0  # the side of a coarse cell
SIGHT_MARGIN = 16.0  # a block describes this much of its surroundings too, so that a packet walks only its centre line
GRAZE = 0.002  # a ray this near to a solid touches it, so none slips through a seam
NEVER = 1e30


def _row(floats: str, integers: str = "") -> np.dtype:
    fields = [(name, "f8") for name in floats.split()] + [(name, "i4") for name in integers.split()]
    return np.dtype(fields, align=True)


# A block's ground lies between the plane `ceiling + rise_x * x + rise_y * y` and `depth` below it, and is nowhere
# steeper than `slope`. The rest are ranges of rows: the members that touch it, those within SIGHT_MARGIN of it, and
# the obstacles that a body in it may meet.
BLOCK_ROW = _row(
    "ceiling rise_x rise_y depth slope", "first_member end_member first_near end_near first_obstacle end_obstacle"
)

# An upright cylinder around a solid: enough to dismiss most rays.
MEMBER = _row("x y radius top", "solid")

# A solid about its own centre (x, y, z). One with flat sides narrows by `taper` a unit of height. A round one is
# x² + y² + taper (z - waist)² <= girth.
VOLUME = _row("x y z cos sin half_x half_y half_z taper waist girth", "is_round foliage")


@steady
class World(NamedTuple):
    """A map as kernels see it. Nothing writes to it."""

    heights: Floats
    hazard: Floats
    blocks: Rows
    members: Rows
    volumes: Rows
    obstacles: Rows
    width: float
    length: float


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
