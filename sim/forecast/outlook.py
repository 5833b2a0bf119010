"""A forecast as its readers see it: names, places and chances."""

import math
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sim.board import Board
from sim.clock.stepping import Course, Stop
from sim.forecast.trials import Tally
from sim.rows import NOBODY, Row, words
from sim.specs.measures import MILLI, TICKS_PER_SECOND
from sim.specs.ruleset import GaitName
from sim.state import Gait
from sim.tables import Detail, Verdict
from sim.turns.moving import Rehearsal
from sim.turns.routes import Place

_VERDICTS, _DETAILS, _GAITS = words(Verdict), words(Detail), words(Gait)
_SURE = 1 - 1e-9


class Threat(NamedTuple):
    """One known enemy at one moment, given that the mover gets there."""

    unit: str
    fire: float  # the chance that it fires
    hit: float  # each round's chance, if it does
    damage: float
    melee: bool  # it would strike, not shoot
    verdict: str  # the likeliest thing to stop it (B29), or `fired` if nothing can
    detail: str | None


class Moment(NamedTuple):
    """An exposure test, or an opportunity attack. `fire` and `damage` are given that the mover gets there."""

    tick: int
    position: tuple[float, float, float]
    reached: float
    fire: float  # the chance that anyone fires
    damage: float
    threats: tuple[Threat, ...]  # likeliest to fire first


class Forecast:
    """What known enemies would do to a mover that goes on to the end of its command, whatever happens on the way.

    `damage` is the health that it is expected to lose, and `error` bounds the standard error of that. `hit`, `death`
    and `stopped` are the chances that it is hit at all, that it dies, and that fire leaves it alive but short of
    `reaches`, which is where it ends if nobody reacts. `stop` says why it ends there: `arrived`, `spent`, `zone`,
    `blocked`, or None for time.
    """

    def __init__(self, board: Board, course: Course, rehearsal: Rehearsal, tally: Tally) -> None:
        self._board, self._route, self._beats, self._tally = board, course.route, rehearsal.beats, tally
        totals = tally.totals
        self.trials = int(totals["trials"])
        self.damage = float(totals["damage"]) / self.trials
        self.hit = min(1.0, float(totals["hit"]) / self.trials)
        self.death = min(1.0, float(totals["dead"]) / self.trials)
        self.stopped = min(1.0, float(totals["stopped"]) / self.trials)
        self.error = standard_error(totals)
        self.reaches = _place_of(self._beats[-1])
        self.stop = None if rehearsal.stop == Stop.NONE else rehearsal.stop.name.lower()
        self.seconds = int(self._beats[-1]["tick"] - self._beats[0]["tick"]) / TICKS_PER_SECOND

    @property
    def gait(self) -> GaitName | None:
        """The gait that the mover sets out at, which stance or stamina may slow (B3). None if it does not move."""
        return _GAITS[self._beats[1]["gait"]] if len(self.path) > 1 else None

    @cached_property
    def path(self) -> list[Place]:
        """The way from the mover to `reaches`."""
        if len(self._route):
            passed = self._route[: self._beats[-1]["leg"]] / MILLI
            points = [_place_of(self._beats[0]), *map(tuple, passed.tolist()), self.reaches]
        else:
            points = [_place_of(beat) for beat in self._beats]
        return points[:1] + [point for before, point in pairwise(points) if point != before]

    @property
    def beyond(self) -> list[Place]:
        """The waypoints that movement does not reach."""
        return [(x, y) for x, y in (self._route[self._beats[-1]["leg"] :] / MILLI).tolist()]

    @property
    def stops_at(self) -> Place | None:
        """Where, on average, fire stops the mover when it does."""
        totals = self._tally.totals
        if not totals["stopped"]:
            return None
        tick = totals["stop_tick"] / totals["stopped"]
        x, y = (float(np.interp(tick, self._beats["tick"], self._beats[axis])) / MILLI for axis in "xy")
        return x, y

    @cached_property
    def tests(self) -> list[Moment]:
        """Every exposure test up to `reaches`."""
        watchers = self._board.known_to(self._board.setup.side_of[self._board.mover])
        return [self._moment(index, watchers) for index in np.flatnonzero(self._beats["exposure"]).tolist()]

    @cached_property
    def blows(self) -> list[Moment]:
        """Where the mover leaves an enemy's reach (B35)."""
        holders = self._beats["holder"].tolist()
        return [self._moment(index, [holder]) for index, holder in enumerate(holders) if holder != NOBODY]

    @cached_property
    def damage_by(self) -> dict[str, float]:
        """The share of `damage` due to each enemy that may fire, worst first."""
        shares = (self._tally.watchers["damage"].sum(axis=0) / self.trials).tolist()
        shooters = np.flatnonzero(self._tally.verdicts[:, :, Verdict.FIRED].any(axis=0)).tolist()
        return {self._board.setup.ids[unit]: shares[unit] for unit in sorted(shooters, key=lambda unit: -shares[unit])}

    def _moment(self, index: int, watchers: list[int]) -> Moment:
        beat, (reached, fired_on) = self._beats[index], self._tally.beats[index].item()
        threats = [self._threat(index, unit, reached) for unit in watchers] if reached else []
        return Moment(
            tick=int(beat["tick"]),
            position=(*_place_of(beat), int(beat["z"]) / MILLI),
            reached=min(1.0, reached / self.trials),
            fire=fired_on / reached if reached else 0.0,
            damage=sum(threat.damage for threat in threats),
            threats=tuple(sorted(threats, key=lambda threat: -threat.fire)),
        )

    def _threat(self, index: int, unit: int, reached: float) -> Threat:
        fired, *held = self._tally.verdicts[index, unit].tolist()
        hit, damage, melee = self._tally.watchers[index, unit].item()
        verdict = Verdict.FIRED if fired / reached > _SURE else 1 + held.index(max(held))
        name, detail = self._board.setup.ids[unit], _DETAILS[self._tally.details[index, unit, verdict]]
        return Threat(
            name, fired / reached, hit / fired if fired else 0.0, damage / reached, melee, _VERDICTS[verdict], detail
        )


def standard_error(totals: Row) -> float:
    """As if the trials were independent. They share the dice out evenly, so the true error is smaller."""
    trials = int(totals["trials"])
    spread = float(totals["damage_squared"] / trials - (totals["damage"] / trials) ** 2)
    return math.sqrt(max(0.0, spread) / trials)


def _place_of(beat: Row) -> Place:
    return int(beat["x"]) / MILLI, int(beat["y"]) / MILLI
