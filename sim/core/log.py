"""The log of a battle. Kernels append rows, which become events only when they are read, and Python appends events."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar, cast, overload

from sim.core.kernel_log import SPARE_ENTRIES, SPARE_ODDS, SPARE_READINGS
from sim.core.rows import NOBODY, Kind, Row, Rows, words
from sim.core.state_rows import Climb, Gait
from sim.core.tables import (
    FACTORS,
    Detail,
    EntryKind,
    LogEntry,
    LogSizes,
    Reading,
    Reason,
    Role,
    ShotKind,
    ShotOdds,
    Slot,
    Verdict,
)
from sim.events import Event
from sim.events.fighting import FallEvent, ReloadedEvent, ShotEvent
from sim.events.moving import MoveEvent
from sim.events.parts import if_prone
from sim.events.seeing import ExposureReport, ExposureTestEvent, SpotReport
from sim.specs.measures import TICKS_PER_SECOND

_GAITS, _SLOTS, _SHOTS = words(Gait), words(Slot), words(ShotKind)
_ROLES, _VERDICTS, _DETAILS = words(Role), words(Verdict), words(Detail)
_KINDS = tuple(word if slot < Slot.SECOND else "ranged" for slot, word in enumerate(_SLOTS))
_SIDES: tuple[Literal["front", "flank", "back"] | None, ...] = (None, "front", "flank", "back")
_CLIMBS = words(Climb)
_SIGHTED = EntryKind.SIGHTED.value
_NO_ENTRIES, _NO_READINGS, _NO_ODDS = LogEntry.unset_rows(0), Reading.unset_rows(0), ShotOdds.unset_rows(0)


Report = TypeVar("Report", SpotReport, ExposureReport)
Armed = TypeVar("Armed", ShotEvent, ReloadedEvent, ExposureReport)


class Names(NamedTuple):
    """The words for the numbers in rows."""

    sides: Sequence[str]
    units: Sequence[str]
    unit_sides: Sequence[str]
    zones: Sequence[str]  # of the body points
    teams: Sequence[int]  # by side


class Note(NamedTuple):
    """An event without its header, and what the header is made from."""

    after: int  # how many of the kernels' entries came before it
    tick: int
    seen_by: int  # a bit for each team
    event: Event

    @property
    def name(self) -> str:
        return self.event["event"]


Mark: TypeAlias = tuple[int, int]  # entries and notes so far


class Log:
    """Append-only, so a stretch of it reads the same however much later it is read."""

    def __init__(self, names: Names, first_seq: int = 0) -> None:
        self.names = names
        self.first_seq = first_seq
        self.notes: list[Note] = []
        self.filled = LogSizes()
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

    def add(self, event: Event, tick: int, seen_by: int) -> None:
        """Append an event that has no header yet. `seen_by` has a bit for each team that witnesses it."""
        self.notes.append(Note(self.filled.entries, tick, seen_by, event))

    def sighted_since(self, first: int) -> list[tuple[int, int]]:
        """From the entry `first` on, each unit that has come into a team's view, and that team."""
        if self.filled.last_sighting <= first:
            return []
        entries = self.entries[first : self.filled.last_sighting]
        rows = zip(*(entries[name].tolist() for name in ("kind", "unit", "seen_by")), strict=True)
        return [(unit, team.bit_length() - 1) for kind, unit, team in rows if kind == _SIGHTED]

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


def _with_room(rows: Rows[Kind], filled: int, spare: int) -> Rows[Kind]:
    if filled + spare <= len(rows):
        return rows
    larger = type(rows)(2 * (filled + spare), rows.dtype)
    larger[:filled].memory()[:] = rows[:filled].memory()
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
        first = self._log.first_seq + sum(self._start)
        return [_with_header(note, seq, self._log.names) for seq, note in enumerate(self._merged(), first)]

    def _merged(self) -> Iterator[Note]:
        log, (done, first_note), (entries, notes) = self._log, self._start, self._stop
        for note in log.notes[first_note:notes]:
            yield from (_read_entry(log, index) for index in range(done, note.after))
            done = note.after
            yield note
        yield from (_read_entry(log, index) for index in range(done, entries))


def _with_header(note: Note, seq: int, names: Names) -> Event:
    event = {"event": note.event["event"], "seq": seq, "tick": note.tick, **note.event}
    event["seen_by"] = sides_in(note.seen_by, names)
    return cast(Event, event)


def sides_in(teams: int, names: Names) -> list[str]:
    return [side for side, team in zip(names.sides, names.teams, strict=True) if teams >> team & 1]


def modifiers_of(odds: ShotOdds) -> dict[str, float]:
    """The factors of a hit chance that make a difference. Their product is the chance, unless that is capped."""
    return {name: float(odds[name]) for name in FACTORS if odds[name] != 1 or name == "accuracy"}


def _plain(row: Row) -> dict[str, Any]:
    return row.to_dict()


def _read_entry(log: Log, index: int) -> Note:
    row = _plain(log.entries[index])
    return Note(index, row["tick"], row["seen_by"], _event_of(log, row))


