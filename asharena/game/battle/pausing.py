"""Decides which reactions stop the game for a review."""

from collections.abc import Sequence

from asharena.game.ui.settings import PausePolicy, Settings
from sim.events.fighting import ShotEvent

QUIETER: dict[PausePolicy, PausePolicy] = {
    "every": "new_shooter",
    "new_shooter": "hits",
    "hits": "never",
    "never": "never",
}


class PauseFilter:
    """Picks the reactions that stop the game. A shooter is new once in each activation."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._shooters: set[str] = set()

    def forget(self) -> None:
        self._shooters.clear()

    def stop_less(self) -> PausePolicy:
        """Go on to the next quieter policy, and return it."""
        self._settings.pause = QUIETER[self._settings.pause]
        return self._settings.pause

    def wants(self, shots: Sequence[ShotEvent], are_ours: bool = False) -> bool:
        """The fire of the player's own soldiers stops the game only if every reaction does."""
        if are_ours and self._settings.pause != "every":
            return False
        new = {shot["unit"] for shot in shots} - self._shooters
        self._shooters |= new
        hit = any(shot["hit"] for shot in shots)
        return {"every": bool(shots), "new_shooter": bool(new), "hits": hit, "never": False}[self._settings.pause]
