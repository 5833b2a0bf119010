"""Turns the mouse's motion and buttons into presses on panels, clicks on the scene, drags and hovering."""

import math
from collections.abc import Callable

from asharena.game.ui.app import BaseApp
from asharena.game.ui.controls.inputs import LEFT, Pixel
from asharena.game.ui.hud.widgets import Box

HOVER_TICKS = 4  # previews follow the pointer this often, since one may cost several frames' time
DRAG_SLOP = 6  # points that the pointer may slip during a click


class Pointer:
    def __init__(self, app: BaseApp, redraw: Callable[[], None]) -> None:
        """`redraw` brings the panels up to date, so that a click meets what the mode now offers."""
        self._redraw = redraw
        self._app, self._inputs, self._canvas = app, app.inputs, app.canvas
        self._hovered: Pixel | None = None
        self._next_hover = 0
        self._held: tuple[str, float] | None = None  # the button that went down on the scene, and its travel since

    @property
    def steering(self) -> bool:
        """Whether it should be captured. It is not while it holds down a key of the key bar."""
        return self._app.mode.steers and self._inputs.clicked_key is None

    def let_go(self) -> None:
        """A button that is down makes neither a click nor a drag."""
        self._held = None

    def follow(self) -> None:
        """Pass this frame's motion on to the top mode."""
        app, pixel = self._app, self._inputs.pointer
        right, down = (part / self._canvas.scale for part in self._inputs.take_motion())
        if self._held and not self._inputs.held(self._held[0]):
            self._held = None
        if self._held:
            self._held = self._held[0], self._held[1] + math.hypot(right, down)
        if self.steering or (self._held and self._held[1] > DRAG_SLOP):
            if right or down:
                app.mode.drag(right, down)
        elif pixel != self._hovered and app.ticks >= self._next_hover:
            self._hovered, self._next_hover = pixel, app.ticks + HOVER_TICKS
            box = self.light()
            app.mode.hover(pixel if pixel and not self._canvas.covers(pixel) else None)
            if box and box.hover:
                box.hover()

    def light(self) -> Box | None:
        """Light up what a click would press, and return the box that is pointed at."""
        found = self._canvas.box_at(self._inputs.pointer) if self._inputs.pointer else None
        self._canvas.glow(found[1] if found and (found[0].key or found[0].press) else None)
        return found[0] if found else None

    def button(self, button: str, down: bool) -> None:
        app, pixel = self._app, self._inputs.pointer
        if down and pixel and button == LEFT and self._canvas.covers(pixel):
            self._press_box(pixel)
        elif down:
            self._held = button, 0.0
        elif button == LEFT and self._inputs.clicked_key:
            self._inputs.release(self._inputs.clicked_key)
            self._inputs.clicked_key = None
        elif self._held and self._held[0] == button:
            clicked, self._held = self._held[1] <= DRAG_SLOP, None
            if clicked and button != LEFT:
                app.press(button)
            elif clicked and pixel and not self.steering:
                app.mode.click(pixel)
                app.refresh()

    def _press_box(self, pixel: Pixel) -> None:
        self._redraw()
        found = self._canvas.box_at(pixel)
        if found and found[0].key:
            self._inputs.clicked_key = found[0].key
            self._inputs.press_now(found[0].key)
        elif found and found[0].press:
            self._app.sound.play("click")
            found[0].press()
            self._app.refresh()
