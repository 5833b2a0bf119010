"""The fog of war: which enemies each team knows (B17).

The mover sees all round, because looking is free. Anyone else keeps in view what its facing covers, and a spotted
mover wherever it goes.
"""

from sim.core.kernel_log import append_entry
from sim.core.state_rows import Knowledge, Presence, Unit
from sim.core.tables import EntryKind, Table
from sim.core.teams import EVERY_TEAM, is_enemy, knows, witnesses
from sim.jit import inline_kernel, kernel
from sim.sight.bearings import angle_off
from sim.sight.casting import Scene, cast_in_range


@kernel
def update_known(table: Table, index: int) -> int:
    """Work out again which teams know this unit. Returns those into whose view it has just come."""
    unit, seeing, sighting = table.units[index], 0, 0
    if unit.presence != Presence.FIELD:
        return 0
    for watcher in range(len(table.units)):
        seeing |= int(table.pairs[watcher, index].sees) << table.profiles[watcher].team
    for team in range(len(table.knowledge)):
        record = table.knowledge[team, index]
        known = record.revealed or (seeing >> team & 1) != 0
        if known != record.known:
            _set_known(record, unit, known, table.rules.layered)
            append_entry(table, EntryKind.SIGHTED.value if known else EntryKind.LOST.value, index, 1 << team)
            if known:
                table.filled.last_sighting = table.filled.entries
                sighting |= 1 << team
    return sighting


@kernel
def _set_known(record: Knowledge, unit: Unit, known: bool, layered: bool) -> None:
    """A unit that is lost is remembered as it was last seen."""
    record.known, record.remembered = known, not known
    record.seen_x = 0 if known else unit.x
    record.seen_y = 0 if known else unit.y
    record.seen_z = 0 if known or not layered else unit.z
    record.seen_facing = 0.0 if known else unit.gaze
    record.seen_health = 0 if known else unit.health


@kernel
def reveal_to(table: Table, index: int, teams: int) -> None:
    """Make a unit known to these teams for the rest of the phase."""
    changed = False
    for team in range(len(table.knowledge)):
        record = table.knowledge[team, index]
        if teams >> team & 1 and team != table.profiles[index].team and not record.revealed:
            record.revealed = changed = True
    if changed:
        update_known(table, index)


@kernel
def reveal(table: Table, index: int) -> None:
    """Make a unit known to all for the rest of the phase, as attacking does."""
    reveal_to(table, index, EVERY_TEAM)


@kernel
def reveal_if_hidden(table: Table, index: int) -> None:
    """The same, but only to the teams that do not know it now."""
    reveal_to(table, index, EVERY_TEAM & ~witnesses(table, index))


@kernel
def forget_reveals(table: Table) -> None:
    """End every `reveal`, as the end of a phase does."""
    for index in range(len(table.units)):
        for team in range(len(table.knowledge)):
            table.knowledge[team, index].revealed = False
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
            if looking.sees or not knows(table, mover, index):
                sees = cast_in_range(scene, table.units[mover], table.profiles[mover], table.units[index]) != 0
                if sees != looking.sees:
                    looking.sees = sees
                    found |= (update_known(table, index) >> table.profiles[mover].team & 1) != 0
    update_known(table, mover)
    return found


@kernel
def refresh_sight(scene: Scene, table: Table, index: int) -> None:
    """Update sight both ways for a unit that has arrived, left, turned, moved or changed stance."""
    _refresh(scene, table, index)
    if table.units[index].body.blocks_sight:  # it may have come between any two
        for other in range(len(table.units)):
            if other != index and table.units[other].presence == Presence.FIELD:
                _refresh(scene, table, other)


@kernel
def _refresh(scene: Scene, table: Table, index: int) -> None:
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
