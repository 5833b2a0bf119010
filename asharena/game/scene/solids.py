"""A layout's solids, dressed by their looks and batched."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import cast

import numpy as np
from panda3d.core import BitMask32, BoundingSphere, LMatrix4, LODNode, NodePath, Texture

from asharena.game.scene import trim
from asharena.game.scene.cameras import SNAPSHOT, SUN
from asharena.game.scene.clipping import clipped
from asharena.game.scene.faces import FAR, TOLERANCE, Face, faces
from asharena.game.scene.geometry import DrawOrder, districts, draw_in_order, mesh, texture
from asharena.game.scene.joinery import WallPiece, fittings
from asharena.game.scene.outlines import corners, own_axes
from asharena.game.scene.palette import Palette, rgb
from asharena.game.scene.patterns import pattern
from asharena.game.scene.shaders import program
from asharena.game.scene.structures import Cuts, Structure
from sim.core.rows import Rows
from sim.space.layout import LOOKS, Layout, Shape
from sim.space.shapes import Part, PlacedSolid
from sim.specs.map import TrimLook

Mesh = tuple[np.ndarray, np.ndarray]
"""Rows of vertices, and their triangles."""

TRIM_TILE = 60.0
FLOOR_TILE = 150.0
MOST_KEPT_CUTS = 128
DISTANT = 600.0
DISTANT_TOLERANCE = 7.0
"""At low quality, how far away round shapes get fewer facets, and how far those may stray."""


@dataclass(frozen=True)
class Surface:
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
    "stone": Surface("masonry", 100, ("d2c8b2", "cbc4b6")),
    "wood": Surface("planks", 84, ("c99c68", "bf9466")),
    "plaster": Surface("half_timber", 116, ("f6ead0", "f4dfb8", "f3e0d0"), fitted=True, top="sand"),
    "marble": Surface("marble", 64, ("f3eee2",), top="sand"),
    "rock": Surface("rock", 130, ("b9b6ae", "b0b0b0", "c0b8a8")),
    "crate": Surface("crate", 48, ("d6a868", "c89a5e"), fitted=True),
    "barrel": Surface("barrel", 44, ("b67c48",), fitted=True, top="planks"),
    "palisade": Surface("stakes", 92, ("bd9464",), fitted=True, top="bark"),
    "hedge": Surface("leaves", 70, ("6c9e54",)),
    "leaves": Surface("leaves", 150),
    "bark": Surface("bark", 56, ("9f7c5c", "947660")),
    "sail": Surface("sail", 120, ("fff2d4",), fitted=True),
    "hull": Surface("strakes", 110, ("c0905f",), fitted=True, top="planks"),
    "roof": Surface("shingles", 110, ("d4714c", "c8664c", "d98552"), end="planks"),
    "reeds": Surface("reeds", 80, ("b4c470", "a6bc6c")),
    "thatch": Surface("thatch", 110, ("dfba6a", "d4ae68"), end="planks"),
    "cloth": Surface("awning", 72, ("f8ecd4",), fitted=True),
    "grass": Surface("reeds", 56, ("9cba5c", "8fb058")),
}
PLASTER_WALL = ("timber_frame", "limewash")
"""The patterns, outdoors and indoors, of a plaster wall that may have real windows."""
LAYERS = sorted({*PLASTER_WALL, *(name for each in MATERIALS.values() for name in (each.pattern, each.top) if name)})
CUT_COLOUR = "6b4f42"  # of the top of a wall that is cut away
NIBBLE = 2.5  # units by which the shader frays a leafy outline
LEAFY = [LOOKS.index(look) for look in ("hedge", "leaves", "reeds")]


def pattern_places(face: Face, material: Surface) -> np.ndarray:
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


def vertex_rows(solid: PlacedSolid, face: Face, palette: Palette) -> np.ndarray:
    """Position, normal, colour and radius, pattern place and borders, side by side."""
    material = MATERIALS[LOOKS[solid.look]]
    choices = (
        MATERIALS["wood"].colours if material.end and len(face.points) == 3 else material.colours or palette.leaves
    )
    if not material.colours and solid.shape == Shape.CONE:
        choices = palette.needles
    pick = int(solid.group) * 2654435761 >> 8
    colour = np.array(rgb(choices[pick % len(choices)]))
    rise = (face.points[:, 2:] - solid.bottom) / (solid.top - solid.bottom)
    low, high = ((0.9, 0.9, 0.92), (1.02, 1.02, 1.0)) if material.colours else ((0.82, 0.9, 1.02), (1.18, 1.12, 0.98))
    wash = colour * (np.array(low) * (1 - rise) + np.array(high) * rise)
    radius = np.full((len(rise), 1), face.radius)
    return np.hstack([face.points, face.normals, wash, radius, pattern_places(face, material), face.borders])


def as_part_of_a_wall(rows: np.ndarray, solid: PlacedSolid, side: int, piece: WallPiece) -> None:
    """Change the rows of one of a box's two long sides, so that it makes one surface with the pieces beside it."""
    material, x, y, z = MATERIALS[LOOKS[solid.look]], *rows[:, :3].T
    rise = (z - piece.foot) / (piece.head - piece.foot)
    rows[:, 6:9] = rows[0, 6:9] / 0.9 * (0.92 + 0.1 * rise[:, None])
    if material.fitted:
        rows[:, 11] = rise * max(round((piece.head - piece.foot) / material.tile), 1)
    else:
        rows[:, 10], rows[:, 11] = (x * solid.cos + y * solid.sin) / material.tile, z / material.tile
    if LOOKS[solid.look] == "plaster":
        rows[:, 12] = LAYERS.index(PLASTER_WALL[piece.indoors[side]])
    for is_joined, border in zip(piece.joined, (14, 16) if side else (16, 14), strict=True):
        if is_joined:
            rows[:, border] = FAR


