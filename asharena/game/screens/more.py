"""For a gamepad: the present mode's keys that have no button, as a menu."""

from collections import Counter
from functools import partial
from typing import TYPE_CHECKING

from asharena.game.controls.bindings import Binding
from asharena.game.controls.inputs import CAPS
from asharena.game.screens.menu import Entry, Menu

if TYPE_CHECKING:
    from asharena.game.app import App


class More(Menu):
    anchor = "right"
    width = 320
    rows = 12
    note_lines = 2

    def __init__(self, app: "App", bindings: list[Binding]) -> None:
        super().__init__(app)
        self._bindings = bindings

    def entries(self) -> list[Entry]:
        shared = Counter(binding.label for binding in self._bindings)
        return [
            Entry(
                binding.label + f" {CAPS.get(binding.key, binding.key)}" * (shared[binding.label] > 1),
                partial(self._press, binding.key),
                "on" * binding.on,
                why_not=binding.why_not,
            )
            for binding in self._bindings
        ]

    def _press(self, key: str) -> None:
        self.back()
        self.app.press(key)
