"""One battle in the window: its recording, whose view is on screen, and the sending of commands."""

from abc import ABC, abstractmethod
from typing import Literal

from asharena.explain.lineup import Lineup
from asharena.game.battle.contact import Contact
from asharena.game.battle.display.appearance import Appearance
from asharena.game.battle.display.combat_display import CombatDisplay
from asharena.game.battle.display.field import Field
from asharena.game.battle.display.shown_state import ShownState
from asharena.game.battle.pausing import PauseFilter
from asharena.game.battle.saving import MatchSaves
from asharena.game.battle.seams import CombatScreens, SchemeScreens
from asharena.game.ui.app import BaseApp
from asharena.game.ui.camera.overhead import Overhead
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.mode import Overlay
from asharena.game.ui.music import Cue
from asharena.records import HUMAN, Recording
from sim.commands import Command, IllegalCommand
from sim.events import Event
from sim.fog import seen_by


class Match(ABC):
    """A battle as its screens see it. `view` is what the viewer knows now, and `shown` what it has been shown.

    The choice of screen is left to a subclass in `flow`, which also sets `scheme` and `combat`.
    """

    scheme: SchemeScreens
    combat: CombatScreens

    def __init__(self, app: BaseApp, recording: Recording, display: CombatDisplay) -> None:
        battle = recording.battle
        self.app = app
        self.recording = recording
        self.humans = [side for side in battle.sides if recording.players[side] == HUMAN]
        after = battle.sides.index(battle.deciding) + 1
        latest_first = reversed([*battle.sides[after:], *battle.sides[:after]]) if recording.commands else battle.sides
        self.viewer = next((side for side in latest_first if side in self.humans), battle.sides[0])
        self.view = battle.view(self.viewer)
        self.content, self.scenario = battle.content, battle.scenario
        self.cast = Lineup(self.content, self.scenario)
        self.field = Field(app, self.content, self.scenario, self.view.space, ShownState(self.scenario), display)
        self.field.first_cast = Lineup(recording.content, recording.content.scenarios[battle.scenario_id])
        self.field.sounds.listeners = self.humans
        self.field.fired_triggers = lambda: self.view.board.state.fired_triggers
        self.playback = self.field.playback
        self.saves = MatchSaves(app, lambda: self.recording)
        self.pauses = PauseFilter(app.settings)
        self.overlays: list[Overlay] = []
        self.hurrying = False
        self.out: set[str] = set()  # the sides that had nobody on the field when the phase began
        self.once_out: Literal["ask", "watch", "skip"] = "ask"  # what to do when no person has a soldier left
        self.show_arcs = self.show_danger = self.moves_from_above = False
        self.last_mover: str | None = None
        self._contact = Contact(app, self.playback, self.is_friend)
        self._overheads = {
            name: Overhead(battle.layout, side.units[0].at) for name, side in self.scenario.sides.items()
        }

    @property
    def shown(self) -> ShownState:
        return self.playback.shown

    @property
    def overhead(self) -> Overhead:
        return self._overheads[self.viewer]

    @property
    def music(self) -> Cue:
        return "contact" if self._contact.is_on else "command"

    def name(self, unit: str) -> str:
        return self.shown.units[unit].name

    def is_friend(self, unit: str) -> bool:
        """Whether it is the viewer's own, or an ally's."""
        return not self.view.is_hostile(self.shown.units[unit].side)

    def relation(self, side: str) -> str:
        """Words to follow a side's name, if all the people at the screen are on one team."""
        if not self.humans or not set(self.humans).isdisjoint(enemies := self.scenario.enemies_of(self.humans[0])):
            return ""
        return " (you)" if side in self.humans else "" if side in enemies else " (ally)"

    def events_shown(self) -> list[Event]:
        """The log as far as the screen has got. The battle itself may be further on."""
        unshown = self.playback.current or next(iter(self.playback.queue), None)
        return self.recording.events[: unshown["seq"]] if unshown else self.recording.events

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

    def apply_tuning(self) -> None:
        """Go on with the battle's content as tuning has left it."""
        battle = self.recording.battle
        self.content, self.scenario, self.view = battle.content, battle.scenario, battle.view(self.viewer)
        self.cast = Lineup(self.content, self.scenario)
        self.close()
        shown = ShownState(self.scenario, seen_by(self.recording.events, self.viewer))
        self.field.cut_to(shown, Appearance(self.app.base, self.content, self.scenario))

    def autosave(self, quietly: bool = False) -> bool:
        """Keep a battle that is being left. Returns False, and says why, if that failed."""
        return self.saves.autosave(quietly)

    @abstractmethod
    def start(self, shown: int | None = None) -> None:
        """Show the battle as the recording now has it, or play it from after so many events."""

    @abstractmethod
    def play(self, ticks: float) -> None:
        """Show this much more of what has happened, and change to the screen that is then due."""

    @abstractmethod
    def think(self) -> None:
        """Let the computer take its next decision, if it is ready to."""

    @abstractmethod
    def next_viewer(self) -> str:
        """Who should have the screen: the person who decides, or in place of one who is out, the next who will."""

    @abstractmethod
    def watch_the_rest(self) -> None:
        """Go on showing a battle in which no person has a soldier left."""

    @abstractmethod
    def hand_over(self, side: str) -> None:
        """Give the screen to another player, who first sees what it could of the time since it last had it."""

    @abstractmethod
    def open_menu(self) -> None:
        """Open the pause menu."""

    @abstractmethod
    def menu_bindings(self) -> list[Binding]:
        """The keys for the pause menu, tuning, and quick saves."""

    @abstractmethod
    def open_replay(self, from_the_end: bool = False) -> None:
        """Open the replay viewer on this battle."""

    @abstractmethod
    def close(self) -> None:
        """Stop the computer players. They start again if they are needed."""
