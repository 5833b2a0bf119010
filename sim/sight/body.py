"""A body as 32 points on its silhouette, and which of them an eye can see (B14)."""

import math
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from sim.jit import inline_kernel, kernel
from sim.space.blocking import solid_between
from sim.space.floors import floor_below
from sim.space.foliage import lanes_lost_in_foliage
from sim.space.packet import EVERY_LANE, LANES, Lanes, Wedge, new_scratch, stopped_by_round, stopped_lanes
from sim.space.rays import is_clear
from sim.space.shapes import Floats
from sim.space.volumes import Vector
from sim.space.world import NEVER, SIGHT_MARGIN, World, widen
from sim.specs.measures import CROUCHED_HEIGHT, PRONE_HEIGHT, STANDING_EYE, STANDING_HEIGHT

__all__ = [
    "ALL_POINTS", "HEAD_MASK", "HEIGHTS", "NO_SMOKE", "POINTS", "ZONES", "BodyZone", "Card",
    "body_point", "card_point", "count_points", "new_scratch", "sees", "visible_on_card", "visible_points",
]  # fmt: skip


class BodyZone(IntEnum):
    HEAD = 0
    TORSO = 1
    ARMS = 2
    LEGS = 3


_CENTRE_OF_MASS = 42.0
# (to the side, up) on a standing body. A point off the middle stands for a pair, so that left and right are alike.
_HALF_SILHOUETTE: dict[BodyZone, list[tuple[float, float]]] = {
    BodyZone.HEAD: [(0, 70), (3, 64.5)],
    BodyZone.TORSO: [(0, _CENTRE_OF_MASS), (0, 49), (0, 57), (7, 55), (6.5, 47.5), (6.5, 40.5), (4.5, 35)],
    BodyZone.ARMS: [(13, 53), (14, 45), (14.5, 37)],
    BodyZone.LEGS: [(8, 30), (3.5, 25.5), (7.5, 21), (5, 15.5), (7, 10.5), (5.5, 5.5)],
}
_SILHOUETTE = sorted(
    (math.hypot(side, up - _CENTRE_OF_MASS), sign * side, up, zone)
    for zone, points in _HALF_SILHOUETTE.items()
    for side, up in points
    for sign in ((-1, 1) if side else (1,))
)

POINTS = LANES
ALL_POINTS = EVERY_LANE
ZONES = np.array([zone for *_, zone in _SILHOUETTE], np.int64)
HEAD_MASK = sum(1 << point for point in range(POINTS) if ZONES[point] == BodyZone.HEAD)
NO_SMOKE = np.zeros((0, 4))
HEIGHTS = (STANDING_HEIGHT, CROUCHED_HEIGHT, PRONE_HEIGHT)  # by pose

_SIDES = np.array([side for _, side, _, _ in _SILHOUETTE], np.float32)
_HEIGHTS = np.outer(np.divide(HEIGHTS, STANDING_HEIGHT), [up for _, _, up, _ in _SILHOUETTE]).astype(np.float32)
_LOWEST, _HIGHEST = _HEIGHTS.min(axis=1).astype(np.float64), _HEIGHTS.max(axis=1).astype(np.float64)
_HALF_WIDTH = float(_SIDES.max())
_ALONG_THE_CROSSING = (0.5, 0.25, 0.75, 0.0, 1.0)  # where a line through a cloud is tried for smoke
_TOO_NEAR = 1.0  # an eye right above a body gives the packet no direction


class Card(NamedTuple):
    """The shape of a body as rays meet it: 32 points on an upright plane that faces the eye."""

    sides: Lanes
    heights: Lanes
    half_width: float  # no point lies farther to the side, nor lower or higher than the next two
    low: float
    high: float


@inline_kernel
def _soldier_card(pose: int) -> Card:
    return Card(_SIDES, _HEIGHTS[pose], _HALF_WIDTH, _LOWEST[pose], _HIGHEST[pose])


@inline_kernel
def card_point(card: Card, i: int, eye_x: float, eye_y: float, feet: Vector) -> tuple[float, float, float]:
    right_x, right_y, _ = _rightward(feet[0] - eye_x, feet[1] - eye_y)
    side = np.float64(card.sides[i])
    return feet[0] + right_x * side, feet[1] + right_y * side, feet[2] + np.float64(card.heights[i])


@inline_kernel
def body_point(
    i: int, eye_x: float, eye_y: float, x: float, y: float, z: float, pose: int
) -> tuple[float, float, float]:
    """Point `i` of a soldier who stands on (x, y, z), with its silhouette turned to the eye."""
    return card_point(_soldier_card(widen(pose)), i, eye_x, eye_y, (x, y, z))


