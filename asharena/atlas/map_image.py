"""Draws a map as sheets, two to a row: its ground, its sight and each upper storey, with coordinates and legends."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from asharena.atlas.analysis import LOOKOUT, MapAnalysis, analyse
from asharena.atlas.canvas import INK, PAPER, MapCanvas, font
from asharena.atlas.style import (
    BARRED,
    BOTH,
    CUT_OFF,
    HEAD,
    HIGH_GROUND,
    KEY_LINE,
    LEAST_WIDTH,
    LOW_GROUND,
    MARGIN,
    SHAPES,
    SIDE,
    SIDES,
    SUPERSAMPLE,
    TRODDEN,
    WATERS,
    Legend,
)
from asharena.atlas.symbols import Symbols, draw_soldiers
from asharena.wording import listed
from sim.space.layout import Layout
from sim.space.obstacles import hazard_at
from sim.space.plane import area_distance
from sim.space.shapes import WALK_CELL
from sim.space.terrain import heights_at
from sim.specs.content import Content

Sheet = tuple[MapCanvas, Legend]


def draw_map(
    content: Content, map_id: str, scenario_id: str | None = None, lookout: Sequence[float] | None = None
) -> Image.Image:
    analysis = analyse(content, map_id, scenario_id, lookout)
    sheets = {"Ground": _ground(analysis), "Sight": _sight(analysis)}
    sheets |= {f"Storey {storey}": _upper(analysis, storey) for storey in analysis.storeys.upper}
    for canvas, legend in sheets.values():
        if left_out := canvas.write_labels():
            legend.append((PAPER, f"labels left out for want of room: {left_out}"))
    size = analysis.space.layout.size
    width, height = sheets["Ground"][0].pixels
    column, listing = max(width, LEAST_WIDTH) + 2 * MARGIN, list(sheets.items())
    rows, tops = [listing[first : first + 2] for first in range(0, len(listing), 2)], [HEAD]
    for row in rows:
        tops.append(tops[-1] + height + 3 * MARGIN // 2 + max(len(legend) for _, (_, legend) in row) * KEY_LINE)
    page = Image.new("RGB", (2 * column, tops[-1] - MARGIN // 2), PAPER)
    title = f"{map_id}, {size[0]:g} by {size[1]:g}" + (f", with the scenario {scenario_id}" if scenario_id else "")
    ImageDraw.Draw(page).text((MARGIN, 14 * SUPERSAMPLE), " ".join(title.split()), INK, font(26 * SUPERSAMPLE, "Bold"))
    for row, top in zip(rows, tops, strict=False):
        for number, (heading, sheet) in enumerate(row):
            _paste_sheet(page, heading, sheet, number * column + MARGIN, top)
    return page.reduce(SUPERSAMPLE)


def _paste_sheet(page: Image.Image, heading: str, sheet: Sheet, left: int, top: int) -> None:
    pen, (canvas, legend) = ImageDraw.Draw(page), sheet
    pen.text((left, top - 6 * SUPERSAMPLE), heading, INK, font(20 * SUPERSAMPLE, "Bold"), "ld")
    _paste_with_grid(page, canvas, left, top)
    for line, (colour, words) in enumerate(legend):
        y = top + canvas.pixels[1] + 36 * SUPERSAMPLE + line * KEY_LINE
        pen.rectangle((left, y, left + 14 * SUPERSAMPLE, y + 14 * SUPERSAMPLE), colour, INK)
        start = left + 22 * SUPERSAMPLE, y + 7 * SUPERSAMPLE
        pen.text(start, " ".join(words.split()), INK, font(15 * SUPERSAMPLE), "lm")


def _ground(analysis: MapAnalysis) -> Sheet:
    layout = analysis.space.layout
    lowest, highest = layout.heights.min(), layout.heights.max()
    canvas, step = _relief(layout), _round_step((highest - lowest) / 8, least=8)
    levels = np.floor(heights_at(layout.heights, *canvas.centres()) / step + 0.5)
    canvas.wash(canvas.mask((levels != np.roll(levels, 2, 0)) | (levels != np.roll(levels, 2, 1))), INK, 0.3)
    canvas.hatch(canvas.mask(hazard_at(layout.hazard, *canvas.centres()) > 0), BARRED)
    heights = f"heights from {lowest:.0f} to {highest:.0f}: higher is paler, with a line every {step:g}"
    legend: Legend = [(HIGH_GROUND, heights)] * bool(highest > lowest)
    legend += [(BARRED, "too steep or too deep to walk (hatched)")] * bool((layout.hazard > 0).any())
    legend += analysis.storeys.draw_ground(canvas) + _ranges(canvas, analysis, 0)
    return canvas, legend + Symbols(canvas, analysis, 0).draw()


def _upper(analysis: MapAnalysis, storey: int) -> Sheet:
    canvas = _relief(analysis.space.layout, coloured=False)
    legend = analysis.storeys.draw_upper(canvas, storey) + _ranges(canvas, analysis, storey)
    legend += Symbols(canvas, analysis, storey).draw()
    analysis.storeys.label_heights(canvas, storey)
    return canvas, legend


def _ranges(canvas: MapCanvas, analysis: MapAnalysis, storey: int) -> Legend:
    """Where nobody gets to, and how far each side gets in one activation."""
    reachable = analysis.reachable(storey)
    cut_off = analysis.walkable(storey) & ~reachable
    canvas.wash(canvas.mask(cut_off, WALK_CELL), CUT_OFF, 0.55)
    words = "open, but " + ("no soldier can get there" if analysis.starts else "cut off from the rest")
    legend = [(CUT_OFF, words)] * bool(cut_off.any())
    for side, name in enumerate(analysis.scenario.sides if analysis.scenario else ()):
        near, style = analysis.first_move(side, storey), analysis.style_of(side)
        if storey:
            canvas.wash(canvas.mask(near, WALK_CELL), SIDES[style], 0.25)
            legend += [(SIDES[style], f"{name}: where it gets in one activation")] * bool(near.any())
        else:
            canvas.border(canvas.mask(near, WALK_CELL), canvas.mask(reachable & ~near, WALK_CELL), SIDES[style])
            legend.append((SIDES[style], f"{name}: its starts ({SHAPES[style][0]}), and how far one activation goes"))
    return legend


def _sight(analysis: MapAnalysis) -> Sheet:
    layout, threshold = analysis.space.layout, analysis.ruleset.sight.exposure_threshold
    canvas = _relief(layout, coloured=False)
    legend: Legend = []
    names = list(analysis.scenario.sides) if analysis.scenario else []
    if layout.layered:
        analysis.storeys.draw_ground(canvas)  # so that the wash lies over the floors
    teams = sorted({analysis.team_of(post.side)[0] for post in analysis.eyes})  # each by its first side
    for side in teams:
        exposure, colour = analysis.exposure(side), SIDES[analysis.style_of(side)]
        canvas.wash(canvas.mask(np.where(exposure > threshold, 1, 0.4 * (exposure > 0))), colour, 0.4)
        if side == LOOKOUT:
            who = str([round(part) for part in analysis.eyes[0].at[: 2 + layout.layered]])
        else:
            who = listed((f"{names[each]}'s" for each in analysis.team_of(side)), "and") + " starts"
        legend.append((colour, f"where over {threshold:.0%} of a standing soldier is seen from {who}; pale, less"))
    if len(teams) > 1:
        legend.append((BOTH, "seen from both" if len(teams) == 2 else "seen from several: their colours mix"))
    analysis.storeys.draw_ground(canvas, with_floors=False)
    lines = analysis.sight_lines()
    for post, other in lines:
        canvas.line(post.at, other.at, (*INK, 150), SUPERSAMPLE)
    draw_soldiers(canvas, analysis, analysis.starts)
    for post in analysis.eyes if analysis.eyes is not analysis.starts else ():
        canvas.disc(post.at, 8 * SUPERSAMPLE / canvas.scale, SIDES[LOOKOUT], PAPER, 2 * SUPERSAMPLE)
    if analysis.starts:
        pairs = len({frozenset((post.at, other.at)) for post, other in lines})
        legend.append((INK, f"lines of sight to an enemy's start: {pairs or 'none'}"))
    lowest = "; each place is judged on its lowest floor" * layout.layered
    return canvas, [*legend, (PAPER, f"out of sight, whichever way the watchers face{lowest}")]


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


def _paste_with_grid(page: Image.Image, canvas: MapCanvas, left: int, top: int) -> None:
    """Put a canvas on the page, with lines and numbers from which to read off places."""
    size: Sequence[float] = canvas.size
    step, pen, letters = _round_step(max(size) / 12, least=10), ImageDraw.Draw(page), font(13 * SUPERSAMPLE)
    for x in np.arange(0, size[0] + 1, step):
        canvas.line((x, 0), (x, size[1]), (*INK, 36), SUPERSAMPLE)
        pen.text((left + x * canvas.scale, top + canvas.pixels[1] + 6 * SUPERSAMPLE), f"{x:g}", INK, letters, "mt")
    for y in np.arange(0, size[1] + 1, step):
        canvas.line((0, y), (size[0], y), (*INK, 36), SUPERSAMPLE)
        pen.text((left - 6 * SUPERSAMPLE, top + canvas.pixel((0, y))[1]), f"{y:g}", INK, letters, "rm")
    page.paste(canvas.image, (left, top))
    pen.rectangle((left, top, left + canvas.pixels[0], top + canvas.pixels[1]), None, INK, SUPERSAMPLE)


def _round_step(rough: float, least: float) -> float:
    """The next of 10, 20, 25, 50, 100, 200 and so on."""
    power = 10 ** math.floor(math.log10(rough := max(rough, least)))
    return next(power * factor for factor in (1, 2, 2.5, 5, 10) if power * factor >= rough)
