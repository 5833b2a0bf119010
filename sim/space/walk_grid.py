"""The grid that searches walk: cell centres, and the steps between them that a body of one radius can take."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.core.rows import Float64, Int8, Int32, Row, Rows
from sim.jit import inline_kernel, kernel, steady
from sim.space.floors import KERB, walk
from sim.space.shapes import SLACK, Floats, Obstacle, Position
from sim.space.walking import away_from, blocks_step, can_walk
from sim.space.world import NEVER, World, greater, ground_height, lesser, locate, widen

# The 16 headings in turning order. The even ones lead to the 8 neighbours; the odd ones are knight's moves.
STEP_I = np.array([1, 2, 1, 1, 0, -1, -1, -2, -1, -2, -1, -1, 0, 1, 1, 2])
STEP_J = np.roll(STEP_I, 4)
STEP_LENGTH = np.sqrt(STEP_I**2 + STEP_J**2)
HEADINGS = len(STEP_I)
EVERY_HEADING = 0xFFFF
EIGHT_HEADINGS = 0x5555
LONGEST_STEP = math.sqrt(5)
NO_HEADING = -1
BY_LINK = -2
_CONTACT = 1.0  # a mover this far inside a disc only touches it

Window = tuple[int, int, int, int]  # first i, last i, first j, last j


class Link(Row):
    """A way from one cell to another that is no step within a layer. A climb runs between its two positions."""

    x: Float64
    y: Float64
    z: Float64
    to_x: Float64
    to_y: Float64
    to_z: Float64
    cost: Float64
    i: Int32
    j: Int32
    to_i: Int32
    to_j: Int32
    headings: Int32  # a search that allows any of these may take it
    climb: Int8


@steady
class WalkGrid(NamedTuple):
    """Bit h of `steps[i, j]` is set when a body can walk from that cell's centre to the centre at heading h.

    Floors are layers of `columns` columns, laid side by side: cell [i + k * columns, j] is the kth floor with room,
    counted from below, over cell [i, j].
    """

    steps: NDArray[np.uint16]
    cell: float
    radius: float
    columns: int
    levels: NDArray[np.float32] = np.zeros((0, 0), np.float32)  # of the floors, NaN for none; empty on a map without
    first_link: NDArray[np.int32] = np.zeros(0, np.int32)  # by cell, flattened; its links run to the next cell's first
    links: Rows[Link] = Link.rows(0)


@kernel
def mark_steps(grid: WalkGrid, obstacles: Rows[Obstacle], area: Rows[Obstacle]) -> None:
    """Work out the steps that the outlines in `area` could affect, given all of the map's obstacles."""
    for part in range(len(area)):
        window = _window_around(grid, area[part])
        for i in range(window[0], window[1] + 1):
            for j in range(window[2], window[3] + 1):
                grid.steps[i, j] = EVERY_HEADING
        for row in range(len(obstacles)):
            own = _window_around(grid, obstacles[row])
            for i in range(max(window[0], own[0]), min(window[1], own[1]) + 1):
                for j in range(max(window[2], own[2]), min(window[3], own[3]) + 1):
                    grid.steps[i, j] = _steps_left(grid, obstacles[row], i, j)


@inline_kernel
def _window_around(grid: WalkGrid, outline: Obstacle) -> Window:
    cos, sin = abs(outline.cos), abs(outline.sin)
    margin = outline.rounding + grid.radius + LONGEST_STEP * grid.cell
    reach_x = cos * outline.half_x + sin * outline.half_y + margin
    reach_y = sin * outline.half_x + cos * outline.half_y + margin
    return window_at(grid, outline.x, outline.y, reach_x, reach_y)


@inline_kernel
def window_at(grid: WalkGrid, x: float, y: float, reach_x: float, reach_y: float) -> Window:
    """The cells of the first layer whose centres lie within a rectangle about (x, y), or the nearest at its edge."""
    columns, rows = grid.columns, grid.steps.shape[1]
    return (
        locate((x - reach_x) / grid.cell + 0.499999, columns)[0],
        locate((x + reach_x) / grid.cell - 0.5, columns)[0],
        locate((y - reach_y) / grid.cell + 0.499999, rows)[0],
        locate((y + reach_y) / grid.cell - 0.5, rows)[0],
    )


