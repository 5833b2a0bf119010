"""Plays a battle: paces its events, asks the computer players, and opens the screen that each moment calls for."""

from collections.abc import Callable
from functools import partial

from asharena.game.battle.background_ai import BackgroundAi
from asharena.game.battle.display.shown_state import ShownState
from asharena.game.battle.match import Match
from asharena.game.battle.notices import announce_begun, announce_shown
from asharena.game.battle.screens.auto_pause import AutoPause
from asharena.game.battle.screens.briefing import Briefing
from asharena.game.battle.screens.dialogue import Dialogue
from asharena.game.battle.screens.hand_over import HandOver
from asharena.game.battle.screens.result import Result
from asharena.game.battle.screens.spectate import Spectate
from asharena.game.flow.game_menu import GameMenu
from asharena.game.flow.parts import combat_parts, scheme_screens
from asharena.game.menus.saves import load
from asharena.game.tuning.panel import open_panel
from asharena.game.tuning.pending_changes import PANEL_KEY, PendingChanges
from asharena.game.ui.app import BaseApp
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.mode import Mode
from asharena.records import Recording, save_path
from sim.commands import IllegalCommand
from sim.events import Event
from sim.fog import seen_by

UNEVENTFUL = ("move", "wait", "spot_test")  # these change no panel
QUICK_SAVE = "Quick save"


class PlayedMatch(Match):
    result_mode: type[Result] = Result

    def __init__(self, app: BaseApp, recording: Recording) -> None:
        self._parts = combat_parts(recording.battle.content, recording.battle.scenario)
        super().__init__(app, recording, self._parts.display)
        self.scheme, self.combat = scheme_screens(self), self._parts.screens(self)
        self.tuning = PendingChanges(self)
        self.overlays += [self.combat.log(), self.tuning]
        self.playback.on_begin.append(partial(announce_begun, self))
        self.playback.on_finish += [self._note_shown, partial(announce_shown, self)]
        self._computers: dict[str, BackgroundAi] = {}
        self._bookmarks: dict[str, int] = {}  # how many events had happened when each side last held the screen

    def start(self, shown: int | None = None) -> None:
        events = self.recording.events
        if shown is None:
            first_phase = next((index for index, event in enumerate(events) if event["event"] == "phase"), len(events))
            shown = len(events) if self.recording.commands else first_phase
        self._bookmarks = dict.fromkeys(self.humans, shown)
        self.close()
        self.app.switch(Spectate(self))
        self._show(self.viewer, shown)
        if not self.recording.commands:
            self.app.push(Briefing(self))
        else:
            self.play(0)

    def hand_over(self, side: str) -> None:
        self._bookmarks[self.viewer] = len(self.recording.events)
        self.app.switch(Spectate(self))
        self._show(side, self._bookmarks[side])
        self.play(0)

    def play(self, ticks: float) -> None:
        if event := self.playback.advance(ticks, self._interrupts):
            self.app.push(Dialogue(self, event) if event["event"] == "say" else AutoPause(self, event))
        elif len(self.app.modes) == 1 and (due := self.due()) and not isinstance(self.app.mode, due):
            make: Callable[..., Mode] = due
            self.app.switch(make(self))

    def due(self) -> type[Mode] | None:
        """The mode that the moment calls for; None while the present one should see its events out."""
        battle, event = self.recording.battle, self.playback.current
        if self.playback.busy:
            is_halted = self.app.mode.leaves_on_question and self.view.awaits_answer
            return Spectate if is_halted or (event and event["event"] == "phase") else None
        if battle.over:
            return self.result_mode
        if battle.deciding not in self.humans or self.combat.automatic_command():
            return Spectate
        if battle.deciding != self.viewer:
            return HandOver
        return self.combat.question_mode() or self.scheme.deciding_mode()

    def think(self) -> None:
        self.tuning.settle()  # else the next command would leave it no moment
        battle = self.recording.battle
        if battle.over:
            return
        if command := self.combat.automatic_command():
            self.send(command)
        elif battle.deciding not in self.humans:
            self._ask_computer(battle.deciding)

    def open_menu(self) -> None:
        self.app.push(GameMenu(self.tuning))

    def menu_bindings(self) -> list[Binding]:
        return [
            Binding("escape", "Menu", self.open_menu),
            Binding(PANEL_KEY, run=lambda: open_panel(self.tuning)),
            Binding("f5", run=lambda: self.saves.save(QUICK_SAVE)),
            Binding("f9", run=lambda: load(self.app, save_path(QUICK_SAVE))),
        ]

    def open_replay(self, from_the_end: bool = False) -> None:
        viewer = self._parts.viewer(self.app, self.field, self.recording.events, self.viewer, lambda: self.recording)
        if from_the_end:
            viewer.playing = False
            viewer.replayer.seek(len(viewer.replayer.history.events))
        self.app.push(viewer)

    def close(self) -> None:
        while self._computers:
            self._computers.popitem()[1].close()

    def _ask_computer(self, side: str) -> None:
        battle = self.recording.battle
        if side not in self._computers:
            self._computers[side] = BackgroundAi(self.content, self.recording.players[side], battle.seed)
        command = self._computers[side].decide(battle)
        if command and not self.send(command):
            raise IllegalCommand(f"the computer chose {command!r}: {battle.why_not(command)}")

    def _show(self, side: str, shown: int) -> None:
        events = self.recording.events
        self.viewer, self.view, self.last_mover = side, self.recording.battle.view(side), None
        self.field.cut_to(ShownState(self.scenario, seen_by(events[:shown], side)))
        own = [unit for unit, figure in self.shown.units.items() if figure.side == side]
        self.field.tags.numbers = {unit: number for number, unit in enumerate(own[:9], 1)}
        self.playback.feed(seen_by(events[shown:], side))

    def _interrupts(self, event: Event) -> bool:
        if event["event"] == "exposure_test" and self.humans and not self.hurrying:
            return self.pauses.wants(self.playback.volley(), are_ours=event["mover_side"] != self.viewer)
        return event["event"] == "say"

    def _note_shown(self, event: Event) -> None:
        if event["event"] not in UNEVENTFUL:
            self.app.refresh()
        if event["event"] == "activation":
            self.pauses.forget()
            if event["side"] == self.viewer:
                self.last_mover = event["unit"]
        elif event["event"] == "phase" and event["side"] in self.humans:
            self.hurrying = self.hurrying and event["side"] != self.viewer
            if self.recording.warband:
                self.autosave(quietly=True)
