"""Who takes up what room: soldiers as circles, and engines, beasts and their wrecks as boxes (B1, B46)."""

import math
from collections.abc import Sequence

from sim.battlefield.board import Board
from sim.core.state_rows import Presence
from sim.rules.footsteps import is_level_with
from sim.sight.boxes import gap_to, span_from
from sim.specs.measures import HALF_STEP, MILLI, TOLERANCE, FloorPlace, Place


def wrecks(board: Board) -> list[int]:
    return [unit for unit in board.setup.engines if board.units[unit].presence == Presence.FALLEN]


def overlaps(board: Board, unit: int, place: Sequence[float], other: int, margin: float = TOLERANCE) -> bool:
    """Whether the unit, on a spot, would be inside another. A body that turns freely claims room to turn."""
    if not is_level_with(board, place, other):
        return False
    mine, theirs, spot = board.units[unit], board.units[other], (place[0], place[1])
    radius, their_radius = board.radius_of(unit), board.radius_of(other)
    square, their_square = (row.body.number and not row.body.turns_freely for row in (mine, theirs))
    if square and their_square:
        return span_from(mine, *spot, mine.gaze, theirs) < 2 * HALF_STEP - margin
    if their_square:
        return gap_to(theirs, *spot) < radius - margin
    if square:
        placed = mine.copy(x=round(spot[0] * MILLI), y=round(spot[1] * MILLI))
        return gap_to(placed, *board.place_of(other)) < their_radius - margin
    return math.dist(spot, board.place_of(other)) < radius + their_radius - margin


def nearest_place(board: Board, unit: int, start: Place) -> Place:
    """Where a range to the unit is measured to: its centre, or a soldier's as it stands just inside its box."""
    (x, y), row = board.place_of(unit), board.units[unit]
    if not row.body.number:
        return x, y
    sin, cos = math.sin(math.radians(row.gaze)), math.cos(math.radians(row.gaze))
    dx, dy = start[0] - x, start[1] - y
    aside, ahead = row.body.width / 2 - HALF_STEP, row.body.length / 2 - HALF_STEP
    aside, ahead = max(-aside, min(aside, dx * cos - dy * sin)), max(-ahead, min(ahead, dx * sin + dy * cos))
    return round(x + aside * cos + ahead * sin, 3), round(y - aside * sin + ahead * cos, 3)


def nearest_floor_place(board: Board, unit: int, start: FloorPlace) -> FloorPlace:
    """`nearest_place`, with the unit's height if the map has floors."""
    place = nearest_place(board, unit, (start[0], start[1]))
    return (*place, board.units[unit].z / MILLI) if board.space.layered else place
