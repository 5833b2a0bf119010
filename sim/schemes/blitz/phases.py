"""The sides' phases, and the command points that each brings (B6)."""

import math

from sim.battlefield.announcing import tell_all, tell_witnesses
from sim.battlefield.board import Board
from sim.battlefield.scheme import Deed
from sim.commands import EndPhase
from sim.rules import upkeep
from sim.schemes.blitz.income import contributions
from sim.schemes.blitz.state import turn_of


def open_battle(board: Board) -> None:
    _begin_phase(board, 0, board.ruleset.turn.opening_share)


def end_phase(board: Board, side: int, _: EndPhase) -> Deed:
    return lambda: hand_over(board, side)


def hand_over(board: Board, side: int) -> None:
    """End the side's phase, and begin the next side's unless that ends the battle."""
    points = turn_of(board).command_points
    points[side] = min(points[side], board.ruleset.turn.carry_over)
    upkeep.end_phase(board, side)
    if not board.state.ending:
        _begin_phase(board, (side + 1) % len(points))


def _begin_phase(board: Board, side: int, share: float = 1.0) -> None:
    points, brought = turn_of(board).command_points, contributions(board, side)
    income = max(1, board.setup.side_specs[side].command_points + sum(brought.values()))
    points[side] += math.ceil(income * share - 1e-9)
    board.state.active = side
    tell_all(
        board,
        {
            "event": "phase",
            "side": board.setup.sides[side],
            "command_points": points[side],
            "number": board.state.phase,
        },
    )
    for unit, extra in brought.items():
        tell_witnesses(board, unit, {"event": "income", "unit": board.ids[unit], "points": extra})
    upkeep.begin_phase(board, side)
