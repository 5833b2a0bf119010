"""Paces events in time: the rules resolve a command at once, and the screen catches up."""

import math
from collections import deque
from collections.abc import Callable, Iterable
from itertools import takewhile

from asharena.game.battle.display.shown_state import ShownState, Xyz, xyz
from sim.events import Event, of_kind
from sim.events.fighting import ShotEvent

# Ticks on screen for events that take no clock. Moves and waits last as long as they did in the battle.
BEATS = {
    "phase": 70,
    "attack": 12,
    "throw": 75,
    "push": 18,
    "fall": 55,
    "skill": 40,
    "order": 90,
    "capture": 60,
    "deploy": 15,
    "retreat": 25,
    "rescued": 45,
    "perished": 60,
    "health": 20,
    "failed": 30,
    "end": 60,
    "colours": 45,
    "blow": 48,
    "wound": 50,
    "mishap": 35,
    "exchange_end": 30,
}
DECLARATION, ROLL = 28, 24  # in an exchange of Steel
TRAP_BEATS = {"found": 45, "sprung": 40, "disarmed": 15}
COLLAPSE = 65
FALLING = 4  # ticks for the root of each unit of height
UNSEEN_ACTIVATION = 30
FIRST_ROUND, LATER_ROUND = 50, 18
REACTION_SHARE = 0.5  # reactions are kept short, because the mover stands still for them


class Playback:
    """Events wait in `queue`; `current` is being shown, and is folded into `shown` when its time is up.

    `on_begin` and `on_finish` hold listeners. The latter hear of an event once it has been folded.
    """

    def __init__(self, shown: ShownState) -> None:
        self.shown = shown
        self.queue: deque[Event] = deque()
        self.current: Event | None = None
        self.length = 0.0
        self.rate = 0.0  # ticks of events shown in the latest tick of the wall clock
        self.on_begin: list[Callable[[Event], None]] = []
        self.on_finish: list[Callable[[Event], None]] = []
        self._elapsed = 0.0
        self._previous: Event | None = None
        self._stopped_at: Event | None = None

    @property
    def busy(self) -> bool:
        return self.current is not None or bool(self.queue)

    def feed(self, events: Iterable[Event]) -> None:
        self.queue.extend(events)

    def reset(self, shown: ShownState) -> None:
        """Jump to a state, forgetting what was still to be shown."""
        self.shown, self.current, self._previous, self._stopped_at = shown, None, None, None
        self.queue.clear()

    def rest(self) -> None:
        """A new tick of the wall clock: nothing moves in it unless `advance` is called."""
        self.rate = 0.0

    def advance(self, ticks: float, stops: Callable[[Event], bool] | None = None) -> Event | None:
        """Show `ticks` more. Stops short before an event that `stops` picks, and returns it; the next call goes on."""
        self.rate = ticks or self.rate
        while self.busy:
            if self.current is None:
                event = self.queue[0]
                if stops and event is not self._stopped_at and stops(event):
                    self._stopped_at = event
                    return event
                self._begin(self.queue.popleft())
            left = self.length - self._elapsed
            if ticks < left - 1e-9:
                self._elapsed += ticks
                break
            ticks = max(ticks - left, 0.0)
            self._finish()
        return None

    def volley(self) -> list[ShotEvent]:
        """The reaction shots drawn by the exposure test at the head of the queue."""
        test, *rest = self.queue
        same_test = takewhile(lambda event: event["tick"] == test["tick"] and event["event"] not in _NEXT, rest)
        shots = of_kind(same_test, ShotEvent)
        return [shot for shot in shots if shot["kind"] == "reaction" and not shot["opportunity"]]

    def progress(self, lead: float = 0.0) -> float:
        """How far the current event has got, from 0 to 1, `lead` ticks of the wall clock after the latest."""
        return min((self._elapsed + lead * self.rate) / self.length, 1.0) if self.current and self.length else 1.0

    def position(self, unit: str, lead: float = 0.0) -> Xyz:
        """Where a unit is, part of the way through a move."""
        event = self.current
        if event is None or not (event["event"] == "move" or event["event"] == "push") or event["unit"] != unit:
            return self.shown.units[unit].position
        share = self.progress(lead)
        shares = (
            (min(2 * share, 1),) * 2 + (share**2,) if event["event"] == "push" and event.get("fell") else (share,) * 3
        )
        return xyz(a + (b - a) * part for a, b, part in zip(event["from"], event["to"], shares, strict=True))

    def _begin(self, event: Event) -> None:
        self.current, self._elapsed, self.length = event, 0.0, self._length(event)
        for listener in self.on_begin:
            listener(event)

    def _finish(self) -> None:
        event, self.current = self.current, None
        assert event is not None
        self._previous = event
        self.shown.fold(event)
        for listener in self.on_finish:
            listener(event)

    def _phase_is_empty(self) -> bool:
        """Whether the phase that now begins is already known to pass with nothing done, as when a side has nobody."""
        ahead = (event["event"] for event in self.queue if event["event"] in (*_DEEDS, "phase", "end"))
        return next(ahead, None) in ("phase", "end")

    def _length(self, event: Event) -> float:
        if event["event"] == "move" or event["event"] == "wait":
            return event["ticks"]
        if event["event"] == "phase" and self._phase_is_empty():
            return 0
        if event["event"] == "activation" and event["unit"] is None:
            return UNSEEN_ACTIVATION
        if event["event"] == "trap":
            return TRAP_BEATS.get(event["change"], 0)
        if event["event"] == "broken":
            return COLLAPSE * event.get("by_trigger", False)
        if event["event"] == "push" and (height := event.get("fell")):
            return BEATS["push"] + FALLING * math.sqrt(height)
        if event["event"] == "declare":
            return DECLARATION * bool(event["target"] and event["choice"] != "none")
        if event["event"] == "roll":
            return ROLL * bool(self.shown.exchange)
        if event["event"] == "health" and event["cause"] in ("wound", "bleeding"):
            return 0
        if event["event"] != "shot":
            return BEATS.get(event["event"], 0)
        if event["weapon"] == "thrown":
            return 0
        previous = self._previous
        burst = previous is not None and previous["event"] == "shot" and previous["unit"] == event["unit"]
        return (LATER_ROUND if burst else FIRST_ROUND) * (REACTION_SHARE if event["kind"] == "reaction" else 1)


_DEEDS = ("activation", "order", "deploy")
_NEXT = ("exposure_test", "attack", "move", "wait", "end_activation")