@inline_kernel
def _steps_left(grid: WalkGrid, obstacle: Obstacle, i: int, j: int) -> int:
    steps = widen(grid.steps[i, j])
    x, y = centre(grid, i, j)
    distance, away_x, away_y = away_from(obstacle, x, y)
    room = distance - grid.radius + SLACK
    if room < 0 or steps == 0:
        return 0
    for heading in range(HEADINGS if room < LONGEST_STEP * grid.cell else 0):
        dx, dy = STEP_I[heading] * grid.cell, STEP_J[heading] * grid.cell
        if (
            steps >> heading & 1
            and dx * away_x + dy * away_y < -room
            and blocks_step(obstacle, x, y, dx, dy, grid.radius)
        ):
            steps &= ~(1 << heading)
    return steps


@inline_kernel
def centre(grid: WalkGrid, i: int, j: int) -> tuple[float, float]:
    return ((i if i < grid.columns else i % grid.columns) + 0.5) * grid.cell, (j + 0.5) * grid.cell


@inline_kernel
def position_of(world: World, grid: WalkGrid, i: int, j: int) -> Position:
    x, y = centre(grid, i, j)
    return x, y, float(grid.levels[i, j]) if world.layered else ground_height(world, x, y)


@inline_kernel
def layer_at(grid: WalkGrid, column: int, j: int, z: float) -> int:
    """The i of the cell in a column whose floor is nearest to a height."""
    nearest = column
    for i in range(column + grid.columns, len(grid.levels), grid.columns):
        if abs(grid.levels[i, j] - z) < abs(grid.levels[nearest, j] - z):
            nearest = i
    return nearest


@inline_kernel
def step_back(grid: WalkGrid, headings: NDArray[np.int8], taken: NDArray[np.int32], i: int, j: int) -> tuple[int, int]:
    """The cell from which a search reached (i, j), or (-1, -1) if it began there or never came."""
    heading = headings[i, j]
    if heading == BY_LINK:
        return widen(grid.links[taken[i, j]].i), widen(grid.links[taken[i, j]].j)
    return (-1, -1) if heading == NO_HEADING else (i - STEP_I[heading], j - STEP_J[heading])


@steady
@kernel
def shrink_discs(discs: Floats, x: float, y: float, z: float) -> None:
    """Free a mover at a position: a disc that holds it shrinks to nothing, and one that it touches, just enough."""
    for disc in range(len(discs)):
        distance = math.sqrt((discs[disc, 0] - x) ** 2 + (discs[disc, 1] - y) ** 2)
        if disc_spans(discs, disc, z, z):
            discs[disc, 2] = lesser(discs[disc, 2], distance) if distance >= discs[disc, 2] - _CONTACT else 0.0


@inline_kernel
def disc_spans(discs: Floats, disc: int, z: float, to_z: float) -> bool:
    """Whether a disc counts for feet that go from one height to another."""
    return discs.shape[1] == 3 or (lesser(z, to_z) < discs[disc, 4] and greater(z, to_z) > discs[disc, 3])


@inline_kernel
def enters_disc(discs: Floats, disc: int, x: float, y: float, dx: float, dy: float, margin: float) -> bool:
    x, y, radius = discs[disc, 0] - x, discs[disc, 1] - y, greater(discs[disc, 2] + margin - SLACK, 0.0)
    t = lesser(greater((x * dx + y * dy) / (dx * dx + dy * dy + 1 / NEVER), 0.0), 1.0)
    return (x - dx * t) ** 2 + (y - dy * t) ** 2 < radius * radius


@inline_kernel
def avoids_discs(discs: Floats, a: Position, b: Position, margin: float) -> bool:
    for disc in range(len(discs)):
        counts = discs[disc, 2] > 0 and disc_spans(discs, disc, a[2], b[2])
        if counts and enters_disc(discs, disc, a[0], a[1], b[0] - a[0], b[1] - a[1], margin):
            return False
    return True


@steady
@kernel
def is_open(world: World, discs: Floats, a: Position, b: Position, radius: float, margin: float) -> bool:
    """Whether a body can walk from a to b with `margin` to spare, and keep its centre out of the discs.

    If b's height is NaN, any floor will do.
    """
    if not world.layered:
        return avoids_discs(discs, a, b, margin) and can_walk(world, a[0], a[1], b[0], b[1], radius + margin)
    z = walk(world, a[0], a[1], a[2], b[0], b[1], radius + margin)
    return not (math.isnan(z) or abs(z - b[2]) > KERB) and avoids_discs(discs, a, (b[0], b[1], z), margin)
