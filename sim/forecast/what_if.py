"""A recorded exposure test, measured again by the same kernels with one thing changed (B19-B21, B25, B30)."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from sim.combat.odds import finish_odds, reaches, weapon_in
from sim.combat.profiles import fold_gaits, fold_rules
from sim.core.dice import Dice
from sim.core.log import Log, Names
from sim.core.rows import UNLIMITED
from sim.core.state import State
from sim.core.state_rows import Gait
from sim.core.tables import FACTORS, ExposureTrigger, Profile, Reading, Reason, Role, ShotOdds, Slot, Table, Verdict
from sim.events.seeing import ExposureReport
from sim.jit import kernel
from sim.motion.stepping import gait_in_force
from sim.reactions.fire import QueueKey, compare_in_queue
from sim.reactions.roles import count_needed
from sim.reactions.verdicts import looks_needed, measure, rating_terms
from sim.sight.body import POINTS
from sim.specs.measures import HALF_STEP, MILLI, STEP, to_milli
from sim.specs.ruleset import Ruleset

_MOVER, _WATCHER = 0, 1
_WORKED_OUT_AGAIN = ("exposure", "gait", "snap", "suppressing")  # of a hit chance's factors


class Mover(NamedTuple):
    """The mover as it was at the test."""

    profile: Profile
    gait: str | None = None
    crouched: bool = False
    shield_raised: bool = False
    stamina: float = 0.0
    prone: bool = False


class Look(NamedTuple):
    """What the watcher makes of the mover."""

    exposure: float
    is_enough: bool  # to fire at, now or after more such looks
    chance: float


@dataclass(frozen=True)
class WhatIf:
    """One watcher and the mover. `reading` is the watcher's part of the `exposure_test` event.

    `modifiers` are those of its shot, if it fired. They stand for what a side may not know, such as its statuses.
    """

    ruleset: Ruleset
    mover: Mover
    profile: Profile  # the watcher's
    reading: Mapping[str, Any]
    modifiers: Mapping[str, float]

    def looks_needed(self, role: str | None = None) -> int:
        """The clear looks in a row after which it may fire, in its own role or another. With 0, a glimpse will do."""
        return _looks_needed(self._table, self._role(role))

    def rating_terms(self) -> tuple[float, float, float]:
        """The terms of its anti-reaction rating (B25)."""
        return _rating_terms(self._as_recorded(), self.reading["loaded"])

    def in_role(self, role: str) -> Look:
        table = self._as_recorded()
        table.readings["role"][_WATCHER] = self._role(role)
        return self._look(table)

    def behind_shield(self) -> Look:
        """With the mover's shield raised toward the watcher, and at the gait that this leaves it."""
        table = self._as_recorded()
        table.profiles[_MOVER] = self.mover.profile
        table.units["shield_raised"][_MOVER] = True
        if self.mover.gait:
            table.activation.gait = gait_in_force(table, Gait[self.mover.gait.upper()].value)
        return self._look(table)

    def at_a_sprint(self) -> Look | None:
        """None if the mover's stance, or its stamina, would not let it sprint from one look to the next."""
        table = self._as_recorded()
        spent = table.gaits["stamina"][Gait.SPRINT] * table.rules.exposure_interval
        table.units["stamina"][_MOVER] = max(0, to_milli(self.mover.stamina) - spent)
        table.activation.gait = gait_in_force(table, Gait.SPRINT.value)
        return self._look(table) if table.activation.gait == Gait.SPRINT else None

    @cached_property
    def safe_share(self) -> float:
        """The most of the mover's body that may be in view without drawing fire."""
        table = self._as_recorded()
        for points in range(POINTS, 0, -1):
            table.readings["mask"][_WATCHER] = (1 << points) - 1
            if _measure(table) == Verdict.COVERED:
                return points / POINTS
        return 0.0

    def way_out_of_range(self, most: float) -> float | None:
        """The whole steps straight back that put the mover beyond the weapon's range, if they come to at most this."""
        table, distance = self._table, self.reading["distance"]
        ways = (STEP * steps for steps in range(1, int(most / STEP) + 1))
        slot = Slot[self.reading.get("slot", "ranged").upper()].value
        return next((way for way in ways if not _in_range(table, slot, distance + way)), None)

    def way_between_looks(self, gait: str) -> float:
        """How far the mover gets from one exposure test to the next (B18)."""
        rules, pace = self._table.rules, self._table.gaits[Gait[gait.upper()]]
        if rules.trigger == ExposureTrigger.LOITER:
            return float(pace["step"] * rules.exposure_interval / MILLI)
        return float(pace["half_steps"] * HALF_STEP / MILLI)

    @property
    def blind_arc(self) -> float:
        """The degrees behind the watcher in which it notices nothing (B15)."""
        return 360 - float(max(self.profile.fov, self.profile.flank))

    def _role(self, role: str | None) -> int:
        return Role[(role or self.reading["role"]).upper()].value

    def _look(self, table: Table) -> Look:
        verdict = _measure(table)
        for name in FACTORS if self.modifiers else ():
            if name not in _WORKED_OUT_AGAIN:
                table.odds[name] = self.modifiers.get(name, 1.0)
        return Look(float(table.readings["exposure"][_WATCHER]), verdict != Verdict.COVERED, _chance(table))

    @cached_property
    def _table(self) -> Table:
        """A table with the rules and the two profiles, and no map."""
        state, log = State.blank(2, 2), Log(Names((), (), (), (), ()))
        state.activation.mover = _MOVER
        profiles = Profile.join([self.mover.profile, self.profile])
        shared = (
            fold_rules(self.ruleset),
            fold_gaits(self.ruleset),
            profiles,
            state.units,
            state.pairs,
            state.knowledge,
        )
        hand = (Dice(), Reading.rows(2), ShotOdds())
        return Table(*shared, state.activation, *hand, log.filled, log.entries, log.readings, log.odds)

    def _as_recorded(self) -> Table:
        """The table as at the test, with the watcher straight ahead of the mover."""
        table, mover, recorded = self._table, self.mover, self.reading
        table.activation.gait = Gait[(mover.gait or "none").upper()]
        unit, profile = table.units[_MOVER], table.profiles[_MOVER]
        unit["crouched"], unit["shield_raised"] = mover.crouched, mover.shield_raised
        unit["stamina"], unit["prone"] = to_milli(mover.stamina), mover.prone
        profile.ward, profile.shield = recorded["cover"], 0  # the recorded cover, whatever gave it
        table.units["y"][_WATCHER] = to_milli(recorded["distance"])
        pair, reading = table.pairs[_WATCHER, _MOVER], table.readings[_WATCHER]
        pair.spotted, pair.aim, pair.count = True, UNLIMITED, max(recorded["count"] - 1, 0)
        reading.mask, reading.distance = recorded["mask"], recorded["distance"]
        reading.role, reading.weapon = (
            self._role(None),
            Slot[recorded.get("slot", recorded["weapon"] or "none").upper()],
        )
        return table


