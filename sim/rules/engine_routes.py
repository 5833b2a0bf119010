"""The discs that keep a route off bodies and wrecks, and the room that a body's own route leaves it (B46)."""

import math

from sim.battlefield.board import Board
from sim.combat.reach import in_zone
from sim.rules.bodies import wrecks
from sim.rules.zone_shapes import Disc
from sim.specs.bodies import turning_radius_of
from sim.specs.measures import HALF_STEP, STANDING_HEIGHT, STEP

ELBOW_ROOM = 0.5  # so that a route that grazes a disc is not stopped by rounding


def route_radii(board: Board, unit: int) -> list[float]:
    """The circles as which a unit's route is tried: first one in which it could turn anywhere, and last its own."""
    body, radius = board.units[unit].body, board.radius_of(unit)
    if not body.number or body.turns_freely:
        return [radius]
    turning = turning_radius_of(board.setup.outfits[unit].kind)
    return [turning, float(math.ceil((turning + radius) / 2)), radius]


def discs_of_bodies(board: Board, actor: int, radius: float) -> list[Disc]:
    """What a centre must keep out of to keep a circle of this radius off every known body and wreck."""
    side = board.side_of[actor]
    known = (unit for unit in board.on_field(board.setup.engines) if unit != actor)
    known = (unit for unit in known if not board.are_hostile(actor, unit) or board.knows(side, unit))
    return [disc for unit in (*known, *wrecks(board)) for disc in _cover(board, unit, radius + ELBOW_ROOM)]


def zones_of_bodies(board: Board, actor: int) -> list[Disc]:
    """A circle round the zone of control of each known body that would stop a soldier."""
    activation, zones = board.activation, []
    for unit in board.on_field(board.setup.engines):
        opened = unit in (activation.locked_on, activation.attacking)
        holds = board.profiles[unit].zone and board.are_hostile(actor, unit) and board.knows(board.side_of[actor], unit)
        if holds and not (opened or in_zone(board.space.world, board.query_table, unit, actor)):
            x, y, z = board.position_of(unit)
            reach = board.profiles[unit].zone - HALF_STEP + turning_radius_of(board.setup.outfits[unit].kind)
            zones.append([x, y, reach, z - STANDING_HEIGHT, z + STANDING_HEIGHT][: 5 if board.space.layered else 3])
    return zones


def _cover(board: Board, unit: int, margin: float) -> list[Disc]:
    """Each disc holds one square of the box, a step wide."""
    row, (x, y, z) = board.units[unit], board.position_of(unit)
    heights = [z - STANDING_HEIGHT, z + max(STANDING_HEIGHT, row.body.height)] * board.space.layered
    if row.body.turns_freely:
        return [[x, y, board.radius_of(unit) + margin, *heights]]
    sin, cos = math.sin(math.radians(row.gaze)), math.cos(math.radians(row.gaze))
    radius = math.hypot(HALF_STEP, HALF_STEP) + margin
    return [
        [round(x + right * cos + ahead * sin, 3), round(y - right * sin + ahead * cos, 3), radius, *heights]
        for right in _middles(row.body.width)
        for ahead in _middles(row.body.length)
    ]


def _middles(side: int) -> list[float]:
    gaps = math.ceil(side / STEP) - 1
    return [(side - STEP) * (place / gaps - 0.5) for place in range(gaps + 1)] if gaps else [0.0]
