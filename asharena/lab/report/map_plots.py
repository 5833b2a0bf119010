"""Maps from above as PNG, pale enough to lay a heatmap on."""

import io
from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Polygon
from scipy.ndimage import gaussian_filter

from asharena.lab.report.document import MapPlot
from asharena.lab.report.phrases import INK, side_colours
from asharena.lab.stats.heatmap import HeatmapGrid
from asharena.side_styles import side_styles
from sim.space.layout import Layout, build_layout
from sim.space.obstacles import hazard_at
from sim.space.plane import area_distance
from sim.space.shapes import TERRAIN_CELL, Obstacle, PlacedSolid, Shape
from sim.specs.measures import CROUCHED_HEIGHT

_INCHES, _DOTS = 4.4, 150
_MARGIN = np.array((400, 120))  # of ground shown around a crossing
_BLUR = 0.7  # squares
_FULL_AT = 99  # the percentile of used squares that gets the full colour, so that one hot spot does not bleach the rest
_GROUND, _IMPASSABLE = np.array(to_rgb("#f3efe4")), np.array(to_rgb("#cfc8bd"))
_TRODDEN, _WATERS = to_rgb("#fbf9f3"), {"water": "#dceaec", "deep_water": "#b9d3da"}
_TALL, _LOW, _FOLIAGE = "#77736e", "#b5afa4", "#b4c4a1"


def draw(plot: MapPlot) -> bytes:
    scenario = plot.content.scenarios[plot.scenario]
    layout = build_layout(plot.content.maps[scenario.map], plot.content.props)
    low, high = np.zeros(2), np.array(layout.size, float)
    if plot.route:
        places = np.array([*plot.route, *(unit.at for side in scenario.sides.values() for unit in side.units)])
        low, high = np.maximum(low, places.min(axis=0) - _MARGIN), np.minimum(high, places.max(axis=0) + _MARGIN)
    across, up = np.maximum(_INCHES * (high - low) / max(high - low), 0.2)
    figure = Figure((across, up), _DOTS)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    axes.set_axis_off()
    axes.set_autoscale_on(False)
    _ground(axes, layout)
    for colour, amounts in plot.layers:
        _heat(axes, HeatmapGrid.over(layout.size), amounts, colour)
    _solids(axes, layout)
    for area in (*scenario.camps.values(), *scenario.zones.values()):
        axes.add_patch(Circle(area.at, area.radius, fill=False, color=INK, linestyle="--", linewidth=0.8, zorder=4))
    for side, colour in side_colours(scenario.sides).items():
        marker = "os^D"[side_styles(scenario.sides)[side]]
        starts = np.array([unit.at for unit in scenario.sides[side].units])
        axes.scatter(
            starts[:, 0], starts[:, 1], 26, colour, marker=marker, edgecolors="white", linewidths=0.8, zorder=6
        )
    if plot.route:
        axes.plot(*np.array(plot.route).T, color=INK, linewidth=1.4, zorder=5)
        axes.plot(*plot.route[-1], "X", color=INK, zorder=5)
    stream = io.BytesIO()
    figure.savefig(stream, format="png", metadata={"Software": None})
    return stream.getvalue()


def _ground(axes: Axes, layout: Layout) -> None:
    heights = layout.heights.T[::-1]  # a picture's first row is north
    southward, eastward = np.gradient(heights, TERRAIN_CELL)
    shade = np.clip(1 + np.add(eastward, southward)[..., None] / 5, 0.8, 1.02)  # lit from the north-west
    east, north = ((count - 1) * TERRAIN_CELL for count in layout.heights.shape)
    x, y = np.meshgrid(np.linspace(0, east, heights.shape[1]), np.linspace(north, 0, heights.shape[0]))
    barred = hazard_at(layout.hazard, x, y) > 0
    colours = np.where(barred[..., None], _IMPASSABLE, _GROUND)
    for paint in layout.paint:
        if paint.look in _WATERS:
            colours[area_distance(paint, x, y) <= 0] = to_rgb(_WATERS[paint.look])
        else:
            colours[(area_distance(paint, x, y) <= 0) & ~barred] = _TRODDEN
    colours = np.minimum(colours * shade, 1)
    half = TERRAIN_CELL / 2
    axes.imshow(colours, extent=(-half, east + half, -half, north + half), interpolation="bilinear", aspect="auto")


def _heat(axes: Axes, squares: HeatmapGrid, amounts: Mapping[int, float], colour: str) -> None:
    if not amounts:
        return
    grid = np.zeros(squares.rows * squares.columns)
    grid[list(amounts)] = list(amounts.values())
    used = grid.reshape(squares.rows, squares.columns) > 0
    grid = gaussian_filter(grid.reshape(used.shape), _BLUR)
    picture = np.empty((*grid.shape, 4))
    picture[..., :3] = to_rgb(colour)
    picture[..., 3] = 0.88 * np.minimum(grid / np.percentile(grid[used], _FULL_AT), 1) ** 0.75
    extent = (0, squares.columns * squares.width, 0, squares.rows * squares.width)
    axes.imshow(picture, extent=extent, origin="lower", interpolation="bilinear", aspect="auto", zorder=2)


def _solids(axes: Axes, layout: Layout) -> None:
    """What is overhead, such as a tree's crown, is left out: it would hide the ground."""
    patches, colours = [], []
    for solid, stops_feet in zip(layout.solids, layout.stops_feet, strict=True):
        x, y, half_x, bottom, top = solid.x, solid.y, solid.half_x, solid.bottom, solid.top
        ground = layout.height_at(x, y)
        if not stops_feet and bottom > ground + CROUCHED_HEIGHT:
            continue
        is_round = solid.shape >= Shape.CYLINDER.value
        patches.append(Circle((x, y), half_x) if is_round else _rectangle(solid))
        colours.append(_FOLIAGE if solid.foliage else _TALL if top > ground + CROUCHED_HEIGHT else _LOW)
    for part in layout.obstacles[~layout.stops_feet[layout.obstacle_owners]]:  # of a deck, where it is too low
        patches.append(_rectangle(part))
        colours.append(_TALL)
    faces = [(*to_rgb(colour), 0.55 if colour == _FOLIAGE else 1) for colour in colours]
    axes.add_collection(PatchCollection(patches, facecolors=faces, linewidths=0, zorder=3))


def _rectangle(row: PlacedSolid | Obstacle) -> Polygon:
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (row.half_x, row.half_y)
    turn = np.array([(row.cos, row.sin), (-row.sin, row.cos)])
    return Polygon(corners @ turn + (row.x, row.y))
