"""Rain and snow in the air (B45)."""

import numpy as np
from panda3d.core import NodePath, TransparencyAttrib

from asharena.game.scene.cameras import SUN
from asharena.game.scene.geometry import mesh, never_cull, quad_triangles
from asharena.game.scene.moods import Mood
from asharena.game.scene.shaders import program
from asharena.game.scene.strokes import CORNERS

DROPS = 2600
THRIFTY_SHARE = 0.35


def falling(mood: Mood, thrifty: bool) -> NodePath:
    """What falls from this sky, if anything. It moves by the stage's clock, so it hangs still when that does."""
    if mood.falling is None:
        return NodePath("nothing falls")
    count = round(DROPS * (THRIFTY_SHARE if thrifty else 1))
    numbers = np.repeat(np.random.default_rng(4).uniform(size=(count, 4)), 4, axis=0)
    places = np.c_[np.tile(CORNERS, (count, 1)), numbers[:, 3]]
    path = never_cull(mesh(mood.falling, quad_triangles(count), numbers[:, :3], layer=places))
    path.set_shader(program("falling", mood.falling.upper()))
    path.set_transparency(TransparencyAttrib.M_alpha)
    path.set_two_sided(True)
    path.set_depth_write(False)
    path.hide(SUN)
    return path
