"""Who takes up what room: soldiers as circles, and engines, beasts and their wrecks as boxes (B1, B46)."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from sim.battlefield.board import Board
from sim.core.state_rows import Presence
from sim.motion.driving import box_fits, clearance
from sim.rules.footsteps import is_level_with
from sim.space.space import Space
from sim.specs.measures import HALF_STEP, MILLI, TOLERANCE, FloorPlace, Place


def wrecks(board: Board) -> list[int]:
    return [unit for unit in board.setup.engines if board.units[unit].presence == Presence.FALLEN]


def overlaps(board: Board, unit: int, place: Sequence[float], other: int, margin: float = TOLERANCE) -> bool:
    """Whether the unit, on a spot, would be inside another. A body that turns freely claims room to turn."""
    if not is_level_with(board, place, other):
        return False
    if board.setup.engines:
        return clearance(board.query_table, unit, place[0], place[1], board.units[unit].gaze, other) < -margin
    return math.dist(place[:2], board.place_of(other)) < board.radius_of(unit) + board.radius_of(other) - margin


def fits_map(board: Board, unit: int, place: Sequence[float]) -> bool:
    """Whether the unit's box, if it has one, fits at a place where its radius does."""
    row = board.units[unit]
    return not row.body.number or box_fits(board.space.world, row, *board.space.surface_at(place), row.gaze)


def space_for(board: Board, unit: int) -> Space:
    """The map as the unit's routes take it: for one that crushes, without the cover that it would."""
    if board.setup.engines and board.units[unit].body.crushes:
        return board.space.without(crushable_in(board.setup.space))
    return board.space


@lru_cache(maxsize=8)
def crushable_in(space: Space) -> frozenset[int]:
    """The breakable solids that stop feet, and are no floors."""
    solids = space.layout.solids
    return frozenset(np.flatnonzero(solids["breakable"] & ~solids["walkable"] & ~solids["foliage"]).tolist())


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
