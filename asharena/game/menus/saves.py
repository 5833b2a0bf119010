"""The load menu."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from asharena.game.battle.review.viewer import check_viewable
from asharena.game.ui.app import BaseApp
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.hud.widgets import MIDDLE, Text, Widget
from asharena.game.ui.menu import Confirm, Entry, Menu
from asharena.paths import saves_folder
from asharena.records import RecordError, Recording, SaveEntry, list_saves, read_record
from asharena.records.autosaves import is_autosave
from asharena.records.formats import opening
from asharena.warband import saves as camps
from sim.specs.content import Content


def load(app: BaseApp, path: Path) -> None:
    """Play on from a save, or say why not and stay as things are."""
    battle = None
    try:
        if path.suffix == camps.SUFFIX:
            go: Callable[[], object] = partial(app.open_camp, camps.read_camp(app.content, path))
        else:
            go = partial(app.open_battle, battle := _read_battle(path), loaded_from=path)
    except RecordError as error:
        app.notify(str(error))
        return
    if app.keep_battle(battle, path):
        go()
    else:
        app.push(Confirm(app, "Leave unsaved?", app.notice or "", "Leave", go))


def watch_file(app: BaseApp, path: Path) -> None:
    """Watch a save, or say why not and stay as things are."""
    try:
        record = read_record(path)
        with opening(path):
            check_viewable(record)
    except RecordError as error:
        app.notify(str(error))
    else:
        app.open_replay(record)


def _read_battle(path: Path) -> Recording:
    record = read_record(path)
    with opening(path):
        camps.check_warband(record)
        check_viewable(record)
        return Recording.resume(record)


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
    sides = f", {len(summary.seats)} sides" * (len(summary.seats) > 2)
    return f"{summary.title}{sides}: {'over' if summary.over else f'phase {summary.phase}'}."


def label(save: SaveEntry | camps.CampEntry) -> str:
    """An autosave's own name says nothing of its battle."""
    if isinstance(save, SaveEntry) and save.summary and is_autosave(save.path):
        return f"{save.name}: {save.summary.title}"
    return save.name


class Saves(Menu):
    width = 580

    def __init__(self, app: BaseApp, watching: bool = False) -> None:
        super().__init__(app)
        self.title = "Watch a replay" if watching else "Load a game"
        self._watching = watching
        self._saves = [save for save in every_save(app.content) if isinstance(save, SaveEntry) or not watching]

    def preamble(self) -> list[Widget]:
        words = f"Nothing has been saved yet. Saves are kept in {saves_folder()}."
        return [] if self._saves else [Text(words, 17, width=self.width, lines=4, align=MIDDLE)]

    def bindings(self) -> list[Binding]:
        swap = Binding("r", "Load instead" if self._watching else "Watch a replay instead", self._swap)
        delete = [Binding("x", "Delete", self._ask, also=("delete",))] if self.focus < len(self._saves) else []
        return [*([] if self.app.match or not self._saves else [swap]), *delete, *super().bindings()]

    def _ask(self) -> None:
        save = self._saves[self.focus]
        words = f"“{save.name}” will be gone for good. {describe(save)}"
        self.app.push(Confirm(self.app, "Delete this save?", words, "Delete it", partial(self._delete, save)))

    def _delete(self, save: SaveEntry | camps.CampEntry) -> None:
        self.app.pop()
        try:
            save.path.unlink(missing_ok=True)
        except OSError as error:
            self.app.notify(f"Cannot delete {save.path}: {error.strerror}.")
        else:
            self._saves.remove(save)

    def _swap(self) -> None:
        self.app.pop()
        self.app.push(Saves(self.app, not self._watching))

    def entries(self) -> list[Entry]:
        entries = [
            Entry(
                label(save),
                partial(watch_file if self._watching else load, self.app, save.path),
                "cannot be read" if save.problem else f"{save.modified:%d %b %Y, %H:%M}",
                note=describe(save),
                why_not=save.problem,
            )
            for save in self._saves
        ]
        return [*entries, Entry("Back", self.back)]
