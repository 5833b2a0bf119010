"""Forecasting a stretch of clock: rehearse it, cast once along it, then run trials until the answer is steady."""

import numpy as np

from sim.battlefield.board import Board
from sim.combat.risk import Risk
from sim.core.rows import Rows
from sim.forecast.movement import find_ways, new_ways
from sim.forecast.result import Forecast
from sim.forecast.sampling import batch_size
from sim.forecast.summary import risk_from
from sim.forecast.trials import TrialPlan, Trials, cast_along, new_trials, run_trials
from sim.motion.course import Course, Stop
from sim.motion.rehearsal import Beat
from sim.rules.driving import cover_under
from sim.rules.moving import Rehearsal, rehearsal_of
from sim.specs.measures import MILLI

_FIRST_BATCH = 43
_STEADY = 0.015  # a standard error this small, as a share of the damage, needs no second batch
_UPKEEP = 2  # a beat costs this many watchers' worth even when nobody watches
_MOST_REFUND = 0.25  # of the allowance
_SHOTS_A_BEAT = 2  # room for so many is made at first


def forecast_course(board: Board, course: Course, effort: int) -> Forecast:
    rehearsal = rehearsal_of(board, board.mover, course)
    scratch, beats, units = rehearsal.board, _beats_in_reach(board, course, rehearsal), len(board.units)
    table = scratch.table
    table.dice.spared = board.mover
    masks, ways = np.zeros((len(beats), units), np.int64), new_ways(len(beats))
    state, last_tick = board.state, rehearsal.beats[-1].tick
    plan = TrialPlan(beats, last_tick, masks, ways, state.units, state.pairs, state.knowledge, board.activation)
    cast_along(scratch.scene, table, plan)
    if board.units[board.mover].body.crushes:
        _cast_past_crushed_cover(scratch, plan)

    def play(count: int, room: int = 0) -> tuple[Trials, Risk]:
        trials = new_trials(count, len(beats), units, room or _SHOTS_A_BEAT * len(beats) * count)
        table.dice.key, table.dice.trials = 0, count
        run_trials(scratch.space.world, table, plan, trials)
        fired = trials.totals.shots
        if find_ways(board, beats, ways) or fired > len(trials.shots):
            return play(count, room=2 * fired)
        trials = trials._replace(shots=trials.shots[:fired])
        board.combat.weigh_shots(effort, trials.shots, trials.endings)
        return trials, risk_from(board, trials.shots, np.full(count, 1 / count), trials.endings["short"])

    trials, risk = play(1)
    if trials.totals.lucky:
        affordable = effort // (len(beats) * (_UPKEEP + len(board.known_to(board.side_of[board.mover]))))
        trials, risk = play(batch_size(min(affordable, _FIRST_BATCH)))
        if affordable >= 2 * _FIRST_BATCH and not risk.error < _STEADY * risk.damage:
            trials, risk = play(batch_size(affordable))
    return Forecast(risk, board, course, rehearsal, beats, trials)


def _cast_past_crushed_cover(scratch: Board, plan: TrialPlan) -> None:
    """Cast again from each beat by which the mover's body has crushed some cover (B46)."""
    broken = scratch.state.broken
    for index, beat in enumerate(plan.beats[1:].as_list()):
        pose = beat.x / MILLI, beat.y / MILLI, beat.facing
        if not broken.issuperset(crushed := cover_under(scratch, scratch.mover, [pose], beat.z / MILLI)):
            broken = broken.union(crushed)
            scene = scratch.scene._replace(world=scratch.space.without(broken).world)
            cast_along(scene, scratch.table, plan._replace(beats=plan.beats[index:], masks=plan.masks[index:]))


def _beats_in_reach(board: Board, course: Course, rehearsal: Rehearsal) -> Rows[Beat]:
    """The rehearsal's beats, and more if it ran out of movement.

    A burst charges only the shortest path for the ground covered (B9), which may leave a little to go on with.
    """
    if rehearsal.stop != Stop.SPENT or board.ruleset.turn.movement != "region":
        return rehearsal.beats
    richer, extra = board.copy(), round(_MOST_REFUND * board.activation.allowance)
    richer.activation.budget += extra
    beats = rehearsal_of(richer, board.mover, course).beats
    beats["budget"] -= extra
    beats["in_hand"] -= extra
    return beats