def as_part_of_a_floor(rows: np.ndarray, solid: PlacedSolid) -> None:
    """Likewise for the top of one of the slabs round a stairwell."""
    rows[:, 10:12] = rows[:, :2] @ [[solid.cos, -solid.sin], [solid.sin, solid.cos]] / FLOOR_TILE
    rows[:, 13:] = FAR


def reed_tips(solid: PlacedSolid) -> Face:
    """Blades, too thin to hide anything, that break the level top of a reed bed."""
    count, chance = 36, np.random.default_rng(int(abs(solid.x + solid.y)))
    turn, out = np.arange(count) * 2.4, np.sqrt(chance.uniform(0.1, 1, (count, 1)))
    outward, across = np.c_[np.cos(turn), np.sin(turn), 0 * turn], np.c_[-np.sin(turn), np.cos(turn), 0 * turn]
    is_level = solid.shape in (Shape.BOX, Shape.CYLINDER)
    middle = np.array([solid.x, solid.y, solid.top - 6])
    roots = middle + outward * out * min(solid.half_x, solid.half_y) * (1 if is_level else 0.1)
    tips = roots + outward * out * 5 + across * chance.uniform(-4, 4, (count, 1))
    tips[:, 2] += chance.uniform(14, 26, count)
    points = np.stack([roots - across * 1.8, roots + across * 1.8, tips], axis=1).reshape(-1, 3)
    front = np.arange(3 * count).reshape(-1, 3)
    up, spread = np.tile([0.0, 0, 1], (len(points), 1)), np.repeat(chance.uniform(0, 80, (count, 2)), 3, axis=0)
    return Face(np.vstack([front, front[:, ::-1]]), points, up, spread, np.full((len(points), 4), FAR))


@cache
def pattern_array(smooth: bool) -> Texture:
    """Every pattern that a solid can have."""
    return texture("patterns", np.array([pattern(name, smooth) for name in LAYERS]), tiled=True, smooth=smooth)


def trim_mesh(pieces: Iterable[trim.TrimPiece]) -> Mesh:
    parts = []
    for face, colour, tile in pieces:
        constants = np.tile([*rgb(colour), face.radius, LAYERS.index(tile)], (len(face.points), 1))
        columns = [face.points, face.normals, constants[:, :4], face.spread / TRIM_TILE, constants[:, 4:], face.borders]
        parts.append((np.hstack(columns), face.triangles))
    return joined(parts)


@cache
def _trim_part(look: TrimLook) -> Mesh:
    return trim_mesh(trim.pieces(look))


def _placed(part: Mesh, turn: np.ndarray, scale: float, place: Sequence[float] | np.ndarray) -> Mesh:
    rows, triangles = part
    return np.hstack([rows[:, :3] @ turn * scale + place, rows[:, 3:6] @ turn, rows[:, 6:]]), triangles


def trimmings(layout: Layout) -> dict[int, list[Mesh]]:
    """Details, by the index of the solid that each goes with. A prop's trim goes with its first solid, or if the prop
    has walls with the nearest.
    """
    solids, result = layout.solids, dict[int, list[Mesh]]()
    for standing in layout.props:
        ground = layout.height_at(standing.x, standing.y) if standing.base is None else standing.base
        parts = np.flatnonzero(solids["group"] == standing.group) if standing.prop.trim else np.zeros(0, int)
        for each in standing.prop.trim:
            turn, scale, place = trim.setting(each, standing, ground)
            owner = parts[_nearest(solids[parts], place) if standing.prop.walls else 0]
            result.setdefault(int(owner), []).append(_placed(_trim_part(each.look), turn, scale, place))
    meshes: dict[int, Mesh] = {}  # most windows are alike
    for solid, pieces, turn, spot in list(fittings(layout)):
        if id(pieces) not in meshes:
            meshes[id(pieces)] = trim_mesh(pieces)
        result.setdefault(solid, []).append(_placed(meshes[id(pieces)], turn, 1, spot))
    return result


