"""Pictures of a watcher's sight: its rays on the field, the view from its eye, and the body with its 32 points."""

import math
from functools import cached_property, lru_cache

from panda3d.core import Texture
from PIL import Image, ImageDraw

from asharena.game.battle.display.field import Field
from asharena.game.battle.review.sight import WatcherSight
from asharena.game.scene.marks import Marks
from asharena.game.scene.sketch import Sketch, sketch
from asharena.game.ui.hud.art import texture_of
from asharena.game.ui.hud.theme import CREAM, FADED, FLAME, INK, SHADE, Colour
from asharena.game.ui.hud.widgets import MIDDLE, Box, Column, Icon, Row, Text, Widget, sheet
from sim.sight.bearings import PRONE
from sim.sight.body import HEIGHTS, POINTS, body_point
from sim.sight.boxes import BOX_POINTS
from sim.specs.measures import PRONE_HEIGHT, STANDING_HEIGHT

VIEW_SIZE = (176, 132)
BODY_WIDTH = 76
VIEW_SPAN = 130.0  # units of height that the view from the eye takes in, at the mover
CLEAR, BLOCKED = FLAME, (0.47, 0.27, 0.88)  # violet, since blue ground reads as water
# The outline, as strokes of (x, z, x, z, width) on one half of a standing body.
LIMBS = ((0, 67, 0, 66, 11), (0, 62, 0, 56, 5), (4, 54, 3, 36, 12), (10, 56, 14.5, 37, 6), (5, 33, 6, 4, 9))
DRAWN = 6  # pixels a unit
MARGIN = 3


class Evidence:
    def __init__(self, field: Field, sight: WatcherSight, scale: float) -> None:
        self.sight = sight
        self._field = field
        self._scale = scale

    def card(self) -> Widget:
        sight, width = self.sight, VIEW_SIZE[0] + BODY_WIDTH + 8
        name = self._field.shown.units[sight.watcher["unit"]].name
        title = Text(f"What {name} saw", 16, "bold", width=width)
        words = Text(sight.words(), 14, width=width, lines=3)
        if not sight.looked:
            return sheet(title, words, gap=3)
        view = Box(Icon(self._view, VIEW_SIZE[0], height=VIEW_SIZE[1]), "card", CREAM, (1, 1))
        mask = sight.watcher["mask"]
        body = Icon(
            box_outline(mask) if sight.mover.body.number else outline(mask, sight.pose), BODY_WIDTH, height=VIEW_SIZE[1]
        )
        key = Row(_swatch(CLEAR, "in view"), _swatch(BLOCKED, "hidden, or safe ground"), gap=12)
        return sheet(title, Row(view, body), Column(words, key, gap=1), gap=3)

    def rays(self) -> list[Sketch]:
        sight, marks = self.sight, []
        if clear := tuple(ray.end for ray in sight.rays if not ray.obstacle):
            marks += [sketch(Marks.lines, sight.eye, clear, (*CLEAR, 0.7), 1.5), sketch(Marks.dots, clear, CLEAR, 5)]
        if blocked := tuple(ray.end for ray in sight.rays if ray.obstacle):
            marks += [
                sketch(Marks.lines, sight.eye, blocked, BLOCKED, 2),
                sketch(Marks.dots, blocked, BLOCKED, 8, "square"),
            ]
        return marks

    def cover(self) -> list[Sketch]:
        cover, key = self.sight.cover, ("cover", self.sight.case.test["seq"], self.sight.watcher["unit"])
        if cover is None:
            return []
        mask, heights = cover.hidden.swapaxes(1, 2), cover.floors.swapaxes(1, 2)
        return [Sketch(key, lambda marks: marks.region(mask, (0, 0), cover.cell, BLOCKED, 0.2, heights))]

    @cached_property
    def _view(self) -> Texture:
        sight, field = self.sight, self._field
        for soldier in field.actors.soldiers.values():
            soldier.scale = 1.0
        field.stage.show_solids(field.shown.broken)
        field.stage.update(0)
        middle = (*sight.feet[:2], sight.feet[2] + (PRONE_HEIGHT if sight.pose == PRONE else STANDING_HEIGHT / 2))
        fov = min(
            2 * math.degrees(math.atan2(VIEW_SPAN / 2 + sight.mover.body.height / 3, math.dist(sight.eye, middle))), 80
        )
        size = (round(VIEW_SIZE[0] * self._scale), round(VIEW_SIZE[1] * self._scale))
        return field.stage.picture(sight.eye, middle, fov, size, [field.actors.soldier(sight.watcher["unit"])])


@lru_cache(maxsize=32)
def outline(mask: int, pose: int) -> Texture:
    """A body as the watcher sees it. Points in view are full, and hidden ones hollow."""
    height = (STANDING_HEIGHT + 2 * MARGIN) * DRAWN
    image = Image.new("RGBA", (round(height * BODY_WIDTH / VIEW_SIZE[1]), round(height)), (*_bytes(INK), 0))
    draw, squat = ImageDraw.Draw(image), HEIGHTS[pose] / STANDING_HEIGHT

    def place(x: float, z: float) -> tuple[float, float]:
        return image.width / 2 + x * DRAWN, image.height - (z + MARGIN) * DRAWN

    def disc(x: float, z: float, radius: float, colour: Colour) -> None:
        across, down, size = *place(x, z), radius * DRAWN
        draw.ellipse((across - size, down - size, across + size, down + size), _bytes(colour))

    for colour, swell in ((FADED, 0.7), (SHADE, 0.0)):
        for side, (x, z, end_x, end_z, width) in ((side, limb) for side in (-1, 1) for limb in LIMBS):
            ends = (side * x, z * squat), (side * end_x, end_z * squat)
            draw.line([place(*end) for end in ends], _bytes(colour), round((width + 2 * swell) * DRAWN))
            for end in ends:
                disc(*end, width / 2 + swell, colour)
    for point in range(POINTS):
        across, _, up = body_point(point, 0.0, -1.0, 0.0, 0.0, 0.0, pose)
        disc(across, up, 2.3, CLEAR if mask >> point & 1 else BLOCKED)
        if not mask >> point & 1:
            disc(across, up, 1.2, CREAM)
    return texture_of(image.reduce(2))


@lru_cache(maxsize=32)
def box_outline(mask: int) -> Texture:
    """The same for an engine or a beast, whose points fill its box."""
    width, height = BODY_WIDTH * DRAWN // 2, VIEW_SIZE[1] * DRAWN // 2
    image = Image.new("RGBA", (width, height), (*_bytes(INK), 0))
    draw, top, dot = ImageDraw.Draw(image), (height - width) / 2, width / 22
    draw.rounded_rectangle((1, top, width - 2, top + width), dot, _bytes(SHADE), _bytes(FADED), DRAWN // 2)
    for point, (across, up) in enumerate(BOX_POINTS):
        x, y = width * (1 + 0.96 * across) / 2, top + width * (1 - up)
        for radius, colour in ((dot, CLEAR),) if mask >> point & 1 else ((dot, BLOCKED), (dot / 2, CREAM)):
            draw.ellipse((x - radius, y - radius, x + radius, y + radius), _bytes(colour))
    return texture_of(image.reduce(2))


def _swatch(colour: Colour, words: str) -> Widget:
    line = Box(Text("", 2), "wash", colour, (9, 1))
    return Row(line, Text(words, 13, "italic", FADED, align=MIDDLE), gap=4)


def _bytes(colour: Colour) -> tuple[int, ...]:
    return tuple(round(255 * part) for part in colour)
