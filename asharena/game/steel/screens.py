"""What Steel adds to a battle's screens."""

from collections.abc import Sequence
from functools import partial

from asharena.game.battle.match import Match
from asharena.game.battle.seams import CombatScreens
from asharena.game.steel.blow_review import review_blows
from asharena.game.steel.cards import ExchangeCards, odds, wounds
from asharena.game.steel.declaring import Declaration
from asharena.game.steel.preferences import STANCES, asking_binding, preferences_binding
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.hud.widgets import Widget
from asharena.game.ui.mode import Mode, Overlay
from sim.ai.blitz.duellist import duelling
from sim.ai.steel.tactics import is_duel
from sim.commands import Command
from sim.specs.steel import StanceName
from sim.view.options import AttackOption
from sim.view.units import UnitView


class SteelScreens(CombatScreens):
    def __init__(self, match: Match) -> None:
        self._match = match

    def log(self) -> Overlay:
        return ExchangeCards(self._match)

    def odds(self, option: AttackOption, width: float) -> Sequence[Widget]:
        return odds(self._match, option, width)

    def shows_chance(self, option: AttackOption) -> bool:
        return option.style == "shoot"

    def melee_words(self, unit: UnitView) -> str:
        return ""

    @property
    def is_duel(self) -> bool:
        return is_duel(self._match.view)

    def automatic_command(self) -> Command | None:
        """In a duel there is nothing to decide between exchanges."""
        battle = self._match.recording.battle
        return duelling(battle.view(battle.deciding)) if self.is_duel and not self._match.view.awaits_answer else None

    def question_mode(self) -> type[Mode] | None:
        return Declaration if self._match.view.prompt else None

    def condition_lines(self, unit: str) -> list[Widget]:
        return wounds(self._match, unit)

    def stances(self, unit: str) -> Sequence[StanceName]:
        return STANCES

    def unit_bindings(self, unit: str | None) -> list[Binding]:
        return preferences_binding(self._match, unit)

    def melee_bindings(self, unit: str) -> list[Binding]:
        return asking_binding(self._match, unit)

    def review_bindings(self) -> list[Binding]:
        return [Binding("j", "Blows", partial(review_blows, self._match))]

    def review_present(self) -> bool:
        if self._match.shown.exchange:
            review_blows(self._match)
            return True
        return False
