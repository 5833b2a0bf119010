"""Check forecasts against real runs of the same moves: `python -m bench.accuracy`. Exits with 1 if any is off."""

import argparse
import math
import statistics
import sys
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from bench.crossings import crossings
from sim.battle import Battle
from sim.forecast import Forecast, Motion, forecast
from sim.view import View

SHARE = 0.05
STANDARD_ERRORS = 4
_RUNS_READ = 20  # decoding a run's events costs several times as much as the run


class Check(NamedTuple):
    forecast: Forecast
    damage: float  # the mean of the real runs
    error: float  # its standard error
    death: float
    tests: int  # in the runs whose events were read
    misplaced: int

    @property
    def miss(self) -> float:
        """How far off the expected damage is, as a share of what is allowed."""
        return abs(self.forecast.damage - self.damage) / max(SHARE * self.damage, STANDARD_ERRORS * self.error, 1e-9)

    @property
    def passes(self) -> bool:
        return self.miss <= 1 and not self.misplaced


def check(view: View, command: Motion, runs: int) -> Check:
    """Play the command `runs` times, each with its own seed, in a battle that holds only what the side knows."""
    outlook, mover = forecast(view, command), view.board.mover
    health = int(view.board.units[mover]["health"])
    lost, tests, misplaced = [], 0, 0
    for seed in range(runs):
        battle = Battle.imagined(view, seed)
        events = battle.apply(command)
        after = battle.view(view.side).board
        lost.append(health - int(after.units[mover]["health"]))
        if seed < _RUNS_READ:
            real = [(event["tick"], tuple(event["position"])) for event in events if event["event"] == "exposure_test"]
            tests += len(real)
            misplaced += _misplaced(outlook, real, max((event["tick"] for event in events), default=0))
    error = statistics.stdev(lost) / math.sqrt(runs)
    return Check(outlook, statistics.fmean(lost), error, lost.count(health) / runs, tests, misplaced)


def _misplaced(outlook: Forecast, real: list[tuple[int, tuple[float, ...]]], last_tick: int) -> int:
    """The tests that are in one list and not the other, before the tick on which the run stopped."""
    foreseen = [(test.tick, test.position) for test in outlook.tests]
    return sum(tick < last_tick for tick, _ in set(real).symmetric_difference(foreseen))


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.accuracy", description=__doc__)
    parser.add_argument("--routes", type=int, default=200)
    parser.add_argument("--runs", type=int, default=2000, help="real runs of each route")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(arguments)
    if options.routes < 1 or options.runs < 2:
        parser.error("there must be at least one route and two runs")
    checks = []
    for name, view, move in islice(crossings(options.seed), options.routes):
        checks.append(result := check(view, move, options.runs))
        figures = f"forecast {result.forecast.damage:.2f}, real {result.damage:.2f} ± {result.error:.2f}"
        print(f"{'ok  ' if result.passes else 'FAIL'} route {name}: {figures}", file=sys.stderr)
    print(_summary(checks, options.runs))
    return 0 if all(result.passes for result in checks) else 1


def _summary(checks: list[Check], runs: int) -> str:
    hurt = [result for result in checks if result.damage]
    gaps = [abs(result.forecast.damage / result.damage - 1) for result in hurt] or [0.0]
    deaths = [abs(result.forecast.death - result.death) for result in checks]
    misplaced = sum(result.misplaced for result in checks)
    return "\n".join(
        (
            f"{sum(result.passes for result in checks)} of {len(checks)} routes pass, with {runs} real runs each",
            f"routes on which the mover is hurt: {len(hurt)}",
            f"tests misplaced: {misplaced} of {sum(result.tests for result in checks)}",
            f"expected damage: median gap {statistics.median(gaps):.1%}; "
            f"the worst uses {max(result.miss for result in checks):.0%} of what is allowed",
            f"chance of dying: largest gap {100 * max(deaths):.1f} points",
        )
    )


if __name__ == "__main__":
    sys.exit(main())
