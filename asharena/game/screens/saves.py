"""The load menu."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from asharena.game.controls.bindings import Binding
from asharena.game.hud.widgets import MIDDLE, Text, Widget
from asharena.game.review.viewer import watch_file
from asharena.game.screens.menu import Entry, Menu
from asharena.paths import saves_folder
from asharena.records import RecordError, Recording, SaveEntry, list_saves
from asharena.warband import saves as camps
from sim.specs.content import Content

if TYPE_CHECKING:
    from asharena.game.app import App


def load(app: "App", path: Path) -> None:
    """Play on from a save, or say why not and stay as things are."""
    try:
        saved = camps.read_camp(app.content, path) if path.suffix == camps.SUFFIX else Recording.load(path)
    except RecordError as error:
        app.notify(str(error))
    else:
        app.open_battle(saved) if isinstance(saved, Recording) else app.open_camp(saved)


def every_save(content: Content) -> list[SaveEntry | camps.CampEntry]:
    """The battles and the camps, newest first."""
    saves: list[SaveEntry | camps.CampEntry] = [*camps.list_camps(content), *list_saves()]
    return sorted(saves, key=lambda save: save.modified, reverse=True)


def can_go_on(save: SaveEntry | camps.CampEntry) -> bool:
    """A mission that is over still has its debriefing to come."""
    if isinstance(save, camps.CampEntry):
        return bool(save.warband and save.warband.open_missions)
    return bool(save.summary and (save.summary.mission or not save.summary.over))


def describe(save: SaveEntry | camps.CampEntry) -> str:
    if isinstance(save, camps.CampEntry):
        return save.describe()
    summary = save.summary
    if summary is None:
        return ""
    return f"{summary.title}: {'over' if summary.over else f'phase {summary.phase}'}."


class Saves(Menu):
    width = 500

    def __init__(self, app: "App", watching: bool = False) -> None:
        super().__init__(app)
        self.title = "Watch a replay" if watching else "Load a game"
        self._watching = watching
        self._saves = [save for save in every_save(app.content) if isinstance(save, SaveEntry) or not watching]

    def preamble(self) -> list[Widget]:
        words = f"Nothing has been saved yet. Saves are kept in {saves_folder()}."
        return [] if self._saves else [Text(words, 17, width=self.width, lines=4, align=MIDDLE)]

    def bindings(self) -> list[Binding]:
        swap = Binding("r", "Load instead" if self._watching else "Watch a replay instead", self._swap)
        return super().bindings() if self.app.match or not self._saves else [swap, *super().bindings()]

    def _swap(self) -> None:
        self.app.pop()
        self.app.push(Saves(self.app, not self._watching))

    def entries(self) -> list[Entry]:
        entries = [
            Entry(
                save.name,
                partial(watch_file if self._watching else load, self.app, save.path),
                "cannot be read" if save.problem else f"{save.modified:%d %b %Y, %H:%M}",
                note=describe(save),
                why_not=save.problem,
            )
            for save in self._saves
        ]
        return [*entries, Entry("Back", self.back)]
