"""A layout's solids, each drawn as exactly the shape that stops a ray (B14)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from panda3d.core import NodePath, Texture

from asharena.game.scene.geometry import Order, draw_in_order, grid_triangles, mesh, texture, unit
from asharena.game.scene.palette import Palette, rgb
from asharena.game.scene.patterns import pattern
from asharena.game.shaders import program
from sim.space.layout import LOOKS, Shape

TOLERANCE = 2.0
"""How far the flat facets of a round shape may stray from it, in units."""

FAR = 1e4
"""The distance to a border that a face does not have."""


@dataclass(frozen=True)
class Material:
    """A pattern and the size of its tile. A `fitted` one is stretched to a whole number of tiles on each face."""

    pattern: str
    tile: float
    colours: tuple[str, ...] = ()
    """One is picked for each prop; with none, the palette's leaves."""
    fitted: bool = False
    top: str | None = None
    """The pattern of level faces, if it differs."""
    end: str | None = None
    """That of a gable's two triangles, which are timber."""


MATERIALS = {
    "stone": Material("masonry", 100, ("d2c8b2", "cbc4b6")),
    "wood": Material("planks", 84, ("b98a58", "ad7f52")),
    "plaster": Material("half_timber", 116, ("f6ead0", "f4dfb8", "f3e0d0"), fitted=True, top="sand"),
    "marble": Material("marble", 64, ("f3eee2",), top="sand"),
    "rock": Material("rock", 130, ("b9b6ae", "b0b0b0", "c0b8a8")),
    "crate": Material("crate", 48, ("d6a868", "c89a5e"), fitted=True),
    "barrel": Material("barrel", 44, ("b67c48",), fitted=True, top="planks"),
    "palisade": Material("stakes", 92, ("ad8256",), fitted=True, top="bark"),
    "hedge": Material("leaves", 70, ("6c9e54",)),
    "leaves": Material("leaves", 150),
    "bark": Material("bark", 56, ("8f6c4e", "836650")),
    "sail": Material("sail", 120, ("f8f0dc",), fitted=True),
    "hull": Material("planks", 120, ("8e5f40",)),
    "roof": Material("shingles", 110, ("d4714c", "c8664c", "d98552"), end="planks"),
    "reeds": Material("reeds", 70, ("b4bc66", "a2b464"), top="leaves"),
    "thatch": Material("thatch", 110, ("dfba6a", "d4ae68"), end="planks"),
    "cloth": Material("awning", 72, ("f8ecd4",), fitted=True),
}
LAYERS = sorted({name for material in MATERIALS.values() for name in (material.pattern, material.top) if name})
LEAFY = [LOOKS.index(look) for look in ("hedge", "leaves", "reeds")]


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
        sides = int(np.clip(2 * np.ceil(np.pi / 2 * np.sqrt(reach / (2 * tolerance))), 8, 64))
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


def faces(solid: np.void, tolerance: float = TOLERANCE) -> Iterator[Face]:
    """The faces of a row of `Layout.solids`, where it stands."""
    shape, half_x, height = solid["shape"], solid["half_x"], solid["top"] - solid["bottom"]
    turn = np.array([[solid["cos"], solid["sin"], 0], [-solid["sin"], solid["cos"], 0], [0, 0, 1]])
    place = np.array([solid["x"], solid["y"], solid["bottom"]])
    is_round = shape >= Shape.CYLINDER
    for face in (
        round_faces(shape, half_x, height, tolerance)
        if is_round
        else angular_faces(shape, half_x, solid["half_y"], height)
    ):
        yield face._replace(points=face.points @ turn + place, normals=face.normals @ turn)


def pattern_places(face: Face, material: Material) -> np.ndarray:
    """Each vertex's place in the array of patterns."""
    is_level = not face.radius and abs(face.normals[0, 2]) > 0.99
    extent = np.maximum(np.ptp(face.spread, axis=0), 1e-6)
    tiles = extent / material.tile
    # A round face must meet itself; a sliver would squash a whole tile.
    whole = (material.fitted & (tiles > 0.4)) | [face.radius > 0, False]
    tiles = np.where(whole, np.maximum(np.round(tiles), 1), tiles)
    layer = LAYERS.index(
        (material.top if is_level else material.end if len(face.points) == 3 else None) or material.pattern
    )
    return np.c_[face.spread * tiles / extent, np.full(len(face.points), layer)]


def vertex_rows(solid: np.void, face: Face, palette: Palette) -> np.ndarray:
    """Position, normal, colour and radius, pattern place and borders, side by side."""
    material = MATERIALS[LOOKS[solid["look"]]]
    choices = (
        MATERIALS["wood"].colours if material.end and len(face.points) == 3 else material.colours or palette.leaves
    )
    pick = int(solid["group"]) * 2654435761 >> 8
    colour = np.array(rgb(choices[pick % len(choices)]))
    rise = (face.points[:, 2:] - solid["bottom"]) / (solid["top"] - solid["bottom"])
    low, high = ((0.9, 0.9, 0.92), (1.02, 1.02, 1.0)) if material.colours else ((0.74, 0.84, 0.98), (1.16, 1.1, 0.95))
    wash = colour * (np.array(low) * (1 - rise) + np.array(high) * rise)
    radius = np.full((len(rise), 1), face.radius)
    return np.hstack([face.points, face.normals, wash, radius, pattern_places(face, material), face.borders])


@cache
def pattern_array() -> Texture:
    """Every pattern that a solid can have."""
    return texture("patterns", np.array([pattern(name) for name in LAYERS]), tiled=True)


class Solids:
    """Solids batched into a few nodes, under `root`. Any of them can be taken away and put back."""

    def __init__(self, solids: np.ndarray, palette: Palette, pieces: int, tolerance: float = TOLERANCE) -> None:
        self.root = NodePath("solids")
        self.root.set_shader_input("patterns", pattern_array())
        draw_in_order(self.root, Order.STANDING)
        self._pieces = pieces
        self._leafy = solids["foliage"] | np.isin(solids["look"], LEAFY)
        rows, triangles, owners, count = [np.empty((0, 17))], [np.empty((0, 3), int)], [], 0
        for index, solid in enumerate(solids):
            for face in faces(solid, tolerance):
                rows.append(vertex_rows(solid, face, palette))
                triangles.append(face.triangles + count)
                owners += [index] * len(face.triangles)
                count += len(face.points)
        self._rows, self._triangles, self._owners = np.vstack(rows), np.vstack(triangles), np.array(owners, int)
        self.show_all_but(frozenset())

    def show_all_but(self, removed: frozenset[int]) -> None:
        """Draw every solid except those with the given indices."""
        self.removed = removed
        self.root.node().remove_all_children()
        standing = ~np.isin(self._owners, list(removed))
        vertex, normal, colour, layer, edges = np.split(self._rows, [3, 6, 10, 13], axis=1)
        for is_leafy, shader in ((False, program("solid")), (True, program("solid", "LEAFY"))):
            triangles = self._triangles[standing & (self._leafy[self._owners] == is_leafy)]
            batch = mesh(
                "batch", triangles, vertex, self._pieces, normal=normal, color=colour, layer=layer, edges=edges
            )
            batch.set_shader(shader)
            batch.reparent_to(self.root)
