"""Playing an activation again under the tuning that has come since it began. Its luck is the same."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from asharena.records.recording import Recording
from sim.commands import Activate, Command, EndActivation, IllegalCommand, Move, Proceed, Step, Tune, Wait
from sim.events import Event, of_kind
from sim.events.fighting import ShotEvent
from sim.specs.measures import TICKS_PER_SECOND


class ReactionTotals(NamedTuple):
    """What reaction fire did in an activation."""

    tests: int
    rounds: int
    hits: int
    damage: int

    @classmethod
    def of(cls, events: Sequence[Event]) -> "ReactionTotals":
        shots = [shot for shot in of_kind(events, ShotEvent) if shot["kind"] == "reaction"]
        tests = sum(event["event"] == "exposure_test" for event in events)
        return cls(tests, len(shots), sum(shot["hit"] for shot in shots), sum(shot["damage"] for shot in shots))


def last_activation(recording: Recording, side: str) -> range | None:
    """The commands of the side's latest activation, which may be unfinished."""
    commands = recording.commands
    own = {soldier.id for each, soldier in recording.battle.scenario.roster() if each == side}
    starts = [index for index, command in enumerate(commands) if isinstance(command, Activate) and command.unit in own]
    if not starts:
        return None
    ends = (
        index + 1
        for index in range(starts[-1], len(commands))
        if any(event["event"] == "end_activation" for event in recording.events_of(index))
    )
    return range(starts[-1], next(ends, len(commands)))


def reaction_totals(recording: Recording, commands: range) -> ReactionTotals:
    return ReactionTotals.of([event for index in commands for event in recording.events_of(index)])


def rewound(recording: Recording, activation: range) -> Recording:
    """A separate recording that stops before the activation, but has all the later tuning. Raises `RecordError`."""
    branch = recording.branch(activation.start)
    for command in recording.commands[activation.start :]:
        if isinstance(command, Tune):
            branch.apply(command)
    return branch


def repeat(recording: Recording, activation: range, branch: Recording) -> None:
    """Do in `branch` what was done in the activation, leaving out whatever the rules now forbid."""
    for command in _intentions(recording, activation):
        try:
            events = branch.apply(command)
        except IllegalCommand:
            if isinstance(command, Activate):
                return
            continue
        if isinstance(command, EndActivation) or any(event["event"] == "end_activation" for event in events):
            return


def _intentions(recording: Recording, activation: range) -> Iterator[Command]:
    """The commands, freed from where reactions happened to cut them short, since those may now come elsewhere."""
    commands = recording.commands
    for index in activation:
        command, ticks = commands[index], _ticks(recording.events_of(index))
        if isinstance(command, Move):
            yield _whole_move(recording, command, range(index, activation.stop))
        elif isinstance(command, Step) and ticks:
            yield command.model_copy(update={"halts": False, "ticks": ticks})
        elif isinstance(command, Wait) and ticks:
            yield Wait(seconds=ticks / TICKS_PER_SECOND)
        elif not isinstance(command, Step | Wait | Proceed | Tune):
            yield command


def _whole_move(recording: Recording, move: Move, onward: range) -> Move:
    """A move with the `proceed`s that follow it: to its end, unless the player broke it off."""
    stop = next((index for index in onward[1:] if recording.commands[index].word not in _ON_THE_WAY), onward.stop)
    events = [event for index in range(onward.start, stop) for event in recording.events_of(index)]
    left_off = recording.branch(stop).battle.to_plain().get("route")
    return move.model_copy(update={"halts": False, "ticks": max(_ticks(events), 1) if left_off else None})


def _ticks(events: Sequence[Event]) -> int:
    return sum(event["ticks"] for event in events if event["event"] in ("move", "wait"))


_ON_THE_WAY = ("proceed", "look", "tune")
