"""A map in play: its World for kernels, and routes and floods for Python."""

import functools
import math
from collections.abc import Iterable, Sequence
from itertools import pairwise, product

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sim.space.indexing import Index
from sim.space.lattice import EIGHT_HEADINGS, EVERY_HEADING, NO_HEADING, Lattice, is_open, release, survey
from sim.space.layout import Layout
from sim.space.paths import find_path, trace_path, way_in
from sim.space.plane import obstacle_distance
from sim.space.rays import NOTHING
from sim.space.search import Grid, Marks, Point, Query, Workspace, new_workspace, search
from sim.space.shapes import MAX_RADIUS, OBSTACLE, WALK_CELL, Floats, Shape
from sim.space.shelter import first_solid
from sim.space.world import World
from sim.specs.measures import TOLERANCE

NO_DISCS = np.zeros((0, 3))
COARSE_CELL = 2 * WALK_CELL

_NO_TOLL = np.zeros((0, 0), np.float32)
_BROKEN_SPACES_KEPT = 16


class Flood:
    """The shortest ways from a start to every cell within a limit. Cell [i, j] has its centre at (i + ½, j + ½) `cell`.

    `cost` is each way's length and `burden` its length plus toll; both are infinite where the flood did not come.
    `reached` lists the cells as rows of (i, j), each after the one it was reached from, which the kernel
    `lattice.step_back` reads from `headings`.
    """

    def __init__(self, world: World, lattice: Lattice, work: Workspace, query: Query) -> None:
        shape = lattice.steps.shape
        self.cell = lattice.cell
        self.cost: Grid = np.full(shape, np.inf, np.float32)
        self.burden: Grid = self.cost.copy() if len(query.toll) else self.cost
        self.headings = np.full(shape, NO_HEADING, np.int8)
        self._marks = Marks(self.cost, self.burden, self.headings, np.empty((self.cost.size, 2), np.int32))
        self._world, self._lattice, self._query = world, lattice, query
        self.reached = self._marks.order[: search(world, lattice, work, query, self._marks)[0]]

    def cost_to(self, goal: Sequence[float]) -> float:
        """The length of the way to any point; infinite if there is none within the limit."""
        end = _point(goal)
        if (straight := self._straight_to(end)) is not None:
            return straight
        i, j = way_in(self._world, self._lattice, self._query, self._marks, end)
        if i < 0:
            return math.inf
        return float(self.cost[i, j]) + math.dist(end, ((i + 0.5) * self.cell, (j + 0.5) * self.cell))

    def route_to(self, goal: Sequence[float]) -> Floats | None:
        """Taut waypoints after the start, ending at the goal and no longer than `cost_to`; None if that is infinite."""
        if len(self._query.sources) != 1:
            raise ValueError("a route needs a flood from one start")
        end = _point(goal)
        if self._straight_to(end) is not None:
            return np.array([end])
        path = np.empty((len(self.reached) + 2, 2))
        return _waypoints(path, trace_path(self._world, self._lattice, self._query, self._marks, end, path))

    def _straight_to(self, end: Point) -> float | None:
        if len(self._query.sources) != 1 or len(self._query.toll):
            return None
        start = _point(self._query.sources[0])
        length = math.dist(start, end)
        if length <= self._query.limit and is_open(
            self._world, self._query.discs, start, end, self._lattice.radius, 0.0
        ):
            return length
        return None


