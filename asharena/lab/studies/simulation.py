"""Many battles of one matchup, and what they add up to."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from os import PathLike
from typing import Any

from asharena.lab.errors import LabError
from asharena.lab.run.runner import Batch, Failure, Runner
from asharena.lab.stats.estimates import Estimate
from asharena.lab.stats.measures import read_measure
from asharena.lab.stats.sample import Sample
from asharena.lab.studies.matchup import Matchup
from sim.specs.content import Content
from sim.specs.limits import MAX_SEED


class Simulation(Sample):
    """`battles` counts the `draws` and `failures` too, and a team's win is in `wins` for each of its sides.

    Measures leave the failures out.
    """

    def __init__(self, matchup: Matchup, seeds: range, batch: Batch) -> None:
        super().__init__(batch)
        self.matchup = matchup
        self.first_seed = seeds.start
        self.battles = len(seeds)
        self.wins = {side: sum(side in result.winners for result in self.results) for side in matchup.spec.sides}
        self.draws = sum(not result.winners for result in self.results)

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
            **({"teams": matchup.spec.teams()} if len(self.wins) > 2 else {}),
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
