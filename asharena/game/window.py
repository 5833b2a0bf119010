"""Opening the one window, or offscreen buffer, that a process may have."""

import os
import sys

from direct.showbase.ShowBase import ShowBase
from panda3d.core import GraphicsWindow, WindowProperties, load_prc_file_data

from asharena.game.errors import NoDisplayError
from asharena.game.hud.theme import SHADE
from asharena.game.scene.display import PRC
from asharena.game.sound.speaker import hushed

WINDOW_SIZE = (1280, 720)
QUIET = """
window-title Asharena
notify-level-audio fatal
notify-level-openalAudio fatal
print-pipe-types 0
notify-level-device fatal
notify-level-display fatal
notify-level-egldisplay fatal
notify-level-x11display fatal
notify-level-text error
notify-level-ShowBase error
"""


def open_window(size: tuple[int, int] = WINDOW_SIZE, offscreen: bool = False) -> ShowBase:
    """Start Panda3D. Raises NoDisplayError if it cannot draw with shaders."""
    linux = sys.platform == "linux"
    if linux and not offscreen and not os.environ.get("DISPLAY"):
        raise NoDisplayError("There is no display to open a window on: DISPLAY is not set.")
    module = "p3headlessgl" if linux and offscreen else "pandagl"
    load_prc_file_data("", f"{PRC}{QUIET}load-display {module}\nwin-size {size[0]} {size[1]}")
    load_prc_file_data("", f"audio-library-name {'null' if offscreen else 'p3openal_audio'}")
    with hushed():
        base = ShowBase(windowType="none")
    base.windowType = "offscreen" if offscreen else "onscreen"
    try:
        base.make_default_pipe(printPipeTypes=False)
        base.open_default_window(size=None if offscreen else _on_screen(base, size), requireWindow=False)
    except Exception as error:  # Panda3D raises a bare Exception when it finds no way to draw.
        base.destroy()
        raise NoDisplayError(f"No window could be opened: {error}") from None
    if base.win is None or not base.win.get_gsg().supports_glsl:
        base.destroy()
        raise NoDisplayError("No window with OpenGL 3.2 could be opened. Check the display and its graphics driver.")
    base.disable_mouse()
    base.set_background_color(*SHADE)
    return base


def set_fullscreen(base: ShowBase, fullscreen: bool) -> None:
    """Fill the screen, or return to a window of the usual size. An offscreen buffer stays as it is."""
    if not isinstance(base.win, GraphicsWindow) or base.win.is_fullscreen() == fullscreen:
        return
    wanted = WindowProperties()
    wanted.set_fullscreen(fullscreen)
    wanted.set_size(*(_screen_size(base) if fullscreen else _on_screen(base, WINDOW_SIZE)))
    base.win.request_properties(wanted)


def _screen_size(base: ShowBase) -> tuple[int, int]:
    return base.pipe.get_display_width(), base.pipe.get_display_height()


def _on_screen(base: ShowBase, size: tuple[int, int]) -> tuple[int, int]:
    """The size, cut down to a smaller screen. Some systems do not know their screen's, and give 0."""
    width, height = (min(wanted, most or wanted) for wanted, most in zip(size, _screen_size(base), strict=True))
    return width, height
