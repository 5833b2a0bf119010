"""What the game draws on top of the world to explain it: rings, arcs, routes, grids and rays."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import NodePath

from asharena.game.scene.cameras import SNAPSHOT, SUN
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
from sim.space.shapes import TERRAIN_CELL

Place = Sequence[float]
Marker = tuple[float, float, Colour, str]

DASH = 26.0
DANGER = (0.85, 0.16, 0.1)
FLAG_HEIGHT = 150.0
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
        self.root.set_pos(x, y, 0)
        if facing is not None:
            self.root.set_h(-facing)

    def show(self) -> None:
        self.root.show()

    def hide(self) -> None:
        self.root.hide()

    def remove(self) -> None:
        self.root.detach_node()


class Marks:
    """Makes marks. Widths and sizes are pixels in a window 720 high, so they read from any distance."""

    def __init__(self, parent: NodePath) -> None:
        self.root = parent.attach_new_node("marks")
        self.root.hide(SUN | SNAPSHOT)

    def clear(self) -> None:
        """Remove every mark."""
        self.root.node().remove_all_children()

    def ring(
        self, centre: Place, radius: float, colour: Colour, width: float = 3, fill: float = 0, dashed: bool = False
    ) -> Mark:
        """A circle on the ground; `fill` is the opacity of its inside."""
        edge = rim(radius)
        inside = [fan(edge, fill * 0.6, fill * 1.2)] if fill else []
        return self._centred(centre, colour, ribbon(edge, width, DASH * dashed, draped=True), *inside)

    def disc(self, centre: Place, radius: float, colour: Colour) -> Mark:
        """A ring with a wash inside."""
        return self.ring(centre, radius, colour, width=2.5, fill=0.25)

    def arc(self, centre: Place, radius: float, facing: float, angle: float, colour: Colour) -> Mark:
        """A field of view, `angle` degrees wide, that fades with distance."""
        mark = self._centred(centre, colour, _wedge(radius, angle).copy_to(NodePath()))
        mark.move(centre[0], centre[1], facing)
        return mark

    def flag(self, centre: Place, colour: Colour) -> Mark:
        """A camp's banner."""
        return self._centred(centre, colour, banner())

    def token(self, centre: Place, colour: Colour, shape: str = "circle", size: float = 14) -> Mark:
        """A badge on the ground: a circle, diamond, square, triangle or cross."""
        return self._centred(centre, colour, badges(np.zeros((1, 3)), WHITE, [shape], size, draped=True))

    def outline(
        self, points: ArrayLike, colour: Colour, width: float = 3, closed: bool = True, dashed: bool = False
    ) -> Mark:
        """Any line or polygon on the ground."""
        corners = in_space(points)
        line = on_the_ground(np.vstack([corners, corners[:1]]) if closed else corners)
        return Mark(self.root, colour, ribbon(line, width, 2 * DASH * dashed, draped=True))

    def route(
        self, points: ArrayLike, colour: Colour, width: float = 5, dashed: bool = False, markers: Sequence[Marker] = ()
    ) -> Mark:
        """A path that ends in an arrowhead, with (x, y, colour, shape) badges along it."""
        line = on_the_ground(points)
        parts = [ribbon(line, width, DASH * dashed, draped=True)]
        if len(line) > 1:
            east, north, _ = line[-1] - line[max(len(line) - 3, 0)]
            parts.append(_arrowhead(width).copy_to(NodePath()))
            parts[-1].set_pos_hpr(line[-1, 0], line[-1, 1], 0, -math.degrees(math.atan2(east, north)), 0, 0)
        if markers:
            xs, ys, colours, shapes = zip(*markers, strict=True)
            parts.append(badges(in_space(np.c_[xs, ys]), [rgba(each) for each in colours], shapes, 14, draped=True))
            parts[-1].set_shader_input("tint", WHITE)
        return Mark(self.root, colour, *parts)

    def region(self, mask: np.ndarray, origin: Place, cell: float, colour: Colour, fill: float = 0.15) -> Mark:
        """The true cells of `mask[y, x]`, outlined. `origin` is the south-west corner of the first cell."""
        inside = np.pad(mask.astype(np.float32), 4)
        sharp, soft = (inside + 2 * blurred(inside, 1)) / 3, blurred(inside, 3)
        shown = (sharp > 0) & ((soft < 0.999) | (fill > 0))
        return self._grid(
            "REGION", np.dstack([sharp, soft] * 2), shown, np.subtract(origin[:2], 4 * cell), cell, colour, fill
        )

    def heat(self, values: np.ndarray, origin: Place, cell: float, colour: Colour | None = None) -> Mark:
        """Values from 0 (clear) to 1, laid out as for `region`: in one colour, or from yellow to red."""
        cells = np.pad(np.asarray(values, np.float32), 2)
        shown = blurred(cells, 1) > 0
        corner = np.subtract(origin[:2], 2 * cell)
        return self._grid(
            "HEAT", np.dstack([cells] * 4), shown, corner, cell, DANGER if colour is None else colour, colour is None
        )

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
        mark = Mark(self.root, colour, *parts)
        mark.move(centre[0], centre[1])
        return mark

    def _grid(
        self,
        kind: str,
        cells: np.ndarray,
        shown: np.ndarray,
        corner: np.ndarray,
        cell: float,
        colour: Colour,
        fill: float,
    ) -> Mark:
        """A texture on just those of the ground's own triangles that lie under the cells to be shown."""
        size = np.array(shown.shape[::-1]) * cell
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
        points = in_space(np.dstack(np.meshgrid(xs, ys, indexing="ij")).reshape(-1, 2))
        path = see_through(mesh("grid", triangles, points), program("wash", kind), WASHES - 1)
        path.set_shader_inputs(cells=texture("cells", cells), fill=float(fill))
        set_numbers(path, "extent", *corner, *size)
        return Mark(self.root, colour, path)


@lru_cache(maxsize=32)
def _wedge(radius: float, angle: float) -> NodePath:
    """Kept, because every watcher's arc is drawn anew as it turns to follow a mover."""
    edge, wedge = rim(radius, angle), NodePath("arc")
    border = edge if angle >= 360 else on_the_ground([(0, 0, 0), *edge, (0, 0, 0)])
    fan(edge, *((0.36, 0.08) if radius < WHOLE_ARC else (0.2, 0.05))).reparent_to(wedge)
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
