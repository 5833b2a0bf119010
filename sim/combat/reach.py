"""Whom a soldier can get at by hand, and who is in its zone of control (B33, B53)."""

from sim.core.state_rows import Unit
from sim.core.tables import Profile, Rules, Table
from sim.jit import inline_kernel
from sim.sight.boxes import reach_between
from sim.space.blocking import can_touch
from sim.space.world import World
from sim.specs.measures import MILLI, TOLERANCE


@inline_kernel
def in_contact(world: World, rules: Rules, unit: Unit, other: Unit) -> bool:
    """Whether neither a solid nor a difference in height keeps the two apart, whatever their distance."""
    x, y, z = unit.x / MILLI, unit.y / MILLI, unit.z / MILLI
    return can_touch(world, rules.reach_height, x, y, z, other.x / MILLI, other.y / MILLI, other.z / MILLI)


@inline_kernel
def within_zone_radius(profile: Profile, span: float) -> bool:
    return span < profile.zone - TOLERANCE


@inline_kernel
def in_zone(world: World, table: Table, holder: int, unit: int) -> bool:
    """Whether the unit is inside the holder's zone of control."""
    if not within_zone_radius(table.profiles[holder], reach_between(table.units[holder], table.units[unit])):
        return False
    return in_contact(world, table.rules, table.units[holder], table.units[unit])


@inline_kernel
def is_exchange(table: Table, unit: int, other: int) -> bool:
    """Whether the combat model fights a blow between the two. With a body on either side it is one roll (B46)."""
    return table.rules.model_resolves and not (table.units[unit].body.number | table.units[other].body.number)
