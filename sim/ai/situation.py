"""One side's picture of the battle, in the form that the AI's kernels take."""

import math
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from sim.ai.appraisal import Survey, new_survey
from sim.ai.matchups import FOE, WEIGHTS
from sim.ai.posts import Posts, posts_of
from sim.rows import Row, Rows, new_row
from sim.setup import Setup
from sim.space.space import Space
from sim.space.world import ground_height
from sim.specs.measures import MILLI
from sim.specs.scenario import Objective
from sim.specs.tactics import AiLevel
from sim.turns.objectives import objectives_of
from sim.turns.routes import Place
from sim.view import View

_MOST_FOES = 10  # weighed for one unit, nearest first
_FRONT_LINE = 1100.0  # an enemy this near can attack next phase
_SEARCHED = 200.0  # a friend this near to a place has seen what is there
# Posts in every camp and zone, however small, as shares of its radius.
_ROSETTE = ((0, 0), (0.7, 0), (-0.7, 0), (0.35, 0.6), (-0.35, 0.6), (0.35, -0.6), (-0.35, -0.6))
_UNFILLED = (0.0,) * (len(FOE.names or ()) - 11)


class Foe(NamedTuple):
    """The leading fields of a FOE row."""

    unit: int
    viewpoint: int
    x: float
    y: float
    z: float
    gaze: float
    health: float
    weight: float
    importance: float
    crouched: bool
    known: bool

    @property
    def place(self) -> Place:
        return self.x, self.y


class Situation:
    def __init__(self, view: View, level: AiLevel) -> None:
        self.view, self.level = view, level
        self.board = view.board
        self.setup = view.board.setup
        self.side = view.side_index
        self.friends = self.board.on_field(self.side)
        self._contact: dict[int, float] = {}

    @cached_property
    def posts(self) -> Posts:
        return _ground_of(self.setup, self.board.space)[0]

    @cached_property
    def survey(self) -> Survey:
        return _ground_of(self.setup, self.board.space)[1]

    @cached_property
    def weights(self) -> Row:
        return _weights_of(self.level)

    @cached_property
    def objectives(self) -> tuple[Objective, ...]:
        return objectives_of(self.board, self.side)

    @cached_property
    def enemy_objectives(self) -> tuple[Objective, ...]:
        return objectives_of(self.board, 1 - self.side)

    @cached_property
    def foes(self) -> list[Foe]:
        """The known enemies, and the remembered ones whose place nobody has since gone to look at."""
        board, units = self.board, self.board.units
        known, remembered = units["known"].tolist(), units["remembered"].tolist()
        gaze, health, crouched = units["gaze"].tolist(), units["health"].tolist(), units["crouched"].tolist()
        foes = []
        for unit in self.setup.members[1 - self.side]:
            if known[unit]:
                foes.append(self._foe(unit, board.position_of(unit), gaze[unit], health[unit], crouched[unit], True))
            elif remembered[unit]:
                x, y, facing, left = (units[f"seen_{name}"].item(unit) for name in ("x", "y", "facing", "health"))
                place = x / MILLI, y / MILLI
                if not self.has_been_searched(place):
                    foes.append(
                        self._foe(unit, [*place, ground_height(board.space.world, *place)], facing, left, False, False)
                    )
        return foes

    @cached_property
    def known_foes(self) -> list[Foe]:
        return [foe for foe in self.foes if foe.known]

    @cached_property
    def friend_places(self) -> list[Place]:
        return [self.board.place_of(unit) for unit in self.friends]

    @property
    def enemy_start(self) -> Place:
        """Where the briefing puts the enemy. Where a player then placed each soldier is not the AI's to know."""
        enemy = self.setup.side_specs[1 - self.side]
        return enemy.deployment.at if enemy.deployment else enemy.units[0].at

    def foe_rows(self, unit: int) -> Rows:
        if len(self.foes) <= _MOST_FOES:
            return self._all_foe_rows
        here = self.board.place_of(unit)
        return _as_rows(sorted(self.foes, key=lambda foe: math.dist(here, foe.place))[:_MOST_FOES])

    def has_been_searched(self, place: Place) -> bool:
        return any(math.dist(place, friend) < _SEARCHED for friend in self.friend_places)

    def contact(self, unit: int) -> float:
        """From 0 to 1: how likely a unit of either side is to trade blows soon."""
        if unit not in self._contact:
            here = self.board.place_of(unit)
            others = [foe.place for foe in self.foes] if self.setup.side_of[unit] == self.side else self.friend_places
            nearest = min([math.dist(here, place) for place in others], default=math.inf)
            self._contact[unit] = max(0.0, min(1.0, 1.5 - nearest / _FRONT_LINE))
        return self._contact[unit]

    def wound(self, unit: int) -> int:
        return self.board.profile[unit].health - self.board.unit[unit].health

    def importance_of(self, enemy: int) -> float:
        hunted = self.setup.outfits[enemy].soldier.leader and any(aim.kind == "kill_leader" for aim in self.objectives)
        return self.level.leader if hunted else 1.0

    @cached_property
    def _all_foe_rows(self) -> Rows:
        return _as_rows(self.foes)

    def _foe(self, unit: int, position: list[float], gaze: float, health: int, crouched: bool, known: bool) -> Foe:
        x, y, z = position
        viewpoint = self.posts.viewpoint((x, y, crouched, self.board.state.smoke))
        weight = 1.0 if known else self.level.memory
        return Foe(unit, viewpoint, x, y, z, gaze, health, weight, self.importance_of(unit), crouched, known)


def _as_rows(foes: list[Foe]) -> Rows:
    return np.array([(*foe, *_UNFILLED) for foe in foes], FOE)


@lru_cache(maxsize=4)
def _ground_of(setup: Setup, space: Space) -> tuple[Posts, Survey]:
    starts = tuple(unit.at for side in setup.side_specs for unit in side.units)
    areas = [*setup.scenario.camps.values(), *setup.scenario.zones.values()]
    inside = tuple(
        (x + east * area.radius, y + north * area.radius)
        for area in areas
        for x, y in [area.at]
        for east, north in _ROSETTE
    )
    posts = posts_of(space, float(setup.profiles["radius"].max()), starts, inside)
    return posts, new_survey(posts.graph, posts.sight, posts.heap)


@lru_cache(maxsize=8)
def _weights_of(level: AiLevel) -> Row:
    return new_row(WEIGHTS, **{name: getattr(level, name) for name in WEIGHTS.names or ()})
