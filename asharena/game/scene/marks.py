"""What the game draws on top of the world to explain it: rings, arcs, routes, grids and rays."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import NodePath

from asharena.game.scene.cameras import SNAPSHOT, SUN
from asharena.game.scene.draping import FINE, fan_about, lines_about, on_each_floor, way_through
from asharena.game.scene.floors import SAME_FLOOR, Floors, Place
from asharena.game.scene.geometry import grid_triangles, mesh, set_numbers, texture
from asharena.game.scene.palette import Colour, rgba
from asharena.game.scene.shaders import program
from asharena.game.scene.strokes import (
    WASHES,
    WHITE,
    badges,
    bundle,
    fan,
    in_space,
    on_the_ground,
    ribbon,
    rim,
    see_through,
)
from asharena.game.scene.trim import turning
from sim.space.shapes import TERRAIN_CELL

Marker = tuple[Place, Colour, str]

DASH = 26.0
DANGER = (0.85, 0.16, 0.1)
FLAG_HEIGHT = 150.0
THROUGH_WALLS = 0.8  # the opacity of a route where something hides it
WHOLE_ARC = 400.0  # longer arcs are paler, since several of them lie over one another


def blot() -> NodePath:
    """The round shadow under a soldier when the sun does not draw a true one."""
    return fan(rim(19)[::2], 1, 0, "BLOT")


def blurred(cells: np.ndarray, passes: int) -> np.ndarray:
    """Each cell mixed with its neighbours. The border of the grid must be empty."""
    for axis in (0, 1) * passes:
        cells = (np.roll(cells, 1, axis) + 2 * cells + np.roll(cells, -1, axis)) / 4
    return cells


class Mark:
    """One thing drawn. To change more than its place and colour, remove it and make another."""

    def __init__(self, parent: NodePath, colour: Colour, *parts: NodePath) -> None:
        self.root = parent.attach_new_node("mark")
        for part in parts:
            part.reparent_to(self.root)
        self.set_colour(colour)

    def set_colour(self, colour: Colour) -> None:
        set_numbers(self.root, "tint", *rgba(colour))

    def move(self, x: float, y: float, facing: float | None = None) -> None:
        """Centre it on a point, and turn it to a bearing."""
        self.root.set_pos(x, y, self.root.get_z())
        if facing is not None:
            self.root.set_h(-facing)

    def show(self) -> None:
        self.root.show()

    def hide(self) -> None:
        self.root.hide()

    def remove(self) -> None:
        self.root.detach_node()


class Marks:
    """Makes marks. Widths and sizes are pixels in a window 720 high, so they read from any distance.

    A place is (x, y), on the ground, or (x, y, z), on the one of `floors` at that height. A mark that is centred on a
    floor that has been cut away is empty.
    """

    def __init__(self, parent: NodePath, floors: Floors | None = None) -> None:
        self.root = parent.attach_new_node("marks")
        self.root.hide(SUN | SNAPSHOT)
        self._floors = floors or None

    def clear(self) -> None:
        """Remove every mark."""
        self.root.node().remove_all_children()

    def ring(
        self, centre: Place, radius: float, colour: Colour, width: float = 3, fill: float = 0, dashed: bool = False
    ) -> Mark:
        """A circle on the ground; `fill` is the opacity of its inside."""
        if (floors := self._floors) and floors.any_near(centre, radius):
            edge = rim(radius, spacing=FINE)
            inside = [fan_about(floors, centre, edge, fill * 0.6, fill * 1.2)] if fill else []
            lines = (ribbon(line, width, DASH * dashed, draped=True) for line in lines_about(floors, centre, edge))
            return self._centred(centre, colour, *lines, *inside)
        edge = rim(radius)
        inside = [fan(edge, fill * 0.6, fill * 1.2)] if fill else []
        return self._centred(centre, colour, ribbon(edge, width, DASH * dashed, draped=True), *inside)

    def disc(self, centre: Place, radius: float, colour: Colour) -> Mark:
        """A ring with a wash inside."""
        return self.ring(centre, radius, colour, width=2.5, fill=0.25)

    def arc(self, centre: Place, radius: float, facing: float, angle: float, colour: Colour) -> Mark:
        """A field of view, `angle` degrees wide, that fades with distance."""
        if (floors := self._floors) and floors.any_near(centre, radius):
            edge = rim(radius, angle, FINE) @ turning(facing)
            border = lines_about(floors, centre, edge if angle >= 360 else np.array([(0, 0, 0), *edge, (0, 0, 0)]))
            wash = fan_about(floors, centre, edge, *_arc_opacities(radius))
            return self._centred(centre, colour, wash, *(ribbon(line, 1.6, draped=True) for line in border))
        mark = self._centred(centre, colour, _wedge(radius, angle).copy_to(NodePath()))
        mark.move(centre[0], centre[1], facing)
        return mark

    def flag(self, centre: Place, colour: Colour) -> Mark:
        """A camp's banner. It stays when its floor is cut away, to show where the camp is."""
        flag = banner()
        flag.set_z(self._lift(centre))
        mark = Mark(self.root, colour, flag)
        mark.move(centre[0], centre[1])
        return mark

    def token(self, centre: Place, colour: Colour, shape: str = "circle", size: float = 14) -> Mark:
        """A badge on the ground: a circle, diamond, square, triangle or cross."""
        return self._centred(
            centre, colour, badges(np.array([(0, 0, self._lift(centre))]), WHITE, [shape], size, draped=True)
        )

    def outline(
        self, points: Sequence[Place], colour: Colour, width: float = 3, closed: bool = True, dashed: bool = False
    ) -> Mark:
        """Any line or polygon on the ground."""
        line = self._way([*points, *points[:1]] if closed else points)
        return Mark(self.root, colour, ribbon(line, width, 2 * DASH * dashed, draped=True))

    def route(
        self,
        points: Sequence[Place],
        colour: Colour,
        width: float = 5,
        dashed: bool = False,
        markers: Sequence[Marker] = (),
    ) -> Mark:
        """A path that ends in an arrowhead, with (place, colour, shape) badges along it."""
        line = self._way(points)
        parts = [ribbon(line, width, DASH * dashed, draped=True)]
        if self._floors:
            parts.append(ribbon(line, 0.7 * width, DASH, draped=True))
            parts[-1].set_depth_test(False)
            set_numbers(parts[-1], "tint", *colour[:3], THROUGH_WALLS)
        if len(line) > 1:
            east, north, _ = line[-1] - line[max(len(line) - 3, 0)]
            parts.append(_arrowhead(width).copy_to(NodePath()))
            parts[-1].set_pos_hpr(tuple(line[-1]), (-math.degrees(math.atan2(east, north)), 0, 0))
        if markers:
            places, colours, shapes = zip(*markers, strict=True)
            spots = np.array([(place[0], place[1], self._lift(place)) for place in places])
            parts.append(badges(spots, [rgba(each) for each in colours], shapes, 14, draped=True))
            parts[-1].set_shader_input("tint", WHITE)
        return Mark(self.root, colour, *parts)

    def region(
        self,
        mask: np.ndarray,
        origin: Place,
        cell: float,
        colour: Colour,
        fill: float = 0.15,
        heights: np.ndarray | None = None,
    ) -> Mark:
        """The true cells of `mask[y, x]`, outlined. `origin` is the south-west corner of the first cell.

        With `heights`, both are by [layer, y, x], and each cell is drawn on the floor at its height.
        """
        parts = []
        for grid, corner, floor in self._grids(mask, heights, origin, cell):
            inside = np.pad(grid.astype(np.float32), 4)
            sharp, soft = (inside + 2 * blurred(inside, 1)) / 3, blurred(inside, 3)
            shown = (sharp > 0) & ((soft < 0.999) | (fill > 0))
            parts.append(_wash("REGION", np.dstack([sharp, soft] * 2), shown, corner - 4 * cell, cell, fill, floor))
        return Mark(self.root, colour, *parts)

    def heat(
        self,
        values: np.ndarray,
        origin: Place,
        cell: float,
        colour: Colour | None = None,
        heights: np.ndarray | None = None,
    ) -> Mark:
        """Values from 0 (clear) to 1, laid out as for `region`: in one colour, or from yellow to red."""
        parts = []
        for grid, corner, floor in self._grids(np.asarray(values, np.float32), heights, origin, cell):
            cells = np.pad(grid, 2)
            shown = blurred(cells, 1) > 0
            parts.append(_wash("HEAT", np.dstack([cells] * 4), shown, corner - 2 * cell, cell, colour is None, floor))
        return Mark(self.root, DANGER if colour is None else colour, *parts)

    def lines(self, starts: ArrayLike, ends: ArrayLike, colours: ArrayLike, width: float = 1.5) -> Mark:
        """Straight lines in the air, from one start or one each, in one colour or one each."""
        return Mark(self.root, WHITE, bundle(in_space(starts), in_space(ends), colours, width))

    def curve(self, points: ArrayLike, colour: Colour, width: float = 3, dashed: bool = True) -> Mark:
        """A line through the air."""
        return Mark(self.root, colour, ribbon(in_space(points), width, DASH * dashed))

    def dots(self, points: ArrayLike, colours: ArrayLike, size: float = 5, shape: str = "circle") -> Mark:
        """Badges in the air, in one colour or one each."""
        rows = in_space(points)
        return Mark(self.root, WHITE, badges(rows, colours, [shape] * len(rows), size, draped=False))

    def _centred(self, centre: Place, colour: Colour, *parts: NodePath) -> Mark:
        mark = Mark(self.root, colour, *(() if self._floors and self._floors.is_cut_away(centre) else parts))
        mark.move(centre[0], centre[1])
        return mark

    def _lift(self, place: Place) -> float:
        """How far a place is above the ground."""
        if not self._floors:
            return 0.0
        x, y, *given = place
        z = given[0] if given else self._floors.under(x, y, self._floors.height_of(place) + SAME_FLOOR)
        return max(z - self._floors.height_of((x, y)), 0.0)

    def _way(self, places: Sequence[Place]) -> np.ndarray:
        if self._floors and len(places):
            return way_through(self._floors, places)
        return on_the_ground([place[:2] for place in places])

    def _grids(
        self, values: np.ndarray, heights: np.ndarray | None, origin: Place, cell: float
    ) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray | None]]:
        if self._floors and heights is not None:
            return on_each_floor(self._floors, values, heights, origin, cell)
        return iter([(values if heights is None else values[0], np.array(origin[:2], float), None)])


