"""The pause menu of a battle."""

from collections.abc import Callable

from asharena.game.battle.screens.base import BattleMenu
from asharena.game.menus.preferences import Preferences
from asharena.game.menus.save_slots import SaveSlots
from asharena.game.tuning.panel import open_panel
from asharena.game.tuning.pending_changes import PendingChanges
from asharena.game.ui.menu import Confirm, Entry
from asharena.records import SUFFIX
from sim.commands import Concede


class GameMenu(BattleMenu):
    title = "Paused"
    width = 320
    note_lines = 2

    def __init__(self, tuning: PendingChanges) -> None:
        super().__init__(tuning.match)
        self._tuning = tuning

    def entries(self) -> list[Entry]:
        app, match = self.app, self.match
        deciding = match.recording.battle.deciding == match.viewer in match.humans and not match.playback.busy
        where = "into a slot" if match.recording.warband else "under a new name"
        kept = f"The battle is kept as “{match.saves.autosave_name}”."
        outcome = "The battle ends, and the enemy wins." + " You may fight it again." * bool(match.recording.warband)
        if match.field.appearance.has_many_sides:
            outcome = "Your soldiers leave the field. The battle goes on without them while two teams are left."
        concede = Confirm(app, "Concede?", outcome, "Concede", self._concede)
        return [
            Entry("Resume", self.back),
            Entry("Save", self._save, note=f"Saves {where}. F5 makes a quick save at any time."),
            Entry("Load", app.open_saves, note="F9 loads the quick save."),
            Entry("Settings", lambda: app.push(Preferences(app))),
            Entry(
                "Tune the rules",
                lambda: open_panel(self._tuning),
                note="For designers: change any rule, and try it. F2.",
            ),
            Entry("Concede", lambda: app.push(concede), why_not=None if deciding else "Wait for your turn."),
            Entry("Title menu", lambda: self._leave(app.open_title), note=kept),
            Entry("Quit", lambda: self._leave(app.quit), note=kept),
        ]

    def _save(self) -> None:
        if self.match.recording.warband:
            self.app.push(SaveSlots(self.app, SUFFIX, self.match.recording.save))
        elif self.match.saves.save():
            self.back()

    def _concede(self) -> None:
        self.match.send(Concede())

    def _leave(self, leave: Callable[[], None]) -> None:
        if self.match.autosave():
            leave()
        else:
            self.app.push(Confirm(self.app, "Leave unsaved?", self.app.notice or "", "Leave", leave))
