"""Finding the mover's way round what its side knows to be there."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from sim.board import Board
from sim.clock.roles import in_zone
from sim.commands import IllegalCommand, Move
from sim.jit import inline_kernel, kernel, steady
from sim.journal import is_enemy
from sim.rows import Row
from sim.space.lattice import is_open
from sim.space.space import Space
from sim.space.walking import can_stand
from sim.specs.measures import HALF_STEP, MILLI, TOLERANCE, to_milli
from sim.state import Presence, Route
from sim.tables import Table
from sim.watch.bearings import distance

Place = tuple[float, float]
Disc = list[float]

_ELBOW_ROOM = 0.5  # so that a route that grazes a disc is not stopped by rounding


class Discs(NamedTuple):
    """What the mover's centre must keep out of, as rows of (x, y, radius)."""

    rows: Any
    bodies: int  # so many rows are its friends and known enemies; the rest, zones of control that would stop it (B34)


def discs_about(board: Board, through: bool) -> Discs:
    """A move that goes `through` zones of control minds only bodies."""
    room = np.empty((2 * len(board.unit), 3))
    bodies, count = _lay_discs(board.facts, through, room)
    return Discs(room[:count], bodies)


@steady
@kernel
def _lay_discs(table: Table, through: bool, discs: Any) -> tuple[int, int]:
    """Returns the number of bodies, and of all discs."""
    activation, profiles = table.activation, table.profiles
    mover, count = activation.mover, 0
    for other in range(len(table.units)):
        if other != mover and _is_known_to_mover(table, other):
            count = _lay(discs, count, table.units[other], profiles[mover].radius + profiles[other].radius)
    bodies = count
    for other in range(0 if through else len(table.units)):
        unit, zone = table.units[other], profiles[other].zone
        opened = other == activation.locked_on or other == activation.attacking
        holds = zone > 0 and unit.known and is_enemy(table, mover, other)
        if holds and not (opened or in_zone(profiles[other], distance(table.units[mover], unit))):
            count = _lay(discs, count, unit, zone)
    return bodies, count


@inline_kernel
def _is_known_to_mover(table: Table, other: int) -> bool:
    if table.profiles[other].side == table.profiles[table.activation.mover].side:
        return table.units[other].presence == Presence.FIELD
    return table.units[other].known


@inline_kernel
def _lay(discs: Any, count: int, unit: Row, radius: float) -> int:
    discs[count, 0], discs[count, 1], discs[count, 2] = unit.x / MILLI, unit.y / MILLI, radius + _ELBOW_ROOM
    return count + 1


def cell_centre(place: Place) -> Place:
    x, y = ((value // HALF_STEP + 0.5) * HALF_STEP for value in place)
    return x, y


def plan_route(board: Board, move: Move) -> Route:
    """The shortest way through the move's waypoints. One that has to enter a zone of control leads to its edge."""
    discs = discs_about(board, move.through)
    ground = _Ground(board.space, board.radius_of(board.mover), discs.rows.tobytes(), discs.bodies)
    stops = (board.place_of(board.mover), *move.via, move.to)
    return Route(_waypoints(ground, stops, board.ruleset.sight.trigger == "grid"), move.gait, move.through)


class _Ground(NamedTuple):
    space: Space
    radius: float
    discs: bytes  # which, unlike an array, can be a cache's key
    bodies: int


@lru_cache(maxsize=8)  # a move is usually previewed or checked just before it is made
def _waypoints(ground: _Ground, stops: tuple[Place, ...], on_grid: bool) -> tuple[tuple[int, int], ...]:
    discs = np.frombuffer(bytearray(ground.discs)).reshape(-1, 3)
    points = [stops[0]]
    for stop in stops[1:]:
        goal = cell_centre(stop) if on_grid else stop
        if math.dist(points[-1], goal) <= TOLERANCE:
            continue
        if not on_grid and is_open(ground.space.world, discs, points[-1], goal, ground.radius, 0.0):
            points.append(goal)
        else:
            points += map(tuple, _find_leg(ground, discs.tolist(), points[-1], goal, on_grid))
    exact = [(to_milli(x), to_milli(y)) for x, y in points]
    return tuple([point for before, point in pairwise(exact) if point != before])


def _find_leg(ground: _Ground, discs: list[Disc], start: Place, goal: Place, on_grid: bool) -> Any:
    space, radius = ground.space, ground.radius
    if not can_stand(space.world, *goal, radius):
        misfit = space.layout.misfit(*goal, radius) or "closed"
        raise IllegalCommand(f"nobody can stand at {_told(goal)}: it is {misfit}")
    solid: list[Disc] = []
    walls: list[Disc] = []
    for row, disc in enumerate(discs):
        room = math.dist(goal, disc[:2]) - disc[2]
        if room >= 0:
            (solid if row < ground.bodies else walls).append(disc)
        elif row < ground.bodies and room < -_ELBOW_ROOM - TOLERANCE:
            raise IllegalCommand(f"someone is standing at {_told(goal)}")
    for minded in (solid + walls, solid) if walls else (solid,):
        leg = space.route(start, goal, radius, minded, lattice=on_grid)
        if leg is not None:
            return leg.tolist()
    raise IllegalCommand(f"there is no way to {_told(goal)}")


def _told(place: Place) -> str:
    return f"({place[0]:g}, {place[1]:g})"
