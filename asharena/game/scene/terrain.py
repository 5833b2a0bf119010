"""The ground as it is drawn: turf, and the coats of paint on it."""

from dataclasses import dataclass
from functools import cache
from itertools import groupby, product

import numpy as np
from panda3d.core import DepthTestAttrib, NodePath, Texture, TransparencyAttrib

from asharena.game.scene.geometry import DrawOrder, draw_in_order, mesh, texture, unit
from asharena.game.scene.land import Land, blotches
from asharena.game.scene.palette import rgb
from asharena.game.scene.paper import sun_direction
from asharena.game.scene.patterns import pattern
from asharena.game.scene.shaders import program
from asharena.game.scene.tall_grass import depth_in_grass, grass_of

TURF_TILE = 300.0
MAP_MARGIN = 380.0
"""How far past its edge a drawn map has any paint; `common.glsl` fades it out."""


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
    trodden: float = 0.22  # how much of its own colour shows through snow


COATS = {
    "road": Coat("road", 240, "dcc088", "ecd6a4"),
    "sand": Coat("sand", 260, "e6d19c", "f1e1b4", ragged=30, rim=-0.03),
    "paving": Coat("paving", 170, "cfc6b2", "ddd5c2", ragged=4, rim=-0.16),
    "planks": Coat("planks", 130, "b88e5e", "c49c6a", ragged=0, rim=-0.22),
    "mud": Coat("road", 200, "ab9168", "987a58", ragged=34),
    "field": Coat("furrows", 230, "d9bd62", "e6ca70", ragged=12),
    "ice": Coat("ripples", 420, "e9f3f3", "cde6ee", ragged=16, rim=0.05),
    "water": Coat("ripples", 300, "a4d6c8", "7cc2cc", ragged=14, rim=0.25, flows=True),
    "deep_water": Coat("ripples", 340, "5aa6c6", "3f86b8", ragged=10, rim=0.04, flows=True),
}

UNDER_GRASS = Coat("reeds", 110, "8fa85a", "9aac58", ragged=14, rim=-0.14)


@cache
def tile(name: str, smooth: bool) -> Texture:
    """A pattern as a texture."""
    return texture(name, pattern(name, smooth), tiled=True, smooth=smooth)


