"""What BLITZ keeps in a state: each side's command points, and who moved last."""

from dataclasses import dataclass

from sim.battlefield.board import Board
from sim.commands import IllegalCommand


@dataclass(slots=True)
class BlitzState:
    command_points: list[int]  # by side
    last_mover: int | None = None

    def copy(self) -> "BlitzState":
        return BlitzState(self.command_points.copy(), self.last_mover)


def turn_of(board: Board) -> BlitzState:
    turn = board.state.turn
    assert isinstance(turn, BlitzState)
    return turn


def require_points(board: Board, side: int, cost: int) -> None:
    left = turn_of(board).command_points[side]
    if left < cost:
        raise IllegalCommand(f"that costs {cost} CP, and {left} {'is' if left == 1 else 'are'} left")


def spend_points(board: Board, side: int, cost: int) -> int:
    """Returns how many are left."""
    points = turn_of(board).command_points
    points[side] -= cost
    return points[side]
