"""The one ShowBase that a process may have, shared by every test that draws."""

import os
import sys

import pytest
from direct.showbase.ShowBase import ShowBase
from panda3d.core import load_prc_file_data

from asharena.game.scene.display import PRC

DISPLAY = "p3headlessgl" if sys.platform == "linux" else "pandagl"
OFFSCREEN = f"""
load-display {DISPLAY}
window-type offscreen
win-size 640 360
audio-library-name null
print-pipe-types 0
notify-level-device fatal
notify-level-egldisplay error
"""


@pytest.fixture(scope="session")
def base():
    load_prc_file_data("", PRC + OFFSCREEN)
    showbase = ShowBase(windowType="none")
    showbase.windowType = "offscreen"
    try:
        showbase.open_default_window()
    except Exception as error:  # Panda3D raises a bare Exception when no window opens.
        reason = f"no OpenGL 3.2 window could be opened: {error}"
    else:
        reason = "" if showbase.win and showbase.win.get_gsg().supports_glsl else "OpenGL with shaders is missing"
    if reason:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    showbase.disable_mouse()
    yield showbase
    showbase.destroy()
