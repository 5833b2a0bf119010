"""What stops feet, as seen from above, and which parts of a map join up."""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sim.core.rows import Rows
from sim.space.placing import ground_range
from sim.space.plane import Indexes, cells_near, obstacle_distance
from sim.space.shapes import TERRAIN_CELL, WALK_CELL, Floats, Obstacle, PlacedSolid, Shape
from sim.space.terrain import blend, heights_at
from sim.specs.measures import STANDING_HEIGHT

CLEARANCE_CAP = 40.0  # a step between cell centres that are this clear is free for any body
_MOST_TILES = 256  # along one side of a raised solid
_LEAST_HAZARD = 0.15  # keeps the borders within a body's radius of where the blended hazard is zero


def outlines(solids: Rows[PlacedSolid]) -> Rows[Obstacle]:
    """Each solid from above."""
    rows = Obstacle.rows(len(solids))
    circle = solids["shape"] >= Shape.CYLINDER
    for name in ("x", "y", "cos", "sin"):
        rows[name] = solids[name]
    for name in ("half_x", "half_y"):
        rows[name] = np.where(circle, 0, solids[name])
    rows["rounding"] = np.where(circle, solids["half_x"], 0)
    return rows


def foot_obstacles(heights: Floats, solids: Rows[PlacedSolid]) -> tuple[NDArray[np.bool_], Rows[Obstacle], Indexes]:
    """Which solids stop feet over their whole outline; all that stops feet; and each row's solid.

    A raised solid, such as a deck over a gully, stops feet only where there is no headroom beneath it.
    """
    lowest, highest = ground_range(heights, solids)
    above_ground = ~solids["foliage"] & (solids["top"] > lowest)
    whole = above_ground & (solids["bottom"] < highest + STANDING_HEIGHT)
    uneven = whole & (solids["bottom"] >= lowest + STANDING_HEIGHT)
    wide = np.maximum(solids["half_x"], solids["half_y"]) > 2 * TERRAIN_CELL  # so `ground_range` may miss a bank
    parts = {}
    for solid in np.flatnonzero(above_ground & (solids["bottom"] > lowest) & (uneven | wide)).tolist():
        low = _low_tiles(heights, solids[solid])
        whole[solid] = low.all()
        if low.any() and not whole[solid]:
            parts[solid] = _tile_obstacles(solids[solid], low)
    owners = np.concatenate([np.flatnonzero(whole), *(np.full(len(rows), solid) for solid, rows in parts.items())])
    return whole, Obstacle.join([outlines(solids[whole]), *parts.values()]), owners


def _low_tiles(heights: Floats, solid: PlacedSolid) -> NDArray[np.bool_]:
    """A grid over the solid, along its own axes: where nobody can stand upright beneath it."""
    along, across = np.meshgrid(*_tile_edges(solid), indexing="ij")
    low = heights_at(heights, *_on_map(solid, along, across)) + STANDING_HEIGHT > solid.bottom
    return low[1:, 1:] | low[1:, :-1] | low[:-1, 1:] | low[:-1, :-1]


def _tile_obstacles(solid: PlacedSolid, tiles: NDArray[np.bool_]) -> Rows[Obstacle]:
    """Rectangles that cover the chosen tiles of a solid: runs of them, joined while neighbouring rows are alike."""
    along, across = _tile_edges(solid)
    if solid.shape >= Shape.CYLINDER:
        tiles = tiles & (np.hypot((along[1:] + along[:-1])[:, None], across[1:] + across[:-1]) <= 2 * solid.half_x)
    changes = [0, *(np.flatnonzero((tiles[1:] != tiles[:-1]).any(axis=1)) + 1), len(tiles)]
    rows = []
    for first, last in pairwise(changes):
        for start, end in np.flatnonzero(np.diff(tiles[first], prepend=False, append=False)).reshape(-1, 2):
            centre = _on_map(solid, (along[first] + along[last]) / 2, (across[start] + across[end]) / 2)
            halves = (along[last] - along[first]) / 2, (across[end] - across[start]) / 2
            rows.append((*centre, solid.cos, solid.sin, *halves, 0))
    return Obstacle.from_tuples(rows)


def _tile_edges(solid: PlacedSolid) -> list[Floats]:
    halves = solid.half_x, solid.half_y
    return [np.linspace(-half, half, min(math.ceil(2 * half / WALK_CELL), _MOST_TILES) + 1) for half in halves]


