"""The spot test (B15, B16)."""

from sim.core.dice import Stream, roll
from sim.core.state_rows import Pair, Unit
from sim.core.tables import Detail, Profile, Table
from sim.core.teams import is_enemy
from sim.jit import inline_kernel, kernel
from sim.sight.bearings import angle_off, bearing, distance
from sim.sight.body import POINTS
from sim.specs.measures import TOLERANCE


@kernel
def spot_test(table: Table) -> None:
    """Test every watcher against the mask in its reading. One that has the mover spotted turns to follow it."""
    mover = table.activation.mover
    for index in range(len(table.units)):
        if is_enemy(table, mover, index):
            pair, reading = table.pairs[index, mover], table.readings[index]
            reading.rays = _follow(pair, reading.mask) if pair.spotted else _search(table, index)
            reading.spotted = pair.spotted
            if pair.spotted and not table.profiles[index].turn_cost:
                table.units[index].gaze = bearing(table.units[index], table.units[mover])


@kernel
def blind_spot(watcher: Unit, profile: Profile, mover: Unit) -> Detail:
    """What, apart from cover and darkness, keeps the mover out of this watcher's view."""
    if distance(watcher, mover) > profile.lit_range + TOLERANCE:
        return Detail.TOO_FAR
    angle = angle_off(watcher, watcher.gaze, mover)
    if angle <= profile.fov:
        return Detail.NONE
    return Detail.FLANK if angle <= profile.flank else Detail.BEHIND


@inline_kernel
def _search(table: Table, index: int) -> int:
    """One ray to a random point, if the watcher looks that way. Returns the number of rays."""
    mover, tick, profile = table.activation.mover, table.activation.tick, table.profiles[index]
    out_of_view = blind_spot(table.units[index], profile, table.units[mover])
    if out_of_view == Detail.FLANK:
        if roll(table.dice, Stream.NOTICE.value, tick, index, 0) >= profile.notice_chance:
            return 0
    elif out_of_view != Detail.NONE:
        return 0
    point = int(roll(table.dice, Stream.SPOT_POINT.value, tick, index, 0) * POINTS)
    if table.readings[index].mask >> point & 1:
        table.pairs[index, mover].spotted = True
        table.pairs[index, mover].point = point
    return 1


@kernel
def _follow(pair: Pair, mask: int) -> int:
    """The point last seen, then the others from the centre outward. Returns the number of rays."""
    if mask >> pair.point & 1:
        return 1
    rays = 1
    for point in range(POINTS):
        if point != pair.point:
            rays += 1
            if mask >> point & 1:
                pair.point = point
                return rays
    pair.spotted = False
    pair.point = pair.aim = pair.count = 0
    return rays
