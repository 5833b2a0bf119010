"""What makes plain boxes read as a house: frames round its openings, shutters, ivy, and ladders."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from asharena.game.scene import trim
from asharena.game.scene.faces import Face, angular_faces
from asharena.game.scene.floors import Floors
from asharena.game.scene.outlines import covers, on_map
from asharena.game.scene.trim import OAK, STONE, TEAL, TIMBER, TrimPiece, oblong, patch
from sim.space.fixtures import PlacedBuilding, PlacedLink, PlacedOpening
from sim.space.layout import Layout, Shape
from sim.space.shapes import Part, PlacedSolid

WALL_PARTS = (Part.WALL, Part.SILL, Part.LINTEL, Part.PARAPET)
FRAME, PROUD = 5.0, 1.2  # a frame's width, and how far it stands out of the wall
SHUTTER = 15.0
IVY_WIDTH = 44.0
LADDER_WIDTH, RUNG_SPACING, HAND_HOLD = 26.0, 15.0, 26.0
ARMS_LENGTH = 15.0  # from a climber's middle to the rungs
FLOWERS = ("e2553c", "6c9e54", "f0b840", "5f9c52", "f08a9c", "7fb255")


class WallPiece(NamedTuple):
    """How a piece lies in its wall, so that the pattern runs on and no seam is inked. Sides are along its own y."""

    foot: float
    head: float
    joined: tuple[bool, bool]  # at its first and its last end
    indoors: tuple[bool, bool]  # on its two sides


class Fitting(NamedTuple):
    """Pieces modelled as `trim` does, how they are turned and then moved, and the solid that they go with."""

    solid: int
    pieces: tuple[TrimPiece, ...]
    turn: np.ndarray
    place: tuple[float, float, float]


def wall_pieces(layout: Layout) -> dict[int, WallPiece]:
    """By solid. A map without doors or windows has none."""
    if not layout.openings and not layout.buildings:
        return {}
    indices = np.flatnonzero(np.isin(layout.solids["part"], WALL_PARTS) & ~layout.solids["foliage"])
    walls, pieces = layout.solids[indices], {}
    for index, wall in zip(indices.tolist(), walls, strict=True):
        beyond = 1 + 0.5 / wall.half_x
        x, y = on_map(wall, [(-beyond, 0), (beyond, 0)]).T
        in_line = np.abs(walls["cos"] * wall.cos + walls["sin"] * wall.sin) > 0.999
        beside = in_line & (walls["bottom"] < wall.top - 1) & (walls["top"] > wall.bottom + 1)
        met = covers(walls[beside], x, y)
        run = walls[beside][met.any(axis=0) & (walls[beside]["part"] == Part.WALL)]
        foot, head = wall.bottom, wall.top
        if wall.part in (Part.SILL, Part.LINTEL) and len(run):
            foot, head = run[0].bottom, run[0].top
        first, last = (bool(end.any()) for end in met)
        pieces[index] = WallPiece(foot, head, (first, last), _sides_indoors(layout, wall))
    return pieces


def fittings(layout: Layout) -> Iterator[Fitting]:
    """The frames of every door and window, and the ivy and gable windows of every building."""
    for opening in layout.openings:
        lintel = layout.solids[opening.lintel]
        indoors = _sides_indoors(layout, lintel)
        has_shutters = indoors[0] != indoors[1] and not opening.is_door
        pieces = _frame(*_measures(opening), opening.is_door, has_shutters)
        yield Fitting(opening.lintel, pieces, _turn(lintel, indoors[0]), (opening.x, opening.y, opening.bottom))
    for number, building in enumerate(layout.buildings):
        yield from _ornaments(layout, number, building)


def ladder(link: PlacedLink, floors: Floors) -> list[TrimPiece]:
    """Two rails and their rungs, on the map, against the edge of the upper floor."""
    (x, y), way = ladder_place(link, floors)
    height, half = link.head[2] - link.foot[2], LADDER_WIDTH / 2
    bars = [(side * half, -4.0, 1.7, 1.7, height + HAND_HOLD, TIMBER) for side in (-1, 1)]
    bars += [(0.0, z, half, 1.1, 2.6, OAK) for z in np.arange(height, 6, -RUNG_SPACING).tolist()]
    turn = np.array([[way[1], -way[0], 0], [way[0], way[1], 0], [0, 0, 1]])
    return [
        piece._replace(face=_moved(piece.face, turn, (x, y, link.foot[2])))
        for across, z, half_x, half_y, tall, colour in bars
        for piece in _bar(across, z, half_x, half_y, tall, colour)
    ]


def ladder_place(link: PlacedLink, floors: Floors) -> tuple[tuple[float, float], tuple[float, float]]:
    """Where a ladder's middle is, and the way that its climber faces, as (east, north)."""
    (x, y, _), (head_x, head_y, top) = link.foot, link.head
    apart = math.hypot(head_x - x, head_y - y)
    east, north = ((head_x - x) / apart, (head_y - y) / apart) if apart > 1 else (0.0, 1.0)
    outs = np.arange(0, apart, 2).tolist()
    edge = next((out for out in outs if floors.under(x + east * out, y + north * out, top + 1) > top - 1), apart)
    out = max(edge - 4, ARMS_LENGTH if edge < 1 else 0)
    return (x + east * out, y + north * out), (east, north)


