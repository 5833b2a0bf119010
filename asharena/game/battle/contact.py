"""Whether the viewer is in contact with the enemy, for the music. It follows only the events that have been shown."""

from collections.abc import Callable

from asharena.game.battle.display.playback import Playback
from asharena.game.ui.app import BaseApp
from sim.events import Event
from sim.specs.measures import TICKS_PER_SECOND

LINGERS = 25 * TICKS_PER_SECOND  # of the wall clock
FIGHTING = ("shot", "exchange", "blow")


class Contact:
    """A cut to another state, as on loading or for another viewer, ends it."""

    def __init__(self, app: BaseApp, playback: Playback, is_friend: Callable[[str], bool]) -> None:
        self._app = app
        self._playback = playback
        self._is_friend = is_friend
        self._shown = playback.shown
        self._ends = 0
        playback.on_begin.append(self._note)

    @property
    def is_on(self) -> bool:
        return self._shown is self._playback.shown and self._app.ticks < self._ends

    def _note(self, event: Event) -> None:
        if self._is_contact(event):
            self._shown, self._ends = self._playback.shown, self._app.ticks + LINGERS

    def _is_contact(self, event: Event) -> bool:
        """Fighting, a move that brings a new enemy in sight, or one soldier spotting another."""
        if event["event"] == "sighted":
            shown, unit = self._playback.shown, event["unit"]
            return bool(shown.mover) and shown.units[unit].presence == "absent" and not self._is_friend(unit)
        if event["event"] == "spot_test":
            return any(watcher["spotted"] for watcher in event["watchers"])
        return event["event"] in FIGHTING
