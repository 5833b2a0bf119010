"""The shape and colour of the land, from the map out to the horizon."""

import numpy as np

from asharena.game.scene.geometry import unit
from asharena.game.scene.palette import Palette, rgb
from asharena.game.scene.paper import noise
from asharena.game.scene.simplify import block_error, block_least, simplified
from sim.space.layout import Layout
from sim.space.plane import area_distance, smoothstep
from sim.space.shapes import TERRAIN_CELL
from sim.space.terrain import blend, heights_at
from sim.specs.map import Paint

BEYOND = np.array([32.0, 64, 200, 380, 540, 700, 1000, 1400, 1900, 2500, 3200, 4000, 6000, 9000])
"""The distances from the edge at which the country beyond has vertices."""

TOLERANCE = 1.5
"""How far a vertex of the true ground may be from the drawn ground, in units."""


def blotches(x: np.ndarray, y: np.ndarray, size: float, seed: int) -> np.ndarray:
    """Smooth noise over the land, with a spread of about 1."""
    field = np.pad(noise((64, 64), 4, seed), (0, 1), "wrap")
    return blend(field, x * 4 / size % 64, y * 4 / size % 64)


class Land:
    """The shape of the ground as far as the horizon. Within the map it has the layout's heights."""

    def __init__(self, layout: Layout, palette: Palette) -> None:
        self.layout, self.palette = layout, palette
        inner = [np.arange(count) * TERRAIN_CELL for count in layout.heights.shape]
        # Each side has an odd number of vertices, to make whole blocks of two cells.
        self.axes = [np.r_[-BEYOND[::-1], axis, axis[-1] + BEYOND, [axis[-1] + 1e4][len(axis) % 2 :]] for axis in inner]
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
        """How deep within any of the paints points are. Paint that reaches the edge runs on beyond it."""
        width, length = self.layout.size
        at_edge = np.clip(x, 0, width), np.clip(y, 0, length)
        outside = self.outside(x, y)
        # Water widens as it goes, and a road dwindles away.
        depths = [
            outside * (0.04 if paint.look.endswith("water") else -0.05) - area_distance(paint, *at_edge)
            for paint in paints
        ]
        return np.max([np.full(len(x), -1e4), *depths], axis=0)

    def _shaped(self) -> np.ndarray:
        """As at the edge for a way past it, where a map may have scenery; then a plain and hills, or open water."""
        outside = self.outside(self.x, self.y)
        dry = smoothstep(-self.inside([p for p in self.layout.paint if p.look.endswith("water")], self.x, self.y) / 500)
        hills = np.clip(0.8 + 0.6 * blotches(self.x, self.y, 2600, 1), 0, None) * 260 * self.palette.peaks
        edge = heights_at(self.layout.heights, self.x, self.y)
        plain = np.median(edge[outside > 0])
        return edge + dry * (
            (plain - edge) * smoothstep((outside - 380) / 900) + hills * smoothstep((outside - 700) / 2600)
        )

    def triangles(self, depths: list[np.ndarray]) -> np.ndarray:
        """As few as keep the map's heights within `TOLERANCE`, and the edges of coats with these depths in place."""
        shape = self.heights.shape
        on_map = block_least(self.outside(self.x, self.y).reshape(shape)) == 0
        kept = on_map & (block_error(self.heights) > TOLERANCE)
        for depth in depths:
            kept |= (block_error(depth.reshape(shape)) > 5) & (block_least(np.abs(depth).reshape(shape)) < 20)
        return simplified(kept)

    def _steepest(self) -> np.ndarray:
        """The steepest slope from each vertex to a neighbour, so that a cliff is bare from foot to brink."""
        east = np.pad(np.abs(np.diff(self.heights, axis=0)) / np.diff(self.axes[0])[:, None], ((1, 1), (0, 0)))
        north = np.pad(np.abs(np.diff(self.heights, axis=1)) / np.diff(self.axes[1]), ((0, 0), (1, 1)))
        return np.hypot(np.maximum(east[1:], east[:-1]), np.maximum(north[:, 1:], north[:, :-1]))

    def turf_colours(self) -> np.ndarray:
        """Lush in hollows, dry on rises, bare on cliffs."""
        heights = self.heights.ravel()
        rise = np.clip((heights - np.median(self.layout.heights)) / 200, -0.6, 0.5)
        dryness = 0.42 * blotches(self.x, self.y, 800, 2) + 0.24 * blotches(self.x, self.y, 190, 3) + rise
        stops = np.array([rgb(code) for code in self.palette.ground])
        turf = np.column_stack([np.interp(dryness, [-1, 0, 1], channel) for channel in stops.T])
        slope = self._steepest().ravel()
        bare = smoothstep((slope / self.layout.spec.max_slope - 0.75) / 0.35)[:, None]
        return turf * (1 - bare) + np.array(rgb(self.palette.cliff)) * bare
