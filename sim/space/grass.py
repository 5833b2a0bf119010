"""Lays a map's areas of tall grass as boxes of foliage that follow the ground and never overlap (B44)."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from sim.core.rows import Rows
from sim.space.fixtures import Fixtures
from sim.space.obstacles import outlines
from sim.space.parts import LOOKS
from sim.space.plane import area_distance, cells_near, obstacle_distance
from sim.space.shapes import TERRAIN_CELL, Floats, LayoutError, PlacedSolid, Shape
from sim.space.terrain import heights_at, with_twins
from sim.specs.limits import MAX_SOLIDS
from sim.specs.map import Map, MapArea

_BARE = -1
_LEVEL = 6.0  # the most that the ground may differ between the cells of one box
_LONGEST = 8  # cells

Cells = NDArray[np.intp]


def with_grass(
    spec: Map, heights: Floats, solids: Rows[PlacedSolid], fixtures: Fixtures
) -> tuple[Rows[PlacedSolid], Fixtures]:
    """The solids, followed by the grass."""
    if not spec.grass:
        return solids, fixtures
    x, y = (np.indices(heights[1:, 1:].shape) + 0.5) * TERRAIN_CELL
    ground = heights_at(heights, x, y)
    sown = _sown(spec, x, y)
    _clear_under_solids(sown, solids, ground)
    boxes: list[PlacedSolid] = []
    sources = []
    for entry, (i, j, end_i, end_j) in _rectangles(sown, ground, spec.mirror):
        if len(solids) + len(boxes) == MAX_SOLIDS:
            raise LayoutError(f"this takes the map past its limit of {MAX_SOLIDS:,} solids", ("grass", entry))
        box = PlacedSolid(cos=1, shape=Shape.BOX, look=LOOKS.index("grass"), foliage=True)
        box.x, box.y = (i + end_i) * TERRAIN_CELL / 2, (j + end_j) * TERRAIN_CELL / 2
        box.half_x, box.half_y = (end_i - i) * TERRAIN_CELL / 2, (end_j - j) * TERRAIN_CELL / 2
        box.bottom = heights[i : end_i + 1, j : end_j + 1].min()
        box.top = ground[i:end_i, j:end_j].mean() + spec.grass[entry].height
        box.depth, box.group = spec.grass[entry].depth, len(solids) + len(boxes)
        boxes.append(box)
        sources.append(("grass", entry))
    return PlacedSolid.join([solids, *boxes]), fixtures._replace(sources=[*fixtures.sources, *sources])


def _sown(spec: Map, x: Floats, y: Floats) -> Cells:
    """For each cell of the terrain, the entry of `grass` that grows on it."""

    def covered(areas: Sequence[MapArea]) -> NDArray[np.bool_]:
        inside = np.zeros(x.shape, np.bool_)
        for area in with_twins(spec, areas):
            inside |= area_distance(area, x, y) <= 0
        return inside

    sown, painted = np.full(x.shape, _BARE), covered(spec.paint)
    for entry, grass in enumerate(spec.grass):
        sown[covered((grass,)) & (grass.over_paint | ~painted)] = entry
    sown[covered(spec.clearings)] = _BARE
    return sown


def _clear_under_solids(sown: Cells, solids: Rows[PlacedSolid], ground: Floats) -> None:
    """Nothing grows on a cell whose middle is in a solid that stands on the ground, or under a floor of a house."""
    firm = solids[~solids["foliage"]]
    shapes = outlines(firm)
    for owner, i, j in cells_near(shapes, 0, TERRAIN_CELL, sown.shape):
        inside = obstacle_distance(shapes[owner], (i + 0.5) * TERRAIN_CELL, (j + 0.5) * TERRAIN_CELL) <= 0
        inside &= (firm["bottom"][owner] <= ground[i, j] + _LEVEL) | (firm["building"][owner] >= 0)
        sown[i[inside], j[inside]] = _BARE


def _rectangles(sown: Cells, ground: Floats, mirror: bool) -> Iterator[tuple[int, tuple[int, int, int, int]]]:
    """Level runs of cells of one entry, as large as they come. A mirrored map's are cut from one half, and twinned."""
    left, (columns, rows) = sown.copy(), sown.shape
    if mirror:
        left.ravel()[left.size // 2 :] = _BARE
        if left.size % 2 and (middle := int(sown[columns // 2, rows // 2])) != _BARE:  # a cell that is its own twin
            yield middle, (columns // 2, rows // 2, columns // 2 + 1, rows // 2 + 1)

    def is_even(i: int, j: int, end_i: int, end_j: int) -> bool:
        if end_i > min(columns, i + _LONGEST) or end_j > min(rows, j + _LONGEST):
            return False
        return bool((left[i:end_i, j:end_j] == left[i, j]).all() and np.ptp(ground[i:end_i, j:end_j]) <= _LEVEL)

    for i, j in np.argwhere(left != _BARE).tolist():
        if (entry := int(left[i, j])) == _BARE:
            continue
        end_i, end_j = i + 1, j + 1
        while is_even(i, j, end_i + 1, end_j + 1):
            end_i, end_j = end_i + 1, end_j + 1
        while is_even(i, j, end_i, end_j + 1):
            end_j += 1
        while is_even(i, j, end_i + 1, end_j):
            end_i += 1
        left[i:end_i, j:end_j] = _BARE
        yield entry, (i, j, end_i, end_j)
        if mirror:
            yield entry, (columns - end_i, rows - end_j, columns - i, rows - j)
