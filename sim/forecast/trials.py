"""Playing the beats of a course through the battle's own kernels, many times over.

Whether a round hits changes nothing that a watcher does. So the mover of a trial cannot die, each round's odds are read
from the log and folded into its `Wounds`, and only spotting is left to the dice.
"""

from typing import Any, NamedTuple

import numpy as np

from sim.clock.reactions import exposure_test, opportunity_attack
from sim.clock.rehearsal import take_place
from sim.clock.stepping import mind_zones
from sim.clock.timers import elapse
from sim.forecast.wounds import Wounds, add_round, heal, release_struck
from sim.jit import inline_kernel, kernel
from sim.journal import is_enemy
from sim.rows import NOBODY, UNLIMITED, Row, Rows, new_row, row_type
from sim.space.walking import can_walk
from sim.space.world import World
from sim.specs.measures import MILLI, TOLERANCE
from sim.tables import Detail, EntryKind, Slot, Table, Verdict
from sim.watch.bearings import length
from sim.watch.body import ALL_POINTS
from sim.watch.casting import Scene, cast, cast_at_mover
from sim.watch.spotting import blind_spot, spot_test

# Sums over trials, each weighted by the chance that the mover is still on its way.
TOTALS = row_type(
    trials="i8",
    **dict.fromkeys(("damage", "damage_squared", "dead", "stopped", "stop_tick"), "f8"),
    lucky="?",  # some spot test could have gone either way
)
AT_BEAT = row_type(reached="f8", fired_on="f8")
BY_WATCHER = row_type(hit="f8", damage="f8", melee="?")

_TOLERANCE = TOLERANCE * MILLI
_NO_CHANCE = 1e-9


class Script(NamedTuple):
    """What every trial shares."""

    beats: Rows
    masks: Any  # [beat, watcher]
    units: Rows
    pairs: Rows
    activation: Row


class Tally(NamedTuple):
    totals: Row
    beats: Rows
    watchers: Rows  # [beat, watcher]
    verdicts: Any  # [beat, watcher, verdict]
    details: Any  # likewise: the last one given with that verdict


def new_tally(beats: int, units: int) -> Tally:
    by_verdict = (beats, units, len(Verdict))
    rows = np.zeros(beats, AT_BEAT), np.zeros((beats, units), BY_WATCHER)
    return Tally(new_row(TOTALS), *rows, np.zeros(by_verdict), np.zeros(by_verdict, np.int8))


@kernel
def cast_along(scene: Scene, table: Table, script: Script) -> None:
    """Fill in the script's masks. A watcher may turn, so even those who look away are cast from."""
    mover = table.units[table.activation.mover]
    for index in range(1, len(script.beats) - 1):
        beat = script.beats[index]
        take_place(table, beat)
        if beat.holder != NOBODY:
            script.masks[index, beat.holder] = cast(scene, table.units[beat.holder], mover)
        else:
            cast_at_mover(scene, table, True)
            for watcher in range(len(table.units)):
                script.masks[index, watcher] = table.readings[watcher].mask


@kernel
def run_trials(world: World, table: Table, script: Script, wounds: Wounds, tally: Tally) -> None:
    """Add as many trials to the tally as the table's dice are set for."""
    totals, fate = tally.totals, wounds.fate
    for trial in range(table.dice.trials):
        table.dice.trial = trial
        _rewind(table, script)
        heal(wounds)
        _run_trial(world, table, script, wounds, tally)
        totals.trials += 1
        totals.damage += fate.damage
        totals.damage_squared += fate.damage * fate.damage
        totals.dead += fate.dead


@inline_kernel
def _rewind(table: Table, script: Script) -> None:
    for index in range(len(table.units)):
        table.units[index] = script.units[index]
        for other in range(len(table.units)):
            table.pairs[index, other] = script.pairs[index, other]
    activation, start = table.activation, script.activation
    activation.budget, activation.walked = start.budget, start.walked
    activation.anchor_x, activation.anchor_y = start.anchor_x, start.anchor_y
    activation.moved_since_burst = start.moved_since_burst


@inline_kernel
def _run_trial(world: World, table: Table, script: Script, wounds: Wounds, tally: Tally) -> None:
    fate, disturbed = wounds.fate, False
    for index in range(1, len(script.beats)):
        last, beat = script.beats[index - 1], script.beats[index]
        if beat.holder == NOBODY or beat.tick != last.tick:
            _note_stop(tally.totals, release_struck(wounds), float(last.tick))
        if fate.going + fate.struck < _NO_CHANCE:
            return
        had = _movement_left(table.activation)
        _advance(table, last, beat, disturbed)
        if disturbed and _falls_short(world, table, beat):
            share = max(0, had) / (max(0, had) - _movement_left(table.activation))
            _note_stop(tally.totals, fate.going, last.tick + share * (beat.tick - last.tick))
            return
        tally.beats[index].reached += fate.going + fate.struck
        if _play_beat(table, script, index, wounds, tally):
            disturbed = True
            _make_final(world, table)


