"""The auto-pause: when a reaction fires, the game stops and reviews it."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from asharena.explain.cases import aftermath_of
from asharena.game.controls.bindings import Binding
from asharena.game.modes.base import BattleMode
from asharena.game.picture import Event
from asharena.game.review.live import LiveReview, reel_so_far
from asharena.game.screens.preferences import PAUSES
from asharena.game.settings import PausePolicy as Policy
from asharena.game.settings import Settings

if TYPE_CHECKING:
    from asharena.game.match import Match

DEAF_TICKS = 25  # a key pressed this soon was meant for the soldier
QUIETER: dict[Policy, Policy] = {"every": "new_shooter", "new_shooter": "hits", "hits": "never", "never": "never"}


class PausePolicy:
    """Picks the reactions that stop the game. A shooter is new once in each activation."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._shooters: set[str] = set()

    def forget(self) -> None:
        self._shooters.clear()

    def stop_less(self) -> Policy:
        """Go on to the next quieter policy, and return it."""
        self._settings.pause = QUIETER[self._settings.pause]
        return self._settings.pause

    def wants(self, shots: Sequence[Event], are_ours: bool = False) -> bool:
        """The fire of the player's own soldiers stops the game only if every reaction does."""
        if are_ours and self._settings.pause != "every":
            return False
        new = {shot["unit"] for shot in shots} - self._shooters
        self._shooters |= new
        hit = any(shot["hit"] for shot in shots)
        return {"every": bool(shots), "new_shooter": bool(new), "hits": hit, "never": False}[self._settings.pause]


class AutoPause(LiveReview):
    """Opens just before the exposure test `test` would be shown. The battle goes on from after its shots."""

    leaving = "Continue"

    def __init__(self, match: "Match", test: Event) -> None:
        self.test = test
        self._menu = BattleMode(match).menu_bindings()
        self._pauses = match.pauses
        self._opened = match.app.ticks
        playback, last = match.playback, match.playback.volley()[-1]["seq"]
        wounds = aftermath_of(event for event in playback.queue if event["seq"] > last)
        last = wounds[-1]["seq"] if wounds else last
        later = [playback.queue.pop() for event in list(playback.queue) if event["seq"] > last]
        playback.advance(math.inf)
        playback.rest()
        playback.feed(reversed(later))
        reel = reel_so_far(match)
        super().__init__(match, reel, reel.cases[-1])

    def way_out(self) -> list[Binding]:
        return [Binding("p", "Stop less often", self._stop_less), *self._menu]

    def _stop_less(self) -> None:
        self.app.prefer(pause=(policy := self._pauses.stop_less()))
        self.app.notify(f"Auto-pause: {PAUSES[policy].lower()}. {self.app.inputs.cap('y')} still opens the review.")

    def accepts(self, key: str) -> bool:
        return self.app.ticks >= self._opened + DEAF_TICKS
