"""The compass roses and bearing lines in the margins of the map view."""

import numpy as np
from panda3d.core import NodePath

from asharena.game.scene.geometry import mesh
from asharena.game.scene.palette import PAPER, rgb
from asharena.game.scene.shaders import program
from asharena.game.scene.strokes import WASHES, bundle, ribbon, rim, see_through
from sim.space.layout import Layout

SEPIA, MADDER = rgb("7d5a3c"), rgb("c2503a")
CLEAR_OF_THE_MAP = 400.0


def rose() -> NodePath:
    """Sixteen points of radius 1 or less, half inked and half bare, with north in red."""
    root, corners, colours, edges = NodePath("rose"), [], [], []
    for point in sorted(range(16), key=lambda point: -(point % 2) * 2 - (point % 4 == 2)):
        length = 0.55 if point % 2 else 0.72 if point % 4 else 1.0
        turns = np.radians(point * 22.5 + np.array([-45, 0, 45]))
        left, tip, right = np.c_[np.sin(turns), np.cos(turns), 0 * turns] * [[0.19], [length], [0.19]]
        corners += [0 * tip, tip, left, 0 * tip, right, tip]
        colours += [(*(SEPIA if point else MADDER), 1)] * 3 + [(*PAPER, 1)] * 3
        edges.append((right, tip))
    points = mesh("points", np.arange(len(corners)).reshape(-1, 3), np.array(corners), color=colours)
    see_through(points, program("drawing"), WASHES + 20).reparent_to(root)
    starts, ends = np.array(edges).transpose(1, 0, 2)
    bundle(starts + (ends - starts) * 0.3, ends, SEPIA, 1).reparent_to(root)
    root.children[-1].set_bin("fixed", WASHES + 21)
    for radius in (0.62, 0.68):
        ring = ribbon(rim(1) * radius, 1)
        ring.set_shader_input("tint", (*SEPIA, 1))
        ring.reparent_to(root)
    return root


def margins(layout: Layout) -> NodePath:
    """The lines lie below the ground, which hides them where they would cross the map."""
    root, (width, length), depth = NodePath("margins"), layout.size, layout.heights.min() - 30
    root.set_shader_input("tint", (1, 1, 1, 1))
    radius = 0.085 * max(layout.size)
    for x, north in ((-CLEAR_OF_THE_MAP - radius, 0.15), (width + CLEAR_OF_THE_MAP + radius, 0.47)):
        centre, bearings = np.array([x, north * length, depth]), rim(1)[:-1:2]
        bundle(centre + bearings * radius * 0.68, centre + bearings * radius * 22, (*SEPIA, 0.22), 1).reparent_to(root)
        drawn = rose()
        drawn.set_pos_hpr_scale(tuple(centre), (0, 0, 0), (radius,) * 3)
        drawn.set_depth_test(False)
        drawn.reparent_to(root)
    return root
