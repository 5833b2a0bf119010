"""Playing the beats of a course through the battle's own kernels, many times. Only spotting is left to the dice."""

from typing import Any, NamedTuple

from sim.combat.risk import Ending, TrialShot
from sim.core.rows import NOBODY, Bool, Int8, Int64, Row, Rows
from sim.core.state_rows import Activation, Knowledge, Pair, Unit
from sim.core.tables import Detail, Slot, Table, Verdict
from sim.core.teams import is_enemy
from sim.forecast.movement import UNDISTURBED, Ways, falls_short, make_final, movement_left, pay_for
from sim.forecast.shots import read_shots
from sim.jit import inline_kernel, kernel
from sim.motion.rehearsal import Beat, move_to_beat
from sim.motion.stepping import update_zones
from sim.reactions.fire import exposure_test, opportunity_attack, strikes_leaver
from sim.reactions.timers import elapse
from sim.sight.body import ALL_POINTS
from sim.sight.casting import Scene, cast, cast_at_mover
from sim.sight.spotting import blind_spot, spot_test
from sim.space.world import World


class Totals(Row):
    shots: Int64  # may be more than there was room for
    lucky: Bool  # some spot test could have gone either way
    exchanges: Bool  # under Steel, a blow fell due, which a trial cannot fight out


class TrialVerdict(Row):
    verdict: Int8
    detail: Int8


class TrialPlan(NamedTuple):
    """What every trial shares."""

    beats: Rows[Beat]
    last_tick: int  # at which the course ends if nobody fires
    masks: Any  # [beat, watcher]
    ways: Ways
    units: Rows[Unit]
    pairs: Rows[Pair]
    knowledge: Rows[Knowledge]
    activation: Activation


class Trials(NamedTuple):
    """What happened in each trial."""

    totals: Totals
    endings: Rows[Ending]
    verdicts: Rows[TrialVerdict]  # [trial, beat, watcher]
    shots: Rows[TrialShot]


def new_trials(trials: int, beats: int, units: int, shots: int) -> Trials:
    verdicts = TrialVerdict.unset_rows((trials, beats, units))
    return Trials(Totals(), Ending.rows(trials), verdicts, TrialShot.unset_rows(shots))


@kernel
def cast_along(scene: Scene, table: Table, plan: TrialPlan) -> None:
    """Fill in the plan's masks. A watcher may turn, so even those who look away are cast from."""
    mover = table.units[table.activation.mover]
    for index in range(1, len(plan.beats) - 1):
        beat = plan.beats[index]
        move_to_beat(table, beat)
        if beat.holder != NOBODY:
            plan.masks[index, beat.holder] = cast(scene, table.units[beat.holder], mover)
        else:
            cast_at_mover(scene, table, True)
            for watcher in range(len(table.units)):
                plan.masks[index, watcher] = table.readings[watcher].mask


@kernel
def run_trials(world: World, table: Table, plan: TrialPlan, trials: Trials) -> None:
    """Play as many trials as the table's dice are set for."""
    for trial in range(table.dice.trials):
        table.dice.trial = trial
        _rewind(table, plan)
        _run_trial(world, table, plan, trials)


@inline_kernel
def _rewind(table: Table, plan: TrialPlan) -> None:
    for index in range(len(table.units)):
        table.units[index] = plan.units[index]
        for other in range(len(table.units)):
            table.pairs[index, other] = plan.pairs[index, other]
        for team in range(len(table.knowledge)):
            table.knowledge[team, index] = plan.knowledge[team, index]
    activation, start = table.activation, plan.activation
    activation.budget, activation.walked = start.budget, start.walked
    activation.anchor_x, activation.anchor_y, activation.anchor_z = start.anchor_x, start.anchor_y, start.anchor_z
    activation.moved_since_burst = start.moved_since_burst


