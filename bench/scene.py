"""The scene that rays are measured and checked on, and the same scene as triangles for other engines."""

import math

import numpy as np
from numpy.typing import NDArray

from sim.space.layout import Layout, Shape, build_layout
from sim.space.shapes import TERRAIN_CELL, Floats, PlacedSolid
from sim.space.terrain import heights_at
from sim.specs.map import Map

Mesh = tuple[Floats, NDArray[np.int64]]

SIDE = 4096
SOLIDS = 600
ROUND_SIDES = 32


def rolling_scene(times: int = 1, seed: int = 1, shapes: tuple[str, ...] = ("box", "box", "cylinder")) -> Layout:
    """Rolling ground 4,096 units a side with 600 solids, or `times` the area with `times` the solids."""
    random = np.random.default_rng(seed)
    side = round(SIDE * math.sqrt(times) / TERRAIN_CELL) * TERRAIN_CELL
    solids = []
    for shape in random.choice(shapes, SOLIDS * times):
        width, length = random.uniform(16, 80), random.uniform(12, 40)
        size = (width, length) if shape in ("box", "gable") else (length, length)
        at, angle = tuple(random.uniform(0, side, 2)), random.uniform(0, 180)
        solids.append({"shape": str(shape), "at": at, "size": (*size, random.uniform(24, 90)), "angle": angle})
    spec = {"size": (side, side), "bumps": {"height": 32, "spacing": 900, "seed": seed}, "solids": solids}
    return build_layout(Map.model_validate(spec), {})


def sightings(layout: Layout, count: int, seed: int = 2) -> Floats:
    """Rows of a watcher's feet and a body's feet, 300 to 2,000 units apart on the map."""
    random = np.random.default_rng(seed)
    watcher = random.uniform(32, np.subtract(layout.size, 32), (4 * count + 64, 2))
    bearing, distance = random.uniform(0, 2 * math.pi, len(watcher)), random.uniform(300, 2000, len(watcher))
    heading = np.column_stack([np.cos(bearing), np.sin(bearing)]) * distance[:, None]
    # A pair that leaves the map is turned round rather than dropped, so that lengths do not depend on its size.
    body = watcher + np.where(
        np.abs(watcher + heading - np.divide(layout.size, 2)) < np.divide(layout.size, 2) - 32, heading, -heading
    )
    kept = np.flatnonzero(((body >= 32) & (body <= np.subtract(layout.size, 32))).all(axis=1))[:count]
    return np.column_stack(
        [part for at in (watcher[kept], body[kept]) for part in (at, heights_at(layout.heights, *at.T))]
    )


def triangles(layout: Layout, round_sides: int = ROUND_SIDES) -> Mesh:
    """Vertices and triangles of the ground and of every solid."""
    meshes = [ground_mesh(layout.heights), *(_solid_mesh(solid, round_sides) for solid in layout.solids)]
    starts = np.cumsum([0] + [len(vertices) for vertices, _ in meshes])
    faces = [faces + start for (_, faces), start in zip(meshes, starts, strict=False)]
    return np.concatenate([vertices for vertices, _ in meshes]), np.concatenate(faces)


def ground_mesh(heights: Floats) -> Mesh:
    x, y = np.indices(heights.shape) * TERRAIN_CELL
    return np.column_stack([x.ravel(), y.ravel(), heights.ravel()]), _quads(heights.shape)


def _quads(shape: tuple[int, ...]) -> NDArray[np.int64]:
    index = np.arange(shape[0] * shape[1]).reshape(shape)
    own, east, north, far = index[:-1, :-1], index[1:, :-1], index[:-1, 1:], index[1:, 1:]
    return np.stack([own, east, far, own, far, north], axis=-1).reshape(-1, 3)


def _solid_mesh(solid: PlacedSolid, round_sides: int) -> Mesh:
    """Rings from bottom to top, each scaled in x and y, closed by a fan at either end."""
    if solid.shape >= Shape.CYLINDER:
        turn = np.linspace(0, 2 * math.pi, round_sides + 1)
        ring = np.column_stack([np.cos(turn), np.sin(turn)])
    else:
        ring = np.array([(1.0, 1), (-1, 1), (-1, -1), (1, -1), (1, 1)])
    tilt = np.linspace(0, math.pi, round_sides // 2 + 1)
    profile = {
        Shape.GABLE: np.array([(1, 1, 0), (1, 0, 1)]),
        Shape.CONE: np.array([(1, 1, 0), (0, 0, 1)]),
        Shape.BALL: np.column_stack([np.sin(tilt), np.sin(tilt), (1 - np.cos(tilt)) / 2]),
    }.get(Shape(solid.shape), np.array([(1, 1, 0), (1, 1, 1)]))
    along, across = (
        np.outer(profile[:, 0], ring[:, 0]) * solid.half_x,
        np.outer(profile[:, 1], ring[:, 1]) * solid.half_y,
    )
    x = solid.x + along * solid.cos - across * solid.sin
    y = solid.y + along * solid.sin + across * solid.cos
    z = np.repeat(solid.bottom + profile[:, 2] * (solid.top - solid.bottom), len(ring))
    fan = np.array([(0, corner, corner + 1) for corner in range(1, len(ring) - 2)])
    faces = np.concatenate([_quads(x.shape), fan, fan + x.size - len(ring)])
    return np.column_stack([x.ravel(), y.ravel(), z]), faces
