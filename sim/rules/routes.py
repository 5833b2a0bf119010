"""Finding the mover's way round what its side knows to be there."""

import contextlib
import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from sim.battlefield.board import Board
from sim.combat.reach import in_zone
from sim.commands import IllegalCommand, Move
from sim.core.state import Route
from sim.core.state_rows import Climb, Presence, Unit
from sim.core.tables import Table
from sim.core.teams import are_hostile, is_enemy, knows
from sim.jit import inline_kernel, kernel, steady
from sim.rules.allowance import footing_of
from sim.rules.bodies import space_for
from sim.rules.engine_routes import ELBOW_ROOM, discs_of_bodies, route_radii, zones_of_bodies
from sim.rules.trap_routes import Waypoints, round_traps, trap_discs
from sim.rules.zone_shapes import ControlZone, Disc, discs_of, holds_at, is_entered
from sim.space.floors import KERB, floor_near, walk
from sim.space.leaps import ON_FOOT, Agility
from sim.space.shapes import Position
from sim.space.space import Space
from sim.space.walk_grid import is_open
from sim.space.ways import Waypoint, cost_of
from sim.space.world import World, ground_height
from sim.specs.measures import HALF_STEP, MILLI, STANDING_HEIGHT, TOLERANCE, FloorPlace, Place, to_milli


class Discs(NamedTuple):
    """What the mover's centre must keep out of, as rows of (x, y, radius), and on a map with floors two heights."""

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


def _circles_to_avoid(board: Board, through: bool, berth: float = 0.0) -> Discs:
    """With each zone as its whole circle, whatever solids cut into it. `berth` is added to the mover's radius."""
    room = np.empty((2 * len(board.units), _disc_columns(board.space)))
    bodies, count = _lay_discs(board.space.world, board.query_table, through, room)
    if not board.setup.engines:
        return Discs(room[:count], bodies)
    boxes = discs_of_bodies(board, board.mover, board.radius_of(board.mover) + berth)
    unhindered = through or board.mover in board.setup.engines
    zones = [] if unhindered else [*room[bodies:count].tolist(), *zones_of_bodies(board, board.mover)]
    room[:bodies, 2] += berth
    return Discs(np.array([*room[:bodies].tolist(), *boxes, *zones]).reshape(-1, room.shape[1]), bodies + len(boxes))


def _disc_columns(space: Space) -> int:
    return 5 if space.layered else 3


def _with_discs(circles: Discs, traps: list[Disc]) -> Discs:
    """Known traps are kept off as bodies are."""
    return Discs(np.vstack([traps, circles.rows]), len(traps) + circles.bodies) if traps else circles


def _zones_of(world: World, circles: Discs, height: float) -> list[ControlZone]:
    rows = circles.rows[circles.bodies :].tolist()
    return [
        ControlZone(x, y, sum(span) / 2 if span else ground_height(world, x, y), radius, float(height))
        for x, y, radius, *span in rows
    ]


@steady
@kernel
def _lay_discs(world: World, table: Table, through: bool, discs: Any) -> tuple[int, int]:
    """Returns the number of bodies, and of all discs."""
    activation, profiles = table.activation, table.profiles
    mover, count = activation.mover, 0
    for other in range(len(table.units)):
        if other != mover and not table.units[other].body.number and _is_known_to_mover(table, other):
            count = _lay(discs, count, table.units[other], profiles[mover].radius + profiles[other].radius)
    bodies = count
    for other in range(0 if through else len(table.units)):
        unit, zone = table.units[other], profiles[other].zone
        opened = other == activation.locked_on or other == activation.attacking
        hostile = zone > 0 and not unit.body.number and is_enemy(table, mover, other) and knows(table, mover, other)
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
    discs[count, 0], discs[count, 1], discs[count, 2] = unit.x / MILLI, unit.y / MILLI, radius + ELBOW_ROOM
    if discs.shape[1] > 3:
        discs[count, 3], discs[count, 4] = unit.z / MILLI - STANDING_HEIGHT, unit.z / MILLI + STANDING_HEIGHT
    return count + 1


