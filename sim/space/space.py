"""A map in play, with its broken cover gone: its World for kernels, and routes and floods for Python."""

import functools
import math
from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sim.core.rows import Rows
from sim.space.blocking import first_solid
from sim.space.floors import LOWEST, floor_above, floor_near, surface_near, walk
from sim.space.indexing import WorldBuilder
from sim.space.layout import Layout
from sim.space.leaps import ON_FOOT, Agility, Ladder
from sim.space.linking import fit_ladders, over_floors, with_climbs
from sim.space.paths import entry_cell, find_path, trace_path
from sim.space.plane import obstacle_distance
from sim.space.rays import NOTHING
from sim.space.search import CellValues, Query, SearchResult, Workspace, new_workspace, search
from sim.space.shapes import MAX_RADIUS, WALK_CELL, Floats, Obstacle, Position, Shape
from sim.space.terrain import heights_at
from sim.space.walk_grid import (
    EIGHT_HEADINGS,
    EVERY_HEADING,
    NO_HEADING,
    WalkGrid,
    centre,
    is_open,
    mark_steps,
    shrink_discs,
)
from sim.space.ways import Search, Waypoint, waypoints
from sim.space.world import NEVER, World, ground_height
from sim.specs.measures import TOLERANCE

NO_DISCS = np.zeros((0, 3))
COARSE_CELL = 2 * WALK_CELL

_NO_TOLL = np.zeros((0, 0), np.float32)
_NO_GOAL = math.nan, math.nan, math.nan
_BROKEN_SPACES_KEPT = 16


class Flood:
    """The shortest ways from a start to every cell within a limit. Cell [i, j] has its centre at (i + ½, j + ½) `cell`.

    `costs` is each way's length and `burden` its length plus toll; both are infinite where the flood did not come.
    `nodes` lists the cells as rows of (i, j), each after the one it was reached from, which the kernel
    `walk_grid.step_back` reads from `headings` and `taken`. All these hold the layers of `grid` side by side;
    `cost` and `reached` are the same from above.
    """

    def __init__(self, asked: Search, work: Workspace) -> None:
        world, grid, query, _ = self._asked = asked
        shape = grid.steps.shape
        self.grid, self.cell = grid, grid.cell
        self.costs: CellValues = np.full(shape, np.inf, np.float32)
        self.burden: CellValues = self.costs.copy() if len(query.toll) else self.costs
        self.headings = np.full(shape, NO_HEADING, np.int8)
        self.taken = np.empty(shape if len(grid.links) else (0, 0), np.int32)
        order = np.empty((self.costs.size, 2), np.int32)
        self._result = SearchResult(self.costs, self.burden, self.headings, self.taken, order)
        self.nodes = order[: search(world, grid, work, query, self._result)[0]]

    @functools.cached_property
    def cost(self) -> CellValues:
        """To each cell, on whichever floor is nearest."""
        return self.by_floor(self.costs).min(axis=0) if len(self.grid.levels) else self.costs

    @property
    def reached(self) -> NDArray[np.int32]:
        """The cells, once for each of their floors that the flood came to."""
        return self.nodes % np.array([self.grid.columns, self.costs.shape[1]], np.int32)

    def by_floor(self, values: NDArray[Any]) -> NDArray[Any]:
        """An array in the shape of `costs`, as [layer, i, j]."""
        return values.reshape(-1, self.grid.columns, values.shape[1])

    def positions(self) -> Floats:
        """The (x, y, z) of each of `nodes`."""
        x, y = ((self.reached + 0.5) * self.cell).T
        levels = self.grid.levels
        z = levels[tuple(self.nodes.T)] if len(levels) else heights_at(self._asked.world.heights, x, y)
        return np.column_stack([x, y, z])

    def floors_within(self, limit: float = math.inf) -> Floats:
        """[layer, i, j]: the height of each floor that is no farther than `limit`, and NaN for any other."""
        heights = np.full(self.costs.shape, np.nan)
        heights[tuple(self.nodes.T)] = self.positions()[:, 2]
        return self.by_floor(np.where(self.costs <= limit, heights, np.nan)).astype(np.float64)

    def cost_to(self, goal: Sequence[float]) -> float:
        """The length of the way to any place; infinite if there is none within the limit."""
        (world, grid, query, _), end = self._asked, self._goal(goal)
        if (straight := self._straight_to(end)) is not None:
            return straight
        i, j = entry_cell(world, grid, query, self._result, end)
        return math.inf if i < 0 else float(self.costs[i, j]) + math.dist(end[:2], centre(grid, i, j))

    def way_to(self, goal: Sequence[float]) -> list[Waypoint] | None:
        """Taut waypoints after the start, ending at the goal and no longer than `cost_to`; None if that is infinite."""
        (world, grid, query, _), end = self._asked, self._goal(goal)
        if len(query.sources) != 1:
            raise ValueError("a route needs a flood from one start")
        if self._straight_to(end) is not None:
            x, y, z = query.sources[0].tolist()
            return [[*end[:2], walk(world, x, y, z, end[0], end[1], grid.radius), 0.0]]
        path = np.empty((len(self.nodes) * (3 if len(grid.links) else 1) + 2, 4))
        return waypoints(self._asked, path, trace_path(world, grid, query, self._result, end, path))

    def route_to(self, goal: Sequence[float]) -> Floats | None:
        """`way_to`, from above."""
        return _from_above(self.way_to(goal))

    def _goal(self, place: Sequence[float]) -> Position:
        return _goal(self._asked.world, place, self.grid.radius)

    def _straight_to(self, end: Position) -> float | None:
        world, grid, query, _ = self._asked
        if len(query.sources) != 1 or len(query.toll):
            return None
        start = tuple(query.sources[0].tolist())
        length = math.dist(start[:2], end[:2])
        return length if length <= query.limit and is_open(world, query.discs, start, end, grid.radius, 0.0) else None


