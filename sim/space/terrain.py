"""The ground of a map: its heights, its paint, and where it is too steep."""

import math
from collections.abc import Iterable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from sim.space.plane import Bounds, area_bounds, area_depth, area_distance, box_distance, random_shares, smoothstep
from sim.space.shapes import TERRAIN_CELL, Floats, LayoutError
from sim.specs.map import Map, MapArea, Ramp

Feature = TypeVar("Feature", bound=MapArea | Ramp)

MAX_SHAPING = 10**8  # cells visited in laying hills, plateaus and paint: a few seconds' work
_HEIGHT_STEP = 1 / 64  # heights are exact in 32-bit floats, and the same on every platform


def with_twins(spec: Map, features: Iterable[Feature]) -> list[Feature]:
    """The features, each followed on a mirrored map by its twin, unless it is its own."""
    width, length = spec.size
    result: list[Any] = []
    for feature in features:
        result.append(feature)
        if spec.mirror:
            points = tuple((width - x, length - y) for x, y in feature.points)
            at = feature.at if isinstance(feature, MapArea) else None
            twin_at = {"at": (width - at[0], length - at[1])} if at else {}
            if points != feature.points[::-1] or at != twin_at.get("at"):
                result.append(feature.model_copy(update={"points": points, **twin_at}))
    return result


def build_heights(spec: Map) -> Floats:
    """The height at every corner [i, j] of the terrain's cells."""
    _limit_shaping(spec)
    xs, ys = (np.arange(0, side + TERRAIN_CELL, TERRAIN_CELL, dtype=np.float64) for side in spec.size)
    heights = _image_heights(spec, xs, ys) + _bump_heights(spec, xs, ys)
    for hill in with_twins(spec, spec.hills):
        part, x, y = _window(heights, area_bounds(hill))
        part += hill.height * smoothstep(-area_distance(hill, x, y) / area_depth(hill))
    for plateau in with_twins(spec, spec.plateaus):
        part, x, y = _window(heights, area_bounds(plateau, plateau.edge))
        part += (plateau.height - part) * np.clip(1 - area_distance(plateau, x, y) / plateau.edge, 0, 1)
    for ramp in with_twins(spec, spec.ramps):
        _lay_ramp(heights, ramp)
    if spec.mirror:
        heights = (heights + heights[::-1, ::-1]) / 2
    return np.round(heights / _HEIGHT_STEP) * _HEIGHT_STEP


def heights_at(heights: Floats, x: ArrayLike, y: ArrayLike) -> Floats:
    """The ground under points, or at the nearest edge. Each cell is split from south-west to north-east."""
    i, u = _split(np.divide(x, TERRAIN_CELL), heights.shape[0])
    j, v = _split(np.divide(y, TERRAIN_CELL), heights.shape[1])
    first, last = heights[i, j], heights[i + 1, j + 1]
    between = np.where(u > v, heights[i + 1, j], heights[i, j + 1])
    return first + (between - first) * np.maximum(u, v) + (last - between) * np.minimum(u, v)


def blend(grid: Floats, column: ArrayLike, row: ArrayLike) -> Floats:
    """Bilinear interpolation at fractional indexes, which stop at the grid's edge."""
    (i, u), (j, v) = _split(column, grid.shape[0]), _split(row, grid.shape[1])
    return (grid[i, j] * (1 - u) + grid[i + 1, j] * u) * (1 - v) + (
        grid[i, j + 1] * (1 - u) + grid[i + 1, j + 1] * u
    ) * v


def steepness(heights: Floats, max_slope: float) -> Floats:
    """Per cell, from -1 (level) through 0 (the steepest that can be walked) to 1."""
    east, north = np.diff(heights, axis=0) ** 2, np.diff(heights, axis=1) ** 2
    slope = np.sqrt(np.maximum(east[:, :-1] + north[1:], east[:, 1:] + north[:-1])) / TERRAIN_CELL
    return np.minimum(slope / max_slope - 1, 1)


