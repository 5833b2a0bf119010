"""Turns boxes, pictures and lines of text, placed in points, into nodes placed on whole pixels."""

from array import array
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from panda3d.core import Geom, GeomNode, GeomTriangles, GeomVertexData, GeomVertexFormat, NodePath, Texture

from asharena.game.hud import art, lettering
from asharena.game.hud.theme import SAFE, Colour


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


@lru_cache(maxsize=512)
def _patch(width: int, height: int, corner: int, texture_corner: float) -> Geom:
    """A rectangle in nine pieces, whose corners keep their size."""
    corner = min(corner, width // 2, height // 2)
    shares = (0, texture_corner, 1 - texture_corner, 1)
    across = zip((0, corner, width - corner, width), shares, strict=True)
    down = zip((0, corner, height - corner, height), shares, strict=True)
    values = [value for (y, v), (x, u) in product(down, across) for value in (x, 0, -y, u, 1 - v)]
    data = GeomVertexData("patch", GeomVertexFormat.get_v3t2(), Geom.UH_static)
    data.modify_array_handle(0).set_data(array("f", values).tobytes())
    triangles = GeomTriangles(Geom.UH_static)
    for first in (4 * row + column for row in range(3) for column in range(3)):
        triangles.add_vertices(first, first + 4, first + 1)
        triangles.add_vertices(first + 1, first + 4, first + 5)
    geom = Geom(data)
    geom.add_primitive(triangles)
    return geom


@cache
def _fan_triangles(count: int) -> GeomTriangles:
    triangles = GeomTriangles(Geom.UH_static)
    for corner in range(1, count - 1):
        triangles.add_vertices(0, corner, corner + 1)
    return triangles


def fan(corners: np.ndarray, places: np.ndarray) -> Geom:
    """A shape whose corners, anticlockwise and with y up, show these places of a texture."""
    rows = np.zeros((len(corners), 5), np.float32)
    rows[:, 0:3:2], rows[:, 3:] = corners, places
    data = GeomVertexData("fan", GeomVertexFormat.get_v3t2(), Geom.UH_static)
    data.modify_array_handle(0).set_data(rows.tobytes())
    geom = Geom(data)
    geom.add_primitive(_fan_triangles(len(corners)))
    return geom


class Pen:
    """Draws under one node, at `scale` pixels a point. Text always lies over shapes."""

    def __init__(self, root: NodePath, scale: float, colour_blind: bool = False) -> None:
        self.scale = scale
        self._swaps = SAFE if colour_blind else {}
        self.shapes = root.attach_new_node("shapes")
        self.words = root.attach_new_node("words")

    def box(self, rect: Rect, skin: art.Skin, tint: Colour, opacity: float = 1.0) -> NodePath:
        corner, margin = art.CORNERS[skin]
        size, pixels = round(art.SKIN_POINTS * self.scale), round(corner * self.scale)
        node = self._place(rect.inset(-margin, -margin), art.skin(skin, size), pixels, pixels / size)
        node.set_color_scale(*self._swaps.get(tint, tint), opacity)
        return node

    def picture(self, rect: Rect, texture: Texture, tint: Colour, opacity: float = 1.0) -> NodePath:
        node = self._place(rect, texture, 0, 0.0)
        node.set_color_scale(*self._swaps.get(tint, tint), opacity)
        return node

    def line(self, text: str, face: lettering.Face, pixels: int, colour: Colour, x: float, top: float) -> None:
        colour = self._swaps.get(colour, colour)
        node = self.words.attach_new_node(lettering.glyphs(text, face, pixels, colour).copy_subgraph())
        left, baseline = round(x * self.scale), round(top * self.scale + pixels * lettering.BASELINE)
        node.set_pos(left - lettering.GLYPH_SHIFT, 0, lettering.GLYPH_SHIFT - baseline)
        node.set_scale(pixels)

    def finish(self) -> None:
        """Merge the text into one batch for each font."""
        self.words.flatten_strong()

    def _place(self, rect: Rect, texture: Texture, corner: int, texture_corner: float) -> NodePath:
        x, y, width, height = (round(part * self.scale) for part in rect)
        geometry = GeomNode("patch")
        geometry.add_geom(_patch(max(width, 1), max(height, 1), corner, texture_corner))
        node = self.shapes.attach_new_node(geometry)
        node.set_pos(x, 0, -y)
        node.set_texture(texture)
        return node