def _nearest(solids: Rows[PlacedSolid], point: np.ndarray) -> int:
    along, across = own_axes(solids, point[0], point[1])
    above = np.maximum(solids["bottom"] - point[2], point[2] - solids["top"])
    gaps = np.array([np.abs(along[0]) - solids["half_x"], np.abs(across[0]) - solids["half_y"], above])
    return int(np.argmin(np.maximum(gaps, 0).sum(axis=0) + solids["walkable"]))


def joined(parts: Sequence[Mesh]) -> Mesh:
    starts = np.cumsum([0] + [len(rows) for rows, _ in parts])
    triangles = np.vstack([local + start for (_, local), start in zip(parts, starts, strict=False)])
    return np.vstack([rows for rows, _ in parts]), triangles


def node_of(part: Mesh, *defines: str) -> NodePath:
    rows, triangles = part
    vertex, normal, colour, layer, edges = np.split(rows, [3, 6, 10, 13], axis=1)
    path = mesh("solids", triangles, vertex, normal=normal, color=colour, layer=layer, edges=edges)
    path.set_shader(program("solid", *defines))
    return path


@lru_cache(maxsize=8192)
def _dressed(row: bytes, palette: Palette, tolerance: float, piece: WallPiece | None) -> Mesh:
    """The faces of a solid. They are kept, for the next blast or battle."""
    solid = PlacedSolid.from_buffer_copy(row)
    if solid.shape < Shape.CYLINDER and tolerance != TOLERANCE:
        return _dressed(row, palette, TOLERANCE, piece)
    if solid.shape < Shape.CYLINDER and LOOKS[solid.look] == "hedge":
        solid.half_x += NIBBLE  # or daylight shows between two lengths of it
    every = [*faces(solid, tolerance), *([reed_tips(solid)] if LOOKS[solid.look] == "reeds" else [])]
    parts = [(vertex_rows(solid, face, palette).astype(np.float32), face.triangles) for face in every]
    if piece:
        for side, face in enumerate((2, 4)):
            as_part_of_a_wall(parts[face][0], solid, side, piece)
    if solid.building >= 0 and solid.walkable and solid.part != Part.TREAD:
        as_part_of_a_floor(parts[1][0], solid)
    return joined(parts)


@lru_cache(maxsize=4096)
def _cap(row: bytes) -> Mesh:
    """The top of a box or cylinder, in the colour of a cut."""
    solid = PlacedSolid.from_buffer_copy(row)
    points = np.c_[corners(solid), np.full(len(corners(solid)), solid.top)]
    triangles = np.array([(0, turn, turn + 1) for turn in range(1, len(points) - 1)])
    up, borders = np.tile((0.0, 0, 1), (len(points), 1)), np.full((len(points), 4), FAR)
    return trim_mesh([trim.TrimPiece(Face(triangles, points, up, points[:, :2], borders), CUT_COLOUR)])


def loose_solids(solids: Iterable[PlacedSolid], palette: Palette, thrifty: bool, tolerance: float) -> NodePath:
    """Solids that are no part of the map, as one node that can be moved."""
    parts = [_dressed(bytes(solid), palette, tolerance, None) for solid in solids]
    path = node_of(joined(parts), "HARD", "LOOSE", *["THRIFTY"] * thrifty)
    path.set_shader_input("patterns", pattern_array(not thrifty))
    draw_in_order(path, DrawOrder.STANDING)
    return path


