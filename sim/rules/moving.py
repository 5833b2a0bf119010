"""The commands that run the clock without an action: moving, waiting and changing stance (B3, B4)."""

from typing import NamedTuple

import numpy as np

from sim.battlefield.announcing import tell_team, tell_witnesses, tell_witnesses_of_both
from sim.battlefield.board import Board
from sim.battlefield.lookup import find_enemy
from sim.battlefield.scheme import Deed
from sim.commands import IllegalCommand, LockOn, Look, Move, Proceed, Stance, Step, Wait
from sim.core.rows import NOBODY, Rows, words
from sim.core.state import Route
from sim.core.state_rows import Gait
from sim.motion.clock import run_clock
from sim.motion.course import NO_REGION, Course, Drive, Steering, Stop
from sim.motion.rehearsal import Beat, rehearse
from sim.rules.allowance import anchor_of, make_final, region_from
from sim.rules.bodies import space_for
from sim.rules.driving import crush, require_body_to_reverse
from sim.rules.routes import may_climb, plan_route, route_ahead
from sim.rules.stances import Posture, posture_of, set_posture, wanted_posture
from sim.rules.traps import note_found, spring_traps, with_traps
from sim.sight.casting import cast_at_mover
from sim.sight.knowledge import refresh_sight, track_mover
from sim.specs.measures import to_ticks

_NO_ROUTE = np.zeros((0, 2), np.int64)
_GAITS, _STOPS = words(Gait), tuple(Stop)
_USUAL_BEATS = 128
_EIGHTH = 45  # degrees between the directions of a grid


class Rehearsal(NamedTuple):
    board: Board  # a copy, with the mover where it stopped
    stop: Stop
    beats: Rows[Beat]


def move(board: Board, actor: int, command: Move) -> Deed:
    if command.reverse:
        require_body_to_reverse(board, actor)
    route = plan_route(board, actor, command)
    activation = board.activation
    if route.points and activation.budget <= activation.reserved and not (activation.walked or activation.climb):
        raise IllegalCommand(f"{board.setup.name_of(actor)} has no movement left")
    return lambda: _go(board, actor, route, command.ticks, command.halts)


def proceed(board: Board, actor: int, command: Proceed) -> Deed:
    route = route_ahead(board)
    return lambda: _go(board, actor, route, command.ticks, command.halts)


def step(board: Board, actor: int, command: Step) -> Deed:
    if command.reverse:
        require_body_to_reverse(board, actor)
    course = holding(board, command)
    return lambda: _report(board, actor, run(board, actor, course, command.halts, may_ask=True))


def wait(board: Board, actor: int, command: Wait) -> Deed:
    course = waiting(board, command)
    return lambda: _report(board, actor, run(board, actor, course, command.halts, may_ask=True))


def look(board: Board, actor: int, _: Look) -> Deed:
    return lambda: look_round(board)


def look_round(board: Board) -> None:
    """Update sight both ways for the mover, from exactly where it stands."""
    cast_at_mover(board.scene, board.table, False)
    track_mover(board.scene, board.table)


def lock_on(board: Board, actor: int, command: LockOn) -> Deed:
    target = NOBODY if command.target is None else find_enemy(board, board.side_of[actor], command.target)

    def deed() -> None:
        board.activation.locked_on = target
        tell_witnesses_of_both(
            board, actor, target, {"event": "lock_on", "unit": board.ids[actor], "target": command.target}
        )

    return deed


def stance(board: Board, actor: int, command: Stance) -> Deed:
    before, after = posture_of(board, actor), wanted_posture(board, actor, command)

    def deed() -> None:
        if after != before:
            course = begin_stance(board, actor, after)
            tell_witnesses(
                board,
                actor,
                {
                    "event": "wind_up",
                    "unit": board.ids[actor],
                    "action": "stance",
                    "ticks": course.drive.ticks,
                    "target": None,
                    "at": None,
                },
            )
            run(board, actor, course)
            if board.is_on_field(actor):
                set_posture(board, actor, after)
                refresh_sight(board.scene, board.table, actor)

    return deed


def begin_stance(board: Board, actor: int, after: Posture) -> Course:
    """The time that a change of stance takes, for which the mover takes the more exposed of old and new (B3)."""
    before = posture_of(board, actor)
    set_posture(board, actor, Posture(*(old and new for old, new in zip(before, after, strict=True))))
    return standing(to_ticks(board.ruleset.turn.stance_time) * (after != before))


def time_left(board: Board) -> int:
    return board.setup.most_ticks - board.activation.tick


def standing(ticks: int, by_time: bool = False) -> Course:
    return Course(_drive(Steering.STILL, ticks, None, by_time=by_time), _NO_ROUTE, NO_REGION)


def waiting(board: Board, command: Wait) -> Course:
    return standing(min(to_ticks(command.seconds), time_left(board)))


