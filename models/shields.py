"""Shields. The hand is at the origin, behind a face that looks along +y."""

from collections.abc import Callable

import numpy as np

from models import paints as p
from models.mesh import Mesh, Profile, ball, join, loft, tube


def bowed(outline: Profile, curve: float, size: float = 1, proud: float = 0) -> np.ndarray:
    """An (x, z) outline laid on the shield's face, which curves back at the sides."""
    x, z = np.array(outline, float).T * size
    return np.c_[x, 4 + proud - curve * x**2, z]


def board(outline: Profile, curve: float, rim: p.Paint) -> Mesh:
    """A dyed face on a wooden back, with a rim. The outline runs clockwise as its bearer sees it."""
    front = loft(np.array([bowed(outline, curve, size) for size in (1, 0.5, 0)])[:, ::-1], p.SIDE)
    edge = bowed(outline, curve).tolist()
    return front.lined(p.WOOD) + tube([*edge, edge[0]], 1.0, rim, 4)


def device(outline: Profile, curve: float, colour: p.Paint) -> Mesh:
    """An emblem painted on the face."""
    corners = bowed(outline, curve, proud=0.35)
    centre = bowed([tuple(np.mean(outline, axis=0))] * len(outline), curve, proud=0.35)
    return loft(np.array([corners, centre])[:, ::-1], p.fine(colour))


def round_shield() -> Mesh:
    outline = [(13 * np.sin(a), 13 * np.cos(a)) for a in np.radians(np.arange(0, 360, 30))]
    wedges = [device([(0, 0), outline[n], outline[n + 1]], 0.008, p.WHITE) for n in range(0, 12, 3)]
    return join([board(outline, 0.008, p.DARK_LEATHER), *wedges, ball((0, 4, 0), (3.6, 2.8, 3.6), p.STEEL)])


def kite_shield() -> Mesh:
    half = [(6, 14), (11, 12), (11, 1), (7, -12)]
    outline = [(0, 14.5), *half, (0, -22), *[(-x, z) for x, z in half[::-1]]]
    chevron = device([(0, 8), (9.5, -1), (8, -6), (0, 2)], 0.022, p.WHITE).paired()
    return join([board(outline, 0.022, p.STEEL), chevron, ball((0, 4, -7), (2, 1, 2.6), p.GOLD, 4)])


def tower_shield() -> Mesh:
    half = [(6, 19), (11.5, 18), (11.5, 0), (11.5, -22), (6, -23)]
    outline = [(0, 19), *half, (0, -23), *[(-x, z) for x, z in half[::-1]]]
    ray = device([(1, 1), (4, 11), (8.5, 15), (6.5, 7)], 0.035, p.GOLD).paired()
    return join([board(outline, 0.035, p.BRONZE), ray, ray.scaled(z=-1.2), ball((0, 4, 0), (3.8, 2.8, 3.8), p.BRONZE)])


SHIELDS: dict[str, Callable[[], Mesh]] = {shape.__name__: shape for shape in (round_shield, kite_shield, tower_shield)}
