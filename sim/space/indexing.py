"""Builds a layout's `World`, by sorting its solids and obstacles into blocks."""

import math
from collections.abc import Collection

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sim.core.rows import Rows
from sim.space.layout import Layout
from sim.space.plane import Indexes, cells_near, obstacle_distance
from sim.space.shapes import MAX_RADIUS, TERRAIN_CELL, Floats, Obstacle, PlacedSolid, Shape
from sim.space.walking import LONGEST_SLIDE
from sim.space.world import BLOCK, GRAZE, NEVER, SIGHT_MARGIN, Block, Bound, Slab, Volume, World

_EDGES = 4  # the first of a layout's borders are the map's edges
_LONGEST_STRIDE = 12.0  # from the middle of a step whose slabs are looked up at once to its ends


class WorldBuilder:
    """Makes a layout's World, whole or with some solids broken."""

    def __init__(self, layout: Layout, widest: float = MAX_RADIUS) -> None:
        blocks = _ground_bounds(layout.heights)
        deep = layout.solids["foliage"] & (layout.solids["depth"] > 0)
        listed = np.zeros(0, np.intp)
        for name, chosen, margin in (
            ("bound", ~deep, 0),
            ("near", ~deep, SIGHT_MARGIN),
            ("foliage", deep, SIGHT_MARGIN),
        ):
            found, first, end = _sort(layout.outlines[chosen], margin, blocks.shape)
            blocks[f"first_{name}"], blocks[f"end_{name}"] = first + len(listed), end + len(listed)
            listed = np.concatenate([listed, np.flatnonzero(chosen)[found]])
        self._obstacles = Obstacle.join([layout.obstacles, layout.borders])
        self._owners = np.concatenate([layout.obstacle_owners, np.full(len(layout.borders), -1)])
        self._met, blocks["first_obstacle"], blocks["end_obstacle"] = _sort(
            self._obstacles, widest + LONGEST_SLIDE, blocks.shape
        )
        bounds, volumes = _bounds(layout.solids)[listed], _volumes(layout.solids)
        obstacles = self._obstacles[self._met]
        heights, hazard = (np.ascontiguousarray(grid, np.float64) for grid in (layout.heights, layout.hazard))
        lamps, (width, length) = np.array(layout.lamps, np.float64).reshape(-1, 4), map(float, layout.size)
        self._slabs, self._slab_owners = _slabs(layout)
        self._slabs_met, *runs = _sort(_outlines(self._slabs), widest + _LONGEST_STRIDE, blocks.shape)
        floors = self._slabs[self._slabs_met], np.stack(runs, axis=-1).astype(np.int32), layout.layered
        self._world = World(
            heights, hazard, blocks, bounds, volumes, obstacles, lamps, bool(deep.any()), width, length, *floors
        )

    def obstacles(self, broken: Collection[int]) -> Rows[Obstacle]:
        """Each obstacle that is left, once."""
        return self._obstacles[~np.isin(self._owners, list(broken))]

    def outlines(self, broken: Collection[int]) -> Rows[Obstacle]:
        """Each slab that is left, at whatever height, and the map's edge."""
        left = _outlines(self._slabs[~np.isin(self._slab_owners, list(broken))])
        return Obstacle.join([left, self._obstacles[self._owners < 0][:_EDGES]])

    def world(self, broken: Collection[int]) -> World:
        if not broken:
            return self._world
        # Broken solids keep their rows and shrink to nothing, which is much quicker than sorting again.
        bounds, obstacles = self._world.bounds.copy(), self._world.obstacles.copy()
        bounds["top"][np.isin(bounds["solid"], list(broken))] = -NEVER
        obstacles["rounding"][np.isin(self._owners[self._met], list(broken))] = -NEVER
        slabs = self._world.slabs.copy()
        slabs["top"][np.isin(self._slab_owners[self._slabs_met], list(broken))] = -NEVER
        return self._world._replace(bounds=bounds, obstacles=obstacles, slabs=slabs)


def _slabs(layout: Layout) -> tuple[Rows[Slab], Indexes]:
    """All that may stop feet at some height, but for the map's edge; and each row's solid, or -1."""
    owners = np.flatnonzero(~layout.solids["foliage"])
    outlines = Obstacle.join([layout.outlines[owners], layout.borders[_EDGES:]])
    slabs = Slab.rows(len(outlines))
    for name in Obstacle.names:
        slabs[name] = outlines[name]
    for name in ("bottom", "top", "walkable"):
        slabs[name][: len(owners)] = layout.solids[name][owners]
    slabs["is_border"][len(owners) :] = True
    return slabs, np.concatenate([owners, np.full(len(slabs) - len(owners), -1)])


def _outlines(slabs: Rows[Slab]) -> Rows[Obstacle]:
    outlines = Obstacle.rows(len(slabs))
    for name in Obstacle.names:
        outlines[name] = slabs[name]
    return outlines


