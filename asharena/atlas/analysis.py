"""What the picture of a map shows, worked out by the battle's own rules. Grids are indexed [east, north]."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asharena.atlas.storeys import Storeys, storey_at
from asharena.side_styles import side_styles
from sim.battlefield.setup import Setup
from sim.sight.body import NO_SMOKE, POINTS, new_scratch, visible_points
from sim.sight.light import in_lamplight
from sim.space.layout import build_layout
from sim.space.leaps import ON_FOOT, Agility
from sim.space.room import main_ground, outline_of
from sim.space.shapes import WALK_CELL, Floats, Obstacle, Position
from sim.space.space import Flood, Space
from sim.space.terrain import heights_at
from sim.specs.content import Content
from sim.specs.measures import CROUCHED_EYE, HALF_STEP, MILLI, PRONE_EYE, STANDING_EYE
from sim.specs.ruleset import Ruleset
from sim.specs.scenario import MOST_SIDES, Cue, Scenario
from sim.specs.soldier import Placement

Cells = NDArray[np.bool_]

SIGHT_CELLS = 128  # along the map's longer side
_EYES = STANDING_EYE, CROUCHED_EYE, PRONE_EYE  # by stance


class Standpoint(NamedTuple):
    """Where a soldier starts or arrives, or a place to look from."""

    name: str
    side: int
    at: Position
    facing: float | None
    radius: float
    sight: float
    movement: float
    stance: int = 0
    agility: Agility = ON_FOOT
    body: Obstacle | None = None  # the outline of an engine or a beast
    lit_sight: float = 0.0  # in the dark, how far it sees into lamplight


@dataclass
class MapAnalysis:
    space: Space
    scenario: Scenario | None
    ruleset: Ruleset
    starts: list[Standpoint]
    eyes: list[Standpoint]  # whose sight is drawn
    arrivals: list[Standpoint] = field(default_factory=list)

    @cached_property
    def storeys(self) -> Storeys:
        return Storeys(self.space.layout)

    def style_of(self, side: int) -> int:
        """Which colour and shape a side has, here as in the game."""
        return (
            side if side == LOOKOUT else list(side_styles(self.scenario.sides if self.scenario else ()).values())[side]
        )

    def team_of(self, side: int) -> list[int]:
        """The side and its allies."""
        names = list(self.scenario.sides) if self.scenario else []
        teams = ([names.index(name) for name in team] for team in (self.scenario.teams() if self.scenario else ()))
        return next((team for team in teams if side in team), [side])

    def walkable(self, storey: int = 0) -> Cells:
        """Where the narrowest soldier can stand."""
        if not self.space.layered:
            return self.space.layout.clearance >= HALF_STEP
        return self._on_storey(self._floors, storey)

    def reachable(self, storey: int = 0) -> Cells:
        """Where some soldier can get from its start; with no scenario, from the largest stretch of ground."""
        return self._on_storey(self._reached, storey)

    def first_move(self, side: int, storey: int = 0) -> Cells:
        """Where a side can get in one activation."""
        floods = (self._flood(post, post.movement) for post in self.starts if post.side == side)
        return np.logical_or.reduce([self._on_storey(flood.floors_within(), storey) for flood in floods])

    @cached_property
    def _floors(self) -> Floats:
        """[layer, i, j]: the height of each floor with room, from the lowest, or NaN. Only for a map with floors."""
        grid = self.space.grid(HALF_STEP)
        return grid.levels.reshape(-1, *self.space.grid_shape()).astype(np.float64)

    @cached_property
    def _reached(self) -> Floats:
        kinds: dict[tuple[float, Agility], list[Sequence[float]]] = {}
        for post in self.starts + self.arrivals:
            kinds.setdefault((post.radius, post.agility), []).append(post.at)
        if not kinds:
            turn = self.ruleset.turn
            kinds[HALF_STEP, Agility(True, float(turn.vault_height), float(turn.drop_height))] = main_ground(
                self.space.layout
            )
        floods = (self.space.distances(at, radius, agility=agility) for (radius, agility), at in kinds.items())
        return np.concatenate([flood.floors_within() for flood in floods])

    def _on_storey(self, floors: Floats, storey: int) -> Cells:
        x, y = (np.indices(floors.shape[1:]) + 0.5) * WALK_CELL
        storeys = storey_at(self.space.layout, x, y, floors)
        if storey == 0:  # which also has the floors that have no sheet of their own
            return np.logical_or.reduce(~np.isnan(storeys) & ~np.isin(storeys, self.storeys.upper))
        return (storeys == storey).any(axis=0)

    def exposure(self, side: int) -> Floats:
        """At each place, the most of a standing soldier that a side or an ally sees, whichever way it faces."""
        layout = self.space.layout
        cell = max(max(layout.size) / SIGHT_CELLS, WALK_CELL)
        xs, ys = ((np.arange(count := round(extent / cell)) + 0.5) * extent / count for extent in layout.size)
        heights = heights_at(layout.heights, xs[:, None], ys[None, :])
        if self.space.layered:
            lowest = self._floors[0][np.ix_(*((places // WALK_CELL).astype(int) for places in (xs, ys)))]
            heights = np.where(np.isnan(lowest), heights, lowest)
        seen, scratch = np.zeros(heights.shape), new_scratch()
        for post in (post for post in self.eyes if post.side in self.team_of(side)):
            eye, spans = self._eye(post), np.hypot(xs[:, None] - post.at[0], ys[None, :] - post.at[1])
            for i, j in np.argwhere((spans <= max(post.sight, post.lit_sight)) & (seen < 1)).tolist():
                if spans[i, j] > post.sight and not in_lamplight(self.space.world, xs[i], ys[j], heights[i, j]):
                    continue
                mask = visible_points(self.space.world, NO_SMOKE, scratch, *eye, xs[i], ys[j], heights[i, j], 0)
                seen[i, j] = max(seen[i, j], mask.bit_count() / POINTS)
        return seen

    def sight_lines(self) -> list[tuple[Standpoint, Standpoint]]:
        """Each eye with each enemy's start that it sees."""
        world, scratch = self.space.world, new_scratch()
        return [
            (post, other)
            for post, other in product(self.eyes, self.starts)
            if other.side not in self.team_of(post.side)
            and math.dist(post.at[:2], other.at[:2]) <= max(post.sight, post.lit_sight * in_lamplight(world, *other.at))
            and visible_points(world, NO_SMOKE, scratch, *self._eye(post), *other.at, other.stance)
        ]

    def _eye(self, post: Standpoint) -> Position:
        return post.at[0], post.at[1], post.at[2] + _EYES[post.stance]

    def _flood(self, post: Standpoint, limit: float) -> Flood:
        return self.space.flood(post.at, post.radius, limit, agility=post.agility)


