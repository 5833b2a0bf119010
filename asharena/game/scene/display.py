"""What the scene needs from the window, and how much drawing the machine can afford."""

from typing import Literal

from direct.showbase.ShowBase import ShowBase

Quality = Literal["low", "high"]

PRC = """
gl-version 3 2
depth-bits 24
textures-power-2 none
model-cache-dir
notify-level-glgsg error
"""
"""Panda3D settings to load before the window opens."""

SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swrast", "swiftshader", "software", "basic render")


def best_quality(base: ShowBase) -> Quality:
    """Low where the processor does the drawing, otherwise high."""
    renderer = base.win.get_gsg().driver_renderer.lower()
    return "low" if any(name in renderer for name in SOFTWARE_RENDERERS) else "high"
