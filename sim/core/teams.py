"""Who is against whom, and who knows whom, as kernels ask it. A set of teams is a number with a bit for each."""

from sim.core.state_rows import Presence
from sim.core.tables import Table
from sim.jit import inline_kernel

EVERY_TEAM = 0b1111


@inline_kernel
def are_hostile(table: Table, unit: int, other: int) -> bool:
    return table.profiles[unit].team != table.profiles[other].team


@inline_kernel
def is_enemy(table: Table, unit: int, other: int) -> bool:
    """Whether `other` is on the field and against `unit`."""
    return table.units[other].presence == Presence.FIELD and are_hostile(table, unit, other)


@inline_kernel
def knows(table: Table, unit: int, enemy: int) -> bool:
    """Whether the unit's team knows this enemy (B17)."""
    return table.knowledge[table.profiles[unit].team, enemy].known


@inline_kernel
def witnesses(table: Table, unit: int) -> int:
    """The teams that see what this unit does: its own, and those that know it."""
    teams = 1 << table.profiles[unit].team
    for team in range(len(table.knowledge)):
        teams |= int(table.knowledge[team, unit].known) << team
    return teams
