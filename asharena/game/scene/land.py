"""The ground: the map's own triangles, the country beyond its edge, and the coats of paint on both."""

from dataclasses import dataclass
from functools import cache
from itertools import groupby

import numpy as np
from panda3d.core import DepthTestAttrib, NodePath, Texture, TransparencyAttrib

from asharena.game.scene.geometry import Order, draw_in_order, grid_triangles, mesh, texture, unit
from asharena.game.scene.palette import Palette, rgb
from asharena.game.scene.paper import noise
from asharena.game.scene.patterns import pattern
from asharena.game.shaders import program
from sim.space.layout import Layout
from sim.space.plane import area_distance, smoothstep
from sim.space.shapes import TERRAIN_CELL
from sim.space.terrain import blend, heights_at
from sim.specs.map import Paint

BEYOND = np.array([48.0, 160, 380, 700, 1150, 1800, 2700, 4000, 6000, 9000])
"""The distances from the edge at which the country beyond has vertices."""


@dataclass(frozen=True)
class Coat:
    """A kind of ground. Its colour goes from `colour` at its edge to `middle`; `rim` lightens or darkens the edge."""

    pattern: str
    tile: float
    colour: str
    middle: str
    ragged: float = 22
    rim: float = -0.05
    flows: bool = False


COATS = {
    "road": Coat("road", 240, "dcc088", "ecd6a4"),
    "sand": Coat("sand", 260, "e6d19c", "f1e1b4", ragged=30, rim=-0.03),
    "paving": Coat("paving", 170, "cfc6b2", "ddd5c2", ragged=4, rim=-0.16),
    "planks": Coat("planks", 130, "b88e5e", "c49c6a", ragged=0, rim=-0.22),
    "mud": Coat("road", 200, "ab9168", "987a58", ragged=34),
    "field": Coat("furrows", 230, "d9bd62", "e6ca70", ragged=12),
    "water": Coat("ripples", 300, "a4d6c8", "7cc2cc", ragged=14, rim=0.25, flows=True),
    "deep_water": Coat("ripples", 340, "5aa6c6", "3f86b8", ragged=10, rim=0.04, flows=True),
}


@cache
def tile(name: str) -> Texture:
    """A pattern as a texture."""
    return texture(name, pattern(name), tiled=True)


def blotches(x: np.ndarray, y: np.ndarray, size: float, seed: int) -> np.ndarray:
    """Smooth noise over the land, with a spread of about 1."""
    field = np.pad(noise((64, 64), 4, seed), (0, 1), "wrap")
    return blend(field, x * 4 / size % 64, y * 4 / size % 64)