@inline_kernel
def _run_trial(world: World, table: Table, plan: TrialPlan, trials: Trials) -> None:
    ending, anchor = trials.endings[table.dice.trial], UNDISTURBED
    for index in range(1, len(plan.beats)):
        last, beat = plan.beats[index - 1], plan.beats[index]
        if anchor == UNDISTURBED and beat.tick > plan.last_tick:
            return
        had = max(0, movement_left(table.activation))
        _advance(world, table, last, beat)
        pay_for(table.activation, last, beat, anchor)
        if falls_short(world, table, plan.ways, anchor, index, last, beat):
            share = had / (had - movement_left(table.activation))
            ending.tick, ending.movement = last.tick + share * (beat.tick - last.tick), 0
            ending.short = ending.tick < plan.last_tick - 1
            return
        ending.beats = index + 1
        if _play_beat(world, table, plan, index, trials):
            make_final(world, table, plan.ways, anchor, index, beat)
            anchor = index
            _keep_shots(table, index, trials)
        ending.movement = movement_left(table.activation)


@inline_kernel
def _advance(world: World, table: Table, last: Beat, beat: Beat) -> None:
    """Bring the mover and the clock to the next beat."""
    move_to_beat(table, beat)
    table.filled.entries = table.filled.readings = table.filled.odds = 0
    update_zones(world, table)
    elapse(table, beat.tick - last.tick)


@inline_kernel
def _play_beat(world: World, table: Table, plan: TrialPlan, index: int, trials: Trials) -> bool:
    """Returns whether the mover was attacked."""
    beat, totals, verdicts = plan.beats[index], trials.totals, trials.verdicts[table.dice.trial, index, :]
    fired = False
    if beat.holder != NOBODY:
        fired = _break_away(table, beat, plan.masks[index, beat.holder])
        verdicts[beat.holder].verdict = Verdict.FIRED if fired else Verdict.UNSPOTTED
        verdicts[beat.holder].detail = Detail.NONE
        totals.exchanges |= fired and table.rules.model_resolves
    for watcher in range(len(table.units)):
        table.readings[watcher].mask = plan.masks[index, watcher]
    if beat.spot:
        totals.lucky = totals.lucky or _is_left_to_chance(table)
        spot_test(table)
    if beat.exposure:
        fired = exposure_test(world, table)
        for watcher in range(len(table.units)):
            verdicts[watcher].verdict = table.readings[watcher].verdict
            verdicts[watcher].detail = table.readings[watcher].detail
            totals.exchanges |= table.pairs[watcher, table.activation.mover].menacing or _wounds_oddly(table, watcher)
    return fired


@inline_kernel
def _wounds_oddly(table: Table, watcher: int) -> bool:
    """Whether, where hits give wounds, a watcher has used a weapon other than its main ranged one on a soldier."""
    mover, reading = table.activation.mover, table.readings[watcher]
    if not table.rules.model_resolves or table.units[mover].body.number or not is_enemy(table, mover, watcher):
        return False
    return reading.verdict == Verdict.FIRED and reading.weapon != Slot.RANGED


@inline_kernel
def _break_away(table: Table, beat: Beat, mask: int) -> bool:
    pair = table.pairs[beat.holder, table.activation.mover]
    if table.rules.model_resolves:
        return not pair.slipped and strikes_leaver(table, beat.holder, mask)
    pair.straight_run = beat.straight_run
    return opportunity_attack(table, beat.holder, mask)


@inline_kernel
def _keep_shots(table: Table, beat: int, trials: Trials) -> None:
    totals, first = trials.totals, trials.totals.shots
    totals.shots = read_shots(table, trials.shots, first, table.dice.trial)
    for index in range(first, min(totals.shots, len(trials.shots))):
        trials.shots[index].beat, trials.shots[index].movement = beat, movement_left(table.activation)


@inline_kernel
def _is_left_to_chance(table: Table) -> bool:
    mover = table.activation.mover
    for index in range(len(table.units)):
        mask = table.readings[index].mask
        if mask and not table.pairs[index, mover].spotted:
            out_of_view = blind_spot(table.units[index], table.profiles[index], table.units[mover])
            if out_of_view == Detail.FLANK or (out_of_view == Detail.NONE and mask != ALL_POINTS):
                return True
    return False
