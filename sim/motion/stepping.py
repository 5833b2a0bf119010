"""One tick of movement: where the step goes, what stops it, and what it costs (B3, B5, B9, B34).

A step is worked out from the mover's place alone, which is why cutting a move at any tick changes nothing.
"""

import math

from sim.combat.reach import in_contact, in_zone
from sim.core.rows import NOBODY
from sim.core.state_rows import Activation, Climb, Gait, Unit
from sim.core.tables import Table
from sim.core.teams import is_enemy
from sim.jit import inline_kernel, kernel
from sim.motion.climbing import (
    advance_climb,
    begin_climb,
    climb_ahead,
    climb_cost,
    climb_ticks,
    footing_of,
    has_landed,
)
from sim.motion.course import Course, Drive, Steering, Stop
from sim.motion.driving import find_room, has_clear_way
from sim.motion.obstruction import height_after, obstruction
from sim.motion.traps import known_trap_ahead
from sim.sight.bearings import heading_of, length, turn_between
from sim.sight.boxes import reach_between, span_from
from sim.space.floors import slide_over_floors
from sim.space.walking import slide
from sim.space.world import World
from sim.specs.measures import HALF_STEP, MILLI, STEP_HEIGHT, TOLERANCE

_TOLERANCE = TOLERANCE * MILLI
_LEAST_SLIDE = 0.2  # of a step; less is walking straight into a wall


@inline_kernel
def gait_in_force(table: Table, wanted: int) -> int:
    """The wanted gait, or the fastest that the mover's stance and stamina allow (B3)."""
    mover = table.units[table.activation.mover]
    if mover.prone:
        return Gait.CRAWL.value
    if table.activation.climb:
        return Gait.WALK.value
    gait = Gait.WALK.value if mover.crouched or mover.shield_raised else wanted
    while gait > Gait.WALK and mover.stamina < table.gaits[gait].stamina:
        gait -= 1
    return gait


@inline_kernel
def step_cost(table: Table, gait: int) -> float:
    """The movement that each unit walked costs now."""
    mover = table.units[table.activation.mover]
    hampered = (mover.crouched or mover.shield_raised) and not mover.prone
    return table.gaits[gait].cost * (table.rules.stance_cost if hampered else 1.0)


@inline_kernel
def plan_step(world: World, table: Table, course: Course, gait: int) -> Stop:
    """Put the next step in the drive, or say what prevents it. Changes no state."""
    drive, step = course.drive, table.gaits[gait].step
    drive.hidden, drive.climb = NOBODY, Climb.NONE
    if table.activation.climb:
        drive.dx = drive.dy = drive.travel = 0
        return Stop.NONE
    if table.units[table.activation.mover].body.number:
        stop = _drive_body(world, table, course, step)
    elif drive.mode == Steering.ROUTE:
        mover, route = table.units[table.activation.mover], course.route
        if route.shape[1] > 2 and route[drive.leg, 3] and not _is_at_waypoint(course, mover):
            _set_climb(table, drive, route[drive.leg, 3], route[drive.leg, 0], route[drive.leg, 1], route[drive.leg, 2])
        else:
            _toward(drive, mover, route[drive.leg, 0], route[drive.leg, 1], step)
        stop = obstruction(world, table, drive, False)
    else:
        stop = _slide(world, table, drive, step)
        if drive.may_climb and _turn_to_climb(world, table, course, step):
            stop = obstruction(world, table, drive, False)
    if stop == Stop.NONE and len(course.traps) > 0 and not drive.through:
        stop = _keep_off_traps(world, table, course)
    return _fit_allowance(world, table, course, gait) if stop == Stop.NONE else stop


