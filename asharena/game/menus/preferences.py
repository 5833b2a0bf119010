"""The settings menus. A change applies at once, and is kept."""

from collections.abc import Mapping
from typing import Any

from asharena.game.menus.rebinding import Buttons, Keys
from asharena.game.ui.app import BaseApp
from asharena.game.ui.menu import Entry, Menu, neighbour
from asharena.game.ui.settings import PAUSES
from asharena.game.ui.window import set_fullscreen

QUALITIES = {"auto": "Automatic", "low": "Low", "high": "High"}
SWITCH = {False: "Off", True: "On"}


def _percentages(*shares: float) -> dict[float, str]:
    return {share: f"{share:.0%}" for share in shares}


SPEEDS = _percentages(0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0)
TEXT_SIZES = _percentages(0.8, 0.9, 1.0, 1.15, 1.3, 1.5)
VOLUMES = _percentages(*(tenths / 10 for tenths in range(11))) | {0.0: "Silent"}


def toggle_fullscreen(app: BaseApp) -> None:
    app.prefer(fullscreen=not app.settings.fullscreen)
    set_fullscreen(app.base, app.settings.fullscreen)


class _Page(Menu):
    width = 480
    note_lines = 2

    def switch(self, label: str, name: str, options: Mapping[Any, str], note: str = "") -> Entry:
        """Steps through the options, and round."""
        present = getattr(self.app.settings, name)
        return Entry(
            label, None, options[present], lambda step: self._set(name, neighbour(list(options), present, step)), note
        )

    def scale(self, label: str, name: str, options: Mapping[float, str], note: str = "") -> Entry:
        """Steps up and down, and stops at the ends. The file may hold a value between two options."""
        present = getattr(self.app.settings, name)

        def step(step: int) -> None:
            onward = [each for each in options if (each - present) * step > 0]
            self._set(name, min(onward, key=lambda each: abs(each - present), default=present))

        return Entry(label, None, options.get(present, f"{present:.0%}"), step, note)

    def _set(self, name: str, value: object) -> None:
        self.app.prefer(**{name: value})
        set_fullscreen(self.app.base, self.app.settings.fullscreen)


class Preferences(_Page):
    title = "Settings"

    def entries(self) -> list[Entry]:
        quality = "Automatic is low on software rendering. Takes effect when a battle next starts or loads."
        return [
            self.switch("Auto-pause", "pause", PAUSES, "When the game stops to explain reaction fire."),
            self.scale("Volume", "volume", VOLUMES, "Of all sound, music included."),
            self.scale("Music", "music_volume", VOLUMES, "How loud it is beside the other sounds."),
            self.scale(
                "Text size", "text_size", TEXT_SIZES, "Each screen grows as far toward this as it has room for."
            ),
            self.switch("Colour-blind sides", "colour_blind", SWITCH, "Sides differ in shape, and in safe colours."),
            self.switch("Reduced motion", "reduced_motion", SWITCH, "The camera cuts, and the scenery keeps still."),
            self.switch("Picture quality", "quality", QUALITIES, quality),
            self.switch("Window", "fullscreen", {False: "Windowed", True: "Full screen"}, "Alt+Enter switches too."),
            Entry("Controls", lambda: self.app.push(Controls(self.app)), note="Mouse, gamepad and keys."),
            Entry("Done", self.back),
        ]


class Controls(_Page):
    title = "Controls"

    def entries(self) -> list[Entry]:
        steering = {True: "While moving", False: "Only by dragging"}
        pad = self.app.inputs.pad_name
        found = f"Connected: {pad}. Press any of its buttons to use it." if pad else "None is connected."
        return [
            self.switch("Mouse turns the view", "mouse_steers", steering, "Dragging always turns it."),
            self.scale("Mouse speed", "mouse_speed", SPEEDS, "How far the view turns for the mouse or a stick."),
            self.switch("Mouse up and down", "invert_mouse", {False: "Usual", True: "Inverted"}, "For a stick too."),
            self.switch("Gamepad", "gamepad", SWITCH, found),
            Entry("Keys", lambda: self.app.push(Keys(self.app)), note="Choose your own."),
            Entry("Gamepad buttons", lambda: self.app.push(Buttons(self.app)), note="Choose your own."),
            Entry("Done", self.back),
        ]
