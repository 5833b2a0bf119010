"""A layout's solids, dressed by their looks and batched."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import cast

import numpy as np
from panda3d.core import BoundingSphere, LODNode, NodePath, Texture

from asharena.game.scene import trim
from asharena.game.scene.faces import FAR, TOLERANCE, Face, faces
from asharena.game.scene.geometry import DrawOrder, districts, draw_in_order, mesh, texture
from asharena.game.scene.palette import Palette, rgb
from asharena.game.scene.patterns import pattern
from asharena.game.scene.shaders import program
from sim.core.rows import Rows
from sim.space.layout import LOOKS, Layout, Shape
from sim.space.shapes import PlacedSolid
from sim.specs.map import TrimLook

Part = tuple[np.ndarray, np.ndarray]
"""Rows of vertices, and their triangles."""

TRIM_TILE = 60.0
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
LAYERS = sorted({name for material in MATERIALS.values() for name in (material.pattern, material.top) if name})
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


@cache
def _trim_part(look: TrimLook) -> Part:
    parts = []
    for face, colour, tile in trim.pieces(look):
        constants = np.tile([*rgb(colour), face.radius, LAYERS.index(tile)], (len(face.points), 1))
        columns = [face.points, face.normals, constants[:, :4], face.spread / TRIM_TILE, constants[:, 4:], face.borders]
        parts.append((np.hstack(columns), face.triangles))
    return joined(parts)


def trimmings(layout: Layout) -> dict[int, list[Part]]:
    """The trim of each prop, by the index of its first solid: it stays for as long as that does."""
    groups, firsts = np.unique(layout.solids["group"], return_index=True)
    first_of, result = dict(zip(groups.tolist(), firsts.tolist(), strict=True)), dict[int, list[Part]]()
    for standing in layout.props:
        for each in standing.prop.trim:
            rows, triangles = _trim_part(each.look)
            turn, scale, place = trim.setting(each, standing, layout.height_at(standing.x, standing.y))
            placed = np.hstack([rows[:, :3] @ turn * scale + place, rows[:, 3:6] @ turn, rows[:, 6:]])
            result.setdefault(first_of[standing.group], []).append((placed, triangles))
    return result


def joined(parts: Sequence[Part]) -> Part:
    starts = np.cumsum([0] + [len(rows) for rows, _ in parts])
    triangles = np.vstack([local + start for (_, local), start in zip(parts, starts, strict=False)])
    return np.vstack([rows for rows, _ in parts]), triangles


def batch(
    solids: Rows[PlacedSolid], details: list[Part], palette: Palette, tolerance: float, *defines: str
) -> NodePath:
    """Some solids as one node for the hard ones, with the details, and one for the leafy ones."""
    root = NodePath("batch")
    is_leafy = solids["foliage"] | np.isin(solids["look"], LEAFY)
    for chosen, more, kind in ((solids[~is_leafy], details, "HARD"), (solids[is_leafy], [], "LEAFY")):
        if parts := more + [part for solid in chosen for part in _dressed(bytes(solid), palette, tolerance)]:
            rows, triangles = joined(parts)
            vertex, normal, colour, layer, edges = np.split(rows, [3, 6, 10, 13], axis=1)
            path = mesh("solids", triangles, vertex, normal=normal, color=colour, layer=layer, edges=edges)
            path.set_shader(program("solid", kind, *defines))
            path.reparent_to(root)
    return root


@lru_cache(maxsize=4096)
def _dressed(row: bytes, palette: Palette, tolerance: float) -> list[Part]:
    """The vertex rows and triangles of each face of a solid. They are kept, for the next blast or battle."""
    solid = PlacedSolid.from_buffer_copy(row)
    if solid.shape < Shape.CYLINDER and tolerance != TOLERANCE:
        return _dressed(row, palette, TOLERANCE)
    if solid.shape < Shape.CYLINDER and LOOKS[solid.look] == "hedge":
        solid.half_x += NIBBLE  # or daylight shows between two lengths of it
    parts = [*faces(solid, tolerance), *([reed_tips(solid)] if LOOKS[solid.look] == "reeds" else [])]
    return [(vertex_rows(solid, face, palette).astype(np.float32), face.triangles) for face in parts]


class Solids:
    """Solids under `root`, any of which can be taken away and put back.

    Being `thrifty` cuts them into districts, each of which is skipped when out of view and coarser when far away.
    """

    def __init__(
        self,
        solids: Rows[PlacedSolid],
        palette: Palette,
        thrifty: bool,
        tolerance: float = TOLERANCE,
        trim: Mapping[int, list[Part]] | None = None,
    ) -> None:
        self.root = NodePath("solids")
        self.root.set_shader_input("patterns", pattern_array(not thrifty))
        draw_in_order(self.root, DrawOrder.STANDING)
        self.removed: frozenset[int] = frozenset()
        self._solids, self._palette, self._tolerance = solids, palette, tolerance
        self._trim = trim or {}
        self._defines = ["THRIFTY"] * thrifty
        self._has_distant_form = thrifty and tolerance < DISTANT_TOLERANCE
        self._district_of = districts(solids["x"], solids["y"], 4 if thrifty else 1)
        self._districts = {number: self._draw(number) for number in np.unique(self._district_of)}

    def show_all_but(self, removed: frozenset[int]) -> None:
        """Draw every solid except those with the given indices."""
        changed, self.removed = list(removed ^ self.removed), removed
        for number in np.unique(self._district_of[changed]):
            self._districts[number].remove_node()
            self._districts[number] = self._draw(number)

    def _draw(self, district: int) -> NodePath:
        indices = [
            index for index in np.flatnonzero(self._district_of == district).tolist() if index not in self.removed
        ]
        solids, details = self._solids[indices], [part for index in indices for part in self._trim.get(index, ())]
        near = batch(solids, details, self._palette, self._tolerance, *self._defines)
        if not (self._has_distant_form and len(solids)):
            near.reparent_to(self.root)
            return near
        switch, bounds = LODNode("district"), cast(BoundingSphere, near.get_bounds())
        switch.center = bounds.center
        switch.add_switch(bounds.radius + DISTANT, 0)
        switch.add_switch(1e9, bounds.radius + DISTANT)
        path = self.root.attach_new_node(switch)
        near.reparent_to(path)
        batch(solids, [], self._palette, DISTANT_TOLERANCE, *self._defines).reparent_to(path)
        return path
