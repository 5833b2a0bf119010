"""A batch's rows as columns of counts, from which any measure can be estimated."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple

import numpy as np

from asharena.lab.run.runner import Batch
from asharena.lab.stats import estimates
from asharena.lab.stats.estimates import Estimate, Ratio
from asharena.lab.stats.measures import Measure, measures_over
from asharena.wording import listed
from sim.space.shapes import Floats


class BattleResult(NamedTuple):
    """How one battle ended."""

    seed: int
    winners: tuple[str, ...]  # in alphabetical order
    ending: str | None
    opener: str
    state_hash: str | None

    @property
    def winner(self) -> str | None:
        """The winners as one text; None for a draw."""
        return listed(self.winners, "and") if self.winners else None


class Sample:
    """The rows of a batch, as a column for each count."""

    def __init__(self, batch: Batch) -> None:
        self.failures = batch.failures
        self.results: list[BattleResult] = []
        self.routes: dict[str, Counter[int]] = defaultdict(Counter)  # battles in which a side crossed each square
        self.deaths: Counter[int] = Counter()
        self.fire: Counter[int] = Counter()
        self.ids: dict[str, dict[str, None]] = defaultdict(dict)  # an ordered set for each group
        self._columns: dict[tuple[str, str, str], Floats] = defaultdict(lambda: np.zeros(len(batch)))
        for place, (seed, row) in enumerate(batch.items()):
            winners = tuple(filter(None, row.get("winners", [row["winner"]])))
            self.results.append(BattleResult(seed, winners, row["ending"], row["opener"], row["state_hash"]))
            self._add_counts(place, row["counts"])
            for side, squares in row["ground"]["routes"].items():
                self.routes[side].update(squares)
            self.deaths.update(row["ground"]["deaths"])
            self.fire.update(row["ground"]["fire"])
        self.seeds = np.array(list(batch), np.int64)

    def column(self, count: str, group: str = "battle", name: str = "") -> Floats:
        """What each battle counted."""
        return self._columns.get((group, name, count), np.zeros(len(self.seeds)))

    def ratio(self, measure: Measure, seeds: Any = None) -> Ratio | None:
        """Over all battles, or those of `seeds`. None if they give nothing to measure."""
        kept = slice(None) if seeds is None else np.isin(self.seeds, seeds)
        above, below = (
            (self.column(count[1:]) if count.startswith("/") else self.column(count, measure.group, measure.id))[kept]
            for count in (measure.statistic.above, measure.statistic.below)
        )
        return Ratio(above * measure.statistic.scale, below) if below.any() else None

    def estimate(self, measure: Measure) -> Estimate | None:
        ratio = self.ratio(measure)
        return ratio and estimates.estimate(ratio, measure.statistic.is_share)

    def measures(self) -> list[Measure]:
        """The measures to which these battles give a value."""
        return [measure for measure in measures_over(self.ids) if self.ratio(measure)]

    def _add_counts(self, place: int, groups: dict[str, dict[str, dict[str, float]]]) -> None:
        for group, members in groups.items():
            for name, counts in members.items():
                self.ids[group][name] = None
                for count, amount in counts.items():
                    self._columns[group, name, count][place] = amount
