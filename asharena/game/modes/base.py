"""What the modes of a battle have in common."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from asharena.game.camp.slots import Slots
from asharena.game.controls.bindings import Binding
from asharena.game.hud.theme import CREAM
from asharena.game.hud.widgets import MIDDLE, Box, Panel, Text
from asharena.game.mode import Mode
from asharena.game.screens.menu import Confirm, Entry, Menu
from asharena.game.screens.preferences import Preferences
from asharena.game.screens.saves import Saves, load
from asharena.game.tuning.bench import PANEL_KEY
from asharena.game.tuning.panel import open_panel
from asharena.records import SUFFIX, save_path
from sim.commands import Command, Concede

if TYPE_CHECKING:
    from asharena.game.match import Match

QUICK_SAVE = "Quick save"
PATIENCE = 50  # ticks
ALWAYS = ("escape", "f5", "f9")  # keys that need not wait for the picture to catch up


def hint(text: str) -> Panel:
    """A line at the top that says what to do next."""
    return Panel(
        "top", Box(Text(text, 16, "italic", width=500, lines=3, align=MIDDLE, snug=True), "card", CREAM, (14, 5))
    )


class BattleMode(Mode):
    def __init__(self, match: "Match") -> None:
        super().__init__(match.app)
        self.match = match
        self.field = match.field

    def opener(self, mode: Callable[["Match"], Mode]) -> Callable[[], None]:
        return lambda: self.app.push(mode(self.match))

    def sends(self, key: str, label: str, command: Command, on: bool = False, lit: bool = False) -> Binding:
        """A key for a command, greyed out while the rules forbid it."""
        why_not = self.match.view.why_not(command)
        return Binding(key, label, lambda: self.match.send(command), why_not=why_not, lit=lit, on=on)

    def menu_bindings(self) -> list[Binding]:
        return [
            Binding("escape", "Menu", self.opener(GameMenu)),
            Binding(PANEL_KEY, run=lambda: open_panel(self.match)),
            Binding("f5", run=lambda: self.match.save(QUICK_SAVE)),
            Binding("f9", run=lambda: load(self.app, save_path(QUICK_SAVE))),
        ]

    def arcs_binding(self) -> Binding:
        match = self.match
        return Binding("z", "Enemy sight", lambda: setattr(match, "show_arcs", not match.show_arcs), on=match.show_arcs)


class Deciding(BattleMode):
    """A mode in which the player decides. A key pressed just before events have played out takes effect then."""

    def __init__(self, match: "Match") -> None:
        super().__init__(match)
        self._waiting: str | None = None
        self._waits_until = 0

    def accepts(self, key: str) -> bool:
        if self.match.playback.busy and key not in ALWAYS:
            self._waiting, self._waits_until = key, self.app.ticks + PATIENCE
            return False
        return True

    def tick(self) -> None:
        self.match.play(1)
        if self.app.mode is not self or self.app.ticks > self._waits_until:
            self._waiting = None
        if self.app.mode is self and not self.match.playback.busy:
            key, self._waiting = self._waiting, None
            if key:
                self.app.press(key)
            if self.app.mode is self and not self.match.playback.busy:
                self.decide()

    def decide(self) -> None:
        """Called at each tick in which the picture has caught up with the battle."""


class BattleMenu(Menu):
    def __init__(self, match: "Match") -> None:
        super().__init__(match.app)
        self.match = match

    def sends(self, label: str, command: Command, value: str = "", note: str = "") -> Entry:
        return Entry(
            label, lambda: self.match.send(command), value, note=note, why_not=self.match.view.why_not(command)
        )


class GameMenu(BattleMenu):
    title = "Paused"
    width = 320
    note_lines = 2

    def entries(self) -> list[Entry]:
        app, match = self.app, self.match
        deciding = match.recording.battle.deciding == match.viewer in match.humans and not match.playback.busy
        where = "into a slot" if match.recording.warband else "under a new name"
        kept = f"The battle is kept as “{match.autosave_name}”."
        outcome = "The battle ends, and the enemy wins." + " You may fight it again." * bool(match.recording.warband)
        concede = Confirm(app, "Concede?", outcome, "Concede", self._concede)
        return [
            Entry("Resume", self.back),
            Entry("Save", self._save, note=f"Saves {where}. F5 makes a quick save at any time."),
            Entry("Load", lambda: app.push(Saves(app)), note="F9 loads the quick save."),
            Entry("Settings", lambda: app.push(Preferences(app))),
            Entry("Tune the rules", lambda: open_panel(match), note="For designers: change any rule, and try it. F2."),
            Entry("Concede", lambda: app.push(concede), why_not=None if deciding else "Wait for your turn."),
            Entry("Title menu", lambda: self._leave(app.open_title), note=kept),
            Entry("Quit", lambda: self._leave(app.quit), note=kept),
        ]

    def _save(self) -> None:
        if self.match.recording.warband:
            self.app.push(Slots(self.app, SUFFIX, self.match.recording.save))
        elif self.match.save():
            self.back()

    def _concede(self) -> None:
        self.match.send(Concede())

    def _leave(self, leave: Callable[[], None]) -> None:
        if self.match.autosave():
            leave()
        else:
            self.app.push(Confirm(self.app, "Leave unsaved?", self.app.notice or "", "Leave", leave))
