"""The surface of each shape of solid as triangles: exactly the shape that stops a ray (B14)."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from asharena.game.scene.geometry import grid_triangles, unit
from sim.space.layout import Shape
from sim.space.shapes import PlacedSolid

TOLERANCE = 2.0
"""How far the flat facets of a round shape may stray from it, in units."""

FAR = 1e4
"""The distance to a border that a face does not have."""


class Face(NamedTuple):
    """A flat or round part of a shape, about the middle of its base. Arrays have a row for each vertex."""

    triangles: np.ndarray
    points: np.ndarray
    normals: np.ndarray
    spread: np.ndarray
    """Where each vertex lies when the face is laid flat, in units."""
    borders: np.ndarray
    """How far each vertex is from up to four inked borders."""
    radius: float = 0


def flat(*corners: tuple[float, float, float]) -> Face:
    """A triangle or rectangle, anticlockwise from outside, starting along its lower edge."""
    points = np.array(corners)
    along = unit(np.roll(points, -1, axis=0) - points)
    normal = unit(along[0, [1, 2, 0]] * along[1, [2, 0, 1]] - along[0, [2, 0, 1]] * along[1, [1, 2, 0]])
    inward = along @ np.array([[0, normal[2], -normal[1]], [-normal[2], 0, normal[0]], [normal[1], -normal[0], 0]])
    borders = np.full((len(points), 4), FAR)
    borders[:, : len(points)] = points @ inward.T - (points * inward).sum(axis=1)
    spread = (points - points[0]) @ np.array([along[0], inward[0]]).T
    triangles = np.array([(0, 1, 2), (0, 2, 3)][: len(points) - 2])
    return Face(triangles, points, np.tile(normal, (len(points), 1)), spread, borders)


def spun(profile: np.ndarray, slopes: np.ndarray, sides: int, inked: tuple[bool, bool], radius: float) -> Face:
    """A profile of (radius, height) spun about z, with its normals as (outward, upward). Either end may be inked."""
    angles = np.linspace(0, 2 * np.pi, sides + 1)

    def turned(pairs: np.ndarray) -> np.ndarray:
        x, y = np.outer(np.cos(angles), pairs[:, 0]), np.outer(np.sin(angles), pairs[:, 0])
        return np.c_[x.ravel(), y.ravel(), np.tile(pairs[:, 1], sides + 1)]

    points = turned(profile)
    run = np.tile(np.r_[0, np.cumsum(np.linalg.norm(np.diff(profile, axis=0), axis=1))], sides + 1)
    borders = np.full((len(points), 4), FAR)
    borders[:, :2] = np.where(inked, np.c_[run, run.max() - run], FAR)
    spread = np.c_[np.repeat(angles, len(profile)) * profile[:, 0].max(), run] if radius else points[:, :2]
    triangles = grid_triangles(sides + 1, len(profile))
    on_axis = np.tile(profile[:, 0] < 1e-6, sides + 1)
    return Face(triangles[on_axis[triangles].sum(axis=1) < 2], points, turned(unit(slopes)), spread, borders, radius)


def angular_faces(shape: int, x: float, y: float, z: float) -> Iterator[Face]:
    """The faces of a box or gable with the given half widths and height."""
    base = [(-x, -y), (x, -y), (x, y), (-x, y)]
    yield flat(*((*corner, 0) for corner in base[::-1]))
    if shape == Shape.BOX:
        yield flat(*((*corner, z) for corner in base))
        for start, end in zip(base, base[1:] + base[:1], strict=True):
            yield flat((*start, 0), (*end, 0), (*end, z), (*start, z))
    else:
        for a, b in ((x, y), (-x, -y)):
            yield flat((-a, -b, 0), (a, -b, 0), (a, 0, z), (-a, 0, z))
            yield flat((a, -b, 0), (a, b, 0), (a, 0, z))


def round_faces(shape: int, radius: float, z: float, tolerance: float) -> Iterator[Face]:
    """The faces of a cylinder, cone or ball. Corners stand as far outside the true shape as facets sink inside."""
    if shape == Shape.BALL:
        reach = max(radius, z / 2)
        sides = int(
            np.clip(2 * np.ceil(np.pi / 2 * np.sqrt(reach / (2 * tolerance))), 6 if tolerance > TOLERANCE else 8, 64)
        )
        grown = 1 + (np.pi / sides) ** 2 / 2
        out, up = np.sin(turn := np.linspace(0, np.pi, sides // 2 + 1)), -np.cos(turn)
        profile = np.c_[radius * grown * out, z / 2 * (1 + grown * up)]
        yield spun(profile, np.c_[out / radius, up / (z / 2)], sides, (False, False), min(radius, z / 2))
        return
    sides = int(np.clip(np.ceil(np.pi * np.sqrt(radius / tolerance)), 5 if tolerance > TOLERANCE else 9, 96))
    radius *= 1 + (np.pi / sides) ** 2 / 4
    yield spun(np.array([(0, 0), (radius, 0)]), np.array([(0, -1)] * 2), sides, (False, True), 0)
    if shape == Shape.CYLINDER:
        yield spun(np.array([(radius, 0), (radius, z)]), np.array([(1, 0)] * 2), sides, (True, True), radius)
        yield spun(np.array([(radius, z), (0, z)]), np.array([(0, 1)] * 2), sides, (True, False), 0)
    else:
        profile = np.linspace((radius, 0), (0, z), 3)
        yield spun(profile, np.array([(z, radius)] * 3), sides, (True, False), radius * 0.6)


def faces(solid: PlacedSolid, tolerance: float = TOLERANCE) -> Iterator[Face]:
    """The faces of a row of `Layout.solids`, where it stands."""
    shape, half_x, height = solid.shape, solid.half_x, solid.top - solid.bottom
    turn = np.array([[solid.cos, solid.sin, 0], [-solid.sin, solid.cos, 0], [0, 0, 1]])
    place = np.array([solid.x, solid.y, solid.bottom])
    is_round = shape >= Shape.CYLINDER
    for face in (
        round_faces(shape, half_x, height, tolerance)
        if is_round
        else angular_faces(shape, half_x, solid.half_y, height)
    ):
        yield face._replace(points=face.points @ turn + place, normals=face.normals @ turn)
