"""The two sheets of a map, with their coordinates and their keys."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from asharena.atlas.analysis import LOOKOUT, MapAnalysis, Xy, analyse
from asharena.atlas.canvas import INK, PAPER, Colour, MapCanvas, font
from sim.space.footing import hazard_at
from sim.space.layout import Layout
from sim.space.plane import area_distance
from sim.space.shapes import WALK_CELL
from sim.space.terrain import heights_at
from sim.specs.content import Content
from sim.specs.measures import STANDING_HEIGHT

Key = list[tuple[Colour, str]]

FINE = 2  # drawn this many times too large, and shrunk to smooth its edges
SIDE, MARGIN, HEAD, KEY_LINE, LEAST_WIDTH = (FINE * pixels for pixels in (800, 56, 92, 22, 560))
SIDES: dict[int, Colour] = {0: (30, 100, 200), 1: (215, 85, 10), LOOKOUT: (120, 60, 170)}  # safe for colour blindness
LOW_GROUND, HIGH_GROUND = (176, 200, 150), (250, 238, 200)
TALL, LOW, FOLIAGE, OVERHEAD, BREAKABLE = (70, 60, 58), (200, 150, 60), (50, 120, 60), (150, 140, 135), (220, 30, 60)
BARRED, CUT_OFF, PLACE = (110, 85, 70), (200, 40, 160), (130, 95, 0)
WATERS = {"water": (150, 200, 225), "deep_water": (70, 125, 180)}
BOTH = (183, 146, 135)  # what the two sides' washes come to
TRODDEN = (222, 205, 170)


def draw_map(content: Content, map_id: str, scenario_id: str | None = None, lookout: Xy | None = None) -> Image.Image:
    found = analyse(content, map_id, scenario_id, lookout)
    canvases = {"Ground": _ground(found), "Sight": _sight(found)}
    size = found.space.layout.size
    width, height = canvases["Ground"][0].pixels
    column = max(width, LEAST_WIDTH) + 2 * MARGIN
    lines = max(len(key) for _, key in canvases.values())
    page = Image.new("RGB", (2 * column, HEAD + height + MARGIN + lines * KEY_LINE), PAPER)
    pen = ImageDraw.Draw(page)
    title = f"{map_id}, {size[0]:g} by {size[1]:g}" + (f", with the scenario {scenario_id}" if scenario_id else "")
    pen.text((MARGIN, 14 * FINE), " ".join(title.split()), INK, font(26 * FINE, "Bold"))
    for number, (heading, (canvas, key)) in enumerate(canvases.items()):
        left = number * column + MARGIN
        pen.text((left, HEAD - 6 * FINE), heading, INK, font(20 * FINE, "Bold"), "ld")
        _graticule(page, canvas, left)
        for line, (colour, words) in enumerate(key):
            top = HEAD + height + 36 * FINE + line * KEY_LINE
            pen.rectangle((left, top, left + 14 * FINE, top + 14 * FINE), colour, INK)
            pen.text((left + 22 * FINE, top + 7 * FINE), " ".join(words.split()), INK, font(15 * FINE), "lm")
    return page.reduce(FINE)


def _ground(found: MapAnalysis) -> tuple[MapCanvas, Key]:
    layout = found.space.layout
    lowest, highest = layout.heights.min(), layout.heights.max()
    canvas, step = _relief(layout), _round_step((highest - lowest) / 8, least=8)
    levels = np.floor(heights_at(layout.heights, *canvas.centres()) / step + 0.5)
    canvas.wash(canvas.mask((levels != np.roll(levels, 2, 0)) | (levels != np.roll(levels, 2, 1))), INK, 0.3)
    canvas.hatch(canvas.mask(hazard_at(layout.hazard, *canvas.centres()) > 0), BARRED)
    reachable = found.reachable()
    cut_off = found.walkable() & ~reachable
    canvas.wash(canvas.mask(cut_off, WALK_CELL), CUT_OFF, 0.55)
    key: Key = [
        (HIGH_GROUND, f"heights from {lowest:.0f} to {highest:.0f}: higher is paler, with a line every {step:g}"),
        (BARRED, "too steep or too deep to walk (hatched)"),
        (CUT_OFF, "open, but " + ("no soldier can walk there" if found.starts else "cut off from the rest")),
    ]
    for side, name in enumerate(found.scenario.sides if found.scenario else ()):
        near = found.first_move(side)
        canvas.border(canvas.mask(near, WALK_CELL), canvas.mask(reachable & ~near, WALK_CELL), SIDES[side])
        key.append((SIDES[side], f"{name}: its starts, and how far one activation goes"))
    key += _solids(canvas, layout)
    key += _places(canvas, found)
    _starts(canvas, found)
    return canvas, key


def _sight(found: MapAnalysis) -> tuple[MapCanvas, Key]:
    layout, threshold = found.space.layout, found.ruleset.sight.exposure_threshold
    canvas = _relief(layout, coloured=False)
    key: Key = []
    for side in sorted({post.side for post in found.eyes}):
        exposure = found.exposure(side)
        canvas.wash(canvas.mask(np.where(exposure > threshold, 1, 0.4 * (exposure > 0))), SIDES[side], 0.4)
        x, y = found.eyes[0].at
        who = (
            f"[{x:.0f}, {y:.0f}]"
            if side == LOOKOUT or not found.scenario
            else f"{[*found.scenario.sides][side]}'s starts"
        )
        key.append((SIDES[side], f"where over {threshold:.0%} of a standing soldier is seen from {who}; pale, less"))
    if len(key) == 2:
        key.append((BOTH, "seen from both"))
    _solids(canvas, layout)
    lines = found.sight_lines()
    for post, other in lines:
        canvas.line(post.at, other.at, (*INK, 150), FINE)
    _starts(canvas, found)
    for post in found.eyes if found.eyes is not found.starts else ():
        canvas.disc(post.at, 8 * FINE / canvas.scale, SIDES[LOOKOUT], PAPER, 2 * FINE)
    if found.starts:
        pairs = len({frozenset((post.at, other.at)) for post, other in lines})
        key.append((INK, f"lines of sight to an enemy's start: {pairs or 'none'}"))
    return canvas, [*key, (PAPER, "out of sight, whichever way the watchers face")]


def _relief(layout: Layout, coloured: bool = True) -> MapCanvas:
    """The ground, lit from the north-west."""
    canvas = MapCanvas(layout.size, SIDE)
    x, y = canvas.centres()
    heights = heights_at(layout.heights, x, y)
    colours = np.full((*heights.shape, 3), PAPER, np.float32)
    if coloured:
        share = (heights - layout.heights.min()) / max(np.ptp(layout.heights), 64)
        colours[:] = np.add(LOW_GROUND, share[..., None] * np.subtract(HIGH_GROUND, LOW_GROUND))
    east, north = heights_at(layout.heights, x + 8, y) - heights, heights_at(layout.heights, x, y + 8) - heights
    canvas.paint(colours * (1 + np.clip((east - north) / 24, -0.3, 0.15))[..., None])
    for paint in layout.paint if coloured else ():
        inside = canvas.mask(area_distance(paint, x[::4], y[:, ::4]) <= 0)
        canvas.wash(inside, WATERS.get(paint.look, TRODDEN), 0.9 if paint.look in WATERS else 0.7)
    return canvas


def _solids(canvas: MapCanvas, layout: Layout) -> Key:
    solids = layout.solids
    tall = solids["top"] - heights_at(layout.heights, solids["x"], solids["y"]) >= STANDING_HEIGHT
    kinds = (
        (solids["foliage"], (*FOLIAGE, 90), "foliage, which stops sight only"),
        (~solids["foliage"] & ~layout.stops_feet, (*OVERHEAD, 110), "overhead"),
        (layout.stops_feet & ~tall, (*LOW, 255), f"low cover, under {STANDING_HEIGHT:g}"),
        (layout.stops_feet & tall, (*TALL, 255), "hides a standing soldier"),
    )
    for which, fill, _ in kinds:
        for solid in solids[which]:
            canvas.solid(solid, fill, BREAKABLE if solid["breakable"] else INK if fill[3] == 255 else None)
    key: Key = [((red, green, blue), words) for which, (red, green, blue, _), words in kinds if which.any()]
    return [*key, (BREAKABLE, "breakable (outlined)")] if solids["breakable"].any() else key


def _places(canvas: MapCanvas, found: MapAnalysis) -> Key:
    places = [*found.scenario.camps.items(), *found.scenario.zones.items()] if found.scenario else []
    for name, area in places:
        canvas.disc(area.at, area.radius, (255, 215, 80, 70), PLACE, 2 * FINE)
        canvas.label((area.at[0], area.at[1] - area.radius), name, 14 * FINE, PLACE, 2 * FINE)
    return [(PLACE, "camps and zones")] if places else []


def _starts(canvas: MapCanvas, found: MapAnalysis) -> None:
    for post in found.starts:
        radius = max(post.radius, 5 * FINE / canvas.scale)
        canvas.pointer(post.at, post.facing or 0, radius * canvas.scale + 8 * FINE, INK, 2 * FINE)
        canvas.disc(post.at, radius, SIDES[post.side], PAPER, FINE)
    for post in found.starts:
        if all(math.dist(post.at, other.at) * canvas.scale > 26 * FINE for other in found.starts if other is not post):
            canvas.label(post.at, post.name, 11 * FINE, SIDES[post.side], 8 * FINE)


def _graticule(page: Image.Image, canvas: MapCanvas, left: int) -> None:
    """Put a sheet on the page, with lines and numbers from which to read off places."""
    size: Sequence[float] = canvas.size
    step, pen, letters = _round_step(max(size) / 12, least=10), ImageDraw.Draw(page), font(13 * FINE)
    for x in np.arange(0, size[0] + 1, step):
        canvas.line((x, 0), (x, size[1]), (*INK, 36), FINE)
        pen.text((left + x * canvas.scale, HEAD + canvas.pixels[1] + 6 * FINE), f"{x:g}", INK, letters, "mt")
    for y in np.arange(0, size[1] + 1, step):
        canvas.line((0, y), (size[0], y), (*INK, 36), FINE)
        pen.text((left - 6 * FINE, HEAD + canvas.pixel((0, y))[1]), f"{y:g}", INK, letters, "rm")
    page.paste(canvas.image, (left, HEAD))
    pen.rectangle((left, HEAD, left + canvas.pixels[0], HEAD + canvas.pixels[1]), None, INK, FINE)


def _round_step(rough: float, least: float) -> float:
    """The next of 10, 20, 25, 50, 100, 200 and so on."""
    power = 10 ** math.floor(math.log10(rough := max(rough, least)))
    return next(power * factor for factor in (1, 2, 2.5, 5, 10) if power * factor >= rough)
