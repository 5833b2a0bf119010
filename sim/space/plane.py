"""Plane geometry and seeded random numbers over arrays, for building maps."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sim.core.rows import Rows
from sim.space.shapes import Floats, Obstacle
from sim.specs.map import MapArea

Bounds = tuple[float, float, float, float]  # west, south, east, north
Numbers = Floats | float
Indexes = NDArray[np.int64]

_PAIRS_AT_ONCE = 500_000


def axis(clockwise_degrees: float) -> tuple[float, float]:
    """Where east points after a turn. Rounded, so that right angles are exact and every platform agrees."""
    radians = math.radians(clockwise_degrees)
    return round(math.cos(radians), 12), round(-math.sin(radians), 12)


def random_shares(seed: int, stream: int, count: int) -> Floats:
    """`count` numbers in [0, 1), by SplitMix64: numpy's generators may change between versions, and maps must not."""
    state = np.arange(1, count + 1, dtype=np.uint64) + np.uint64((seed << 32) + (stream << 24))
    state *= np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        state = (state ^ (state >> np.uint64(shift))) * np.uint64(factor)
    return ((state ^ (state >> np.uint64(31))) >> np.uint64(11)) / 2.0**53


def smoothstep(share: Floats) -> Floats:
    share = np.clip(share, 0, 1)
    return share * share * (3 - 2 * share)


def box_distance(x: Floats, y: Floats, cos: Numbers, sin: Numbers, half_x: Numbers, half_y: Numbers) -> Floats:
    """The distance to a turned rectangle about the origin; negative inside."""
    over_x = np.abs(x * cos + y * sin) - half_x
    over_y = np.abs(y * cos - x * sin) - half_y
    outside = np.sqrt(np.maximum(over_x, 0) ** 2 + np.maximum(over_y, 0) ** 2)
    return outside + np.minimum(np.maximum(over_x, over_y), 0)


def obstacle_distance(obstacles: Rows[Obstacle], x: Numbers, y: Numbers) -> Floats:
    frame = (obstacles[name] for name in ("cos", "sin", "half_x", "half_y"))
    return box_distance(x - obstacles["x"], y - obstacles["y"], *frame) - obstacles["rounding"]


def area_distance(area: MapArea, x: Floats, y: Floats) -> Floats:
    """The distance to an area's edge; negative inside."""
    if area.at and area.size:
        return box_distance(x - area.at[0], y - area.at[1], *axis(area.angle), area.size[0] / 2, area.size[1] / 2)
    line = _centre_line(area)
    nearest = np.full(np.broadcast(x, y).shape, np.inf)
    for (ax, ay), (bx, by) in pairwise(line if len(line) > 1 else line * 2):
        dx, dy = bx - ax, by - ay
        along = np.clip(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy or 1), 0, 1)
        nearest = np.minimum(nearest, (x - ax - along * dx) ** 2 + (y - ay - along * dy) ** 2)
    return np.sqrt(nearest) - area_depth(area)


def area_depth(area: MapArea) -> float:
    """The distance from an area's middle to its edge."""
    return min(area.size) / 2 if area.size else area.radius or (area.width or 0) / 2


def area_bounds(area: MapArea, margin: float = 0) -> Bounds:
    reach_x = reach_y = area_depth(area)
    if area.size:
        cos, sin = (abs(part) / 2 for part in axis(area.angle))
        reach_x, reach_y = cos * area.size[0] + sin * area.size[1], sin * area.size[0] + cos * area.size[1]
    xs, ys = zip(*_centre_line(area), strict=True)
    reach_x, reach_y = reach_x + margin, reach_y + margin
    return min(xs) - reach_x, min(ys) - reach_y, max(xs) + reach_x, max(ys) + reach_y


def _centre_line(area: MapArea) -> tuple[tuple[float, float], ...]:
    return (area.at,) if area.at else area.points


def cells_near(
    obstacles: Rows[Obstacle], margin: float, cell: float, shape: tuple[int, ...]
) -> Iterator[tuple[Indexes, ...]]:
    """Batches of (obstacle, i, j) for the cells of a grid that each obstacle's bounding box, with a margin, touches."""
    cos, sin, grown = np.abs(obstacles["cos"]), np.abs(obstacles["sin"]), obstacles["rounding"] + margin
    spans = []
    for centre, along, across, cells in ((obstacles["x"], cos, sin, shape[0]), (obstacles["y"], sin, cos, shape[1])):
        reach = along * obstacles["half_x"] + across * obstacles["half_y"] + grown
        first = np.clip((centre - reach) // cell, 0, cells - 1).astype(np.int64)
        spans.append((first, np.clip((centre + reach) // cell, 0, cells - 1).astype(np.int64) - first + 1))
    (first_i, columns), (first_j, rows) = spans
    counts = columns * rows
    breaks = np.flatnonzero(np.diff(np.cumsum(counts) // _PAIRS_AT_ONCE)) + 1
    for batch in np.split(np.arange(len(obstacles)), breaks):
        owner = np.repeat(batch, counts[batch])
        place = np.arange(len(owner)) - np.repeat(np.cumsum(counts[batch]) - counts[batch], counts[batch])
        yield owner, first_i[owner] + place // rows[owner], first_j[owner] + place % rows[owner]
