"""The sides' phases, and the command points that each brings (B6)."""

import math

from sim.battlefield.announcing import tell_all
from sim.battlefield.board import Board
from sim.battlefield.scheme import Deed
from sim.commands import EndPhase
from sim.rules import upkeep
from sim.schemes.blitz.state import turn_of


def open_battle(board: Board) -> None:
    full = board.setup.side_specs[0].command_points
    _begin_phase(board, 0, math.ceil(full * board.ruleset.turn.opening_share - 1e-9))


def end_phase(board: Board, side: int, _: EndPhase) -> Deed:
    return lambda: hand_over(board, side)


def hand_over(board: Board, side: int) -> None:
    """End the side's phase, and begin the next side's unless that ends the battle."""
    points = turn_of(board).command_points
    points[side] = min(points[side], board.ruleset.turn.carry_over)
    upkeep.end_phase(board, side)
    if not board.state.ending:
        following = (side + 1) % len(points)
        _begin_phase(board, following, board.setup.side_specs[following].command_points)


def _begin_phase(board: Board, side: int, new_points: int) -> None:
    points = turn_of(board).command_points
    points[side] += new_points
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
    upkeep.begin_phase(board, side)