def _measures(opening: PlacedOpening) -> tuple[float, float, float]:
    return round(opening.half_x, 1), round(opening.half_y, 1), round(opening.top - opening.bottom, 1)


def _sides_indoors(layout: Layout, wall: PlacedSolid) -> tuple[bool, bool]:
    if wall.building < 0 or wall.part == Part.PARAPET:
        return False, False
    house, beyond = layout.buildings[wall.building], 1 + 2 / wall.half_y
    east, north = (on_map(wall, [(0, -beyond), (0, beyond)]) - (house.x, house.y)).T
    along, across = east * house.cos + north * house.sin, north * house.cos - east * house.sin
    first, second = ((np.abs(along) < house.half_x) & (np.abs(across) < house.half_y)).tolist()
    return first, second


def _turn(wall: PlacedSolid, about: bool) -> np.ndarray:
    """From a wall that faces south to this one's first side, or if `about` to its second."""
    cos, sin = (-wall.cos, -wall.sin) if about else (wall.cos, wall.sin)
    return np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])


def _moved(face: Face, turn: np.ndarray, place: tuple[float, float, float]) -> Face:
    return face._replace(points=face.points @ turn + place, normals=face.normals @ turn)


def _bar(x: float, z: float, half_x: float, half_y: float, height: float, colour: str) -> Iterator[TrimPiece]:
    for face in angular_faces(Shape.BOX, half_x, half_y, height):
        yield TrimPiece(_moved(face, np.eye(3), (x, 0, z)), colour)


@lru_cache(maxsize=64)
def _frame(half: float, depth: float, height: float, is_door: bool, has_shutters: bool) -> tuple[TrimPiece, ...]:
    """It lines the opening, whose middle is at the origin, and so hides nothing that the wall does not."""
    colour, deep, middle = TEAL if is_door else TIMBER, depth + PROUD, half + FRAME / 2 - 0.4
    pieces = [piece for side in (-1, 1) for piece in _bar(side * middle, 0, FRAME / 2, deep, height, colour)]
    pieces += _bar(0, height - 0.4, half + FRAME + 3, deep + 0.4, FRAME + 1, colour)
    if not is_door:
        pieces += _bar(0, 0.4 - FRAME, half + FRAME + 2, deep + 1.5, FRAME, STONE)
    if has_shutters:
        outer = half + FRAME
        flat = [
            patch(oblong(left, 1, left + SHUTTER, height - 1), 2, TEAL, "planks") for left in (-outer - SHUTTER, outer)
        ]
        flat.append(patch(oblong(5 - half, -17, half - 5, -9), 2, OAK, "planks"))
        for count, x in enumerate(np.arange(9 - half, half - 7, 6).tolist()):
            flat.append(patch(trim.circle(3.6, x, -8.5 + count % 2, 6), 3 + count % 2, FLOWERS[count % len(FLOWERS)]))
        pieces += [piece._replace(face=_moved(piece.face, np.eye(3), (0, -depth, 0))) for piece in flat]
    return tuple(pieces)


def _ornaments(layout: Layout, number: int, building: PlacedBuilding) -> Iterator[Fitting]:
    solids, ivy_left = layout.solids, 2
    indices = np.flatnonzero(solids["building"] == number).tolist()
    for index in np.random.default_rng(number).permutation(indices).tolist():
        solid = solids[index]
        indoors = _sides_indoors(layout, solid)
        is_bare = solid.part == Part.WALL and solid.storey == 0 and solid.half_x > IVY_WIDTH / 2 + SHUTTER / 2
        if ivy_left and is_bare and indoors[0] != indoors[1]:
            ivy_left -= 1
            x, y = on_map(solid, (0, 1 if indoors[0] else -1)).tolist()
            yield Fitting(index, trim.pieces("ivy"), _turn(solid, indoors[0]), (x, y, building.floors[0]))
        if solid.shape == Shape.GABLE and solid.top - solid.bottom >= 64:
            for end in (-1, 1):
                x, y = on_map(solid, (end, 0)).tolist()
                facing = math.degrees(math.atan2(end * solid.cos, end * solid.sin))
                yield Fitting(index, trim.pieces("slit"), trim.turning(facing - 180), (x, y, solid.bottom + 14))
