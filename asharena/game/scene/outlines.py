"""Solids as seen from above, and the boxes round them."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sim.core.rows import Rows
from sim.space.layout import Shape
from sim.space.shapes import PlacedSolid

SIDES = 16  # of a round outline


def own_axes(solids: Rows[PlacedSolid], x: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """By [point, solid], where points lie along and across each solid, from its centre."""
    east, north = np.reshape(x, (-1, 1)) - solids["x"], np.reshape(y, (-1, 1)) - solids["y"]
    return east * solids["cos"] + north * solids["sin"], north * solids["cos"] - east * solids["sin"]


def covers(solids: Rows[PlacedSolid], x: ArrayLike, y: ArrayLike, margin: float = 0.0) -> NDArray[np.bool_]:
    """By [point, solid], whether a point is within `margin` of a solid's outline, or inside it."""
    along, across = own_axes(solids, x, y)
    half_x, is_round = solids["half_x"] + margin, solids["shape"] >= Shape.CYLINDER
    in_box = (np.abs(along) <= half_x) & (np.abs(across) <= solids["half_y"] + margin)
    return in_box & (~is_round | (np.hypot(along, across) <= half_x)) if is_round.any() else in_box


def on_map(solid: PlacedSolid, shares: ArrayLike) -> np.ndarray:
    """Points given as shares of a solid's half length and half width, as rows of (x, y)."""
    axes = [[solid.cos, solid.sin], [-solid.sin, solid.cos]]
    return np.multiply(shares, (solid.half_x, solid.half_y)) @ axes + (solid.x, solid.y)


def corners(solid: PlacedSolid) -> np.ndarray:
    """The outline, anticlockwise."""
    if solid.shape < Shape.CYLINDER:
        return on_map(solid, [(-1, -1), (1, -1), (1, 1), (-1, 1)])
    turn = np.arange(SIDES) * 2 * np.pi / SIDES
    return on_map(solid, np.c_[np.cos(turn), np.sin(turn)])


def crossings(
    solids: Rows[PlacedSolid], start: ArrayLike, end: ArrayLike, margin: float = 0.0
) -> tuple[np.ndarray, np.ndarray]:
    """The shares of a line at which it enters and leaves each solid's box. If it misses, it leaves first."""
    x, y, z = np.array([start, end], float).T
    middle = (solids["top"] + solids["bottom"]) / 2
    first, last = np.stack([*own_axes(solids, x, y), z[:, None] - middle], axis=1)
    halves = np.array([solids["half_x"], solids["half_y"], solids["top"] - middle]) + margin
    way = np.where(np.abs(last - first) < 1e-9, 1e-9, last - first)
    one, other = (-halves - first) / way, (halves - first) / way
    return np.maximum(np.minimum(one, other).max(axis=0), 0), np.minimum(np.maximum(one, other).min(axis=0), 1)
