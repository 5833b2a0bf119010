"""The forecast of a course as its readers see it: names, places and chances, test by test."""

from functools import cached_property
from itertools import groupby, pairwise
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.battlefield.board import Board
from sim.combat.risk import Risk
from sim.core.rows import NOBODY, Bool, Float64, Row, Rows, words
from sim.core.state_rows import Climb, Gait
from sim.core.tables import Detail, Verdict
from sim.forecast.summary import still_going
from sim.forecast.trials import Trials, TrialVerdict
from sim.jit import kernel
from sim.motion.course import Course, Stop
from sim.motion.rehearsal import Beat
from sim.rules.moving import Rehearsal
from sim.rules.routes import track_of
from sim.space.shapes import Position
from sim.space.ways import cost_of
from sim.specs.measures import MILLI, TICKS_PER_SECOND, FloorPlace, Place
from sim.specs.ruleset import GaitName

_VERDICTS, _DETAILS, _GAITS = words(Verdict), words(Detail), words(Gait)
_SURE = 1 - 1e-9


class _AtBeat(Row):
    reached: Float64
    fired_on: Float64


class _ByWatcher(Row):
    bursts: Float64
    hit: Float64
    damage: Float64
    melee: Bool


class Threat(NamedTuple):
    """One known enemy at one moment, given that the mover gets there."""

    unit: str
    fire: float  # the chance that it fires
    hit: float | None  # each round's chance, if it does; None for an exchange of Steel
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


class _Tally(NamedTuple):
    """Sums over the trials, each weighted by the chance that the mover is still on its way."""

    beats: Rows[_AtBeat]
    watchers: Rows[_ByWatcher]  # [beat, watcher]
    verdicts: Any  # [beat, watcher, verdict]
    details: Any  # likewise: the last one given with that verdict


class ClimbLeg(NamedTuple):
    kind: str  # `ladder`, `vault` or `drop`
    start: Position
    end: Position
    cost: float  # in movement


