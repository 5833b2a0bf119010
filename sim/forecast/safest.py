"""The safest way to a destination. The danger grid and a lattice of detours propose; forecasts decide."""

import math
import random
from collections import deque
from collections.abc import Iterator
from itertools import chain, permutations, product
from typing import NamedTuple

import numpy as np

from sim.commands import IllegalCommand, Move
from sim.forecast.danger import Sightlines, danger_of
from sim.forecast.foresight import FULL, QUICK, forecast
from sim.forecast.outlook import Forecast
from sim.space.search import MAX_TOLL
from sim.space.walking import can_stand
from sim.specs.measures import HALF_STEP, MILLI, STEP
from sim.turns.allowance import length_of
from sim.turns.routes import Place, as_discs, bodies, zone_walls
from sim.view import View

Via = tuple[Place, ...]

_TOLLS = (1.0, 4.0, 16.0, 200.0)  # how many units of safe ground the worst unit is worth
_DETOURS = 90  # about how many single waypoints are tried
_REFINED = 4  # how many of the best proposals are refined
_FINALISTS = 6
_NUDGES = (3 * STEP, 1.5 * STEP, HALF_STEP)
_DIRECTIONS = [(math.sin(eighth * math.pi / 4), math.cos(eighth * math.pi / 4)) for eighth in range(8)]
_MOST_FORECASTS = 500
_MOST_PAIRS = 1500
_DAMAGE_PER_UNIT = 1e-6  # so that the shorter of two equally safe ways wins
_CORNER_SHARE = 0.005  # a corner must save this share of the damage
_HARMLESS = 1e-9
_STOPPED_SLACK = 0.02


class Candidate(NamedTuple):
    score: float
    via: Via  # every corner of the way


def safest_route(view: View, move: Move, sightlines: Sightlines | None = None) -> Move:
    """The move with the waypoints that cost the least expected damage, never more than with none.

    It arrives on the movement left, and fire is hardly likelier to stop it short. If not even the shortest way
    arrives, that is the answer. Raises IllegalCommand if there is no way.
    """
    return deque(search_safest(view, move, sightlines), maxlen=1)[0]


def search_safest(view: View, move: Move, sightlines: Sightlines | None = None) -> Iterator[Move]:
    """`safest_route` a few milliseconds at a time. Yields the best move that is sure so far; the last is the answer."""
    search = _Search(view, move.model_copy(update={"via": (), "ticks": None}))
    yield search.answer
    if search.shortest.stop == "arrived" and search.shortest.damage > _HARMLESS:
        yield from (search.answer for _ in search.explore(move.via, sightlines or Sightlines()))


