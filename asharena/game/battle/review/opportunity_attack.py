"""An opportunity attack (B35) in the review. It follows no exposure test, so it has a page of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from sim.events import Event, of_kind
from sim.events.fighting import ShotEvent


@dataclass(frozen=True)
class OpportunityAttack:
    """One holder's blows, which are `events[start:stop]` of the log that they were found in."""

    shots: tuple[ShotEvent, ...]
    start: int
    stop: int

    @property
    def holder(self) -> str:
        return self.shots[0]["unit"]

    @property
    def mover(self) -> str:
        return self.shots[0]["target"]


def opportunities_in(events: Sequence[Event]) -> Iterator[OpportunityAttack]:
    def holder(place: int) -> str | None:
        event = events[place]
        return event["unit"] if event["event"] == "shot" and event["opportunity"] else None

    for unit, run in groupby(range(len(events)), holder):
        if unit is not None:
            places = list(run)
            yield OpportunityAttack(
                tuple(of_kind(events[places[0] : places[-1] + 1], ShotEvent)), places[0], places[-1] + 1
            )
