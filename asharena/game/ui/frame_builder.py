"""Turns what the modes and overlays describe into the next frame: panels, key bar, marks and camera."""

import weakref
from collections.abc import Callable
from functools import partial

from asharena.game.ui.app import BaseApp
from asharena.game.ui.controls import pad
from asharena.game.ui.hud.canvas import Bar
from asharena.game.ui.hud.keybar import key_bar
from asharena.game.ui.hud.splash import Splash
from asharena.game.ui.hud.theme import GOLD
from asharena.game.ui.hud.tooltip import Tooltip
from asharena.game.ui.hud.widgets import MIDDLE, Box, Panel, Text
from asharena.game.ui.mode import Mode
from asharena.game.ui.pointer import Pointer

HEADROOM = 100  # points that the scene gives up to a card at the top, such as a lesson's


class FrameBuilder:
    def __init__(self, app: BaseApp, pointer: Pointer) -> None:
        self.tooltip = Tooltip(app.canvas)
        self.splash = Splash(app.canvas)
        self._app, self._canvas, self._pointer = app, app.canvas, pointer
        self._stale: dict[Callable[[], None], None] = {}  # an ordered set
        self._panels: list[Panel] = []
        self._bar: Bar = lambda room, scale: None
        self._camera_mode: weakref.ref[Mode] | None = None  # weak, or a closed mode would keep its field in memory

    def refresh(self) -> None:
        self._stale |= dict.fromkeys((self._compose_marks, self._compose_panels, self._compose_bar))

    def reset(self) -> None:
        """Another mode is on top."""
        self._panels = []
        self._canvas.reset()
        self.refresh()

    def compose(self, gradually: bool = False) -> None:
        """Draw again whatever is stale, or if `gradually` only the part that has waited longest."""
        for part in list(self._stale)[: 1 if gradually else None]:
            del self._stale[part]
            part()

    def frame(self, dt: float) -> None:
        """Make the next frame ready."""
        app = self._app
        if self._canvas.suit(app.settings.text_size, app.settings.colour_blind):
            self.refresh()
        self.compose(gradually=app.mode.in_motion)
        self._film(dt)
        self._canvas.fill_gauges()
        hidden = any(mode.hides_field for mode in app.modes)
        self.splash.show(hidden)
        labels = app.field.label_layer if app.field and not hidden else None
        self.tooltip.update(None if self._pointer.steering else app.inputs.pointer, labels, dt)

    def _compose_panels(self) -> None:
        app = self._app
        if app.field:
            app.field.begin_panels()
        self._panels = app.mode.panels()
        for overlay in app.overlays:
            self._panels = overlay.panels(self._panels)
        if app.notice:
            words = Text(app.notice, 17, width=470, lines=5, align=MIDDLE, snug=True)
            self._panels = [*self._panels, Panel("top", Box(words, "card", GOLD, (14, 6)))]
        self._lay_out()

    def _compose_bar(self) -> None:
        app = self._app
        bindings = pad.on_buttons(app.bindings()) if app.on_pad else app.bindings()
        self._bar = partial(key_bar, bindings, app.inputs.cap)
        self._lay_out()

    def _lay_out(self) -> None:
        scale = self._canvas.scale
        self._canvas.show(self._panels, self._bar)
        if self._canvas.scale != scale:  # some marks have labels
            self._stale[self._compose_marks] = None
        self._pointer.light()

    def _compose_marks(self) -> None:
        app = self._app
        if app.field:
            asked = (mode.sketches() for mode in reversed(app.modes))
            marks = next((sketches for sketches in asked if sketches is not None), [])
            app.field.draw([*marks, *(mark for overlay in app.overlays for mark in overlay.sketches())])

    def _film(self, dt: float) -> None:
        app, field = self._app, self._app.field
        if field is None:
            return
        top = (each.widget for each in self._panels if each.anchor == "top")
        has_card = any(isinstance(widget, Box) and widget.skin == "sheet" for widget in top)
        field.begin_frame((HEADROOM if has_card else -app.mode.footroom) / self._canvas.height)
        for mode in reversed(app.modes):
            if pose := mode.pose():
                if not self._camera_mode or self._camera_mode() is not mode:
                    self._camera_mode = weakref.ref(mode)
                    field.glide()
                field.film(pose, dt)
                return
