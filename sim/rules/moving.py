"""The commands that run the clock without an action: moving, waiting and changing stance (B3, B4)."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from sim.battlefield.board import Board
from sim.combat_models.steel import holders
from sim.commands import IllegalCommand, LockOn, Look, Move, Proceed, Stance, Step, Wait
from sim.core.rows import NOBODY, Rows, words
from sim.core.state import Route
from sim.core.state_rows import Gait
from sim.motion.clock import run_clock
from sim.motion.rehearsal import Beat, rehearse
from sim.motion.stepping import Course, Drive, Mode, Stop
from sim.rules.allowance import anchor_of, make_final, path_lengths
from sim.rules.routes import plan_route
from sim.sight.casting import cast_at_mover
from sim.sight.knowledge import refresh_sight, track_mover
from sim.specs.measures import to_ticks

# A command is checked first, which changes nothing; the check returns the deed that carries it out.
Deed = Callable[[], None]

_NO_ROUTE = np.zeros((0, 2), np.int64)
_NO_REGION = np.zeros((0, 0), np.float32)
_GAITS, _STOPS = words(Gait), tuple(Stop)
_USUAL_BEATS = 128
_EIGHTH = 45  # degrees between the directions of a grid


class Rehearsal(NamedTuple):
    board: Board  # a copy, with the mover where it stopped
    stop: Stop
    beats: Rows[Beat]


def move(board: Board, command: Move) -> Deed:
    route = plan_route(board, command)
    activation = board.activation
    if route.points and activation.budget <= activation.reserved and not activation.walked:
        raise IllegalCommand(f"{board.setup.name_of(board.mover)} has no movement left")
    return lambda: _go(board, route, command.ticks, command.halts)


def proceed(board: Board, command: Proceed) -> Deed:
    route = board.state.route
    if route is None:
        raise IllegalCommand("there is no move to go on with")
    return lambda: _go(board, route, command.ticks, command.halts)


def step(board: Board, command: Step) -> Deed:
    course = holding(board, command)
    return lambda: _report(board, run(board, course, command.halts, asks=True))


def wait(board: Board, command: Wait) -> Deed:
    course = waiting(board, command)
    return lambda: _report(board, run(board, course, command.halts, asks=True))


def look(board: Board, _: Look | None = None) -> Deed:
    def deed() -> None:
        table = board.table
        cast_at_mover(board.scene, table, False)
        track_mover(board.scene, table)

    return deed


def lock_on(board: Board, command: LockOn) -> Deed:
    target = NOBODY if command.target is None else board.find_enemy(command.target)

    def deed() -> None:
        board.activation.locked_on = target
        board.note_about(board.mover, "lock_on", target=command.target)

    return deed


def stance(board: Board, command: Stance) -> Deed:
    unit = board.units[board.mover]
    before = unit.crouched, unit.shield_raised
    after = wanted_stance(board, command.crouched, command.shield_raised)

    def deed() -> None:
        if after != before:
            course = begin_stance(board, *after)
            board.note_about(board.mover, "wind_up", action="stance", ticks=course.drive.ticks, target=None, at=None)
            run(board, course)
            if is_alive(board):
                set_stance(board, *after)
                refresh_sight(board.scene, board.table, board.mover)

    return deed


def begin_stance(board: Board, crouched: bool, shield_raised: bool) -> Course:
    """The time that a change of stance takes, for which the mover takes the more exposed of old and new (B3)."""
    unit = board.units[board.mover]
    changes = (crouched, shield_raised) != (unit.crouched, unit.shield_raised)
    set_stance(board, crouched and unit.crouched, shield_raised and unit.shield_raised)
    return standing(to_ticks(board.ruleset.turn.stance_time) * changes)


def wanted_stance(board: Board, crouched: bool | None, shield_raised: bool | None) -> tuple[bool, bool]:
    unit = board.units[board.mover]
    if shield_raised and not board.setup.outfits[board.mover].shield:
        raise IllegalCommand(f"{board.setup.name_of(board.mover)} has no shield")
    return (
        unit.crouched if crouched is None else crouched,
        unit.shield_raised if shield_raised is None else shield_raised,
    )


def set_stance(board: Board, crouched: bool, shield_raised: bool) -> None:
    unit = board.units[board.mover]
    if (crouched, shield_raised) != (unit.crouched, unit.shield_raised):
        unit.crouched, unit.shield_raised = crouched, shield_raised
        board.note_about(board.mover, "stance", crouched=crouched, shield_raised=shield_raised)


def is_alive(board: Board) -> bool:
    return board.is_on_field(board.mover)


def time_left(board: Board) -> int:
    return board.setup.most_ticks - board.tick


def standing(ticks: int, by_time: bool = False) -> Course:
    return Course(_drive(Mode.STILL, ticks, None, by_time=by_time), _NO_ROUTE, _NO_REGION)


def waiting(board: Board, command: Wait) -> Course:
    return standing(min(to_ticks(command.seconds), time_left(board)))


def holding(board: Board, command: Step) -> Course:
    heading = command.heading
    if board.ruleset.sight.trigger == "grid":
        heading = round(heading / _EIGHTH) * _EIGHTH
    ticks = min(command.ticks, time_left(board))
    return Course(_drive(Mode.HEADING, ticks, command.gait, command.through, heading=heading), _NO_ROUTE, _NO_REGION)


def following(route: Route, ticks: int) -> Course:
    return Course(
        _drive(Mode.ROUTE, ticks, route.gait, route.through), np.array(route.points or _NO_ROUTE, np.int64), _NO_REGION
    )


def _drive(
    mode: int, ticks: int, gait: str | None, through: bool = False, by_time: bool = False, heading: float = 0.0
) -> Drive:
    return Drive(mode=mode, ticks=ticks, gait=_GAITS.index(gait), through=through, by_time=by_time, heading=heading)


def run(board: Board, course: Course, halts: bool = False, until_hit: bool = False, asks: bool = False) -> Stop:
    """Run the clock until the course ends or the mover must stop. With `halts`, also at a reaction or a sighting.

    With `asks`, also when an exchange of Steel waits for a decision.
    """
    hits, fray = board.activation.hits_taken, board.state.fray
    if fray:
        holders.stay_holders(board)
    while True:
        stop = _STOPS[run_clock(board.scene, board.table, course)]
        if fray and stop in (Stop.REACTION, Stop.LEAVING):
            stop = holders.resolve(board, stop, asks)
            halts |= board.state.asked is not None
        if stop == Stop.NEEDS_REGION:
            course = course._replace(region=path_lengths(board, anchor_of(board)))
        elif stop in (Stop.REACTION, Stop.PINNED):
            if not is_alive(board):
                return Stop.NONE
            make_final(board)
            course = course._replace(region=_NO_REGION)
            if stop == Stop.PINNED or halts or (until_hit and board.activation.hits_taken > hits):
                return stop
            if len(course.route) and course.drive.leg == len(course.route):
                return Stop.ARRIVED
        elif stop != Stop.NEEDS_ROOM and (halts or stop != Stop.SIGHTING):
            return stop


def rehearsal_of(board: Board, course: Course) -> Rehearsal:
    """Follow a course on a copy of the board, with nobody reacting."""
    room = _USUAL_BEATS
    while True:
        copy, beats = board.copy(), Beat.unset_rows(room)
        stop, count = rehearse(copy.space.world, copy.table, course._replace(drive=course.drive.copy()), beats)
        if stop == Stop.NEEDS_REGION:
            course = course._replace(region=path_lengths(board, anchor_of(board)))
        elif count > room:
            room = count
        else:
            return Rehearsal(copy, Stop(stop), beats[:count])


def _go(board: Board, route: Route, ticks: int | None, halts: bool) -> None:
    board.state.route = None
    if not route.points:
        return
    course = following(route, min(ticks or time_left(board), time_left(board)))
    stop = run(board, course, halts, asks=True)
    ahead = route.points[course.drive.leg :]
    if ahead and stop in (Stop.NONE, Stop.REACTION, Stop.SIGHTING):
        board.state.route = route._replace(points=ahead)
    _report(board, stop)


def _report(board: Board, stop: Stop) -> None:
    if stop in (Stop.ZONE, Stop.BLOCKED):
        look(board)()
    if stop not in (Stop.NONE, Stop.ARRIVED):
        side = board.setup.side_of[board.mover]
        board.note_for(side, "halt", unit=board.id_of(board.mover), reason=stop.name.lower())
