"""The load menu."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from asharena.game.screens.menu import Entry, Menu
from asharena.paths import saves_folder
from asharena.records import RecordError, Recording, SaveEntry, list_saves

if TYPE_CHECKING:
    from asharena.game.app import App


def load(app: "App", path: Path) -> None:
    """Play on from a save, or say why not and stay as things are."""
    try:
        recording = Recording.load(path)
    except RecordError as error:
        app.notify(str(error))
    else:
        app.open_battle(recording)


def describe(save: SaveEntry) -> str:
    summary = save.summary
    if summary is None:
        return ""
    return f"{summary.title}: {'over' if summary.over else f'phase {summary.phase}'}."


class Saves(Menu):
    title = "Load a battle"
    width = 560

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._saves = list_saves(saves_folder())

    def entries(self) -> list[Entry]:
        entries = [
            Entry(
                save.name,
                partial(load, self.app, save.path),
                "cannot be read" if save.problem else f"{save.modified:%d %b %Y, %H:%M}",
                note=describe(save),
                why_not=save.problem,
            )
            for save in self._saves
        ]
        return [*entries, Entry("Back", self.back, note="" if entries else f"There are no saves in {saves_folder()}.")]
