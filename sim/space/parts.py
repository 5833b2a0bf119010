"""Cuts the solids, stairs and walls that a designer writes into plain shapes, at their places on the map."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple, get_args

import numpy as np

from sim.space.plane import axis
from sim.space.shapes import TERRAIN_CELL, Floats, Part, Shape
from sim.space.terrain import heights_at
from sim.specs.map import MOST_RISE, Look, Material, Opening, Solid, Wall
from sim.specs.measures import TOLERANCE

LOOKS: tuple[str, ...] = get_args(Look)
TREAD = 24.0

_WALL_PIECE = 96.0


class Frame(NamedTuple):
    """Where a prop or building stands. Its heights are measured from `base`, or else from the ground at its centre."""

    x: float = 0.0
    y: float = 0.0
    angle: float = 0.0
    scale: float = 1.0
    base: float | None = None

    def on_map(self, east: float, north: float) -> tuple[float, float]:
        cos, sin = axis(self.angle)
        east, north = east * self.scale, north * self.scale
        return self.x + east * cos - north * sin, self.y + east * sin + north * cos


class FlatSolid(NamedTuple):
    """A solid that has its place on the map but not yet its height.

    Its `lift` is measured from `base`, or where that is NaN from the ground at the anchor.
    """

    x: float
    y: float
    cos: float
    sin: float
    half_x: float
    half_y: float
    height: float
    anchor_x: float
    anchor_y: float
    shape: int
    lift: float
    base: float
    look: int
    foliage: bool
    breakable: bool
    walkable: bool
    depth: float
    name: str
    part: int = Part.NONE
    storey: int = 0
    building: int = -1
    gap: float = 0.0  # the height of the opening below a lintel

    def distance(self, x: float, y: float) -> float:
        x, y = x - self.x, y - self.y
        if self.shape >= Shape.CYLINDER:
            return math.sqrt(x * x + y * y) - self.half_x
        over_x = max(abs(x * self.cos + y * self.sin) - self.half_x, 0)
        over_y = max(abs(y * self.cos - x * self.sin) - self.half_y, 0)
        return math.sqrt(over_x * over_x + over_y * over_y)

    def reach(self) -> tuple[float, float]:
        """Half the sides of its bounding box."""
        cos, sin = abs(self.cos), abs(self.sin)
        return cos * self.half_x + sin * self.half_y, sin * self.half_x + cos * self.half_y


def solid_parts(solid: Solid, frame: Frame | None = None) -> list[FlatSolid]:
    """One shape, or a box for each stair. Without a frame, it is one of the map's own."""
    anchor = solid.at if frame is None else (frame.x, frame.y)
    frame = frame or Frame()
    width, length, height = (side * frame.scale for side in solid.size)
    shape = Shape.BOX if solid.shape in ("foliage", "stairs") else Shape[solid.shape.upper()]
    outline = *frame.on_map(*solid.at), *axis(frame.angle + solid.angle), width / 2, length / 2
    whole = FlatSolid(*outline, height, *anchor, shape, **_material(solid, frame))
    return list(_treads(whole)) if solid.shape == "stairs" else [whole]


def _treads(flight: FlatSolid) -> Iterator[FlatSolid]:
    count = max(math.ceil(flight.height / MOST_RISE), round(2 * flight.half_y / TREAD))
    half = flight.half_y / count
    for stair in range(count):
        north = half * (2 * stair + 1) - flight.half_y
        x, y = flight.x - north * flight.sin, flight.y + north * flight.cos
        height = flight.height * (stair + 1) / count
        yield flight._replace(x=x, y=y, half_y=half, height=height, walkable=True, part=Part.TREAD)


def wall_parts(wall: Wall, heights: Floats, frame: Frame | None = None) -> Iterator[list[FlatSolid]]:
    """The pieces of a wall, each of which breaks as one: a box, or the sill and lintel of an opening.

    A stretch is cut into several where it can be breached, or where the map's own wall crosses uneven ground.
    """
    scale, material = (frame or Frame()).scale, _material(wall, frame or Frame())
    points = wall.points if frame is None else tuple(frame.on_map(*point) for point in wall.points)
    stretches = [(start, end) for start, end in pairwise(points) if start != end]
    passed = 0.0
    for index, ((ax, ay), (bx, by)) in enumerate(stretches):
        length = math.sqrt((bx - ax) ** 2 + (by - ay) ** 2)
        cos, sin = (bx - ax) / length, (by - ay) / length
        openings = [opening for opening in wall.openings if passed <= opening.at * scale < passed + length]
        has_corner = index + 1 < len(stretches) or (bx, by) == points[0]
        filled = length + wall.thickness * scale / 2 if has_corner else length
        samples = np.linspace(0, filled, math.ceil(filled / TERRAIN_CELL) + 1)
        follows_ground = frame is None and wall.base is None
        uneven = follows_ground and np.ptp(heights_at(heights, ax + cos * samples, ay + sin * samples)) >= 2
        for start, span, opening in _spans(openings, scale, passed, filled):
            pieces = math.ceil(span / _WALL_PIECE) if (uneven or wall.breakable) and not opening else 1
            half = span / pieces / 2
            for piece in range(pieces):
                x = ax + cos * start + cos * half * (2 * piece + 1)
                y = ay + sin * start + sin * half * (2 * piece + 1)
                anchor = (x, y) if frame is None else (frame.x, frame.y)
                outline = x, y, cos, sin, half, wall.thickness * scale / 2
                box = FlatSolid(*outline, wall.height * scale, *anchor, Shape.BOX, **material, part=Part.WALL)
                yield _around(box, opening.sill * scale, opening.height * scale) if opening else [box]
        passed += length


def _spans(
    openings: list[Opening], scale: float, passed: float, length: float
) -> Iterator[tuple[float, float, Opening | None]]:
    """The start and length of each run of a stretch that is whole, or that holds one opening."""
    reached = 0.0
    for opening in sorted(openings, key=lambda opening: opening.at):
        start = (opening.at - opening.width / 2) * scale - passed
        if start - reached > TOLERANCE:
            yield reached, start - reached, None
        yield start, opening.width * scale, opening
        reached = start + opening.width * scale
    if length - reached > TOLERANCE or not openings:
        yield reached, length - reached, None


def _around(box: FlatSolid, sill: float, height: float) -> list[FlatSolid]:
    """What is left of a piece of wall below and above an opening."""
    parts = [box._replace(height=sill, part=Part.SILL, walkable=False)] if sill else []
    if (above := box.height - sill - height) > TOLERANCE:
        parts.append(box._replace(lift=box.lift + sill + height, height=above, part=Part.LINTEL, gap=height))
    return parts


def _material(material: Material, frame: Frame) -> dict[str, Any]:
    base = frame.base if material.base is None else material.base
    return {
        "lift": material.lift * frame.scale,
        "base": math.nan if base is None else base,
        "look": LOOKS.index(material.look or ("leaves" if material.is_foliage else "stone")),
        "foliage": material.is_foliage,
        "breakable": material.breakable,
        "walkable": material.walkable,
        "depth": material.depth,
        "name": material.name,
    }