def holding(board: Board, command: Step) -> Course:
    heading = command.heading
    if board.ruleset.sight.trigger == "grid":
        heading = round(heading / _EIGHTH) * _EIGHTH
    ticks = min(command.ticks, time_left(board))
    drive = _drive(Steering.HEADING, ticks, command.gait, command.through, heading=heading)
    if command.reverse:
        drive.gait, drive.swing.reverse = Gait.WALK, True
    if not may_climb(board, board.mover):
        return Course(drive, _NO_ROUTE, NO_REGION)
    agility, ladders = board.agility_of(board.mover), board.space.ladders(board.radius_of(board.mover))
    drive.may_climb = bool(len(ladders) or agility.vault_height or agility.drop_height)
    return Course(drive, _NO_ROUTE, NO_REGION, ladders=ladders)


def following(route: Route, ticks: int) -> Course:
    drive = _drive(Steering.ROUTE, ticks, route.gait, route.through)
    if route.reverse:
        drive.swing.reverse = True
    return Course(
        drive,
        np.array(route.points or _NO_ROUTE, np.int64),
        NO_REGION,
    )


def _drive(
    mode: int, ticks: int, gait: str | None, through: bool = False, by_time: bool = False, heading: float = 0.0
) -> Drive:
    return Drive(mode=mode, ticks=ticks, gait=_GAITS.index(gait), through=through, by_time=by_time, heading=heading)


def run(
    board: Board, actor: int, course: Course, halts: bool = False, until_hit: bool = False, may_ask: bool = False
) -> Stop:
    """Run the clock until the course ends or the mover must stop. With `halts`, also at a reaction or a sighting.

    With `may_ask`, also when the combat model waits for a decision.
    """
    hits, combat = board.activation.hits_taken, board.combat
    combat.before_tests(actor)
    course = with_traps(board, actor, course)
    while True:
        stop = _STOPS[run_clock(board.scene, board.table, course)]
        if stop in (Stop.REACTION, Stop.LEAVING):
            stop = combat.after_fire(actor, stop, may_ask)
            halts |= combat.asked() is not None
        if len(course.traps):
            halts |= note_found(board, actor, course.traps) and may_ask
            if not board.activation.climb and spring_traps(board):
                return Stop.TRAP if board.is_on_field(actor) else Stop.NONE
        if stop == Stop.NEEDS_REGION:
            course = _with_region(board, actor, course)
        elif stop == Stop.NEEDS_CRUSHING:
            crush(board, actor, course)
            if not board.is_on_field(actor):
                return Stop.NONE
        elif stop in (Stop.REACTION, Stop.PINNED):
            if not board.is_on_field(actor):
                return Stop.NONE
            make_final(board, actor)
            course = course._replace(region=NO_REGION)
            if stop == Stop.PINNED or halts or (until_hit and board.activation.hits_taken > hits):
                return stop
            if len(course.route) and course.drive.leg == len(course.route):
                return Stop.ARRIVED
        elif stop != Stop.NEEDS_ROOM and (halts or stop != Stop.SIGHTING):
            return stop


def _with_region(board: Board, actor: int, course: Course) -> Course:
    flood = region_from(board, actor, anchor_of(board))
    levels = flood.by_floor(flood.grid.levels) if board.space.layered else NO_REGION
    return course._replace(region=flood.by_floor(flood.costs), levels=levels)


def rehearsal_of(board: Board, actor: int, course: Course) -> Rehearsal:
    """Follow a course on a copy of the board, with nobody reacting."""
    room, course = _USUAL_BEATS, with_traps(board, actor, course)
    while True:
        copy, beats = board.copy(), Beat.unset_rows(room)
        world, drive = space_for(board, actor).world, course.drive.copy()
        drive.swing.cleared = -1
        stop, count = rehearse(world, copy.table, course._replace(drive=drive), beats)
        if stop == Stop.NEEDS_REGION:
            course = _with_region(board, actor, course)
        elif count > room:
            room = count
        else:
            return Rehearsal(copy, Stop(stop), beats[:count])


def _go(board: Board, actor: int, route: Route, ticks: int | None, halts: bool) -> None:
    board.state.route = None
    if not route.points:
        return
    course = following(route, min(ticks or time_left(board), time_left(board)))
    traps = board.state.traps
    stop = run(board, actor, course, halts, may_ask=True)
    ahead = route.points[course.drive.leg :] if board.state.traps is traps else ()  # a trap found calls for a new way
    if ahead and stop in (Stop.NONE, Stop.REACTION, Stop.SIGHTING):
        board.state.route = route._replace(points=ahead)
    _report(board, actor, stop)


def _report(board: Board, actor: int, stop: Stop) -> None:
    if stop in (Stop.ZONE, Stop.BLOCKED):
        look_round(board)
    if stop not in (Stop.NONE, Stop.ARRIVED):
        side = board.side_of[actor]
        tell_team(board, side, {"event": "halt", "unit": board.ids[actor], "reason": stop.name.lower()})
