"""What a save holds, as named plain values."""

import contextlib
from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, GetPydanticSchema, ValidationError, model_validator
from pydantic_core import core_schema

from asharena.records.references import dangling_references
from sim.core.hashing import Plain
from sim.core.schemas import first_complaint
from sim.events import Event
from sim.game import Game
from sim.specs.content import Content
from sim.specs.limits import MAX_SEED

HUMAN = "human"
NOT_A_SAVE = "it is not an Asharena save or recording"

# Events can be checked only against their battle's content, which `check_record` does.
StoredEvent = Annotated[Event, GetPydanticSchema(lambda *_: core_schema.is_instance_schema(dict))]


class RecordError(Exception):
    """A save cannot be read, written or resumed. The text is ready to show to a player."""


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Seat(_Stored):
    """A side, and who plays it."""

    side: str
    player: str  # HUMAN or an AI level


class Summary(_Stored):
    """What a list of saves shows."""

    scenario: str
    title: str
    phase: int
    side: str  # whose decision it is
    over: bool
    winner: str | None
    winners: list[str] | None = Field(None, exclude_if=lambda winners: winners is None)  # with more than two sides
    seats: list[Seat] = Field(min_length=2)  # in the order of play
    mission: bool = False  # whether it is part of a campaign

    @property
    def players(self) -> dict[str, str]:
        return {seat.side: seat.player for seat in self.seats}


def standing_of(game: Game) -> Plain:
    """The keys of a summary that say whose decision it is, and who has won."""
    winners = list(game.winners)
    standing = {"side": game.deciding, "over": game.over, "winner": winners[0] if winners else None}
    return standing | {"winners": winners} if len(game.sides) > 2 else standing


class Snapshot(_Stored):
    """A state from which the battle can be rewound to any later command."""

    commands: int = Field(ge=0)  # how many had been applied
    state: Plain


class Record(_Stored):
    """A whole battle so far. It can be viewed from `events` and resumed from `state` without simulating anything."""

    summary: Summary
    seed: int = Field(ge=0, le=MAX_SEED)
    content: Plain
    commands: list[Plain]  # one that a side other than `deciding` gave has that `side` beside its word
    events: list[StoredEvent]
    event_counts: list[int]  # how many events there were after 0, 1, 2, ... commands
    closing: StoredEvent | None  # the `end` event that closes the log of an unfinished battle
    snapshots: list[Snapshot] = Field(min_length=1)
    state: Plain
    practice: bool = False
    warband: Plain | None = None  # as it left camp, if the battle is a mission

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        counts, places = self.event_counts, [snapshot.commands for snapshot in self.snapshots]
        if (
            len(counts) != len(self.commands) + 1
            or [0, *counts] != sorted([0, *counts])
            or counts[-1] != len(self.events)
        ):
            raise ValueError("event_counts: its commands and events do not belong together")
        if places[0] != 0 or places != sorted(places) or places[-1] > len(self.commands):
            raise ValueError("snapshots: its commands and snapshots do not belong together")
        return self

    def log(self) -> list[Event]:
        """The events, always finishing with `end`."""
        return [*self.events, self.closing] if self.closing else self.events

    def read_content(self) -> Content:
        """The content that the battle was fought with. Raises `RecordError` if it is damaged."""
        try:
            content = Content.model_validate(self.content)
        except ValidationError as error:
            raise RecordError(first_complaint(error, "content")) from None
        name, seated = self.summary.scenario, [seat.side for seat in self.summary.seats]
        if name not in content.scenarios:
            raise RecordError(f"summary.scenario: its content lacks the scenario `{name}`")
        scenario = content.scenarios[name]
        if sorted(seated) != sorted(scenario.sides):
            raise RecordError(f"summary.seats: expected one for each of {' and '.join(scenario.sides)}")
        # A tool that rewrites JSON may sort its keys, and the order of the sides says which one opens.
        scenario = scenario.model_copy(update={"sides": {side: scenario.sides[side] for side in seated}})
        content = content.model_copy(update={"scenarios": {name: scenario}})
        if fault := next(dangling_references(content), None):
            raise RecordError(f"content.{fault}")
        return content


@contextlib.contextmanager
def reading_events() -> Iterator[None]:
    """Turn the failures that a damaged event causes in its reader into a `RecordError`."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise RecordError(f"one of its events is damaged ({type(error).__name__}: {error})") from None
