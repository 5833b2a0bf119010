"""Head-and-shoulders pictures of the figures, for the interface."""

from functools import lru_cache
from pathlib import Path

import numpy as np
from direct.showbase.ShowBase import ShowBase
from panda3d.core import NodePath, Point3, SamplerState, Texture, Vec3

from asharena.game.scene.cameras import snapshot
from asharena.game.scene.large_body import LargeBody, Platform
from asharena.game.scene.library import BODIES
from asharena.game.scene.palette import PALETTES, Colour
from asharena.game.scene.paper import Lighting
from asharena.game.scene.skinned_figure import FADE, SkinnedFigure


def portrait(base: ShowBase, model: str | Path, colour: Colour, size: int = 256) -> Texture:
    """A square picture on a clear ground. It needs no stage, and is drawn only once."""
    return _portrait(base, model, tuple(colour), size)


@lru_cache(maxsize=128)
def _portrait(base: ShowBase, model: str | Path, colour: tuple[float, ...], size: int) -> Texture:
    studio = NodePath("studio")
    Lighting(studio, PALETTES["meadow"], np.zeros((2, 2)), (32, 32)).frame[0] = (0, 0, 1, 200)
    studio.set_shader_input("sun", Vec3(-0.7, 0.45, 0.55).normalized())
    if isinstance(model, str) and model in BODIES:
        LargeBody(Platform(studio, "high"), model, colour)
        height, ahead, width = BODIES[model].portrait
        middle = Point3(0, ahead, height)
        eye = middle + Vec3(0.5, 0.83, 0.24) * 3 * width
    else:
        figure = SkinnedFigure(model, colour, "high")
        figure.root.reparent_to(studio)
        at_ease = ("idle", 0.0)
        figure.pose(at_ease, at_ease, at_ease, at_ease, FADE)
        eye, middle = Point3(36, 104, 65), Point3(0, 0, 63.5)
    picture = snapshot(base, studio, eye, middle, 19, (size, size))
    picture.minfilter = SamplerState.FT_linear_mipmap_linear
    return picture