@kernel
def _drive_body(world: World, table: Table, course: Course, step: float) -> Stop:
    """Plan the step of a unit with a body, and its turn. Zones of control do not stop it (B46)."""
    drive, swing, mover = course.drive, course.drive.swing, table.units[table.activation.mover]
    if drive.mode == Steering.ROUTE:
        _toward(drive, mover, course.route[drive.leg, 0], course.route[drive.leg, 1], step)
    else:
        _set_step(
            drive, math.sin(math.radians(drive.heading)) * step, math.cos(math.radians(drive.heading)) * step, step
        )
    heading = heading_of(float(drive.dx), float(drive.dy))
    if has_clear_way(world, table, swing, drive.dx, drive.dy, heading):
        return Stop.NONE
    if mover.body.crushes and swing.cleared >= 0 and swing.cleared != table.activation.tick + 1:
        return Stop.NEEDS_CRUSHING
    dx, dy = find_room(world, table, swing, drive.dx, drive.dy, heading, drive.mode == Steering.HEADING)
    drive.hidden = swing.met
    _set_step(drive, float(dx), float(dy), step)
    return Stop.NONE if dx or dy else Stop.BLOCKED


@kernel
def _turn_to_climb(world: World, table: Table, course: Course, step: float) -> bool:
    """Plan the climb that a held direction leads to in place of the step, if there is one (B42)."""
    drive, mover = course.drive, table.units[table.activation.mover]
    radius, free = table.profiles[table.activation.mover].radius, 1.0
    if drive.travel < round(step):  # bodies may have turned it too, and those are not climbed
        dx, dy = math.sin(math.radians(drive.heading)) * step, math.cos(math.radians(drive.heading)) * step
        x, y = _slid(world, mover, round(dx), round(dy), radius)
        free = length(x * MILLI - mover.x, y * MILLI - mover.y) / step
    climb, x, y, z = climb_ahead(world, table.rules, course.ladders, mover, drive.heading, step / MILLI, free, radius)
    if climb:
        _set_climb(table, drive, climb, round(x * MILLI), round(y * MILLI), round(z * MILLI))
    return climb != Climb.NONE


@kernel
def _set_climb(table: Table, drive: Drive, climb: int, x: int, y: int, z: int) -> None:
    mover = table.units[table.activation.mover]
    drive.climb, drive.dx, drive.dy, drive.to_z = climb, x - mover.x, y - mover.y, z
    drive.travel = climb_cost(table.rules, climb, drive.dx, drive.dy, z - mover.z)


@inline_kernel
def _slid(world: World, mover: Unit, dx: int, dy: int, radius: float) -> tuple[float, float]:
    x, y = mover.x / MILLI, mover.y / MILLI
    if world.layered:
        return slide_over_floors(world, x, y, mover.z / MILLI, dx / MILLI, dy / MILLI, radius)
    return slide(world, x, y, dx / MILLI, dy / MILLI, radius)


@kernel
def _keep_off_traps(world: World, table: Table, course: Course) -> Stop:
    """A route stops short of a known trap, and a held heading slides round it (B51)."""
    drive, mover = course.drive, table.units[table.activation.mover]
    z = drive.to_z if drive.climb else mover.z
    ahead = known_trap_ahead(world, mover, course.traps, drive.dx, drive.dy, z)
    if ahead == NOBODY:
        return Stop.NONE
    east, north = course.traps[ahead].x - mover.x / MILLI, course.traps[ahead].y - mover.y / MILLI
    along = (drive.dx * north - drive.dy * east) / max(length(east, north), TOLERANCE)
    if drive.mode == Steering.ROUTE or drive.climb or mover.body.number or abs(along) < _LEAST_SLIDE * drive.travel:
        return Stop.TRAP_AHEAD
    wanted, drive.heading = drive.heading, heading_of(east, north) + math.copysign(91.0, along)
    stop = _slide(world, table, drive, abs(along))
    drive.heading = wanted
    clear = known_trap_ahead(world, mover, course.traps, drive.dx, drive.dy, z) == NOBODY
    return stop if clear else Stop.TRAP_AHEAD


@kernel
def _toward(drive: Drive, mover: Unit, x: int, y: int, step: float) -> None:
    dx, dy = float(x - mover.x), float(y - mover.y)
    left = length(dx, dy)
    share = 1.0 if left <= step + _TOLERANCE else step / left
    _set_step(drive, dx * share, dy * share, step)


@kernel
def _set_step(drive: Drive, dx: float, dy: float, step: float) -> None:
    drive.dx, drive.dy = round(dx), round(dy)
    travel = length(dx, dy)
    drive.travel = round(step if travel >= step - _TOLERANCE else travel)


