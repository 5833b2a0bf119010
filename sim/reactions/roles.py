"""Each watcher's role toward the mover (B21, B22, B34)."""

import math

from sim.combat.magazines import ranged_slot
from sim.combat.odds import reaches, weapon_in
from sim.core.rows import NOBODY
from sim.core.state_rows import Overwatch, Unit
from sim.core.tables import Profile, Reading, Role, Rules, Table
from sim.core.teams import is_enemy
from sim.jit import inline_kernel, kernel
from sim.sight.bearings import distance, length
from sim.specs.measures import MILLI, TOLERANCE


@inline_kernel
def aggro_of(table: Table, watcher: int, unit: int) -> int:
    """How many watchers of this one's team may be paired with the unit at once (B22)."""
    record = table.knowledge[table.profiles[watcher].team, unit]
    return record.set_aggro if record.has_set_aggro else table.profiles[unit].aggro


@kernel
def pair_watchers(table: Table) -> None:
    """Pair watchers with the enemies that they see and can shoot, closest first. Each team pairs off by itself."""
    for index in range(len(table.units)):
        table.readings[index].paired_with, table.readings[index].paired = NOBODY, True
    for team in range(len(table.knowledge) if table.rules.pairing else 0):
        if team != table.profiles[table.activation.mover].team:
            _pair_team(table, team)


@inline_kernel
def _pair_team(table: Table, team: int) -> None:
    for index in range(len(table.units)):
        table.readings[index].pairings = 0
    for index in range(len(table.units)):
        watches = table.profiles[index].team == team and is_enemy(table, table.activation.mover, index)
        if watches and not table.units[index].hold_fire:
            _choose_nearest(table, index)
    while True:
        index = _closest_unpaired(table)
        if index == NOBODY:
            return
        other = table.readings[index].paired_with
        if _has_aggro_left(table, index, other):
            table.readings[other].pairings += 1
            table.readings[index].paired = True
        else:
            _choose_nearest(table, index)


@inline_kernel
def _has_aggro_left(table: Table, watcher: int, unit: int) -> bool:
    return table.readings[unit].pairings < aggro_of(table, watcher, unit)


@inline_kernel
def _choose_nearest(table: Table, index: int) -> None:
    """Note in a watcher's reading the nearest enemy that it could still be paired with."""
    reading = table.readings[index]
    reading.paired_with = NOBODY
    reading.pair_distance = math.inf
    for other in range(len(table.units)):
        pair = table.pairs[index, other]
        in_view = pair.spotted if other == table.activation.mover else pair.sees
        if in_view and _has_aggro_left(table, index, other):
            span = distance(table.units[index], table.units[other])
            nearer = _is_closer(table, span, other, reading.pair_distance, reading.paired_with)
            if nearer and _can_shoot(table.profiles[index], span):
                reading.paired_with = other
                reading.pair_distance = span
    reading.paired = reading.paired_with == NOBODY


@inline_kernel
def _can_shoot(profile: Profile, span: float) -> bool:
    in_range = reaches(profile.ranged, span)
    for number in range(profile.more_weapons):
        in_range |= reaches(weapon_in(profile, ranged_slot(number + 1)), span)
    return in_range


@inline_kernel
def _closest_unpaired(table: Table) -> int:
    closest, nearest = NOBODY, math.inf
    for index in range(len(table.units)):
        reading = table.readings[index]
        if not reading.paired and _is_closer(table, reading.pair_distance, index, nearest, closest):
            closest, nearest = index, reading.pair_distance
    return closest


@inline_kernel
def _is_closer(table: Table, span: float, index: int, best_span: float, best: int) -> bool:
    """At equal distances, the unit whose id comes first counts as closer."""
    if abs(span - best_span) > TOLERANCE:
        return span < best_span
    return table.profiles[index].id_order < table.profiles[best].id_order


@kernel
def role_of(watcher: Unit, reading: Reading, rules: Rules, mover: Unit, mover_index: int) -> Role:
    if watcher.overwatch != Overwatch.NONE and _order_covers(watcher, rules, mover, mover_index):
        return Role.SUPPRESSING if watcher.overwatch == Overwatch.SUPPRESS else Role.WATCHING
    return Role.ENGAGED if reading.paired_with == mover_index else Role.FREE


@inline_kernel
def _order_covers(watcher: Unit, rules: Rules, mover: Unit, mover_index: int) -> bool:
    """Whether a watch or suppress order applies to the mover: it is the target, or inside the order's circle."""
    if watcher.overwatch_target != NOBODY:
        return watcher.overwatch_target == mover_index
    span = length(float(mover.x - watcher.overwatch_x), float(mover.y - watcher.overwatch_y)) / MILLI
    if rules.layered:
        span = length(span, (mover.z - watcher.overwatch_z) / MILLI)
    return span <= rules.order_radius + TOLERANCE


@inline_kernel
def count_needed(profile: Profile, role: int) -> int:
    """The clear looks in a row that a watcher in this role needs before it fires (B21)."""
    if role == Role.SUPPRESSING:
        return profile.suppressing_count
    return profile.free_count if role == Role.FREE else profile.engaged_count
