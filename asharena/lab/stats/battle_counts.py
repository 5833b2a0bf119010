"""Counts what happened on a battlefield. It reads the log's own rows, since building events costs more than the battle.

Damage is health that an enemy lost.
"""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np

from asharena.lab.stats.heatmap import HeatmapGrid
from sim.battle import Battle
from sim.battlefield.setup import setup_of
from sim.combat.magazines import MORE_SLOTS
from sim.core.log import Note
from sim.core.rows import NOBODY, Rows, words
from sim.core.state_rows import Gait
from sim.core.tables import EntryKind, LogEntry, Reading, Role, ShotKind, Slot, Verdict
from sim.space.shapes import Floats

_GAITS = tuple(word or "still" for word in words(Gait))
_SLOTS, _VERDICTS = words(Slot), words(Verdict)
_REACTION, _FALL = ShotKind.REACTION.value, EntryKind.FALL.value
_SUPPORT = ShotKind.SUPPORT.value
_BLOW_FIELDS = "kind unit target weapon shot gait hit health_lost from_x from_y x y"

Counts = dict[str, Counter[str]]


class BattleCounts:
    """Counts for the whole battle, and by unit, weapon, gait, verdict and manoeuvre. It need not be over."""

    def __init__(self, battle: Battle) -> None:
        self.setup = setup = setup_of(battle.content, battle.scenario_id)
        team_of = {side: team for team in battle.scenario.teams() for side in team}
        self._teams = [team_of[side] for side in setup.names.unit_sides]  # by unit
        self.whole: Counter[str] = Counter()
        self.units: list[Counter[str]] = [Counter() for _ in setup.ids]
        self.weapons: Counts = defaultdict(Counter)
        self.gaits: Counts = defaultdict(Counter)
        self.verdicts: Counts = defaultdict(Counter)
        self.manoeuvres: Counts = defaultdict(Counter)
        self.ending = self.state_hash = None
        self._mover: int | None = None
        self._thrown = ""  # the weapon in flight; a skill may hand one over
        self._last_harm: dict[int, tuple[int, str]] = {}  # who last hurt a unit, and with what
        self._wounded_by: dict[int, tuple[int | None, str]] = {}  # under Steel: who last wounded a unit, and how
        self._shots: dict[int, str] = {}  # the slot of each unit's last shot or blow
        self._reacting = False  # whether the last shot or exchange was a reaction
        self._supporting = False  # likewise, whether it was a friend's part in an attack
        self._statuses: dict[tuple[int, str], int | None] = {}  # those in force, and who gave each

        log = battle.log
        entries = log.entries[: log.filled.entries]
        self._run = self._count_moves(entries)  # the distance moved by everyone before each entry
        self._set_off = 0.0  # that distance when the activation began
        self._follow(entries, log.notes)
        self._count_verdicts(entries, log.readings)
        self.ground = self._count_ground(entries, HeatmapGrid.over(battle.layout.size), battle.sides)

    def by_unit(self) -> Counts:
        return dict(zip(self.setup.ids, self.units, strict=True))

    def groups(self) -> dict[str, Counts]:
        """The counts by group and id. Call it once: it adds the units' counts to the totals."""
        sides: Counts = defaultdict(Counter)
        classes: Counts = defaultdict(Counter)
        for counts, side, outfit in zip(self.units, self.setup.names.unit_sides, self.setup.outfits, strict=True):
            if counts["fielded"]:
                counts["survived"] = int(not counts["fell"])
                for total in (self.whole, sides[side], classes[outfit.soldier.class_id]):
                    total.update(counts)
                for weapon in outfit.weapons.values():
                    self.weapons[weapon].update(fielded=1, survived=counts["survived"])
        groups = {"battle": {"": self.whole}, "sides": sides, "classes": classes, "weapons": self.weapons}
        return groups | {"gaits": self.gaits, "verdicts": self.verdicts, "manoeuvres": self.manoeuvres}

    def _follow(self, entries: Rows[LogEntry], notes: list[Note]) -> None:
        """Shots, falls and notes in their order, which says who gets the credit for each."""
        places = np.flatnonzero((entries["kind"] == EntryKind.SHOT.value) | (entries["kind"] == _FALL))
        blows = zip(*(entries[name][places].tolist() for name in _BLOW_FIELDS.split()), strict=True)
        noted = ((note.after, note) for note in notes)
        for _, each in heapq.merge(noted, zip(places.tolist(), blows, strict=True), key=lambda pair: pair[0]):
            if isinstance(each, Note):
                self._note(each.name, each.event, self._run.item(each.after))
            elif each[0] == _FALL:
                self._fall(each[1])
            else:
                self._shot(math.dist(each[8:10], each[10:12]), *each[1:8])

    def _shot(self, span: float, unit: int, target: int, slot: int, kind: int, gait: int, hit: bool, lost: int) -> None:
        held = self._shots[unit] = _SLOTS[slot]
        weapon = self._thrown if held == "thrown" else self.setup.outfits[unit].weapons[held]
        held = "ranged" if held in MORE_SLOTS else held
        if not self._harm(unit, target, lost, weapon):
            return
        reaction = self._reacting = kind == _REACTION
        self._supporting = kind == _SUPPORT
        for counts in (self.units[unit], self.weapons[weapon]):
            counts["rounds"] += 1
            counts["hits"] += hit
            counts["hit_distance"] += hit * round(span)
            counts["reactions"] += reaction
            counts["reaction_damage"] += reaction * lost
        self.units[unit][f"{held}_damage"] += lost
        if kind == _SUPPORT:
            self.units[unit].update(support_rounds=1, support_damage=lost)
        self.units[unit]["melee_hits"] += hit and held == "melee"
        self.units[target]["drawn"] += 1
        if reaction:
            self.units[target].update(reactions_drawn=1, reaction_hits_taken=hit, reaction_taken=lost)
            self.gaits[_GAITS[gait]].update(reactions=1, reaction_damage=lost)

    def _harm(self, unit: int | None, target: int, lost: int, weapon: str) -> bool:
        """Count lost health. Returns whether an enemy took it."""
        self.units[target]["taken"] += lost
        if unit is None or self._teams[unit] == self._teams[target]:
            self._last_harm.pop(target, None)
            return False
        self._last_harm[target] = unit, weapon
        self.units[unit]["damage"] += lost
        if weapon:
            self.weapons[weapon]["damage"] += lost
        return True

    def _fall(self, unit: int) -> None:
        self.units[unit]["fell"] = 1
        if unit in self._last_harm:
            killer, weapon = self._last_harm[unit]
            self.units[killer]["kills"] += 1
            if weapon:
                self.weapons[weapon]["kills"] += 1

    def _note(self, event: str, fields: Mapping[str, Any], run: float) -> None:
        unit = self.setup.index_of.get(fields.get("unit") or "", -1)
        match event:
            case "phase":
                self.whole["phases"] += 1
            case "arrive":
                self.units[unit]["fielded"] = 1
            case "activation":
                self._mover, self._set_off = unit, run
                self.units[unit]["activations"] += 1
            case "end_activation":
                self._mover = None
                self.units[unit]["longest_move"] = max(self.units[unit]["longest_move"], round(run - self._set_off))
            case "throw":
                self._thrown = fields["weapon"]
                self.units[unit]["throws"] += 1
            case "attack":
                self.units[unit]["flank_attacks"] += fields["angle"] != "front"
            case "broken" if self._mover is not None and "by_trigger" not in fields:
                self.units[self._mover]["cover_broken"] += len(fields["solids"])
            case "exchange":
                self._reacting = fields["cause"] in ("reaction", "leaving")
                self._supporting = False
            case "evade":
                self.units[unit]["evasions"] += 1
            case "trap" if fields["change"] == "sprung":
                self.units[unit]["traps_sprung"] += 1
            case "blow":
                self._blow(unit, fields)
            case "wound" if fields["by"]:
                by = self.setup.index_of[fields["by"]]
                self._wounded_by[unit] = by, self._shots[by]
            case "health" if fields["cause"] in ("wound", "bleeding"):
                self._wound(unit, -fields["change"], fields["cause"])
            case "health":
                self._health(unit, fields["change"], fields["cause"])
            case "status":
                self._status(unit, fields["status"], fields["on"])
            case "end":
                self.ending, self.state_hash = fields["reason"], fields["state_hash"]

    def _blow(self, unit: int, fields: Mapping[str, Any]) -> None:
        """A feint counts as an attack of its own, in place of the one that it began as."""
        self._shots[unit], result = "melee", fields["result"]
        if result == "cancelled":
            return
        self.whole.update(attacks=1, defences=bool(fields["defence"]))
        self.manoeuvres[fields["manoeuvre"]].update(attacks=1, uses=1, won=result == "hit")
        if fields["defence"]:
            self.manoeuvres[fields["defence"]].update(defences=1, uses=1, won=result == "defended")
        if weapon := self.setup.outfits[unit].weapons.get("melee"):
            for counts in (self.units[unit], self.weapons[weapon]):
                counts.update(rounds=1, hits=result == "hit")

    def _wound(self, unit: int, lost: int, cause: str) -> None:
        by, held = self._wounded_by.get(unit, (None, ""))
        weapon = (
            "" if by is None else self._thrown if held == "thrown" else self.setup.outfits[by].weapons.get(held, "")
        )
        if lost > 0 and self._harm(by, unit, lost, weapon) and by is not None:
            self.units[by][f"{'ranged' if held in MORE_SLOTS else held}_damage"] += lost
            reaction = lost * (unit == self._mover and self._reacting)
            self.units[by]["reaction_damage"] += reaction
            self.units[by]["support_damage"] += lost * (self._supporting and cause == "wound")
            self.units[unit]["reaction_taken"] += reaction
            if weapon:
                self.weapons[weapon]["reaction_damage"] += reaction

    def _health(self, unit: int, change: int, cause: str) -> None:
        if cause == "trigger":
            if change < 0:
                self._harm(None, unit, -change, "")
        elif change < 0:
            by = self._statuses.get((unit, cause)) if self._mover is None else self._mover
            if self._harm(by, unit, -change, "") and by is not None:
                self.units[by]["other_damage"] -= change
        elif self._mover is not None:
            self.units[self._mover]["healing"] += change

    def _status(self, unit: int, status: str, on: bool) -> None:
        if not on:
            self._statuses.pop((unit, status), None)
        elif (unit, status) not in self._statuses:  # a sighting repeats it
            self._statuses[unit, status] = self._mover
            if self._mover not in (None, unit):
                friend = self._teams[self._mover] == self._teams[unit]
                self.units[self._mover]["friends_helped" if friend else "enemies_hindered"] += 1

    def _count_moves(self, entries: Rows[LogEntry]) -> Floats:
        kinds = entries["kind"]
        moves = entries[kinds == EntryKind.MOVE.value]
        lengths = np.hypot(moves["x"] - moves["from_x"], moves["y"] - moves["from_y"])
        self._add("distance", moves["unit"], lengths)
        self._add("moving_ticks", moves["unit"], moves["ticks"])
        for number, gait in enumerate(_GAITS):
            own = moves["gait"] == number
            self.gaits[gait].update(distance=lengths[own].sum().item(), ticks=moves["ticks"][own].sum().item())
        self.gaits["still"]["ticks"] += entries["ticks"][kinds == EntryKind.WAIT.value].sum().item()
        self.whole["ticks"] = sum(counts["ticks"] for counts in self.gaits.values())
        steps = np.zeros(len(entries) + 1)
        steps[1:][kinds == EntryKind.MOVE.value] = lengths
        return steps.cumsum()

    def _count_verdicts(self, entries: Rows[LogEntry], readings: Rows[Reading]) -> None:
        tests = np.flatnonzero(entries["kind"] == EntryKind.EXPOSURE_TEST.value)
        first, movers = entries["first"][tests], entries["unit"][tests]
        sizes = entries["last"][tests] - first
        places = np.repeat(first - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
        verdicts, watchers = readings["verdict"][places], readings["unit"][places]
        for verdict, count in zip(_VERDICTS, np.bincount(verdicts, minlength=len(_VERDICTS)).tolist(), strict=True):
            self.verdicts[verdict]["count"] = count
        self.whole["verdicts"] = len(places)
        self._add("tests", movers)
        movers, fired = np.repeat(movers, sizes), verdicts == Verdict.FIRED.value
        self._add("shielded", movers[(verdicts == Verdict.COVERED.value) & (readings["cover"][places] > 0)])
        decoys = readings["paired_with"][places]
        self._add("decoyed", decoys[(decoys != NOBODY) & (decoys != movers)])
        suppressing = (readings["role"][places] == Role.SUPPRESSING.value) & fired
        self._add("zone_blows", watchers[suppressing & (readings["weapon"][places] == Slot.MELEE.value)])
        self._add("suppression", watchers[suppressing & (readings["weapon"][places] == Slot.RANGED.value)])

    def _add(self, name: str, units: Any, amounts: Any = None) -> None:
        for counts, total in zip(self.units, np.bincount(units, amounts, len(self.units)).tolist(), strict=True):
            counts[name] += total

    def _count_ground(self, entries: Rows[LogEntry], squares: HeatmapGrid, sides: list[str]) -> dict[str, Any]:
        """Each square that a side crossed, once; and a square for each fall, and each round fired in reaction."""
        kinds, where = entries["kind"], squares.at(entries["x"], entries["y"])
        side_of = np.array(self.setup.side_of)[entries["unit"]]
        moved = kinds == EntryKind.MOVE.value
        routes = {side: np.unique(where[moved & (side_of == own)]).tolist() for own, side in enumerate(sides)}
        fire = (kinds == EntryKind.SHOT.value) & (entries["shot"] == _REACTION)
        return {"routes": routes, "deaths": where[kinds == _FALL].tolist(), "fire": where[fire].tolist()}
