"""Ways to a destination that may be safer than the shortest. They are only guesses, for forecasts to judge."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from sim.commands import Move
from sim.forecast.danger import Danger
from sim.rules.allowance import footing_of, length_of
from sim.rules.routes import discs_to_avoid, may_climb
from sim.space.floors import floor_near, walk
from sim.space.leaps import ON_FOOT
from sim.specs.measures import STEP, FloorPlace, Place
from sim.view import View

Via = tuple[FloorPlace, ...]

_TOLLS = (1.0, 4.0, 16.0, 200.0)  # how many units of safe ground the worst unit is worth
_SINGLE_STOPS = 70
_PAIRED_STOPS = 160
_STOPS_AT_ONCE, _KEPT_AT_ONCE = 8, 100
_MOST_ALIKE = 5  # ways that score the same mostly differ only where it does not matter
_DIRECTIONS = [(math.sin(eighth * math.pi / 4), math.cos(eighth * math.pi / 4)) for eighth in range(8)]


class Detours:
    """Waypoints for a move, on ways no longer than `limit`."""

    def __init__(self, view: View, move: Move, limit: float) -> None:
        self.view, self.move, self.limit = view, move, limit
        self.board = board = view.mover_board()
        self.start, self.radius = footing_of(board, board.mover), board.radius_of(board.mover)
        self._agility = board.agility_of(board.mover) if may_climb(board, board.mover) else ON_FOOT
        self._height = board.position_of(board.mover)[2]
        self._discs = discs_to_avoid(board, board.mover, move.through).rows

    def may_do(self, via: Via) -> bool:
        short_enough = length_of(self.start, [*via, self.move.to]) <= self.limit
        return short_enough and not any(math.isnan(self._floor_at(stop)) for stop in via)

    def _floor_at(self, stop: FloorPlace) -> float:
        """The floor with room that is nearest the mover's, or NaN."""
        return floor_near(self.board.space.world, stop[0], stop[1], self._height, self.radius)

    def _are_in_line(self, one: Place, other: Place) -> bool:
        return not math.isnan(walk(self.board.space.world, *one, self._floor_at(one), *other, self.radius))

    def round_the_danger(self, danger: Danger) -> Iterator[Via]:
        """The cheapest ways when danger takes a toll, from light to heavy."""
        board, worst = self.board, float(danger.by_floor.max())
        for toll in _TOLLS if worst else ():
            tolls = np.concatenate(danger.by_floor) * (toll / worst)
            flood = board.space.flood(self.start, self.radius, self.limit, self._discs, tolls, True, self._agility)
            if (way := flood.way_to(self.move.to)) is not None:
                yield tuple(tuple(point[: len(self.start)]) for point in way[:-1])

    def with_one_stop(self) -> list[Via]:
        return [(stop,) for stop in self._stops(_SINGLE_STOPS)]

    def with_two_stops(self, danger: Danger) -> Iterator[Via | None]:
        """Straight from one stop to the other, beginning with the ways whose tests fall on the safest ground.

        Ranking them takes a while, so it gives None at each pause.
        """
        stops = self._stops(_PAIRED_STOPS)
        outward = self._ways_from(self.start, stops)
        yield None
        homeward = self._ways_from(self.move.to, stops)[:, ::-1]
        ranked = []
        for first in range(0, len(outward), _STOPS_AT_ONCE):
            yield None
            ranked += self._weighed(danger, outward[first : first + _STOPS_AT_ONCE], homeward)
        given: Counter[float] = Counter()
        for score, _, first_stop, second_stop in sorted(ranked):
            if given[score] < _MOST_ALIKE and self._are_in_line(first_stop, second_stop):
                given[score] += 1
                yield first_stop, second_stop

    def changes(self, via: Via, index: int, nudge: float) -> Iterator[Via]:
        """A way with one leg bent, or with the corner at the end of that leg dropped or nudged."""
        (x, y, *_), (to_x, to_y, *floor) = (self.start, *via, self.move.to)[index : index + 2]
        span = math.dist((x, y), (to_x, to_y))
        for bend in (nudge / span, -nudge / span) if span > 2 * nudge else ():
            yield (*via[:index], ((x + to_x) / 2 + bend * (to_y - y), (y + to_y) / 2 - bend * (to_x - x)), *via[index:])
        if index < len(via):
            yield via[:index] + via[index + 1 :]
            for east, north in _DIRECTIONS:
                yield (*via[:index], (to_x + nudge * east, to_y + nudge * north, *floor), *via[index + 1 :])

    def _stops(self, about: int) -> list[Place]:
        """A lattice over the ellipse that the limit allows."""
        (x, y), (to_x, to_y) = self.start[:2], self.move.to[:2]
        half_length = self.limit / 2
        half_width = math.sqrt(max(0.0, half_length**2 - math.dist((x, y), (to_x, to_y)) ** 2 / 4))
        spacing = max(STEP, math.sqrt(math.pi * half_length * half_width / about))
        offsets = (np.arange(-(half_length // spacing), half_length // spacing + 1) * spacing).tolist()
        places = (((x + to_x) / 2 + east, (y + to_y) / 2 + north) for east, north in product(offsets, offsets))
        return [place for place in places if self.may_do((place,))]

    def _ways_from(self, end: FloorPlace, stops: list[Place]) -> Any:
        """[stop, corner, xy]: the shortest way to each stop that has one, padded by repeating the stop."""
        flood = self.board.space.flood(end, self.radius, self.limit, self._discs, coarse=True, agility=self._agility)
        ways = [[end[:2], *way.tolist()] for way in map(flood.route_to, stops) if way is not None]
        corners = max(map(len, ways), default=1)
        return np.array([way + way[-1:] * (corners - len(way)) for way in ways], np.float64).reshape(-1, corners, 2)

    def _weighed(self, danger: Danger, outward: Any, homeward: Any) -> list[tuple[float, float, Place, Place]]:
        """The most promising ways out joined to ways home, each with its danger, its length and its two stops."""
        between = np.linalg.norm(outward[:, None, -1] - homeward[None, :, 0], axis=2)
        lengths = _legs(outward).sum(axis=1)[:, None] + between + _legs(homeward).sum(axis=1)
        out, home = np.nonzero((lengths <= self.limit) & (between > 0))
        dangers = self._danger_at_tests(danger, np.concatenate([outward[out], homeward[home]], axis=1))
        best = np.lexsort((lengths[out, home], dangers))[:_KEPT_AT_ONCE]
        out, home = out[best], home[best]
        firsts, seconds = (map(tuple, stops.tolist()) for stops in (outward[out, -1], homeward[home, 0]))
        return list(zip(dangers[best].tolist(), lengths[out, home].tolist(), firsts, seconds, strict=True))

    def _danger_at_tests(self, danger: Danger, ways: Any) -> Any:
        """A sum for each way, at a steady pace. It adds square roots, since enemies mostly take turns to fire."""
        ruleset, activation = self.view.ruleset, self.view.activation
        assert activation is not None
        spacing = max(STEP, getattr(ruleset.gaits, self.move.gait).speed * ruleset.sight.exposure_interval)
        legs = _legs(ways)
        ends, total = legs.cumsum(axis=1), np.zeros(len(ways))
        for along in np.arange(max(1.0, (1 - activation.next_test) * spacing), self.limit, spacing):
            going = np.flatnonzero(along <= ends[:, -1])
            leg = (along > ends[going]).sum(axis=1)
            back = ((ends[going, leg] - along) / legs[going, leg])[:, None]
            i, j = ((ways[going, leg] * back + ways[going, leg + 1] * (1 - back)) / danger.cell).astype(int).T
            total[going] += np.sqrt(danger.damage[i, j])
        return total.round(1)


def _legs(ways: Any) -> Any:
    return np.linalg.norm(np.diff(ways, axis=1), axis=2)