@inline_kernel
def _note_stop(totals: Row, share: float, tick: float) -> None:
    totals.stopped += share
    totals.stop_tick += share * tick


@inline_kernel
def _advance(table: Table, last: Row, beat: Row, disturbed: bool) -> None:
    """Bring the mover to the next beat, at the cost that the rehearsal paid."""
    activation = table.activation
    take_place(table, beat)
    activation.budget -= last.budget - beat.budget
    activation.walked += beat.walked - last.walked
    if not disturbed:
        activation.walked = activation.budget - activation.reserved - beat.in_hand
    activation.moved_since_burst |= beat.x != last.x or beat.y != last.y
    table.units[activation.mover].health = UNLIMITED
    table.filled.entries = table.filled.readings = table.filled.odds = 0
    mind_zones(table)
    elapse(table, beat.tick - last.tick)


@inline_kernel
def _movement_left(activation: Row) -> int:
    return activation.budget - activation.reserved - activation.walked


@inline_kernel
def _falls_short(world: World, table: Table, beat: Row) -> bool:
    """Whether pinning (B27), or ground made final (B9), has left too little movement to get to this beat."""
    if beat.gait and _movement_left(table.activation) < -_TOLERANCE:
        _straighten(world, table)
        return _movement_left(table.activation) + beat.step_cost < (_TOLERANCE if beat.step_cost else -_TOLERANCE)
    return False


@inline_kernel
def _make_final(world: World, table: Table) -> None:
    activation, mover = table.activation, table.units[table.activation.mover]
    _straighten(world, table)
    activation.budget -= activation.walked
    activation.walked = 0
    activation.anchor_x, activation.anchor_y = mover.x, mover.y


@kernel
def _straighten(world: World, table: Table) -> None:
    """Count the straight line from the anchor instead of the way walked, if it is open: a search is too slow."""
    activation, mover = table.activation, table.units[table.activation.mover]
    straight = round(length(float(mover.x - activation.anchor_x), float(mover.y - activation.anchor_y)))
    if straight < activation.walked - MILLI:
        from_x, from_y = activation.anchor_x / MILLI, activation.anchor_y / MILLI
        if can_walk(world, from_x, from_y, mover.x / MILLI, mover.y / MILLI, table.profiles[activation.mover].radius):
            activation.walked = straight


@inline_kernel
def _play_beat(table: Table, script: Script, index: int, wounds: Wounds, tally: Tally) -> bool:
    """Returns whether the mover was fired on."""
    beat, mover, there = script.beats[index], table.activation.mover, wounds.fate.going + wounds.fate.struck
    fired = False
    if beat.holder != NOBODY:
        fired = _break_away(table, beat, script.masks[index, beat.holder])
        tally.verdicts[index, beat.holder, Verdict.FIRED.value] += there * fired
    for watcher in range(len(table.units)):
        table.readings[watcher].mask = script.masks[index, watcher]
    if beat.spot:
        tally.totals.lucky = tally.totals.lucky or _hangs_on_luck(table)
        spot_test(table)
    if beat.exposure:
        fired = exposure_test(table)
        for watcher in range(len(table.units)):
            if is_enemy(table, mover, watcher):
                reading = table.readings[watcher]
                tally.verdicts[index, watcher, reading.verdict] += there
                tally.details[index, watcher, reading.verdict] = reading.detail
    if fired:
        tally.beats[index].fired_on += there
        _add_shots(table, wounds, tally.watchers[index], there)
    return fired


@inline_kernel
def _break_away(table: Table, beat: Row, mask: int) -> bool:
    """The trial goes on as if the blow missed; `Wounds` keeps the share in which it hit."""
    budget = table.activation.budget
    table.pairs[beat.holder, table.activation.mover].straight_run = beat.straight_run
    struck = opportunity_attack(table, beat.holder, mask)
    table.activation.budget = budget
    return struck


@inline_kernel
def _hangs_on_luck(table: Table) -> bool:
    mover = table.activation.mover
    for index in range(len(table.units)):
        mask = table.readings[index].mask
        if mask and not table.pairs[index, mover].spotted:
            out_of_view = blind_spot(table.units[index], table.profiles[index], table.units[mover])
            if out_of_view == Detail.FLANK or (out_of_view == Detail.NONE and mask != ALL_POINTS):
                return True
    return False


@inline_kernel
def _add_shots(table: Table, wounds: Wounds, watchers: Rows, there: float) -> None:
    burst = NOBODY
    for index in range(table.filled.entries):
        entry = table.entry_log[index]
        if entry.kind == EntryKind.SHOT:
            odds, watcher = table.odds_log[entry.first], watchers[entry.unit]
            watcher.damage += add_round(wounds, odds.chance, odds.damage, entry.opportunity)
            watcher.hit += there * odds.chance * (entry.first != burst)
            watcher.melee = entry.weapon == Slot.MELEE
            burst = entry.first
