"""Short, straight moves that a rule makes for a soldier, such as a lunge or a step back, on whatever floor it is."""

import math
from collections.abc import Sequence

from sim.battlefield.board import Board
from sim.space.floors import are_level, walk
from sim.space.shapes import Position
from sim.specs.measures import MILLI, to_milli


def walk_to(board: Board, unit: int, goal: Sequence[float]) -> Position | None:
    """Where the unit ends if it goes straight to a place; None if a solid or an edge is in the way."""
    x, y = float(goal[0]), float(goal[1])
    from_x, from_y, from_z = board.position_of(unit)
    z = walk(board.space.world, from_x, from_y, from_z, x, y, board.radius_of(unit))
    return None if math.isnan(z) else (x, y, z)


def put(board: Board, unit: int, position: Sequence[float]) -> None:
    row = board.units[unit]
    row.x, row.y, row.z = map(to_milli, position)


def is_level_with(board: Board, place: Sequence[float], unit: int) -> bool:
    """Whether a body at a place could meet the unit, rather than pass over or under it. With no height, it could."""
    return len(place) < 3 or are_level(board.space.world, place[2], board.units[unit].z / MILLI)