def _on_map(solid: PlacedSolid, along: Floats, across: Floats) -> tuple[Floats, Floats]:
    cos, sin = solid.cos, solid.sin
    return solid.x + along * cos - across * sin, solid.y + along * sin + across * cos


def hazard_grid(steepness: Floats, water_depth: Floats) -> Floats:
    """Positive at the centres of terrain cells that cannot be walked, with a border of one cell all round."""
    hazard = np.maximum(steepness, water_depth)
    hazard = np.where(hazard > 0, 1, -1) * np.maximum(np.abs(hazard), _LEAST_HAZARD)
    return np.pad(hazard, 1, mode="edge")


def hazard_at(hazard: Floats, x: Floats | float, y: Floats | float) -> Floats:
    return blend(hazard, x / TERRAIN_CELL + 0.5, y / TERRAIN_CELL + 0.5)


def borders(hazard: Floats, size: tuple[float, float]) -> Rows[Obstacle]:
    """Line segments along the map's edge and around its hazards (marching squares), for bodies to slide along."""
    bad = hazard > 0
    mixed = (bad[:-1, :-1] != bad[1:, :-1]) | (bad[:-1, :-1] != bad[1:, 1:]) | (bad[:-1, :-1] != bad[:-1, 1:])
    corners = np.argwhere(mixed)[:, None] + np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    here = hazard[corners[..., 0], corners[..., 1]]
    ahead = np.roll(here, -1, axis=1)
    crossed = (here > 0) != (ahead > 0)
    share = here / np.where(crossed, here - ahead, 1)
    crossings = (corners + share[..., None] * (np.roll(corners, -1, axis=1) - corners) - 0.5) * TERRAIN_CELL
    # Going round a square, a border joins each side that leaves the hazard to the next side that enters it.
    square, side = np.nonzero(crossed & (here > 0))
    later = (side[:, None] + (1, 2, 3)) % 4
    next_side = later[np.arange(len(side)), crossed[square[:, None], later].argmax(axis=1)]
    rim = np.array([(0, 0), (size[0], 0), size, (0, size[1])])
    starts = np.concatenate([rim, crossings[square, side]])
    return _segments(starts, np.concatenate([np.roll(rim, -1, axis=0), crossings[square, next_side]]))


def clearance_grid(obstacles: Rows[Obstacle], hazard: Floats, size: tuple[float, float]) -> Floats:
    """For each walking cell, the distance from its centre to an obstacle: at most CLEARANCE_CAP, and 0 in a hazard."""
    x, y = ((np.arange(np.ceil(side / WALK_CELL)) + 0.5) * WALK_CELL for side in size)
    clearance = np.where(hazard_at(hazard, x[:, None], y[None, :]) > 0, 0, CLEARANCE_CAP)
    for owner, i, j in cells_near(obstacles, CLEARANCE_CAP - WALK_CELL / 2, WALK_CELL, clearance.shape):
        np.minimum.at(clearance.reshape(-1), i * len(y) + j, obstacle_distance(obstacles[owner], x[i], y[j]))
    return clearance


def label_regions(open_cells: NDArray[np.bool_]) -> NDArray[np.int32]:
    """Number the groups of open cells that share sides, from 1; closed cells get 0."""
    starts = open_cells & ~np.pad(open_cells, ((0, 0), (1, 0)))[:, :-1]
    runs = np.cumsum(starts, dtype=np.int32).reshape(open_cells.shape) * open_cells
    touching = open_cells[:-1] & open_cells[1:] & (starts[:-1] | starts[1:])
    leader = list(range(int(runs.max()) + 1))

    def find(run: int) -> int:
        while leader[run] != run:
            leader[run] = leader[leader[run]]
            run = leader[run]
        return run

    for west, east in zip(runs[:-1][touching].tolist(), runs[1:][touching].tolist(), strict=True):
        leader[find(east)] = find(west)
    return np.array([find(run) for run in range(len(leader))], np.int32)[runs]


def _segments(starts: Floats, ends: Floats) -> Rows[Obstacle]:
    rows = Obstacle.rows(len(starts))
    lengths = np.sqrt(((ends - starts) ** 2).sum(axis=1))
    rows["x"], rows["y"] = (starts + ends).T / 2
    rows["cos"], rows["sin"] = (ends - starts).T / lengths
    rows["half_x"] = lengths / 2
    return rows
