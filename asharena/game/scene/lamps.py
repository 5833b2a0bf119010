"""A map's lamps: their posts and lanterns, and the pools of light that shaders lay within each one's radius (B45)."""

import math
from collections.abc import Sequence

import numpy as np
from panda3d.core import NodePath, Texture, TransparencyAttrib

from asharena.game.scene.cameras import SUN
from asharena.game.scene.geometry import mesh, never_cull, quad_triangles
from asharena.game.scene.palette import Palette
from asharena.game.scene.paper import NO_LAMP, float_texture
from asharena.game.scene.shaders import program
from asharena.game.scene.solids import Solids
from asharena.game.scene.strokes import CORNERS
from sim.space.fixtures import PlacedLamp
from sim.space.layout import LOOKS, Layout
from sim.space.shapes import PlacedSolid

POST_HEIGHT, POST_WIDTH = 84.0, 4.0
FLAME_HEIGHT = POST_HEIGHT + 8
TEXEL = 12.0
MOST_TEXELS = 768  # a side


def lamplight(layout: Layout) -> Texture:
    """For each spot, its nearest lamp: the level distance over its radius, its height, and 1 over its radius."""
    columns, rows = (min(math.ceil(side / TEXEL), MOST_TEXELS) for side in layout.size)
    xs, ys = ((np.arange(count) + 0.5) * side / count for count, side in zip((columns, rows), layout.size, strict=True))
    texels = np.tile(NO_LAMP, (rows, columns, 1))
    for x, y, z, radius in layout.lamps:
        reach = NO_LAMP[0] * radius
        near = np.s_[
            slice(*np.searchsorted(ys, (y - reach, y + reach))), slice(*np.searchsorted(xs, (x - reach, x + reach)))
        ]
        away = np.hypot(xs[near[1]] - x, ys[near[0], None] - y) / radius
        nearer = away < texels[near][..., 0]
        texels[near][nearer] = 0, z, 1 / radius, 0
        texels[near][nearer, 0] = away[nearer]
    return float_texture("lamplight", texels)


def lamp_posts(lamps: Sequence[PlacedLamp], palette: Palette, thrifty: bool) -> NodePath:
    """They are too thin to matter, so the rules ignore them."""
    root, feet = NodePath("lamps"), np.array(lamps)[:, :3]
    posts = PlacedSolid.rows(len(feet))
    posts["x"], posts["y"], posts["bottom"], posts["top"] = *feet[:, :2].T, feet[:, 2] - 2, feet[:, 2] + POST_HEIGHT
    posts["cos"], posts["half_x"], posts["half_y"], posts["look"] = (
        1,
        POST_WIDTH / 2,
        POST_WIDTH / 2,
        LOOKS.index("bark"),
    )
    Solids(posts, palette, thrifty, lamplit=True).root.reparent_to(root)
    flames = np.repeat(feet + np.array([0, 0, FLAME_HEIGHT]), 4, axis=0)
    lanterns = never_cull(mesh("lanterns", quad_triangles(len(feet)), flames, layer=np.tile(CORNERS, (len(feet), 1))))
    lanterns.set_shader(program("lantern", *["THRIFTY"] * thrifty))
    lanterns.set_transparency(TransparencyAttrib.M_alpha)
    lanterns.set_depth_write(False)
    lanterns.hide(SUN)
    lanterns.reparent_to(root)
    return root