def _wash(
    kind: str,
    cells: np.ndarray,
    shown: np.ndarray,
    corner: np.ndarray,
    cell: float,
    fill: float,
    floor: np.ndarray | None,
) -> NodePath:
    """A texture on a floor with these corners, or else on the ground."""
    size = np.array(shown.shape[::-1]) * cell
    if floor is None:
        triangles, points = _ground_under(shown, corner, size, cell)
    else:
        triangles, points = np.array([(0, turn, turn + 1) for turn in range(1, len(floor) - 1)]), floor
    path = see_through(mesh("grid", triangles, points), program("wash", kind), WASHES - 1)
    path.set_shader_inputs(cells=texture("cells", cells), fill=float(fill))
    set_numbers(path, "extent", *corner, *size)
    return path


def _ground_under(
    shown: np.ndarray, corner: np.ndarray, size: np.ndarray, cell: float
) -> tuple[np.ndarray, np.ndarray]:
    """Just those of the ground's own triangles that lie under the cells to be shown, and their points."""
    xs, ys = (
        np.arange(low // TERRAIN_CELL, (low + span) // TERRAIN_CELL + 2) * TERRAIN_CELL
        for low, span in zip(corner, size, strict=True)
    )
    # A table of running sums counts the shown cells under each square of ground.
    sums = np.pad(shown.T.cumsum(axis=0).cumsum(axis=1), (1, 0))
    for axis, lines in enumerate((xs, ys)):
        place = np.clip((lines - corner[axis]) / cell, 0, sums.shape[axis] - 1)
        sums = sums.take(np.ceil(place[1:]).astype(int), axis) - sums.take(place[:-1].astype(int), axis)
    triangles = grid_triangles(len(xs), len(ys))[np.repeat(sums.ravel() > 0, 2)]
    return triangles, in_space(np.dstack(np.meshgrid(xs, ys, indexing="ij")).reshape(-1, 2))


def _arc_opacities(radius: float) -> tuple[float, float]:
    return (0.36, 0.08) if radius < WHOLE_ARC else (0.2, 0.05)


@lru_cache(maxsize=32)
def _wedge(radius: float, angle: float) -> NodePath:
    """Kept, because every watcher's arc is drawn anew as it turns to follow a mover."""
    edge, wedge = rim(radius, angle), NodePath("arc")
    border = edge if angle >= 360 else on_the_ground([(0, 0, 0), *edge, (0, 0, 0)])
    fan(edge, *_arc_opacities(radius)).reparent_to(wedge)
    ribbon(border, 1.6, draped=True).reparent_to(wedge)
    return wedge


@lru_cache(maxsize=8)
def _arrowhead(width: float) -> NodePath:
    """Pointing north, with its tip at the origin."""
    head = NodePath("arrowhead")
    for aside in (-13, 13):
        ribbon(in_space([(aside, -22), (0, 0)]), width, draped=True).reparent_to(head)
    return head


def banner() -> NodePath:
    """A pole and a swallow-tailed flag, which its shader stands on the ground and waves."""
    out, up = (grid.ravel() for grid in np.meshgrid(np.linspace(0, 1, 9), [-1, 0, 1], indexing="ij"))
    cloth = np.c_[out * (56 + 16 * np.abs(up)), 0 * out, FLAG_HEIGHT - 24 + up * (20 - 5 * out)]
    turn, top = (grid.ravel() for grid in np.meshgrid(np.linspace(0, 2 * np.pi, 6), [0, 1], indexing="ij"))
    pole = np.c_[1.6 * np.cos(turn), 1.6 * np.sin(turn), top * FLAG_HEIGHT]
    triangles = np.vstack([grid_triangles(9, 3), grid_triangles(6, 2) + len(cloth)])
    places = np.vstack([np.c_[out, up], np.tile((0, 9), (len(pole), 1))])
    return see_through(mesh("banner", triangles, np.vstack([cloth, pole]), layer=places), program("banner"), WASHES + 1)
