"""What every action has in common: one to an activation, and a wind-up that may draw fire (B7, B12, B32)."""

from sim.battlefield.board import Board
from sim.combat_models.steel import holders
from sim.combat_models.steel.fighters import is_helpless
from sim.commands import IllegalCommand
from sim.core.rows import NOBODY
from sim.core.state_rows import Gait
from sim.motion.clock import run_tests
from sim.motion.stepping import Course, Stop
from sim.rules.allowance import make_final
from sim.rules.moving import is_alive, run, standing
from sim.rules.routes import Place
from sim.sight.bearings import heading_of
from sim.sight.knowledge import reveal
from sim.specs.measures import to_ticks


def require_action(board: Board) -> None:
    if board.activation.acted:
        raise IllegalCommand(f"{board.setup.name_of(board.mover)} has already acted")
    if is_helpless(board):
        raise IllegalCommand(f"{board.setup.name_of(board.mover)} is knocked out")


def require_command_points(board: Board, cost: int) -> None:
    left = board.state.command_points[board.state.side]
    if left < cost:
        raise IllegalCommand(f"that costs {cost} CP, and {left} {'is' if left == 1 else 'are'} left")


def begin_action(board: Board) -> None:
    board.activation.acted = True
    board.activation.reserved = 0
    board.state.reserved_skill = None
    make_final(board)


def wind_up(board: Board, action: str, seconds: float, target: int = NOBODY, at: Place | None = None) -> bool:
    """Turn to the target and let the wind-up pass. Returns whether the mover is still standing."""
    ticks = to_ticks(seconds) if board.ruleset.turn.actions_draw_fire else 0
    course = begin_wind_up(board, action, ticks, target, at)
    if ticks:
        run(board, course)
    return is_alive(board) and not is_helpless(board)


def begin_wind_up(board: Board, action: str, ticks: int, target: int, at: Place | None) -> Course:
    """Turn to the target. Returns the wait that follows."""
    toward = at if target in (NOBODY, board.mover) else board.place_of(target)
    if toward is not None and toward != board.place_of(board.mover):
        board.units[board.mover].facing = turn_to(board, board.mover, toward)
    board.activation.gait = Gait.NONE.value
    board.note_aimed("wind_up", target, action=action, ticks=ticks, at=at and list(at))
    return standing(ticks, by_time=True)


def turn_to(board: Board, unit: int, place: Place) -> float:
    x, y = board.place_of(unit)
    heading = heading_of(place[0] - x, place[1] - y)
    if heading != board.units[unit].gaze:
        board.units[unit].gaze = heading
        board.note_about(unit, "face", facing=heading)
    return heading


def open_hostilities(board: Board, target: int) -> None:
    """An attack gives away the attacker and whomever it strikes, friend or enemy (B17)."""
    reveal(board.table, board.mover)
    if not board.units[target].known:
        reveal(board.table, target)


def rouse(board: Board, target: int) -> None:
    """An enemy that is attacked faces its attacker from then on (B15)."""
    if board.setup.side_of[target] != board.state.side and board.units[target].health:
        board.units[target].roused = True
        turn_to(board, target, board.place_of(board.mover))


def draw_covering_fire(board: Board) -> None:
    if board.ruleset.reaction.covering_fire and is_alive(board):
        if board.state.fray:
            holders.stay_holders(board)
        run_tests(board.scene, board.table, False, True)
        if board.state.fray:
            holders.resolve(board, Stop.REACTION)


def fail(board: Board, action: str, reason: str) -> None:
    board.note_about(board.mover, "failed", action=action, reason=reason)
