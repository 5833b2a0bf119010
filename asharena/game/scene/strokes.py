"""The three kinds of see-through geometry from which marks and trails are made: ribbons, badges and washes."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import NodePath, Shader, TransparencyAttrib

from asharena.game.scene.geometry import grid_triangles, mesh, never_cull, quad_triangles, set_numbers, unit
from asharena.game.scene.shaders import program

SHAPES = ("circle", "diamond", "square", "triangle", "cross")
CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
WHITE = (1, 1, 1, 1)
SPACING = 20.0
"""The longest piece of a line on the ground, so that it follows the lie of the land."""

WASHES, RIBBONS, BADGES = 10, 20, 30


def see_through(path: NodePath, shader: Shader, order: int) -> NodePath:
    """Blend a node over the opaque scene."""
    path.set_shader(shader)
    path.set_transparency(TransparencyAttrib.M_alpha)
    path.set_depth_write(False)
    path.set_two_sided(True)
    path.set_bin("fixed", order)
    return never_cull(path)


def in_space(points: ArrayLike) -> np.ndarray:
    """One or more points of two or three numbers, as rows of three."""
    rows = np.atleast_2d(np.asarray(points, float))
    return np.hstack([rows, np.zeros((len(rows), 3 - rows.shape[1]))]) if rows.size else np.empty((0, 3))


def colour_rows(colours: ArrayLike, count: int) -> np.ndarray:
    """One colour or `count` of them, as `count` rows of four."""
    rows = np.atleast_2d(np.asarray(colours if count else WHITE, float))
    return np.broadcast_to(np.hstack([rows, np.ones((len(rows), 4 - rows.shape[1]))]), (count, 4))


def distances(points: np.ndarray) -> np.ndarray:
    """How far along a line each of its points is."""
    return np.r_[0, np.cumsum(np.linalg.norm(np.diff(points, axis=0), axis=1))][: len(points)]


def on_the_ground(points: ArrayLike, spacing: float = SPACING) -> np.ndarray:
    """A line without its heights or repeated points, cut into short pieces."""
    flat = in_space(points) * (1, 1, 0)
    if len(flat) < 2:
        return flat
    along = distances(flat)
    stops = np.unique(np.r_[along, np.arange(0, along[-1], spacing)].round(1))
    return np.column_stack([np.interp(stops, along, axis) for axis in flat.T])


def ribbon(points: np.ndarray, width: float, dash: float = 0, draped: bool = False, trail: bool = False) -> NodePath:
    """One line through the points, `width` pixels wide, in dashes `dash` units apart.

    If it is `draped`, their z is a height above the ground.
    """
    if len(points) < 2:
        return NodePath("nothing")
    places = np.c_[np.repeat(distances(points), 2), np.tile([-1, 1], len(points))]
    headings = np.repeat(unit(np.gradient(points, axis=0)), 2, axis=0)
    path = mesh(
        "ribbon",
        grid_triangles(len(points), 2),
        np.repeat(points, 2, axis=0),
        heading=headings,
        layer=places,
        color=WHITE,
    )
    set_numbers(path, "stroke", width, dash, draped, 0)
    return see_through(path, program("line", "TRAIL") if trail else program("line"), RIBBONS)


def bundle(starts: np.ndarray, ends: np.ndarray, colours: ArrayLike, width: float) -> NodePath:
    """Separate straight lines."""
    starts, ends = np.broadcast_arrays(starts, ends)
    count = len(ends)
    path = mesh(
        "bundle",
        quad_triangles(count),
        np.stack([starts, ends, ends, starts], axis=1).reshape(-1, 3),
        heading=np.repeat(unit(ends - starts), 4, axis=0),
        layer=np.tile(CORNERS, (count, 1)),
        color=np.repeat(colour_rows(colours, count), 4, axis=0),
    )
    set_numbers(path, "stroke", width, 0, 0, 0)
    return see_through(path, program("line"), RIBBONS)


def badges(points: np.ndarray, colours: ArrayLike, shapes: Sequence[str], size: float, draped: bool) -> NodePath:
    """A shape of `size` pixels at each point."""
    count = len(points)
    numbers = np.repeat([SHAPES.index(shape) for shape in shapes], 4)
    path = mesh(
        "badges",
        quad_triangles(count),
        np.repeat(points, 4, axis=0),
        layer=np.c_[np.tile(CORNERS, (count, 1)), numbers],
        color=np.repeat(colour_rows(colours, count), 4, axis=0),
    )
    set_numbers(path, "stroke", size, 0, draped, 0)
    return see_through(path, program("dot"), BADGES)


def rim(radius: float, angle: float = 360, spacing: float = SPACING) -> np.ndarray:
    """Points on a circle about the origin, or on an arc of it that is centred on north."""
    count = int(np.clip(radius * np.radians(angle) / spacing, 32, 160))
    bearings = np.radians(np.linspace(-angle / 2, angle / 2, count + 1))
    return radius * np.c_[np.sin(bearings), np.cos(bearings), 0 * bearings]


def fan(edge: np.ndarray, middle: float, outer: float, *defines: str) -> NodePath:
    """A wash from the origin out to an edge, with an opacity for each end."""
    shares = np.linspace(0, 1, int(np.clip(np.abs(edge).max() / 36, 2, 48)))
    points = (edge[:, None] * shares[:, None]).reshape(-1, 3)
    colours = np.ones((len(points), 4))
    colours[:, 3] = np.tile(middle + (outer - middle) * shares, len(edge))
    path = mesh("fan", grid_triangles(len(edge), len(shares)), points, color=colours)
    return see_through(path, program("wash", *defines), WASHES)
