"""Playing a record's commands again under today's rules, to find where they no longer give what it holds."""

from collections.abc import Iterator, Sequence
from typing import Any

from asharena.records.differences import differences
from asharena.records.record import Record
from asharena.records.recording import Recording
from sim.commands import IllegalCommand
from sim.core.schemas import shown
from sim.events import Event


def first_difference(record: Record) -> str | None:
    """Simulate the battle again and describe the first thing that differs; None if nothing does.

    Raises `RecordError` if the record is too damaged to try.
    """
    return next(_differences(record), None)


def _differences(record: Record) -> Iterator[str]:
    recorded = Recording.resume(record)
    again = Recording.start(recorded.content, record.summary.scenario, record.seed)
    snapshots = {snapshot.commands: snapshot.state for snapshot in record.snapshots}
    yield from _of_events("at the start", record.events[: record.event_counts[0]], again.events)
    battle = again.battle
    for index, (command, side) in enumerate(zip(recorded.commands, recorded.senders, strict=True)):
        where = f"command {index + 1}, {shown(record.commands[index])}"
        if index in snapshots:
            yield from _of_values(f"before {where}, the state", snapshots[index], battle.to_plain())
        try:
            events = battle.apply(command, side)
        except IllegalCommand as error:
            yield f"at {where}, which is now forbidden: {error}"
            return
        yield from _of_events(f"at {where}", recorded.events_of(index), events)
    yield from _of_values("after the last command, the state", record.state, battle.to_plain())
    yield from _of_values("in the closing event", record.closing, None if battle.over else battle.closing_event())


def _of_events(where: str, recorded: Sequence[Event], simulated: Sequence[Event]) -> Iterator[str]:
    for old, new in zip(recorded, simulated, strict=False):
        yield from _of_values(f"{where}, event {new['seq']} ({new['event']})", old, new)
    if len(recorded) > len(simulated):
        yield f"{where}, the recorded event {shown(recorded[len(simulated)])} no longer happens"
    elif len(recorded) < len(simulated):
        yield f"{where}, the event {shown(simulated[len(recorded)])} now happens but was not recorded"


def _of_values(what: str, old: Any, new: Any) -> Iterator[str]:
    for place, recorded, now in differences(old, new):
        yield f"{what}: {place or 'it'} was recorded as {recorded} and is now {now}"
