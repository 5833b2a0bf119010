"""The tick loop. Each tick runs movement, cooldowns, spot test, exposure test and fire (B4)."""

from sim.combat.reach import is_exchange
from sim.core.kernel_log import append_entry, append_test, has_room
from sim.core.rows import NOBODY
from sim.core.state_rows import Climb, Gait
from sim.core.tables import EntryKind, Table
from sim.core.teams import is_enemy, witnesses
from sim.jit import inline_kernel, kernel
from sim.motion.climbing import end_climb, has_landed
from sim.motion.course import Course, Drive, Steering, Stop
from sim.motion.stepping import gait_in_force, is_leaving, plan_step, take_step, update_zones
from sim.motion.traps import spot_traps, stands_in_trap
from sim.reactions.fire import exposure_test, opportunity_attack, strikes_leaver
from sim.reactions.timers import elapse, exposure_test_due
from sim.sight.casting import Scene, cast, cast_at_mover
from sim.sight.knowledge import reveal_to, track_mover
from sim.sight.spotting import spot_test
from sim.space.world import World
from sim.specs.measures import MILLI

_CLIMB_STRETCH = 8  # ticks


@kernel
def run_clock(scene: Scene, table: Table, course: Course) -> int:
    """Run the drive's ticks, or fewer, and return a `Stop`. Any burst or sighting stops it, at the end of its tick."""
    drive = course.drive
    _begin_stretch(table, drive)
    stop = Stop.NONE
    while stop == Stop.NONE and drive.ticks > 0:
        stop = _tick(scene, table, course) if has_room(table) else Stop.NEEDS_ROOM
    _log_stretch(table, drive)
    return stop.value


@inline_kernel
def _tick(scene: Scene, table: Table, course: Course) -> Stop:
    activation, drive = table.activation, course.drive
    fired = at_waypoint = False
    gait = (
        Gait.NONE.value if drive.mode == Steering.STILL and not activation.climb else gait_in_force(table, drive.gait)
    )
    if gait != activation.gait:
        _log_stretch(table, drive)
    if gait == Gait.NONE:
        activation.gait = gait
    else:
        stop = plan_step(scene.world, table, course, gait)
        if drive.hidden != NOBODY:  # the step is planned again once the mover knows what is in its way (B17)
            _log_stretch(table, drive)
            reveal_to(table, drive.hidden, 1 << table.profiles[activation.mover].team)
            return Stop.SIGHTING
        if stop != Stop.NONE:
            return stop
        hits = activation.hits_taken
        fired = _strike_on_leaving(scene, table, drive)
        if fired and table.rules.model_resolves:
            return Stop.LEAVING
        if activation.hits_taken > hits:
            return Stop.PINNED
        if drive.climb:
            _log_stretch(table, drive)
        at_waypoint = take_step(scene.world, table, course, gait)
    drive.ticks -= 1
    drive.leg += at_waypoint
    spot_due, exposure_due = count_tick(scene.world, table, drive)
    if activation.climb:
        _log_climb(table, drive)
    if spot_due or exposure_due or at_waypoint:
        _log_stretch(table, drive)
    elapse(table, 1)
    found = False
    if spot_due or exposure_due:
        found, shot = run_tests(scene, table, spot_due, exposure_due)
        fired |= shot
    if has_landed(activation):
        end_climb(activation)
    on_foot = len(course.traps) > 0 and not activation.climb
    if on_foot and not fired and stands_in_trap(scene.world, table.units[activation.mover], course.traps):
        return Stop.TRAP
    if on_foot and gait != Gait.NONE:
        found |= spot_traps(scene, table, course.traps)
    if fired:
        return Stop.REACTION
    if at_waypoint and drive.leg == len(course.route):
        return Stop.ARRIVED
    return Stop.SIGHTING if found else Stop.NONE


@inline_kernel
def count_tick(world: World, table: Table, drive: Drive) -> tuple[bool, bool]:
    """Advance the clock by a tick. Returns whether a spot test, and whether an exposure test, falls on it."""
    table.activation.tick += 1
    by_time = update_zones(world, table) or drive.by_time or table.activation.climb != Climb.NONE
    return table.activation.tick % table.rules.spot_interval == 0, exposure_test_due(table, by_time)


@kernel
def run_tests(scene: Scene, table: Table, spot: bool, exposure: bool) -> tuple[bool, bool]:
    """Cast once for both tests. Returns whether the mover found a new enemy, and whether it was fired on."""
    cast_at_mover(scene, table, False)
    found = False
    if spot:
        spot_test(table)
        found = track_mover(scene, table)
        _log_spot_test(table)
    return found, exposure and exposure_test(scene.world, table)


@inline_kernel
def _strike_on_leaving(scene: Scene, table: Table, drive: Drive) -> bool:
    """Let each holder whose reach the step leaves strike first. Returns whether any did."""
    mover = table.units[table.activation.mover]
    struck = False
    for holder in range(len(table.units)):
        if mover.health > 0 and is_leaving(scene.world, table, drive, holder):
            _log_stretch(table, drive)
            mask, pair = cast(scene, table.units[holder], mover), table.pairs[holder, table.activation.mover]
            if is_exchange(table, holder, table.activation.mover):
                pair.menacing = not pair.slipped and strikes_leaver(table, holder, mask)
                struck |= pair.menacing
            elif not pair.slipped:
                struck |= opportunity_attack(table, holder, mask)
                pair.slipped = table.rules.model_resolves  # where the clock stops for it, and plans the step again
    return struck


@inline_kernel
def _log_spot_test(table: Table) -> None:
    mover = table.activation.mover
    for index in range(len(table.units)):
        if is_enemy(table, mover, index):
            pair, aim_time = table.pairs[index, mover], table.profiles[index].ranged.aim_time
            table.readings[index].aim = pair.spotted * (pair.aim / aim_time if pair.aim < aim_time else 1.0)
    append_test(table, EntryKind.SPOT_TEST.value)


@kernel
def _log_climb(table: Table, drive: Drive) -> None:
    """A climb is recorded in short stretches, so that straight lines between them follow it."""
    if has_landed(table.activation) or table.activation.tick - drive.from_tick >= _CLIMB_STRETCH:
        _log_stretch(table, drive)


@inline_kernel
def _begin_stretch(table: Table, drive: Drive) -> None:
    mover = table.units[table.activation.mover]
    drive.from_x, drive.from_y, drive.from_z = mover.x, mover.y, mover.z
    drive.from_tick = table.activation.tick


@kernel
def _log_stretch(table: Table, drive: Drive) -> None:
    """Record the moving or waiting done since the last record."""
    activation = table.activation
    if activation.tick == drive.from_tick:
        return
    kind = EntryKind.WAIT.value if activation.gait == Gait.NONE else EntryKind.MOVE.value
    entry = table.entry_log[append_entry(table, kind, activation.mover, witnesses(table, activation.mover))]
    entry.from_x, entry.from_y, entry.from_z = drive.from_x / MILLI, drive.from_y / MILLI, drive.from_z / MILLI
    entry.ticks = activation.tick - drive.from_tick
    entry.progress = activation.climb_tick / max(activation.climb_ticks, 1)
    entry.remaining = activation.budget / MILLI
    _begin_stretch(table, drive)
