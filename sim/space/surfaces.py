"""What a soldier stands on."""

import numpy as np

from sim.space.layout import Layout
from sim.space.plane import area_distance

_ON_THE_GROUND = 1.0  # feet no higher than this above it


def paint_under(layout: Layout, x: float, y: float, z: float) -> str | None:
    """The topmost paint at a place, or None on bare ground or on a floor above it."""
    if z > layout.height_at(x, y) + _ON_THE_GROUND:
        return None
    east, north = np.array([x]), np.array([y])
    return next((paint.look for paint in reversed(layout.paint) if area_distance(paint, east, north)[0] <= 0), None)
