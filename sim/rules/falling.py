"""Falls: over an edge, from a climb, or with a floor that breaks (B42)."""

import math

from sim.battlefield.announcing import tell_all, tell_witnesses
from sim.battlefield.board import Board
from sim.combat.reach import in_zone
from sim.core.rows import NOBODY
from sim.core.state_rows import Climb, Presence
from sim.events.moving import PushEvent
from sim.motion.climbing import end_climb
from sim.rules.allowance import make_final, set_anchor
from sim.rules.arrivals import free_place
from sim.rules.footsteps import put
from sim.sight.knowledge import refresh_sight
from sim.space.floors import KERB, floor_below, has_room
from sim.space.leaps import Agility, leap
from sim.space.shapes import Position
from sim.specs.measures import MILLI, STEP, STEP_HEIGHT, to_points

_ANY_DROP = Agility(drop_height=math.inf)
_LONGEST_TUMBLE = 5 * STEP  # over the map, down ground too steep to stand on
_THIN_BODY = 1.0
_FATAL = 1_000_000


def fall_damage(board: Board, height: float) -> int:
    turn = board.ruleset.turn
    return to_points(turn.fall_damage * max(0.0, height - max(turn.drop_height, STEP_HEIGHT)))


def landing_beyond(board: Board, unit: int, east: float, north: float) -> Position | None:
    """Where a unit comes down that is pushed on from where it can go no farther; None unless it is at an edge."""
    space, (x, y, z) = board.space, board.position_of(unit)
    if not (space.layered or board.ruleset.turn.drop_height) or not board.agility_of(unit).ladders:
        return None
    climb, span, floor = leap(space.world, _ANY_DROP, x, y, z, east, north, _LONGEST_TUMBLE, board.radius_of(unit))
    return (x + east * span, y + north * span, floor) if climb == Climb.DROP else None


def fall(board: Board, unit: int, below: Position, by: int = NOBODY) -> None:
    """Bring a unit down at a position, or as near as there is room, and hurt it. With none, it is lost."""
    start, alive = board.position_of(unit), board.is_on_field(unit)
    others = [other for other in board.on_field() if other != unit] if alive else []
    intended = below[: 2 + board.space.layered]
    spot = free_place(board, unit, intended, others)
    put(board, unit, below if spot is None else board.space.surface_at(spot))
    height = round(max(0.0, start[2] - below[2]), 3)
    push: PushEvent = {"event": "push", "unit": board.ids[unit], "from": start, "to": board.position_of(unit)}
    push["fell"] = height
    if not alive:
        tell_all(board, push)
        return
    tell_witnesses(board, unit, push)
    note_displacement(board, unit)
    if spot is None:
        board.combat.change_health(unit, -_FATAL, "fall", by)
    elif damage := fall_damage(board, height):
        board.combat.change_health(unit, -damage, "fall", by)


def note_displacement(board: Board, unit: int) -> None:
    """End the engagements that a unit has been moved out of, and look again from where it is."""
    world, table = board.space.world, board.query_table
    for other in board.on_field(board.teams.enemies[board.side_of[unit]]):
        board.state.pairs[unit, other].engaged &= in_zone(world, table, other, unit)
        board.state.pairs[other, unit].engaged &= in_zone(world, table, unit, other)
    refresh_sight(board.scene, board.table, unit)


def fall_from_climb(board: Board, actor: int) -> None:
    """The mover loses its hold, and comes down at the lower end of its climb."""
    activation = board.activation
    ends = (
        (activation.from_x, activation.from_y, activation.from_z),
        (activation.to_x, activation.to_y, activation.to_z),
    )
    x, y, z = (value / MILLI for value in min(ends, key=lambda end: end[2]))
    end_climb(activation)
    fall(board, actor, (x, y, floor_below(board.space.world, x, y, z + KERB)))


def drop_the_unsupported(board: Board, by: int = NOBODY) -> None:
    """After solids have broken: whoever stood or lay on them falls, the lowest first."""
    if not board.space.layered:
        return
    world, activation, mover = board.space.world, board.activation, board.mover
    board.state.route = None
    if mover != NOBODY and activation.climb:
        end = activation.to_x / MILLI, activation.to_y / MILLI, activation.to_z / MILLI
        if not has_room(world, *end, _THIN_BODY):
            fall_from_climb(board, mover)
            _stop_mover(board, mover)
    present = [unit for unit, row in enumerate(board.units) if row.presence in (Presence.FIELD, Presence.FALLEN)]
    for unit in sorted(present, key=lambda unit: board.units[unit].z):
        x, y, z = board.position_of(unit)
        below = floor_below(world, x, y, z + KERB)
        if z - below > KERB and not (unit == mover and activation.climb):
            if unit == mover:
                make_final(board, mover)
            fall(board, unit, (x, y, below), by)
            if unit == mover:
                _stop_mover(board, mover)


def _stop_mover(board: Board, mover: int) -> None:
    """What it has walked is paid for, and the fall is free."""
    activation = board.activation
    activation.budget, activation.walked = max(0, activation.budget - activation.walked), 0
    set_anchor(board, mover)
