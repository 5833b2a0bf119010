"""The exposure tests of a log, each with the shots that it drew, and the facts about the soldiers in them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, takewhile
from typing import Any

from sim.combat.profiles import fold_profile, outfit_of
from sim.rows import Row
from sim.specs.changes import changed
from sim.specs.content import Content
from sim.specs.scenario import Scenario

Event = Mapping[str, Any]

# What may follow a hit under Steel, as part of it.
AFTERMATH = ("roll", "wound", "pool", "mishap", "health", "fall", "status", "stance")


class Cast:
    """The soldiers of a battle, as its own content describes them."""

    def __init__(self, content: Content, scenario: Scenario) -> None:
        self.content = content
        self.scenario = scenario
        self.ruleset = content.rulesets[scenario.ruleset]
        self._outfits = {soldier.id: outfit_of(content, soldier) for _, soldier in scenario.roster()}
        self._profiles: dict[str, Row] = {}

    def after(self, tuning: Event) -> "Cast":
        """The cast that a `tune` event leaves."""
        name = next(name for name, scenario in self.content.scenarios.items() if scenario is self.scenario)
        content = changed(self.content, name, tuning["changes"])
        return Cast(content, content.scenarios[name])

    def name(self, unit: str) -> str:
        return self._outfits[unit].soldier.name or unit

    def weapon_name(self, unit: str, kind: str) -> str:
        weapon = self._outfits[unit].weapons[kind]
        return (self.content.weapons[weapon].name or weapon.replace("_", " ")).lower()

    def profile(self, unit: str) -> Row:
        """A soldier's numbers, with its class's overrides but without passing statuses."""
        if unit not in self._profiles:
            self._profiles[unit] = fold_profile(self.content, self.ruleset, self._outfits[unit])
        return self._profiles[unit]


@dataclass(frozen=True)
class Case:
    """An exposure test and its reaction shots. They are `events[start:stop]` of the log that they were found in."""

    test: Event
    shots: tuple[Event, ...]
    start: int
    stop: int
    aftermath: tuple[Event, ...] = ()  # under Steel, the wounds that the shots gave
    changing_stance: bool = False

    @property
    def mover(self) -> str:
        return self.test["mover"]

    @cached_property
    def watchers(self) -> list[Event]:
        """Those who fired, the rest of the queue, and then the others from the most dangerous down."""
        places = {unit: place for place, unit in enumerate(self.test["queue"])}

        def rank(watcher: Event) -> tuple[bool, int, bool, bool, float]:
            verdict, place = watcher["verdict"], places.get(watcher["unit"], len(places))
            return verdict != "fired", place, watcher["weapon"] is None, verdict == "unspotted", watcher["distance"]

        return sorted(self.test["watchers"], key=rank)

    @cached_property
    def bursts(self) -> dict[str, list[Event]]:
        """The shots of each watcher that fired."""
        return {unit: list(shots) for unit, shots in groupby(self.shots, lambda shot: shot["unit"])}

    def watcher(self, unit: str) -> Event:
        return next(watcher for watcher in self.watchers if watcher["unit"] == unit)


def cases_in(events: Sequence[Event]) -> Iterator[Case]:
    """Every exposure test that has a watcher in it. A side's own log leaves out the watchers that it did not know."""
    stance_done = -1  # the tick at which the mover's latest change of stance ends
    for start, event in enumerate(events):
        if event["event"] == "activation":
            stance_done = -1
        elif event["event"] == "wind_up" and event["action"] == "stance":
            stance_done = event["tick"] + event["ticks"]
        elif event["event"] == "exposure_test" and event["watchers"]:
            places = list(_volley(events, start))
            stop = max(places, default=start) + 1
            after = aftermath_of(events[place] for place in range(stop, len(events)))
            shots = tuple(events[place] for place in places)
            yield Case(event, shots, start, stop + len(after), after, event["tick"] <= stance_done)


def aftermath_of(later: Iterable[Event]) -> tuple[Event, ...]:
    """Of the events that follow some shots, those that are their wounds."""
    after = tuple(takewhile(lambda event: event["event"] in (*AFTERMATH, "movement"), later))
    return after if any(event["event"] == "roll" for event in after[:2]) else ()


def _volley(events: Sequence[Event], test: int) -> Iterator[int]:
    for place in range(test + 1, len(events)):
        event = events[place]
        if event["event"] == "shot" and event["kind"] == "reaction" and not event["opportunity"]:
            yield place
        elif event["event"] != "movement":  # a pinning burst is followed by the movement that it leaves
            return
