"""The safest way to a destination: detours are proposed, forecasts judge them, and the best are refined."""

import math
from collections import deque
from collections.abc import Generator, Iterator
from itertools import chain, islice
from typing import NamedTuple

from sim.commands import IllegalCommand, Move
from sim.forecast.commands import FULL, QUICK, forecasting
from sim.forecast.danger import Sightlines, danger_of
from sim.forecast.detours import Detours, Via
from sim.forecast.result import Forecast
from sim.rules.allowance import length_of
from sim.specs.measures import HALF_STEP, MILLI, STEP
from sim.view import View

_MOST_FORECASTS = 500
_EXCHANGE_COST = 12  # a forecast that fights out exchanges of Steel counts as so many
_TWO_STOP_WAYS = 130
_REFINED = 4  # how many of the best proposals are refined
_FINALISTS = 6
_NUDGES = (3 * STEP, 1.5 * STEP, HALF_STEP)
_DAMAGE_PER_UNIT = 1e-6  # so that the shorter of two equally safe ways wins
_CORNER_SHARE = 0.005  # a corner must save this share of the damage
_STOPPED_SLACK = 0.02


class Candidate(NamedTuple):
    score: float
    via: Via  # every corner of the way


def safest_route(view: View, move: Move, sightlines: Sightlines | None = None) -> Move:
    """The move with the waypoints found to cost the least expected damage, which is never more than with none.

    It arrives on the movement left, and fire is hardly likelier to stop it short. If not even the shortest way
    arrives, that is the answer. Raises IllegalCommand if there is no way.
    """
    return deque(search_safest(view, move, sightlines), maxlen=1)[0]


def search_safest(view: View, move: Move, sightlines: Sightlines | None = None) -> Iterator[Move]:
    """`safest_route` a few milliseconds at a time. Yields the best move so far; the last is the answer."""
    search = _Search(view, move.model_copy(update={"via": (), "ticks": None}))
    yield search.answer
    yield from (search.answer for _ in search.begin())
    if search.shortest.stop == "arrived" and search.shortest.damage:
        yield from (search.answer for _ in search.explore(move.via, sightlines or Sightlines()))


class _Search:
    """Quick forecasts rank the candidates. Only a full one can make a candidate the answer."""

    def __init__(self, view: View, move: Move) -> None:
        self.view, self.move = view, move
        self.answer = move
        self.tried: dict[Via, Candidate | None] = {}
        self.confirmed: set[Via] = set()
        self.forecasts = 0

    def begin(self) -> Iterator[None]:
        """Forecast the shortest way, which the others must beat."""
        self.shortest = yield from forecasting(self.view, self.move)
        self.least, activation = _score(self.shortest), self.view.board.activation
        spare = (activation.budget - activation.reserved) / MILLI
        self.detours = Detours(self.view, self.move, max(spare, _length(self.shortest)))

    def explore(self, given: Via, sightlines: Sightlines) -> Iterator[None]:
        """Pauses after each piece of work."""
        while sightlines.prepare(self.view):
            yield
        detours, danger = self.detours, danger_of(self.view, sightlines)
        likeliest = chain((given, ()), detours.round_the_danger(danger))
        for proposals in (likeliest, islice(detours.with_two_stops(danger), _TWO_STOP_WAYS), detours.with_one_stop()):
            for via in proposals:
                yield from (None,) if via is None else self._try(via)
            yield from self._confirm(1)
        for rank, leader in enumerate(self._best_ways(_REFINED, apart=2 * STEP)):
            share = (_MOST_FORECASTS - self.forecasts) // min(2, _REFINED - rank)
            yield from self._refine(leader, until=self.forecasts + share)
            yield from self._confirm(1)
        yield from self._confirm(_FINALISTS)

    def _try(self, via: Via) -> Iterator[None]:
        if via not in self.tried:
            self.tried[via] = None
            if self.forecasts < _MOST_FORECASTS and self.detours.may_do(via):
                if outlook := (yield from self._weigh(via, QUICK)):
                    # A route on the grid has a corner at nearly every cell, and finds them again by itself.
                    corners = via if self.view.ruleset.sight.trigger == "grid" else tuple(outlook.corners)
                    self.tried[via] = Candidate(_score(outlook), corners)
                yield

    def _refine(self, best: Candidate, until: int) -> Iterator[None]:
        """Go along the way taking any change that helps, with ever smaller nudges."""
        for nudge in _NUDGES:
            before = None
            while best != before:
                before, index = best, 0
                while index <= len(best.via) and self.forecasts < until:
                    for via in self.detours.changes(best.via, index, nudge):
                        yield from self._try(via)
                        best = min(best, self.tried[via] or best)
                    index += 1

    def _confirm(self, count: int) -> Iterator[None]:
        for _, via in self._best_ways(count):
            if via not in self.confirmed:
                self.confirmed.add(via)
                outlook = yield from self._weigh(via, FULL)
                if outlook and outlook.damage <= self.shortest.damage and _score(outlook) < self.least:
                    self.answer, self.least = self.move.model_copy(update={"via": via}), _score(outlook)
                yield

    def _weigh(self, via: Via, effort: int) -> Generator[None, None, Forecast | None]:
        """The forecast of a way, unless it may not arrive."""
        self.forecasts += 1
        try:
            outlook = yield from forecasting(self.view, self.move.model_copy(update={"via": via}), effort)
        except IllegalCommand:
            return None
        self.forecasts += _EXCHANGE_COST * outlook.exchanges
        arrives = outlook.stop == "arrived" and outlook.stopped <= self.shortest.stopped + _STOPPED_SLACK
        return outlook if arrives and _length(outlook) <= self.detours.limit else None

    def _best_ways(self, count: int, apart: float = 0.0) -> list[Candidate]:
        """The best ways so far, each with a corner more than `apart` from those of any better one."""
        start, chosen = self.detours.start, list[Candidate]()
        for candidate in sorted(filter(None, self.tried.values())):
            if len(chosen) < count and all(_gap((start, *candidate.via), (start, *via)) > apart for _, via in chosen):
                chosen.append(candidate)
        return chosen


def _gap(one: Via, other: Via) -> float:
    """How far a corner of either way lies from every corner of the other."""
    sides = (one, other), (other, one)
    return max(min(math.dist(corner[:2], near[:2]) for near in theirs) for mine, theirs in sides for corner in mine)


def _length(outlook: Forecast) -> float:
    return length_of(outlook.path[0], outlook.path)


def _score(outlook: Forecast) -> float:
    return outlook.damage * (1 + _CORNER_SHARE * len(outlook.path)) + _DAMAGE_PER_UNIT * _length(outlook)
