"""A picture of a map's whole extent, north at the top, that is drawn on in the map's own units."""

import functools
import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

from asharena.atlas.labels import Box, LabelRoom
from asharena.paths import MODELS
from sim.space.shapes import Floats, Obstacle, PlacedSolid, Shape

Colour = tuple[int, int, int]
Xy = Sequence[float]

INK: Colour = (51, 36, 28)
PAPER: Colour = (250, 245, 230)


@functools.cache
def font(pixels: int, face: str = "Medium") -> ImageFont.FreeTypeFont:
    with (MODELS / "fonts" / f"Vollkorn-{face}.ttf").open("rb") as file:  # FreeType cannot open every path
        return ImageFont.truetype(file, pixels)


class MapCanvas:
    def __init__(self, size: Xy, longer_side: int) -> None:
        self.size = size
        self.scale = longer_side / max(size)
        self.pixels = (max(round(size[0] * self.scale), 1), max(round(size[1] * self.scale), 1))
        self.image = Image.new("RGB", self.pixels, PAPER)
        self.pen = ImageDraw.Draw(self.image, "RGBA")
        self.room = LabelRoom(*self.pixels)
        self._labels: list[tuple[Xy, str, int, Colour, float]] = []

    def centres(self) -> tuple[Floats, Floats]:
        """The place of each pixel, as arrays that broadcast to a grid."""
        x, y = ((np.arange(count) + 0.5) / self.scale for count in self.pixels)
        return x[:, None], y[None, :]

    def pixel(self, place: Xy) -> tuple[float, float]:
        return place[0] * self.scale, self.pixels[1] - place[1] * self.scale

    def mask(self, grid: NDArray[np.bool_] | Floats, cell: float | None = None) -> Image.Image:
        """A grid of shares, stretched over the canvas. Without `cell` it covers the map exactly."""
        image = Image.fromarray((np.asarray(grid, np.float32).T[::-1] * 255).astype(np.uint8))
        box = None if cell is None else (0, image.height - self.size[1] / cell, self.size[0] / cell, image.height)
        return image.resize(self.pixels, Image.Resampling.BILINEAR, box)

    def paint(self, colours: Floats) -> None:
        """Replace everything by a colour for each of `centres`."""
        self.image.paste(Image.fromarray(colours.transpose(1, 0, 2)[::-1].clip(0, 255).astype(np.uint8)))

    def wash(self, mask: Image.Image, colour: Colour, opacity: float) -> None:
        self.image.paste(colour, mask=mask.point(lambda level: round(level * opacity)))

    def hatch(self, mask: Image.Image, colour: Colour, spacing: int = 14) -> None:
        rows, columns = np.indices(self.pixels[::-1])
        stripes = Image.fromarray((((rows + columns) % spacing < spacing / 3) * 255).astype(np.uint8))
        self.image.paste(colour, mask=ImageChops.multiply(mask, stripes))

    def border(self, mask: Image.Image, other: Image.Image, colour: Colour) -> None:
        """A line where two areas meet."""
        grown = (
            each.point(lambda level: 255 * (level > 127)).filter(ImageFilter.MaxFilter(5)) for each in (mask, other)
        )
        self.image.paste(colour, mask=ImageChops.multiply(*grown))

    def disc(self, at: Xy, radius: float, fill: tuple[int, ...] | None, edge: Colour | None, width: int = 2) -> None:
        (x, y), reach = self.pixel(at), radius * self.scale
        self.pen.ellipse((x - reach, y - reach, x + reach, y + reach), fill, edge, width)

    def marker(
        self, at: Xy, radius: float, corners: int, rotation: float, fill: Colour, edge: Colour, edge_width: int
    ) -> None:
        """A regular polygon around a circle, so that one with few corners looks no smaller."""
        reach = radius * self.scale / math.cos(math.pi / corners) ** 0.7
        self.pen.regular_polygon((*self.pixel(at), reach), corners, rotation, fill, edge, edge_width)
        self.keep_clear(at, reach)

    def keep_clear(self, at: Xy, pixels: float) -> None:
        """Let no label come this near a place."""
        self.room.taken.append(Box.around(*self.pixel(at), 2 * pixels, 2 * pixels))

    def solid(self, solid: PlacedSolid, fill: tuple[int, ...] | None, edge: Colour | None) -> None:
        if solid.shape >= Shape.CYLINDER.value:
            self.disc((solid.x, solid.y), solid.half_x, fill, edge)
        else:
            self.box(solid, fill, edge)

    def box(self, row: PlacedSolid | Obstacle, fill: tuple[int, ...] | None, edge: Colour | None) -> None:
        x, y, cos, sin, half_x, half_y = row.x, row.y, row.cos, row.sin, row.half_x, row.half_y
        corners = ((half_x, half_y), (-half_x, half_y), (-half_x, -half_y), (half_x, -half_y))
        points = [self.pixel((x + u * cos - v * sin, y + u * sin + v * cos)) for u, v in corners]
        self.pen.polygon(points, fill)
        if edge:
            self.pen.line([*points, points[0]], edge, 2)

    def line(self, start: Xy, end: Xy, colour: tuple[int, ...], width: int) -> None:
        self.pen.line((self.pixel(start), self.pixel(end)), colour, width)

    def pointer(self, at: Xy, heading: float, pixels: float, colour: Colour, width: int) -> None:
        angle, length = math.radians(heading), pixels / self.scale
        self.line(at, (at[0] + math.sin(angle) * length, at[1] + math.cos(angle) * length), colour, width)

    def label(self, at: Xy, text: str, pixels: int, colour: Colour = INK, gap: float = 0) -> None:
        """Ask for words on a place, or at least `gap` pixels from it. The first asked for get the best room."""
        self._labels.append((at, " ".join(text.split())[:24], pixels, colour, gap))

    def write_labels(self) -> int:
        """Returns how many found no room. One that had to go far has a line to its place."""
        written = []
        for at, text, pixels, colour, gap in self._labels:
            letters, (x, y) = font(pixels, "Bold"), self.pixel(at)
            if box := self.room.claim(x, y, gap, letters.getlength(text) + pixels / 3, pixels * 1.15):
                written.append((box, text, letters, colour))
                if math.dist(end := box.nearest_to(x, y), (x, y)) > gap + pixels / 2:
                    self.pen.line(((x, y), end), colour, 2)
        for box, text, letters, colour in written:
            middle = (box.left + box.right) / 2, (box.top + box.bottom) / 2
            self.pen.text(middle, text, colour, letters, "mm", stroke_width=3, stroke_fill=PAPER)
        return len(self._labels) - len(written)
