"""How a unit with a body moves: where its box fits, how it turns, and what the turning costs (B46)."""

import math

from sim.core.rows import NOBODY, Bool, Float64, Int64, Row
from sim.core.state_rows import Presence, Unit
from sim.core.tables import Table
from sim.core.teams import is_enemy, knows
from sim.jit import inline_kernel, kernel, steady
from sim.sight.bearings import height_of, length, turn_between
from sim.sight.boxes import axis_of, corner_of, fills_box, gap_at, gap_between_boxes, gap_to
from sim.space.blocking import solid_between
from sim.space.floors import walk
from sim.space.world import World
from sim.specs.measures import MILLI, STANDING_HEIGHT, TOLERANCE

SWEEP = 3.0  # degrees between the headings at which a turning box is tried
_EDGE = 2.0  # the box's outline is walked as a circle of this radius, just inside it
_LEVELS_APART = 12.0  # of the lines along which it is tried for headroom
_DRIFT = 1.0  # it does not turn for so few degrees, which rounding alone may bring
_SKEW = 45.0  # where it cannot turn, it may still step this far off its axis
_GLANCE = 15.0  # a held direction is turned along an obstacle by up to three times this


class Swing(Row):
    """What a body does with a planned step, beside going along it."""

    reverse: Bool  # it has been told to back up
    facing: Float64  # at the end of the step
    degrees: Float64  # that it turns to get there; clockwise is positive
    cost: Int64  # of that, in thousandths
    cleared: Int64  # one more than the tick for whose step the cover in its way has been crushed; -1 for every tick
    met: Int64  # an enemy that its side does not know, and that stood in the way of some try


@steady
@kernel
def box_fits(world: World, unit: Unit, x: float, y: float, z: float, heading: float) -> bool:
    """Whether the map has floor under all of the box's outline, and room for all its height."""
    here_x, here_y, here_z = x, y, z
    for corner in range(5):
        to_x, to_y = _inner_corner(unit, x, y, heading, corner)
        to_z = walk(world, here_x, here_y, here_z, to_x, to_y, _EDGE)
        if math.isnan(to_z):
            return False
        level = unit.body.height - 1.0
        while corner and level > STANDING_HEIGHT:
            if solid_between(world, here_x, here_y, here_z + level, to_x, to_y, to_z + level):
                return False
            level -= _LEVELS_APART
        if corner and solid_between(
            world, to_x, to_y, to_z + _LEVELS_APART * 2, to_x, to_y, to_z + unit.body.height - 1
        ):
            return False
        here_x, here_y, here_z = to_x, to_y, to_z
    return True


@inline_kernel
def _inner_corner(unit: Unit, x: float, y: float, heading: float, corner: int) -> tuple[float, float]:
    east, north = axis_of(heading)
    dx, dy = corner_of(unit, 0.0, 0.0, heading, corner)
    right, ahead = math.copysign(_EDGE, dx * north - dy * east), math.copysign(_EDGE, dx * east + dy * north)
    return x + dx - right * north - ahead * east, y + dy + right * east - ahead * north


@steady
@kernel
def clearance(table: Table, index: int, x: float, y: float, heading: float, other: int) -> float:
    """The room between a unit, if it stood so, and another; less than 0 if they overlap.

    A soldier is a circle. So is a body that turns freely, which needs the room to turn.
    """
    unit, theirs = table.units[index], table.units[other]
    square, their_square = is_square(unit), is_square(theirs)
    dx, dy = theirs.x / MILLI - x, theirs.y / MILLI - y
    if square and their_square:
        return gap_between_boxes(unit, x, y, heading, theirs)
    if square:
        return gap_at(unit, heading, dx, dy) - table.profiles[other].radius
    if their_square:
        return gap_to(theirs, x, y) - table.profiles[index].radius
    return length(dx, dy) - table.profiles[index].radius - table.profiles[other].radius


@inline_kernel
def is_square(unit: Unit) -> bool:
    return unit.body.number != 0 and not unit.body.turns_freely


@inline_kernel
def share_a_level(world: World, unit: Unit, z: float, other: Unit) -> bool:
    """Whether a unit with its feet at this height is neither wholly above another nor wholly below it."""
    rise = z - other.z / MILLI
    return not world.layered or -max(height_of(unit), STANDING_HEIGHT) < rise < max(height_of(other), STANDING_HEIGHT)


@kernel
def runs_into(world: World, table: Table, x: float, y: float, z: float, heading: float, other: int) -> bool:
    """Whether the mover, if it stood so, would be inside another unit or a wreck, and deeper than it is now."""
    index = table.activation.mover
    mover = table.units[index]
    after = clearance(table, index, x, y, heading, other)
    if after >= -TOLERANCE or not share_a_level(world, mover, z, table.units[other]):
        return False
    was_level = share_a_level(world, mover, mover.z / MILLI, table.units[other])
    return not was_level or after < clearance(table, index, mover.x / MILLI, mover.y / MILLI, mover.gaze, other)


