"""Telling a side what it sees on an enemy that has come into view, so that events alone give the whole picture."""

from sim.battlefield.board import Board
from sim.core.rows import NOBODY, words
from sim.core.state_rows import Overwatch
from sim.specs.measures import MILLI

_ORDERS = words(Overwatch)


def describe_sighted(board: Board, first_entry: int) -> None:
    """Repeat the statuses and standing order of each unit sighted since that entry, which it may have gained unseen."""
    for unit in dict.fromkeys(board.log.sighted_since(first_entry)):
        if not board.units[unit].known:
            continue
        observer, name = 1 - board.setup.side_of[unit], board.id_of(unit)
        for status, _ in board.state.statuses.get(unit, ()):
            board.note_for(observer, "status", unit=name, status=status, on=True)
        if board.units[unit].overwatch:
            board.note_for(observer, "overwatch", unit=name, **overwatch_of(board, unit))


def overwatch_of(board: Board, unit: int) -> dict[str, object]:
    """A unit's watch or suppress order, as the fields of an event."""
    row = board.units[unit]
    order, target = row.overwatch, row.overwatch_target
    at = [row.overwatch_x / MILLI, row.overwatch_y / MILLI] if order and target == NOBODY else None
    return {"order": _ORDERS[order], "target": board.id_of(target), "at": at, "radius": board.ruleset.fire.order_radius}
