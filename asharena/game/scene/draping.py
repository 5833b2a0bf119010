"""Laying lines, washes and grids on raised floors. Every z that comes out is a height above the ground."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from panda3d.core import NodePath

from asharena.game.scene.floors import CLIMB, SAME_FLOOR, Floors, Place
from asharena.game.scene.geometry import grid_triangles, mesh
from asharena.game.scene.shaders import program
from asharena.game.scene.strokes import WASHES, on_the_ground, see_through

FINE = 8.0
"""The length of the pieces of a mark that may cross the edge of a floor."""
MOST_RINGS = 40
MARGIN = 5  # cells beyond a floor's outline, so that the edge of its grid is not drawn as the edge of a region


def lines_about(floors: Floors, centre: Place, line: np.ndarray) -> list[np.ndarray]:
    """A line that is given from a centre, on the floors that are not far above that, and broken at their edges."""
    line = on_the_ground(line, max(FINE, np.abs(line).max() / 60))
    x, y = (line[:, :2] + centre[:2]).T
    line[:, 2] = floors.lifts(centre, np.c_[x, y])
    drops = (np.abs(np.diff(line[:, 2] + floors.ground(x, y))) > SAME_FLOOR) & (np.diff(line[:, 2]) != 0)
    return np.split(line, np.flatnonzero(drops) + 1)


def fan_about(floors: Floors, centre: Place, edge: np.ndarray, middle: float, outer: float) -> NodePath:
    """As `strokes.fan`, but on those floors, and broken off at their edges."""
    shares = np.linspace(0, 1, int(np.clip(np.abs(edge).max() / FINE, 2, MOST_RINGS)))
    points = (edge[:, None] * shares[:, None]).reshape(-1, 3)
    x, y = (points[:, :2] + centre[:2]).T
    points[:, 2] = floors.lifts(centre, np.c_[x, y])
    colours = np.ones((len(points), 4))
    colours[:, 3] = np.tile(middle + (outer - middle) * shares, len(edge))
    triangles = grid_triangles(len(edge), len(shares))
    is_level = np.ptp((points[:, 2] + floors.ground(x, y))[triangles], axis=1) < SAME_FLOOR
    kept = triangles[is_level | ~points[triangles, 2].any(axis=1)]
    return see_through(mesh("fan", kept, points, color=colours), program("wash"), WASHES)


def way_through(floors: Floors, places: Sequence[Place]) -> np.ndarray:
    """A walk from place to place, along the floors. It goes straight up or down to a place that it misses."""
    z = floors.height_of(places[0])
    legs = [np.array([[places[0][0], places[0][1], z]])]
    for start, end in pairwise(places):
        leg = on_the_ground([start[:2], end[:2]], FINE)
        leg[:, 2] = floors.walked(leg, z)
        if len(end) > 2 and abs(leg[-1, 2] - end[2]) > SAME_FLOOR:
            leg = np.array([(start[0], start[1], z), (start[0], start[1], max(z, end[2])), end], float)
        legs.append(leg)
        z = leg[-1, 2]
    line = np.vstack(legs)
    line = line[np.r_[True, np.abs(np.diff(line, axis=0)).sum(axis=1) > 0.01]]
    line[:, 2] -= floors.ground(line[:, 0], line[:, 1])
    return line


def on_each_floor(
    floors: Floors, values: np.ndarray, heights: np.ndarray, origin: Place, cell: float
) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray | None]]:
    """Sort values, by [layer, y, x] and at these heights, onto the ground and each floor that has any.

    Gives a grid by [y, x], its south-west corner, and the floor's corners, or None for the ground.
    """
    rows, columns = values.shape[1:]
    x, y = np.meshgrid(origin[0] + (np.arange(columns) + 0.5) * cell, origin[1] + (np.arange(rows) + 0.5) * cell)
    yield _nearest(values, heights, floors.ground(x, y)), np.array(origin[:2], float), None
    for floor, outline in floors.surfaces():
        low = np.maximum((outline[:, :2].min(axis=0) - origin[:2]) // cell - MARGIN, 0).astype(int)
        high = np.maximum((outline[:, :2].max(axis=0) - origin[:2]) // cell + MARGIN + 1, 0).astype(int)
        window = np.s_[:, low[1] : high[1], low[0] : high[0]]
        if values[window].any() and (grid := _nearest(values[window], heights[window], floor.top)).any():
            yield grid, origin[:2] + low * cell, outline


def _nearest(values: np.ndarray, heights: np.ndarray, z: np.ndarray | float) -> np.ndarray:
    """In each cell, the value of the layer that is nearest to a height, if any is within a few stairs of it."""
    gaps = np.nan_to_num(np.abs(heights - z), nan=np.inf)
    nearest = np.take_along_axis(values, gaps.argmin(axis=0)[None], axis=0)[0]
    return nearest * (gaps.min(axis=0) <= CLIMB + SAME_FLOOR / 2)
