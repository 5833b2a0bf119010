"""Tiles that make a plain shape read as masonry, planks, leaves or grass.

A tile multiplies a surface's colour, and a tone of 1 leaves it as it is. Its alpha is a relief that roughens the edges
of light and paint. Tiles are drawn in a unit square with y up.
"""

import random
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import pairwise, product

import numpy as np
from PIL import Image, ImageDraw

from asharena.game.scene.paper import noise

SIZE = 256
CANVAS = 2 * SIZE
NEUTRAL = 0.8
"""How a tone of 1 is stored, to leave room for highlights."""

Tone = float | tuple[float, float, float]
Points = Sequence[tuple[float, float]]
TIMBER = (0.62, 0.48, 0.4)


class Tile:
    """A square that wraps round: what runs off one side comes back on the other."""

    def __init__(self, name: str) -> None:
        self.image = Image.new("RGBA", (CANVAS, CANVAS), self._paint(1, 0.5))
        self.draw = ImageDraw.Draw(self.image)
        self.between = random.Random(name).uniform

    @staticmethod
    def _paint(tone: Tone, relief: float) -> tuple[int, ...]:
        parts = tone if isinstance(tone, tuple) else (tone,) * 3
        return *(min(255, round(255 * NEUTRAL * part)) for part in parts), round(255 * relief)

    @staticmethod
    def _copies(points: Points) -> list[list[tuple[float, float]]]:
        xs, ys = zip(*points, strict=True)
        shifts = [[n for n in (-1, 0, 1) if min(axis) + n < 1.03 and max(axis) + n > -0.03] for axis in (xs, ys)]
        return [[((x + dx) * CANVAS, (y + dy) * CANVAS) for x, y in points] for dx, dy in product(*shifts)]

    def fill(self, points: Points, tone: Tone, relief: float = 0.5) -> None:
        for copy in self._copies(points):
            self.draw.polygon(copy, self._paint(tone, relief))

    def line(self, points: Points, tone: Tone, width: float = 0.008) -> None:
        for copy in self._copies(points):
            self.draw.line(copy, self._paint(tone, 0.5), round(width * CANVAS), joint="curve")

    def box(self, left: float, bottom: float, right: float, top: float, tone: Tone, border: Tone = 0.55) -> None:
        """A slightly crooked rectangle with a drawn border."""
        corners = [(left, bottom), (right, bottom), (right, top), (left, top)]
        crooked = [(x + self.between(-0.004, 0.004), y + self.between(-0.004, 0.004)) for x, y in corners]
        self.fill(crooked, tone)
        self.line([*crooked, crooked[0]], border)

    def spot(self) -> tuple[float, float]:
        return self.between(0, 1), self.between(0, 1)

    def mottled(self, amount: float) -> Tone:
        """A tone near 1, a little warm or cool."""
        value, warmth = 1 + self.between(-amount, amount), self.between(-amount, amount) / 3
        return value + warmth, value, value - warmth

    def strokes(self, count: int, across: float, up: float, tone: Tone, width: float = 0.006) -> None:
        """Short wavering lines."""
        for _ in range(count):
            (x, y), length, bow = self.spot(), self.between(0.5, 1), self.between(-0.08, 0.08)
            middle = (x + length * across / 2 + bow * up, y + length * up / 2 + bow * across)
            self.line([(x, y), middle, (x + length * across, y + length * up)], tone, width)

    def dabs(self, count: int, wide: float, tall: float, amount: float) -> None:
        """Brush marks."""
        for _ in range(count):
            size = self.between(0.5, 1)
            self.fill(oval(*self.spot(), wide * size, tall * size), self.mottled(amount))


def oval(x: float, y: float, wide: float, tall: float) -> list[tuple[float, float]]:
    """Twelve points round an ellipse, anticlockwise from its right."""
    angles = np.arange(12) * np.pi / 6
    return list(zip((x + wide * np.cos(angles)).tolist(), (y + tall * np.sin(angles)).tolist(), strict=True))


def courses(tile: Tile, rows: int, across: int, mottle: float, joint: float) -> None:
    """Rows of blocks or boards with staggered joints."""
    for row in range(rows):
        cuts = [(n + row % 2 / 2 + tile.between(-0.2, 0.2)) / across for n in range(across)]
        for left, right in pairwise([*cuts, cuts[0] + 1]):
            tile.box(left, row / rows, right, (row + 1) / rows, tile.mottled(mottle), joint)