class Space:
    """A layout without the solids whose indexes are in `broken`. It never changes, so battles share it.

    A place is (x, y), or (x, y, z) for the floor nearest z. Without z, a start is on the lowest floor with room, and
    a goal on whichever has the shortest way.

    `discs` are rows of (x, y, radius) that a mover's centre must keep out of: bodies and zones. One that holds the
    start does not count. Two more columns may give the heights between which each counts.
    """

    def __init__(
        self,
        layout: Layout,
        broken: Iterable[int] = frozenset(),
        *,
        widest: float = MAX_RADIUS,
        _intact: "Space | None" = None,
    ) -> None:
        """`widest` is the largest radius that it will be asked about."""
        self.layout, self.layered = layout, layout.layered
        self.broken = frozenset(map(int, broken))
        self.widest: float = _intact.widest if _intact else max(widest, MAX_RADIUS)
        self._intact = _intact
        self._builder: WorldBuilder = _intact._builder if _intact else WorldBuilder(layout, self.widest)
        self._workspaces: dict[tuple[int, ...], tuple[Workspace, SearchResult, Floats]] = (
            _intact._workspaces if _intact else {}
        )
        self._grids: dict[tuple[float, float, Agility], WalkGrid] = {}
        self._ladders: dict[float, Rows[Ladder]] = {}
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

    def floors_at(self, x: float, y: float, radius: float) -> list[float]:
        """The heights at which a body has room to stand, from the lowest."""
        floors = [-NEVER]
        while not math.isnan(floor := floor_above(self.world, x, y, floors[-1], radius)):
            floors.append(floor)
        return floors[1:]

    def standing_at(self, place: Sequence[float], radius: float) -> Position | None:
        """Where a body stands that is put at a place; None if no floor there has room."""
        x, y = float(place[0]), float(place[1])
        z = floor_near(self.world, x, y, place[2] if len(place) > 2 else LOWEST, radius)
        return None if math.isnan(z) else (x, y, z)

    def surface_at(self, place: Sequence[float], otherwise: float = LOWEST) -> Position:
        """The point that is meant by aiming at a place. Without z, on the floor nearest the height `otherwise`."""
        x, y = float(place[0]), float(place[1])
        return x, y, surface_near(self.world, x, y, place[2] if len(place) > 2 else otherwise)

    def ladders(self, radius: float) -> Rows[Ladder]:
        """Each way of each ladder that a body can use."""
        if radius not in self._ladders:
            self._ladders[radius] = fit_ladders(self.world, list(self.layout.links), float(radius))
        return self._ladders[radius]

    def open_cells(self, radius: float) -> NDArray[np.bool_]:
        """The walking cells whose centres are clear of every obstacle on some floor, for a body of this radius."""
        grid = self.grid(radius)
        return ~np.isnan(grid.levels[: grid.columns]) if self.layered else grid.steps != 0

    def way(
        self,
        start: Sequence[float],
        goal: Sequence[float],
        radius: float,
        discs: ArrayLike | None = None,
        on_grid: bool = False,
        agility: Agility = ON_FOOT,
    ) -> list[Waypoint] | None:
        """Waypoints after the start, the last of them the goal, or None if there is no way.

        The legs are taut; with `on_grid` they are steps between the centres of neighbouring cells instead, apart from
        climbs and those that join a start or goal that is not on a centre.
        """
        world, radius = self.world, float(radius)
        begin, end = self._start(start, radius), _goal(world, goal, radius)
        in_force = _discs_for(begin, discs)
        if (begin[:2] == end[:2] or not on_grid) and is_open(world, in_force, begin, end, radius, 0.0):
            return [[*end[:2], walk(world, *begin, *end[:2], radius), 0.0]]
        query = Query(
            np.array([begin]), in_force, _NO_TOLL, math.inf, EIGHT_HEADINGS if on_grid else EVERY_HEADING, *end
        )
        grid = self.grid(radius, WALK_CELL, agility)
        work, result, path = self._workspace(grid)
        return waypoints(Search(world, grid, query, agility), path, find_path(world, grid, work, query, result, path))

    def route(
        self,
        start: Sequence[float],
        goal: Sequence[float],
        radius: float,
        discs: ArrayLike | None = None,
        on_grid: bool = False,
    ) -> Floats | None:
        """The `way` on foot, from above."""
        return _from_above(self.way(start, goal, radius, discs, on_grid))

    def flood(
        self,
        start: Sequence[float],
        radius: float,
        limit: float,
        discs: ArrayLike | None = None,
        toll: NDArray[np.floating] | None = None,
        coarse: bool = False,
        agility: Agility = ON_FOOT,
    ) -> Flood:
        """The ways from `start` that are no longer than `limit`.

        `toll` is a grid in the shape of a flood's `costs`, holding an extra cost for each unit travelled, from 0 to
        `search.MAX_TOLL`. `coarse` cells are twice as wide: quicker, but they may miss a gap less than a step wider
        than the body. They would miss stairs, so a map with floors has none.
        """
        grid, begin = self.grid(radius, self.cell(coarse), agility), self._start(start, radius)
        if toll is not None and toll.shape != grid.steps.shape:
            raise ValueError(f"expected a toll grid of shape {grid.steps.shape}, got {toll.shape}")
        tolls = _NO_TOLL if toll is None else np.ascontiguousarray(toll, np.float32)
        query = Query(np.array([begin]), _discs_for(begin, discs), tolls, limit + TOLERANCE, EVERY_HEADING, *_NO_GOAL)
        return Flood(Search(self.world, grid, query, agility), self._workspace(grid)[0])

    def distances(
        self, sources: Iterable[Sequence[float]], radius: float, coarse: bool = False, agility: Agility = ON_FOOT
    ) -> Flood:
        """A flood over the whole map from the nearest of several places. Those where no body fits are passed over."""
        points = np.array([self._start(source, radius) for source in sources], np.float64).reshape(-1, 3)
        query = Query(points, NO_DISCS, _NO_TOLL, math.inf, EVERY_HEADING, *_NO_GOAL)
        grid = self.grid(radius, self.cell(coarse), agility)
        return Flood(Search(self.world, grid, query, agility), self._workspace(grid)[0])

    def cell(self, coarse: bool) -> float:
        return COARSE_CELL if coarse and not self.layered else WALK_CELL

    def grid_shape(self, coarse: bool = False) -> tuple[int, int]:
        """Of one layer."""
        cell = self.cell(coarse)
        return math.ceil(self.layout.size[0] / cell), math.ceil(self.layout.size[1] / cell)

    def grid(self, radius: float, cell: float = WALK_CELL, agility: Agility = ON_FOOT) -> WalkGrid:
        if (radius, cell, agility) not in self._grids:
            if not 1 <= radius <= self.widest:
                raise ValueError(f"expected a radius from 1 to {self.widest:g}, got {radius:g}")
            if agility == ON_FOOT:
                grid = self._walking_grid(float(radius), cell)
            else:
                ladders = self.ladders(radius) if agility.ladders else Ladder.rows(0)
                grid = self.grid(radius, cell)
                if len(ladders) or agility.vault_height or agility.drop_height:
                    grid = with_climbs(self.world, grid, agility, ladders)
            self._grids[radius, cell, agility] = grid
        return self._grids[radius, cell, agility]

    def _walking_grid(self, radius: float, cell: float) -> WalkGrid:
        if self._intact and not self.layered:
            steps = self._intact.grid(radius, cell).steps.copy()
            area = self.layout.outlines[sorted(self.broken)]
        else:
            steps = np.zeros(self.grid_shape(cell == COARSE_CELL), np.uint16)
            area = Obstacle.from_tuples([(0, 0, 1, 0, *self.layout.size, 0)])
        grid = WalkGrid(steps, cell, radius, len(steps))
        mark_steps(grid, (self._builder.outlines if self.layered else self._builder.obstacles)(self.broken), area)
        return over_floors(self.world, grid) if self.layered else grid

    def _start(self, place: Sequence[float], radius: float) -> Position:
        x, y = float(place[0]), float(place[1])
        if not self.layered:
            return x, y, float(place[2]) if len(place) > 2 else ground_height(self.world, x, y)
        if len(place) > 2 and not math.isnan(z := walk(self.world, x, y, place[2], x, y, 0.0)):
            return x, y, z
        return self.standing_at(place, radius) or self.surface_at(place)

    @functools.cached_property
    def _with_broken(self) -> "functools._lru_cache_wrapper[Space]":
        return functools.lru_cache(_BROKEN_SPACES_KEPT)(lambda gone: Space(self.layout, gone, _intact=self))

    def _workspace(self, grid: WalkGrid) -> tuple[Workspace, SearchResult, Floats]:
        """Arrays that every search on a grid of this shape reuses. The last has room for the longest path."""
        columns, rows = shape = grid.steps.shape
        if shape not in self._workspaces:
            lengths, order = np.full(shape, np.inf, np.float32), np.empty((0, 2), np.int32)
            result = SearchResult(lengths, lengths, np.empty(shape, np.int8), np.empty(shape, np.int32), order)
            self._workspaces[shape] = new_workspace((columns, rows)), result, np.empty((3 * lengths.size + 2, 4))
        return self._workspaces[shape]


def _goal(world: World, place: Sequence[float], radius: float) -> Position:
    """With a z of NaN if any floor will do."""
    x, y = float(place[0]), float(place[1])
    return x, y, floor_near(world, x, y, place[2], radius) if world.layered and len(place) > 2 else math.nan


def _discs_for(start: Position, discs: ArrayLike | None) -> Floats:
    rows = NO_DISCS if discs is None else np.array(discs, np.float64, order="C", ndmin=2)
    if not rows.size:
        return NO_DISCS
    shrink_discs(rows, *start)
    return rows


def _from_above(way: list[Waypoint] | None) -> Floats | None:
    return None if way is None else np.array([point[:2] for point in way])
