"""What every action has in common: one to an activation, and a wind-up that may draw fire (B7, B12, B32)."""

from sim.battlefield.announcing import tell_witnesses, tell_witnesses_of_both
from sim.battlefield.board import Board
from sim.commands import IllegalCommand
from sim.core.rows import NOBODY
from sim.core.state_rows import Gait
from sim.motion.clock import run_tests
from sim.motion.course import Course, Stop
from sim.rules.allowance import make_final
from sim.rules.moving import run, standing
from sim.sight.bearings import heading_of
from sim.sight.knowledge import reveal, reveal_if_hidden
from sim.specs.measures import FloorPlace, Place, to_ticks


def require_no_climb(board: Board, actor: int) -> None:
    if board.activation.climb:
        raise IllegalCommand(f"{board.setup.name_of(actor)} is climbing, and must go on to the end")


def require_action(board: Board, actor: int) -> None:
    require_no_climb(board, actor)
    if board.activation.acted:
        raise IllegalCommand(f"{board.setup.name_of(actor)} has already acted")
    if not board.combat.can_act(actor):
        raise IllegalCommand(f"{board.setup.name_of(actor)} is knocked out")


def begin_action(board: Board, actor: int) -> None:
    board.activation.acted = True
    board.activation.reserved = 0
    board.state.reserved_skill = None
    make_final(board, actor)


def wind_up(
    board: Board, actor: int, action: str, seconds: float, target: int = NOBODY, at: FloorPlace | None = None
) -> bool:
    """Turn to the target and let the wind-up pass. Returns whether the mover is still standing."""
    ticks = to_ticks(seconds) if board.ruleset.turn.actions_draw_fire else 0
    course = begin_wind_up(board, actor, action, ticks, target, at)
    if ticks:
        run(board, actor, course)
    return board.is_on_field(actor) and board.combat.can_act(actor)


def begin_wind_up(board: Board, actor: int, action: str, ticks: int, target: int, at: FloorPlace | None) -> Course:
    """Turn to the target. Returns the wait that follows."""
    toward = ((at[0], at[1]) if at else None) if target in (NOBODY, actor) else board.place_of(target)
    if toward is not None and toward != board.place_of(actor) and not board.profiles[actor].turn_cost:
        board.units[actor].facing = turn_to(board, actor, toward)
    board.activation.gait = Gait.NONE.value
    tell_witnesses_of_both(
        board,
        actor,
        target,
        {
            "event": "wind_up",
            "unit": board.ids[actor],
            "target": board.id_of(target),
            "action": action,
            "ticks": ticks,
            "at": list(at) if at else None,
        },
    )
    return standing(ticks, by_time=True)


def turn_to(board: Board, unit: int, place: Place) -> float:
    x, y = board.place_of(unit)
    heading = heading_of(place[0] - x, place[1] - y)
    if heading != board.units[unit].gaze:
        board.units[unit].gaze = heading
        tell_witnesses(board, unit, {"event": "face", "unit": board.ids[unit], "facing": heading})
    return heading


def reveal_attack(board: Board, actor: int, target: int) -> None:
    """An attack gives away the attacker and whomever it strikes, friend or enemy (B17)."""
    reveal(board.table, actor)
    reveal_if_hidden(board.table, target)


def rouse(board: Board, actor: int, target: int) -> None:
    """An enemy that is attacked faces its attacker from then on (B15)."""
    if board.are_hostile(actor, target) and board.units[target].health and not board.profiles[target].turn_cost:
        board.units[target].roused = True
        turn_to(board, target, board.place_of(actor))


def draw_covering_fire(board: Board, actor: int) -> None:
    if board.ruleset.reaction.covering_fire and board.is_on_field(actor):
        combat = board.combat
        combat.before_tests(actor)
        run_tests(board.scene, board.table, False, True)
        combat.after_fire(actor, Stop.REACTION, may_ask=False)


def fail(board: Board, actor: int, action: str, reason: str) -> None:
    tell_witnesses(board, actor, {"event": "failed", "unit": board.ids[actor], "action": action, "reason": reason})
