"""Searching ranges of keys for the values that bring measures to their targets."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from asharena.lab.errors import LabError
from asharena.lab.stats.estimates import Estimate
from asharena.lab.stats.gaussian_process import GaussianProcess
from asharena.lab.stats.measures import Measure
from asharena.lab.studies.varied_keys import Range
from sim.space.shapes import Floats

Values = tuple[float, ...]  # one for each range
# Fights so many battles with each set of values, on seeds never used before, and measures each target.
Evaluator = Callable[[Sequence[Values], int], list[list[Estimate | None]]]

ERRORS_WIDE = 3.92  # standard errors in a 95% interval
MOST_CONFIRMATIONS = 3
_CANDIDATES = 4000
_OFFSETS = (0.0, -1.5, 1.5, 0.0)  # the trials of a round bracket the best guess, by so many standard errors


class Target(NamedTuple):
    measure: Measure
    low: float
    high: float

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    def is_met(self, found: Estimate | None) -> bool:
        """A range must hold the value. A single number must lie within its interval."""
        if found is None:
            return False
        return self.low <= found.value <= self.high if self.low < self.high else found.low <= self.low <= found.high


class Trial(NamedTuple):
    values: Values
    battles: int
    estimates: list[Estimate | None]  # one for each target


@dataclass
class Search:
    """Of the values that meet the targets, it prefers those nearest to what the content has now."""

    ranges: Sequence[Range]
    targets: Sequence[Target]
    evaluate: Evaluator
    trials: list[Trial] = field(default_factory=list)
    confirmations: int = 0  # the last so many trials

    @property
    def best(self) -> Trial:
        return self.trials[-1]

    @property
    def met(self) -> bool:
        return all(target.is_met(found) for target, found in zip(self.targets, self.best.estimates, strict=True))

    def named(self, values: Values) -> Mapping[str, float]:
        return {each.key: value for each, value in zip(self.ranges, values, strict=True)}

    def run(self, trials: int, battles: int, confirming: int) -> None:
        """A confirmation that misses is one more trial to learn from, and the next has fresh seeds again."""
        generator = np.random.default_rng(0)
        self._run_trials(self._latin_hypercube(min(trials, 2 * len(self.ranges) + 4), generator), battles)
        candidates = sorted(set(self._latin_hypercube(_CANDIDATES, generator)))
        while (left := trials - len(self.trials)) > 0:
            self._run_trials([self._choose(candidates, offset) for offset in _OFFSETS[:left]], battles)
        while self.confirmations < MOST_CONFIRMATIONS and not (self.confirmations and self.met):
            values = self._choose(candidates, None)
            if self.confirmations and values == self.best.values:
                break
            self._run_trials([values], confirming)
            self.confirmations += 1

    def response(self, target: int) -> GaussianProcess:
        known = [(trial.values, found) for trial in self.trials if (found := trial.estimates[target])]
        known = [(values, found) for values, found in known if np.isfinite(found.high)]
        if not known:
            raise LabError(f"These battles say nothing of {self.targets[target].measure.name}, so it cannot be tuned.")
        value, low, high = np.array([found for _, found in known]).T
        return GaussianProcess(self.places([values for values, _ in known]), value, (high - low) / ERRORS_WIDE)

    def places(self, values: Sequence[Values]) -> Floats:
        return np.array([[each.share(value) for each, value in zip(self.ranges, row, strict=True)] for row in values])

    def _run_trials(self, values: Sequence[Values], battles: int) -> None:
        self.trials += map(Trial, values, itertools.repeat(battles), self.evaluate(values, battles))

    def _latin_hypercube(self, count: int, generator: np.random.Generator) -> list[Values]:
        """Sets of values that cover each range evenly, its ends included."""
        shares = [generator.permutation(np.linspace(0, 1, count)).tolist() for _ in self.ranges]
        return list(zip(*(map(each.nearest, own) for each, own in zip(self.ranges, shares, strict=True)), strict=True))

    def _choose(self, candidates: list[Values], offset: float | None) -> Values:
        """The best guess, if values are off by `offset` errors. With None, uncertainty counts against a candidate."""
        places = self.places(candidates)
        now = [each.share(each.now) if isinstance(each.now, int | float) else 0.5 for each in self.ranges]
        loss = ((places - np.clip(now, 0, 1)) ** 2).sum(axis=1)
        for number, target in enumerate(self.targets):
            value, error = self.response(number).at(places)
            miss = (value + (offset or 0) * error - target.middle) ** 2 + (offset is None) * error**2
            loss += miss / max(np.median(error), 1e-9) ** 2
        return candidates[int(loss.argmin())]
