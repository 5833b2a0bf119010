"""The rows and measures that a layout hands to kernels and to the renderer."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Rows = NDArray[np.void]

TERRAIN_CELL = 32.0
WALK_CELL = 16.0
MAX_RADIUS = 32.0  # the widest body that walking supports
SLACK = 0.004  # a body may overlap an obstacle this much, because positions are rounded to thousandths


class Shape(IntEnum):
    """Each fills its box of `half_x`, `half_y`, `bottom` and `top`. From CYLINDER on they are circles from above."""

    BOX = 0
    GABLE = 1  # a triangular prism; the ridge runs along its own x axis, at `top`
    CYLINDER = 2
    CONE = 3  # the tip is at `top`
    BALL = 4  # an ellipsoid


# A solid's own x axis points along (cos, sin). `look` indexes LOOKS. The parts of one prop share a `group`.
SOLID = np.dtype(
    [(name, np.float64) for name in ("x", "y", "cos", "sin", "half_x", "half_y", "bottom", "top")]
    + [("group", np.int32), ("shape", np.uint8), ("look", np.uint8), ("foliage", np.bool_), ("breakable", np.bool_)]
)

# What stops feet, seen from above: a rectangle grown by `rounding`. That covers boxes, circles and line segments.
OBSTACLE = np.dtype([(name, np.float64) for name in ("x", "y", "cos", "sin", "half_x", "half_y", "rounding")])


class LayoutError(ValueError):
    """A map cannot be built. `path` leads from the map to the key at fault, such as ("props", 3, "prop")."""

    def __init__(self, message: str, path: tuple[str | int, ...] = ()) -> None:
        super().__init__(message)
        self.path = path
