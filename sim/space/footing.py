"""What stops feet, as seen from above, and which parts of a map join up."""

import numpy as np
from numpy.typing import NDArray

from sim.space.furnish import ground_range
from sim.space.plane import cells_near, obstacle_distance
from sim.space.shapes import OBSTACLE, TERRAIN_CELL, WALK_CELL, Floats, Rows, Shape
from sim.space.terrain import blend
from sim.specs.measures import STANDING_HEIGHT

CLEARANCE_CAP = 40.0  # a step between cell centres that are this clear is free for any body
_LEAST_HAZARD = 0.15  # keeps the fences within a body's radius of where the blended hazard is zero


def outlines(solids: Rows) -> Rows:
    """Each solid from above, as an OBSTACLE row."""
    rows = np.zeros(len(solids), OBSTACLE)
    circle = solids["shape"] >= Shape.CYLINDER
    for name in ("x", "y", "cos", "sin"):
        rows[name] = solids[name]
    for name in ("half_x", "half_y"):
        rows[name] = np.where(circle, 0, solids[name])
    rows["rounding"] = np.where(circle, solids["half_x"], 0)
    return rows


def stops_feet(heights: Floats, solids: Rows) -> NDArray[np.bool_]:
    lowest, highest = ground_range(heights, solids)
    return ~solids["foliage"] & (solids["bottom"] < highest + STANDING_HEIGHT) & (solids["top"] > lowest)


def hazard_grid(steepness: Floats, water_depth: Floats) -> Floats:
    """Positive at the centres of terrain cells that cannot be walked, with a border of one cell all round."""
    hazard = np.maximum(steepness, water_depth)
    hazard = np.where(hazard > 0, 1, -1) * np.maximum(np.abs(hazard), _LEAST_HAZARD)
    return np.pad(hazard, 1, mode="edge")


def hazard_at(hazard: Floats, x: Floats | float, y: Floats | float) -> Floats:
    return blend(hazard, x / TERRAIN_CELL + 0.5, y / TERRAIN_CELL + 0.5)


def fences(hazard: Floats, size: tuple[float, float]) -> Rows:
    """Line segments along the map's edge and around its hazards (marching squares), for bodies to slide along."""
    bad = hazard > 0
    mixed = (bad[:-1, :-1] != bad[1:, :-1]) | (bad[:-1, :-1] != bad[1:, 1:]) | (bad[:-1, :-1] != bad[:-1, 1:])
    corners = np.argwhere(mixed)[:, None] + np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    here = hazard[corners[..., 0], corners[..., 1]]
    ahead = np.roll(here, -1, axis=1)
    crossed = (here > 0) != (ahead > 0)
    share = here / np.where(crossed, here - ahead, 1)
    crossings = (corners + share[..., None] * (np.roll(corners, -1, axis=1) - corners) - 0.5) * TERRAIN_CELL
    # Going round a square, a fence joins each side that leaves the hazard to the next side that enters it.
    square, side = np.nonzero(crossed & (here > 0))
    later = (side[:, None] + (1, 2, 3)) % 4
    next_side = later[np.arange(len(side)), crossed[square[:, None], later].argmax(axis=1)]
    rim = np.array([(0, 0), (size[0], 0), size, (0, size[1])])
    starts = np.concatenate([rim, crossings[square, side]])
    return _segments(starts, np.concatenate([np.roll(rim, -1, axis=0), crossings[square, next_side]]))


def clearance_grid(obstacles: Rows, hazard: Floats, size: tuple[float, float]) -> Floats:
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


def _segments(starts: Floats, ends: Floats) -> Rows:
    rows = np.zeros(len(starts), OBSTACLE)
    lengths = np.sqrt(((ends - starts) ** 2).sum(axis=1))
    rows["x"], rows["y"] = (starts + ends).T / 2
    rows["cos"], rows["sin"] = (ends - starts).T / lengths
    rows["half_x"] = lengths / 2
    return rows
