"""Finding the mover's way round what its side knows to be there."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from sim.battlefield.board import Board
from sim.combat.reach import in_zone
from sim.commands import IllegalCommand, Move
from sim.core.state import Route
from sim.core.state_rows import Presence, Unit
from sim.core.tables import Table
from sim.core.teams import are_hostile, is_enemy, knows
from sim.jit import inline_kernel, kernel, steady
from sim.rules.trap_routes import round_traps, trap_discs
from sim.rules.zone_shapes import ControlZone, Disc, discs_of, holds, is_entered
from sim.space.space import Space
from sim.space.walk_grid import is_open
from sim.space.walking import can_stand
from sim.space.world import World, ground_height
from sim.specs.measures import HALF_STEP, MILLI, TOLERANCE, Place, to_milli

_ELBOW_ROOM = 0.5  # so that a route that grazes a disc is not stopped by rounding


class Discs(NamedTuple):
    """What the mover's centre must keep out of, as rows of (x, y, radius)."""

    rows: Any
    bodies: int  # so many rows are its friends and known enemies; the rest, zones of control that would stop it (B34)


def discs_to_avoid(board: Board, actor: int, through: bool) -> Discs:
    """A move that goes `through` zones of control minds only bodies."""
    circles = _with_discs(_circles_to_avoid(board, through), trap_discs(board, actor))
    if len(circles.rows) == circles.bodies:
        return circles
    world, radius = board.space.world, board.radius_of(actor)
    edges = [discs_of(world, zone, radius) for zone in _zones_of(world, circles, board.ruleset.melee.reach_height)]
    return Discs(np.vstack([circles.rows[: circles.bodies], *filter(None, edges)]), circles.bodies)


def _circles_to_avoid(board: Board, through: bool) -> Discs:
    """With each zone as its whole circle, whatever solids cut into it."""
    room = np.empty((2 * len(board.units), 3))
    bodies, count = _lay_discs(board.space.world, board.query_table, through, room)
    return Discs(room[:count], bodies)


def _with_discs(circles: Discs, traps: list[Disc]) -> Discs:
    """Known traps are kept off as bodies are."""
    return Discs(np.vstack([traps, circles.rows]), len(traps) + circles.bodies) if traps else circles


def _zones_of(world: World, circles: Discs, height: float) -> list[ControlZone]:
    rows = circles.rows[circles.bodies :].tolist()
    return [ControlZone(x, y, ground_height(world, x, y), radius, float(height)) for x, y, radius in rows]


@steady
@kernel
def _lay_discs(world: World, table: Table, through: bool, discs: Any) -> tuple[int, int]:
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
        hostile = zone > 0 and is_enemy(table, mover, other) and knows(table, mover, other)
        if hostile and not (opened or in_zone(world, table, other, mover)):
            count = _lay(discs, count, unit, zone)
    return bodies, count


@inline_kernel
def _is_known_to_mover(table: Table, other: int) -> bool:
    if are_hostile(table, table.activation.mover, other):
        return knows(table, table.activation.mover, other)
    return table.units[other].presence == Presence.FIELD


@inline_kernel
def _lay(discs: Any, count: int, unit: Unit, radius: float) -> int:
    discs[count, 0], discs[count, 1], discs[count, 2] = unit.x / MILLI, unit.y / MILLI, radius + _ELBOW_ROOM
    return count + 1


def cell_centre(place: Place) -> Place:
    x, y = ((value // HALF_STEP + 0.5) * HALF_STEP for value in place)
    return x, y


def plan_route(board: Board, actor: int, move: Move) -> Route:
    """The shortest way through the move's waypoints. One that has to enter a zone of control leads to its edge."""
    circles, height = _circles_to_avoid(board, move.through), board.ruleset.melee.reach_height
    stops = (board.place_of(actor), *move.via, move.to)

    def way_round(traps: list[Disc]) -> tuple[tuple[int, int], ...]:
        discs = _with_discs(circles, traps)
        ground = _Ground(board.space, board.radius_of(actor), discs.rows.tobytes(), discs.bodies, height)
        return _waypoints(ground, stops, board.ruleset.sight.trigger == "grid")

    points = round_traps(trap_discs(board, actor), stops, way_round) if board.state.traps else way_round([])
    return Route(points, move.gait, move.through)


class _Ground(NamedTuple):
    space: Space
    radius: float
    circles: bytes  # which, unlike an array, can be a cache's key
    bodies: int
    reach_height: float


@lru_cache(maxsize=8)  # a move is usually previewed or checked just before it is made
def _waypoints(ground: _Ground, stops: tuple[Place, ...], on_grid: bool) -> tuple[tuple[int, int], ...]:
    circles = Discs(np.frombuffer(bytearray(ground.circles)).reshape(-1, 3), ground.bodies)
    points = [stops[0]]
    for stop in stops[1:]:
        start, goal = points[-1], cell_centre(stop) if on_grid else stop
        if math.dist(start, goal) <= TOLERANCE:
            continue
        if not on_grid and is_open(ground.space.world, circles.rows, start, goal, ground.radius, 0.0):
            points.append(goal)
        else:
            leg = _round_bodies(ground, circles.rows[: circles.bodies].tolist(), start, goal, on_grid)
            points += _round_zones(ground, circles, [start, *leg], on_grid)
    exact = [(to_milli(x), to_milli(y)) for x, y in points]
    return tuple([point for before, point in pairwise(exact) if point != before])


def _round_bodies(ground: _Ground, bodies: list[Disc], start: Place, goal: Place, on_grid: bool) -> list[Place]:
    space, radius = ground.space, ground.radius
    if not can_stand(space.world, *goal, radius):
        misfit = space.layout.misfit(*goal, radius) or "closed"
        raise IllegalCommand(f"nobody can stand at {_told(goal)}: it is {misfit}")
    if any(math.dist(goal, disc[:2]) < disc[2] - _ELBOW_ROOM - TOLERANCE for disc in bodies):
        raise IllegalCommand(f"someone is standing at {_told(goal)}")
    leg = _find_leg(ground, bodies, start, goal, on_grid)
    if leg is None:
        raise IllegalCommand(f"there is no way to {_told(goal)}")
    return leg


def _round_zones(ground: _Ground, circles: Discs, direct: list[Place], on_grid: bool) -> list[Place]:
    """The waypoints after the start: those of `direct`, unless it enters zones that another way avoids."""
    world, start, goal, leg = ground.space.world, direct[0], direct[-1], direct[1:]
    unminded, discs = _zones_of(world, circles, ground.reach_height), circles.rows[: circles.bodies].tolist()
    while entered := [zone for zone in unminded if is_entered(world, zone, [start, *leg])]:
        unminded = [zone for zone in unminded if zone not in entered]
        if avoidable := [zone for zone in entered if not holds(world, zone, *goal)]:
            discs += [disc for zone in avoidable for disc in discs_of(world, zone, ground.radius)]
            detour = _find_leg(ground, discs, start, goal, on_grid)
            if detour is None:
                return direct[1:]
            leg = detour
    return leg


def _find_leg(ground: _Ground, discs: list[Disc], start: Place, goal: Place, on_grid: bool) -> list[Place] | None:
    """Discs that hold the goal do not count."""
    minded = [disc for disc in discs if math.dist(goal, disc[:2]) >= disc[2]]
    leg = ground.space.route(start, goal, ground.radius, minded, on_grid=on_grid)
    return None if leg is None else [(x, y) for x, y in leg.tolist()]


def _told(place: Place) -> str:
    return f"({place[0]:g}, {place[1]:g})"
