"""The houses, bridges and decks of a map: what a soldier can stand under, and so what can be cut away."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import NDArray

from asharena.game.scene.floors import CLIMB, SAME_FLOOR, Floors
from asharena.game.scene.outlines import corners, covers, on_map, own_axes
from sim.core.rows import Rows
from sim.space.buildings import STOREY
from sim.space.layout import LOOKS, Layout, Shape
from sim.space.shapes import Part, PlacedSolid

Cuts = Mapping[int, tuple[float, ...]]
"""By the index of a structure, the height above which each of its solids is not drawn."""

HEADROOM = 60.0
LEAST_ROOF = 48.0  # half the width of a roof that nobody walks on; anything narrower is a lintel or a beam
EAVES = 8.0  # standing no deeper than this under a roof is not being indoors
LOOSE_WALL = 24.0  # how far outside a ceiling a solid may stand and be its wall
SEEN_THROUGH = [LOOKS.index(look) for look in ("leaves", "hedge", "reeds", "sail", "cloth")]
SAMPLES = list(product((-0.6, 0, 0.6), repeat=2))


@dataclass(frozen=True, eq=False)
class Structure:
    """`members` are the indices of its `solids`, and `levels` the heights of its floors, from the lowest.

    `storeys` numbers the levels by their heights, so that 0 is level with the land around.
    """

    members: NDArray[np.intp]
    solids: Rows[PlacedSolid]
    is_ceiling: NDArray[np.bool_]
    levels: tuple[float, ...]
    storeys: tuple[int, ...]

    @cached_property
    def bounds(self) -> Rows[PlacedSolid]:
        """The box round its ceilings, from its lowest point to its highest, as a table of one row."""
        ceilings = self.solids[self.is_ceiling]
        box = ceilings[[int(np.argmax(ceilings["half_x"] * ceilings["half_y"]))]]
        along, across = own_axes(box, *np.vstack([corners(each) for each in ceilings]).T)
        box["half_x"], box["half_y"] = 1, 1
        box["x"], box["y"] = on_map(box[0], [(along.min() + along.max()) / 2, (across.min() + across.max()) / 2])
        box["half_x"], box["half_y"], box["shape"] = np.ptp(along) / 2, np.ptp(across) / 2, Shape.BOX
        box["bottom"], box["top"] = self.solids["bottom"].min(), self.solids["top"].max()
        return box

    @cached_property
    def covered_levels(self) -> int:
        """How many of its levels have a ceiling."""
        return sum(self.ceiling_over(level) < np.inf for level in range(len(self.levels)))

    @property
    def whole_from(self) -> int:
        """The lowest storey at which nothing of it is cut away."""
        return (*self.storeys, self.storeys[-1] + 1)[self.covered_levels]

    def level_in(self, storey: int) -> int:
        """The level that is open while a storey is shown; `covered_levels` if none is."""
        below = sum(number <= storey for number in self.storeys)
        return self.covered_levels if storey >= self.whole_from else max(below - 1, 0)

    def rests_on(self, other: "Structure") -> bool:
        """Whether it has a corner on another structure."""
        x, y = corners(self.bounds[0]).T
        return bool(covers(other.bounds, x, y, 1.0).any())

    def holds(self, x: float, y: float) -> bool:
        return bool(covers(self.bounds, x, y, -EAVES)[0, 0])

    def level_at(self, z: float) -> int:
        """The level of feet at this height. Near the head of the stairs, it is the one above."""
        return max(sum(level <= z + CLIMB for level in self.levels) - 1, 0)

    def ceiling_over(self, level: int) -> float:
        """The lowest underside above a level; infinity under the open sky."""
        undersides = self.solids["bottom"][self.is_ceiling]
        return float(undersides[undersides > self.levels[level] + CLIMB].min(initial=np.inf))

    def cut(self, level: int, walls: float) -> np.ndarray:
        """Heights for its solids that open a level, leaving its walls this high and its stairs whole."""
        solids, ceiling = self.solids, self.ceiling_over(level)
        height = min(self.levels[level] + walls, ceiling - 1)
        is_prism = (solids["shape"] == Shape.BOX) | (solids["shape"] == Shape.CYLINDER)
        stays = (solids["bottom"] < self.levels[level] + CLIMB) & ~self.is_ceiling
        leads_up = (solids["part"] == Part.TREAD) & (solids["top"] <= ceiling + SAME_FLOOR)
        return np.where(leads_up, np.inf, np.where(is_prism, height, np.where(stays, np.inf, -np.inf)))


def find_structures(layout: Layout, floors: Floors) -> list[Structure]:
    """Each is some ceilings, the rest of their prop or building, and whatever else stands under them."""
    solids, room = layout.solids, dict(_ceilings(layout, floors))
    is_ceiling, groups = np.isin(np.arange(len(solids)), list(room)), _groups(solids)
    free = ~solids["foliage"] & ~np.isin(groups, groups[is_ceiling])
    structures = []
    for ceilings in _joined(solids, list(room)):
        above = solids[ceilings]
        loose = free & covers(above, solids["x"], solids["y"], LOOSE_WALL).any(axis=1)
        loose &= ~(solids["walkable"] & (solids["part"] != Part.TREAD) & (solids["top"] > above["bottom"].min()))
        free &= ~loose
        members = np.flatnonzero(loose | np.isin(groups, groups[ceilings]))
        levels = [min(room[each] for each in ceilings)]
        for top in np.sort(above["top"][above["walkable"]]).tolist():
            levels += [top] * (top > levels[-1] + HEADROOM)
        land = floors.ground(*np.vstack([corners(each) for each in above]).T).max()
        storeys = [round((levels[0] - land) / STOREY)]
        for level in levels[1:]:
            storeys.append(max(round((level - land) / STOREY), storeys[-1] + 1))
        structures.append(Structure(members, solids[members], is_ceiling[members], tuple(levels), tuple(storeys)))
    return structures


def _groups(solids: Rows[PlacedSolid]) -> np.ndarray:
    """A number that the parts of one building or prop share."""
    return np.where(solids["building"] >= 0, -1 - solids["building"].astype(int), solids["group"])


def _ceilings(layout: Layout, floors: Floors) -> Iterator[tuple[int, float]]:
    """The solids with room to stand under them, each with the height of the lowest floor there."""
    solids = layout.solids
    hard = ~solids["foliage"] & ~np.isin(solids["look"], SEEN_THROUGH)
    is_wide = (np.minimum(solids["half_x"], solids["half_y"]) >= LEAST_ROOF) & (solids["shape"] != Shape.BALL)
    may_be = hard & (solids["walkable"] | is_wide) & (solids["part"] != Part.TREAD)
    for index in np.flatnonzero(may_be & (solids["bottom"] > layout.heights.min() + HEADROOM)).tolist():
        solid = solids[index]
        x, y = on_map(solid, SAMPLES).T
        z = solid.bottom - SAME_FLOOR
        filled = covers(solids[hard & (solids["bottom"] < z) & (solids["top"] > z)], x, y).any(axis=1)
        spots = ~filled & (floors.ground(x, y) < solid.bottom - HEADROOM)
        if spots.any() if solid.walkable else spots[SAMPLES.index((0, 0))]:
            yield (
                index,
                min(
                    floors.under(east, north, solid.bottom - HEADROOM)
                    for east, north in zip(x[spots], y[spots], strict=True)
                ),
            )


def _joined(solids: Rows[PlacedSolid], ceilings: Sequence[int]) -> list[list[int]]:
    """Ceilings belong together if they are of one prop, or one is over another, or they are parts of one floor."""
    chosen, sets = solids[list(ceilings)], list[list[int]]()
    groups = _groups(chosen)
    is_single = (_groups(solids)[:, None] == groups).sum(axis=0) == 1
    linked = covers(chosen, chosen["x"], chosen["y"]) | (groups[:, None] == groups)
    for row in np.flatnonzero(is_single).tolist():
        x, y = corners(chosen[row]).T
        touching = covers(chosen, x, y, 1.0).any(axis=0)
        linked[row] |= touching & is_single & (np.abs(chosen["top"] - chosen["top"][row]) < SAME_FLOOR)
    linked |= linked.T
    for row in range(len(chosen)):
        met = [each for each in sets if linked[row, each].any()]
        sets = [each for each in sets if each not in met] + [[row, *(other for each in met for other in each)]]
    return [[ceilings[row] for row in sorted(each)] for each in sets]
