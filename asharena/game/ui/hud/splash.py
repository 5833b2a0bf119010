"""A painting that fills the window while there is no field, or none that may be seen."""

from functools import cache
from pathlib import Path

from panda3d.core import NodePath, Texture
from PIL import Image

from asharena.game.ui.hud.art import texture_of
from asharena.game.ui.hud.canvas import SPLASH, Canvas
from asharena.game.ui.hud.pen import Pen, Rect
from asharena.game.ui.hud.theme import WHITE

FILE = Path(__file__).with_name("splash.jpg")  # drawn by `python -m docs.tools.illustrate splash`


@cache
def _painting() -> Texture:
    with Image.open(FILE) as image:
        return texture_of(image.convert("RGBA"))


class Splash:
    """It lies over the scene and its labels, and under the panels."""

    def __init__(self, canvas: Canvas) -> None:
        self.node: NodePath = canvas.root.attach_new_node("splash", SPLASH)
        self._canvas = canvas
        self._size: tuple[int, int] | None = None

    def show(self, shown: bool) -> None:
        size = self._canvas.size if shown else None
        if size != self._size:
            self._size = size
            self.node.get_children().detach()
            if size:
                self._draw(*size)

    def _draw(self, width: int, height: int) -> None:
        """Cropped, not stretched."""
        painting, pen = _painting(), Pen(self.node, 1.0)
        zoom = max(width / painting.get_x_size(), height / painting.get_y_size())
        spare = (painting.get_x_size() * zoom - width, painting.get_y_size() * zoom - height)
        pen.picture(Rect(0, 0, width, height).inset(-spare[0] / 2, -spare[1] / 2), painting, WHITE)
        pen.finish()