def _event_of(log: Log, row: dict[str, Any]) -> Event:
    units = log.names.units
    unit, position = units[row["unit"]], [row["x"], row["y"], row["z"]]
    match row["kind"]:
        case EntryKind.MOVE:
            move: MoveEvent = {
                "event": "move",
                "unit": unit,
                "from": [row["from_x"], row["from_y"], row["from_z"]],
                "to": position,
                "gait": _GAITS[row["gait"]],
                "ticks": row["ticks"],
                "facing": row["facing"],
                "remaining": row["remaining"],
                "stamina": row["stamina"],
            }
            if row["climb"]:
                move["climb"], move["progress"] = _CLIMBS[row["climb"]], round(row["progress"], 4)
            return move
        case EntryKind.WAIT:
            return {"event": "wait", "unit": unit, "ticks": row["ticks"]}
        case EntryKind.SPOT_TEST:
            side = log.names.unit_sides[row["unit"]]
            watchers = [
                _with_knowers(_spot_report(reading, units), reading, log.names) for reading in _readings(log, row)
            ]
            return {"event": "spot_test", "mover": unit, "mover_side": side, "position": position, "watchers": watchers}
        case EntryKind.EXPOSURE_TEST:
            return _exposure_test(log, row)
        case EntryKind.SHOT:
            return _shot(log, row)
        case EntryKind.SIGHTED:
            return {
                "event": "sighted",
                "unit": unit,
                "position": position,
                "facing": row["facing"],
                "crouched": row["crouched"],
                **if_prone(row["prone"]),
                "shield_raised": row["shield_raised"],
                "health": row["health"],
                "max_health": row["max_health"],
                "loaded": row["loaded"],
            }
        case EntryKind.LOST:
            return {"event": "lost", "unit": unit, "position": position}
        case EntryKind.RELOADED:
            reloaded: ReloadedEvent = {"event": "reloaded", "unit": unit, "loaded": row["loaded"]}
            return _with_slot(reloaded, row["weapon"])
        case EntryKind.FALL:
            fall: FallEvent = {"event": "fall", "unit": unit, "by": _name(row["target"], units), "position": position}
            if row["wreck"]:
                fall["facing"] = row["facing"]
            return fall
        case _:
            return {"event": "movement", "unit": unit, "remaining": row["remaining"], "cause": "pinned"}


def _exposure_test(log: Log, row: dict[str, Any]) -> ExposureTestEvent:
    units, readings = log.names.units, _readings(log, row)
    queue = sorted((reading["place"], units[reading["unit"]]) for reading in readings if reading["place"])
    test: ExposureTestEvent = {
        "event": "exposure_test",
        "mover": units[row["unit"]],
        "mover_side": log.names.unit_sides[row["unit"]],
        "position": [row["x"], row["y"], row["z"]],
        "crouched": row["crouched"],
        **if_prone(row["prone"]),
        "gait": _GAITS[row["gait"]],
        "queue": [name for _, name in queue],
        "watchers": [_with_knowers(_exposure_report(reading, units), reading, log.names) for reading in readings],
    }
    if row["climb"]:
        test["climb"] = _CLIMBS[row["climb"]]
    return test


def _shot(log: Log, row: dict[str, Any]) -> ShotEvent:
    odds = log.odds[row["first"]]
    shot: ShotEvent = {
        "event": "shot",
        "unit": log.names.units[row["unit"]],
        "target": log.names.units[row["target"]],
        "kind": _SHOTS[row["shot"]],
        "weapon": _KINDS[row["weapon"]],
        "chance": float(odds["chance"]),
        "hit": row["hit"],
        "critical": row["critical"],
        "damage": row["damage"],
        "health": row["health"],
        "health_lost": row["health_lost"],
        "loaded": row["loaded"],
        "opportunity": row["opportunity"],
        "zone": log.names.zones[row["point"]],
        "from": _rounded(row["from_x"], row["from_y"], row["from_z"]),
        "to": _rounded(row["x"], row["y"], row["z"]),
        "modifiers": modifiers_of(odds),
    }
    if side := _SIDES[odds.side]:
        shot["angle"], shot["armour"] = side, odds.armour
    return _with_slot(shot, row["weapon"])


def _with_slot(told: Armed, slot: int) -> Armed:
    if slot >= Slot.SECOND:
        told["slot"] = _SLOTS[slot]
    return told


def _readings(log: Log, row: dict[str, Any]) -> list[dict[str, Any]]:
    return [_plain(reading) for reading in log.readings[row["first"] : row["last"]]]


def _spot_report(reading: dict[str, Any], units: Sequence[str]) -> SpotReport:
    return {
        "unit": units[reading["unit"]],
        "known": reading["known"],
        "rays": reading["rays"],
        "spotted": reading["spotted"],
        "facing": reading["facing"],
        "aim": reading["aim"],
    }


def _exposure_report(reading: dict[str, Any], units: Sequence[str]) -> ExposureReport:
    report: ExposureReport = {
        "unit": units[reading["unit"]],
        "known": reading["known"],
        "exposure": reading["exposure"],
        "count": reading["count"],
        "needed": reading["needed"],
        "anti_reaction": reading["anti_reaction"],
        "role": _ROLES[reading["role"]],
        "verdict": _VERDICTS[reading["verdict"]],
        "detail": _DETAILS[reading["detail"]],
        "eye": _rounded(reading["eye_x"], reading["eye_y"], reading["eye_z"]),
        "mask": reading["mask"],
        "cover": reading["cover"],
        "loaded": reading["loaded"],
        "chance": reading["chance"],
        "sustained": reading["sustained"],
        "distance": round(reading["distance"], 3),
        "weapon": _KINDS[reading["weapon"]],
        "cooldown": reading["cooldown"] / TICKS_PER_SECOND,
        "reasons": [reason.name.lower() for reason in Reason if reading["reasons"] & reason],
        "paired_with": _name(reading["paired_with"], units),
        "blocker": _name(reading["blocker"], units),
    }
    return _with_slot(report, reading["weapon"])


def _with_knowers(report: Report, reading: dict[str, Any], names: Names) -> Report:
    """With two sides, `known` says it all."""
    if len(names.sides) > 2:
        report["known_to"] = sides_in(reading["known_to"], names)
    return report


def _name(unit: int, units: Sequence[str]) -> str | None:
    return None if unit == NOBODY else units[unit]


def _rounded(*coordinates: float) -> list[float]:
    return [round(value, 3) for value in coordinates]
