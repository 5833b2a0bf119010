"""One tick of movement: where the step goes, what stops it, and what it costs (B3, B5, B9, B34).

A step is worked out from the mover's place alone, which is why cutting a move at any tick changes nothing.
"""

import math
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.combat.reach import in_contact, in_zone, within_zone_radius
from sim.core.rows import NOBODY, Bool, Float64, Int8, Int64, Row, Rows
from sim.core.state_rows import Activation, Gait, Presence, Unit
from sim.core.tables import Table
from sim.core.teams import is_enemy, knows
from sim.jit import inline_kernel, kernel, steady
from sim.motion.traps import NO_TRAPS, TrapRow, known_trap_ahead
from sim.sight.bearings import distance, heading_of, length, turn_between
from sim.space.blocking import can_touch
from sim.space.walking import slide
from sim.space.world import World, ground_height
from sim.specs.measures import HALF_STEP, MILLI, TOLERANCE


class Steering(IntEnum):
    """What steers the mover."""

    STILL = 0
    ROUTE = 1
    HEADING = 2


class Stop(IntEnum):
    """Why the clock stopped before its ticks ran out."""

    NONE = 0
    ARRIVED = 1
    REACTION = 2
    SIGHTING = 3
    SPENT = 4
    ZONE = 5
    BLOCKED = 6
    PINNED = 7
    NEEDS_REGION = 8
    NEEDS_ROOM = 9
    LEAVING = 10  # the combat model must fight a holder's blow before the next step (S37)
    TRAP = 11  # the mover has stepped in one (B51)
    TRAP_AHEAD = 12


class Drive(Row):
    """What the mover has been told to do, and how far it has got."""

    mode: Int8
    gait: Int8
    through: Bool
    by_time: Bool
    heading: Float64
    ticks: Int64  # left to run
    leg: Int64  # the index of the next waypoint
    # The planned step, in thousandths.
    dx: Int64
    dy: Int64
    travel: Int64
    hidden: Int64  # an enemy, unknown to the mover's side, whose body or zone turns or stops that step
    # Where and when the stretch that is not yet in the log began.
    from_x: Int64
    from_y: Int64
    from_z: Int64
    from_tick: Int64


@steady
class Course(NamedTuple):
    """A drive, with the arrays that it needs."""

    drive: Drive
    route: NDArray[np.int64]  # waypoints, in thousandths
    region: NDArray[np.float32]  # path length from the anchor to each cell; empty until a step needs it
    traps: Rows[TrapRow] = NO_TRAPS


_TOLERANCE = TOLERANCE * MILLI
_LEAST_SLIDE = 0.2  # of a step; less is walking straight into a wall


@inline_kernel
def gait_in_force(table: Table, wanted: int) -> int:
    """The wanted gait, or the fastest that the mover's stance and stamina allow (B3)."""
    mover = table.units[table.activation.mover]
    if mover.prone:
        return Gait.CRAWL.value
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
    drive.hidden = NOBODY
    if drive.mode == Steering.ROUTE:
        _toward(
            drive, table.units[table.activation.mover], course.route[drive.leg, 0], course.route[drive.leg, 1], step
        )
        stop = _obstruction(world, table, drive, False)
    else:
        stop = _slide(world, table, drive, step)
    if stop == Stop.NONE and len(course.traps) > 0 and not drive.through:
        stop = _keep_off_traps(world, table, course)
    return _fit_allowance(table, course, gait) if stop == Stop.NONE else stop


