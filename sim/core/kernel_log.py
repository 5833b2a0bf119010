"""How kernels write events: as rows appended to the table's logs, for which the caller has made room."""

from sim.core.state_rows import Unit
from sim.core.tables import LogEntry, Table
from sim.core.teams import is_enemy, knows, witnesses
from sim.jit import inline_kernel, kernel
from sim.specs.measures import MILLI, MOST_BURST

# Bounds on what one tick or one action can write, for each unit in the battle.
MOST_ROUNDS = 2 * MOST_BURST  # an opportunity attack and a reaction
SPARE_ENTRIES = MOST_ROUNDS + 8
SPARE_READINGS = 3
SPARE_ODDS = 3


@inline_kernel
def has_room(table: Table) -> bool:
    """Whether the logs can take all that one more tick may write."""
    filled, units = table.filled, len(table.units)
    return (
        filled.entries + SPARE_ENTRIES * units <= len(table.entry_log)
        and filled.readings + SPARE_READINGS * units <= len(table.reading_log)
        and filled.odds + SPARE_ODDS * units <= len(table.odds_log)
    )


@inline_kernel
def append_entry(table: Table, kind: int, unit: int, seen_by: int) -> int:
    """Append an entry that describes a unit as it is now. Returns its index, for the caller to fill in the rest."""
    index = table.filled.entries
    table.filled.entries += 1
    _copy_unit(table.entry_log[index], table.units[unit])
    entry = table.entry_log[index]
    entry.kind = kind
    entry.unit = unit
    entry.seen_by = seen_by
    entry.tick = table.activation.tick
    entry.max_health = table.profiles[unit].health
    entry.gait, entry.climb = table.activation.gait, table.activation.climb
    return index


@kernel
def _copy_unit(entry: LogEntry, unit: Unit) -> None:
    entry.x = unit.x / MILLI
    entry.y = unit.y / MILLI
    entry.z = unit.z / MILLI
    entry.facing = unit.gaze
    entry.crouched, entry.prone = unit.crouched, unit.prone
    entry.shield_raised = unit.shield_raised
    entry.health = unit.health
    entry.stamina = unit.stamina / MILLI
    entry.loaded = unit.loaded


@kernel
def append_test(table: Table, kind: int) -> None:
    """Log the current test, with a reading for every enemy on the field."""
    mover = table.activation.mover
    entry = table.entry_log[append_entry(table, kind, mover, witnesses(table, mover))]
    entry.first = table.filled.readings
    for watcher in range(len(table.units)):
        if is_enemy(table, mover, watcher):
            reading = table.readings[watcher]
            reading.unit = watcher
            reading.known, reading.known_to = knows(table, mover, watcher), witnesses(table, watcher)
            reading.facing = table.units[watcher].gaze
            table.reading_log[table.filled.readings] = reading
            table.filled.readings += 1
    entry.last = table.filled.readings
