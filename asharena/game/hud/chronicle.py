"""What the latest shots of an activation did, for as long as it lasts. The numbers over a soldier soon fade."""

from itertools import groupby
from typing import TYPE_CHECKING

from asharena.explain.reaction_words import outcome_words
from asharena.game.hud.cards import WIDTH
from asharena.game.hud.theme import BLOOD, FADED, MOSS
from asharena.game.hud.widgets import Panel, Text, Widget, sheet
from asharena.game.mode import Overlay
from asharena.game.picture import Event

if TYPE_CHECKING:
    from asharena.game.match import Match

MOST_BURSTS = 2


class Chronicle(Overlay):
    """Steel tells of its exchanges itself."""

    def __init__(self, match: "Match") -> None:
        self._match = match

    def panels(self, under: list[Panel]) -> list[Panel]:
        match = self._match
        if not match.app.mode.tells_exchanges or match.field.wardrobe.is_steel:
            return under
        bursts = [list(shots) for _, shots in groupby(match.picture.shots, _burst_of)]
        lines = [self._line(shots) for shots in bursts[-MOST_BURSTS:]]
        return [*under, Panel("top-left", sheet(*lines, gap=2, pad=(15, 9)), yields=True)] if lines else under

    def _line(self, shots: list[Event]) -> Widget:
        match = self._match
        is_bad = match.picture.units[shots[0]["target"]].side == match.viewer
        colour = FADED if not any(shot["hit"] for shot in shots) else BLOOD if is_bad else MOSS
        return Text(outcome_words(shots, match.cast), 15, colour=colour, width=WIDTH, lines=3)


def _burst_of(shot: Event) -> tuple[object, ...]:
    return shot["unit"], shot["target"], shot["tick"]
