"""One battle being played: sends commands, shows the viewer what it may see, and picks the mode that fits."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from asharena.explain.lineup import Lineup
from asharena.explain.reaction_words import opportunity_words
from asharena.game.camp.debriefing import MissionResult
from asharena.game.controls.overhead import Overhead
from asharena.game.field import Field
from asharena.game.hud.cards import goals
from asharena.game.hud.casualties import tidings
from asharena.game.hud.chronicle import Chronicle
from asharena.game.mode import Mode, Overlay
from asharena.game.modes.command import CommandView
from asharena.game.modes.drive import Drive
from asharena.game.modes.interludes import Briefing, Curtain, Dialogue, Result
from asharena.game.modes.pause import AutoPause, PausePolicy
from asharena.game.modes.spectate import Spectate
from asharena.game.picture import Event, Picture
from asharena.game.steel.cards import Commentary
from asharena.game.steel.declaring import Declaring
from asharena.game.thinker import Thinker
from asharena.game.tuning.bench import Bench
from asharena.game.wardrobe import Wardrobe, title_of
from asharena.records import HUMAN, RecordError, Recording, save_path
from asharena.records.autosaves import AUTOSAVE, Autosave
from asharena.warband.saves import autosave_stem, read_progress
from sim.ai.swordplay import duelling, is_duel
from sim.commands import Command, IllegalCommand, Tune
from sim.fog import seen_by

if TYPE_CHECKING:
    from asharena.game.app import App

UNEVENTFUL = ("move", "wait", "spot_test")  # these change no panel


class Match:
    """`view` is what the viewer knows now, and `picture` what it has been shown so far."""

    def __init__(self, app: "App", recording: Recording) -> None:
        battle = recording.battle
        self.app = app
        self.recording = recording
        self.humans = [side for side in battle.sides if recording.players[side] == HUMAN]
        self.viewer = battle.deciding if battle.deciding in self.humans else (self.humans or battle.sides)[0]
        self.view = battle.view(self.viewer)
        self.content, self.scenario = battle.content, battle.scenario
        self.field = Field(app, self.content, self.scenario, self.view.space, Picture(self.scenario))
        self.cast = Lineup(self.content, self.scenario)
        self.field.first_cast = Lineup(recording.content, recording.content.scenarios[battle.scenario_id])
        self.field.foley.listeners = self.humans
        self.playback = self.field.playback
        self.playback.on_begin.append(self._begun)
        self.playback.on_finish.append(self._shown)
        self.pauses = PausePolicy(app.settings)
        self.hurrying = False
        self.show_arcs = self.show_danger = self.moves_from_above = False
        self.last_mover: str | None = None
        self.bench = Bench(self)
        self.overlays: list[Overlay] = [Commentary(self), Chronicle(self), self.bench]
        self._overheads = {
            name: Overhead(battle.layout, side.units[0].at) for name, side in self.scenario.sides.items()
        }
        self.autosave_file = Autosave()
        self._kept: tuple[Path, list[Command]] | None = None  # a file that holds the battle, and up to which command
        self._thinkers: dict[str, Thinker] = {}
        self._bookmarks: dict[str, int] = {}  # how many events had happened when each side last held the screen

    @property
    def picture(self) -> Picture:
        return self.playback.picture

    @property
    def overhead(self) -> Overhead:
        return self._overheads[self.viewer]

    def name(self, unit: str) -> str:
        return self.picture.units[unit].name

    def start(self, shown: int | None = None) -> None:
        """Show the battle as the recording now has it, or play it from after so many events."""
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

    def take_up(self) -> None:
        """Go on with the battle's content as tuning has left it."""
        battle = self.recording.battle
        self.content, self.scenario, self.view = battle.content, battle.scenario, battle.view(self.viewer)
        self.cast = Lineup(self.content, self.scenario)
        self.close()
        picture = Picture(self.scenario, seen_by(self.recording.events, self.viewer))
        self.field.cut_to(picture, Wardrobe(self.app.base, self.content, self.scenario))

    def hand_over(self, side: str) -> None:
        """Give the screen to the other player, who first sees what it could of the time since it last had it."""
        self._bookmarks[self.viewer] = len(self.recording.events)
        self.app.switch(Spectate(self))
        self._show(side, self._bookmarks[side])
        self.play(0)

    def send(self, command: Command, stay: bool = False) -> bool:
        """Apply a command, or tell the player why not. Unless `stay`, the modes that chose it are closed."""
        try:
            events = self.recording.apply(command)
        except IllegalCommand as error:
            self.app.refuse(str(error))
            return False
        self.view = self.recording.battle.view(self.viewer)
        self.playback.feed(seen_by(events, self.viewer))
        if not stay:
            self.app.pop(down_to=1)
        self.play(0)
        return True

    def play(self, ticks: float) -> None:
        """Show this much more of what has happened, stopping for whatever the player must read."""
        if event := self.playback.advance(ticks, self._interrupts):
            self.app.push(Dialogue(self, event) if event["event"] == "say" else AutoPause(self, event))
        elif len(self.app.modes) == 1 and (due := self.due()) and not isinstance(self.app.mode, due):
            make: Callable[..., Mode] = due
            self.app.switch(make(self))

    def think(self) -> None:
        """Let the computer take its next decision, if it is ready to."""
        self.bench.settle()  # else the next command would leave it no moment
        battle = self.recording.battle
        side = battle.deciding
        if not battle.over and self._is_between_exchanges():
            self.send(duelling(battle.view(side)))
        elif not battle.over and side not in self.humans:
            self._let_think(side)

    def _let_think(self, side: str) -> None:
        battle = self.recording.battle
        if side not in self._thinkers:
            self._thinkers[side] = Thinker(self.content, self.recording.players[side], battle.seed)
        command = self._thinkers[side].decide(battle)
        if command and not self.send(command):
            raise IllegalCommand(f"the computer chose {command!r}: {battle.why_not(command)}")

    def save(self, name: str | None = None, quietly: bool = False) -> Path | None:
        """Save under a name, by default a new one, and tell the player how it went."""
        title = title_of(self.content.scenarios, self.recording.battle.scenario_id)
        path = save_path(name or f"{title[:60]} {datetime.now():%Y-%m-%d %H.%M.%S}")
        try:
            self.recording.save(path)
        except RecordError as error:
            self.app.notify(str(error))
            return None
        if not quietly:
            self.app.notify(f"Saved as “{path.stem}”.")
        return path

    @property
    def autosave_name(self) -> str:
        """What the battle would be kept as, if it were left now."""
        return (self._kept_in() or self.autosave_file.path(self._autosave_stem())).stem

    def autosave(self, quietly: bool = False) -> bool:
        """Keep a battle that is being left. Returns False, and says why, if that failed."""
        recording, file = self.recording, self.autosave_file
        if not recording.commands or self._kept_in():
            return True
        try:
            is_finished = recording.battle.over and not recording.warband  # a mission has its debriefing to come
            path = file.finish(recording) if is_finished else file.write(recording, self._autosave_stem())
        except RecordError as error:
            self.app.notify(str(error))
            return False
        self.note_kept(path)
        if not quietly:
            self.app.notify(f"Saved as “{path.stem}”.")
        return True

    def note_kept(self, path: Path) -> None:
        """This file holds the battle as it now stands."""
        self._kept = path, list(self.recording.commands)

    def is_retried_by(self, other: Recording, loaded_from: Path | None) -> bool:
        """Whether `other` is this battle at an earlier point, or another try in its place."""
        mine, name = self.recording, self.recording.battle.scenario_id
        if self.autosave_file.is_another(loaded_from) or (name, mine.warband) != (
            other.battle.scenario_id,
            other.warband,
        ):
            return False
        if other.commands:
            starts = [(each.battle.seed, each.players, each.content.scenarios[name]) for each in (mine, other)]
            return starts[0] == starts[1] and mine.commands[: len(other.commands)] == other.commands
        return bool(mine.warband and mine.battle.over) or all(isinstance(each, Tune) for each in mine.commands)

    def _kept_in(self) -> Path | None:
        path, commands = self._kept or (None, None)
        return path if path and commands == self.recording.commands and path.exists() else None

    def _autosave_stem(self) -> str:
        warband = self.recording.warband
        return autosave_stem(read_progress(warband).campaign) if warband else AUTOSAVE

    def close(self) -> None:
        while self._thinkers:
            self._thinkers.popitem()[1].close()

    def _show(self, side: str, shown: int) -> None:
        events = self.recording.events
        self.viewer, self.view, self.last_mover = side, self.recording.battle.view(side), None
        self.field.cut_to(Picture(self.scenario, seen_by(events[:shown], side)))
        own = [unit for unit, figure in self.picture.units.items() if figure.side == side]
        self.field.tags.numbers = {unit: number for number, unit in enumerate(own[:9], 1)}
        self.playback.feed(seen_by(events[shown:], side))

    def _is_between_exchanges(self) -> bool:
        """In a duel there is nothing to decide then."""
        return is_duel(self.view) and not self.view.awaits_answer

    def _interrupts(self, event: Event) -> bool:
        if event["event"] == "exposure_test" and self.humans and not self.hurrying:
            return self.pauses.wants(self.playback.volley(), are_ours=event["mover_side"] != self.viewer)
        return event["event"] == "say"

    def due(self) -> type[Mode] | None:
        """The mode that the moment calls for; None while the present one should see its events out."""
        battle, event = self.recording.battle, self.playback.current
        if self.playback.busy:
            is_halted = isinstance(self.app.mode, Drive) and self.view.awaits_answer
            return Spectate if is_halted or (event and event["event"] == "phase") else None
        if battle.over:
            return MissionResult if self.recording.warband else Result
        if battle.deciding not in self.humans or self._is_between_exchanges():
            return Spectate
        if battle.deciding != self.viewer:
            return Curtain
        if self.view.prompt:
            return Declaring
        return Drive if self.view.activation else CommandView

    def _shown(self, event: Event) -> None:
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
        elif words := tidings(self, event):
            self.app.notify(words)
        elif event["event"] == "objectives" and event["side"] == self.viewer:
            self.app.notify(f"New objective: {goals(self, self.viewer)}")

    def _begun(self, event: Event) -> None:
        if event["event"] == "shot" and event["opportunity"]:
            self.app.notify(f"{opportunity_words(event, self.cast)} {self.app.inputs.cap('y')} shows why.")
        if event["event"] == "order":
            side, order = self.field.wardrobe.side_name(event["side"]), event["order"]
            words = self.content.orders[order].description
            self.app.notify(f"{side} order “{title_of(self.content.orders, order)}”. {words}")