def in_shadow_of(solids: np.ndarray, corners: np.ndarray, sun: np.ndarray) -> np.ndarray:
    """For triangles given by their corners, whether a shadow may touch them. It errs towards yes."""

    def from_the_sun(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        spots = points[..., :2] - points[..., 2:] * sun[:2] / sun[2]
        return spots.min(axis=1), spots.max(axis=1)

    cos, sin = np.abs(solids["cos"]), np.abs(solids["sin"])
    east, north = cos * solids["half_x"] + sin * solids["half_y"], sin * solids["half_x"] + cos * solids["half_y"]
    boxes = [
        np.c_[solids["x"] + side * (east + 8), solids["y"] + side * (north + 8), solids[level]]
        for side, level in product((-1, 1), ("bottom", "top"))
    ]
    low, high = from_the_sun(corners)
    (west, south), (far_east, far_north) = low.T.copy(), high.T.copy()
    shaded = np.zeros(len(corners), bool)
    for start, end in zip(*from_the_sun(np.stack(boxes, axis=1)), strict=True):
        shaded |= (west < end[0]) & (south < end[1]) & (far_east > start[0]) & (far_north > start[1])
    return shaded


class Ground:
    """The land as nodes under `root`: turf, then each coat, less the triangles that a later coat hides.

    If `casters` is given, shadows are looked for only where those solids can throw them.
    """

    def __init__(self, land: Land, casters: np.ndarray | None) -> None:
        self.root = NodePath("ground")
        self.root.set_attrib(DepthTestAttrib.make(DepthTestAttrib.M_less_equal))
        self._land, self._smooth = land, casters is None
        self._points = np.c_[land.x, land.y, land.heights.ravel()]
        runs = [list(run) for _, run in groupby(land.layout.paint, lambda paint: (paint.look, paint.angle))]
        depths = [land.inside(paints, land.x, land.y) for paints in runs]
        coats = [(COATS[paints[0].look], paints[0].angle) for paints in runs]
        if len(grass_of(land.layout)):
            coats, depths = [*coats, (UNDER_GRASS, 0.0)], [*depths, depth_in_grass(land)]
        self._triangles = land.triangles(depths)
        self._shaded = np.ones(len(self._triangles), bool)
        if casters is not None:
            self._shaded = in_shadow_of(casters, self._points[self._triangles], np.array(sun_direction(land.palette)))
        first, second, third = self._points[self._triangles].transpose(1, 0, 2)
        is_level = unit(np.cross(second - first, third - first))[:, 2] > 0.8  # water does not climb a quay
        showing = np.ones(len(self._triangles), bool)
        for index, (coat, angle) in reversed(list(enumerate(coats))):
            corners, fringe = depths[index][self._triangles], coat.ragged / 2 + 1
            touched, covered = corners.max(axis=1) > -fringe, corners.min(axis=1) > fringe + 7
            if coat.flows:
                touched, covered = touched & is_level, covered & is_level
            path = self._coat(coat, showing & touched & ~covered, showing & covered, depths[index], angle)
            draw_in_order(path, DrawOrder.GROUND + 1 + index)
            showing &= ~covered
        is_far = land.outside(land.x, land.y)[self._triangles].min(axis=1) >= MAP_MARGIN
        colours, places = land.turf_colours(), self._points / TURF_TILE
        self._turf, self._far_turf = (self._layer(showing & part, colours, places) for part in (~is_far, is_far))
        self._shade(self._far_turf)
        self.root.set_shader_inputs(pattern=tile(land.palette.turf, self._smooth), coat=(0, 0, 0, 0))
        draw_in_order(self.root, DrawOrder.GROUND)
        self._is_map = True
        self.show_as_map(0)

    def show_as_map(self, drawn_map: float) -> None:
        """Trade the turf's pattern for contour lines, and at last leave out what has faded to bare paper."""
        if self._is_map != (drawn_map > 0.5):
            self._is_map = drawn_map > 0.5
            self._shade(self._turf, *["MAP"] * self._is_map)
        (self._far_turf.hide if drawn_map >= 1 else self._far_turf.show)()

    def _shade(self, layer: NodePath, *defines: str) -> None:
        if not self._smooth:
            defines += ("THRIFTY",)
        if self._land.layout.lamps:
            defines += ("LAMPS",)
        shaded, in_the_open = layer.children
        shaded.set_shader(program("ground", *defines))
        in_the_open.set_shader(program("ground", "OPEN", *defines))

    def _coat(self, coat: Coat, edge: np.ndarray, middle: np.ndarray, depth: np.ndarray, angle: float) -> NodePath:
        x, y = self._land.x, self._land.y
        inward = np.clip(depth / 90 + 0.25 * blotches(x, y, 240, 4), 0, 1)[:, None]
        colours = np.array(rgb(coat.colour)) * (1 - inward) + np.array(rgb(coat.middle)) * inward
        cos, sin = np.cos(np.radians(angle)) / coat.tile, np.sin(np.radians(angle)) / coat.tile
        places = np.c_[x * cos - y * sin, x * sin + y * cos, depth]
        path, blended, opaque = (
            self.root.attach_new_node("coat"),
            *(self._layer(part, colours, places) for part in (edge, middle)),
        )
        self._shade(blended, "EDGE")
        self._shade(opaque)
        blended.set_transparency(TransparencyAttrib.M_alpha)
        blended.reparent_to(path)
        opaque.reparent_to(path)
        numbers = coat.ragged, coat.flows, coat.rim, coat.trodden
        path.set_shader_inputs(pattern=tile(coat.pattern, self._smooth), coat=numbers)
        return path

    def _layer(self, chosen: np.ndarray, colours: np.ndarray, places: np.ndarray) -> NodePath:
        layer = self.root.attach_new_node("layer")
        for part in (chosen & self._shaded, chosen & ~self._shaded):
            triangles = self._triangles[part]
            pieces = 1 if self._smooth or len(triangles) < 2000 else 3
            mesh(
                "part", triangles, self._points, pieces, normal=self._land.normals, color=colours, layer=places
            ).reparent_to(layer)
        return layer