@kernel
def _keep_off_traps(world: World, table: Table, course: Course) -> Stop:
    """A route stops short of a known trap, and a held heading slides round it (B51)."""
    drive, mover = course.drive, table.units[table.activation.mover]
    ahead = known_trap_ahead(world, mover, course.traps, drive.dx, drive.dy)
    if ahead == NOBODY:
        return Stop.NONE
    east, north = course.traps[ahead].x - mover.x / MILLI, course.traps[ahead].y - mover.y / MILLI
    along = (drive.dx * north - drive.dy * east) / max(length(east, north), TOLERANCE)
    if drive.mode == Steering.ROUTE or abs(along) < _LEAST_SLIDE * drive.travel:
        return Stop.TRAP_AHEAD
    wanted, drive.heading = drive.heading, heading_of(east, north) + math.copysign(91.0, along)
    stop = _slide(world, table, drive, abs(along))
    drive.heading = wanted
    clear = known_trap_ahead(world, mover, course.traps, drive.dx, drive.dy) == NOBODY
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
    met = _obstruction(world, table, drive, True)
    x, y = slide(world, mover.x / MILLI, mover.y / MILLI, drive.dx / MILLI, drive.dy / MILLI, radius)
    _set_step(drive, x * MILLI - mover.x, y * MILLI - mover.y, step)
    if drive.travel < _LEAST_SLIDE * step:
        return Stop.BLOCKED if met == Stop.NONE else met
    return _obstruction(world, table, drive, False)


@inline_kernel
def _obstruction(world: World, table: Table, drive: Drive, deflect: bool) -> Stop:
    """The body or zone that the step would enter. With `deflect`, turn the step along each one instead."""
    index = table.activation.mover
    mover, profile = table.units[index], table.profiles[index]
    met = Stop.NONE
    for other in range(len(table.units)):
        unit = table.units[other]
        if other == index or unit.presence != Presence.FIELD:
            continue
        after = length(float(mover.x + drive.dx - unit.x), float(mover.y + drive.dy - unit.y)) / MILLI
        keep_off = profile.radius + table.profiles[other].radius
        if other == table.activation.locked_on:
            keep_off = max(keep_off, profile.melee.min)
        if after < keep_off - TOLERANCE and after < distance(mover, unit):
            met = Stop.BLOCKED
        elif within_zone_radius(table.profiles[other], after) and _zone_stops_step(world, table, drive, other, after):
            met = Stop.ZONE
        else:
            continue
        if is_enemy(table, index, other) and not knows(table, index, other):
            drive.hidden = other
        if not deflect:
            break
        # Only the round part of a zone's edge can be followed; where a solid cuts the zone, the mover stops.
        if met == Stop.BLOCKED or not within_zone_radius(table.profiles[other], distance(mover, unit)):
            _deflect(drive, mover, unit)
    return met


@kernel
def _zone_stops_step(world: World, table: Table, drive: Drive, other: int, after: float) -> bool:
    """Whether the planned step, which ends `after` from the holder, closes in on it and enters its zone."""
    activation = table.activation
    mover, holder = table.units[activation.mover], table.units[other]
    if drive.through or other == activation.locked_on or other == activation.attacking:
        return False
    if not is_enemy(table, activation.mover, other) or after >= distance(mover, holder):
        return False
    if in_zone(world, table, other, activation.mover):
        return False
    x, y = (mover.x + drive.dx) / MILLI, (mover.y + drive.dy) / MILLI
    z = round(ground_height(world, x, y) * MILLI) / MILLI
    return can_touch(world, table.rules.reach_height, holder.x / MILLI, holder.y / MILLI, holder.z / MILLI, x, y, z)


@kernel
def _deflect(drive: Drive, mover: Unit, unit: Unit) -> None:
    away_x, away_y = float(mover.x - unit.x), float(mover.y - unit.y)
    inward = (drive.dx * away_x + drive.dy * away_y) / (away_x * away_x + away_y * away_y)
    drive.dx, drive.dy = round(drive.dx - inward * away_x), round(drive.dy - inward * away_y)


