"""What one side knows at a decision, gathered in the form that valuation needs."""

import math
from functools import cached_property
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from sim.ai.combat_tactics import CombatTactics
from sim.ai.valuation.scenario_cache import scenario_cache
from sim.core.rows import NOBODY
from sim.specs.measures import MILLI, FloorPlace, Place
from sim.specs.tactics import AiLevel
from sim.view import View

_FRONT_LINE = 1100.0  # an enemy this near can attack next phase
_SEARCHED = 200.0  # a friend this near to a place has seen what is there


class Situation:
    """`friends` (the side's own units), `known_foes` and `foes` give each unit's place.

    `foes` also has the remembered enemies whose place nobody has since gone to look at.
    """

    def __init__(self, view: View, level: AiLevel, tactics: CombatTactics, turns_left: int) -> None:
        self.view, self.level, self.tactics = view, level, tactics
        self.turns_left = turns_left  # how many more units the side may move before the enemy does
        self.turns_to_spare = turns_left - (view.board.mover == NOBODY)  # after the one being planned
        self.board = board = view.board
        self.setup = board.setup
        self.side = side = view.side_index
        self.cache = scenario_cache(board.setup, board.space)
        self.posts = self.cache.posts
        self.objective_areas = self.cache.objective_areas(board, side)
        self.ours = board.teams.friends[side]  # its allies' too
        self.friends = board.places_on_field(board.teams.own[side])
        self.foes: dict[int, Place] = {}
        self.known_foes: dict[int, Place] = {}
        records = board.knowledge[side]
        for unit in board.teams.enemies[side]:
            if (record := records[unit]).known:
                row = board.units[unit]
                self.foes[unit] = self.known_foes[unit] = row.x / MILLI, row.y / MILLI
            elif record.remembered and not self.has_been_searched(
                place := (record.seen_x / MILLI, record.seen_y / MILLI)
            ):
                self.foes[unit] = place
        self.prizes: dict[int, float] = {}  # how many ordinary soldiers a unit is worth to its side, where that is more
        self._contact: dict[int, float] = {}

    @property
    def enemy_start(self) -> Place:
        """Where the scenario puts the next enemy in turn. A player's own placing is not the AI's to know."""
        hostile, specs = self.board.teams.hostile[self.side], self.setup.side_specs
        in_turn = (side % len(specs) for side in range(self.side, self.side + len(specs)))
        enemy = specs[next(side for side in in_turn if hostile[side])]
        return enemy.deployment.at if enemy.deployment else enemy.units[0].at

    @property
    def enemy_places(self) -> tuple[Place, ...]:
        """Of the known enemies, or else of the remembered ones."""
        return tuple((self.known_foes or self.foes).values())

    def on_its_floor(self, place: Place) -> FloorPlace:
        """The place of a unit, a camp or a zone, with its height if the map has floors."""
        return (*place, self._heights[place]) if self.board.space.layered and place in self._heights else place

    def posts_at(self, places: tuple[Place, ...]) -> NDArray[np.int64]:
        """The post at each of the places, with the walks to it known."""
        return self.posts.posts_at(tuple(map(self.on_its_floor, places)) if self.board.space.layered else places)

    @cached_property
    def _heights(self) -> dict[Place, float]:
        units, records = self.board.units, self.board.knowledge[self.side]
        heights = self.cache.heights | {place: units[unit].z / MILLI for unit, place in self.friends.items()}
        for unit, place in self.foes.items():
            heights[place] = (units[unit].z if records[unit].known else records[unit].seen_z) / MILLI
        return heights

    def has_been_searched(self, place: Place) -> bool:
        return gap(place, self.friends) < _SEARCHED

    def contact(self, unit: int) -> float:
        """From 0 to 1: how likely a unit of any side is to trade blows soon."""
        if unit not in self._contact:
            others = self.foes if unit in self.ours else self.friends
            self._contact[unit] = max(0.0, min(1.0, 1.5 - gap(self.board.place_of(unit), others) / _FRONT_LINE))
        return self._contact[unit]

    def wound(self, unit: int) -> int:
        """The health that a unit lacks."""
        return self.board.profiles[unit].health - self.board.units[unit].health

    def importance_of(self, enemy: int) -> float:
        is_hunted = self.objective_areas.hunts_leaders and self.setup.outfits[enemy].soldier.leader
        return (self.level.leader if is_hunted else 1.0) * self.prizes.get(enemy, 1.0)


def gap(place: Place, units: dict[int, Place]) -> float:
    """The distance to the nearest of the units."""
    return min(map(math.dist, units.values(), repeat(place))) if units else math.inf


def nearest(place: Place, units: dict[int, Place]) -> int:
    """The first of the units that is nearest."""
    gaps = list(map(math.dist, units.values(), repeat(place)))
    return list(units)[gaps.index(min(gaps))]
