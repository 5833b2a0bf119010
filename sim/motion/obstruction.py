"""The bodies and zones of control that turn or stop a planned step (B1, B34)."""

import math

from sim.combat.reach import in_zone, within_zone_radius
from sim.core.state_rows import Climb, Presence, Unit
from sim.core.tables import Table
from sim.core.teams import is_enemy, knows
from sim.jit import inline_kernel, kernel
from sim.motion.course import Drive, Stop
from sim.motion.driving import away_from_box, runs_into
from sim.sight.bearings import distance, length
from sim.sight.boxes import fills_box, reach_between, span_from
from sim.space.blocking import can_touch
from sim.space.floors import are_level, walk
from sim.space.world import World, ground_height
from sim.specs.measures import MILLI, TOLERANCE


@inline_kernel
def obstruction(world: World, table: Table, drive: Drive, deflect: bool) -> Stop:
    """The body or zone that the step would enter. With `deflect`, turn the step along each one instead."""
    index = table.activation.mover
    mover, profile = table.units[index], table.profiles[index]
    met = Stop.NONE
    for other in range(len(table.units)):
        unit = table.units[other]
        if unit.body.number:
            found = _meets_body(world, table, drive, other, deflect)
            met = met if found == Stop.NONE else found
            if found != Stop.NONE and not deflect:
                break
            continue
        if other == index or unit.presence != Presence.FIELD:
            continue
        after = length(float(mover.x + drive.dx - unit.x), float(mover.y + drive.dy - unit.y)) / MILLI
        keep_off = profile.radius + table.profiles[other].radius
        if other == table.activation.locked_on:
            keep_off = max(keep_off, profile.melee.min)
        if (after < keep_off - TOLERANCE and _closes_on(world, mover, drive, unit, after)) or (
            drive.climb == Climb.VAULT and _passes_through(world, mover, drive, unit, keep_off)
        ):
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
            _deflect(drive, float(mover.x - unit.x), float(mover.y - unit.y))
    return met


@inline_kernel
def height_after(world: World, mover: Unit, drive: Drive) -> int:
    """The mover's z at the end of the planned step."""
    if drive.climb:
        return drive.to_z
    x, y = (mover.x + drive.dx) / MILLI, (mover.y + drive.dy) / MILLI
    if not world.layered:
        return round(ground_height(world, x, y) * MILLI)
    z = walk(world, mover.x / MILLI, mover.y / MILLI, mover.z / MILLI, x, y, 0.0)
    return mover.z if math.isnan(z) else round(z * MILLI)  # rounding may take a route a hair past an edge


@kernel
def _meets_body(world: World, table: Table, drive: Drive, other: int, deflect: bool) -> Stop:
    """`obstruction` by one unit with a body, or by its wreck."""
    index, unit = table.activation.mover, table.units[other]
    mover, met = table.units[index], Stop.NONE
    if not fills_box(unit):
        return met
    x, y = (mover.x + drive.dx) / MILLI, (mover.y + drive.dy) / MILLI
    after = span_from(mover, x, y, 0.0, unit)
    if runs_into(world, table, x, y, height_after(world, mover, drive) / MILLI, 0.0, other):
        met = Stop.BLOCKED
    elif within_zone_radius(table.profiles[other], after) and _zone_stops_step(world, table, drive, other, after):
        met = Stop.ZONE
    if met != Stop.NONE and is_enemy(table, index, other) and not knows(table, index, other):
        drive.hidden = other
    if met != Stop.NONE and deflect:
        away_x, away_y = away_from_box(unit, mover.x / MILLI, mover.y / MILLI)
        _deflect(drive, away_x * MILLI, away_y * MILLI)
    return met


@kernel
def _closes_on(world: World, mover: Unit, drive: Drive, unit: Unit, after: float) -> bool:
    """Whether the planned step, which ends `after` from a unit, ends on its level and nearer, or comes to its level."""
    if not are_level(world, height_after(world, mover, drive) / MILLI, unit.z / MILLI):
        return False
    return (
        after < distance(mover, unit)
        or drive.climb != Climb.NONE
        or not are_level(world, mover.z / MILLI, unit.z / MILLI)
    )


@kernel
def _passes_through(world: World, mover: Unit, drive: Drive, unit: Unit, keep_off: float) -> bool:
    """Whether a unit stands in the middle of a planned vault."""
    across = length(mover.x + drive.dx / 2 - unit.x, mover.y + drive.dy / 2 - unit.y) / MILLI
    return across < min(keep_off, distance(mover, unit)) - TOLERANCE and are_level(
        world, mover.z / MILLI, unit.z / MILLI
    )


@kernel
def _zone_stops_step(world: World, table: Table, drive: Drive, other: int, after: float) -> bool:
    """Whether the planned step, which ends `after` from the holder, closes in on it and enters its zone."""
    activation = table.activation
    mover, holder = table.units[activation.mover], table.units[other]
    if drive.through or other == activation.locked_on or other == activation.attacking:
        return False
    if not is_enemy(table, activation.mover, other) or (after >= reach_between(mover, holder) and not drive.climb):
        return False
    if in_zone(world, table, other, activation.mover):
        return False
    x, y = (mover.x + drive.dx) / MILLI, (mover.y + drive.dy) / MILLI
    z = height_after(world, mover, drive) / MILLI
    return can_touch(world, table.rules.reach_height, holder.x / MILLI, holder.y / MILLI, holder.z / MILLI, x, y, z)


@kernel
def _deflect(drive: Drive, away_x: float, away_y: float) -> None:
    inward = (drive.dx * away_x + drive.dy * away_y) / max(away_x * away_x + away_y * away_y, 1.0)
    drive.dx, drive.dy = round(drive.dx - inward * away_x), round(drive.dy - inward * away_y)
