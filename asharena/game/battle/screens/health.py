"""What the health model adds to a battle's screens: damage on the cards, and a list of the latest shots."""

from collections.abc import Sequence
from itertools import groupby

from asharena.explain.reaction_words import outcome_words
from asharena.game.battle import cards
from asharena.game.battle.cards import WIDTH
from asharena.game.battle.match import Match
from asharena.game.battle.seams import CombatScreens
from asharena.game.ui.hud.theme import BLOOD, FADED, MOSS
from asharena.game.ui.hud.widgets import Panel, Text, Widget, sheet
from asharena.game.ui.mode import Overlay
from sim.events.fighting import ShotEvent
from sim.specs.measures import to_points
from sim.view.options import AttackOption
from sim.view.units import UnitView

MOST_BURSTS = 2


class HealthScreens(CombatScreens):
    def __init__(self, match: Match) -> None:
        self._match = match

    def log(self) -> Overlay:
        return ShotLog(self._match)

    def odds(self, option: AttackOption, width: float) -> Sequence[Widget]:
        words = ""
        if answer := option.answer:
            rounds = f"{answer.rounds} × " if answer.rounds > 1 else ""
            words = f": {answer.chance:.0%} to hit, {rounds}{answer.damage} damage"
        return cards.odds(self._match, option, width, words)

    def shows_chance(self, option: AttackOption) -> bool:
        return True

    def melee_words(self, unit: UnitView) -> str:
        profile = self._match.cast.profile(unit.id, unit.statuses, unit.traits)
        return f"{to_points(profile['melee']['damage'])} damage"


class ShotLog(Overlay):
    """What the latest shots of an activation did, since the numbers over a soldier soon fade."""

    def __init__(self, match: Match) -> None:
        self._match = match

    def panels(self, under: list[Panel]) -> list[Panel]:
        match = self._match
        if not match.app.mode.shows_combat_log:
            return under
        bursts = [list(shots) for _, shots in groupby(match.shown.shots, _burst_of)]
        most = MOST_BURSTS + sum(shots[0]["kind"] == "support" for shots in bursts[-MOST_BURSTS - 1 :])
        lines = [self._line(shots) for shots in bursts[-most:]]
        return [*under, Panel("top-left", sheet(*lines, gap=2, pad=(15, 9)), yields=True)] if lines else under

    def _line(self, shots: list[ShotEvent]) -> Widget:
        match = self._match
        is_bad = match.is_friend(shots[0]["target"])
        colour = FADED if not any(shot["hit"] for shot in shots) else BLOOD if is_bad else MOSS
        return Text(outcome_words(shots, match.cast), 15, colour=colour, width=WIDTH, lines=3)


def _burst_of(shot: ShotEvent) -> tuple[object, ...]:
    return shot["unit"], shot["target"], shot["tick"]
