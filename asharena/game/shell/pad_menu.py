"""For a gamepad: the present mode's keys that have no button, as a menu."""

from collections import Counter
from functools import partial

from asharena.game.ui.app import BaseApp
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.controls.inputs import CAPS
from asharena.game.ui.menu import Entry, Menu


class PadMenu(Menu):
    anchor = "right"
    width = 320
    rows = 12
    note_lines = 2

    def __init__(self, app: BaseApp, bindings: list[Binding]) -> None:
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
