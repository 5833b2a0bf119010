"""The exposure tests of a log, each with the shots that it drew and the condition of the soldiers at the time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, takewhile
from typing import NamedTuple

from asharena.explain.lineup import Lineup
from sim.core.state import Sky
from sim.core.tables import Profile
from sim.events import Event
from sim.events.fighting import ShotEvent
from sim.events.seeing import ExposureReport, ExposureTestEvent
from sim.forecast.what_if import Mover, WhatIf

# What may follow a hit under Steel, as part of it.
AFTERMATH = ("roll", "wound", "pool", "mishap", "health", "fall", "status", "stance")


class Condition(NamedTuple):
    """What the events so far have told of a soldier."""

    statuses: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    shield_raised: bool = False
    stamina: float = 0.0  # after its latest move


@dataclass(frozen=True)
class Case:
    """An exposure test and its reaction shots. They are `events[start:stop]` of the log that they were found in."""

    test: ExposureTestEvent
    shots: tuple[ShotEvent, ...]
    start: int
    stop: int
    aftermath: tuple[Event, ...] = ()  # under Steel, the wounds that the shots gave
    changing_stance: bool = False
    conditions: Mapping[str, Condition] = field(default_factory=dict)  # as the test was made, by unit
    sky: Sky | None = None  # if a trigger had changed it

    @property
    def mover(self) -> str:
        return self.test["mover"]

    @cached_property
    def watchers(self) -> list[ExposureReport]:
        """Those who fired, the rest of the queue, and then the others from the most dangerous down."""
        places = {unit: place for place, unit in enumerate(self.test["queue"])}

        def rank(watcher: ExposureReport) -> tuple[bool, int, bool, bool, float]:
            verdict, place = watcher["verdict"], places.get(watcher["unit"], len(places))
            return verdict != "fired", place, watcher["weapon"] is None, verdict == "unspotted", watcher["distance"]

        return sorted(self.test["watchers"], key=rank)

    @cached_property
    def bursts(self) -> dict[str, list[ShotEvent]]:
        """The shots of each watcher that fired."""
        return {unit: list(shots) for unit, shots in groupby(self.shots, lambda shot: shot["unit"])}

    def watcher(self, unit: str) -> ExposureReport:
        return next(watcher for watcher in self.watchers if watcher["unit"] == unit)

    def profile(self, unit: str, lineup: Lineup) -> Profile:
        """A soldier's numbers as the test was made. `lineup` has the tuning of that moment."""
        condition = self.conditions.get(unit, Condition())
        return lineup.profile(unit, condition.statuses, condition.traits, self.sky)

    def what_if(self, unit: str, lineup: Lineup) -> WhatIf:
        """For asking the rules about this watcher and the mover, as both were."""
        test, condition = self.test, self.conditions.get(self.mover, Condition())
        stance = test["crouched"], condition.shield_raised
        mover = Mover(
            self.profile(self.mover, lineup), test["gait"], *stance, condition.stamina, test.get("prone", False)
        )
        modifiers = self.bursts[unit][0]["modifiers"] if unit in self.bursts else {}
        return WhatIf(lineup.ruleset, mover, self.profile(unit, lineup), self.watcher(unit), modifiers)


def cases_in(events: Sequence[Event]) -> Iterator[Case]:
    """Every exposure test that has a watcher in it. A side's own log leaves out the watchers that it did not know."""
    stance_done = -1  # the tick at which the mover's latest change of stance ends
    conditions = defaultdict[str, Condition](Condition)
    sky = None
    for start, event in enumerate(events):
        _update(conditions, event)
        if event["event"] == "activation":
            stance_done = -1
        elif event["event"] == "sky":
            sky = Sky(event["light"], event["weather"])
        elif event["event"] == "wind_up" and event["action"] == "stance":
            stance_done = event["tick"] + event["ticks"]
        elif event["event"] == "exposure_test" and event["watchers"]:
            shots = dict(_reaction_shots(events, start))
            stop = max(shots, default=start) + 1
            after = aftermath_of(events[place] for place in range(stop, len(events)))
            changing_stance = event["tick"] <= stance_done
            span = start, stop + len(after)
            yield Case(event, tuple(shots.values()), *span, after, changing_stance, dict(conditions), sky)


def aftermath_of(later: Iterable[Event]) -> tuple[Event, ...]:
    """Of the events that follow some shots, those that are their wounds."""
    after = tuple(takewhile(lambda event: event["event"] in (*AFTERMATH, "movement"), later))
    return after if any(event["event"] == "roll" for event in after[:2]) else ()


def _update(conditions: dict[str, Condition], event: Event) -> None:
    match event["event"]:
        case "status":
            old = conditions[event["unit"]]
            conditions[event["unit"]] = old._replace(statuses=_switched(old.statuses, event["status"], event["on"]))
        case "trait":
            old = conditions[event["unit"]]
            conditions[event["unit"]] = old._replace(traits=_switched(old.traits, event["trait"], event["on"]))
        case "move":
            conditions[event["unit"]] = conditions[event["unit"]]._replace(stamina=event["stamina"])
        case "arrive" | "sighted" | "stance" | "refit":
            conditions[event["unit"]] = conditions[event["unit"]]._replace(shield_raised=event["shield_raised"])


def _switched(names: tuple[str, ...], name: str, on: bool) -> tuple[str, ...]:
    others = tuple(each for each in names if each != name)
    return (*others, name) if on else others


def _reaction_shots(events: Sequence[Event], test: int) -> Iterator[tuple[int, ShotEvent]]:
    """The shots that the test at this place drew, each with its own place."""
    for place in range(test + 1, len(events)):
        event = events[place]
        if event["event"] == "shot" and event["kind"] == "reaction" and not event["opportunity"]:
            yield place, event
        elif event["event"] != "movement":  # a pinning burst is followed by the movement that it leaves
            return