@inline_kernel
def _fit_allowance(table: Table, course: Course, gait: int) -> Stop:
    """Shorten the step to what movement is left (B9)."""
    activation, drive, cost = table.activation, course.drive, step_cost(table, gait)
    spare = activation.budget - activation.reserved
    # The way walked is never shorter than the shortest path, so most steps need no region.
    affordable = (spare - activation.walked) / cost
    if drive.travel <= affordable + _TOLERANCE:
        return Stop.NONE
    if table.rules.region:
        if course.region.size == 0:
            return Stop.NEEDS_REGION
        mover = table.units[activation.mover]
        there = path_length(course.region, activation, mover.x + drive.dx, mover.y + drive.dy)
        # The way back is always open, however the region has shrunk; but from the anchor there is no way back.
        back = activation.walked > 0 and there < path_length(course.region, activation, mover.x, mover.y)
        if back or there <= spare - drive.travel * (cost - 1):
            return Stop.NONE
    if affordable < _TOLERANCE:
        return Stop.SPENT
    share = affordable / drive.travel
    _set_step(drive, drive.dx * share, drive.dy * share, affordable)
    return Stop.NONE


@kernel
def path_length(region: NDArray[np.float32], activation: Activation, x: int, y: int) -> float:
    """The shortest path from the anchor, by way of the best cell nearby: beside a wall, the nearest may be closed."""
    east, north = x / MILLI, y / MILLI
    column, row = int(east / HALF_STEP), int(north / HALF_STEP)
    best = math.inf
    for i in range(max(0, column - 1), min(region.shape[0], column + 2)):
        for j in range(max(0, row - 1), min(region.shape[1], row + 2)):
            best = min(best, region[i, j] + length((i + 0.5) * HALF_STEP - east, (j + 0.5) * HALF_STEP - north))
    return max(best * MILLI, length(float(x - activation.anchor_x), float(y - activation.anchor_y)))


@inline_kernel
def is_leaving(world: World, table: Table, drive: Drive, other: int) -> bool:
    """Whether the planned step takes the mover out of this unit's reach (B35)."""
    if table.profiles[other].zone == 0 or not is_enemy(table, table.activation.mover, other):
        return False
    mover, holder = table.units[table.activation.mover], table.units[other]
    edge = table.profiles[other].melee.max + table.rules.leave_margin + TOLERANCE
    after = length(float(mover.x + drive.dx - holder.x), float(mover.y + drive.dy - holder.y)) / MILLI
    return after > edge and distance(mover, holder) <= edge and in_contact(world, table.rules, mover, holder)


@inline_kernel
def take_step(world: World, table: Table, course: Course, gait: int) -> bool:
    """Make and pay for the planned step. Returns whether it reached a waypoint."""
    activation, drive, mover = table.activation, course.drive, table.units[table.activation.mover]
    heading = heading_of(float(drive.dx), float(drive.dy))
    straight = activation.gait != Gait.NONE and turn_between(heading, mover.facing) <= table.rules.straight_angle
    mover.x += drive.dx
    mover.y += drive.dy
    mover.z = round(ground_height(world, mover.x / MILLI, mover.y / MILLI) * MILLI)
    mover.facing = mover.gaze = heading
    mover.stamina = max(0, mover.stamina - table.gaits[gait].stamina)
    activation.gait = gait
    mover.run_ticks = (mover.run_ticks * straight + 1) * (table.rules.model_resolves and gait >= Gait.RUN)
    activation.accuracy_lost = max(activation.accuracy_lost, 1 - table.gaits[gait].accuracy)
    activation.moved_since_burst = True
    on_credit = drive.travel if table.rules.region else 0
    activation.walked += on_credit
    activation.budget = max(0, activation.budget - round(drive.travel * step_cost(table, gait)) + on_credit)
    for other in range(len(table.units)):
        pair = table.pairs[other, activation.mover]
        if table.profiles[other].zone and is_enemy(table, activation.mover, other):
            inside = in_zone(world, table, other, activation.mover)
            pair.straight_run = (pair.straight_run * straight + drive.travel) * inside
    return (
        drive.mode == Steering.ROUTE and mover.x == course.route[drive.leg, 0] and mover.y == course.route[drive.leg, 1]
    )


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
        covered = min(covered, path_length(course.region, activation, mover.x, mover.y))
    return activation.budget - activation.reserved - round(covered)
