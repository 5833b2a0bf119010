"""The log of a battle. Kernels append rows and Python appends notes; both become plain dicts only when read."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias, overload

import numpy as np

from sim.core.fields import new_fields
from sim.core.kernel_log import SPARE_ENTRIES, SPARE_ODDS, SPARE_READINGS
from sim.core.rows import NOBODY, Row, Rows, words
from sim.core.state_rows import Gait
from sim.core.tables import (
    ENTRY,
    FACTORS,
    FILLED,
    ODDS,
    READING,
    Detail,
    EntryKind,
    Reason,
    Role,
    ShotKind,
    Slot,
    Verdict,
)
from sim.specs.measures import TICKS_PER_SECOND

Event: TypeAlias = dict[str, Any]

_KINDS, _GAITS, _SLOTS, _SHOTS = words(EntryKind), words(Gait), words(Slot), words(ShotKind)
_ROLES, _VERDICTS, _DETAILS = words(Role), words(Verdict), words(Detail)
_SIGHTED = EntryKind.SIGHTED.value
_NO_ENTRIES, _NO_READINGS, _NO_ODDS = np.empty(0, ENTRY), np.empty(0, READING), np.empty(0, ODDS)


class Names(NamedTuple):
    """The words for the numbers in rows."""

    sides: Sequence[str]
    units: Sequence[str]
    unit_sides: Sequence[str]
    zones: Sequence[str]  # of the body points


class Note(NamedTuple):
    after: int  # how many entries came before it
    name: str
    tick: int
    seen_by: int
    fields: dict[str, Any]


Mark: TypeAlias = tuple[int, int]  # entries and notes so far


class Log:
    """Append-only, so a stretch of it reads the same however much later it is read."""

    def __init__(self, names: Names, first_seq: int = 0) -> None:
        self.names = names
        self.first_seq = first_seq
        self.notes: list[Note] = []
        self.filled = new_fields(FILLED)
        self.entries, self.readings, self.odds = _NO_ENTRIES, _NO_READINGS, _NO_ODDS
        self._last_entry = self._last_reading = self._last_odds = -1  # how full each may be before it must grow

    def __getstate__(self) -> tuple[Any, ...]:
        filled = self.filled
        rows = self.entries[: filled.entries], self.readings[: filled.readings], self.odds[: filled.odds]
        return self.names, self.first_seq, self.notes, bytes(filled), rows

    def __setstate__(self, kept: tuple[Any, ...]) -> None:
        names, first_seq, notes, filled, rows = kept
        Log.__init__(self, names, first_seq)
        self.notes, self.filled = notes, type(self.filled).from_buffer_copy(filled)
        self.entries, self.readings, self.odds = rows

    @property
    def next_seq(self) -> int:
        return self.first_seq + self.filled.entries + len(self.notes)

    def clear(self) -> None:
        """Forget every event. Only for a scratch board, whose events nobody holds."""
        self.notes.clear()
        self.filled.entries = self.filled.readings = self.filled.odds = self.filled.last_sighting = 0

    def mark(self) -> Mark:
        return self.filled.entries, len(self.notes)

    def since(self, mark: Mark) -> "Events":
        return Events(self, mark, self.mark())

    def note(self, name: str, tick: int, seen_by: int, fields: dict[str, Any]) -> None:
        self.notes.append(Note(self.filled.entries, name, tick, seen_by, fields))

    def sighted_since(self, first: int) -> list[int]:
        """The units that have come into view, from the entry `first` on."""
        if self.filled.last_sighting <= first:
            return []
        entries = self.entries[first : self.filled.last_sighting]
        kinds = zip(entries["unit"].tolist(), entries["kind"].tolist(), strict=True)
        return [unit for unit, kind in kinds if kind == _SIGHTED]

    def make_room(self) -> bool:
        """Make sure that a kernel can append what one tick or action may write. Returns whether the logs moved."""
        filled = self.filled
        if (
            filled.entries <= self._last_entry
            and filled.readings <= self._last_reading
            and filled.odds <= self._last_odds
        ):
            return False
        units = len(self.names.units)
        self.entries = _with_room(self.entries, filled.entries, SPARE_ENTRIES * units)
        self.readings = _with_room(self.readings, filled.readings, 100 * SPARE_READINGS * units)
        self.odds = _with_room(self.odds, filled.odds, 10 * SPARE_ODDS * units)
        self._last_entry = len(self.entries) - SPARE_ENTRIES * units
        self._last_reading = len(self.readings) - SPARE_READINGS * units
        self._last_odds = len(self.odds) - SPARE_ODDS * units
        return True


def _with_room(rows: Rows, filled: int, spare: int) -> Rows:
    if filled + spare <= len(rows):
        return rows
    larger = np.empty(2 * (filled + spare), rows.dtype)
    larger[:filled].view(np.uint8)[:] = rows[:filled].view(np.uint8)
    return larger


class Events(Sequence[Event]):
    """What one command caused, in order."""

    def __init__(self, log: Log, start: Mark, stop: Mark) -> None:
        self._log, self._start, self._stop = log, start, stop

    def __len__(self) -> int:
        return sum(self._stop) - sum(self._start)

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> list[Event]: ...
    def __getitem__(self, index: int | slice) -> Event | list[Event]:
        return self._events[index]

    def __iter__(self) -> Iterator[Event]:
        return iter(self._events)

    def __repr__(self) -> str:
        return f"Events({self._events!r})"

    @cached_property
    def _events(self) -> list[Event]:
        log = self._log
        first = log.first_seq + sum(self._start)
        return [
            {"event": name, "seq": seq, "tick": tick, **fields, "seen_by": sides_in(seen_by, log.names)}
            for seq, (_, name, tick, seen_by, fields) in enumerate(self._merged(), first)
        ]

    def _merged(self) -> Iterator[Note]:
        log, (done, first_note), (entries, notes) = self._log, self._start, self._stop
        for note in log.notes[first_note:notes]:
            yield from (_read_entry(log, index) for index in range(done, note.after))
            done = note.after
            yield note
        yield from (_read_entry(log, index) for index in range(done, entries))


def sides_in(bits: int, names: Names) -> list[str]:
    return [side for index, side in enumerate(names.sides) if bits >> index & 1]


def modifiers_of(odds: Row) -> dict[str, float]:
    """The factors of a hit chance that make a difference. Their product is the chance, unless that is capped."""
    return {name: float(odds[name]) for name in FACTORS if odds[name] != 1 or name == "accuracy"}


def _plain(row: Row) -> dict[str, Any]:
    return dict(zip(row.dtype.names, row.item(), strict=True))


def _read_entry(log: Log, index: int) -> Note:
    row = _plain(log.entries[index])
    return Note(index, _KINDS[row["kind"]], row["tick"], row["seen_by"], _entry_fields(log, row))


def _entry_fields(log: Log, row: dict[str, Any]) -> dict[str, Any]:
    units = log.names.units
    unit, position = units[row["unit"]], [row["x"], row["y"], row["z"]]
    mover = {"mover": unit, "mover_side": log.names.unit_sides[row["unit"]], "position": position}
    match row["kind"]:
        case EntryKind.MOVE:
            start = [row["from_x"], row["from_y"], row["from_z"]]
            way = {"from": start, "to": position, "gait": _GAITS[row["gait"]]}
            return {"unit": unit, **way, **_pick(row, "ticks facing remaining stamina")}
        case EntryKind.WAIT:
            return {"unit": unit, "ticks": row["ticks"]}
        case EntryKind.SPOT_TEST:
            watchers = [_spot_reading(reading, units) for reading in _readings(log, row)]
            return {**mover, "watchers": watchers}
        case EntryKind.EXPOSURE_TEST:
            readings = _readings(log, row)
            queue = sorted((reading["place"], units[reading["unit"]]) for reading in readings if reading["place"])
            mover |= {"crouched": row["crouched"], "gait": _GAITS[row["gait"]]}
            watchers = [_exposure_reading(reading, units) for reading in readings]
            return {**mover, "queue": [name for _, name in queue], "watchers": watchers}
        case EntryKind.SHOT:
            return _shot_fields(log, row)
        case EntryKind.SIGHTED:
            looks = _pick(row, "facing crouched shield_raised health max_health loaded")
            return {"unit": unit, "position": position, **looks}
        case EntryKind.LOST:
            return {"unit": unit, "position": position}
        case EntryKind.RELOADED:
            return {"unit": unit, "loaded": row["loaded"]}
        case EntryKind.FALL:
            return {"unit": unit, "by": _name(row["target"], units), "position": position}
        case _:
            return {"unit": unit, "remaining": row["remaining"], "cause": "pinned"}


def _shot_fields(log: Log, row: dict[str, Any]) -> dict[str, Any]:
    odds = log.odds[row["first"]]
    return {
        "unit": log.names.units[row["unit"]],
        "target": log.names.units[row["target"]],
        "kind": _SHOTS[row["shot"]],
        "weapon": _SLOTS[row["weapon"]],
        "chance": float(odds["chance"]),
        **_pick(row, "hit critical damage health health_lost loaded opportunity"),
        "zone": log.names.zones[row["point"]],
        "from": _rounded(row["from_x"], row["from_y"], row["from_z"]),
        "to": _rounded(row["x"], row["y"], row["z"]),
        "modifiers": modifiers_of(odds),
    }


def _readings(log: Log, row: dict[str, Any]) -> list[dict[str, Any]]:
    return [_plain(reading) for reading in log.readings[row["first"] : row["last"]]]


def _spot_reading(reading: dict[str, Any], units: Sequence[str]) -> dict[str, Any]:
    return {"unit": units[reading["unit"]], **_pick(reading, "known rays spotted facing aim")}


def _exposure_reading(reading: dict[str, Any], units: Sequence[str]) -> dict[str, Any]:
    return {
        "unit": units[reading["unit"]],
        **_pick(reading, "known exposure count needed anti_reaction"),
        "role": _ROLES[reading["role"]],
        "verdict": _VERDICTS[reading["verdict"]],
        "detail": _DETAILS[reading["detail"]],
        "eye": _rounded(reading["eye_x"], reading["eye_y"], reading["eye_z"]),
        **_pick(reading, "mask cover loaded chance sustained"),
        "distance": round(reading["distance"], 3),
        "weapon": _SLOTS[reading["weapon"]],
        "cooldown": reading["cooldown"] / TICKS_PER_SECOND,
        "reasons": [reason.name.lower() for reason in Reason if reading["reasons"] & reason],
        "paired_with": _name(reading["paired_with"], units),
        "blocker": _name(reading["blocker"], units),
    }


def _pick(row: dict[str, Any], names: str) -> dict[str, Any]:
    return {name: row[name] for name in names.split()}


def _name(unit: int, units: Sequence[str]) -> str | None:
    return None if unit == NOBODY else units[unit]


def _rounded(*coordinates: float) -> list[float]:
    return [round(value, 3) for value in coordinates]
