"""Forecasting a command: rehearse it, cast once along it, then run trials until the answer is steady."""

import numpy as np

from sim.board import Board
from sim.clock.stepping import Course, Stop
from sim.commands import Attack, IllegalCommand, Move, Proceed, Stance, Step, Wait
from sim.forecast.outlook import Forecast, standard_error
from sim.forecast.reach import find_ways, new_ways
from sim.forecast.trials import Script, Tally, cast_along, new_tally, run_trials
from sim.forecast.wounds import new_wounds
from sim.rows import Rows, stand_in
from sim.turns.acting import begin_action
from sim.turns.attacks import choose_blow, run_in
from sim.turns.moving import begin_stance, following, holding, rehearsal_of, standing, time_left, waiting, wanted_stance
from sim.turns.routes import plan_route
from sim.view import View

Motion = Move | Proceed | Step | Wait

# Effort is trials × beats × watchers, not time, so that a forecast is the same on every machine.
FULL = 48_000
QUICK = 3_000

_PRIMES = (7, 13, 19, 31, 43, 61, 89, 127, 181, 257, 367, 509, 727, 1021, 2039, 4093)  # as `dice.roll` needs
_FIRST_BATCH = 43
_STEADY = 0.015  # a standard error this small, as a share of the damage, needs no second batch
_UPKEEP = 2  # a beat costs this many watchers' worth even when nobody watches


def forecast(view: View, command: Motion | Stance | Attack, effort: int = FULL) -> Forecast:
    """What would come of the command, as far as the side knows; of an attack, of the run in to it.

    Raises IllegalCommand if there is no such way.
    """
    board = view.mover_board()
    if isinstance(command, Stance | Attack):
        board = board.copy()
        course = _begin(board, command)
    else:
        course = _course_of(board, command)
    rehearsal = rehearsal_of(board, course)
    if isinstance(command, Move) and not len(course.route):
        rehearsal = rehearsal._replace(stop=Stop.ARRIVED)
    return Forecast(board, course, rehearsal, _try_out(board, rehearsal.board, rehearsal.beats, effort))


def _begin(board: Board, command: Stance | Attack) -> Course:
    if isinstance(command, Stance):
        return begin_stance(board, *wanted_stance(board, command.crouched, command.shield_raised))
    blow = choose_blow(board, command)
    begin_action(board)
    board.activation.attacking = blow.target
    return run_in(blow)


def _course_of(board: Board, command: Motion) -> Course:
    if isinstance(command, Wait):
        return waiting(board, command)
    if isinstance(command, Step):
        return holding(board, command)
    route = plan_route(board, command) if isinstance(command, Move) else board.state.route
    if route is None:
        raise IllegalCommand("there is no move to go on with")
    return following(route, min(command.ticks or time_left(board), time_left(board))) if route.points else standing(0)


def _try_out(board: Board, scratch: Board, beats: Rows, effort: int) -> Tally:
    table, units = scratch.table, len(board.units)
    if board.state.fray:  # a trial cannot stop for an exchange, so blows and wounds are reckoned as under BLITZ
        table = table._replace(rules=stand_in(table.rules, steel=False))
    masks, ways = np.zeros((len(beats), units), np.int64), new_ways(len(beats))
    script = Script(beats, masks, ways, board.units, board.pairs, board.state.activation)
    wounds = new_wounds(board.unit[board.mover].health)
    cast_along(scratch.scene, table, script)

    def add(tally: Tally, trials: int) -> Tally:
        table.dice["key"], table.dice["trials"] = tally.totals["trials"], trials
        run_trials(scratch.space.world, table, script, wounds, tally)
        return tally

    def afresh(trials: int) -> Tally:
        tally = add(new_tally(len(beats), units), trials)
        return afresh(trials) if find_ways(board, beats, ways) else tally

    if not (tally := afresh(1)).totals["lucky"]:
        return tally
    affordable = effort // (len(beats) * (_UPKEEP + len(board.known_to(board.state.side))))
    tally = afresh(_batch(min(affordable, _FIRST_BATCH)))
    left = affordable - int(tally.totals["trials"])
    steady = standard_error(tally.totals) < _STEADY * tally.totals["damage"] / tally.totals["trials"]
    return tally if steady or left < _FIRST_BATCH else add(tally, _batch(left))


def _batch(most: int) -> int:
    return max((prime for prime in _PRIMES if prime <= most), default=_PRIMES[0])
