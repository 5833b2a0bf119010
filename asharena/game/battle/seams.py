"""What a turn scheme and a combat model each add to a battle's screens. One of each is made for every match."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.hud.widgets import Widget
from asharena.game.ui.mode import Mode, Overlay
from sim.commands import Command
from sim.events.blitz import PhaseEvent
from sim.specs.steel import StanceName
from sim.specs.tutorial import Instruction
from sim.view.options import AttackOption
from sim.view.units import UnitView


class SchemeScreens(ABC):
    @abstractmethod
    def deciding_mode(self) -> type[Mode]:
        """The screen in which the viewer now decides. It is made with the match as its one argument."""

    @abstractmethod
    def status_card(self) -> Widget:
        """Whose turn it is, and what that side has left to spend."""

    @abstractmethod
    def phase_note(self, phase: PhaseEvent) -> str:
        """A few words for the banner that announces a phase."""

    @abstractmethod
    def pass_command(self) -> Command:
        """The command by which a side does nothing."""

    @abstractmethod
    def lesson_detour(self, step: Instruction) -> str | None:
        """What the player must do before a step's own task; None if nothing is in the way."""


class CombatScreens(ABC):
    """The methods that are not abstract suit a model that asks the player nothing."""

    @abstractmethod
    def log(self) -> Overlay:
        """Lists shots and blows as they happen."""

    @abstractmethod
    def odds(self, option: AttackOption, width: float) -> Sequence[Widget]:
        """The target panel's account of an attack."""

    @abstractmethod
    def shows_chance(self, option: AttackOption) -> bool:
        """Whether the attack has one chance to hit, to be listed beside it."""

    @abstractmethod
    def melee_words(self, unit: UnitView) -> str:
        """What stands beside a unit's melee weapon on its card."""

    @property
    def is_duel(self) -> bool:
        return False

    def automatic_command(self) -> Command | None:
        """The next command, if the moment leaves no choice to whoever decides."""
        return None

    def question_mode(self) -> type[Mode] | None:
        """The screen for a question that is put to the viewer, if there is one."""
        return None

    def condition_lines(self, unit: str) -> list[Widget]:
        """Lines for a unit's card, beyond its health."""
        return []

    def stances(self, unit: str) -> Sequence[StanceName]:
        """Those that the unit may end an activation in."""
        return ()

    def unit_bindings(self, unit: str | None) -> list[Binding]:
        """Keys for the selected or moving unit."""
        return []

    def melee_bindings(self, unit: str) -> list[Binding]:
        """Keys for a unit that is about to attack in melee."""
        return []

    def review_bindings(self) -> list[Binding]:
        """Keys that open the model's own review."""
        return []

    def review_present(self) -> bool:
        """Open the model's own review of what is on screen. Returns False if it has none."""
        return False
