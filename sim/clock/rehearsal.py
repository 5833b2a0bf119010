"""Walking a route with nobody reacting, to learn where it ends and where its tests will fall."""

from sim.clock.loop import count_tick
from sim.clock.stepping import Course, Mode, Stop, gait_in_force, is_leaving, movement_in_hand, plan_step, take_step
from sim.jit import inline_kernel, kernel
from sim.rows import NOBODY, Row, Rows, row_type
from sim.space.world import World
from sim.state import Gait
from sim.tables import Table

# A moment at which something may happen to the mover: a test, or `holder` striking as it leaves.
BEAT = row_type(
    **dict.fromkeys(("tick", "x", "y", "z", "gait", "holder", "straight_run", "in_hand"), "i8"),
    facing="f8",
    spot="?",
    exposure="?",
)


@kernel
def rehearse(world: World, table: Table, course: Course, beats: Rows) -> tuple[int, int]:
    """Move the mover of a table that is a copy. Returns the `Stop`, and how many beats there are, room or not."""
    drive = course.drive
    count = 0
    while drive.ticks > 0:
        at_waypoint = False
        if drive.mode == Mode.STILL:
            table.activation.gait = Gait.NONE
        else:
            gait = gait_in_force(table, drive.gait)
            stop = plan_step(world, table, course, gait)
            if stop != Stop.NONE:
                return stop.value, count
            for holder in range(len(table.units)):
                if is_leaving(table, drive, holder):
                    count = _add_beat(table, course, beats, count, holder, False, False)
            at_waypoint = take_step(world, table, course, gait)
        drive.ticks -= 1
        drive.leg += at_waypoint
        spot, exposure = count_tick(table, drive)
        if spot or exposure:
            count = _add_beat(table, course, beats, count, NOBODY, spot, exposure)
        if at_waypoint and drive.leg == len(course.route):
            return Stop.ARRIVED.value, count
    return Stop.NONE.value, count


@inline_kernel
def _add_beat(table: Table, course: Course, beats: Rows, count: int, holder: int, spot: bool, exposure: bool) -> int:
    if count < len(beats):
        beat, activation = beats[count], table.activation
        _place(beat, table.units[activation.mover])
        beat.tick, beat.gait = activation.tick, activation.gait
        beat.holder, beat.spot, beat.exposure = holder, spot, exposure
        beat.straight_run = 0 if holder == NOBODY else table.pairs[holder, activation.mover].straight_run
        beat.in_hand = movement_in_hand(table, course)
    return count + 1


@kernel
def _place(beat: Row, mover: Row) -> None:
    beat.x, beat.y, beat.z, beat.facing = mover.x, mover.y, mover.z, mover.facing
