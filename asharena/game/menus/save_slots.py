"""A campaign's save slots. Each holds either a camp or a battle."""

import contextlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

from asharena.game.menus.saves import describe, every_save
from asharena.game.ui.app import BaseApp
from asharena.game.ui.menu import Confirm, Entry, Menu
from asharena.records import RecordError, save_path, storage
from asharena.warband.saves import camp_path, require_replaceable

SLOTS = tuple(f"Slot {number}" for number in range(1, 9))
HOLDS = "A slot holds a camp, or a battle in progress."


class SaveSlots(Menu):
    title = "Save the campaign"
    width = 480
    note_lines = 2

    def __init__(self, app: BaseApp, suffix: str, write: Callable[[Path], object]) -> None:
        """`write` raises `RecordError`."""
        super().__init__(app)
        self._suffix, self._write, self._depth = suffix, write, len(app.modes)
        self._held = {save.name: save for save in reversed(every_save(app.content))}

    def entries(self) -> list[Entry]:
        return [
            *map(self._entry, SLOTS),
            Entry("Back", self.back, note=HOLDS),
        ]

    def _entry(self, slot: str) -> Entry:
        app, held, save = self.app, self._held.get(slot), partial(self._save, slot)
        if held is None:
            return Entry(slot, save, "empty", note=HOLDS)
        words = held.problem or describe(held)
        ask = Confirm(app, f"Replace {slot.lower()}?", words, "Replace it", save)
        return Entry(slot, lambda: app.push(ask), f"{held.modified:%d %b %Y, %H:%M}", note=words)

    def _save(self, slot: str) -> None:
        path = save_path(slot).with_suffix(self._suffix)
        try:
            storage.require_replaceable(save_path(slot))  # whichever of the two it holds will be gone
            require_replaceable(camp_path(slot))
            self._write(path)
        except RecordError as error:
            self.app.notify(str(error))
            return
        for older in {save_path(slot), camp_path(slot)} - {path}:
            with contextlib.suppress(OSError):
                older.unlink()
        self.app.pop(down_to=self._depth)
        self.app.notify(f"Saved in {slot.lower()}.")
