"""A battle's events, indexed so that any moment can be shown. Knows nothing of Panda3D or of the rules.

A cursor is the number of events that have happened, from 0 to `len(events)`.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Any, NamedTuple, cast

from asharena.explain.cases import Case, cases_in
from asharena.game.battle.display.shown_state import ShownState
from asharena.game.battle.review.opportunity_attack import OpportunityAttack, opportunities_in
from sim.events import Event
from sim.fog import seen_by
from sim.specs.scenario import Scenario

Moment = Case | OpportunityAttack  # what the review has a page for

KEYFRAME = 256  # events between two kept states
FOG = ("sighted", "lost")  # news to one side, and nothing to whoever sees everything
BETWEEN_BEATS = (*FOG, "move", "wait", "halt", "movement", "arrive", "face", "reloaded", "trait")


class ActivationSpan(NamedTuple):
    """The events `[start:stop]`. `unit` is None if the history's side never saw the mover."""

    start: int
    stop: int
    unit: str | None
    ticks: int


class History:
    """What one side knew of a battle, or with no `side`, everything."""

    def __init__(self, scenario: Scenario, log: Sequence[Event], side: str | None = None) -> None:
        self.side = side
        known = seen_by(cast(Any, log), side) if side else (event for event in log if event["event"] not in FOG)
        self.events: list[Event] = list(known)
        self.cases = list(cases_in(self.events))
        self.opportunities = list(opportunities_in(self.events))
        self.moments: list[Moment] = sorted([*self.cases, *self.opportunities], key=lambda moment: moment.start)
        self.activations = [
            self._activation(start, event["unit"])
            for start, event in enumerate(self.events)
            if event["event"] == "activation"
        ]
        self.tunings = self.places_of("tune")
        self.opening = next(iter(self.places_of("phase")), 0)  # before this, the soldiers are still arriving
        shown = ShownState(scenario)
        self._keyframes = [shown.copy()]
        for cursor, event in enumerate(self.events, 1):
            shown.fold(event)
            if cursor % KEYFRAME == 0:
                self._keyframes.append(shown.copy())

    def places_of(self, kind: str) -> list[int]:
        return [place for place, event in enumerate(self.events) if event["event"] == kind]

    def shown_at(self, cursor: int) -> ShownState:
        shown = self._keyframes[cursor // KEYFRAME].copy()
        for event in self.events[cursor - cursor % KEYFRAME : cursor]:
            shown.fold(event)
        return shown

    def seq_at(self, cursor: int) -> int:
        """How many events of the whole log had happened."""
        return self.events[cursor - 1]["seq"] + 1 if cursor else 0

    def cursor_of(self, seq: int) -> int:
        return bisect_left(self.events, seq, key=lambda event: event["seq"])

    def activation_at(self, cursor: int) -> ActivationSpan | None:
        """The latest one to have begun."""
        begun = bisect_left(self.activations, cursor, key=lambda activation: activation.start)
        return self.activations[begun - 1] if begun else None

    def tick_at(self, cursor: int) -> int:
        activation = self.activation_at(cursor)
        if activation is None:
            return 0
        return self.events[cursor - 1]["tick"] if cursor < activation.stop else activation.ticks

    def cursor_at_tick(self, activation: ActivationSpan, tick: float) -> int:
        """The end of what happened in an activation up to this tick of its clock."""
        first, last = activation.start + 1, activation.stop
        return bisect_right(self.events, tick, first, last, key=lambda event: event["tick"])

    def case_at(self, cursor: int) -> Case | None:
        """The exposure test that has just been made, or whose shots are in the air."""
        latest = self.case_before(cursor)
        return latest if latest and cursor <= latest.stop else None

    def case_before(self, cursor: int) -> Case | None:
        made = bisect_left(self.cases, cursor, key=lambda case: case.start)
        return self.cases[made - 1] if made else None

    def opportunity_at(self, cursor: int) -> OpportunityAttack | None:
        return next(
            (opportunity for opportunity in self.opportunities if opportunity.start <= cursor <= opportunity.stop), None
        )

    def moment_before(self, cursor: int) -> Moment | None:
        return next((moment for moment in reversed(self.moments) if moment.start < cursor), None)

    def moment_after(self, cursor: int, with_shots: bool = False) -> Moment | None:
        return next((each for each in self.moments if each.start >= cursor and (each.shots or not with_shots)), None)

    def beat_from(self, cursor: int, step: int) -> int:
        """The next cursor, forward or back, at which something worth a look has just happened."""
        cursor += step
        while self.opening < cursor < len(self.events) and self.events[cursor - 1]["event"] in BETWEEN_BEATS:
            cursor += step
        return min(max(cursor, self.opening), len(self.events))

    def _activation(self, start: int, unit: str | None) -> ActivationSpan:
        stop = start + 1
        while stop < len(self.events) and self.events[stop]["event"] not in ("end_activation", "activation", "end"):
            event, stop = self.events[stop], stop + 1
            if event["event"] == "spot_test" or event["event"] == "exposure_test":
                unit = unit or event["mover"]
        return ActivationSpan(start, stop, unit, self.events[stop - 1]["tick"])