def cell_centre(place: Place) -> Place:
    x, y = ((value // HALF_STEP + 0.5) * HALF_STEP for value in place)
    return x, y


def may_climb(board: Board, actor: int) -> bool:
    """Only a soldier who stands upright, with its shield lowered, climbs (B42)."""
    row = board.units[actor]
    return not (row.crouched or row.shield_raised) and board.agility_of(actor).ladders


def plan_route(board: Board, actor: int, move: Move) -> Route:
    """The shortest way through the move's waypoints. One that has to enter a zone of control leads to its edge."""
    if board.setup.engines and actor in board.setup.engines:
        return _route_of_body(board, actor, move)
    if may_climb(board, actor):
        return _route_with(board, actor, move, board.agility_of(actor))
    try:
        return _route_with(board, actor, move, ON_FOOT)
    except NoWay:
        _route_with(board, actor, move, board.agility_of(actor))
        raise IllegalCommand(
            f"{board.setup.name_of(actor)} must stand, with no shield raised, to climb there"
        ) from None


def route_ahead(board: Board) -> Route:
    """What is left of the mover's move, or of its climb. Raises IllegalCommand if nothing is."""
    if board.state.route:
        return board.state.route
    if not board.activation.climb:
        raise IllegalCommand("there is no move to go on with")
    return Route((_end_of_climb(board),), "run", through=False)


def track_of(board: Board, start: Sequence[float], points: Iterable[Sequence[int]]) -> list[Position]:
    """A start and a route's points as positions, with the corner at the top of each ladder."""
    world, track = board.space.world, [(start[0], start[1], start[2])]
    for point in points:
        x, y = point[0] / MILLI, point[1] / MILLI
        z = point[2] / MILLI if len(point) > 2 else ground_height(world, x, y)
        if len(point) > 2 and point[3] == Climb.LADDER:
            track.append((*track[-1][:2], z) if z > track[-1][2] else (x, y, track[-1][2]))
        track.append((x, y, z))
    return track


def cost_of_route(board: Board, actor: int, route: Route) -> float:
    """The movement that the whole of it takes at the ordinary rate."""
    points = route.points[1:] if board.activation.climb else route.points
    way = [(x / MILLI, y / MILLI, *((rest[0] / MILLI, rest[1]) if rest else (0.0, 0))) for x, y, *rest in points]
    return cost_of(board.space.surface_at(footing_of(board, actor)), way, board.setup.agility)


class NoWay(IllegalCommand):
    """A place has room, but cannot be reached."""


def _route_of_body(board: Board, actor: int, move: Move) -> Route:
    """Straight if it can be, and else with as much room to turn as any way leaves (B46)."""
    *wider, own = route_radii(board, actor)
    route = _route_with(board, actor, move, ON_FOOT)
    for radius in wider if len(route.points) > 1 + len(move.via) else ():
        with contextlib.suppress(IllegalCommand):
            route = _route_with(board, actor, move, ON_FOOT, radius - own)
            break
    return route._replace(gait="walk", reverse=True) if move.reverse else route


def _route_with(board: Board, actor: int, move: Move, agility: Agility, berth: float = 0.0) -> Route:
    space, radius = space_for(board, actor), board.radius_of(actor) + berth
    circles, height = _circles_to_avoid(board, move.through, berth), board.ruleset.melee.reach_height
    stops = (footing_of(board, actor), *move.via, move.to)

    def way_round(traps: list[Disc]) -> Waypoints:
        discs = _with_discs(circles, traps)
        ground = _Ground(space, radius, discs.rows.tobytes(), discs.bodies, height, agility)
        return _waypoints(ground, stops, board.ruleset.sight.trigger == "grid")

    points = round_traps(trap_discs(board, actor), stops, way_round) if board.state.traps else way_round([])
    if board.activation.climb:
        points = (_end_of_climb(board), *((*point, 0, 0)[:4] for point in points))
        points = tuple(point if point[3] or board.space.layered else _on_the_ground(board, point) for point in points)
    return Route(points, move.gait, move.through)


def _end_of_climb(board: Board) -> tuple[int, ...]:
    activation = board.activation
    return activation.to_x, activation.to_y, activation.to_z, activation.climb


def _on_the_ground(board: Board, point: tuple[int, ...]) -> tuple[int, ...]:
    return *point[:2], to_milli(ground_height(board.space.world, point[0] / MILLI, point[1] / MILLI)), 0


class _Ground(NamedTuple):
    space: Space
    radius: float
    circles: bytes  # which, unlike an array, can be a cache's key
    bodies: int
    reach_height: float
    agility: Agility


@lru_cache(maxsize=8)  # a move is usually previewed or checked just before it is made
def _waypoints(ground: _Ground, stops: tuple[FloorPlace, ...], on_grid: bool) -> Waypoints:
    space, radius = ground.space, ground.radius
    circles = Discs(np.frombuffer(bytearray(ground.circles)).reshape(-1, _disc_columns(space)), ground.bodies)
    points: list[Waypoint] = [(stops[0][0], stops[0][1], stops[0][2] if space.layered else 0.0, 0)]
    climbs = False
    for stop in stops[1:]:
        start, (x, y) = (
            (points[-1][0], points[-1][1], points[-1][2]),
            cell_centre((stop[0], stop[1])) if on_grid else stop[:2],
        )
        z = floor_near(space.world, x, y, stop[2], radius) if space.layered and len(stop) > 2 else math.nan
        if math.dist(start[:2], (x, y)) <= TOLERANCE and not abs(z - start[2]) > KERB:
            continue
        if not on_grid and is_open(space.world, circles.rows, start, (x, y, z), radius, 0.0):
            points.append((x, y, walk(space.world, *start, x, y, 0.0) if space.layered else 0.0, 0))
        else:
            goal = (x, y) if math.isnan(z) else (x, y, z)
            leg = _round_bodies(ground, circles.rows[: circles.bodies].tolist(), start, goal, on_grid)
            points += (leg := _round_zones(ground, circles, [start, *leg], on_grid))
            climbs = climbs or any(point[3] for point in leg)
    if space.layered:
        exact = [(to_milli(x), to_milli(y), to_milli(z), int(climb)) for x, y, z, climb in points]
    elif climbs:
        exact = [
            (to_milli(x), to_milli(y), to_milli(z if climb else ground_height(space.world, x, y)), int(climb))
            for x, y, z, climb in points
        ]
    else:
        flat = [(to_milli(point[0]), to_milli(point[1])) for point in points]
        return tuple([point for before, point in pairwise(flat) if point != before])
    return tuple([point for before, point in pairwise(exact) if point[3] or point[:2] != before[:2]])


def _round_bodies(
    ground: _Ground, bodies: list[Disc], start: Waypoint, goal: FloorPlace, on_grid: bool
) -> list[Waypoint]:
    space, radius = ground.space, ground.radius
    floors = goal[2:] or space.floors_at(goal[0], goal[1], radius)
    if not floors:
        misfit = space.layout.misfit(goal[0], goal[1], radius) or "closed"
        raise IllegalCommand(f"nobody can stand at {_told(goal)}: it is {misfit}")
    free = [z for z in floors if not any(_covers(disc, (*goal[:2], z), ELBOW_ROOM + TOLERANCE) for disc in bodies)]
    if not free:
        raise IllegalCommand(f"someone is standing at {_told(goal)}")
    leg = _find_leg(ground, bodies, start, (*goal[:2], free[0]) if len(free) == 1 else goal, on_grid)
    if leg is None:
        raise NoWay(f"there is no way to {_told(goal)}")
    return leg


def _round_zones(ground: _Ground, circles: Discs, direct: list[Waypoint], on_grid: bool) -> list[Waypoint]:
    """The waypoints after the start: those of `direct`, unless it enters zones that another way avoids."""
    world, start, goal, leg = ground.space.world, direct[0], tuple(direct[-1][:3]), direct[1:]
    unminded, discs = _zones_of(world, circles, ground.reach_height), circles.rows[: circles.bodies].tolist()
    while entered := [zone for zone in unminded if is_entered(world, zone, [start, *leg])]:
        unminded = [zone for zone in unminded if zone not in entered]
        if avoidable := [zone for zone in entered if not holds_at(world, zone, *goal)]:
            discs += [disc for zone in avoidable for disc in discs_of(world, zone, ground.radius)]
            detour = _find_leg(ground, discs, start, goal, on_grid)
            if detour is None:
                return direct[1:]
            leg = detour
    return leg


def _find_leg(
    ground: _Ground, discs: list[Disc], start: Waypoint, goal: FloorPlace, on_grid: bool
) -> list[Waypoint] | None:
    """Discs that hold the goal do not count."""
    minded = [disc for disc in discs if not (len(goal) > 2 and _covers(disc, goal, 0.0))]
    begin = start if ground.space.layered else start[:2]
    return ground.space.way(begin, goal, ground.radius, minded, on_grid, ground.agility)


def _covers(disc: Disc, position: FloorPlace, margin: float) -> bool:
    inside = math.dist(position[:2], disc[:2]) < disc[2] - margin
    return inside and (len(disc) == 3 or disc[3] < position[2] < disc[4])


def _told(place: FloorPlace) -> str:
    return f"({place[0]:g}, {place[1]:g})"