class Space:
    """A layout without the solids whose indexes are in `broken`. It never changes, so battles share it.

    `discs` are rows of (x, y, radius) that a mover's centre must keep out of: bodies and zones. One that holds the
    start does not count.
    """

    def __init__(self, layout: Layout, broken: Iterable[int] = frozenset(), *, _intact: "Space | None" = None) -> None:
        self.layout = layout
        self.broken = frozenset(map(int, broken))
        self._intact = _intact
        self._index: Index = _intact._index if _intact else Index(layout)
        self._rooms: dict[float, tuple[Workspace, Marks]] = _intact._rooms if _intact else {}
        self._lattices: dict[tuple[float, float], Lattice] = {}
        self.world = self._index.world(self.broken)

    def without(self, broken: Iterable[int]) -> "Space":
        """This space once those solids, too, are destroyed."""
        gone = self.broken.union(broken)
        return self if gone == self.broken else (self._intact or self)._derive(gone)

    def breakables_in_blast(self, centre: Sequence[float], radius: float) -> list[int]:
        """The breakable solids still standing that a blast reaches, with the other breakable parts of their props."""
        (x, y, z), solids = centre, self.layout.solids
        standing = solids["breakable"].copy()
        standing[list(self.broken)] = False
        across = np.maximum(obstacle_distance(self.layout.outlines, x, y), 0)
        up = np.maximum(np.maximum(solids["bottom"] - z, z - solids["top"]), 0)
        near = np.flatnonzero(standing & (np.hypot(across, up) <= radius)).tolist()
        reached = [solid for solid in near if self._is_exposed(solid, centre, radius)]
        return np.flatnonzero(standing & np.isin(solids["group"], solids["group"][reached])).tolist()

    def _is_exposed(self, index: int, centre: Sequence[float], radius: float) -> bool:
        """Whether a line from a blast to the near part of a solid, halfway up or at its top, meets no other first."""
        x, y, z = map(float, centre)
        solid = self.layout.solids[index]
        at_x, at_y, cos, sin, half_x, half_y, bottom, top = solid.item()[:8]
        inset = math.sqrt(0.5) if solid["shape"] >= Shape.CYLINDER else 1.0
        own_x, own_y = (x - at_x) * cos + (y - at_y) * sin, (y - at_y) * cos - (x - at_x) * sin
        shifts = (0.0, -radius / 2, radius / 2)
        for shift_x, shift_y, height in product(shifts, shifts, (top, (bottom + top) / 2)):
            along = min(max(own_x + shift_x, -half_x * inset), half_x * inset)
            across = min(max(own_y + shift_y, -half_y * inset), half_y * inset)
            target = at_x + along * cos - across * sin, at_y + along * sin + across * cos, height
            if first_solid(self.world, x, y, z, *target) in (index, NOTHING):
                return True
        return False

    def open_cells(self, radius: float) -> NDArray[np.bool_]:
        """The walking cells whose centres are clear of every obstacle, for a body of this radius."""
        return self._lattice(radius, WALK_CELL).steps != 0

    def route(
        self,
        start: Sequence[float],
        goal: Sequence[float],
        radius: float,
        discs: ArrayLike | None = None,
        lattice: bool = False,
    ) -> Floats | None:
        """Waypoints after the start, the last of them the goal, or None if there is no way.

        The legs are taut; with `lattice` they are steps between the centres of neighbouring cells instead, apart from
        those that join a start or goal that is not on a centre.
        """
        begin, end = _point(start), _point(goal)
        in_force = _discs_for(begin, discs)
        if (begin == end or not lattice) and is_open(self.world, in_force, begin, end, float(radius), 0.0):
            return np.array([end])
        query = Query(
            np.array([begin]), in_force, _NO_TOLL, math.inf, EIGHT_HEADINGS if lattice else EVERY_HEADING, *end
        )
        work, marks = self._room(WALK_CELL)
        path = self._path
        return _waypoints(path, find_path(self.world, self._lattice(radius, WALK_CELL), work, query, marks, path))

    def flood(
        self,
        start: Sequence[float],
        radius: float,
        limit: float,
        discs: ArrayLike | None = None,
        toll: NDArray[np.floating] | None = None,
        coarse: bool = False,
    ) -> Flood:
        """The ways from `start` that are no longer than `limit`.

        `toll` is a grid of `grid_shape` holding an extra cost for each unit travelled, from 0 to `search.MAX_TOLL`.
        `coarse` cells are twice as wide: quicker, but they may miss a gap less than a step wider than the body.
        """
        if toll is not None and toll.shape != self.grid_shape(coarse):
            raise ValueError(f"expected a toll grid of shape {self.grid_shape(coarse)}, got {toll.shape}")
        begin = _point(start)
        tolls = _NO_TOLL if toll is None else np.ascontiguousarray(toll, np.float32)
        return self._flood(np.array([begin]), radius, limit + TOLERANCE, _discs_for(begin, discs), tolls, coarse)

    def distances(self, sources: ArrayLike, radius: float, coarse: bool = False) -> Flood:
        """A flood over the whole map from the nearest of several points. Those where no body fits are passed over."""
        points = np.array(sources, np.float64, order="C").reshape(-1, 2)
        return self._flood(points, radius, math.inf, NO_DISCS, _NO_TOLL, coarse)

    def grid_shape(self, coarse: bool = False) -> tuple[int, int]:
        cell = COARSE_CELL if coarse else WALK_CELL
        return math.ceil(self.layout.size[0] / cell), math.ceil(self.layout.size[1] / cell)

    def _flood(self, sources: Floats, radius: float, limit: float, discs: Floats, toll: Grid, coarse: bool) -> Flood:
        cell = COARSE_CELL if coarse else WALK_CELL
        query = Query(sources, discs, toll, float(limit), EVERY_HEADING, math.nan, math.nan)
        return Flood(self.world, self._lattice(radius, cell), self._room(cell)[0], query)

    @functools.cached_property
    def _path(self) -> Floats:
        """Room for the longest route."""
        return self._intact._path if self._intact else np.empty((math.prod(self.grid_shape()) + 2, 2))

    @functools.cached_property
    def _derive(self) -> "functools._lru_cache_wrapper[Space]":
        return functools.lru_cache(_BROKEN_SPACES_KEPT)(lambda gone: Space(self.layout, gone, _intact=self))

    def _lattice(self, radius: float, cell: float) -> Lattice:
        if (radius, cell) not in self._lattices:
            if not 1 <= radius <= MAX_RADIUS:
                raise ValueError(f"expected a radius from 1 to {MAX_RADIUS:g}, got {radius:g}")
            if self._intact:
                steps = self._intact._lattice(radius, cell).steps.copy()
                area = self.layout.outlines[sorted(self.broken)]
            else:
                steps = np.zeros(self.grid_shape(cell == COARSE_CELL), np.uint16)
                area = np.array([(0, 0, 1, 0, *self.layout.size, 0)], OBSTACLE)
            lattice = Lattice(steps, cell, float(radius))
            survey(lattice, self._index.obstacles(self.broken), area)
            self._lattices[radius, cell] = lattice
        return self._lattices[radius, cell]

    def _room(self, cell: float) -> tuple[Workspace, Marks]:
        """Arrays that every search on cells of this size reuses."""
        if cell not in self._rooms:
            shape = self.grid_shape(cell == COARSE_CELL)
            lengths = np.full(shape, np.inf, np.float32)
            marks = Marks(lengths, lengths, np.empty(shape, np.int8), np.empty((0, 2), np.int32))
            self._rooms[cell] = new_workspace(shape), marks
        return self._rooms[cell]


def _point(value: Sequence[float] | Floats) -> Point:
    return float(value[0]), float(value[1])


def _discs_for(start: Point, discs: ArrayLike | None) -> Floats:
    if discs is None:
        return NO_DISCS
    rows = np.array(discs, np.float64, order="C").reshape(-1, 3)
    release(rows, *start)
    return rows


def _waypoints(path: Floats, count: int) -> Floats | None:
    """Turn a traced path round, and drop the start and any point that repeats the one before it."""
    if count == 0:
        return None
    points = path[count - 1 :: -1].tolist()
    return np.array([point for before, point in pairwise(points) if point != before] or points[-1:])
