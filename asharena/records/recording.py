"""A live battle that remembers everything that has happened in it."""

import bisect
import copy
import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Self

from asharena.records.formats import opening, saving
from asharena.records.record import HUMAN, Record, RecordError, Seat, Snapshot, Summary, standing_of
from asharena.records.restoring import read_commands, read_senders, require_possible, restore, tuned
from asharena.records.storage import read_record, write_record
from sim.commands import Command, IllegalCommand
from sim.core.hashing import Plain
from sim.events import Event
from sim.specs.content import UNPLAYED, Content

if TYPE_CHECKING:
    from sim.battle import Battle


@dataclass
class Recording:
    """Ask `battle` anything, but send its commands through `apply`. No turn scheme is known here: see `sim.game`."""

    battle: "Battle"
    content: Content  # as it was at the start
    players: dict[str, str]  # HUMAN or an AI level, by side
    commands: list[Command]
    senders: list[str | None]  # the side that gave each; None where that was the one `deciding`
    _batches: list[Sequence[Event]]  # the opening's events, then each command's; they may be unbuilt rows
    _snapshots: list[Snapshot]  # of the start, and of the moment before each checkpoint
    practice: bool = False  # whether its players may rewind it
    warband: Plain | None = None  # as it left camp, if the battle is a mission

    @classmethod
    def start(cls, content: Content, scenario: str, seed: int = 0, players: Mapping[str, str] | None = None) -> Self:
        """Begin a battle. A side that `players` leaves out is played by a human."""
        from sim.battle import Battle
        from sim.battlefield.setup import SetupError

        battle, known = Battle(content, scenario, seed), [HUMAN, *content.ai_levels]
        for side, player in (players or {}).items():
            if side not in battle.sides or player not in known:
                choices = f"a side ({' or '.join(battle.sides)}) and its player ({', '.join(known)})"
                raise SetupError(f"expected {choices}, found {side!r} and {player!r}")
        seated = {side: (players or {}).get(side, HUMAN) for side in battle.sides}
        first = Snapshot(commands=0, state=battle.to_plain())
        return cls(battle, content, seated, [], [], [battle.opening], [first])

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Resume a saved battle from its latest state, with its own content. Raises `RecordError`."""
        record = read_record(Path(path))
        with opening(Path(path)):
            return cls.resume(record)

    @classmethod
    def resume(cls, record: Record) -> Self:
        """Raises `RecordError` if its state, or one that it can be rewound to, is impossible."""
        content, commands, scenario = record.read_content(), read_commands(record), record.summary.scenario
        latest = tuned(content, scenario, commands)
        battle = restore(latest, scenario, record.seed, record.state)
        for index, snapshot in enumerate(record.snapshots):
            place, events = f"snapshots[{index}].state", record.event_counts[snapshot.commands]
            require_possible(latest, scenario, snapshot.state, place)
            if snapshot.state.get("next_seq") != events:
                raise RecordError(f"{place}.next_seq: expected {events}, the number of events by then")
        bounds = zip([0, *record.event_counts], record.event_counts, strict=False)
        batches: list[Sequence[Event]] = [record.events[start:stop] for start, stop in bounds]
        history = commands, read_senders(record), batches, list(record.snapshots)
        return cls(battle, content, record.summary.players, *history, record.practice, record.warband)

    def __copy__(self) -> Self:
        return copy.deepcopy(self)

    @property
    def events(self) -> list[Event]:
        """Every event so far, in a new list."""
        return [event for batch in self._batches for event in batch]

    def events_of(self, index: int) -> Sequence[Event]:
        """The events that `commands[index]` caused."""
        return self._batches[range(1, len(self._batches))[index]]

    def apply(self, command: Command, side: str | None = None) -> Sequence[Event]:
        """Apply and record a command. An illegal one raises `IllegalCommand` and leaves no trace."""
        sender = side if side is not None and side != self.battle.deciding else None
        due = self.battle.is_checkpoint(command) and self._snapshots[-1].commands < len(self.commands)
        before = [Snapshot.model_construct(commands=len(self.commands), state=self.battle.to_plain())] if due else []
        events = self.battle.apply(command, sender)
        self._snapshots += before
        self.commands.append(command)
        self.senders.append(sender)
        self._batches.append(events)
        return events

    def rewind(self, count: int) -> None:
        """Forget all but the first `count` commands. `battle` is a new object afterwards.

        The commands since the nearest snapshot are applied again. If the rules have changed since the battle was
        saved and now forbid one of them, this raises `RecordError` and changes nothing.
        """
        if not 0 <= count <= len(self.commands):
            raise ValueError(f"cannot rewind to command {count} of {len(self.commands)}")
        snapshots = self._snapshots[: bisect.bisect_right(self._snapshots, count, key=lambda each: each.commands)]
        start = snapshots[-1].commands
        try:
            content = tuned(self.content, self.battle.scenario_id, self.commands[:start])
            battle = restore(content, self.battle.scenario_id, self.battle.seed, snapshots[-1].state)
            batches: list[Sequence[Event]] = list(
                map(battle.apply, self.commands[start:count], self.senders[start:count])
            )
        except (IllegalCommand, RecordError) as error:
            raise RecordError(f"Cannot go back to that point of this save: {error}") from None
        self.battle, self._snapshots = battle, snapshots
        self._batches = self._batches[: start + 1] + batches
        self.commands, self.senders = self.commands[:count], self.senders[:count]

    def branch(self, count: int) -> Self:
        """A separate recording of the first `count` commands. Raises as `rewind` does."""
        branch = replace(self, players=dict(self.players))
        branch.rewind(count)
        return branch

    def commands_before(self, seq: int) -> int:
        """How many commands had been carried out in full before the event with this number."""
        return max(bisect.bisect_right(self._event_counts(), seq) - 1, 0)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the battle so far. On failure this raises `RecordError`, and an older file survives."""
        record = self.to_record()
        with saving(Path(path)):
            require_possible(self.battle.content, self.battle.scenario_id, record.state, "state")
        write_record(record, Path(path))

    def to_record(self) -> Record:
        battle, state = self.battle, self.battle.to_plain()
        commands = zip(self.commands, self.senders, strict=True)
        summary = Summary(
            scenario=battle.scenario_id,
            title=battle.scenario.name or battle.scenario_id,
            phase=state["phase"],
            seats=[Seat(side=side, player=self.players[side]) for side in battle.sides],
            mission=self.warband is not None,
            **standing_of(battle),
        )
        return Record.model_construct(
            summary=summary,
            seed=battle.seed,
            content=self._played_content().model_dump(mode="json"),
            commands=[command.to_plain() | ({"side": side} if side else {}) for command, side in commands],
            events=self.events,
            event_counts=self._event_counts(),
            closing=None if battle.over else battle.closing_event(),
            snapshots=list(self._snapshots),
            state=state,
            practice=self.practice,
            warband=self.warband,
        )

    def _event_counts(self) -> list[int]:
        return list(itertools.accumulate(map(len, self._batches)))

    def _played_content(self) -> Content:
        """The content without the other scenarios and maps, which are large and no part of this battle."""
        name = self.battle.scenario_id
        scenario = self.content.scenarios[name]
        own = {"scenarios": {name: scenario}, "maps": {scenario.map: self.content.maps[scenario.map]}}
        return self.content.model_copy(update=own | {section: {} for section in UNPLAYED})