@kernel
def sees(world: World, smoke: Floats, ax: float, ay: float, az: float, bx: float, by: float, bz: float) -> bool:
    """Whether a line of sight is clear of the map and of `smoke`, which holds spheres as rows of x, y, z, radius."""
    for cloud in range(len(smoke)):
        if _meets_smoke(world, smoke, cloud, float(ax), float(ay), float(az), float(bx), float(by), float(bz)):
            return False
    return is_clear(world, ax, ay, az, bx, by, bz)


@kernel
def _meets_smoke(
    world: World, smoke: Floats, cloud: int, ax: float, ay: float, az: float, bx: float, by: float, bz: float
) -> bool:
    """Whether a line crosses a part of a cloud's sphere that no solid shelters from its source (B39)."""
    x, y, z, radius = smoke[cloud, 0], smoke[cloud, 1], smoke[cloud, 2], smoke[cloud, 3]
    dx, dy, dz = bx - ax, by - ay, bz - az
    square = dx * dx + dy * dy + dz * dz + 1 / NEVER
    nearest = ((x - ax) * dx + (y - ay) * dy + (z - az) * dz) / square
    spare = radius**2 - (ax + dx * nearest - x) ** 2 - (ay + dy * nearest - y) ** 2 - (az + dz * nearest - z) ** 2
    half = math.sqrt(max(spare, 0.0) / square)
    first, last = max(nearest - half, 0.0), min(nearest + half, 1.0)
    if spare < 0 or first > last:
        return False
    source = max(z, floor_below(world, x, y, z) + STANDING_EYE)  # smoke rises over low cover
    for share in _ALONG_THE_CROSSING:
        t = first + (last - first) * share
        if not solid_between(world, x, y, source, ax + dx * t, ay + dy * t, az + dz * t):
            return True
    return False


@kernel
def visible_points(
    world: World,
    smoke: Floats,
    scratch: Floats,
    eye_x: float,
    eye_y: float,
    eye_z: float,
    x: float,
    y: float,
    z: float,
    pose: int,
) -> int:
    """A mask with bit i set when the eye `sees` point i of a soldier who stands on (x, y, z)."""
    eye, feet = (float(eye_x), float(eye_y), float(eye_z)), (float(x), float(y), float(z))
    return visible_on_card(world, smoke, scratch, eye, feet, _soldier_card(widen(pose)))


@inline_kernel
def visible_on_card(world: World, smoke: Floats, scratch: Floats, eye: Vector, feet: Vector, card: Card) -> int:
    """The same for any body. One too wide for a packet is cast ray by ray."""
    (eye_x, eye_y, eye_z), (x, y, z) = eye, feet
    right_x, right_y, distance = _rightward(x - eye_x, y - eye_y)
    inland = _is_inland(world, eye_x, eye_y) & _is_inland(world, x, y)
    if distance < _TOO_NEAR or card.half_width > _HALF_WIDTH or not inland:
        visible = 0
        for point in range(POINTS):
            px, py, pz = card_point(card, point, eye_x, eye_y, feet)
            visible |= int(sees(world, smoke, eye_x, eye_y, eye_z, px, py, pz)) << point
        return visible
    line = eye_x, eye_y, eye_z, x - eye_x, y - eye_y, z - eye_z
    wedge = Wedge(*line, right_x, right_y, 1 / distance, card.half_width, card.low, card.high)
    stopped = stopped_lanes(world, scratch, wedge, card.sides, card.heights)
    if world.has_depth and stopped != ALL_POINTS:
        stopped |= lanes_lost_in_foliage(world, scratch, wedge, card.sides, card.heights)
    for cloud in range(len(smoke)):
        centre, radius = (smoke[cloud, 0], smoke[cloud, 1], smoke[cloud, 2]), smoke[cloud, 3]
        clouded = stopped_by_round(centre, radius, (1.0, 0.0, radius * radius), wedge, card.sides, card.heights)
        clouded &= ~stopped
        for point in range(POINTS if clouded else 0):
            if clouded >> point & 1:
                px, py, pz = card_point(card, point, eye_x, eye_y, feet)
                stopped |= int(_meets_smoke(world, smoke, cloud, eye_x, eye_y, eye_z, px, py, pz)) << point
    return ALL_POINTS & ~stopped


@inline_kernel
def count_points(mask: int) -> int:
    count = 0
    while mask:  # compiles to one instruction
        mask &= mask - 1
        count += 1
    return count


@inline_kernel
def _rightward(dx: float, dy: float) -> tuple[float, float, float]:
    """The unit vector to the right of a direction, and the direction's length."""
    distance = math.sqrt(dx * dx + dy * dy)
    return (dy / distance, -dx / distance, distance) if distance > 0 else (1.0, 0.0, 0.0)


@inline_kernel
def _is_inland(world: World, x: float, y: float) -> bool:
    margin = (_HALF_WIDTH + SIGHT_MARGIN) / 2
    return (margin <= x <= world.width - margin) & (margin <= y <= world.length - margin)