def queue_order(first: ExposureReport, second: ExposureReport) -> QueueKey | None:
    """What put one recorded watcher ahead of another in the queue. None if only the mover's attack on it did."""
    readings = (
        Reading(
            role=Role[report["role"].upper()],
            reasons=sum(Reason[reason.upper()] for reason in report["reasons"]),
            anti_reaction=report["anti_reaction"],
            distance=report["distance"],
        )
        for report in (first, second)
    )
    key, is_ahead = compare_in_queue(*readings)
    return QueueKey(key) if is_ahead else None


@kernel
def _measure(table: Table) -> int:
    reading = table.readings[_WATCHER]
    reading.needed = count_needed(table.profiles[_WATCHER], reading.role)
    return measure(table, _WATCHER).value


@kernel
def _chance(table: Table) -> float:
    reading = table.readings[_WATCHER]
    weapon = weapon_in(table.profiles[_WATCHER], reading.weapon)
    finish_odds(table.odds, table.rules, weapon, reading.distance, table.profiles[_MOVER], 1.0, 0)
    return table.odds.chance


@kernel
def _looks_needed(table: Table, role: int) -> int:
    return looks_needed(table.profiles[_WATCHER], role)


@kernel
def _rating_terms(table: Table, loaded: int) -> tuple[float, float, float]:
    weapon = weapon_in(table.profiles[_WATCHER], table.readings[_WATCHER].weapon)
    return rating_terms(weapon, loaded, table.rules.rating_pace)


@kernel
def _in_range(table: Table, slot: int, distance: float) -> bool:
    return reaches(weapon_in(table.profiles[_WATCHER], slot), distance)
