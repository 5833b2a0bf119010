"""Logging an event for the sides that may know of it (B17)."""

from sim.battlefield.board import Board
from sim.core.rows import NOBODY
from sim.core.teams import EVERY_TEAM, witnesses
from sim.events import Event


def tell_all(board: Board, event: Event) -> None:
    board.log.add(event, board.activation.tick, EVERY_TEAM)


def tell_team(board: Board, side: int, event: Event) -> None:
    board.log.add(event, board.activation.tick, 1 << board.teams.team_of[side])


def tell_witnesses(board: Board, unit: int, event: Event) -> None:
    """Tell the unit's team, and the enemies that know the unit."""
    board.log.add(event, board.activation.tick, witnesses(board.query_table, unit))


def tell_witnesses_of_both(board: Board, actor: int, target: int, event: Event) -> None:
    """For what the actor does to a target, if it has one. An enemy that does not know the target is not told."""
    seen_by = witnesses(board.query_table, actor)
    if target != NOBODY:
        seen_by &= witnesses(board.query_table, target) | 1 << board.profiles[actor].team
    board.log.add(event, board.activation.tick, seen_by)