def _sort(outlines: Rows[Obstacle], margin: float, shape: tuple[int, ...]) -> tuple[Indexes, Indexes, Indexes]:
    """The outlines within `margin` of each block, block after block, and where each block's run starts and ends."""
    owners, places = [], []
    for owner, i, j in cells_near(outlines, margin + GRAZE, BLOCK, shape):
        distance = obstacle_distance(outlines[owner], (i + 0.5) * BLOCK, (j + 0.5) * BLOCK)
        near = distance <= margin + GRAZE + BLOCK * math.sqrt(0.5)
        owners.append(owner[near])
        places.append((i * shape[1] + j)[near])
    place = np.concatenate(places)
    counts = np.bincount(place, minlength=shape[0] * shape[1]).reshape(shape)
    ends = np.cumsum(counts).reshape(shape)
    return np.concatenate(owners)[np.argsort(place, kind="stable")], ends - counts, ends


def _ground_bounds(heights: Floats) -> Rows[Block]:
    """Fit a tilted slab around the ground of each block. On a hillside it is far thinner than a level one."""
    half_cell, cells = TERRAIN_CELL / 2, int(BLOCK / TERRAIN_CELL)
    shape = tuple(math.ceil((corners - 1) / cells) for corners in heights.shape)
    padding = [(1, blocks * cells + 2 - corners) for blocks, corners in zip(shape, heights.shape, strict=True)]
    samples = _halve_cells(np.pad(heights, padding, mode="edge"))[1:-1, 1:-1]
    offsets = np.arange(-SIGHT_MARGIN, BLOCK + SIGHT_MARGIN + 1, half_cell)
    ground = sliding_window_view(samples, (len(offsets), len(offsets)))[:: 2 * cells, :: 2 * cells]
    rise_x = (ground[..., -1, :] - ground[..., 0, :]).mean(axis=-1) / np.ptp(offsets)
    rise_y = (ground[..., -1] - ground[..., 0]).mean(axis=-1) / np.ptp(offsets)
    level = ground - rise_x[..., None, None] * offsets[:, None] - rise_y[..., None, None] * offsets
    west, south = np.indices(shape) * BLOCK
    blocks = Block.rows(shape)
    blocks["rise_x"], blocks["rise_y"] = rise_x, rise_y
    blocks["ceiling"] = level.max(axis=(2, 3)) - rise_x * west - rise_y * south + GRAZE
    blocks["depth"] = np.ptp(level, axis=(2, 3)) + 2 * GRAZE
    east, north = (np.abs(np.diff(ground, axis=axis)).max(axis=(2, 3)) for axis in (2, 3))
    blocks["slope"] = np.hypot(east, north) / half_cell
    return blocks


def _halve_cells(heights: Floats) -> Floats:
    """The same surface on a grid twice as fine."""
    fine = np.empty([2 * corners - 1 for corners in heights.shape])
    fine[::2, ::2] = heights
    fine[1::2, ::2] = (heights[:-1] + heights[1:]) / 2
    fine[::2, 1::2] = (heights[:, :-1] + heights[:, 1:]) / 2
    fine[1::2, 1::2] = (heights[:-1, :-1] + heights[1:, 1:]) / 2
    return fine


def _bounds(solids: Rows[PlacedSolid]) -> Rows[Bound]:
    bounds = Bound.rows(len(solids))
    bounds["x"], bounds["y"], bounds["top"] = solids["x"], solids["y"], solids["top"] + 2 * GRAZE
    corner = np.hypot(solids["half_x"], solids["half_y"])
    bounds["radius"] = np.where(solids["shape"] >= Shape.CYLINDER, solids["half_x"], corner) + 2 * GRAZE
    bounds["solid"] = np.arange(len(solids))
    return bounds


def _volumes(solids: Rows[PlacedSolid]) -> Rows[Volume]:
    volumes = Volume.rows(len(solids))
    for name in ("x", "y", "cos", "sin", "foliage"):
        volumes[name] = solids[name]
    volumes["z"] = (solids["top"] + solids["bottom"]) / 2
    volumes["half_x"] = radius = solids["half_x"] + GRAZE
    volumes["half_y"] = half_y = solids["half_y"] + GRAZE
    volumes["half_z"] = half_z = (solids["top"] - solids["bottom"]) / 2 + GRAZE
    gable, cone, ball = (solids["shape"] == shape for shape in (Shape.GABLE, Shape.CONE, Shape.BALL))
    tapers = [half_y / (2 * half_z), -((radius / (2 * half_z)) ** 2), (radius / half_z) ** 2]
    volumes["taper"] = np.select([gable, cone, ball], tapers)
    volumes["waist"] = np.where(cone, half_z, 0)
    volumes["girth"] = np.where(cone, 0, radius**2)
    volumes["density"] = 1 / np.where(solids["depth"] > 0, solids["depth"], np.inf)
    volumes["is_round"] = solids["shape"] >= Shape.CYLINDER
    return volumes
