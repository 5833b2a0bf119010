"""The auto-pause: when a reaction fires, the game stops and reviews it."""

import math

from asharena.explain.cases import aftermath_of
from asharena.game.battle.match import Match
from asharena.game.battle.review.live import LiveReview, history_so_far
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.settings import PAUSES
from sim.events import Event

IGNORE_KEYS_TICKS = 25  # a key pressed this soon was meant for the soldier


class AutoPause(LiveReview):
    """Opens just before the exposure test `test` would be shown. The battle goes on from after its shots."""

    leaving = "Continue"

    def __init__(self, match: Match, test: Event) -> None:
        self.test = test
        self._menu = match.menu_bindings()
        self._pauses = match.pauses
        self._opened = match.app.ticks
        playback, last = match.playback, match.playback.volley()[-1]["seq"]
        wounds = aftermath_of(event for event in playback.queue if event["seq"] > last)
        last = wounds[-1]["seq"] if wounds else last
        later = [playback.queue.pop() for event in list(playback.queue) if event["seq"] > last]
        playback.advance(math.inf)
        playback.rest()
        playback.feed(reversed(later))
        history = history_so_far(match)
        super().__init__(match, history, history.cases[-1])

    def exit_bindings(self) -> list[Binding]:
        return [Binding("p", "Stop less often", self._stop_less), *self._menu]

    def _stop_less(self) -> None:
        self.app.prefer(pause=(policy := self._pauses.stop_less()))
        self.app.notify(f"Auto-pause: {PAUSES[policy].lower()}. {self.app.inputs.cap('y')} still opens the review.")

    def accepts(self, key: str) -> bool:
        return self.app.ticks >= self._opened + IGNORE_KEYS_TICKS
