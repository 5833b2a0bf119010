"""The base classes of a battle's screens."""

from collections.abc import Callable

from asharena.game.battle.match import Match
from asharena.game.ui.app import AppMode
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.hud.theme import CREAM
from asharena.game.ui.hud.widgets import MIDDLE, Box, Panel, Text
from asharena.game.ui.menu import Entry, Menu
from asharena.game.ui.mode import Mode
from sim.commands import Command

PATIENCE = 50  # ticks
ALWAYS = ("escape", "f5", "f9")  # keys that need not wait for the screen to catch up


def hint(text: str) -> Panel:
    """A line at the top that says what to do next."""
    return Panel(
        "top", Box(Text(text, 16, "italic", width=500, lines=3, align=MIDDLE, snug=True), "card", CREAM, (14, 5))
    )


class BattleMode(AppMode):
    def __init__(self, match: Match) -> None:
        super().__init__(match.app)
        self.match = match
        self.field = match.field

    def opener(self, mode: Callable[[Match], Mode]) -> Callable[[], None]:
        return lambda: self.app.push(mode(self.match))

    def sends(self, key: str, label: str, command: Command, on: bool = False, lit: bool = False) -> Binding:
        """A key for a command, greyed out while the rules forbid it."""
        why_not = self.match.view.why_not(command)
        return Binding(key, label, lambda: self.match.send(command), why_not=why_not, lit=lit, on=on)

    def arcs_binding(self) -> Binding:
        match = self.match
        return Binding("z", "Enemy sight", lambda: setattr(match, "show_arcs", not match.show_arcs), on=match.show_arcs)


class Deciding(BattleMode):
    """A mode in which the player decides. A key pressed just before events have played out takes effect then."""

    def __init__(self, match: Match) -> None:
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
        """Called at each tick in which the screen has caught up with the battle."""


class BattleMenu(Menu):
    def __init__(self, match: Match) -> None:
        super().__init__(match.app)
        self.match = match

    def sends(self, label: str, command: Command, value: str = "", note: str = "") -> Entry:
        return Entry(
            label, lambda: self.match.send(command), value, note=note, why_not=self.match.view.why_not(command)
        )
