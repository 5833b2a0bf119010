"""What the picture of a map shows, worked out by the battle's own rules. Grids are indexed [east, north]."""

import math
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.battlefield.setup import Setup
from sim.sight.body import NO_SMOKE, POINTS, new_scratch, visible_points
from sim.space.layout import build_layout
from sim.space.obstacles import label_regions
from sim.space.shapes import WALK_CELL, Floats
from sim.space.space import Space
from sim.space.terrain import heights_at
from sim.specs.content import Content
from sim.specs.measures import CROUCHED_EYE, HALF_STEP, MILLI, STANDING_EYE
from sim.specs.ruleset import Ruleset
from sim.specs.scenario import MOST_SIDES, Scenario

Xy = tuple[float, float]
Cells = NDArray[np.bool_]

SIGHT_CELLS = 128  # along the map's longer side


class Standpoint(NamedTuple):
    """A soldier's start, or a place to look from."""

    name: str
    side: int
    at: Xy
    facing: float | None
    radius: float
    sight: float
    movement: float
    crouched: bool = False


@dataclass
class MapAnalysis:
    space: Space
    scenario: Scenario | None
    ruleset: Ruleset
    starts: list[Standpoint]
    eyes: list[Standpoint]  # whose sight is drawn

    def team_of(self, side: int) -> list[int]:
        """The side and its allies."""
        names = list(self.scenario.sides) if self.scenario else []
        teams = ([names.index(name) for name in team] for team in (self.scenario.teams() if self.scenario else ()))
        return next((team for team in teams if side in team), [side])

    def walkable(self) -> Cells:
        """Where the narrowest soldier can stand."""
        return self.space.layout.clearance >= HALF_STEP

    def reachable(self) -> Cells:
        """Where some soldier can walk from its start; with no scenario, the largest stretch of ground."""
        if self.starts:
            return np.logical_or.reduce([self._within(post, math.inf) for post in self.starts])
        regions = label_regions(self.walkable())
        return (regions == np.bincount(regions.ravel(), minlength=2)[1:].argmax() + 1) & (regions > 0)

    def first_move(self, side: int) -> Cells:
        """Where a side can get in one activation."""
        return np.logical_or.reduce([self._within(post, post.movement) for post in self.starts if post.side == side])

    def exposure(self, side: int) -> Floats:
        """At each place, the most of a standing soldier that a side or an ally sees, whichever way it faces."""
        layout = self.space.layout
        cell = max(max(layout.size) / SIGHT_CELLS, WALK_CELL)
        xs, ys = ((np.arange(count := round(extent / cell)) + 0.5) * extent / count for extent in layout.size)
        heights = heights_at(layout.heights, xs[:, None], ys[None, :])
        seen, scratch = np.zeros(heights.shape), new_scratch()
        for post in (post for post in self.eyes if post.side in self.team_of(side)):
            eye, in_range = self._eye(post), np.hypot(xs[:, None] - post.at[0], ys[None, :] - post.at[1]) <= post.sight
            for i, j in np.argwhere(in_range & (seen < 1)).tolist():
                mask = visible_points(self.space.world, NO_SMOKE, scratch, *eye, xs[i], ys[j], heights[i, j], 0)
                seen[i, j] = max(seen[i, j], mask.bit_count() / POINTS)
        return seen

    def sight_lines(self) -> list[tuple[Standpoint, Standpoint]]:
        """Each eye with each enemy's start that it sees."""
        layout, scratch = self.space.layout, new_scratch()
        return [
            (post, other)
            for post, other in product(self.eyes, self.starts)
            if other.side not in self.team_of(post.side)
            and math.dist(post.at, other.at) <= post.sight
            and visible_points(
                self.space.world,
                NO_SMOKE,
                scratch,
                *self._eye(post),
                *other.at,
                layout.height_at(*other.at),
                int(other.crouched),
            )
        ]

    def _eye(self, post: Standpoint) -> tuple[float, float, float]:
        return (*post.at, self.space.layout.height_at(*post.at) + (CROUCHED_EYE if post.crouched else STANDING_EYE))

    def _within(self, post: Standpoint, limit: float) -> Cells:
        return np.isfinite(self.space.flood(post.at, post.radius, limit).cost)


LOOKOUT = MOST_SIDES  # stands for the side of an eye that belongs to nobody


def analyse(content: Content, map_id: str, scenario_id: str | None, lookout: Xy | None) -> MapAnalysis:
    """Sight is from `lookout`, or else from the scenario's starts, or else from the open ground nearest the middle."""
    if scenario_id is None:
        ruleset = content.rulesets.get(Scenario.model_fields["ruleset"].default) or Ruleset()
        found = MapAnalysis(Space(build_layout(content.maps[map_id], content.props)), None, ruleset, [], [])
        lookout = lookout or _middle(found)
    else:
        setup = Setup(content, scenario_id)
        starts = _starts(setup)
        found = MapAnalysis(setup.space, setup.scenario, setup.ruleset, starts, starts)
    if lookout:
        found.eyes = [
            Standpoint("", LOOKOUT, (float(lookout[0]), float(lookout[1])), None, 0, found.ruleset.sight.range, 0)
        ]
    return found


def _starts(setup: Setup) -> list[Standpoint]:
    posts = []
    for side, spec in enumerate(setup.side_specs):
        for unit in spec.units:
            profile = setup.profiles[setup.index_of[unit.id]]
            numbers = float(profile["radius"]), float(profile["sight_range"]), float(profile["movement"]) / MILLI
            posts.append(
                Standpoint(unit.id, side, (float(unit.at[0]), float(unit.at[1])), unit.facing, *numbers, unit.crouched)
            )
    return posts


def _middle(found: MapAnalysis) -> Xy:
    middle = np.array(found.space.layout.size) / 2
    places = (np.argwhere(found.reachable()) + 0.5) * WALK_CELL
    x, y = places[np.hypot(*(places - middle).T).argmin()] if len(places) else middle
    return x, y
