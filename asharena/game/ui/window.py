"""The one window, or offscreen buffer, that a process may have."""

import math
import os
import sys

from direct.showbase.ShowBase import ShowBase
from panda3d.core import GraphicsWindow, RenderState, TransformState, WindowProperties, load_prc_file_data

from asharena.game.errors import NoDisplayError, ShaderError
from asharena.game.scene.display import PRC
from asharena.game.scene.shaders import take_failures
from asharena.game.ui.hud.theme import SHADE
from asharena.game.ui.speaker import hushed

WINDOW_SIZE = (1280, 720)  # at a display zoom of 100%
MOST_OF_SCREEN = 0.85  # that zoom may make the window fill, which leaves room for a title bar and a task bar
ANY_CASE = "vfs-case-sensitive 0\n"  # or on Windows a file "does not exist" unless its path has each letter's true case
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
    load_prc_file_data("", f"{PRC}{QUIET}{ANY_CASE}load-display {module}\nwin-size {size[0]} {size[1]}")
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


def draw_frame(base: ShowBase) -> None:
    """Raises ShaderError if the driver refused a shader, which would otherwise leave its part of the picture blank."""
    base.graphicsEngine.render_frame()
    TransformState.garbage_collect()
    RenderState.garbage_collect()
    if failed := take_failures():
        driver = base.win.get_gsg()
        raise ShaderError(
            f"The graphics driver could not compile {', '.join(failed)}, so the field cannot be drawn.\n"
            f"A newer driver may help. This one is {driver.driver_renderer}, with OpenGL {driver.driver_version}."
        )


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
    return fitted(size, _screen_size(base), base.pipe.get_display_zoom())


def fitted(size: tuple[int, int], screen: tuple[int, int], zoom: float) -> tuple[int, int]:
    """The size in physical pixels: enlarged by the desktop's zoom as far as there is room, and cut to a small screen.

    Some systems do not know their screen's size, and give 0.
    """
    room = [MOST_OF_SCREEN * most / wanted for wanted, most in zip(size, screen, strict=True) if most]
    zoom = max(min([zoom, *room]), 1)
    width, height = (round(min(wanted * zoom, most or math.inf)) for wanted, most in zip(size, screen, strict=True))
    return width, height
