"""Many battles of one matchup, and what they add up to."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from os import PathLike
from typing import Any, NamedTuple

import numpy as np

from asharena.lab import statistics
from asharena.lab.errors import LabError
from asharena.lab.matchup import Matchup
from asharena.lab.measures import Measure, measures_over, read_measure
from asharena.lab.runner import Batch, Failure, Runner
from asharena.lab.statistics import Estimate, Ratio
from sim.space.shapes import Floats
from sim.specs.base import MAX_SEED
from sim.specs.content import Content


class Result(NamedTuple):
    """How one battle ended."""

    seed: int
    winner: str | None
    ending: str | None
    opener: str
    state_hash: str | None


class Sample:
    """The rows of a batch, as a column for each count."""

    def __init__(self, batch: Batch) -> None:
        self.failures = batch.failures
        self.results: list[Result] = []
        self.routes: dict[str, Counter[int]] = defaultdict(Counter)  # battles in which a side crossed each square
        self.deaths: Counter[int] = Counter()
        self.fire: Counter[int] = Counter()
        self.ids: dict[str, dict[str, None]] = defaultdict(dict)  # an ordered set for each group
        self._columns: dict[tuple[str, str, str], Floats] = defaultdict(lambda: np.zeros(len(batch)))
        for place, (seed, row) in enumerate(batch.items()):
            self.results.append(Result(seed, row["winner"], row["ending"], row["opener"], row["state_hash"]))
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
        return ratio and statistics.estimate(ratio, measure.statistic.is_share)

    def measures(self) -> list[Measure]:
        """Those that these battles give a value."""
        return [measure for measure in measures_over(self.ids) if self.ratio(measure)]

    def _add_counts(self, place: int, groups: dict[str, dict[str, dict[str, float]]]) -> None:
        for group, members in groups.items():
            for name, counts in members.items():
                self.ids[group][name] = None
                for count, amount in counts.items():
                    self._columns[group, name, count][place] = amount


class Simulation(Sample):
    """`battles` is the sum of `wins`, `draws` and the number of `failures`. Measures leave the failures out."""

    def __init__(self, matchup: Matchup, seeds: range, batch: Batch) -> None:
        super().__init__(batch)
        self.matchup = matchup
        self.first_seed = seeds.start
        self.battles = len(seeds)
        winners = Counter(result.winner for result in self.results)
        self.wins = {side: winners[side] for side in matchup.spec.sides}
        self.draws = winners[None]

    def measure(self, name: str) -> Estimate | None:
        """The value and 95% interval of a measure such as `wins.blue`; None if no battle had anything to say of it."""
        return self.estimate(read_measure(name, self.matchup.content, self.wins))

    @property
    def signature(self) -> str:
        """The same for two batches whose battles all ended the same."""
        return hashlib.sha256(" ".join(f"{each.seed}:{each.state_hash}" for each in self.results).encode()).hexdigest()

    def to_plain(self) -> dict[str, Any]:
        matchup = self.matchup
        estimates = {measure.name: self.estimate(measure) for measure in self.measures()}
        return {
            "battles": self.battles,
            "wins": self.wins,
            "draws": self.draws,
            "failures": plain_failures(self.failures),
            "scenario": matchup.scenario,
            "ruleset": matchup.spec.ruleset,
            "players": matchup.levels,
            "swap": list(matchup.swap),
            "guest": matchup.guest,
            "seed": self.first_seed,
            "endings": dict(sorted(Counter(result.ending for result in self.results).items())),
            "signature": self.signature[:16],
            "measures": {name: estimate.to_plain() for name, estimate in estimates.items() if estimate},
        }


def plain_failures(failures: Iterable[Failure]) -> list[dict[str, Any]]:
    return [
        asdict(each) | {"recording": each.recording and str(each.recording), "report": each.report and str(each.report)}
        for each in failures
    ]


def seeds_from(first: int, count: int) -> range:
    if count < 1:
        raise LabError(f"Expected at least one battle, not {count}.")
    if first < 0 or first + count - 1 > MAX_SEED:
        raise LabError(f"Seeds run from 0 to {MAX_SEED}, and {count:,} from {first} do not fit.")
    return range(first, first + count)


def simulate_all(runner: Runner, matchups: Iterable[Matchup], seeds: range) -> list[Simulation]:
    """Each matchup on the same seeds."""
    matchups = [matchup.checked() for matchup in matchups]
    batches = runner.run_all((matchup, seeds) for matchup in matchups)
    return [Simulation(matchup, seeds, batch) for matchup, batch in zip(matchups, batches, strict=True)]


def simulate(
    content: Content,
    scenario: str,
    battles: int = 200,
    seed: int = 0,
    *,
    players: Mapping[str, str] | None = None,
    swap: Iterable[str] | str = (),
    guest: str | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    out: str | PathLike[str] | None = None,
) -> Simulation:
    """Fight a scenario once for each seed from `seed` on, as `asharena simulate` does. Raises `LabError`.

    `players` gives the AI level of any side. The other arguments are the command's options.
    """
    matchup = Matchup(content, scenario, players or {}, (swap,) if isinstance(swap, str) else tuple(swap), guest)
    with Runner(workers, scheduler, out) as runner:
        return simulate_all(runner, [matchup], seeds_from(seed, battles))[0]
