"""A dry run of a course with nobody reacting, to learn where it ends and where its tests will fall."""

from sim.core.rows import NOBODY, Bool, Float64, Int64, Row, Rows
from sim.core.state_rows import Gait
from sim.core.tables import Table
from sim.jit import inline_kernel, kernel
from sim.motion.climbing import end_climb, footing_of, has_landed
from sim.motion.clock import count_tick
from sim.motion.course import Course, Steering, Stop
from sim.motion.stepping import gait_in_force, is_leaving, plan_step, spare_movement, step_cost, take_step
from sim.motion.traps import stands_in_trap
from sim.space.world import World


class Beat(Row):
    """A moment of a course: its start, a test, `holder` striking as the mover leaves, or its end."""

    tick: Int64
    x: Int64
    y: Int64
    z: Int64
    footing_x: Int64  # where it stands, or will when its climb is over
    footing_y: Int64
    footing_z: Int64
    climb: Int64
    climb_tick: Int64
    gait: Int64
    leg: Int64
    holder: Int64
    straight_run: Int64
    budget: Int64
    walked: Int64
    in_hand: Int64
    step_cost: Float64  # of the step that led to a test; any part of it is enough to get there
    facing: Float64
    spot: Bool
    exposure: Bool


@kernel
def rehearse(world: World, table: Table, course: Course, beats: Rows[Beat]) -> tuple[int, int]:
    """Move the mover of a table that is a copy. Returns the `Stop`, and how many beats there are, room or not."""
    drive = course.drive
    count = _add_beat(table, course, beats, 0, NOBODY, False, False)
    stop = Stop.NONE
    while stop == Stop.NONE and drive.ticks > 0:
        at_waypoint = False
        if drive.mode == Steering.STILL and not table.activation.climb:
            table.activation.gait = Gait.NONE
        else:
            gait = gait_in_force(table, drive.gait)
            stop = plan_step(world, table, course, gait)
            if stop != Stop.NONE:
                break
            for holder in range(len(table.units)):
                if is_leaving(world, table, drive, holder):
                    count = _add_beat(table, course, beats, count, holder, False, False)
            at_waypoint = take_step(world, table, course, gait)
        drive.ticks -= 1
        drive.leg += at_waypoint
        spot, exposure = count_tick(world, table, drive)
        if spot or exposure:
            count = _add_beat(table, course, beats, count, NOBODY, spot, exposure)
        if has_landed(table.activation):
            end_climb(table.activation)
        if at_waypoint and drive.leg == len(course.route):
            stop = Stop.ARRIVED
        on_foot = len(course.traps) > 0 and not table.activation.climb
        if on_foot and stands_in_trap(world, table.units[table.activation.mover], course.traps):
            stop = Stop.TRAP
    return stop.value, _add_beat(table, course, beats, count, NOBODY, False, False)


@kernel
def _add_beat(
    table: Table, course: Course, beats: Rows[Beat], count: int, holder: int, spot: bool, exposure: bool
) -> int:
    if count < len(beats):
        beat, activation = beats[count], table.activation
        mover = table.units[activation.mover]
        beat.x, beat.y, beat.z, beat.facing = mover.x, mover.y, mover.z, mover.facing
        beat.footing_x, beat.footing_y, beat.footing_z = footing_of(activation, mover)
        beat.climb, beat.climb_tick = activation.climb, activation.climb_tick
        beat.tick, beat.gait, beat.leg = activation.tick, activation.gait, course.drive.leg
        beat.holder, beat.spot, beat.exposure = holder, spot, exposure
        beat.straight_run = 0 if holder == NOBODY else table.pairs[holder, activation.mover].straight_run
        beat.budget, beat.walked = activation.budget, activation.walked
        beat.in_hand = spare_movement(table, course)
        beat.step_cost = (spot or exposure) * course.drive.travel * step_cost(table, activation.gait)
    return count + 1


@inline_kernel
def move_to_beat(table: Table, beat: Beat) -> None:
    """Put the mover as it was at a beat."""
    mover = table.units[table.activation.mover]
    mover.x, mover.y, mover.z = beat.x, beat.y, beat.z
    mover.facing = mover.gaze = beat.facing
    table.activation.tick, table.activation.gait = beat.tick, beat.gait