def masonry(tile: Tile) -> None:
    courses(tile, 7, 4, 0.11, 0.62)
    tile.strokes(36, 0.04, 0.008, 0.84)


def planks(tile: Tile) -> None:
    courses(tile, 8, 1, 0.1, 0.55)
    tile.strokes(50, 0.25, 0, 0.86, 0.005)


def marble(tile: Tile) -> None:
    for flute in range(8):
        tile.line([(flute / 8, 0), (flute / 8, 1)], (0.9, 0.9, 0.93), 0.03)
    tile.strokes(6, 0.1, 0.2, 0.8, 0.004)
    tile.line([(0, 0), (1, 0)], 0.7)


def strakes(tile: Tile) -> None:
    """A hull: overlapping planks, tarred at the water and painted along the rail."""
    courses(tile, 7, 1, 0.08, 0.5)
    tile.strokes(40, 0.25, 0, 0.86, 0.005)
    tile.box(-0.1, 0.01, 1.1, 0.16, (0.55, 0.6, 0.75), 0.45)
    tile.box(-0.1, 0.72, 1.1, 0.88, (0.45, 1.0, 1.25), 0.45)


def half_timber(tile: Tile) -> None:
    """One bay of one storey, with shutters and a box of flowers."""
    tile.dabs(30, 0.1, 0.06, 0.03)
    for x, y in ((0.54, 0.06), (0.64, 0.06), (0.59, 0.11)):
        tile.box(x, y, x + 0.1, y + 0.05, (0.99, 0.9, 0.83), 0.86)  # bricks, where the plaster has come away
    for beam in ([(0, 0), (0, 1)], [(0, 0.99), (1, 0.99)], [(0, 0.02), (1, 0.02)], [(0, 0.34), (1, 0.34)]):
        tile.line(beam, TIMBER, 0.045)
    for foot, head in ((0, 0.25), (1, 0.75)):
        tile.line([(foot, 0.04), (head, 0.34)], TIMBER, 0.035)
    for left in (0.26, 0.63):
        tile.box(left, 0.5, left + 0.11, 0.82, (0.46, 0.7, 0.68), 0.35)
        tile.line([(left, 0.58), (left + 0.11, 0.74)], (0.34, 0.52, 0.52), 0.008)
    for left, bottom in product((0.37, 0.5), (0.5, 0.66)):
        tile.box(left, bottom, left + 0.13, bottom + 0.16, (0.4, 0.46, 0.62), 1.05)
        tile.line([(left + 0.03, bottom + 0.07), (left + 0.08, bottom + 0.13)], (0.8, 0.9, 1.1), 0.012)
    tile.box(0.34, 0.42, 0.66, 0.48, (0.74, 0.52, 0.38), 0.35)
    for count, size, tone in ((22, 0.022, (0.42, 0.66, 0.38)), (12, 0.014, (1.0, 0.36, 0.36))):
        for _ in range(count):
            tile.fill(oval(tile.between(0.35, 0.65), tile.between(0.47, 0.53), size, size), tone)


def timber_frame(tile: Tile) -> None:
    """One bay of a wall whose windows are real."""
    tile.dabs(30, 0.1, 0.06, 0.03)
    for x, y in ((0.54, 0.08), (0.64, 0.08), (0.59, 0.13)):
        tile.box(x, y, x + 0.1, y + 0.05, (0.99, 0.9, 0.83), 0.86)
    for beam in ([(0, 0), (0, 1)], [(0, 0.99), (1, 0.99)], [(0, 0.02), (1, 0.02)], [(0, 0.34), (1, 0.34)]):
        tile.line(beam, TIMBER, 0.045)
    for foot, head in ((0, 0.25), (1, 0.75)):
        tile.line([(foot, 0.04), (head, 0.34)], TIMBER, 0.035)
        tile.line([(foot, 0.74), (head, 0.98)], TIMBER, 0.035)


def limewash(tile: Tile) -> None:
    """The inside of a wall, with boards along its foot."""
    tile.dabs(24, 0.12, 0.07, 0.025)
    for board in range(6):
        tile.box(board / 6, 0, (board + 1) / 6, 0.26, (0.86, 0.7, 0.54), 0.7)
    tile.line([(0, 0.27), (1, 0.27)], TIMBER, 0.025)