def water_depth(spec: Map, shape: tuple[int, ...]) -> Floats:
    """Per cell, from -1 (a cell or more from deep water) through 0 (its shore) to 1."""
    depth = np.full(shape, -1.0)
    for paint in with_twins(spec, spec.paint):
        part, x, y = _window(depth, area_bounds(paint, TERRAIN_CELL), offset=0.5)
        outside = np.clip(area_distance(paint, x, y) / TERRAIN_CELL, -1, 1)
        part[:] = np.maximum(part, -outside) if paint.look == "deep_water" else np.minimum(part, outside)
    return depth


def _limit_shaping(spec: Map) -> None:
    visits = 0.0
    for section in ("hills", "plateaus", "paint"):
        for index, area in enumerate(getattr(spec, section)):
            west, south, east, north = np.clip(area_bounds(area, getattr(area, "edge", 0)), 0, spec.size * 2)
            visits += (east - west) * (north - south) / TERRAIN_CELL**2 * max(len(area.points), 1) * (1 + spec.mirror)
            if visits > MAX_SHAPING:
                raise LayoutError("the map has too many large areas; use fewer, or fewer `points`", (section, index))


def _split(index: ArrayLike, count: int) -> tuple[np.ndarray, Floats]:
    held = np.minimum(np.maximum(index, 0), count - 1)
    whole = np.minimum(held.astype(np.int64), count - 2)
    return whole, held - whole


def _window(grid: Floats, bounds: Bounds, offset: float = 0) -> tuple[Floats, Floats, Floats]:
    """A view of the part of a grid within bounds, and its coordinates."""
    west, south, east, north = (max(0, math.floor(edge / TERRAIN_CELL)) for edge in bounds)
    part = grid[west : east + 2, south : north + 2]
    x = (np.arange(part.shape[0]) + west + offset) * TERRAIN_CELL
    y = (np.arange(part.shape[1]) + south + offset) * TERRAIN_CELL
    return part, x[:, None], y[None, :]


def _image_heights(spec: Map, xs: Floats, ys: Floats) -> Floats:
    if spec.image is None:
        return np.zeros((len(xs), len(ys)))
    if not spec.image.pixels:
        raise LayoutError(f"the picture {spec.image.file!r} has not been read", ("image", "file"))
    pixels = np.array(spec.image.pixels, dtype=np.float64)[::-1].T
    columns, rows = xs / spec.size[0] * (pixels.shape[0] - 1), ys / spec.size[1] * (pixels.shape[1] - 1)
    padded = np.pad(pixels, (0, 1), mode="edge")  # a picture may be one pixel wide
    return blend(padded, columns[:, None], rows[None, :]) * spec.image.height / 255


def _bump_heights(spec: Map, xs: Floats, ys: Floats) -> Floats | float:
    if spec.bumps is None:
        return 0.0
    columns, rows = (side // 1 + smoothstep(side % 1) for side in (xs / spec.bumps.spacing, ys / spec.bumps.spacing))
    shape = int(columns[-1]) + 2, int(rows[-1]) + 2
    samples = random_shares(spec.bumps.seed, 0, shape[0] * shape[1]).reshape(shape) * 2 - 1
    return blend(samples, columns[:, None], rows[None, :]) * spec.bumps.height


def _lay_ramp(heights: Floats, ramp: Ramp) -> None:
    (ax, ay), (bx, by) = ramp.points
    low, high = heights_at(heights, (ax, bx), (ay, by))
    length = math.dist(*ramp.points)
    cos, sin = (bx - ax) / length, (by - ay) / length
    reach = ramp.width / 2 + ramp.edge
    part, x, y = _window(heights, (min(ax, bx) - reach, min(ay, by) - reach, max(ax, bx) + reach, max(ay, by) + reach))
    slope = low + (high - low) * np.clip(((x - ax) * cos + (y - ay) * sin) / length, 0, 1)
    outside = box_distance(x - (ax + bx) / 2, y - (ay + by) / 2, cos, sin, length / 2, ramp.width / 2)
    part += (slope - part) * np.clip(1 - outside / ramp.edge, 0, 1)