class Solids:
    """Solids under `root`, any of which can be taken away and put back, and whose `structures` can be cut open.

    Being `thrifty` cuts them into districts, each of which is skipped when out of view and coarser when far away.
    """

    def __init__(
        self,
        solids: Rows[PlacedSolid],
        palette: Palette,
        thrifty: bool,
        tolerance: float = TOLERANCE,
        trim: Mapping[int, list[Mesh]] | None = None,
        structures: Sequence[Structure] = (),
        walls: Mapping[int, WallPiece] | None = None,
        lamplit: bool = False,
    ) -> None:
        self.root = NodePath("solids")
        self.root.set_shader_input("patterns", pattern_array(not thrifty))
        draw_in_order(self.root, DrawOrder.STANDING)
        self.removed: frozenset[int] = frozenset()
        self._solids, self._palette, self._tolerance = solids, palette, tolerance
        self._trim, self._structures, self._walls = trim or {}, structures, walls or {}
        self._defines = ["THRIFTY"] * thrifty + ["LAMPS"] * lamplit
        self._has_distant_form = thrifty and tolerance < DISTANT_TOLERANCE
        self._district_of = districts(solids["x"], solids["y"], 4 if thrifty else 1)
        for number, structure in enumerate(structures):
            self._district_of[structure.members] = -1 - number
        self._districts = {number: self._draw(number) for number in np.unique(self._district_of)}
        self._opened: dict[int, tuple[tuple[float, ...], NodePath]] = {}
        self._kept: dict[tuple[int, tuple[float, ...]], NodePath] = {}  # cuts that were drawn, the latest last

    def show_all_but(self, removed: frozenset[int]) -> None:
        """Draw every solid except those with the given indices."""
        changed, self.removed = list(removed ^ self.removed), removed
        cuts = {number: heights for number, (heights, _) in self._opened.items()}
        self.cut({})
        if changed:
            self._kept.clear()
        for number in np.unique(self._district_of[changed]):
            self._districts[number].remove_node()
            self._districts[number] = self._draw(number)
        self.cut(cuts)

    def cut(self, cuts: Cuts) -> None:
        """Open these structures for the player's camera. They stay whole for the sun, and in small pictures."""
        for number in [number for number, (heights, _) in self._opened.items() if cuts.get(number) != heights]:
            self._opened.pop(number)[1].detach_node()
            self._districts[-1 - number].show(BitMask32.all_on())
        for number in cuts.keys() - self._opened.keys():
            key = number, cuts[number]
            path = self._kept.pop(key) if key in self._kept else self._draw_cut(self._structures[number], cuts[number])
            self._kept[key] = path
            path.reparent_to(self.root)
            self._opened[number] = cuts[number], path
            if len(self._kept) > MOST_KEPT_CUTS:
                del self._kept[next(iter(self._kept))]
            self._districts[-1 - number].hide(~(SUN | SNAPSHOT))

    def add(self, detail: Mesh) -> NodePath:
        """Draw something that belongs to no solid."""
        path = node_of(detail, "HARD", *self._defines)
        path.reparent_to(self.root)
        return path

    def _draw(self, district: int) -> NodePath:
        indices = [
            index for index in np.flatnonzero(self._district_of == district).tolist() if index not in self.removed
        ]
        near = self._batch(indices, self._tolerance, detailed=True)
        if not (self._has_distant_form and indices):
            near.reparent_to(self.root)
            return near
        switch, bounds = LODNode("district"), cast(BoundingSphere, near.get_bounds())
        switch.center = bounds.center
        switch.add_switch(bounds.radius + DISTANT, 0)
        switch.add_switch(1e9, bounds.radius + DISTANT)
        path = self.root.attach_new_node(switch)
        near.reparent_to(path)
        self._batch(indices, DISTANT_TOLERANCE, detailed=False).reparent_to(path)
        return path

    def _draw_cut(self, structure: Structure, heights: Sequence[float]) -> NodePath:
        bottoms = structure.solids["bottom"].tolist()
        limits = {
            index: height
            for index, bottom, height in zip(structure.members.tolist(), bottoms, heights, strict=True)
            if height > bottom and index not in self.removed
        }
        path = self._batch(list(limits), self._tolerance, detailed=True, limits=limits)
        path.set_shader_input("to_sun", LMatrix4.scale_mat(0))  # the roof that is gone throws no shadow on it
        path.hide(SUN | SNAPSHOT)
        return path

    def _batch(
        self, indices: list[int], tolerance: float, detailed: bool, limits: Mapping[int, float] | None = None
    ) -> NodePath:
        """One node for the hard solids, with the details, and one for the leafy. `limits` cut each off at a height."""
        root, solids = NodePath("batch"), self._solids[indices]
        is_leafy = (solids["foliage"] | np.isin(solids["look"], LEAFY)).tolist()
        parts: dict[str, list[tuple[Mesh, float]]] = {"HARD": [], "LEAFY": []}
        for index, solid, leafy in zip(indices, solids.as_list(), is_leafy, strict=True):
            limit = limits[index] if limits else np.inf
            whole = _dressed(bytes(solid), self._palette, tolerance, self._walls.get(index))
            parts["LEAFY" if leafy else "HARD"].append((whole, limit))
            parts["HARD"] += [(part, limit) for part in self._trim.get(index, ()) if detailed]
            if limit < solid.top:
                rows, triangles = _cap(bytes(solid))
                parts["HARD"].append(((np.c_[rows[:, :2], np.full(len(rows), limit), rows[:, 3:]], triangles), np.inf))
        for kind, listed in parts.items():
            if listed:
                part = joined([each for each, _ in listed])
                if limits:
                    part = clipped(
                        *part, np.repeat([limit for _, limit in listed], [len(each[1]) for each, _ in listed])
                    )
                node_of(part, kind, *self._defines).reparent_to(root)
        return root
