"""Maps from above as PNG, pale enough to lay a heatmap on."""

import io
from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.colors import LightSource, to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Polygon
from scipy.ndimage import gaussian_filter

from asharena.lab.ground import Squares
from asharena.lab.report.document import Plan
from asharena.lab.report.words import INK, side_colours
from sim.space.footing import hazard_at
from sim.space.layout import Layout, build_layout
from sim.space.shapes import TERRAIN_CELL, Shape
from sim.specs.measures import CROUCHED_HEIGHT

_INCHES, _DOTS = 4.4, 150
_BLUR = 0.7  # squares
_FULL_AT = 99  # the percentile of used squares that gets the full colour, so that one hot spot does not bleach the rest
_GROUND, _IMPASSABLE = np.array(to_rgb("#f3efe4")), np.array(to_rgb("#c5d2d6"))
_TALL, _LOW, _FOLIAGE = "#77736e", "#b5afa4", "#b4c4a1"


def draw(plan: Plan) -> bytes:
    scenario = plan.content.scenarios[plan.scenario]
    layout = build_layout(plan.content.maps[scenario.map], plan.content.props)
    width, length = layout.size
    across, up = (max(_INCHES * side / max(layout.size), 0.2) for side in layout.size)
    figure = Figure((across, up), _DOTS)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(0, length))
    axes.set_axis_off()
    axes.set_autoscale_on(False)
    _ground(axes, layout)
    for colour, amounts in plan.layers:
        _heat(axes, Squares.over(layout.size), amounts, colour)
    _solids(axes, layout)
    for area in (*scenario.camps.values(), *scenario.zones.values()):
        axes.add_patch(Circle(area.at, area.radius, fill=False, color=INK, linestyle="--", linewidth=0.8, zorder=4))
    for side, colour in side_colours(scenario.sides).items():
        starts = np.array([unit.at for unit in scenario.sides[side].units])
        axes.scatter(starts[:, 0], starts[:, 1], s=26, color=colour, edgecolors="white", linewidths=0.8, zorder=6)
    if plan.route:
        axes.plot(*np.array(plan.route).T, color=INK, linewidth=1.4, zorder=5)
        axes.plot(*plan.route[-1], "X", color=INK, zorder=5)
    stream = io.BytesIO()
    figure.savefig(stream, format="png", metadata={"Software": None})
    return stream.getvalue()


def _ground(axes: Axes, layout: Layout) -> None:
    heights = layout.heights.T[::-1]  # a picture's first row is north
    light = LightSource(315, 45)
    slope = light.hillshade(heights, dx=TERRAIN_CELL, dy=TERRAIN_CELL, fraction=0.6) if np.ptp(heights) else 1.0
    shade = np.broadcast_to(0.86 + 0.14 * slope / np.max(slope), heights.shape)
    east, north = ((count - 1) * TERRAIN_CELL for count in layout.heights.shape)
    x, y = np.meshgrid(np.linspace(0, east, heights.shape[1]), np.linspace(north, 0, heights.shape[0]))
    barred = hazard_at(layout.hazard, x, y) > 0
    colours = np.where(barred[..., None], _IMPASSABLE, _GROUND) * shade[..., None]
    half = TERRAIN_CELL / 2
    axes.imshow(colours, extent=(-half, east + half, -half, north + half), interpolation="bilinear", aspect="auto")


def _heat(axes: Axes, squares: Squares, amounts: Mapping[int, float], colour: str) -> None:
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
        x, y, cos, sin, half_x, half_y, bottom, top = solid.item()[:8]
        ground = layout.height_at(x, y)
        if not stops_feet and bottom > ground + CROUCHED_HEIGHT:
            continue
        corners = (
            np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (half_x, half_y) @ np.array([(cos, sin), (-sin, cos)])
        )
        is_round = solid["shape"] >= Shape.CYLINDER.value
        patches.append(Circle((x, y), half_x) if is_round else Polygon(corners + np.array((x, y))))
        colours.append(_FOLIAGE if solid["foliage"] else _TALL if top > ground + CROUCHED_HEIGHT else _LOW)
    faces = [(*to_rgb(colour), 0.55 if colour == _FOLIAGE else 1) for colour in colours]
    axes.add_collection(PatchCollection(patches, facecolors=faces, linewidths=0, zorder=3))
