"""Which houses and decks are cut open: those over the soldier whom the camera follows, or from above, one storey."""

from collections.abc import Callable, Collection, Sequence

import numpy as np
from panda3d.core import Vec3

from asharena.game.battle.display.tags import Elsewhere
from asharena.game.scene.floors import SAME_FLOOR
from asharena.game.scene.outlines import covers, crossings, own_axes
from asharena.game.scene.stage import Stage
from asharena.game.scene.structures import Cuts, Structure
from asharena.game.ui.camera.rig import CLEARANCE, SHOULDER, WALL_RANGE, Pose, Xyz
from sim.core.rows import Rows
from sim.space.rays import NOTHING, first_hit
from sim.space.shapes import Part, PlacedSolid
from sim.space.space import Space

WALLS_INDOORS, WALLS_FROM_ABOVE, WALLS_IN_THE_WAY = 100.0, 68.0, 16.0  # how much of them is left
THICKEST_WALL = 16.0  # half of it
ELBOW_ROOM = 30.0  # what is this near to the soldier is beside it, not between it and the camera
MOST_KEPT = 512
MOST_PASSED = 64  # solids that one line may go through


class Cutaway:
    """`storey` is the one that a view from above shows: 0 is level with the land, and the highest has every roof."""

    def __init__(self, stage: Stage, space: Callable[[], Space]) -> None:
        self._stage, self._space, self._structures = stage, space, stage.structures
        numbers = {number for each in self._structures for number in (*each.storeys, each.whole_from)}
        self.storeys = sorted({0, *numbers})  # only those that show something new
        self.storey = self.storeys[-1]
        self._bounds = PlacedSolid.join([PlacedSolid.rows(0), *(each.bounds for each in self._structures)])
        decks = [(number, each) for number, each in enumerate(self._structures) if each.is_ceiling.all()]
        self._decks_on = [[number for number, deck in decks if deck.rests_on(each)] for each in self._structures]
        self._above: dict[int, frozenset[int]] = {}
        self._latest: tuple[object, Cuts] = None, {}
        self._asked_of: tuple[Cuts, bool] = {}, False
        self._whereabouts: dict[Xyz, Elsewhere | None] = {}

    @property
    def storey_name(self) -> str:
        if self.storey <= 0:
            return "below" if self.storey else "ground"
        return "roofs" if self.storey == self.storeys[-1] else f"floor {self.storey}"

    def storey_of(self, place: Sequence[float]) -> int:
        """The storey that shows a place. Outside any house, that is the ground's, or on a wall or tower the roofs'."""
        x, y, z = place[0], place[1], self._stage.floors.height_of(place)
        holders = [self._structures[number] for number in self._holders(x, y)]
        if storeys := [each.storeys[each.level_at(z)] for each in holders]:
            return min(storeys)
        return self.storeys[-1] if z > self._stage.height_at(x, y) + 2 * SAME_FLOOR else 0

    def show_storey_of(self, place: Sequence[float]) -> None:
        self.storey = self.storey_of(place)

    def ceiling_at(self, x: float, y: float) -> float:
        """The height above which the storey that is shown has no floor at a spot."""
        structures = (self._structures[number] for number in np.flatnonzero(covers(self._bounds, x, y)[0]).tolist())
        return min(
            (each.ceiling_over(each.level_in(self.storey)) for each in structures if self.storey < each.whole_from),
            default=np.inf,
        )

    def solids_above(self, storey: int) -> frozenset[int]:
        """Those of which a view of a storey shows nothing."""
        if storey not in self._above:
            cuts = self._one_storey(storey).items()
            gone = (
                self._structures[number].members[self._structures[number].solids["bottom"] >= heights]
                for number, heights in cuts
            )
            self._above[storey] = frozenset(index for each in gone for index in each.tolist())
        return self._above[storey]

    def cuts_for(self, pose: Pose) -> Cuts:
        if not self._structures or pose.distance < ELBOW_ROOM:  # a view from a soldier's own eye hides nothing
            return {}
        is_map = pose.overhead > 0.5
        key = self.storey if is_map else (pose, *self._stage.cuts)
        if key != self._latest[0]:
            self._latest = key, self._one_storey(self.storey) if is_map else self._around(pose)
        return self._latest[1]

    def whereabouts(self, feet: Xyz, pose: Pose) -> Elsewhere | None:
        """Whether feet are on a floor that is cut away, or in a view from above under one that is drawn."""
        is_map = pose.overhead > 0.5
        if self._asked_of != (self._stage.cuts, is_map) or len(self._whereabouts) > MOST_KEPT:
            self._asked_of, self._whereabouts = (self._stage.cuts, is_map), {}
        if feet not in self._whereabouts:
            is_below = is_map and any(self._is_covered(number, feet[2]) for number in self._holders(*feet[:2]))
            self._whereabouts[feet] = "above" if self._stage.floors.is_cut_away(feet) else "below" if is_below else None
        return self._whereabouts[feet]

    def first_drawn(
        self, start: Vec3, end: Vec3, cuts: Cuts, passes: Callable[[PlacedSolid], bool] | None = None
    ) -> tuple[float, int]:
        """As `first_hit`, but through what is cut away, and through any solid that `passes` picks."""
        space, done = self._space(), 0.0
        for _ in range(MOST_PASSED):
            here = start + (end - start) * done
            share, what = first_hit(space.world, here.x, here.y, here.z, end.x, end.y, end.z, False)
            share = done + (1 - done) * share
            if what < 0 or not (cuts or passes):
                break
            height, is_passed = self._cut_height(cuts, what), passes and passes(space.layout.solids[what])
            if height == np.inf and not is_passed:
                break
            leaves = max(float(crossings(space.layout.solids[[what]], tuple(start), tuple(end))[1][0]), share)
            if not is_passed and start.z + (end.z - start.z) * (share if end.z > start.z else leaves) <= height:
                break
            done = min(leaves + 0.05 / (end - start).length(), 1.0)
            if done == 1:
                return 1.0, NOTHING
        return share, what

    def _cut_height(self, cuts: Cuts, solid: int) -> float:
        """Infinity for a solid that is whole."""
        for number, heights in cuts.items():
            structure = self._structures[number]
            for row in np.flatnonzero(structure.members == solid).tolist():
                return heights[row] if heights[row] < structure.solids["top"][row] else np.inf
        return np.inf

    def _is_covered(self, number: int, z: float) -> bool:
        structure = self._structures[number]
        return structure.level_at(z) < structure.level_in(self.storey)

    def _holders(self, x: float, y: float) -> list[int]:
        return [
            number
            for number in np.flatnonzero(covers(self._bounds, x, y)[0]).tolist()
            if self._structures[number].holds(x, y)
        ]

    def _one_storey(self, storey: int) -> Cuts:
        levels = (each.level_in(storey) for each in self._structures)
        return {
            number: tuple(structure.cut(level, WALLS_FROM_ABOVE).tolist())
            for number, (structure, level) in enumerate(zip(self._structures, levels, strict=True))
            if level < structure.covered_levels
        }

    def _around(self, pose: Pose) -> Cuts:
        """What is over the soldier is opened. What is only in the camera's way pushes it in, as any wall does, unless
        that would jolt it: the house has just been left, the soldier is on a ladder, or the camera is far off.
        """
        x, y, z = pose.pivot
        floor = self._stage.floors.under(x, y, z)
        feet, pivot, arm = max(floor, z - SHOULDER), Vec3(x, y, z), pose.arm()
        line = tuple(pivot + arm.normalized() * ELBOW_ROOM), tuple(pivot + arm)
        gives_way: Collection[int] = self._stage.cuts
        if feet > floor + SAME_FLOOR or pose.distance >= WALL_RANGE:
            gives_way = range(len(self._structures))
        opened = {number for number in _crossed(self._bounds, *line, CLEARANCE + 1).tolist() if number in gives_way}
        cuts = {}
        for number in sorted(opened.union(self._holders(x, y))):
            structure = self._structures[number]
            if (level := structure.level_at(feet)) < structure.covered_levels:
                cuts[number] = tuple(_opened(structure, level, feet, pose, line).tolist())
        for number in {deck for other in cuts for deck in self._decks_on[other]} - cuts.keys():
            structure = self._structures[number]
            if (level := structure.level_at(feet)) < structure.covered_levels:
                cuts[number] = tuple(structure.cut(level, WALLS_INDOORS).tolist())
        return cuts


