"""The replay viewer under Steel, which also lists each exchange and opens its review."""

from asharena.explain.steel_words import episodes_in
from asharena.game.battle.review.viewer import Viewer
from asharena.game.steel.blow_review import BlowReview
from asharena.game.steel.exchange_log import told
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.hud.widgets import Panel

TOLD_ROOM = 420  # points for the lines of an exchange


class SteelViewer(Viewer):
    def combat_bindings(self) -> list[Binding]:
        return [Binding("j", "Blows", self._review_blows)]

    def panels(self) -> list[Panel]:
        shown, cast = self.replayer.shown, self.replayer.cast
        return [*super().panels(), *told(shown.exchange, shown.earlier, cast, TOLD_ROOM, self.app.canvas.scale)]

    def _review_blows(self) -> None:
        episodes, self.playing = list(episodes_in(self.replayer.history.events)), False
        if episodes:
            begun = sum(episode.start <= self.replayer.cursor for episode in episodes)
            self.app.push(BlowReview(self.app, self.replayer, episodes, max(begun - 1, 0)))
        else:
            self.app.notify("No blow was struck in this battle, as far as this view knows.")
