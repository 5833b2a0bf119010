"""Finding the mover's way round what its side knows to be there."""

import math
from typing import Any

import numpy as np

from sim.board import Board
from sim.clock.roles import in_zone
from sim.commands import IllegalCommand, Move
from sim.space.walking import can_stand
from sim.specs.measures import HALF_STEP, TOLERANCE, to_milli
from sim.state import Route

Place = tuple[float, float]
Disc = tuple[float, float, float]

_ELBOW_ROOM = 0.5  # so that a route that grazes a disc is not stopped by rounding


def bodies(board: Board, mover: int) -> list[Disc]:
    """The discs that the mover's centre must keep out of, for its friends and the enemies that it knows."""
    side, radii = board.setup.side_of[mover], board.profiles["radius"].tolist()
    others = [unit for unit in board.on_field(side) + board.known_to(side) if unit != mover]
    return [(*board.place_of(unit), radii[mover] + radii[unit] + _ELBOW_ROOM) for unit in others]


def zone_walls(board: Board, mover: int) -> list[Disc]:
    """The known zones of control that would stop the mover (B34)."""
    here, activation = board.place_of(mover), board.activation
    walls = []
    for unit in board.known_to(board.setup.side_of[mover]):
        profile, place = board.profiles[unit], board.place_of(unit)
        opened = unit in (activation["locked_on"], activation["attacking"])
        if profile["zone"] and not opened and not in_zone(profile, math.dist(here, place)):
            walls.append((*place, float(profile["zone"]) + _ELBOW_ROOM))
    return walls


def as_discs(discs: list[Disc]) -> Any:
    return np.array(discs, np.float64).reshape(-1, 3)


def cell_centre(place: Place) -> Place:
    x, y = ((value // HALF_STEP + 0.5) * HALF_STEP for value in place)
    return x, y


def plan_route(board: Board, move: Move) -> Route:
    """The shortest way through the move's waypoints. One that has to enter a zone of control leads to its edge."""
    mover = board.mover
    on_grid = board.ruleset.sight.trigger == "grid"
    solid = bodies(board, mover)
    walls = [] if move.through else zone_walls(board, mover)
    points = [board.place_of(mover)]
    for stop in (*move.via, move.to):
        goal = cell_centre(stop) if on_grid else stop
        if math.dist(points[-1], goal) > TOLERANCE:
            points += _find_leg(board, points[-1], goal, solid, walls, on_grid)
    exact = [(to_milli(x), to_milli(y)) for x, y in points]
    waypoints = tuple(point for point, before in zip(exact[1:], exact, strict=False) if point != before)
    return Route(waypoints, move.gait, move.through)


def _find_leg(board: Board, start: Place, goal: Place, solid: list[Disc], walls: list[Disc], on_grid: bool) -> Any:
    radius = float(board.profiles[board.mover]["radius"])
    where = f"({goal[0]:g}, {goal[1]:g})"
    if not can_stand(board.space.world, *goal, radius):
        raise IllegalCommand(
            f"nobody can stand at {where}: it is {board.space.layout.misfit(*goal, radius) or 'closed'}"
        )
    if any(math.dist(goal, (x, y)) < reach - _ELBOW_ROOM - TOLERANCE for x, y, reach in solid):
        raise IllegalCommand(f"someone is standing at {where}")
    solid, walls = ([disc for disc in discs if math.dist(goal, disc[:2]) >= disc[2]] for discs in (solid, walls))
    for discs in (solid + walls, solid) if walls else (solid,):
        leg = board.space.route(start, goal, radius, as_discs(discs), lattice=on_grid)
        if leg is not None:
            return leg.tolist()
    raise IllegalCommand(f"there is no way to {where}")
