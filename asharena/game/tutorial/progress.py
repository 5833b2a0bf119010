"""How far a player has got toward a step's goal. Knows nothing of Panda3D."""

from collections.abc import Callable, Mapping

from asharena.game.battle.display.shown_state import ShownState, Xyz
from asharena.packs.build.spellings import read_switch
from asharena.packs.problems import fold
from sim.events import Event
from sim.specs.tutorial import StepGoal


class Progress:
    def __init__(self, goal: StepGoal, is_in_zone: Callable[[str, Xyz], bool], soldiers: list[str]) -> None:
        self._goal, self._is_in_zone, self._soldiers = goal, is_in_zone, soldiers
        self._events = 0
        self._pressed = self._arrived = self._posed = False

    def on_event(self, event: Event) -> None:
        if event["event"] == self._goal.event:
            watchers = event["watchers"] if event["event"] == "spot_test" or event["event"] == "exposure_test" else []
            readings = [{**event, **watcher} for watcher in watchers] or [{**event}]
            self._events += any(_has(reading, self._goal.having) for reading in readings)

    def press(self, key: str) -> None:
        self._pressed |= key == self._goal.pressed

    def look(self, shown: ShownState) -> None:
        """Passing through a zone counts, so that a soldier who overshoots need not turn back."""
        standing = [figure for figure in shown.standing() if figure.id in self._soldiers]
        if stance := self._goal.stance:
            self._posed = any(figure.crouched if stance == "crouched" else figure.shield_raised for figure in standing)
        if zone := self._goal.zone:
            self._arrived |= any(self._is_in_zone(zone, figure.position) for figure in standing)

    def met(self, screen: str | None, question: str | None) -> bool:
        goal = self._goal
        return (
            (not goal.event or self._events >= goal.times)
            and (not goal.zone or self._arrived)
            and (not goal.stance or self._posed)
            and (not goal.pressed or self._pressed)
            and goal.screen in (None, screen)
            and goal.question in (None, question)
        )


def _has(values: Mapping[str, object], wanted: Mapping[str, str]) -> bool:
    return all(_is(values.get(name.lower()), text) for name, text in wanted.items())


def _is(value: object, text: str) -> bool:
    return value is read_switch(text) if isinstance(value, bool) else fold(str(value)) == fold(text)
