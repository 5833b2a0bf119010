"""Where a map's raised floors are drawn, so that marks can lie on them."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from asharena.game.scene.outlines import corners, covers
from sim.space.layout import Layout
from sim.space.shapes import PlacedSolid
from sim.space.terrain import heights_at

Place = Sequence[float]

SAME_FLOOR = 24.0
"""Heights that differ by no more than this are on one floor."""
CLIMB = 40.0
"""A mark spreads onto floors that are this much higher than its centre."""

WHOLE_RING = 72.0
"""A mark no larger than this stays level where it overhangs the edge of its floor."""


class Floors:
    """The walkable solids of a layout. It is false if there are none."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._indices = np.flatnonzero(layout.solids["walkable"])
        self._solids = layout.solids[self._indices]
        self._reaches = np.hypot(self._solids["half_x"], self._solids["half_y"])
        self._standing = self._shown = np.ones(len(self._indices), bool)

    def __bool__(self) -> bool:
        return len(self._indices) > 0

    def leave_out(self, broken: Collection[int], cut_away: Collection[int]) -> bool:
        """Take note of the solids that are not drawn. Returns whether any floor has come or gone."""
        before, self._standing = self._shown, ~np.isin(self._indices, list(broken))
        self._shown = self._standing & ~np.isin(self._indices, list(cut_away))
        return bool((before != self._shown).any())

    def ground(self, x: ArrayLike, y: ArrayLike) -> np.ndarray:
        return heights_at(self._layout.heights, np.asarray(x, float), np.asarray(y, float))

    def height_of(self, place: Place) -> float:
        """A place's own height, or the ground's if it has none."""
        return float(place[2]) if len(place) > 2 else self._layout.height_at(place[0], place[1])

    def under(self, x: float, y: float, z: float, shown_only: bool = False) -> float:
        """The highest floor at a spot that is not above `z`, or else the ground."""
        ground = self._layout.height_at(x, y)
        if not self:
            return ground
        heights = self._heights(self._shown if shown_only else self._standing, [x], [y])
        return float(heights[heights <= z].max(initial=ground))

    def is_cut_away(self, place: Place) -> bool:
        """Whether a place is on a floor that is not drawn."""
        if len(place) < 3 or not (gone := self._standing & ~self._shown).any():
            return False
        near = np.abs(self._heights(gone, [place[0]], [place[1]]) - place[2]) < SAME_FLOOR / 2
        return bool(near.any())

    def any_near(self, centre: Place, radius: float) -> bool:
        """Whether a mark of this size would lie on a raised floor."""
        return bool(self) and bool(self._near(centre, radius).any())

    def lifts(self, centre: Place, points: np.ndarray) -> np.ndarray:
        """How far above the ground each point of a mark lies. The points are on the map, in rows of (x, y, ...)."""
        x, y = points[:, 0], points[:, 1]
        radius = np.hypot(x - centre[0], y - centre[1]).max(initial=0)
        heights, ground = self._heights(self._near(centre, radius), x, y), self.ground(x, y)
        heights[heights > self.height_of(centre) + CLIMB] = -np.inf
        is_small = radius <= WHOLE_RING and self.height_of(centre) > self.height_of(centre[:2]) + SAME_FLOOR
        return np.maximum(heights.max(axis=1, initial=self.height_of(centre) if is_small else -np.inf) - ground, 0)

    def walked(self, points: np.ndarray, start: float) -> np.ndarray:
        """The height at each point of a walk that sets out from the height `start`."""
        x, y = points[:, 0], points[:, 1]
        result, z = self.ground(x, y).copy(), start
        for index, heights in enumerate(self._heights(self._standing, x, y)):
            z = result[index] = heights[heights <= z + SAME_FLOOR].max(initial=result[index])
        return result

    def surfaces(self) -> Iterator[tuple[PlacedSolid, np.ndarray]]:
        """Each floor that is drawn, and its corners with their heights above the ground."""
        for floor in self._solids[self._shown]:
            x, y = corners(floor).T
            yield floor, np.c_[x, y, floor.top - self.ground(x, y)]

    def _near(self, centre: Place, radius: float) -> NDArray[np.bool_]:
        solids = self._solids
        within = np.hypot(solids["x"] - centre[0], solids["y"] - centre[1]) < radius + self._reaches
        return self._shown & within & (solids["top"] <= self.height_of(centre) + CLIMB)

    def _heights(self, chosen: NDArray[np.bool_], x: ArrayLike, y: ArrayLike) -> np.ndarray:
        """By [point, floor]; minus infinity where the floor is not."""
        floors = self._solids[chosen]
        return np.where(covers(floors, x, y, 0.5), floors["top"], -np.inf)