class Land:
    """The shape of the ground as far as the horizon. Within the map it is the layout's, triangle for triangle."""

    def __init__(self, layout: Layout, palette: Palette) -> None:
        self.layout, self.palette = layout, palette
        inner = [np.arange(count) * TERRAIN_CELL for count in layout.heights.shape]
        self.axes = [np.r_[-BEYOND[::-1], axis, axis[-1] + BEYOND] for axis in inner]
        self.x, self.y = (grid.ravel() for grid in np.meshgrid(*self.axes, indexing="ij"))
        self.heights = self._shaped().reshape(len(self.axes[0]), -1)
        east, north = np.gradient(self.heights, *self.axes)
        self.normals = unit(np.dstack([-east, -north, np.ones_like(east)])).reshape(-1, 3)

    def outside(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """How far points are beyond the edge of the map."""
        width, length = self.layout.size
        return np.hypot(x - np.clip(x, 0, width), y - np.clip(y, 0, length))

    def height(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """The drawn ground under any points."""
        places = (np.interp(value, axis, np.arange(len(axis))) for value, axis in zip((x, y), self.axes, strict=True))
        return heights_at(self.heights, *(place * TERRAIN_CELL for place in places))

    def inside(self, paints: list[Paint], x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """How deep within any of the paints points are. Paint that reaches the edge runs on to the horizon."""
        width, length = self.layout.size
        at_edge = np.clip(x, 0, width), np.clip(y, 0, length)
        depths = [-area_distance(paint, *at_edge) for paint in paints]
        return np.max([np.full(len(x), -1e4), *depths], axis=0)

    def _shaped(self) -> np.ndarray:
        """Level for a way past the edge, where a map may have scenery; then hills, except across water."""
        outside = self.outside(self.x, self.y)
        dry = smoothstep(-self.inside([p for p in self.layout.paint if COATS[p.look].flows], self.x, self.y) / 500)
        hills = np.clip(0.8 + 0.6 * blotches(self.x, self.y, 2600, 1), 0, None) * 260 * self.palette.peaks
        return heights_at(self.layout.heights, self.x, self.y) + hills * dry * smoothstep((outside - 700) / 2600)

    def turf_colours(self) -> np.ndarray:
        """Lush in hollows, dry on rises, bare on cliffs."""
        heights = self.heights.ravel()
        rise = np.clip((heights - np.median(self.layout.heights)) / 200, -0.6, 0.5)
        dryness = 0.42 * blotches(self.x, self.y, 800, 2) + 0.24 * blotches(self.x, self.y, 190, 3) + rise
        stops = np.array([rgb(code) for code in self.palette.ground])
        turf = np.column_stack([np.interp(dryness, [-1, 0, 1], channel) for channel in stops.T])
        slope = np.hypot(*self.normals[:, :2].T) / self.normals[:, 2]
        bare = smoothstep((slope / self.layout.spec.max_slope - 0.6) / 0.4)[:, None]
        return turf * (1 - bare) + np.array(rgb(self.palette.cliff)) * bare


class Ground:
    """The land as nodes under `root`: turf, then each coat, less the triangles that a later coat hides."""

    def __init__(self, land: Land, pieces: int) -> None:
        self.root = NodePath("ground")
        self.root.set_attrib(DepthTestAttrib.make(DepthTestAttrib.M_less_equal))
        self._land = land
        self._coats: list[NodePath] = []
        triangles = grid_triangles(*land.heights.shape)
        runs = [list(run) for _, run in groupby(land.layout.paint, lambda paint: (paint.look, paint.angle))]
        for order, paints in reversed(list(enumerate(runs, start=1))):
            coat = COATS[paints[0].look]
            depth = land.inside(paints, land.x, land.y)
            corners, fringe = depth[triangles], coat.ragged / 2 + 1
            self._coats.append(self._coat(coat, triangles[corners.max(axis=1) > -fringe], depth, paints[0].angle))
            draw_in_order(self._coats[-1], Order.GROUND + order)
            triangles = triangles[corners.min(axis=1) <= fringe]
        self._turf = self._layer(triangles, land.turf_colours(), np.c_[land.x, land.y, land.x * 0] / 320, pieces)
        self._turf.set_shader_inputs(pattern=tile(land.palette.turf), coat=(0, 0, 0, 0))
        draw_in_order(self._turf, Order.GROUND)
        self.show_contours(False)

    def show_contours(self, shown: bool) -> None:
        """Contour lines cost time at every pixel, so only a drawn map has them in its shader."""
        self._turf.set_shader(program("ground", "CONTOURS") if shown else program("ground"))

    def _coat(self, coat: Coat, triangles: np.ndarray, depth: np.ndarray, angle: float) -> NodePath:
        x, y = self._land.x, self._land.y
        inward = np.clip(depth / 90 + 0.25 * blotches(x, y, 240, 4), 0, 1)[:, None]
        colours = np.array(rgb(coat.colour)) * (1 - inward) + np.array(rgb(coat.middle)) * inward
        cos, sin = np.cos(np.radians(angle)) / coat.tile, np.sin(np.radians(angle)) / coat.tile
        path = self._layer(triangles, colours, np.c_[x * cos - y * sin, x * sin + y * cos, depth], 1)
        path.set_shader(program("ground", "COAT"))
        path.set_shader_inputs(pattern=tile(coat.pattern), coat=(coat.ragged, coat.flows, coat.rim, 0))
        path.set_transparency(TransparencyAttrib.M_alpha)
        return path

    def _layer(self, triangles: np.ndarray, colours: np.ndarray, places: np.ndarray, pieces: int) -> NodePath:
        land = self._land
        points = np.c_[land.x, land.y, land.heights.ravel()]
        path = mesh("layer", triangles, points, pieces, normal=land.normals, color=colours, layer=places)
        path.reparent_to(self.root)
        return path