@kernel
def _slide(world: World, table: Table, drive: Drive, step: float) -> Stop:
    mover, radius = table.units[table.activation.mover], table.profiles[table.activation.mover].radius
    heading = math.radians(drive.heading)
    _set_step(drive, math.sin(heading) * step, math.cos(heading) * step, step)
    met = obstruction(world, table, drive, True)
    x, y = _slid(world, mover, drive.dx, drive.dy, radius)
    _set_step(drive, x * MILLI - mover.x, y * MILLI - mover.y, step)
    if drive.travel < _LEAST_SLIDE * step:
        return Stop.BLOCKED if met == Stop.NONE else met
    return obstruction(world, table, drive, False)


@inline_kernel
def _fit_allowance(world: World, table: Table, course: Course, gait: int) -> Stop:
    """Shorten the step to what movement is left (B9)."""
    activation, drive, cost = table.activation, course.drive, step_cost(table, gait)
    spare = activation.budget - activation.reserved - drive.swing.cost
    if drive.climb:  # it is made whole, or not at all
        cost, rise = 1.0, drive.to_z - table.units[activation.mover].z
        if activation.tick + climb_ticks(table.rules, drive.climb, rise) > table.rules.max_time:
            return Stop.SPENT
    # The way walked is never shorter than the shortest path, so most steps need no region.
    affordable = (spare - activation.walked) / cost
    if drive.travel <= affordable + _TOLERANCE:
        return Stop.NONE
    if table.rules.region:
        if course.region.size == 0:
            return Stop.NEEDS_REGION
        mover = table.units[activation.mover]
        there = path_length(
            course, activation, mover.x + drive.dx, mover.y + drive.dy, height_after(world, mover, drive)
        )
        # The way back is always open, however the region has shrunk; but from the anchor there is no way back.
        back = activation.walked > 0 and there < path_length(course, activation, mover.x, mover.y, mover.z)
        if back or there <= spare - drive.travel * (cost - 1):
            return Stop.NONE
    if affordable < _TOLERANCE or drive.climb:
        return Stop.SPENT
    share = affordable / drive.travel
    _set_step(drive, drive.dx * share, drive.dy * share, affordable)
    return Stop.NONE


@kernel
def path_length(course: Course, activation: Activation, x: int, y: int, z: int) -> float:
    """The shortest path from the anchor, by way of the best cell nearby: beside a wall, the nearest may be closed."""
    region, east, north = course.region, x / MILLI, y / MILLI
    column, row = int(east / HALF_STEP), int(north / HALF_STEP)
    best = math.inf
    for layer in range(len(region)):
        for i in range(max(0, column - 1), min(region.shape[1], column + 2)):
            for j in range(max(0, row - 1), min(region.shape[2], row + 2)):
                if course.levels.size == 0 or abs(course.levels[layer, i, j] - z / MILLI) <= STEP_HEIGHT + TOLERANCE:
                    away = length((i + 0.5) * HALF_STEP - east, (j + 0.5) * HALF_STEP - north)
                    best = min(best, region[layer, i, j] + away)
    return max(best * MILLI, length(float(x - activation.anchor_x), float(y - activation.anchor_y)))


@inline_kernel
def is_leaving(world: World, table: Table, drive: Drive, other: int) -> bool:
    """Whether the planned step takes the mover out of this unit's reach (B35)."""
    if table.profiles[other].zone == 0 or not is_enemy(table, table.activation.mover, other):
        return False
    mover, holder = table.units[table.activation.mover], table.units[other]
    edge = table.profiles[other].melee.max + table.rules.leave_margin + TOLERANCE
    if mover.body.number:  # no blow stops it, so none is struck as it leaves (B46)
        return False
    after = length(float(mover.x + drive.dx - holder.x), float(mover.y + drive.dy - holder.y)) / MILLI
    if holder.body.number:
        after = span_from(mover, (mover.x + drive.dx) / MILLI, (mover.y + drive.dy) / MILLI, 0.0, holder)
    out_of_reach = drive.climb != Climb.NONE and abs(drive.to_z - holder.z) > table.rules.reach_height * MILLI
    return (
        (after > edge or out_of_reach)
        and reach_between(mover, holder) <= edge
        and in_contact(world, table.rules, mover, holder)
    )


