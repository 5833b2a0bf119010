"""Telling a side what it sees on an enemy that has come into view, so that events alone give the whole picture."""

from sim.battlefield.announcing import tell_team
from sim.battlefield.board import Board
from sim.core.rows import NOBODY, words
from sim.core.state_rows import Overwatch
from sim.events.instructions import OverwatchEvent
from sim.sight.knowledge import refresh_sight
from sim.specs.measures import MILLI

_ORDERS = words(Overwatch)


def look_again(board: Board) -> None:
    """Work out afresh who sees whom, as at the start, or when smoke or cover has changed."""
    board.update_scene()
    for sides in board.teams.sides[:-1]:
        for unit in board.on_field(board.teams.friends[sides[0]]):
            refresh_sight(board.scene, board.table, unit)


def describe_sighted(board: Board, first_entry: int) -> None:
    """Repeat the statuses and standing order of each unit sighted since that entry, which it may have gained unseen."""
    for unit, team in dict.fromkeys(board.log.sighted_since(first_entry)):
        observer, name = board.teams.sides[team][0], board.ids[unit]
        if not board.knows(observer, unit):
            continue
        for status, _ in board.state.statuses.get(unit, ()):
            tell_team(board, observer, {"event": "status", "unit": name, "status": status, "on": True})
        row = board.units[unit]
        if row.overwatch and row.overwatch_target not in board.unknown_to(observer):
            tell_team(board, observer, overwatch_event(board, unit))


def overwatch_event(board: Board, unit: int) -> OverwatchEvent:
    """A unit's watch or suppress order, as it stands."""
    row = board.units[unit]
    order, target = row.overwatch, row.overwatch_target
    circle = [row.overwatch_x / MILLI, row.overwatch_y / MILLI, row.overwatch_z / MILLI]
    return {
        "event": "overwatch",
        "unit": board.ids[unit],
        "order": _ORDERS[order],
        "target": board.id_of(target),
        "at": circle[: 2 + board.space.layered] if order and target == NOBODY else None,
        "radius": board.ruleset.fire.order_radius,
    }
