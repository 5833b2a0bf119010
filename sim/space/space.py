"""A map in play, with its broken cover gone: its World for kernels, and routes and floods for Python."""

import functools
import math
from collections.abc import Iterable, Sequence
from itertools import pairwise, product

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sim.space.blocking import first_solid
from sim.space.indexing import WorldBuilder
from sim.space.layout import Layout
from sim.space.paths import entry_cell, find_path, trace_path
from sim.space.plane import obstacle_distance
from sim.space.rays import NOTHING
from sim.space.search import CellValues, Point, Query, SearchResult, Workspace, new_workspace, search
from sim.space.shapes import MAX_RADIUS, WALK_CELL, Floats, Obstacle, Shape
from sim.space.walk_grid import EIGHT_HEADINGS, EVERY_HEADING, NO_HEADING, WalkGrid, is_open, mark_steps, shrink_discs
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
    `walk_grid.step_back` reads from `headings`.
    """

    def __init__(self, world: World, grid: WalkGrid, work: Workspace, query: Query) -> None:
        shape = grid.steps.shape
        self.cell = grid.cell
        self.cost: CellValues = np.full(shape, np.inf, np.float32)
        self.burden: CellValues = self.cost.copy() if len(query.toll) else self.cost
        self.headings = np.full(shape, NO_HEADING, np.int8)
        self._result = SearchResult(self.cost, self.burden, self.headings, np.empty((self.cost.size, 2), np.int32))
        self._world, self._grid, self._query = world, grid, query
        self.reached = self._result.order[: search(world, grid, work, query, self._result)[0]]

    def cost_to(self, goal: Sequence[float]) -> float:
        """The length of the way to any point; infinite if there is none within the limit."""
        end = _point(goal)
        if (straight := self._straight_to(end)) is not None:
            return straight
        i, j = entry_cell(self._world, self._grid, self._query, self._result, end)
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
        return _waypoints(path, trace_path(self._world, self._grid, self._query, self._result, end, path))

    def _straight_to(self, end: Point) -> float | None:
        if len(self._query.sources) != 1 or len(self._query.toll):
            return None
        start = _point(self._query.sources[0])
        length = math.dist(start, end)
        if length <= self._query.limit and is_open(self._world, self._query.discs, start, end, self._grid.radius, 0.0):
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
        self._builder: WorldBuilder = _intact._builder if _intact else WorldBuilder(layout)
        self._workspaces: dict[float, tuple[Workspace, SearchResult]] = _intact._workspaces if _intact else {}
        self._grids: dict[tuple[float, float], WalkGrid] = {}
        self.world = self._builder.world(self.broken)

    def without(self, broken: Iterable[int]) -> "Space":
        """This space once those solids, too, are destroyed."""
        gone = self.broken.union(broken)
        return self if gone == self.broken else (self._intact or self)._with_broken(gone)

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
        at_x, at_y, cos, sin, half_x, half_y = solid.x, solid.y, solid.cos, solid.sin, solid.half_x, solid.half_y
        inset = math.sqrt(0.5) if solid.shape >= Shape.CYLINDER else 1.0
        own_x, own_y = (x - at_x) * cos + (y - at_y) * sin, (y - at_y) * cos - (x - at_x) * sin
        shifts = (0.0, -radius / 2, radius / 2)
        for shift_x, shift_y, height in product(shifts, shifts, (solid.top, (solid.bottom + solid.top) / 2)):
            along = min(max(own_x + shift_x, -half_x * inset), half_x * inset)
            across = min(max(own_y + shift_y, -half_y * inset), half_y * inset)
            target = at_x + along * cos - across * sin, at_y + along * sin + across * cos, height
            if first_solid(self.world, x, y, z, *target) in (index, NOTHING):
                return True
        return False

    def open_cells(self, radius: float) -> NDArray[np.bool_]:
        """The walking cells whose centres are clear of every obstacle, for a body of this radius."""
        return self._grid(radius, WALK_CELL).steps != 0

    def route(
        self,
        start: Sequence[float],
        goal: Sequence[float],
        radius: float,
        discs: ArrayLike | None = None,
        on_grid: bool = False,
    ) -> Floats | None:
        """Waypoints after the start, the last of them the goal, or None if there is no way.

        The legs are taut; with `on_grid` they are steps between the centres of neighbouring cells instead, apart from
        those that join a start or goal that is not on a centre.
        """
        begin, end = _point(start), _point(goal)
        in_force = _discs_for(begin, discs)
        if (begin == end or not on_grid) and is_open(self.world, in_force, begin, end, float(radius), 0.0):
            return np.array([end])
        query = Query(
            np.array([begin]), in_force, _NO_TOLL, math.inf, EIGHT_HEADINGS if on_grid else EVERY_HEADING, *end
        )
        work, result = self._workspace(WALK_CELL)
        path = self._path
        return _waypoints(path, find_path(self.world, self._grid(radius, WALK_CELL), work, query, result, path))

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

    def _flood(
        self, sources: Floats, radius: float, limit: float, discs: Floats, toll: CellValues, coarse: bool
    ) -> Flood:
        cell = COARSE_CELL if coarse else WALK_CELL
        query = Query(sources, discs, toll, float(limit), EVERY_HEADING, math.nan, math.nan)
        return Flood(self.world, self._grid(radius, cell), self._workspace(cell)[0], query)

    @functools.cached_property
    def _path(self) -> Floats:
        """Room for the longest route."""
        return self._intact._path if self._intact else np.empty((math.prod(self.grid_shape()) + 2, 2))

    @functools.cached_property
    def _with_broken(self) -> "functools._lru_cache_wrapper[Space]":
        return functools.lru_cache(_BROKEN_SPACES_KEPT)(lambda gone: Space(self.layout, gone, _intact=self))

    def _grid(self, radius: float, cell: float) -> WalkGrid:
        if (radius, cell) not in self._grids:
            if not 1 <= radius <= MAX_RADIUS:
                raise ValueError(f"expected a radius from 1 to {MAX_RADIUS:g}, got {radius:g}")
            if self._intact:
                steps = self._intact._grid(radius, cell).steps.copy()
                area = self.layout.outlines[sorted(self.broken)]
            else:
                steps = np.zeros(self.grid_shape(cell == COARSE_CELL), np.uint16)
                area = Obstacle.from_tuples([(0, 0, 1, 0, *self.layout.size, 0)])
            grid = WalkGrid(steps, cell, float(radius))
            mark_steps(grid, self._builder.obstacles(self.broken), area)
            self._grids[radius, cell] = grid
        return self._grids[radius, cell]

    def _workspace(self, cell: float) -> tuple[Workspace, SearchResult]:
        """Arrays that every search on cells of this size reuses."""
        if cell not in self._workspaces:
            shape = self.grid_shape(cell == COARSE_CELL)
            lengths = np.full(shape, np.inf, np.float32)
            result = SearchResult(lengths, lengths, np.empty(shape, np.int8), np.empty((0, 2), np.int32))
            self._workspaces[cell] = new_workspace(shape), result
        return self._workspaces[cell]


def _point(value: Sequence[float] | Floats) -> Point:
    return float(value[0]), float(value[1])


def _discs_for(start: Point, discs: ArrayLike | None) -> Floats:
    if discs is None:
        return NO_DISCS
    rows = np.array(discs, np.float64, order="C").reshape(-1, 3)
    shrink_discs(rows, *start)
    return rows


def _waypoints(path: Floats, count: int) -> Floats | None:
    """Turn a traced path round, and drop the start and any point that repeats the one before it."""
    if count == 0:
        return None
    points = path[count - 1 :: -1].tolist()
    return np.array([point for before, point in pairwise(points) if point != before] or points[-1:])