@inline_kernel
def take_step(world: World, table: Table, course: Course, gait: int) -> bool:
    """Make and pay for the planned step. Returns whether it reached a waypoint."""
    activation, drive, mover = table.activation, course.drive, table.units[table.activation.mover]
    if drive.climb or activation.climb:
        return _climb(world, table, course)
    heading = drive.swing.facing if mover.body.number else heading_of(float(drive.dx), float(drive.dy))
    straight = activation.gait != Gait.NONE and turn_between(heading, mover.facing) <= table.rules.straight_angle
    mover.z = height_after(world, mover, drive)
    mover.x += drive.dx
    mover.y += drive.dy
    mover.facing = mover.gaze = heading
    mover.stamina = max(0, mover.stamina - table.gaits[gait].stamina)
    activation.gait = gait
    mover.run_ticks = (mover.run_ticks * straight + 1) * (table.rules.model_resolves and gait >= Gait.RUN)
    activation.accuracy_lost = max(activation.accuracy_lost, 1 - table.gaits[gait].accuracy)
    activation.moved_since_burst = True
    on_credit = drive.travel if table.rules.region else 0
    activation.walked += on_credit
    activation.budget = max(
        0, activation.budget - round(drive.travel * step_cost(table, gait)) + on_credit - drive.swing.cost
    )
    for other in range(len(table.units)):
        pair = table.pairs[other, activation.mover]
        if table.profiles[other].zone and is_enemy(table, activation.mover, other):
            inside = in_zone(world, table, other, activation.mover)
            pair.straight_run = (pair.straight_run * straight + drive.travel) * inside
    return _is_at_waypoint(course, mover)


@kernel
def _climb(world: World, table: Table, course: Course) -> bool:
    """`take_step` for a tick of a climb."""
    activation, drive, mover = table.activation, course.drive, table.units[table.activation.mover]
    if drive.climb:
        radius = table.profiles[activation.mover].radius
        begin_climb(world, table.rules, activation, mover, drive.climb, drive.dx, drive.dy, drive.to_z, radius)
        if table.rules.region:
            activation.walked += drive.travel
        else:
            activation.budget = max(0, activation.budget - drive.travel)
        mover.run_ticks = 0
        for other in range(len(table.units)):
            table.pairs[other, activation.mover].straight_run = 0
    advance_climb(activation, mover)
    activation.gait, activation.moved_since_burst = Gait.WALK, True
    return has_landed(activation) and _is_at_waypoint(course, mover)


@inline_kernel
def _is_at_waypoint(course: Course, mover: Unit) -> bool:
    route, leg = course.route, course.drive.leg
    if course.drive.mode != Steering.ROUTE or mover.x != route[leg, 0] or mover.y != route[leg, 1]:
        return False
    return route.shape[1] == 2 or route[leg, 3] == Climb.NONE or mover.z == route[leg, 2]


@inline_kernel
def update_zones(world: World, table: Table) -> bool:
    """End engagements whose zone has been left (B36). Returns whether a holder has the mover spotted in its zone."""
    index = table.activation.mover
    held = False
    for other in range(len(table.units)):
        inward, outward = table.pairs[other, index], table.pairs[index, other]
        if table.rules.model_resolves and (inward.spotted or inward.sees):
            inward.seen_in = table.activation.number
        if inward.spotted or inward.engaged or outward.engaged:
            inside = in_zone(world, table, other, index)
            inward.engaged = inward.engaged and in_zone(world, table, index, other)
            outward.engaged &= inside
            inward.slipped &= inside
            held |= inside and inward.spotted
    return held


@inline_kernel
def spare_movement(table: Table, course: Course) -> int:
    """What could be taken from the mover without its having to stop short of where it stands."""
    activation, mover = table.activation, table.units[table.activation.mover]
    covered = float(activation.walked)
    if course.region.size:
        x, y, z = footing_of(activation, mover)
        covered = min(covered, path_length(course, activation, x, y, z))
    return activation.budget - activation.reserved - round(covered)
