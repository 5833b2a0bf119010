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
from asharena.game.battle.screens.knocked_out import KnockedOut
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
        self._bookmarks: dict[str, int] = {}  # how many events had happened when each side's team last held the screen

    def start(self, shown: int | None = None) -> None:
        events = self.recording.events
        if shown is None:
            first_phase = next((index for index, event in enumerate(events) if event["event"] == "phase"), len(events))
            shown = len(events) if self.recording.commands else first_phase
        self._bookmarks = dict.fromkeys(self.scenario.sides, shown)
        self.once_out, self.out = "ask", self._sides_out()
        self.close()
        self.app.switch(Spectate(self))
        self._show(self.viewer, shown)
        if not self.recording.commands:
            self.app.push(Briefing(self))
        else:
            self.play(0)

    def hand_over(self, side: str) -> None:
        self._bookmarks |= dict.fromkeys((self.viewer, *self.view.allies), len(self.recording.events))
        self.hurrying = False
        self.app.switch(Spectate(self))
        self._show(side, self._bookmarks[side])
        self.play(0)

    def play(self, ticks: float) -> None:
        if self.once_out == "skip":
            self._skip_events()
        if event := self.playback.advance(ticks, self._interrupts):
            self.app.push(Dialogue(self, event) if event["event"] == "say" else AutoPause(self, event))
        elif len(self.app.modes) > 1:
            return
        elif not self.playback.busy and (side := self.next_viewer()) in self.view.allies:
            self.hand_over(side)
        elif (due := self.due()) and not isinstance(self.app.mode, due):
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
        if self.next_viewer() != self.viewer:
            return HandOver
        if self.humans and self.out.issuperset(self.humans) and battle.deciding not in self.humans:
            return Spectate if self.once_out == "watch" else KnockedOut
        if battle.deciding not in self.humans or self.combat.automatic_command():
            return Spectate
        return self.combat.question_mode() or self.scheme.deciding_mode()

    def next_viewer(self) -> str:
        battle = self.recording.battle
        if battle.over or self.combat.automatic_command():
            return self.viewer
        if battle.deciding in self.humans:
            return battle.deciding
        at = battle.sides.index(battle.deciding)
        people = [side for side in (*battle.sides[at:], *battle.sides[:at]) if side in self.humans]
        fighting = [side for side in people if side not in self.out]
        return fighting[0] if fighting and self.viewer not in fighting else self.viewer

    def watch_the_rest(self) -> None:
        self.once_out = "watch"
        self._show(self._eyes_to_borrow() or self.viewer, len(self.recording.events))

    def think(self) -> None:
        self.tuning.settle()  # else the next command would leave it no moment
        battle = self.recording.battle
        if battle.over:
            return
        if self.once_out != "skip" and self._eyes_to_borrow():
            self.watch_the_rest()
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

    def _sides_out(self) -> set[str]:
        battle = self.recording.battle
        units = (unit for team in self.scenario.teams() for unit in battle.view(team[0]).units.values())
        return set(battle.sides) - {unit.side for unit in units if unit.presence == "field"}

    def _eyes_to_borrow(self) -> str | None:
        """A team that is out sees nothing. Once no person can come back into the battle, another's view is shown."""
        if not self.out.issuperset((*self.humans, self.viewer, *self.view.allies)):
            return None
        may_return = any(side in self.humans for trigger in self.scenario.triggers for side in trigger.reinforcements)
        return None if may_return else self.recording.battle.deciding

    def _skip_events(self) -> None:
        battle = self.recording.battle
        self.playback.queue.clear()
        self.app.refresh()
        if battle.over or battle.deciding in self.humans:
            self.out = self._sides_out()
            self.watch_the_rest()

    def _interrupts(self, event: Event) -> bool:
        if event["event"] == "exposure_test" and self.humans and not self.hurrying:
            people = [side for side in self.humans if not self.view.is_hostile(side)]
            by_us, volley = event["mover_side"] not in people, self.playback.volley()
            shots = [shot for shot in volley if not by_us or self.shown.units[shot["unit"]].side in people]
            return self.pauses.wants(shots, by_us)
        return event["event"] == "say"

    def _note_shown(self, event: Event) -> None:
        if event["event"] not in UNEVENTFUL:
            self.app.refresh()
        if event["event"] == "activation":
            self.pauses.forget()
            if event["side"] == self.viewer:
                self.last_mover = event["unit"]
        elif event["event"] == "phase":
            self._note_phase(event["side"])

    def _note_phase(self, side: str) -> None:
        if self.field.appearance.has_many_sides:
            before, self.out = self.out, self._sides_out()
            if gone := [each for each in self.scenario.sides if each in self.out - before]:
                self.app.notify(f"Nobody of {self.field.appearance.side_names(gone)} is left on the field.")
        if side in self.humans and side not in self.out:
            self.hurrying, self.once_out = self.hurrying and self.view.is_hostile(side), "ask"
            if self.recording.warband:
                self.autosave(quietly=True)
