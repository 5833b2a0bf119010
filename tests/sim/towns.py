"""Seeded maps with floors, and the rule of standing worked out slowly from its definition, to check the kernels by."""

import math
import random

import numpy as np

from sim.space.plane import obstacle_distance
from sim.space.terrain import heights_at

SIDE = 768


def town(seed, rough=False):
    """A deck with stairs, a tower with a ladder, platforms and low walls, all askew. If `rough`, on bumps by a pit."""
    luck = random.Random(seed)

    def somewhere():
        return luck.uniform(80, SIDE - 80), luck.uniform(80, SIDE - 80)

    x, y, angle = luck.uniform(330, 440), luck.uniform(330, 440), luck.uniform(0, 360)
    height, (east, north) = luck.choice((96, 112, 128)), (math.sin(math.radians(angle)), math.cos(math.radians(angle)))
    floor = {"walkable": True, "angle": angle}
    solids = [
        floor | {"at": (x, y), "size": (240, 160, 12), "base": height - 12, "breakable": True},
        {
            "shape": "stairs",
            "at": (x - east * 176, y - north * 176),
            "size": (80, 192, height),
            "angle": angle,
            "base": 0,
        },
        {"shape": "cylinder", "at": (100, 660), "size": (110, 110, 150), "walkable": True},
    ]
    for _ in range(5):
        size = luck.uniform(50, 120), luck.uniform(50, 120), luck.choice((10, 17, 30, 60))
        solids.append(floor | {"at": somewhere(), "size": size, "angle": luck.uniform(0, 90), "breakable": True})
    for _ in range(4):
        size = luck.uniform(80, 240), luck.choice((8, 16, 40)), luck.choice((30, 38, 90))
        solids.append({"at": somewhere(), "size": size, "angle": luck.uniform(0, 180)})
    spec = {"size": (SIDE, SIDE), "solids": solids, "links": [{"from": (100, 580), "to": (100, 630)}]}
    pit = [{"at": (x + east * 60, y + north * 60), "radius": 70, "height": -60, "edge": 30}]
    return spec | ({"bumps": {"height": 14, "seed": seed}, "plateaus": pit} if rough else {})


def floor_under(layout, x, y, z, broken=()):
    """For arrays of positions: the highest floor that is at most a step above each."""
    solids, carried = layout.solids, _grown_distances(layout, x, y) <= 1.3
    carried &= solids["walkable"] & (solids["top"] <= z[:, None] + 18.01) & ~np.isin(range(len(solids)), list(broken))
    return np.maximum(np.where(carried, solids["top"], -np.inf).max(axis=1), heights_at(layout.heights, x, y))


def is_clear(layout, x, y, z, radius, broken=(), slack=0.01):
    """Whether no solid is within the body, which is narrower toward a floor up to two steps above its feet."""
    solids, rise = layout.solids, layout.solids["top"] - z[:, None]
    in_the_way = (rise > np.where(solids["walkable"], 18, 2) + slack) & (solids["bottom"] < z[:, None] + 72 - slack)
    in_the_way &= ~solids["foliage"] & ~np.isin(range(len(solids)), list(broken))
    reach = np.where(solids["walkable"] & (rise <= 36 + slack), 12, radius) - slack
    on_map = (np.minimum(x, y) >= radius - slack) & (np.maximum(x, y) <= SIDE - radius + slack)
    return on_map & ~(in_the_way & (obstacle_distance(layout.outlines, x[:, None], y[:, None]) < reach)).any(axis=1)


def walked(layout, starts, ends, radius, stride=2.0, slack=0.01):
    """For rows of (x, y, z) and (x, y): the height at which each walk ends, tried in strides; NaN if barred."""
    z, strides = starts[:, 2].copy(), math.ceil(np.hypot(*(ends - starts[:, :2]).T).max() / stride)
    going = np.arange(len(z))
    for share in np.linspace(0, 1, strides + 1):
        x, y = (starts[going, :2] + (ends[going] - starts[going, :2]) * share).T
        floor = floor_under(layout, x, y, z[going])
        fine = (z[going] - floor <= 18 + slack) & is_clear(layout, x, y, floor, radius, slack=slack)
        z[going], going = np.where(fine, floor, np.nan), going[fine]
    return z


def _grown_distances(layout, x, y):
    """How far each floor must grow to lie under each point. A box keeps its corners."""
    solids, east, north = layout.solids, x[:, None] - layout.solids["x"], y[:, None] - layout.solids["y"]
    along = np.abs(east * solids["cos"] + north * solids["sin"]) - solids["half_x"]
    across = np.abs(north * solids["cos"] - east * solids["sin"]) - solids["half_y"]
    return np.where(
        layout.outlines["rounding"] > 0, np.hypot(east, north) - solids["half_x"], np.maximum(along, across)
    )
