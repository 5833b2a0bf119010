"""Darkness, and what it does not hide (B45)."""

from sim.core.state_rows import Unit
from sim.core.tables import Profile
from sim.jit import inline_kernel, kernel
from sim.space.world import World
from sim.specs.measures import MILLI, TOLERANCE


@kernel
def in_lamplight(world: World, x: float, y: float, z: float) -> bool:
    """Whether feet at this place are within a lamp's radius of the foot of its post."""
    for lamp in range(len(world.lamps)):
        east, north, up = x - world.lamps[lamp, 0], y - world.lamps[lamp, 1], z - world.lamps[lamp, 2]
        if east * east + north * north + up * up <= (world.lamps[lamp, 3] + TOLERANCE) ** 2:
            return True
    return False


@inline_kernel
def is_lit(world: World, unit: Unit) -> bool:
    return unit.has_fired or unit.glows or in_lamplight(world, unit.x / MILLI, unit.y / MILLI, unit.z / MILLI)


@inline_kernel
def is_in_sight_range(world: World, profile: Profile, span: float, target: Unit) -> bool:
    """Whether a watcher with this profile can see as far as a target that is `span` away."""
    if span <= profile.sight_range + TOLERANCE:
        return True
    return span <= profile.lit_range + TOLERANCE and is_lit(world, target)


@inline_kernel
def is_dark(profile: Profile) -> bool:
    return profile.lit_range > profile.sight_range
