"""Whether samples that share their seeds really differ."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from asharena.lab import statistics
from asharena.lab.matchup import Matchup
from asharena.lab.measures import Measure, wins
from asharena.lab.simulation import Sample
from asharena.lab.statistics import CONFIDENCE, Estimate, Ratio

_HOW_IT_PLAYS = ("draws", "phases", "damage", "reaction_share", "melee_share", "pace")


class Contrast(NamedTuple):
    """A measure of one sample, less that of another."""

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
        Contrast(measure, first, second, *statistics.difference(*ratios))
        for first, second in pairs
        for measure in measures
        if (ratios := paired(first, second, measure))
    ]
    return [each._replace(p=p) for each, p in zip(found, statistics.holm([each.p for each in found]), strict=True)]


def paired(first: Sample, second: Sample, measure: Measure) -> tuple[Ratio, Ratio] | None:
    """Over the seeds that failed in neither."""
    seeds = np.intersect1d(first.seeds, second.seeds)
    one, other = first.ratio(measure, seeds), second.ratio(measure, seeds)
    return (one, other) if one and other else None


def main_rate(matchup: Matchup) -> Measure:
    """The win rate of whatever the matchup was set up to weigh."""
    (side, level), (_, other_level) = matchup.levels.items()
    if matchup.guest:
        return Measure("guest_wins")
    if "players" in matchup.swap and level != other_level:
        return Measure("wins", "levels", level)
    return Measure("wins", "squads", side) if "squads" in matchup.swap else wins(side)


def usual_measures(matchup: Matchup) -> list[Measure]:
    return [main_rate(matchup), *map(Measure, ("opener_wins",) * ("opening" in matchup.swap) + _HOW_IT_PLAYS)]
