"""Whether samples that share their seeds really differ."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from asharena.lab.stats import estimates
from asharena.lab.stats.estimates import CONFIDENCE, Estimate, Ratio
from asharena.lab.stats.measures import Measure
from asharena.lab.stats.sample import Sample


class Contrast(NamedTuple):
    """The change in a measure from the first sample to the second."""

    measure: Measure
    first: Sample
    second: Sample
    change: Estimate
    p: float  # raised to allow for all the contrasts that were looked at together

    @property
    def real(self) -> bool:
        return self.p < 1 - CONFIDENCE


def contrasts(pairs: Iterable[tuple[Sample, Sample]], measures: Iterable[Measure]) -> list[Contrast]:
    """Each measure that both samples of a pair have. Luck alone makes any of them real at most one time in twenty."""
    measures = list(measures)
    found = [
        Contrast(measure, first, second, *estimates.difference(*ratios))
        for first, second in pairs
        for measure in measures
        if (ratios := paired(first, second, measure))
    ]
    return [each._replace(p=p) for each, p in zip(found, estimates.holm([each.p for each in found]), strict=True)]


def paired(first: Sample, second: Sample, measure: Measure) -> tuple[Ratio, Ratio] | None:
    """The measure in both samples, over the seeds that failed in neither."""
    seeds = np.intersect1d(first.seeds, second.seeds)
    one, other = first.ratio(measure, seeds), second.ratio(measure, seeds)
    return (one, other) if one and other else None