class Forecast(Risk):
    """The risk of a course, and where along it that lies.

    `reaches` is where the mover ends if nobody reacts, and `stop` says why it ends there: `arrived`, `spent`, `zone`,
    `blocked`, `trap_ahead`, `trap` (it goes `through` a known one), or None for time.
    """

    def __init__(
        self, risk: Risk, board: Board, course: Course, rehearsal: Rehearsal, beats: Rows[Beat], trials: Trials
    ) -> None:
        super().__init__(**vars(risk))
        self._board, self._route, self._beats, self._trials = board, course.route, beats, trials
        self._rehearsed, first, last = rehearsal.beats, rehearsal.beats[0], rehearsal.beats[-1]
        self.exchanges = bool(trials.totals.exchanges)
        self.reaches = _place_of(last)
        self.stop = None if rehearsal.stop == Stop.NONE else rehearsal.stop.name.lower()
        self.seconds = (last.tick - first.tick) / TICKS_PER_SECOND
        self.stops_at = self._mean_stop() if self.stopped else None

    def amend(self, risk: Risk) -> None:
        """Take the totals from trials that could fight the exchanges out, or spring a trap."""
        mover = self._board.ids[self._board.mover]
        attackers = {unit: attacker for unit, attacker in risk.attackers.items() if unit != mover}
        vars(self).update(vars(risk), exchanges=self.exchanges, attackers=attackers)

    @property
    def gait(self) -> GaitName | Literal["crawl"] | None:
        """The gait that the mover sets out at, which stance or stamina may slow (B3). None if it does not move."""
        return _GAITS[self._beats[1].gait] if len(self.path) > 1 else None

    @cached_property
    def path(self) -> list[Place]:
        """The way from the mover to `reaches`."""
        if len(self._route):
            passed = self._route[: self._rehearsed[-1].leg, :2] / MILLI
            points = [_place_of(self._beats[0]), *map(tuple, passed.tolist()), self.reaches]
        else:
            points = [_place_of(beat) for beat in self._rehearsed]
        return points[:1] + [point for before, point in pairwise(points) if point != before]

    @cached_property
    def track(self) -> list[Position]:
        """`path` with heights, and with the corner at the top of each ladder."""
        positions = [(beat.x / MILLI, beat.y / MILLI, beat.z / MILLI) for beat in self._rehearsed]
        if len(self._route):
            passed = self._route[: self._rehearsed[-1].leg].tolist()
            positions = [*track_of(self._board, positions[0], passed), positions[-1]]
        return positions[:1] + [point for before, point in pairwise(positions) if point != before]

    @property
    def track_beyond(self) -> list[Position]:
        """`beyond`, likewise."""
        return track_of(self._board, self.track[-1], self._route[self._rehearsed[-1].leg :].tolist())[1:]

    @property
    def corners(self) -> list[FloorPlace]:
        """The waypoints that are passed on the way, as a move's `via` would name them."""
        if not self._board.space.layered:
            return list(self.path[1:-1])
        return list(map(tuple, (self._route[: self._rehearsed[-1].leg, :3] / MILLI).tolist()))[:-1]

    @property
    def climbs(self) -> list[str]:
        """The ladders, vaults and drops of a route, as far as it is followed; or those that a held direction meets."""
        if not len(self._route):
            return [words(Climb)[climb] for climb, _ in groupby(beat.climb for beat in self._rehearsed) if climb]
        return [leg.kind for leg in self.climb_legs[: np.count_nonzero(self._route[: self._rehearsed[-1].leg, 3:])]]

    @property
    def climb_legs(self) -> list[ClimbLeg]:
        """Every climb of a route, whether or not movement reaches it."""
        if self._route.shape[1] < 4:
            return []
        points = [self.track[0], *map(tuple, (self._route[:, :3] / MILLI).tolist())]
        agility = self._board.setup.agility
        return [
            ClimbLeg(words(Climb)[climb], start, end, cost_of(start, [(*end, climb)], agility))
            for (start, end), climb in zip(pairwise(points), self._route[:, 3].tolist(), strict=True)
            if climb
        ]

    @property
    def beyond(self) -> list[Place]:
        """The waypoints that movement does not reach."""
        return [(x, y) for x, y in (self._route[self._rehearsed[-1].leg :, :2] / MILLI).tolist()]

    @cached_property
    def tests(self) -> list[Moment]:
        """Every exposure test up to `reaches`, and any beyond it that the mover may get to."""
        watchers = self._board.known_to(self._board.side_of[self._board.mover])
        return [self._moment(index, watchers) for index in self._in_reach(self._beats["exposure"])]

    @cached_property
    def blows(self) -> list[Moment]:
        """Where the mover leaves an enemy's reach (B35)."""
        holders = self._beats["holder"]
        return [self._moment(index, [int(holders[index])]) for index in self._in_reach(holders != NOBODY)]

    @cached_property
    def _tally(self) -> _Tally:
        shape = len(self._beats), len(self._board.units), len(Verdict)
        rows = _AtBeat.rows(shape[0]), _ByWatcher.rows(shape[:2])
        tally = _Tally(*rows, np.zeros(shape), np.zeros(shape, np.int8))
        enemies = np.array(self._board.known_to(self._board.side_of[self._board.mover]), np.int64)
        _add_up(self._beats, self._trials, enemies, tally)
        return tally

    def _in_reach(self, chosen: NDArray[np.bool_]) -> list[int]:
        """Which of the chosen beats are on the rehearsed way, or are reached in some trial."""
        in_reach = (self._beats["tick"] <= self._rehearsed[-1].tick) | (self._tally.beats["reached"] > 0)
        return np.flatnonzero(chosen & in_reach).tolist()

    def _mean_stop(self) -> Place:
        shots, endings = self._trials.shots, self._trials.endings
        short = endings["short"] * still_going(shots, len(endings))
        tick = (shots["stopped"] @ shots["tick"] + short @ endings["tick"]) / (shots["stopped"].sum() + short.sum())
        x, y = (float(np.interp(tick, self._beats["tick"], self._beats[axis])) / MILLI for axis in "xy")
        return x, y

    def _moment(self, index: int, watchers: list[int]) -> Moment:
        beat, (reached, fired_on) = self._beats[index], self._tally.beats.item(index)
        threats = [self._threat(index, unit, reached) for unit in watchers] if reached else []
        return Moment(
            tick=beat.tick,
            position=(*_place_of(beat), beat.z / MILLI),
            reached=min(1.0, reached / len(self._trials.endings)),
            fire=fired_on / reached if reached else 0.0,
            damage=sum(threat.damage for threat in threats),
            threats=tuple(sorted(threats, key=lambda threat: -threat.fire)),
        )

    def _threat(self, index: int, unit: int, reached: float) -> Threat:
        fired, *held = self._tally.verdicts[index, unit].tolist()
        bursts, hit, damage, melee = self._tally.watchers.item(index, unit)
        verdict = Verdict.FIRED if fired / reached > _SURE else 1 + held.index(max(held))
        exchange = bool(fired and not bursts)
        return Threat(
            unit=self._board.setup.ids[unit],
            fire=fired / reached,
            hit=None if exchange else hit / (bursts or 1),
            damage=damage / reached,
            melee=bool(melee or exchange),
            verdict=_VERDICTS[verdict],
            detail=_DETAILS[self._tally.details[index, unit, verdict]],
        )


@kernel
def _add_up(beats: Rows[Beat], trials: Trials, enemies: Any, tally: _Tally) -> None:
    shots, next_shot = trials.shots, 0
    for trial in range(len(trials.endings)):
        there = 1.0
        for index in range(1, trials.endings[trial].beats):
            if there > 1 - _SURE:
                _add_verdicts(beats[index], trials.verdicts[trial, index, :], enemies, tally, index, there)
            gone = 0.0
            while next_shot < len(shots) and shots[next_shot].trial == trial and shots[next_shot].beat == index:
                shot, watcher = shots[next_shot], tally.watchers[index, shots[next_shot].unit]
                watcher.bursts += there * shot.opens_burst
                watcher.hit += there * shot.opens_burst * shot.chance
                watcher.damage += shot.loss
                watcher.melee = shot.melee
                gone += shot.dead + shot.stopped
                next_shot += 1
            there -= gone


@kernel
def _add_verdicts(
    beat: Beat, verdicts: Rows[TrialVerdict], enemies: Any, tally: _Tally, index: int, there: float
) -> None:
    fired = False
    for enemy in enemies:
        if beat.exposure or enemy == beat.holder:
            ruling = verdicts[enemy]
            tally.verdicts[index, enemy, ruling.verdict] += there
            tally.details[index, enemy, ruling.verdict] = ruling.detail
            fired |= ruling.verdict == Verdict.FIRED
    tally.beats[index].reached += there
    tally.beats[index].fired_on += there * fired


def _place_of(beat: Beat) -> Place:
    return beat.x / MILLI, beat.y / MILLI
