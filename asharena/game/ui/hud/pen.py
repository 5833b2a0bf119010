"""Turns boxes, pictures and lines of text, placed in points, into nodes placed on whole pixels."""

from array import array
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from panda3d.core import (
    ColorAttrib,
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
    NodePath,
    RenderState,
    Texture,
)

from asharena.game.ui.hud import art, lettering
from asharena.game.ui.hud.theme import SAFE, Colour

Stops = list[tuple[float, float]]
"""Along one axis: pixels, and the places in a texture that they show."""


class Rect(NamedTuple):
    """Measured from the top left."""

    x: float
    y: float
    width: float
    height: float

    def holds(self, point: tuple[float, float]) -> bool:
        return 0 <= point[0] - self.x < self.width and 0 <= point[1] - self.y < self.height

    def touches(self, other: "Rect") -> bool:
        return -self.width < self.x - other.x < other.width and -self.height < self.y - other.y < other.height

    def inset(self, across: float, down: float) -> "Rect":
        return Rect(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2


def fan(corners: np.ndarray, places: np.ndarray) -> Geom:
    """A shape whose corners, anticlockwise and with y up, show these places of a texture."""
    rows = np.ones((len(corners), 9), np.float32)
    rows[:, 0:3:2], rows[:, 1], rows[:, 3:5] = corners, 0, places
    return _geom(rows.tobytes(), [index for n in range(1, len(corners) - 1) for index in (0, n, n + 1)])


@cache
def _format() -> GeomVertexFormat:
    columns = GeomVertexArrayFormat()
    columns.add_column("vertex", 3, Geom.NT_float32, Geom.C_point)
    columns.add_column("texcoord", 2, Geom.NT_float32, Geom.C_texcoord)
    columns.add_column("color", 4, Geom.NT_float32, Geom.C_color)
    return GeomVertexFormat.register_format(columns)


def _geom(rows: bytes, indices: list[int]) -> Geom:
    data = GeomVertexData("shapes", _format(), Geom.UH_static)
    data.modify_array_handle(0).set_data(rows)
    triangles = GeomTriangles(Geom.UH_static)
    triangles.set_index_type(Geom.NT_uint32)
    triangles.modify_vertices().modify_handle().set_data(array("I", indices).tobytes())
    geom = Geom(data)
    geom.add_primitive(triangles)
    return geom


@cache
def _grid(side: int) -> list[int]:
    firsts = (side * row + column for row in range(side - 1) for column in range(side - 1))
    return [first + step for first in firsts for step in (0, side, 1, 1, side, side + 1)]


class Pen:
    """Draws under one node, at `scale` pixels a point. Text always lies over shapes. Call `finish` at the end."""

    def __init__(self, root: NodePath, scale: float, colour_blind: bool = False) -> None:
        self.scale = scale
        self.hairline = max(round(scale), 1) / scale  # about a point, in whole pixels
        self._swaps = SAFE if colour_blind else {}
        self._shapes = root.attach_new_node("shapes")
        self._words = root.attach_new_node("words")
        self._texture: Texture | None = None  # shapes in a row with one texture are drawn together
        self._values = array("f")
        self._indices: list[int] = []

    def box(self, rect: Rect, skin: art.Skin, tint: Colour, opacity: float = 1.0) -> None:
        """A rectangle in nine pieces, whose corners keep their size."""
        corner, margin = art.CORNERS[skin]
        size, pixels = round(art.SKIN_POINTS * self.scale), round(corner * self.scale)
        x, y, width, height = Rect(*self._pixels(rect)).inset(*[-round(margin * self.scale)] * 2)
        inner, shares = (
            min(pixels, width // 2, height // 2),
            (0, pixels / size, 1 - pixels / size, 1),
        )
        first = list(art.CORNERS).index(skin)
        across = zip(
            (x, x + inner, x + width - inner, x + width), ((first + u) / len(art.CORNERS) for u in shares), strict=True
        )
        down = zip((y, y + inner, y + height - inner, y + height), shares, strict=True)
        self._add(self._skins(), list(across), list(down), tint, opacity)

    def stroke(self, rect: Rect, tint: Colour) -> None:
        """A plain rectangle, however thin."""
        x, y, width, height = self._pixels(rect)
        u, texture = (list(art.CORNERS).index("wash") + 0.5) / len(art.CORNERS), self._skins()
        self._add(texture, [(x, u), (x + width, u)], [(y, 0.5), (y + height, 0.5)], tint, 1.0)

    def picture(self, rect: Rect, texture: Texture, tint: Colour, opacity: float = 1.0) -> None:
        x, y, width, height = self._pixels(rect)
        self._add(texture, [(x, 0), (x + width, 1)], [(y, 0), (y + height, 1)], tint, opacity)

    def loose(self, x: float, y: float) -> NodePath:
        """A node at a point, over the shapes so far, for something that will move."""
        self._flush()
        node = self._shapes.attach_new_node("loose")
        node.set_pos(round(x * self.scale), 0, -round(y * self.scale))
        return node

    def loose_box(self, rect: Rect, skin: art.Skin, tint: Colour) -> NodePath:
        """A box that can be stretched from its left."""
        pen = Pen(node := self.loose(rect.x, rect.y), self.scale)
        pen.box(rect._replace(x=0, y=0), skin, self._swaps.get(tint, tint))
        pen.finish()
        return node

    def line(self, text: str, face: lettering.Face, pixels: int, colour: Colour, x: float, top: float) -> None:
        glyphs = lettering.glyphs(text, face, pixels, self._swaps.get(colour, colour))
        node = self._words.attach_new_node(glyphs.copy_subgraph())
        left, baseline = round(x * self.scale), round(top * self.scale + pixels * lettering.BASELINE)
        node.set_pos(left - lettering.GLYPH_SHIFT, 0, lettering.GLYPH_SHIFT - baseline)
        node.set_scale(pixels)

    def finish(self) -> None:
        """Draw the last shapes, and merge the text into one batch for each font."""
        self._flush()
        self._words.flatten_strong()

    def _skins(self) -> Texture:
        return art.skins(round(art.SKIN_POINTS * self.scale))

    def _pixels(self, rect: Rect) -> tuple[int, int, int, int]:
        x, y, width, height = (round(part * self.scale) for part in rect)
        return x, y, max(width, 1), max(height, 1)

    def snapped(self, rect: Rect) -> Rect:
        """On whole pixels, so that an inset by `hairline` is even all round."""
        return Rect(*(part / self.scale for part in self._pixels(rect)))

    def _add(self, texture: Texture, across: Stops, down: Stops, tint: Colour, opacity: float) -> None:
        if texture is not self._texture:
            self._flush()
            self._texture = texture
        first, colour = len(self._values) // 9, (*self._swaps.get(tint, tint), opacity)
        self._indices += [first + index for index in _grid(len(across))]
        for (y, v), (x, u) in product(down, across):
            self._values.extend((x, 0, -y, u, 1 - v, *colour))

    def _flush(self) -> None:
        if self._indices and self._texture:
            node = GeomNode("shapes")
            node.add_geom(_geom(self._values.tobytes(), self._indices), RenderState.make(ColorAttrib.make_vertex()))
            self._shapes.attach_new_node(node).set_texture(self._texture)
            self._values, self._indices = array("f"), []
