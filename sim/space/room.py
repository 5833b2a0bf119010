"""Questions about room to stand that `check` and the atlas can ask of a layout without any kernel."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sim.core.rows import Rows
from sim.space.layout import Layout
from sim.space.obstacles import hazard_at, label_regions
from sim.space.plane import axis, box_distance, obstacle_distance
from sim.space.shapes import SLACK, WALK_CELL, Obstacle
from sim.specs.measures import HALF_STEP, STANDING_HEIGHT, STEP_HEIGHT, TOLERANCE


def floors_meant(layout: Layout, place: Sequence[float]) -> list[float]:
    """The heights that a place may mean, whether or not there is room: with z the nearest floor, and else every one."""
    solids, ground = layout.solids, layout.height_at(place[0], place[1])
    tops = solids["top"][solids["walkable"] & (obstacle_distance(layout.outlines, place[0], place[1]) <= 0)]
    floors = sorted({ground, *tops[tops > ground].tolist()})
    floors = [z for z, above in zip(floors, [*floors[1:], np.inf], strict=True) if above - z > STEP_HEIGHT]
    return [min(floors, key=lambda z: abs(z - place[2]))] if len(place) > 2 else floors


def is_near_floors(layout: Layout, x: float, y: float, radius: float) -> bool:
    """If not, `Layout.misfit` is the whole answer."""
    return bool((obstacle_distance(layout.outlines, x, y)[layout.solids["walkable"]] <= radius).any())


def surely_fits(layout: Layout, x: float, y: float, z: float, radius: float) -> bool:
    """Whether nothing at all comes near a soldier on this floor. Some others fit too, such as one on a stair."""
    solids, reach = layout.solids, radius - SLACK
    if not (reach <= x <= layout.size[0] - reach and reach <= y <= layout.size[1] - reach):
        return False
    if z <= layout.height_at(x, y) + TOLERANCE and (
        hazard_at(layout.hazard, x, y) > 0 or obstacle_distance(layout.borders, x, y).min() < reach
    ):
        return False
    level = (solids["top"] > z + STEP_HEIGHT * solids["walkable"]) & (solids["bottom"] < z + STANDING_HEIGHT)
    return not (level & ~solids["foliage"] & (obstacle_distance(layout.outlines, x, y) < reach)).any()


def outline_of(at: Sequence[float], facing: float, size: Sequence[float]) -> Obstacle:
    """A body's box from above."""
    cos, sin = axis(facing)
    return Obstacle(x=at[0], y=at[1], cos=cos, sin=sin, half_x=size[0] / 2, half_y=size[1] / 2)


def overlapping(box: Obstacle, others: Rows[Obstacle]) -> NDArray[np.bool_]:
    """Which of some boxes and circles a box overlaps. Two boxes do, unless a side of either separates them."""
    east, north = others["x"] - box.x, others["y"] - box.y
    cos = np.abs(others["cos"] * box.cos + others["sin"] * box.sin)
    sin = np.abs(others["sin"] * box.cos - others["cos"] * box.sin)
    half_x, half_y = others["half_x"], others["half_y"]
    own = box.half_x + half_x * cos + half_y * sin, box.half_y + half_x * sin + half_y * cos
    theirs = half_x + box.half_x * cos + box.half_y * sin, half_y + box.half_x * sin + box.half_y * cos
    gap = np.maximum(
        box_distance(east, north, box.cos, box.sin, *own),
        np.where(others["rounding"] > 0, -np.inf, box_distance(east, north, others["cos"], others["sin"], *theirs)),
    )
    return gap < others["rounding"] - TOLERANCE


def box_misfit(layout: Layout, at: Sequence[float], facing: float, size: Sequence[float]) -> str | None:
    """Why a body's box does not fit at a position (B46): "off the map", "in a solid" or "over an edge"."""
    (x, y, z), box, solids = at, outline_of(at, facing, size), layout.solids
    across, along = np.array([-1, -1, 1, 1]) * box.half_x, np.array([-1, 1, -1, 1]) * box.half_y
    corners = np.column_stack([x + across * box.cos - along * box.sin, y + across * box.sin + along * box.cos])
    if (corners < -TOLERANCE).any() or (corners > np.add(layout.size, TOLERANCE)).any():
        return "off the map"
    level = (solids["top"] > z + STEP_HEIGHT * solids["walkable"] + TOLERANCE) & (solids["bottom"] < z + size[2])
    if (level & ~solids["foliage"] & overlapping(box, layout.outlines)).any():
        return "in a solid"
    if z <= layout.height_at(x, y) + TOLERANCE and overlapping(box, layout.borders).any():
        return "over an edge"
    return None


def main_ground(layout: Layout) -> list[Sequence[float]]:
    """The roomiest place on the largest stretch of open ground; nothing, if no soldier fits anywhere."""
    regions = label_regions(layout.clearance >= HALF_STEP)
    if not regions.any():
        return []
    largest = regions == np.bincount(regions.ravel())[1:].argmax() + 1
    i, j = np.unravel_index(np.where(largest, layout.clearance, -1).argmax(), regions.shape)
    return [((int(i) + 0.5) * WALK_CELL, (int(j) + 0.5) * WALK_CELL)]