def rock(tile: Tile) -> None:
    tile.dabs(50, 0.2, 0.09, 0.08)
    tile.strokes(9, 0.3, 0.08, 0.68)
    tile.strokes(7, -0.05, 0.16, 0.72)
    for _ in range(14):
        tile.fill(oval(*tile.spot(), 0.035, 0.02), (0.92, 1.02, 0.72))


def crate(tile: Tile) -> None:
    for board in range(5):
        tile.box(board / 5, 0.01, (board + 1) / 5, 0.99, tile.mottled(0.07), 0.6)
    tile.line([(0.1, 0.1), (0.9, 0.9)], 0.5, 0.15)
    tile.line([(0.1, 0.1), (0.9, 0.9)], 0.9, 0.12)
    tile.box(-0.12, 0, 0.12, 1, 0.86, 0.45)
    tile.box(0, -0.12, 1, 0.12, 0.9, 0.45)


def staves(tile: Tile, count: int, bands: Sequence[float], band: Tone) -> None:
    """Rounded uprights, bound by hoops or ropes."""
    for stave in range(count):
        left = stave / count
        tile.fill([(left, 0), (left + 1 / count, 0), (left + 1 / count, 1), (left, 1)], tile.mottled(0.1))
        tile.line([(left + 0.85 / count, 0), (left + 0.85 / count, 1)], 0.8, 0.25 / count)
    tile.strokes(30, 0, 0.15, 0.8, 0.005)
    for stave in range(count):
        tile.line([(stave / count, 0), (stave / count, 1)], 0.45, 0.012)
    for height in bands:
        tile.box(0, height - 0.025, 1, height + 0.025, band, 0.45)


def bark(tile: Tile) -> None:
    tile.dabs(40, 0.04, 0.25, 0.1)
    tile.strokes(34, 0, 0.4, 0.65, 0.012)


def leaves(tile: Tile, size: float) -> None:
    """Overlapping clumps, each underlined."""
    for _ in range(round(1.3 / size**2)):
        outline = oval(*tile.spot(), size * tile.between(0.7, 1.2), size * tile.between(0.55, 0.85))
        height = tile.between(-1, 1)
        tile.fill(outline, (1 + 0.12 * height, 1 + 0.08 * height, 1 - 0.03 * height), 0.5 + 0.3 * height)
        if height > 0.2:
            tile.line(outline[7:], (0.72, 0.78, 0.8), 0.007)


def cloth(tile: Tile, stripe: Tone) -> None:
    for left in (0, 0.5):
        tile.box(left, -0.1, left + 0.25, 1.1, stripe, 0.82)


def shingles(tile: Tile) -> None:
    for row, column in product(range(8, 0, -1), range(8)):
        x, y = (column + row % 2 / 2) / 8, row / 8
        scallop = [*oval(x, y, 1 / 16, 0.05)[6:], (x + 1 / 16, y)]
        tile.fill([*scallop, (x + 1 / 16, y + 0.08), (x - 1 / 16, y + 0.08)], tile.mottled(0.11))
        tile.line(scallop, 0.6)


def thatch(tile: Tile) -> None:
    tile.dabs(60, 0.02, 0.2, 0.13)
    tile.strokes(150, 0.01, 0.25, 0.76)
    for layer in range(3):
        tile.line([(x / 24, layer / 3 + tile.between(-0.012, 0.012)) for x in range(25)], 0.68, 0.012)


def reeds(tile: Tile) -> None:
    """Long leaning blades, pale ones in front of dark."""
    for blade in range(170):
        (x, y), lean, front = tile.spot(), tile.between(-0.09, 0.09), blade / 170
        outline = [(x - 0.016, y), (x + 0.016, y), (x + lean / 3 + 0.012, y + 0.4), (x + lean, y + 0.75)]
        tone = 0.62 + 0.55 * front * tile.between(0.7, 1)
        tile.fill(outline, (tone, 0.25 + 0.78 * tone, 0.3 + 0.6 * tone), 0.25 + 0.6 * front)


def grass(tile: Tile) -> None:
    tile.dabs(170, 0.075, 0.05, 0.04)
    tile.dabs(160, 0.014, 0.01, 0.1)


