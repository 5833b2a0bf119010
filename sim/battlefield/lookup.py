"""Finding the unit that a command names. Each function raises IllegalCommand if it is not what is asked for."""

import difflib

from sim.battlefield.board import Board
from sim.commands import IllegalCommand


def find_unit(board: Board, name: str) -> int:
    if name not in board.setup.index_of:
        nearest = difflib.get_close_matches(name, board.setup.ids, n=1)
        raise IllegalCommand(f"there is no unit `{name}`" + (f"; did you mean `{nearest[0]}`?" if nearest else ""))
    return board.setup.index_of[name]


def find_own(board: Board, side: int, name: str) -> int:
    """One of the side's own, on the field."""
    unit = find_friend(board, side, name)
    if board.side_of[unit] != side:
        raise IllegalCommand(f"{board.setup.name_of(unit)} takes orders from an ally")
    return unit


def find_friend(board: Board, side: int, name: str) -> int:
    """One of the side's team, on the field."""
    unit = find_unit(board, name)
    if board.teams.hostile[side][board.side_of[unit]]:
        raise IllegalCommand(f"{board.setup.name_of(unit)} is not on the side whose phase it is")
    if not board.is_on_field(unit):
        raise IllegalCommand(f"{board.setup.name_of(unit)} is not on the field")
    return unit


def find_enemy(board: Board, side: int, name: str) -> int:
    """An enemy that the side knows."""
    unit = find_unit(board, name)
    if not board.teams.hostile[side][board.side_of[unit]]:
        raise IllegalCommand(f"{board.setup.name_of(unit)} is a friend")
    if not board.knows(side, unit):
        raise IllegalCommand(f"{board.setup.name_of(unit)} is not in sight")
    return unit