def _crossed(solids: Rows[PlacedSolid], start: Sequence[float], end: Sequence[float], margin: float) -> np.ndarray:
    enters, leaves = crossings(solids, start, end, margin)
    return np.flatnonzero(enters <= leaves)


def _opened(
    structure: Structure, level: int, feet: float, pose: Pose, line: tuple[Sequence[float], Sequence[float]]
) -> np.ndarray:
    """The heights that open a level, and lower whatever stands between the soldier and the camera."""
    solids, heights = structure.solids, structure.cut(level, WALLS_INDOORS)
    along, across = own_axes(solids, (pose.pivot[0], line[1][0]), (pose.pivot[1], line[1][1]))
    is_long = solids["half_x"] >= solids["half_y"]
    is_wall = ~solids["walkable"] & (np.minimum(solids["half_x"], solids["half_y"]) <= THICKEST_WALL)
    soldier, eye = np.where(is_long | (solids["part"] != Part.NONE), across, along)
    in_the_way = is_wall & (eye * np.sign(soldier) < THICKEST_WALL + CLEARANCE)
    in_the_way[_crossed(solids, *line, CLEARANCE * 1.5)] = True
    is_stair = solids["part"] == Part.TREAD
    in_the_way[is_stair] = in_the_way[
        is_stair & (heights == np.inf) & (solids["top"] > feet + SHOULDER - CLEARANCE)
    ].any()
    low = np.where(is_stair, np.ceil(feet / 16) * 16 + 2 * WALLS_IN_THE_WAY, structure.levels[level] + WALLS_IN_THE_WAY)
    return np.where(in_the_way, np.minimum(heights, low), heights)
