"""Doors, wheels, rigging and ivy: what makes a prop's plain solids read as a house or a ship.

Each piece is modelled on a wall that faces south, with x to the right and z up. It lies flat on the wall, or is too
thin to hide anyone.
"""

import cmath
import math
import random
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from asharena.game.scene.faces import FAR, Face, flat, round_faces
from asharena.game.scene.geometry import unit
from sim.space.layout import PlacedProp, Shape
from sim.specs.map import Trim, TrimLook

Outline = Sequence[tuple[float, float]]
Point = tuple[float, float, float]

LAYER = 0.35  # how far each coat stands proud of the one below
TIMBER, OAK, IRON, DARK, STONE = "8a6444", "c08a55", "57525a", "4a3c40", "e0d8c4"
TEAL, OCHRE, PLUM, LINEN = "5b9c98", "eebb4e", "96588c", "fbf1da"
IVY_LEAF = (-1.2j, 0.4 - 0.4j, 1 - 0.15j, 0.55 + 0.7j, 0.45j, -0.55 + 0.7j, -1 - 0.15j, -0.4 - 0.4j)
LEAVES = ("5f9c52", "7fb255", "4f8a5a", "9cbe58")


class TrimPiece(NamedTuple):
    face: Face
    colour: str
    pattern: str = "sand"


def patch(outline: Outline, layer: int, colour: str, pattern: str = "sand") -> TrimPiece:
    """An inked shape on the wall. Its outline runs anticlockwise, in view of its middle."""
    corners = np.array(outline, float)
    middle, count = corners.mean(axis=0), len(corners)
    spread = np.stack([corners, np.roll(corners, -1, axis=0), np.tile(middle, (count, 1))], axis=1)
    along, inward = unit(spread[:, 1] - corners), middle - corners
    borders = np.full((count, 3, 4), FAR)
    borders[..., 0] = np.outer(along[:, 0] * inward[:, 1] - along[:, 1] * inward[:, 0], (0, 0, 1))
    x, z = spread.reshape(-1, 2).T
    points, normals = np.c_[x, 0 * x - LAYER * layer, z], np.tile((0.0, -1, 0), (len(x), 1))
    face = Face(np.arange(len(x)).reshape(-1, 3), points, normals, np.c_[z, x], borders.reshape(-1, 4))
    return TrimPiece(face, colour, pattern)


def oblong(left: float, bottom: float, right: float, top: float) -> Outline:
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def circle(radius: float, x: float = 0, z: float = 0, sides: int = 12) -> Outline:
    return [(x + radius * math.cos(a), z + radius * math.sin(a)) for a in np.arange(sides) * 2 * np.pi / sides]


def arched(half: float, height: float) -> Outline:
    crown = [(half * math.cos(a), height - half * 0.7 * (1 - math.sin(a))) for a in np.linspace(0, np.pi, 7)]
    return [(-half, -6), (half, -6), *crown]


def beam(start: tuple[float, float], end: tuple[float, float], width: float) -> Outline:
    (ax, az), (bx, bz) = start, end
    dx, dz = unit(np.array([az - bz, bx - ax], float)) * width / 2
    return [(ax - dx, az - dz), (bx - dx, bz - dz), (bx + dx, bz + dz), (ax + dx, az + dz)]


def cloth(corners: Sequence[Point], colour: str) -> Iterator[TrimPiece]:
    """A triangle or rectangle in the air, seen from both sides."""
    yield TrimPiece(flat(*corners), colour)
    yield TrimPiece(flat(*corners[::-1]), colour)


def rope(start: Point, end: Point, width: float = 1.3) -> Iterator[TrimPiece]:
    """Two crossed strips."""
    first, last = np.array(start), np.array(end)
    aside = unit(np.cross(last - first, (0.3, 1, 0.1)))
    for way in (aside * width / 2, unit(np.cross(last - first, aside)) * width / 2):
        yield from cloth([tuple(corner) for corner in (first - way, first + way, last + way, last - way)], TIMBER)


def door() -> Iterator[TrimPiece]:
    yield patch(arched(24, 82), 1, STONE)
    yield patch(arched(18, 76), 2, TEAL, "planks")
    for height in (14, 52):
        yield patch(oblong(-18, height, 4, height + 3.5), 3, IRON)
    yield patch(circle(3, 11, 34, 6), 3, OCHRE)


def gate() -> Iterator[TrimPiece]:
    yield patch(oblong(-60, -6, 60, 90), 1, TIMBER)
    for left in (-54, 0):
        yield patch(oblong(left, -6, left + 54, 84), 2, "c8664c", "planks")
        yield patch(beam((left + 4, 4), (left + 50, 80), 6), 3, LINEN)
        yield patch(beam((left + 4, 80), (left + 50, 4), 6), 4, LINEN)


