"""Intervals and tests. Every measure is a ratio of two sums over battles, and battles are what is independent."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import special

from sim.space.shapes import Floats

CONFIDENCE = 0.95
_TAIL = (1 + CONFIDENCE) / 2


class Estimate(NamedTuple):
    """A value and its 95% interval, whose ends are infinite if one battle is all there is to go on."""

    value: float
    low: float
    high: float

    def to_plain(self) -> dict[str, float | None]:
        return {name: round(end, 6) if math.isfinite(end) else None for name, end in self._asdict().items()}


class Difference(NamedTuple):
    estimate: Estimate
    p: float  # how often luck alone would give a difference this large


class Ratio(NamedTuple):
    """Each battle's part of the numerator (`above`) and of the denominator (`below`)."""

    above: Floats
    below: Floats

    @property
    def value(self) -> float:
        return float(self.above.sum() / self.below.sum())

    @property
    def counts_battles(self) -> bool:
        """Whether each battle is one yes or no."""
        return bool((self.below == 1).all() and np.isin(self.above, (0, 1)).all())

    def influences(self) -> Floats:
        """Each battle's influence on the value. Their mean has the value's variance (the delta method)."""
        return (self.above - self.value * self.below) / self.below.mean()

    def variance(self) -> float:
        """The sampling variance of the value."""
        return float(self.influences().var(ddof=1)) / len(self.above) if len(self.above) > 1 else math.inf


def wilson(successes: float, trials: float) -> Estimate:
    share, z = successes / trials, float(special.ndtri(_TAIL))
    centre = (successes + z**2 / 2) / (trials + z**2)
    margin = z * math.sqrt(successes * (1 - share) + z**2 / 4) / (trials + z**2)
    return Estimate(share, centre - margin if successes else 0.0, centre + margin if share < 1 else 1.0)


def estimate(ratio: Ratio, is_share: bool) -> Estimate:
    """Wilson's interval for a share of battles, and Student's for anything else."""
    if is_share and ratio.counts_battles:
        return wilson(float(ratio.above.sum()), len(ratio.above))
    value, low, high = _t_test(ratio.value, ratio.influences()).estimate
    return Estimate(value, max(low, 0.0), min(high, 1.0) if is_share else high)


def difference(first: Ratio, second: Ratio) -> Difference:
    """The second less the first, on the same seeds: McNemar's exact test for yes or no, or else a paired t test."""
    found = _t_test(second.value - first.value, second.influences() - first.influences())
    if not (first.counts_battles and second.counts_battles):
        return found
    gained, lost = int((second.above > first.above).sum()), int((second.above < first.above).sum())
    p = min(1.0, 2 * float(special.bdtr(min(gained, lost), gained + lost, 0.5)))
    return Difference(_agresti_min(gained, lost, len(first.above)), p)


def _agresti_min(gained: int, lost: int, battles: int) -> Estimate:
    """A difference of paired shares. Half a battle added to each outcome keeps a small batch's interval sound."""
    count, shift = battles + 2, gained - lost
    margin = float(special.ndtri(_TAIL)) * math.sqrt(gained + lost + 1 - shift**2 / count)
    low, high = (shift - margin) / count, (shift + margin) / count
    value = shift / battles
    return Estimate(value, max(-1.0, min(low, value)), min(1.0, max(high, value)))


def quotient(first: Ratio, second: Ratio) -> Estimate:
    """The second as a share of the first, on the same seeds."""
    value = second.value / first.value
    _, low, high = _t_test(value, (second.influences() - value * first.influences()) / first.value).estimate
    return Estimate(value, max(low, 0.0), high)


def holm(chances: Sequence[float]) -> list[float]:
    """Holm's correction of p-values for multiple comparisons."""
    raised, least = [1.0] * len(chances), 0.0
    for rank, index in enumerate(sorted(range(len(chances)), key=chances.__getitem__)):
        raised[index] = least = max(least, min(1.0, chances[index] * (len(chances) - rank)))
    return raised


def _t_test(value: float, influences: Floats) -> Difference:
    freedom = len(influences) - 1
    if freedom < 1:
        return Difference(Estimate(value, -math.inf, math.inf), 1.0)
    error = math.sqrt(influences.var(ddof=1) / len(influences))
    margin = float(special.stdtrit(freedom, _TAIL)) * error
    # With no spread at all, as much is known as that every battle came out the same way.
    p = 2 * float(special.stdtr(freedom, -abs(value) / error)) if error > 1e-12 else 0.5**freedom if value else 1.0
    return Difference(Estimate(value, value - margin, value + margin), p)
