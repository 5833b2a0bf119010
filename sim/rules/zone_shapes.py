"""The shape of a zone of control, which solids and cliffs cut into, in the terms that routes need (B34)."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from sim.jit import inline_kernel, kernel, steady
from sim.space.blocking import can_touch
from sim.space.floors import floor_near, surface_near, walk
from sim.space.world import World, ground_height
from sim.specs.measures import HALF_STEP, STANDING_HEIGHT

Disc = list[float]

_STRIDE = 2.0  # between the points at which a leg is tried
_SPACING = HALF_STEP  # between the discs of an outline
_OUTLINE_RADIUS = 1.5 * _SPACING  # covers the ground up to the next point, yet reaches nobody beyond a wall
_NO_FOOTING, _FREE, _SHELTERED, _HELD = range(4)


@steady
class ControlZone(NamedTuple):
    x: float
    y: float
    z: float
    radius: float
    height: float  # how far above and below it reaches


@inline_kernel
def holds(world: World, zone: ControlZone, x: float, y: float) -> bool:
    """Whether it holds a place, on the floor nearest its own."""
    return holds_at(world, zone, x, y, surface_near(world, x, y, zone.z))


@inline_kernel
def holds_at(world: World, zone: ControlZone, x: float, y: float, z: float) -> bool:
    if (x - zone.x) ** 2 + (y - zone.y) ** 2 >= zone.radius**2:
        return False
    return can_touch(world, zone.height, zone.x, zone.y, zone.z, x, y, z)


def is_entered(world: World, zone: ControlZone, points: Sequence[Sequence[float]]) -> bool:
    """Whether a way enters it. A point's third number is its height, and its fourth the climb that leads there."""
    return any(
        holds_at(world, zone, *end[:3]) if end[3:] and end[3] else _leg_enters(world, zone, *start[:3], *end[:2])
        for start, end in pairwise(points)
    )


def discs_of(world: World, zone: ControlZone, body_radius: float) -> list[Disc]:
    """Discs that keep a body out of the zone: one if the zone is whole, else small ones along its edge."""
    half = math.ceil(zone.radius / _SPACING) + 1
    kinds = np.empty((2 * half + 1, 2 * half + 1), np.int8)
    _sample_zone(world, zone, float(body_radius), kinds)
    height = min(zone.height, STANDING_HEIGHT)  # beyond that lies another floor, which shelters
    span = [zone.z - height, zone.z + height] if world.layered else []
    if not (kinds == _SHELTERED).any():
        return [[zone.x, zone.y, zone.radius, *span]]
    around = np.pad(kinds == _HELD, 1)
    inner = around[2:, 1:-1] & around[:-2, 1:-1] & around[1:-1, 2:] & around[1:-1, :-2]
    edge = (np.argwhere((kinds == _HELD) & ~inner) - half) * _SPACING
    return [[zone.x + east, zone.y + north, _OUTLINE_RADIUS, *span] for east, north in edge.tolist()]


@kernel
def _leg_enters(world: World, zone: ControlZone, x: float, y: float, z: float, to_x: float, to_y: float) -> bool:
    strides = max(1, math.ceil(math.sqrt((to_x - x) ** 2 + (to_y - y) ** 2) / _STRIDE))
    last_x, last_y = x, y
    for stride in range(1, strides + 1):
        east, north = x + (to_x - x) * stride / strides, y + (to_y - y) * stride / strides
        if (east - zone.x) ** 2 + (north - zone.y) ** 2 < zone.radius**2:
            z = walk(world, last_x, last_y, z, east, north, 0.0) if world.layered else ground_height(world, east, north)
            if holds_at(world, zone, east, north, z):
                return True
            last_x, last_y = east, north
    return False


@steady
@kernel
def _sample_zone(world: World, zone: ControlZone, body_radius: float, kinds: Any) -> None:
    half = len(kinds) // 2
    for i in range(len(kinds)):
        for j in range(len(kinds)):
            east, north = (i - half) * _SPACING, (j - half) * _SPACING
            if east * east + north * north >= zone.radius**2:
                kinds[i, j] = _FREE
            else:
                x, y = zone.x + east, zone.y + north
                z = floor_near(world, x, y, zone.z, body_radius)
                kinds[i, j] = _NO_FOOTING if math.isnan(z) else _HELD if holds_at(world, zone, x, y, z) else _SHELTERED
