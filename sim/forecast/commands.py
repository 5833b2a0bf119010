"""Forecasting any command that runs the clock or draws an answer."""

from collections.abc import Generator
from typing import TypeVar, overload

from sim.battlefield.board import Board
from sim.combat.risk import Risk
from sim.commands import (
    Capture,
    Command,
    Move,
    Proceed,
    Reload,
    Rescue,
    Stance,
    Step,
    Suppress,
    Wait,
    Watch,
)
from sim.core.rows import NOBODY
from sim.events import of_kind
from sim.events.fighting import WindUpEvent
from sim.forecast.courses import forecast_course
from sim.forecast.result import Forecast
from sim.motion.course import Course
from sim.rules.checks import check_for_soldier
from sim.rules.moving import begin_stance, following, holding, standing, time_left, waiting
from sim.rules.routes import plan_route, route_ahead
from sim.rules.stances import wanted_posture
from sim.rules.wind_up import begin_action, begin_wind_up, require_no_climb
from sim.view import View

Result = TypeVar("Result")
Motion = Move | Proceed | Step | Wait
Errand = Reload | Capture | Rescue | Watch | Suppress  # actions whose only risk is their wind-up
Timed = Motion | Stance | Errand

# Effort is trials × beats × watchers, not time, so that a forecast is the same on every machine.
FULL = 48_000
QUICK = 3_000


@overload
def forecast(view: View, command: Timed, effort: int = FULL) -> Forecast: ...
@overload
def forecast(view: View, command: Command, effort: int = FULL) -> Risk: ...
def forecast(view: View, command: Command, effort: int = FULL) -> Risk:
    """What would come of the mover's command, as far as its side knows. Raises IllegalCommand if it cannot be given."""
    return _finish(forecasting(view, command, effort))


@overload
def forecasting(view: View, command: Timed, effort: int = FULL) -> Generator[None, None, Forecast]: ...
@overload
def forecasting(view: View, command: Command, effort: int = FULL) -> Generator[None, None, Risk]: ...
def forecasting(view: View, command: Command, effort: int = FULL) -> Generator[None, None, Risk]:
    """`forecast`, with a pause every few milliseconds."""
    board = view.mover_board()
    if isinstance(command, Timed):
        return (yield from _forecast_timed(board, command, effort))
    return (yield from board.combat.forecast(command, effort, None))


def _forecast_timed(board: Board, command: Timed, effort: int) -> Generator[None, None, Forecast]:
    start = board.copy()
    course = _begin(start, command)
    start.combat.before_tests(board.mover)
    outlook = forecast_course(start, course, effort)
    if isinstance(command, Move) and not len(course.route):
        outlook.stop = "arrived"
    if outlook.exchanges or outlook.stop == "trap":
        to_the_end = command.model_copy(update={"halts": False}) if isinstance(command, Motion) else command
        outlook.amend((yield from board.combat.forecast(to_the_end, effort, outlook.reaches)))
    return outlook


def _begin(board: Board, command: Timed) -> Course:
    """Do all that the command does before the clock runs."""
    if isinstance(command, Stance):
        require_no_climb(board, board.mover)
        return begin_stance(board, board.mover, wanted_posture(board, board.mover, command))
    if isinstance(command, Wait):
        return waiting(board, command)
    if isinstance(command, Step):
        return holding(board, command)
    if isinstance(command, Errand):
        return _begin_action(board, command)
    route = plan_route(board, board.mover, command) if isinstance(command, Move) else route_ahead(board)
    return following(route, min(command.ticks or time_left(board), time_left(board))) if route.points else standing(0)


def _begin_action(board: Board, command: Errand) -> Course:
    """The rules themselves say how it winds up, on a copy."""
    copy = board.copy()
    copy.asks = False
    check_for_soldier(copy, board.mover, command)()
    told = of_kind((note.event for note in copy.log.notes), WindUpEvent)[0]
    begin_action(board, board.mover)
    target, at = board.setup.index_of.get(told["target"] or "", NOBODY), told["at"]
    return begin_wind_up(board, board.mover, told["action"], told["ticks"], target, tuple(at) if at else None)


def _finish(work: Generator[None, None, Result]) -> Result:
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: Result = end.value
            return result
