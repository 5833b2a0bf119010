"""Where soldiers can get by floors, ladders, vaults and drops, asked of the rules themselves. Needs the compiler."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from asharena.packs.checks.walkers import Walker
from asharena.packs.problems import Finding
from sim.space.leaps import Agility
from sim.space.places import is_in_area
from sim.space.plane import obstacle_distance
from sim.space.shapes import WALK_CELL, Floats, Part
from sim.space.space import Space
from sim.specs.measures import HALF_STEP, STEP
from sim.specs.scenario import Zone

_LEAST_FLOOR = 12  # cells with room, below which it is a ledge or a stepping stone
_SAME_FLOOR = 0.5  # between heights


class ClimbingRange:
    """The positions that any soldier of a side can get to, with its breakable cover gone too if one can break it."""

    def __init__(self, space: Space, walkers: list[Walker]) -> None:
        self._spaces = [space]
        breakable = np.flatnonzero(space.layout.solids["breakable"]).tolist()
        if breakable and any(walker.breaks_cover for walker in walkers):
            self._spaces.append(space.without(breakable))
        self._reached = [_reached(each, walkers) for each in self._spaces]
        self.positions = np.concatenate(self._reached)
        self.shoots = any(walker.shoots for walker in walkers)
        self._reach_height = walkers[0].reach_height

    def enters(self, area: Zone) -> bool:
        """Whether a soldier can get inside a camp or a zone (B13)."""
        wider = area.model_copy(update={"radius": area.radius + WALK_CELL / 2})
        for space, positions in zip(self._spaces, self._reached, strict=True):
            apart = np.hypot(*(positions[:, :2] - area.at).T)
            nearest_first = np.argsort(apart)[: np.count_nonzero(apart <= wider.radius)]
            if any(is_in_area(space, wider, tuple(at), self._reach_height) for at in positions[nearest_first].tolist()):
                return True
        return False

    def meets(self, enemy: "ClimbingRange") -> bool:
        return not set(map(tuple, self.positions.round().tolist())).isdisjoint(
            map(tuple, enemy.positions.round().tolist())
        )


def _reached(space: Space, walkers: Iterable[Walker]) -> Floats:
    """Rows of (x, y, z)."""
    starts: dict[tuple[float, Agility], list[Sequence[float]]] = defaultdict(list)
    for walker in walkers:
        starts[walker.radius, Agility(*walker.agility, 0.0)].append(walker.at)
    floods = [space.distances(places, radius, agility=agility) for (radius, agility), places in starts.items()]
    return np.concatenate([flood.positions() for flood in floods])


def unreached_floors(space: Space, ranges: Sequence[ClimbingRange]) -> Iterator[Finding]:
    """Once for each entry of the map, naming its lowest such floor. Stairs, ledges and scattered props are left out."""
    layout, grid = space.layout, space.grid(HALF_STEP)
    i, j = np.nonzero(~np.isnan(grid.levels))
    room = np.column_stack([(i % grid.columns + 0.5) * grid.cell, (j + 0.5) * grid.cell, grid.levels[i, j]])
    room, reached = (_by_height(rows) for rows in (room, np.concatenate([each.positions for each in ranges])))
    floors: dict[tuple[tuple[str | int, ...], int], list[int]] = defaultdict(list)
    solids = layout.solids
    for index in np.flatnonzero(solids["walkable"] & (solids["part"] != Part.TREAD)).tolist():
        solid, source = solids[index], layout.sources[index]
        if source[0] != "scatter" and (solid.building >= 0 or 2 * min(solid.half_x, solid.half_y) >= STEP):
            floors[source, 0 if source[0] == "walls" else round(solid.top)].append(index)
    told = set()
    for (source, _), parts in sorted(floors.items()):
        if source in told or any(_count_on(space, part, reached) for part in parts):
            continue
        if sum(_count_on(space, part, room) for part in parts) >= _LEAST_FLOOR:
            told.add(source)
            solid = solids[parts[0]]
            is_shut = solid.building >= 0 and solid.storey == 0
            advice = "give it a door at ground level" if is_shut else "give it stairs or a ladder, or drop `walkable`"
            yield source, f"nobody can reach its floor at height {solid.top:.0f}; {advice}"


def _by_height(positions: Floats) -> Floats:
    return positions[np.argsort(positions[:, 2])]


def _count_on(space: Space, solid: int, positions: Floats) -> int:
    """How many of the positions, which are sorted by height, lie on a solid's top."""
    top = space.layout.solids[solid].top
    first, end = np.searchsorted(positions[:, 2], (top - _SAME_FLOOR, top + _SAME_FLOOR))
    x, y = positions[first:end, :2].T
    return int(np.count_nonzero(obstacle_distance(space.layout.outlines[[solid]], x, y) <= 0))
