"""Finding the mover's way round what its side knows to be there."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from sim.board import Board
from sim.clock.roles import in_zone
from sim.commands import IllegalCommand, Move
from sim.space.lattice import is_open
from sim.space.space import Space
from sim.space.walking import can_stand
from sim.specs.measures import HALF_STEP, MILLI, TOLERANCE, to_milli
from sim.state import Route

Place = tuple[float, float]
Disc = tuple[float, float, float]

_ELBOW_ROOM = 0.5  # so that a route that grazes a disc is not stopped by rounding


def bodies(board: Board, mover: int) -> list[Disc]:
    """The discs that the mover's centre must keep out of, for its friends and the enemies that it knows."""
    side, rows, profiles = board.setup.side_of[mover], board.unit, board.profile
    return [
        (rows[unit].x / MILLI, rows[unit].y / MILLI, profiles[mover].radius + profiles[unit].radius + _ELBOW_ROOM)
        for unit in board.on_field(side) + board.known_to(side)
        if unit != mover
    ]


def zone_walls(board: Board, mover: int) -> list[Disc]:
    """The known zones of control that would stop the mover (B34)."""
    here, opened = board.place_of(mover), (board.activation.locked_on, board.activation.attacking)
    walls = []
    for unit in board.known_to(board.setup.side_of[mover]):
        if (zone := board.profile[unit].zone) and unit not in opened:
            place = board.place_of(unit)
            if not in_zone(board.profiles[unit], math.dist(here, place)):
                walls.append((*place, zone + _ELBOW_ROOM))
    return walls


def as_discs(discs: Sequence[Disc]) -> Any:
    return np.array(discs, np.float64).reshape(-1, 3)


def cell_centre(place: Place) -> Place:
    x, y = ((value // HALF_STEP + 0.5) * HALF_STEP for value in place)
    return x, y


def plan_route(board: Board, move: Move) -> Route:
    """The shortest way through the move's waypoints. One that has to enter a zone of control leads to its edge."""
    mover = board.mover
    walls = () if move.through else tuple(zone_walls(board, mover))
    ground = _Ground(board.space, board.radius_of(mover), tuple(bodies(board, mover)), walls)
    stops = (board.place_of(mover), *move.via, move.to)
    return Route(_waypoints(ground, stops, board.ruleset.sight.trigger == "grid"), move.gait, move.through)


class _Ground(NamedTuple):
    space: Space
    radius: float
    bodies: tuple[Disc, ...]
    walls: tuple[Disc, ...]


@lru_cache(maxsize=8)  # a move is usually previewed or checked just before it is made
def _waypoints(ground: _Ground, stops: tuple[Place, ...], on_grid: bool) -> tuple[tuple[int, int], ...]:
    everything = as_discs(ground.bodies + ground.walls)
    points = [stops[0]]
    for stop in stops[1:]:
        goal = cell_centre(stop) if on_grid else stop
        if math.dist(points[-1], goal) <= TOLERANCE:
            continue
        if not on_grid and is_open(ground.space.world, everything, points[-1], goal, ground.radius, 0.0):
            points.append(goal)
        else:
            points += map(tuple, _find_leg(ground, points[-1], goal, on_grid))
    exact = [(to_milli(x), to_milli(y)) for x, y in points]
    return tuple(point for before, point in pairwise(exact) if point != before)


def _find_leg(ground: _Ground, start: Place, goal: Place, on_grid: bool) -> Any:
    space, radius = ground.space, ground.radius
    if not can_stand(space.world, *goal, radius):
        misfit = space.layout.misfit(*goal, radius) or "closed"
        raise IllegalCommand(f"nobody can stand at {_told(goal)}: it is {misfit}")
    if any(math.dist(goal, (x, y)) < reach - _ELBOW_ROOM - TOLERANCE for x, y, reach in ground.bodies):
        raise IllegalCommand(f"someone is standing at {_told(goal)}")
    solid, walls = ([disc for disc in discs if math.dist(goal, disc[:2]) >= disc[2]] for discs in ground[2:])
    for discs in (solid + walls, solid) if walls else (solid,):
        leg = space.route(start, goal, radius, as_discs(discs), lattice=on_grid)
        if leg is not None:
            return leg.tolist()
    raise IllegalCommand(f"there is no way to {_told(goal)}")


def _told(place: Place) -> str:
    return f"({place[0]:g}, {place[1]:g})"
