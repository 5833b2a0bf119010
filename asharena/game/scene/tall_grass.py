"""Foliage with the look `grass`, drawn as blades that stand as high as it does (B44)."""

from typing import cast

import numpy as np
from numpy.typing import NDArray
from panda3d.core import BoundingSphere, LODNode, NodePath, Texture

from asharena.game.scene.cameras import SUN
from asharena.game.scene.geometry import DrawOrder, draw_in_order, mesh
from asharena.game.scene.land import Land, blotches
from asharena.game.scene.palette import rgb
from asharena.game.scene.paper import float_texture
from asharena.game.scene.shaders import program
from sim.core.rows import Rows
from sim.space.layout import LOOKS, Layout, Shape
from sim.space.plane import cells_near, obstacle_distance
from sim.space.shapes import TERRAIN_CELL, PlacedSolid

STRAW = rgb("e2d384")
PATCH = 384.0  # the side of a square that is drawn, thinned or skipped as one
MOST_BLADES = 120_000
# From each distance on: the area that a blade has to itself, and its half width.
FINE = ((0, 34, 1.5), (700, 130, 3.2))
THRIFTY = ((0, 120, 2.6), (420, 620, 5.5))


def grass_of(layout: Layout) -> NDArray[np.intp]:
    """The indexes of the solids that are drawn so."""
    solids = layout.solids
    return np.flatnonzero(solids["foliage"] & (solids["look"] == LOOKS.index("grass")))


def grass_heights(layout: Layout) -> np.ndarray:
    """For each cell of the terrain, the height of the lasting grass that grows from the ground there."""
    grass, heights = grass_of(layout), np.zeros(layout.heights[1:, 1:].shape)
    shapes, solids = layout.outlines[grass], layout.solids[grass]
    for owner, i, j in cells_near(shapes, 0, TERRAIN_CELL, heights.shape):
        inside = obstacle_distance(shapes[owner], (i + 0.5) * TERRAIN_CELL, (j + 0.5) * TERRAIN_CELL) <= 0
        inside &= (solids["bottom"][owner] <= layout.heights[i, j] + TERRAIN_CELL) & ~solids["breakable"][owner]
        heights[i[inside], j[inside]] = (solids["top"][owner] - layout.heights[i, j])[inside]
    return np.maximum(heights, 0)


def grass_texture(layout: Layout) -> Texture:
    """The same, for the shaders of marks."""
    return float_texture("tall_grass", np.repeat(grass_heights(layout).T[..., None], 4, axis=2))


def depth_in_grass(land: Land) -> np.ndarray:
    """For each vertex of the land, about how far inside that grass it is."""
    covered = np.pad(grass_heights(land.layout) > 0, 1).astype(float)
    share = (covered[1:, 1:] + covered[:-1, 1:] + covered[1:, :-1] + covered[:-1, :-1]) / 4
    depth, first = np.full(land.heights.shape, -TERRAIN_CELL), int(np.searchsorted(land.axes[0], 0))
    depth[first : first + share.shape[0], first : first + share.shape[1]] = (2 * share - 1) * TERRAIN_CELL
    return depth.ravel()


class TallGrass:
    """The blades under `root`. Far patches have fewer and broader ones."""

    def __init__(self, land: Land, thrifty: bool) -> None:
        self.root = NodePath("tall grass")
        self.solids = frozenset(grass_of(land.layout).tolist())
        self._land, self._levels = land, THRIFTY if thrifty else FINE
        self._standing: frozenset[int] = frozenset()
        self.root.set_shader(program("grass", *["THRIFTY"] * thrifty))
        self.root.set_two_sided(True)
        self.root.hide(SUN)
        draw_in_order(self.root, DrawOrder.STANDING)

    def show_all_but(self, removed: frozenset[int]) -> None:
        if (standing := self.solids - removed) == self._standing:
            return
        self._standing = standing
        self.root.node().remove_all_children()
        solids = self._land.layout.solids[sorted(standing)]
        thinning = max(1.0, 4 * (solids["half_x"] * solids["half_y"]).sum() / self._levels[0][1] / MOST_BLADES)
        levels = [self._blades(solids, area * thinning, width * thinning**0.5) for _, area, width in self._levels]
        for patch in sorted(levels[0]):
            switch, near = LODNode("patch"), levels[0][patch]
            bounds = cast(BoundingSphere, near.get_bounds())
            switch.center = bounds.center
            edge = bounds.radius + self._levels[1][0]
            switch.add_switch(edge, 0)
            switch.add_switch(1e9, edge)
            path = self.root.attach_new_node(switch)
            near.reparent_to(path)
            levels[1].get(patch, NodePath("bare")).reparent_to(path)

    def _blades(self, solids: Rows[PlacedSolid], area: float, half_width: float) -> dict[tuple[int, int], NodePath]:
        """A triangle for each, whose foot the shader spreads toward the eye; by patch."""
        chance, land = np.random.default_rng(5), self._land
        counts = np.ceil(4 * solids["half_x"] * solids["half_y"] / area).astype(int)
        owners = np.asarray(solids)[np.repeat(np.arange(len(solids)), counts)]
        along, across = chance.uniform(-1, 1, (2, len(owners)))
        inside = (owners["shape"] < Shape.CYLINDER) | (np.hypot(along, across) <= 1)
        owners, along, across = owners[inside], (along * owners["half_x"])[inside], (across * owners["half_y"])[inside]
        x = owners["x"] + along * owners["cos"] - across * owners["sin"]
        y = owners["y"] + along * owners["sin"] + across * owners["cos"]
        roots = np.c_[x, y, np.maximum(land.height(x, y), owners["bottom"]) - 1]
        height = np.maximum(owners["top"] - roots[:, 2], 1) * chance.uniform(0.8, 1.15, len(x))
        lean = np.c_[chance.normal((0.08, 0.04), 0.15, (len(x), 2)), np.ones(len(x))] * height[:, None]
        points = np.stack([roots, roots, roots + lean], axis=1)
        layers = np.tile([(-half_width, 0.0, 0.0), (half_width, 0, 0), (0, 1, 0)], (len(x), 1, 1))
        layers[:, 2, 2] = height
        lush = np.array(rgb(land.palette.ground[0]))
        dryness = np.clip(0.62 + 0.22 * blotches(x, y, 260, 7) + chance.normal(0, 0.2, len(x)), 0, 1)[:, None]
        tips = (lush + (np.array(STRAW) - lush) * dryness) * chance.uniform(1.0, 1.14, (len(x), 1))
        feet = (0.65 * lush + 0.35 * tips) * np.array([0.7, 0.76, 0.74]) * chance.uniform(0.9, 1.15, (len(x), 1))
        colours, patches = np.stack([feet, feet, tips], axis=1), (roots[:, :2] // PATCH).astype(int)
        nodes = {}
        for east, north in np.unique(patches, axis=0).tolist():
            own = (patches == (east, north)).all(axis=1)
            vertex, layer, colour = (column[own].reshape(-1, 3) for column in (points, layers, colours))
            nodes[east, north] = mesh(
                "blades", np.arange(len(vertex)).reshape(-1, 3), vertex, layer=layer, color=colour
            )
        return nodes
