"""The settings menu."""

from collections.abc import Mapping
from typing import Any

from asharena.game.screens.menu import Entry, Menu, neighbour
from asharena.game.window import set_fullscreen

PAUSES = {"every": "Every reaction", "new_shooter": "Each new shooter", "hits": "Hits only", "never": "Never"}
SPEEDS = {speed: f"{speed:.0%}" for speed in (0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0)}
QUALITIES = {"auto": "Automatic", "low": "Low", "high": "High"}


class Preferences(Menu):
    title = "Settings"
    width = 480

    def entries(self) -> list[Entry]:
        steering = {True: "While moving", False: "Only by dragging"}
        return [
            self._entry("Auto-pause", "pause", PAUSES, "When the game stops to explain reaction fire."),
            self._entry("Mouse turns the view", "mouse_steers", steering, "Dragging always turns it."),
            self._entry("Mouse speed", "mouse_speed", SPEEDS, "How far the view turns for a move of the mouse."),
            self._entry("Mouse up and down", "invert_mouse", {False: "Usual", True: "Inverted"}),
            self._entry("Picture quality", "quality", QUALITIES, "Takes effect when a battle next starts or loads."),
            self._entry("Window", "fullscreen", {False: "Windowed", True: "Full screen"}),
            Entry("Done", self.back),
        ]

    def _entry(self, label: str, name: str, options: Mapping[Any, str], note: str = "") -> Entry:
        present = getattr(self.app.settings, name)
        shown = options.get(present, str(present))
        return Entry(label, None, shown, lambda step: self._set(name, neighbour(list(options), present, step)), note)

    def _set(self, name: str, value: object) -> None:
        setattr(self.app.settings, name, value)
        set_fullscreen(self.app.base, self.app.settings.fullscreen)
        try:
            self.app.settings.save()
        except OSError as error:
            self.app.notify(f"The setting applies now, but could not be saved: {error}")
