"""A map built from its spec: what the renderer draws, `check` inspects and the kernels index. No kernels here."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sim.core.rows import Rows
from sim.space import terrain
from sim.space.fixtures import Fixtures, PlacedProp
from sim.space.grass import with_grass
from sim.space.obstacles import borders, clearance_grid, foot_obstacles, hazard_at, hazard_grid, label_regions, outlines
from sim.space.parts import LOOKS
from sim.space.placing import place_solids
from sim.space.plane import Indexes, obstacle_distance
from sim.space.shapes import SLACK, TERRAIN_CELL, WALK_CELL, Floats, LayoutError, Obstacle, PlacedSolid, Shape
from sim.specs.map import Map, Paint, Prop

__all__ = ["LOOKS", "Layout", "LayoutError", "PlacedProp", "Shape", "build_layout"]


class Layout:
    """The ground and solids of a map. Nothing changes it; broken cover belongs to `Space`.

    `heights[i, j]` is the ground at (32 i, 32 j), and each cell is two triangles that share its south-west to
    north-east diagonal. `paint` is in the order laid, twins included.
    `props` says which prop each group of solids came from; it and the lists after it are described in `Fixtures`.
    """

    def __init__(self, spec: Map, heights: Floats, solids: Rows[PlacedSolid], fixtures: Fixtures) -> None:
        self.spec = spec
        self.size = spec.size
        self.heights = heights
        self.solids = solids
        self.layered = bool(solids["walkable"].any())  # whether it has floors besides the ground (B40)
        self.props = fixtures.props
        self.buildings = fixtures.buildings
        self.openings = fixtures.openings
        self.links = fixtures.links
        self.lamps = fixtures.lamps
        self.named = fixtures.named
        self.sources = fixtures.sources
        self.paint: list[Paint] = terrain.with_twins(spec, spec.paint)
        self._regions: dict[float, NDArray[np.int32]] = {}

    def height_at(self, x: float, y: float) -> float:
        return float(terrain.heights_at(self.heights, x, y))

    def fits(self, x: float, y: float, radius: float) -> bool:
        """Whether a body can stand here."""
        return self.misfit(x, y, radius) is None

    def misfit(self, x: float, y: float, radius: float) -> str | None:
        """Why a body cannot stand here: "off the map", "in a solid", "on ground too steep" or "in deep water"."""
        reach = radius - SLACK
        if not (reach <= x <= self.size[0] - reach and reach <= y <= self.size[1] - reach):
            return "off the map"
        if (obstacle_distance(self.obstacles, x, y) < reach).any():
            return "in a solid"
        if hazard_at(self.hazard, x, y) > 0 or obstacle_distance(self.borders, x, y).min() < reach:
            i, j = int(x // TERRAIN_CELL), int(y // TERRAIN_CELL)
            wet = (self._water_depth[max(i - 1, 0) : i + 2, max(j - 1, 0) : j + 2] > 0).any()
            return "in deep water" if wet else "on ground too steep"
        return None

    def connected(self, a: Sequence[float], b: Sequence[float], radius: float) -> bool:
        """Whether a body can walk between two places. Gaps less than a half step wider than it may count as shut."""
        return bool(self._regions_near(a[0], a[1], radius) & self._regions_near(b[0], b[1], radius))

    def reachable(self, start: Sequence[float], radius: float) -> NDArray[np.bool_]:
        """The walking cells that are `connected` to a place."""
        near = self._regions_near(start[0], start[1], radius)
        return np.isin(self._regions[radius], list(near)) if near else np.zeros(self.clearance.shape, np.bool_)

    @cached_property
    def outlines(self) -> Rows[Obstacle]:
        return outlines(self.solids)

    @property
    def stops_feet(self) -> NDArray[np.bool_]:
        """For each solid, whether it stops feet over its whole outline."""
        return self._foot_obstacles[0]

    @property
    def obstacles(self) -> Rows[Obstacle]:
        """The solids, and parts of solids, that stop feet."""
        return self._foot_obstacles[1]

    @property
    def obstacle_owners(self) -> Indexes:
        """The solid that each obstacle belongs to."""
        return self._foot_obstacles[2]

    @cached_property
    def _foot_obstacles(self) -> tuple[NDArray[np.bool_], Rows[Obstacle], Indexes]:
        return foot_obstacles(self.heights, self.solids)

    @cached_property
    def hazard(self) -> Floats:
        return hazard_grid(terrain.steepness(self.heights, self.spec.max_slope), self._water_depth)

    @cached_property
    def borders(self) -> Rows[Obstacle]:
        return borders(self.hazard, self.size)

    @cached_property
    def clearance(self) -> Floats:
        obstacles = Obstacle.join([self.obstacles, self.borders])
        return clearance_grid(obstacles, self.hazard, self.size)

    @cached_property
    def _water_depth(self) -> Floats:
        return terrain.water_depth(self.spec, self.heights[1:, 1:].shape)

    def _regions_near(self, x: float, y: float, radius: float) -> set[int]:
        if not self.fits(x, y, radius):
            return set()
        if radius not in self._regions:
            # Between two centres this clear, no corner can reach the body.
            self._regions[radius] = label_regions(self.clearance >= math.hypot(radius, WALK_CELL / 2))
        i, j = int(x // WALK_CELL), int(y // WALK_CELL)
        return set(self._regions[radius][max(i - 1, 0) : i + 2, max(j - 1, 0) : j + 2].ravel().tolist()) - {0}


def build_layout(spec: Map, props: Mapping[str, Prop]) -> Layout:
    """Build a map with the props that it names. Raises LayoutError for a missing prop or too many solids."""
    heights = terrain.build_heights(spec)
    placed = place_solids(spec, props, heights, terrain.steepness(heights, spec.max_slope))
    return Layout(spec, heights, *with_grass(spec, heights, *placed))