class _Search:
    """Quick forecasts rank the candidates. Only a full one can make a candidate the answer."""

    def __init__(self, view: View, move: Move) -> None:
        self.view, self.move = view, move
        self.board = board = view.mover_board()
        self.shortest = forecast(view, move)
        self.answer, self.least = move, _score(self.shortest)
        self.start, self.radius = board.place_of(board.mover), float(board.profiles[board.mover]["radius"])
        spare = int(board.activation["budget"] - board.activation["reserved"]) / MILLI
        self.limit = max(spare, length_of(self.start, self.shortest.path))
        self.tried: dict[Via, Candidate | None] = {}
        self.confirmed: set[Via] = set()
        self.forecasts = 0

    def explore(self, given: Via, sightlines: Sightlines) -> Iterator[None]:
        """Pauses after each piece of work."""
        while sightlines.prepare(self.view):
            yield
        stops = self._stops()
        for via in chain((given, ()), self._round_the_danger(sightlines), ((stop,) for stop in stops)):
            yield from self._try(via)
        for rank, leader in enumerate(self._leaders(_REFINED, apart=2 * STEP)):
            yield from self._confirm(1)
            share = (_MOST_FORECASTS - self.forecasts) // min(2, _REFINED - rank)
            yield from self._refine(leader, until=self.forecasts + share)
        yield from self._wander(stops)
        yield from self._confirm(_FINALISTS)

    def _confirm(self, count: int) -> Iterator[None]:
        for _, via in self._leaders(count):
            if via not in self.confirmed:
                self.confirmed.add(via)
                outlook = self._weigh(via, FULL)
                if outlook and outlook.damage <= self.shortest.damage and _score(outlook) < self.least:
                    self.answer, self.least = self.move.model_copy(update={"via": via}), _score(outlook)
                yield

    def _leaders(self, count: int, apart: float = 0.0) -> list[Candidate]:
        """The best ways so far, each with a corner more than `apart` from those of any better one."""
        chosen: list[Candidate] = []
        for candidate in sorted(filter(None, self.tried.values())):
            if len(chosen) < count and all(self._gap(candidate.via, other.via) > apart for other in chosen):
                chosen.append(candidate)
        return chosen

    def _weigh(self, via: Via, effort: int) -> Forecast | None:
        """The forecast of a way, unless it may not arrive."""
        self.forecasts += 1
        try:
            outlook = forecast(self.view, self.move.model_copy(update={"via": via}), effort)
        except IllegalCommand:
            return None
        arrives = outlook.stop == "arrived" and outlook.stopped <= self.shortest.stopped + _STOPPED_SLACK
        return outlook if arrives and length_of(self.start, outlook.path) <= self.limit else None

    def _try(self, via: Via) -> Iterator[None]:
        if via not in self.tried:
            self.tried[via] = None
            if self._may_do(via):
                if outlook := self._weigh(via, QUICK):
                    self.tried[via] = Candidate(_score(outlook), self._corners(via, outlook))
                yield

    def _may_do(self, via: Via) -> bool:
        short_enough = length_of(self.start, [*via, self.move.to]) <= self.limit
        return short_enough and all(can_stand(self.board.space.world, x, y, self.radius) for x, y in via)

    def _corners(self, via: Via, outlook: Forecast) -> Via:
        # A route on the grid has a corner at nearly every cell, and finds them again by itself.
        return via if self.board.ruleset.sight.trigger == "grid" else tuple(outlook.path[1:-1])

    def _stops(self) -> list[Place]:
        """Places for a waypoint, spread over the ellipse that movement allows."""
        (x, y), (to_x, to_y) = self.start, self.move.to
        half_length = self.limit / 2
        half_width = math.sqrt(max(0.0, half_length**2 - math.dist(self.start, self.move.to) ** 2 / 4))
        spacing = max(STEP, math.sqrt(math.pi * half_length * half_width / _DETOURS))
        offsets = (np.arange(-(half_length // spacing), half_length // spacing + 1) * spacing).tolist()
        places = (((x + to_x) / 2 + east, (y + to_y) / 2 + north) for east, north in product(offsets, offsets))
        return [place for place in places if self._may_do((place,))]

    def _wander(self, stops: list[Place]) -> Iterator[None]:
        """Spend what is left on pairs of waypoints, which cross the plateaus that nudges cannot."""
        leader, pairs = self._leaders(1), list(permutations(stops, 2))
        for via in random.Random(0).sample(pairs, min(len(pairs), _MOST_PAIRS)):
            if self.forecasts < _MOST_FORECASTS:
                yield from self._try(via)
        if (found := self._leaders(1)) != leader:
            yield from self._refine(found[0], until=self.forecasts + _MOST_FORECASTS // 5)

    def _round_the_danger(self, sightlines: Sightlines) -> Iterator[Via]:
        board = self.board
        danger = danger_of(self.view, sightlines).damage
        discs = as_discs(bodies(board, board.mover) + ([] if self.move.through else zone_walls(board, board.mover)))
        for toll in _TOLLS if danger.any() else ():
            tolls = np.minimum(danger * (toll / danger.max()), MAX_TOLL)
            way = board.space.flood(self.start, self.radius, self.limit, discs, tolls, True).route_to(self.move.to)
            if way is not None:
                yield tuple((x, y) for x, y in way[:-1].tolist())

    def _refine(self, best: Candidate, until: int) -> Iterator[None]:
        """Go along the way taking any change that helps, with ever smaller nudges."""
        for nudge in _NUDGES:
            before = None
            while best != before:
                before, index = best, 0
                while index <= len(best.via) and self.forecasts < until:
                    for via in self._changes(best.via, index, nudge):
                        yield from self._try(via)
                        best = min(best, self.tried[via] or best)
                    index += 1

    def _changes(self, via: Via, index: int, nudge: float) -> Iterator[Via]:
        """The way with one leg bent, or the corner at the end of that leg dropped or nudged."""
        (x, y), (to_x, to_y) = (self.start, *via, self.move.to)[index : index + 2]
        span = math.dist((x, y), (to_x, to_y))
        for bend in (nudge / span, -nudge / span) if span > 2 * nudge else ():
            yield (*via[:index], ((x + to_x) / 2 + bend * (to_y - y), (y + to_y) / 2 - bend * (to_x - x)), *via[index:])
        if index < len(via):
            yield via[:index] + via[index + 1 :]
            for east, north in _DIRECTIONS:
                yield (*via[:index], (to_x + nudge * east, to_y + nudge * north), *via[index + 1 :])

    def _gap(self, via: Via, other: Via) -> float:
        """How far a corner of either way lies from every corner of the other."""
        mine, theirs = (self.start, *via), (self.start, *other)
        sides = (mine, theirs), (theirs, mine)
        return max(min(math.dist(corner, near) for near in them) for us, them in sides for corner in us)


def _score(outlook: Forecast) -> float:
    path = outlook.path
    return outlook.damage * (1 + _CORNER_SHARE * len(path)) + _DAMAGE_PER_UNIT * length_of(path[0], path)