def dirt(tile: Tile, pebbles: int) -> None:
    tile.dabs(110, 0.09, 0.05, 0.028)
    for _ in range(pebbles):
        size = tile.between(0.004, 0.011)
        outline = oval(*tile.spot(), size * 1.3, size)
        tile.fill(outline, (1.03, 1.06, 1.12))
        tile.line(outline[5:], 0.74, 0.004)


def furrows(tile: Tile) -> None:
    tile.dabs(80, 0.1, 0.03, 0.06)
    for row in range(8):
        tile.line(
            [(x / 8, row / 8 + (x % 8 and tile.between(-0.006, 0.006))) for x in range(9)], (0.84, 0.8, 0.72), 0.035
        )


def ripples(tile: Tile) -> None:
    tile.dabs(80, 0.16, 0.03, 0.05)
    tile.strokes(26, 0.16, 0, (0.84, 0.9, 0.96), 0.014)
    for _ in range(16):
        (x, y), crests = tile.spot(), round(tile.between(2, 4))
        steps = np.linspace(0, crests, 6 * crests + 1).tolist()
        tile.line([(x + 0.04 * step, y - 0.014 * abs(np.sin(np.pi * step))) for step in steps], 1.25, 0.008)


PATTERNS: dict[str, Callable[[Tile], None]] = {
    "masonry": masonry,
    "planks": planks,
    "strakes": strakes,
    "marble": marble,
    "half_timber": half_timber,
    "timber_frame": timber_frame,
    "limewash": limewash,
    "rock": rock,
    "crate": crate,
    "barrel": partial(staves, count=5, bands=(0.12, 0.3, 0.7, 0.88), band=(0.55, 0.72, 1.0)),
    "stakes": partial(staves, count=7, bands=(0.28, 0.8), band=(1.2, 1.25, 1.2)),
    "bark": bark,
    "leaves": partial(leaves, size=0.07),
    "sail": partial(cloth, stripe=(1.1, 0.84, 0.6)),
    "awning": partial(cloth, stripe=(0.9, 0.5, 0.42)),
    "shingles": shingles,
    "thatch": thatch,
    "reeds": reeds,
    "grass": grass,
    "road": partial(dirt, pebbles=36),
    "sand": partial(dirt, pebbles=9),
    "paving": partial(courses, rows=6, across=5, mottle=0.06, joint=0.76),
    "furrows": furrows,
    "ripples": ripples,
}


@cache
def roughness(size: int) -> np.ndarray:
    """The relief that every tile has."""
    return 0.13 * noise((size, size), size / 12, 1) + 0.06 * noise((size, size), size / 42, 2)


@cache
def grain() -> np.ndarray:
    """What paper does to a wash, as a factor for each texel."""
    shape = (CANVAS, CANVAS)
    return 1.02 + (0.02 * noise(shape, 2, 3) + 0.012 * noise(shape, 20, 4) + 0.02 * noise(shape, 110, 5))[..., None]


@cache
def glazes(size: int) -> np.ndarray:
    """Two thin coats, one warm and one cool, each darker along the edge at which it dried. A factor for each texel."""
    factor = np.ones((size, size, 3))
    for seed, tint in ((6, (-0.035, -0.01, 0.06)), (8, (0.075, 0.04, -0.015))):
        wet = noise((size, size), (size / 4.5, size / 3), seed) + 0.16 * noise((size, size), size / 26, seed + 1) - 0.25
        dried = np.clip(wet / 0.06, 0, 1) * (0.45 + 0.75 * np.exp(-np.maximum(wet, 0) * 2.5))
        factor -= dried[..., None] * tint
    return factor + 0.012


def pattern(name: str, smooth: bool) -> np.ndarray:
    """A tile as RGBA rows in 0..1, bottom first.

    Software renderers are quicker when they do not `smooth` between texels, so they get a finer tile instead,
    with the grain of the paper in it.
    """
    size = SIZE if smooth else CANVAS
    tile = Tile(name)
    PATTERNS[name](tile)
    pixels = np.dstack([np.asarray(band.reduce(CANVAS // size), np.float32) / 255 for band in tile.image.split()])
    pixels[..., 3] += roughness(size)
    pixels[..., :3] *= glazes(size)
    if not smooth:
        pixels[..., :3] *= grain()
    return pixels
