"""The fog of war: which enemies each side knows (B17).

The mover sees all round, because looking is free. Anyone else keeps in view what its facing covers, and a spotted
mover wherever it goes.
"""

from sim.core.kernel_log import append_entry, is_enemy
from sim.core.state_rows import Presence
from sim.core.tables import EntryKind, Table
from sim.jit import inline_kernel, kernel
from sim.sight.bearings import angle_off
from sim.sight.casting import Scene, cast_in_range


@kernel
def update_known(table: Table, index: int) -> bool:
    """Work out again whether the other side knows this unit. Returns whether it has just come into view."""
    unit = table.units[index]
    if unit.presence != Presence.FIELD:
        return False
    known = unit.revealed
    for watcher in range(len(table.units)):
        known |= table.pairs[watcher, index].sees
    if known == unit.known:
        return False
    unit.known = known
    unit.remembered = not known
    unit.seen_x = 0 if known else unit.x
    unit.seen_y = 0 if known else unit.y
    unit.seen_facing = 0.0 if known else unit.gaze
    unit.seen_health = 0 if known else unit.health
    kind = EntryKind.SIGHTED.value if known else EntryKind.LOST.value
    append_entry(table, kind, index, 1 << (1 - table.profiles[index].side))
    if known:
        table.filled.last_sighting = table.filled.entries
    return known


@kernel
def reveal(table: Table, index: int) -> None:
    """Make a unit known for the rest of the phase, as attacking does."""
    if not table.units[index].revealed:
        table.units[index].revealed = True
        update_known(table, index)


@kernel
def forget_reveals(table: Table) -> None:
    """End every `reveal`, as the end of a phase does."""
    for index in range(len(table.units)):
        if table.units[index].revealed:
            table.units[index].revealed = False
            update_known(table, index)


@kernel
def track_mover(scene: Scene, table: Table) -> bool:
    """Update sight both ways, given masks cast at the mover. Returns whether it has found a new enemy."""
    mover = table.activation.mover
    found = False
    for index in range(len(table.units)):
        if is_enemy(table, mover, index):
            watching, looking = table.pairs[index, mover], table.pairs[mover, index]
            watching.sees = table.readings[index].mask != 0 and _has_in_view(table, index, mover)
            # An enemy that a friend sees stays known whatever the mover does, so it needs no rays.
            if looking.sees or not table.units[index].known:
                sees = cast_in_range(scene, table.units[mover], table.profiles[mover], table.units[index]) != 0
                if sees != looking.sees:
                    looking.sees = sees
                    found |= update_known(table, index)
    update_known(table, mover)
    return found


@kernel
def refresh_sight(scene: Scene, table: Table, index: int) -> None:
    """Update sight both ways for a unit that has arrived, left, turned, moved or changed stance."""
    present = table.units[index].presence == Presence.FIELD
    for other in range(len(table.units)):
        if is_enemy(table, index, other):
            table.pairs[other, index].sees = present and _sees(scene, table, other, index)
            table.pairs[index, other].sees = present and _sees(scene, table, index, other)
            update_known(table, other)
    update_known(table, index)


@inline_kernel
def _has_in_view(table: Table, index: int, other: int) -> bool:
    """Whether a unit looks toward another, whatever lies between them."""
    mover, watcher = table.activation.mover, table.units[index]
    if index == mover or (other == mover and table.pairs[index, other].spotted):
        return True
    return angle_off(watcher, watcher.facing, table.units[other]) <= table.profiles[index].fov


@kernel
def _sees(scene: Scene, table: Table, index: int, other: int) -> bool:
    if not _has_in_view(table, index, other):
        return False
    return cast_in_range(scene, table.units[index], table.profiles[index], table.units[other]) != 0