@kernel
def away_from_box(unit: Unit, x: float, y: float) -> tuple[float, float]:
    """The direction, of any length, in which a place lies from the nearest part of a body."""
    dx, dy = x - unit.x / MILLI, y - unit.y / MILLI
    if not is_square(unit):
        return dx, dy
    east, north = axis_of(unit.gaze)
    right, ahead = dx * north - dy * east, dx * east + dy * north
    right = math.copysign(max(abs(right) - unit.body.width / 2, 0.0), right)
    ahead = math.copysign(max(abs(ahead) - unit.body.length / 2, 0.0), ahead)
    return right * north + ahead * east, ahead * north - right * east


@kernel
def _has_room(world: World, table: Table, swing: Swing, dx: float, dy: float, heading: float, strict: bool) -> bool:
    """Whether the mover could stand so, at (dx, dy) from where it is. Unless `strict`, as a circle to the map."""
    index = table.activation.mover
    mover = table.units[index]
    x, y = mover.x / MILLI + dx, mover.y / MILLI + dy
    z = walk(world, mover.x / MILLI, mover.y / MILLI, mover.z / MILLI, x, y, table.profiles[index].radius - 1)
    if math.isnan(z) or (strict and not box_fits(world, mover, x, y, z, heading)):
        return False
    for other in range(len(table.units)):
        unit = table.units[other]
        is_there = other != index and (unit.presence == Presence.FIELD or fills_box(unit))
        if is_there and runs_into(world, table, x, y, z, heading, other):
            if is_enemy(table, index, other) and not knows(table, index, other):
                swing.met = other
            return False
    return True


@inline_kernel
def _signed_turn(start: float, end: float) -> float:
    return (end - start + 540.0) % 360.0 - 180.0


@inline_kernel
def _is_well_placed(world: World, mover: Unit) -> bool:
    """A box that has been put where it does not fit, as by a fall, moves as a circle until it does."""
    return box_fits(world, mover, mover.x / MILLI, mover.y / MILLI, mover.z / MILLI, mover.gaze)


@kernel
def room_to_turn(world: World, table: Table, swing: Swing, degrees: float) -> float:
    """How much of a turn the mover can make where it stands. Clockwise is positive."""
    mover = table.units[table.activation.mover]
    strict, done = _is_well_placed(world, mover), 0.0
    while done < abs(degrees):
        further = min(done + SWEEP, abs(degrees))
        if not _has_room(world, table, swing, 0.0, 0.0, mover.gaze + math.copysign(further, degrees), strict):
            break
        done = further
    return math.copysign(done, degrees)


@kernel
def _try(world: World, table: Table, swing: Swing, dx: float, dy: float, degrees: float, strict: bool) -> bool:
    """Whether the mover can turn so far and then step. If it can, the swing says so."""
    index = table.activation.mover
    facing = (table.units[index].gaze + degrees) % 360.0
    if not _has_room(world, table, swing, dx, dy, facing, strict):
        return False
    if abs(degrees) > SWEEP and room_to_turn(world, table, swing, degrees) != degrees:
        return False
    swing.facing, swing.degrees = facing, degrees
    swing.cost = round(table.profiles[index].turn_cost * abs(degrees) / 90 * MILLI)
    return True


@inline_kernel
def _turn_wanted(mover: Unit, swing: Swing, heading: float) -> float:
    degrees = _signed_turn(mover.gaze, heading + 180.0 * swing.reverse)
    return degrees if abs(degrees) > _DRIFT else 0.0


@kernel
def has_clear_way(world: World, table: Table, swing: Swing, dx: int, dy: int, heading: float) -> bool:
    """Whether the mover can simply turn to a heading and take a step, which is in thousandths."""
    mover = table.units[table.activation.mover]
    swing.met = NOBODY
    return _try(world, table, swing, dx / MILLI, dy / MILLI, _turn_wanted(mover, swing, heading), True)


@kernel
def find_room(
    world: World, table: Table, swing: Swing, dx: int, dy: int, heading: float, slides: bool
) -> tuple[int, int]:
    """The step that a body makes when its way is not clear, or (0, 0).

    It goes on without turning, if the step is near its axis; or turns the other way round; or goes the other end first.
    One that `slides` may also glance off what is in its way.
    """
    mover = table.units[table.activation.mover]
    strict, wanted = _is_well_placed(world, mover), _turn_wanted(mover, swing, heading)
    east, north = dx / MILLI, dy / MILLI
    if not strict and _try(world, table, swing, east, north, wanted, False):
        return dx, dy
    is_along_axis = abs(90.0 - turn_between(mover.gaze, heading)) >= 90.0 - _SKEW
    if is_along_axis and _try(world, table, swing, east, north, 0.0, strict):
        return dx, dy
    if abs(wanted) > 90 and _try(world, table, swing, east, north, wanted - math.copysign(360.0, wanted), strict):
        return dx, dy
    if abs(wanted) > _SKEW and _try(world, table, swing, east, north, wanted - math.copysign(180.0, wanted), strict):
        return dx, dy
    for attempt in range(2, 8 if slides and is_along_axis else 0):
        sin, cos = axis_of((1 - 2 * (attempt & 1)) * (attempt >> 1) * _GLANCE)
        along_x, along_y = round((dx * cos + dy * sin) * cos), round((dy * cos - dx * sin) * cos)
        if _try(world, table, swing, along_x / MILLI, along_y / MILLI, 0.0, strict):
            return along_x, along_y
    return 0, 0
