"""Draws the ground and the sight of a map side by side, with coordinates and legends."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from asharena.atlas.analysis import LOOKOUT, MapAnalysis, Xy, analyse
from asharena.atlas.canvas import INK, PAPER, Colour, MapCanvas, font
from asharena.side_styles import side_styles
from asharena.wording import listed
from sim.space.layout import Layout
from sim.space.obstacles import hazard_at
from sim.space.plane import area_distance
from sim.space.shapes import WALK_CELL
from sim.space.terrain import heights_at
from sim.specs.content import Content
from sim.specs.measures import STANDING_HEIGHT

Legend = list[tuple[Colour, str]]

SUPERSAMPLE = 2  # drawn this many times too large, and shrunk to smooth its edges
SIDE, MARGIN, HEAD, KEY_LINE, LEAST_WIDTH = (SUPERSAMPLE * pixels for pixels in (800, 56, 92, 22, 560))
# By style, and last for the lookout. Each side also has a shape, for readers who cannot tell the colours apart.
SIDES: list[Colour] = [(30, 100, 200), (215, 85, 10), (0, 140, 105), (190, 155, 0), (120, 60, 170)]
SHAPES = [("round", 24, 0), ("square", 4, 0), ("triangular", 3, 0), ("diamond", 4, 45)]  # with corners and rotation
LOW_GROUND, HIGH_GROUND = (176, 200, 150), (250, 238, 200)
TALL, LOW, FOLIAGE, OVERHEAD, BREAKABLE = (70, 60, 58), (200, 150, 60), (50, 120, 60), (150, 140, 135), (220, 30, 60)
NO_HEADROOM = (95, 80, 120)
BARRED, CUT_OFF, PLACE = (110, 85, 70), (200, 40, 160), (130, 95, 0)
WATERS = {"water": (150, 200, 225), "deep_water": (70, 125, 180)}
BOTH = (183, 146, 135)  # what the two sides' washes come to
TRODDEN = (222, 205, 170)


def draw_map(content: Content, map_id: str, scenario_id: str | None = None, lookout: Xy | None = None) -> Image.Image:
    analysis = analyse(content, map_id, scenario_id, lookout)
    canvases = {"Ground": _ground(analysis), "Sight": _sight(analysis)}
    size = analysis.space.layout.size
    width, height = canvases["Ground"][0].pixels
    column = max(width, LEAST_WIDTH) + 2 * MARGIN
    lines = max(len(legend) for _, legend in canvases.values())
    page = Image.new("RGB", (2 * column, HEAD + height + MARGIN + lines * KEY_LINE), PAPER)
    pen = ImageDraw.Draw(page)
    title = f"{map_id}, {size[0]:g} by {size[1]:g}" + (f", with the scenario {scenario_id}" if scenario_id else "")
    pen.text((MARGIN, 14 * SUPERSAMPLE), " ".join(title.split()), INK, font(26 * SUPERSAMPLE, "Bold"))
    for number, (heading, (canvas, legend)) in enumerate(canvases.items()):
        left = number * column + MARGIN
        pen.text((left, HEAD - 6 * SUPERSAMPLE), heading, INK, font(20 * SUPERSAMPLE, "Bold"), "ld")
        _paste_with_grid(page, canvas, left)
        for line, (colour, words) in enumerate(legend):
            top = HEAD + height + 36 * SUPERSAMPLE + line * KEY_LINE
            pen.rectangle((left, top, left + 14 * SUPERSAMPLE, top + 14 * SUPERSAMPLE), colour, INK)
            pen.text(
                (left + 22 * SUPERSAMPLE, top + 7 * SUPERSAMPLE),
                " ".join(words.split()),
                INK,
                font(15 * SUPERSAMPLE),
                "lm",
            )
    return page.reduce(SUPERSAMPLE)


def _ground(analysis: MapAnalysis) -> tuple[MapCanvas, Legend]:
    layout = analysis.space.layout
    lowest, highest = layout.heights.min(), layout.heights.max()
    canvas, step = _relief(layout), _round_step((highest - lowest) / 8, least=8)
    levels = np.floor(heights_at(layout.heights, *canvas.centres()) / step + 0.5)
    canvas.wash(canvas.mask((levels != np.roll(levels, 2, 0)) | (levels != np.roll(levels, 2, 1))), INK, 0.3)
    canvas.hatch(canvas.mask(hazard_at(layout.hazard, *canvas.centres()) > 0), BARRED)
    reachable = analysis.reachable()
    cut_off = analysis.walkable() & ~reachable
    canvas.wash(canvas.mask(cut_off, WALK_CELL), CUT_OFF, 0.55)
    legend: Legend = [
        (HIGH_GROUND, f"heights from {lowest:.0f} to {highest:.0f}: higher is paler, with a line every {step:g}"),
        (BARRED, "too steep or too deep to walk (hatched)"),
        (CUT_OFF, "open, but " + ("no soldier can walk there" if analysis.starts else "cut off from the rest")),
    ]
    for side, name in enumerate(analysis.scenario.sides if analysis.scenario else ()):
        near, style = analysis.first_move(side), _style(analysis, side)
        canvas.border(canvas.mask(near, WALK_CELL), canvas.mask(reachable & ~near, WALK_CELL), SIDES[style])
        legend.append((SIDES[style], f"{name}: its starts ({SHAPES[style][0]}), and how far one activation goes"))
    legend += _solids(canvas, layout)
    legend += _places(canvas, analysis)
    _starts(canvas, analysis)
    return canvas, legend


def _sight(analysis: MapAnalysis) -> tuple[MapCanvas, Legend]:
    layout, threshold = analysis.space.layout, analysis.ruleset.sight.exposure_threshold
    canvas = _relief(layout, coloured=False)
    legend: Legend = []
    names = list(analysis.scenario.sides) if analysis.scenario else []
    teams = sorted({analysis.team_of(post.side)[0] for post in analysis.eyes})  # each by its first side
    for side in teams:
        exposure, colour = analysis.exposure(side), SIDES[_style(analysis, side)]
        canvas.wash(canvas.mask(np.where(exposure > threshold, 1, 0.4 * (exposure > 0))), colour, 0.4)
        if side == LOOKOUT:
            who = "[{:.0f}, {:.0f}]".format(*analysis.eyes[0].at)
        else:
            who = listed((f"{names[each]}'s" for each in analysis.team_of(side)), "and") + " starts"
        legend.append((colour, f"where over {threshold:.0%} of a standing soldier is seen from {who}; pale, less"))
    if len(teams) > 1:
        legend.append((BOTH, "seen from both" if len(teams) == 2 else "seen from several: their colours mix"))
    _solids(canvas, layout)
    lines = analysis.sight_lines()
    for post, other in lines:
        canvas.line(post.at, other.at, (*INK, 150), SUPERSAMPLE)
    _starts(canvas, analysis)
    for post in analysis.eyes if analysis.eyes is not analysis.starts else ():
        canvas.disc(post.at, 8 * SUPERSAMPLE / canvas.scale, SIDES[LOOKOUT], PAPER, 2 * SUPERSAMPLE)
    if analysis.starts:
        pairs = len({frozenset((post.at, other.at)) for post, other in lines})
        legend.append((INK, f"lines of sight to an enemy's start: {pairs or 'none'}"))
    return canvas, [*legend, (PAPER, "out of sight, whichever way the watchers face")]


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


def _solids(canvas: MapCanvas, layout: Layout) -> Legend:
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
            canvas.solid(solid, fill, BREAKABLE if solid.breakable else INK if fill[3] == 255 else None)
    legend: Legend = [((red, green, blue), words) for which, (red, green, blue, _), words in kinds if which.any()]
    blocking_parts = layout.obstacles[~layout.stops_feet[layout.obstacle_owners]]
    for part in blocking_parts:
        canvas.box(part, NO_HEADROOM, None)
    legend += [(NO_HEADROOM, "overhead, but too low to walk under")] * bool(len(blocking_parts))
    return [*legend, (BREAKABLE, "breakable (outlined)")] if solids["breakable"].any() else legend


def _places(canvas: MapCanvas, analysis: MapAnalysis) -> Legend:
    places = [*analysis.scenario.camps.items(), *analysis.scenario.zones.items()] if analysis.scenario else []
    for name, area in places:
        canvas.disc(area.at, area.radius, (255, 215, 80, 70), PLACE, 2 * SUPERSAMPLE)
        canvas.label((area.at[0], area.at[1] - area.radius), name, 14 * SUPERSAMPLE, PLACE, 2 * SUPERSAMPLE)
    return [(PLACE, "camps and zones")] if places else []


def _starts(canvas: MapCanvas, analysis: MapAnalysis) -> None:
    for post in analysis.starts:
        radius = max(post.radius, 5 * SUPERSAMPLE / canvas.scale)
        canvas.pointer(post.at, post.facing or 0, radius * canvas.scale + 8 * SUPERSAMPLE, INK, 2 * SUPERSAMPLE)
        canvas.marker(
            post.at, radius, *SHAPES[_style(analysis, post.side)][1:], SIDES[_style(analysis, post.side)], SUPERSAMPLE
        )
    for post in analysis.starts:
        if all(
            math.dist(post.at, other.at) * canvas.scale > 26 * SUPERSAMPLE
            for other in analysis.starts
            if other is not post
        ):
            canvas.label(post.at, post.name, 11 * SUPERSAMPLE, SIDES[_style(analysis, post.side)], 8 * SUPERSAMPLE)


def _paste_with_grid(page: Image.Image, canvas: MapCanvas, left: int) -> None:
    """Put a canvas on the page, with lines and numbers from which to read off places."""
    size: Sequence[float] = canvas.size
    step, pen, letters = _round_step(max(size) / 12, least=10), ImageDraw.Draw(page), font(13 * SUPERSAMPLE)
    for x in np.arange(0, size[0] + 1, step):
        canvas.line((x, 0), (x, size[1]), (*INK, 36), SUPERSAMPLE)
        pen.text((left + x * canvas.scale, HEAD + canvas.pixels[1] + 6 * SUPERSAMPLE), f"{x:g}", INK, letters, "mt")
    for y in np.arange(0, size[1] + 1, step):
        canvas.line((0, y), (size[0], y), (*INK, 36), SUPERSAMPLE)
        pen.text((left - 6 * SUPERSAMPLE, HEAD + canvas.pixel((0, y))[1]), f"{y:g}", INK, letters, "rm")
    page.paste(canvas.image, (left, HEAD))
    pen.rectangle((left, HEAD, left + canvas.pixels[0], HEAD + canvas.pixels[1]), None, INK, SUPERSAMPLE)


def _round_step(rough: float, least: float) -> float:
    """The next of 10, 20, 25, 50, 100, 200 and so on."""
    power = 10 ** math.floor(math.log10(rough := max(rough, least)))
    return next(power * factor for factor in (1, 2, 2.5, 5, 10) if power * factor >= rough)


def _style(analysis: MapAnalysis, side: int) -> int:
    styles = list(side_styles(analysis.scenario.sides if analysis.scenario else ()).values())
    return side if side == LOOKOUT else styles[side]