def window() -> Iterator[TrimPiece]:
    yield patch(oblong(-12, 0, 12, 30), 1, DARK)
    yield patch(oblong(-16, -4, 16, 0), 2, STONE)
    for left in (-24, 12):
        yield patch(oblong(left, 0, left + 12, 30), 2, TEAL, "planks")


def slit() -> Iterator[TrimPiece]:
    yield patch(arched(9, 34), 1, STONE)
    yield patch(arched(4.5, 29), 2, DARK)


def flap() -> Iterator[TrimPiece]:
    yield patch([(-22, -4), (22, -4), (0, 66)], 1, DARK)
    yield patch([(-32, -4), (-14, 18), (0, 66), (-22, 24)], 2, LINEN)
    yield patch([(32, -4), (22, 24), (0, 66), (14, 18)], 2, LINEN)


def wheel() -> Iterator[TrimPiece]:
    yield patch(circle(19, z=18, sides=14), 2, OAK)
    yield patch(circle(14.5, z=18, sides=14), 3, "6e5440")
    rim = circle(15, z=18, sides=8)
    for spoke in range(4):
        yield patch(beam(rim[spoke], rim[spoke + 4], 3), 4, OAK)
    yield patch(circle(4.5, z=18, sides=6), 5, IRON)


def shields() -> Iterator[TrimPiece]:
    for index, colour in enumerate((OCHRE, TEAL, LINEN, PLUM, OCHRE, TEAL, LINEN)):
        yield patch(circle(15, 42 * (index - 3)), 2, colour)
        yield patch(circle(4.5, 42 * (index - 3), sides=6), 3, IRON)


def banner() -> Iterator[TrimPiece]:
    yield patch([(-17, -66), (0, -82), (17, -66), (17, 0), (-17, 0)], 2, PLUM)
    yield patch([(0, -56), (11, -36), (0, -16), (-11, -36)], 3, OCHRE)
    yield patch(oblong(-21, -2, 21, 2), 3, OAK)


def ivy() -> Iterator[TrimPiece]:
    chance = random.Random("ivy")
    for leaf in range(44):
        rise = (leaf / 44) ** 1.3
        x = chance.uniform(-14, 14) * (1 - 0.75 * rise) + 4 * math.sin(7 * rise)
        blade = cmath.rect(chance.uniform(4.6, 6.2) - 1.8 * rise, chance.uniform(-0.9, 0.9))
        corners = (complex(x, 78 * rise) + blade * corner for corner in IVY_LEAF)
        yield patch([(corner.real, corner.imag) for corner in corners], 1 + leaf % 5, chance.choice(LEAVES))


def wares() -> Iterator[TrimPiece]:
    for heap, colour in enumerate(("e2553c", "f0b840", "9cc653", "9a5c9e")):
        for x, y in ((-5, -5), (5, -4), (0, 5)):
            for face in round_faces(Shape.BALL, 5.5, 10, 99):
                yield TrimPiece(face._replace(points=np.add(face.points, (24 * heap - 36 + x, y, -4))), colour)


def pennant() -> Iterator[TrimPiece]:
    yield from rope((0, 0, -4), (0, 0, 34), 2)
    yield from cloth([(0, 0, 20), (44, 0, 25), (0, 0, 34)], OCHRE)


def rigging() -> Iterator[TrimPiece]:
    """From a masthead, down to the rails of a hull that lies east to west."""
    for x, y in ((225, 0), (-250, 0), *((x, y) for x in (-30, -62, -94) for y in (-68, 68))):
        yield from rope((0, 0, 0), (x, y, -290 if x < -200 else -324))


LOOKS: dict[TrimLook, Callable[[], Iterator[TrimPiece]]] = {
    "door": door, "gate": gate, "window": window, "slit": slit, "flap": flap, "wheel": wheel, "shields": shields,
    "banner": banner, "ivy": ivy, "wares": wares, "pennant": pennant, "rigging": rigging,
}  # fmt: skip


@cache
def pieces(look: TrimLook) -> tuple[TrimPiece, ...]:
    return tuple(LOOKS[look]())


def turning(degrees: float) -> np.ndarray:
    """Rows of points times this are turned clockwise."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def setting(trim: Trim, standing: PlacedProp, ground: float) -> tuple[np.ndarray, float, np.ndarray]:
    """How a piece is turned, enlarged and then moved, to be on a prop where that stands."""
    place = np.array([*trim.at, trim.lift]) @ turning(standing.angle) * standing.scale
    turn = turning(standing.angle + trim.facing - 180)
    return turn, standing.scale * trim.scale, np.add(place, (standing.x, standing.y, ground))
