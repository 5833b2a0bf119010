"""The screen between the turns of people on different teams."""

from asharena.game.battle.match import Match
from asharena.game.battle.screens.base import BattleMenu
from asharena.game.ui.hud.theme import FADED, INK, mix
from asharena.game.ui.hud.widgets import MIDDLE, SPRING, Row, Text, Widget
from asharena.game.ui.menu import Entry


class HandOver(BattleMenu):
    """Hides the field while two people change places."""

    width = 440
    closes = False
    hides_field = True
    music = "command"

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._side = match.next_viewer()

    def preamble(self) -> list[Widget]:
        appearance, colour = self.match.field.appearance, self.match.field.appearance.colours[self._side]
        words = "Your enemies must look away. You will first see what your soldiers saw while you waited."
        if self.match.shown.exchange:
            words = "You have a choice to make in this exchange, and your enemies must look away."
        return [
            Text("Hand the screen to", 18, "italic", FADED, align=MIDDLE),
            Text(appearance.side_name(self._side), 36, "bold", mix(colour, INK, 0.25), self.width, 2, MIDDLE),
            Row(SPRING, appearance.sign(self._side, 26), SPRING),
            Text(words, 17, width=self.width, lines=3, align=MIDDLE),
        ]

    def entries(self) -> list[Entry]:
        return [Entry("I am ready", lambda: self.match.hand_over(self._side))]
