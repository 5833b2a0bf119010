"""A map as a small flat drawing, north at the top: ground, paint, and the outline of everything that is cover."""

from functools import lru_cache

import numpy as np
from panda3d.core import SamplerState, Texture
from PIL import Image, ImageDraw

from asharena.game.scene.geometry import texture
from asharena.game.scene.palette import INK, PALETTES, PAPER, Colour, rgb
from asharena.game.scene.solids import LEAFY, MATERIALS
from asharena.game.scene.terrain import COATS, UNDER_GRASS
from sim.core.rows import Rows
from sim.space.layout import LOOKS, Layout, Shape
from sim.space.plane import area_distance
from sim.space.shapes import PlacedSolid
from sim.space.terrain import heights_at

SIZE = 1024
WASH = 192  # the ground is soft, and needs fewer pixels than the outlines
BORDER = 0.02  # of bare paper, which the texture repeats beyond its edge


def span_of(layout: Layout) -> tuple[tuple[float, float], float]:
    """The south-west corner and the side of the square that a chart covers."""
    side = max(layout.size)
    return (-BORDER * side, -BORDER * side), side * (1 + 2 * BORDER)


@lru_cache(maxsize=1)
def chart(layout: Layout, broken: frozenset[int]) -> Texture:
    corner, span = span_of(layout)
    image = Image.fromarray((_wash(layout) * 255).astype(np.uint8)).resize((SIZE, SIZE), Image.Resampling.BILINEAR)
    draw, leaves = ImageDraw.Draw(image, "RGBA"), rgb(PALETTES[layout.spec.palette].leaves[0])
    for solid in np.sort(np.delete(np.asarray(layout.solids), list(broken)), order="top").view(Rows):
        outline = ((_outline(solid) - corner) * SIZE / span).ravel().tolist()
        if solid.foliage and LOOKS[solid.look] == "grass":
            draw.polygon(outline, _bytes(rgb(UNDER_GRASS.colour), 1))
        elif solid.foliage or solid.look in LEAFY:
            draw.polygon(outline, _bytes(leaves, 0.6), _bytes(INK, 0.25))
        else:
            colours = MATERIALS[LOOKS[solid.look]].colours
            draw.polygon(outline, _bytes(rgb(colours[0]), 1), _bytes(INK, 1), 3)
    draw.rectangle((0, 0, SIZE - 1, SIZE - 1), outline=_bytes(PAPER, 1), width=round(SIZE * BORDER / 2))
    drawing = texture("chart", np.asarray(image.convert("RGBA").reduce(2)) / 255)
    drawing.minfilter = SamplerState.FT_linear_mipmap_linear  # or a thin wall breaks into dots in a small window
    return drawing


def _wash(layout: Layout) -> np.ndarray:
    """Rows from south to north."""
    (first, _), span = span_of(layout)
    x, y = (grid.ravel() for grid in np.meshgrid(*[first + (np.arange(WASH) + 0.5) * span / WASH] * 2))
    colours = np.tile(rgb(PALETTES[layout.spec.palette].ground[1]), (len(x), 1))
    for paint in layout.paint:
        colours[area_distance(paint, x, y) <= 0] = rgb(COATS[paint.look].middle)
    slopes = np.hypot(*np.gradient(heights_at(layout.heights, x, y).reshape(WASH, WASH), span / WASH)).reshape(-1, 1)
    colours = (0.7 * colours + 0.3 * np.array(PAPER)) * (1 - 0.3 * np.minimum(slopes / layout.spec.max_slope, 1))
    colours[(np.minimum(x, y) < 0) | (x > layout.size[0]) | (y > layout.size[1])] = PAPER
    return colours.reshape(WASH, WASH, 3)


def _outline(solid: PlacedSolid) -> np.ndarray:
    turn = np.arange(12) * np.pi / 6
    shape = np.c_[np.cos(turn), np.sin(turn)] if solid.shape >= Shape.CYLINDER else [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    axes = [[solid.cos, solid.sin], [-solid.sin, solid.cos]]
    return np.multiply(shape, (solid.half_x, solid.half_y)) @ axes + (solid.x, solid.y)


def _bytes(colour: Colour, opacity: float) -> tuple[int, ...]:
    return tuple(round(255 * part) for part in (*colour, opacity))
