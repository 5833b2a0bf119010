"""Vaults and drops: where a body lands that goes straight on from where its walk is stopped (B42)."""

import math
from typing import NamedTuple

from sim.core.rows import Float64, Row
from sim.core.state_rows import Climb
from sim.jit import inline_kernel, kernel, steady
from sim.space.floors import KERB, fits_on_map, floor_below, has_room, slabs_near, walk
from sim.space.walking import blocks_step
from sim.space.world import NEVER, World, greater, ground_height, lesser
from sim.specs.measures import STANDING_HEIGHT, STEP_HEIGHT, TOLERANCE, VAULT_DEPTH

LADDER_COST = 2.0  # for each unit of height

_STRIDE = 4.0
_LEAST_OVERSHOOT = 8.0  # past the body's radius, so that it never lands on the very edge of a floor
_CONTACT = 0.25  # a run-up ends within this of what stops it
_CLEARANCE = 0.1  # and this much sooner, for rounding


@steady
class Agility(NamedTuple):
    """What a body can climb. By default, nothing."""

    ladders: bool = False
    vault_height: float = 0.0
    drop_height: float = 0.0
    vault_cost: float = 0.0


ON_FOOT = Agility()


class Ladder(Row):
    """A ladder in one direction, by where a body of some radius stands before and after it."""

    x: Float64
    y: Float64
    z: Float64
    to_x: Float64
    to_y: Float64
    to_z: Float64


@inline_kernel
def cost_of_leg(climb: int, span: float, rise: float, vault_cost: float) -> float:
    """The movement that a leg takes, given its length over the map."""
    if climb == Climb.LADDER:
        return greater(span, LADDER_COST * abs(rise))
    return span + vault_cost if climb == Climb.VAULT else span


@inline_kernel
def longest_leap(radius: float) -> float:
    return VAULT_DEPTH + 2 * radius + 2 * (_CONTACT + _CLEARANCE)


@kernel
def run_up(world: World, x: float, y: float, z: float, east: float, north: float, most: float, radius: float) -> float:
    """How far a body can walk in a direction, up to `most`, which it must not be able to reach."""
    free = 0.0
    while most - free > _CONTACT:
        middle = (free + most) / 2
        if math.isnan(walk(world, x, y, z, x + east * middle, y + north * middle, radius)):
            most = middle
        else:
            free = middle
    return greater(free - _CLEARANCE, 0.0)


@kernel
def leap(
    world: World, agility: Agility, x: float, y: float, z: float, east: float, north: float, most: float, radius: float
) -> tuple[int, float, float]:
    """The vault or drop in a direction: its `Climb`, which is NONE if there is none; its length; and where it lands."""
    gone, crest, ceiling = 0.0, z, NEVER
    while gone < most:
        stride = lesser(_STRIDE, most - gone)
        from_x, from_y, gone = x + east * gone, y + north * gone, gone + stride
        to_x, to_y = x + east * gone, y + north * gone
        top, bottom = hurdle(world, from_x, from_y, z, east * stride, north * stride, radius)
        crest, ceiling = greater(crest, top), lesser(ceiling, bottom)
        if crest > z + agility.vault_height + TOLERANCE or ceiling < crest + STANDING_HEIGHT - TOLERANCE:
            break
        if not fits_on_map(world, to_x, to_y, radius) or ground_height(world, to_x, to_y) > crest + STEP_HEIGHT:
            break
        floor = floor_below(world, to_x, to_y, crest + TOLERANCE)
        if gone < radius + _LEAST_OVERSHOOT or not _can_land(world, to_x, to_y, floor, crest, radius):
            continue
        if crest > z and z - floor <= greater(agility.drop_height, agility.vault_height) + TOLERANCE:
            return Climb.VAULT.value, gone, floor
        steep = z - floor > greater(STEP_HEIGHT, gone / 2 - radius)  # or it would be a jump across something
        if crest == z and steep and z - floor <= agility.drop_height + TOLERANCE:
            return Climb.DROP.value, gone, floor
        break
    return Climb.NONE.value, 0.0, z


@kernel
def hurdle(world: World, x: float, y: float, z: float, dx: float, dy: float, radius: float) -> tuple[float, float]:
    """For a short step at one height: the highest top of what is in the way, or z; and the lowest thing overhead."""
    top, ceiling = z, NEVER
    first, end = slabs_near(world, x + dx / 2, y + dy / 2)
    for row in range(first, end):
        slab = world.slabs[row]
        if slab.is_border or slab.top <= z + (STEP_HEIGHT if slab.walkable else KERB):
            continue
        if blocks_step(slab, x, y, dx, dy, radius):
            if slab.bottom >= z + STANDING_HEIGHT - TOLERANCE:
                ceiling = lesser(ceiling, slab.bottom)
            else:
                top = greater(top, slab.top)
    return top, ceiling


@kernel
def crest_between(world: World, x: float, y: float, z: float, to_x: float, to_y: float, radius: float) -> float:
    """The height at which a vault's feet pass over."""
    strides = max(1, math.ceil(math.sqrt((to_x - x) ** 2 + (to_y - y) ** 2) / _STRIDE))
    dx, dy, crest = (to_x - x) / strides, (to_y - y) / strides, z
    for stride in range(strides):
        crest = greater(crest, hurdle(world, x + dx * stride, y + dy * stride, z, dx, dy, radius - _CLEARANCE)[0])
    return crest


@inline_kernel
def _can_land(world: World, x: float, y: float, floor: float, crest: float, radius: float) -> bool:
    """Whether there is room on a floor, and nothing in the way down to it."""
    if not has_room(world, x, y, floor, radius):
        return False
    return hurdle(world, x, y, floor, 0.0, 0.0, radius)[1] >= greater(crest, floor) + STANDING_HEIGHT - TOLERANCE