LOOKOUT = MOST_SIDES  # stands for the side of an eye that belongs to nobody


def analyse(content: Content, map_id: str, scenario_id: str | None, lookout: Sequence[float] | None) -> MapAnalysis:
    """Sight is from `lookout`, or else from the scenario's starts, or else from the open ground nearest the middle."""
    if scenario_id is None:
        ruleset = content.rulesets.get(Scenario.model_fields["ruleset"].default) or Ruleset()
        found = MapAnalysis(Space(build_layout(content.maps[map_id], content.props)), None, ruleset, [], [])
        lookout = lookout or _middle(found)
    else:
        setup = Setup(content, scenario_id)
        sides = setup.scenario.sides
        starts = [_standpoint(setup, unit, unit.id) for side in sides.values() for unit in side.units]
        arrivals = [
            _standpoint(setup, unit, f"{unit.id[:12]}: {_cause(trigger.when)}")
            for trigger in setup.scenario.triggers
            for units in trigger.reinforcements.values()
            for unit in units
        ]
        found = MapAnalysis(setup.space, setup.scenario, setup.ruleset, starts, starts, arrivals)
    if lookout:
        found.eyes = [Standpoint("", LOOKOUT, found.space.surface_at(lookout), None, 0, found.ruleset.sight.range, 0)]
    return found


def _standpoint(setup: Setup, unit: Placement, name: str) -> Standpoint:
    index = setup.index_of[unit.id]
    profile, body = setup.profiles[index], setup.outfits[index].kind.body
    at = setup.space.standing_at(unit.place, profile.radius) or setup.space.surface_at(unit.place)
    box = outline_of(at, unit.facing, body.size) if body else None
    numbers = profile.radius, profile.sight_range, profile.movement / MILLI
    stance, agility = 2 if unit.prone else int(unit.crouched), ON_FOOT if body else setup.agility
    return Standpoint(name, setup.side_of[index], at, unit.facing, *numbers, stance, agility, box, profile.lit_range)


def _cause(cue: Cue) -> str:
    return cue.zone or cue.capture or cue.death or f"phase {cue.phase}"


def _middle(found: MapAnalysis) -> tuple[float, float]:
    middle = np.array(found.space.layout.size) / 2
    places = (np.argwhere(found.reachable()) + 0.5) * WALK_CELL
    x, y = places[np.hypot(*(places - middle).T).argmin()] if len(places) else middle
    return x, y
