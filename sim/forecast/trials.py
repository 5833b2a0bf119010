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
from sim.forecast.reach import UNDISTURBED, Ways, falls_short, make_final, movement_left, pay_for
from sim.forecast.wounds import Wounds, add_round, heal, release_struck
from sim.jit import inline_kernel, kernel
from sim.journal import is_enemy
from sim.rows import NOBODY, UNLIMITED, Row, Rows, new_row, row_type
from sim.space.world import World
from sim.tables import Detail, EntryKind, Slot, Table, Verdict
from sim.watch.body import ALL_POINTS
from sim.watch.casting import Scene, cast, cast_at_mover
from sim.watch.spotting import blind_spot, spot_test

# Sums over trials, each weighted by the chance that the mover is still on its way.
TOTALS = row_type(
    trials="i8",
    **dict.fromkeys(("damage", "damage_squared", "dead", "hit", "stopped", "stop_tick"), "f8"),
    lucky="?",  # some spot test could have gone either way
)
AT_BEAT = row_type(reached="f8", fired_on="f8")
BY_WATCHER = row_type(hit="f8", damage="f8", melee="?")

_NO_CHANCE = 1e-9


class Script(NamedTuple):
    """What every trial shares."""

    beats: Rows
    masks: Any  # [beat, watcher]
    ways: Ways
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
        totals.hit += 1 - fate.unhit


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
    fate, anchor = wounds.fate, UNDISTURBED
    for index in range(1, len(script.beats)):
        last, beat = script.beats[index - 1], script.beats[index]
        if beat.holder == NOBODY or beat.tick != last.tick:
            _note_stop(tally.totals, release_struck(wounds), float(last.tick))
        if fate.going + fate.struck < _NO_CHANCE:
            return
        had = max(0, movement_left(table.activation))
        _advance(world, table, last, beat)
        pay_for(table.activation, last, beat, anchor)
        if falls_short(world, table, script.ways, anchor, index, beat):
            share = had / (had - movement_left(table.activation))
            _note_stop(tally.totals, fate.going, last.tick + share * (beat.tick - last.tick))
            return
        tally.beats[index].reached += fate.going + fate.struck
        if _play_beat(world, table, script, index, wounds, tally):
            make_final(world, table, script.ways, anchor, index)
            anchor = index


@inline_kernel
def _note_stop(totals: Row, share: float, tick: float) -> None:
    totals.stopped += share
    totals.stop_tick += share * tick


@inline_kernel
def _advance(world: World, table: Table, last: Row, beat: Row) -> None:
    """Bring the mover and the clock to the next beat."""
    take_place(table, beat)
    table.units[table.activation.mover].health = UNLIMITED
    table.filled.entries = table.filled.readings = table.filled.odds = 0
    mind_zones(world, table)
    elapse(table, beat.tick - last.tick)


@inline_kernel
def _play_beat(world: World, table: Table, script: Script, index: int, wounds: Wounds, tally: Tally) -> bool:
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
        fired = exposure_test(world, table)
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
