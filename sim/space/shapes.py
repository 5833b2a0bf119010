"""The rows and measures that a layout hands to kernels and to the renderer."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from sim.core.rows import Bool, Float64, Int8, Int16, Int32, Row

Floats = NDArray[np.float64]
Position = tuple[float, float, float]

TERRAIN_CELL = 32.0
WALK_CELL = 16.0
MAX_RADIUS = 32.0  # the widest body that walking supports, unless a `Space` is told of a wider one
SLACK = 0.004  # a body may overlap an obstacle this much, because positions are rounded to thousandths


class Shape(IntEnum):
    """Each fills its box of `half_x`, `half_y`, `bottom` and `top`. From CYLINDER on they are circles from above."""

    BOX = 0
    GABLE = 1  # a triangular prism; the ridge runs along its own x axis, at `top`
    CYLINDER = 2
    CONE = 3  # the tip is at `top`
    BALL = 4  # an ellipsoid


class Part(IntEnum):
    """What a solid is to the stairs, wall or building that it was made for."""

    NONE = 0
    TREAD = 1
    WALL = 2
    SILL = 3  # the wall below a window
    LINTEL = 4  # the wall above a door or window
    FLOOR = 5  # its top is the floor of its `storey`
    ROOF = 6  # a gable, or the slab of a flat roof
    PARAPET = 7


class PlacedSolid(Row):
    """A solid where it stands on the map. Its own x axis points along (cos, sin)."""

    x: Float64
    y: Float64
    cos: Float64
    sin: Float64
    half_x: Float64
    half_y: Float64
    bottom: Float64
    top: Float64
    group: Int32  # shared by the parts of one prop
    shape: Int8
    look: Int8  # an index into LOOKS
    foliage: Bool
    breakable: Bool
    walkable: Bool  # its top is a floor
    part: Int8  # a Part
    storey: Int8  # in a building: 0 on the ground, and one more than the top storey for the roof
    building: Int16 = -1  # an index into `Layout.buildings`
    depth: Float64  # of foliage: how much of it stops a ray


class Obstacle(Row):
    """What stops feet, from above: a rectangle grown by `rounding`. That covers boxes, circles and line segments."""

    x: Float64
    y: Float64
    cos: Float64
    sin: Float64
    half_x: Float64
    half_y: Float64
    rounding: Float64


class LayoutError(ValueError):
    """A map cannot be built. `path` leads from the map to the key at fault, such as ("props", 3, "prop")."""

    def __init__(self, message: str, path: tuple[str | int, ...] = ()) -> None:
        super().__init__(message)
        self.path = path
