"""Check forecasts against real runs of the same commands: `python -m bench.accuracy`. Exits with 1 if any is off."""

import argparse
import math
import statistics
import sys
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from bench.crossings import PRESETS, actions, crossings
from bench.played_cases import played
from sim.battle import Battle
from sim.commands import Command
from sim.events import of_kind
from sim.events.fighting import HealthEvent
from sim.forecast import Forecast, Risk, forecast
from sim.view import View

SHARE = 0.05
STANDARD_ERRORS = 4
DEATH_POINTS = 0.03
FULL_RUNS = 2000  # with fewer, the chance of dying is allowed to be further off in proportion to the noise
_RUNS_READ = 20  # decoding a run's events costs several times as much as the run


class Check(NamedTuple):
    forecast: Risk
    runs: int
    damage: float  # the mean of the real runs
    error: float  # its standard error
    death: float
    tests: int  # in the runs whose events were read
    misplaced: int

    @property
    def miss(self) -> float:
        """How far off the expected damage is, as a share of what is allowed.

        Runs in which nobody was hurt show no error, so they allow as much as one point lost in each of three would.
        """
        allowed = max(SHARE * self.damage, STANDARD_ERRORS * self.error, 3 / self.runs)
        return abs(self.forecast.damage - self.damage) / allowed

    @property
    def death_gap(self) -> float:
        return abs(self.forecast.death - self.death)

    @property
    def passes(self) -> bool:
        allowed = DEATH_POINTS * math.sqrt(max(1, FULL_RUNS / self.runs))
        return self.miss <= 1 and self.death_gap <= allowed and not self.misplaced


def check(view: View, command: Command, runs: int) -> Check:
    """Play the command `runs` times, each with its own seed, in a battle that holds only what the side knows."""
    outlook, mover = forecast(view, command), view.board.mover
    health = view.board.units[mover].health
    lost, deaths, tests, misplaced = [], 0, 0, 0
    for seed in range(runs):
        battle = Battle.imagined(view, seed)
        events = battle.apply(command)
        left = battle.view(view.side).board.units[mover].health
        lost.append(health + _healing(battle, view.board.ids[mover]) - left)
        deaths += not left
        if seed < _RUNS_READ and isinstance(outlook, Forecast):
            real = [(event["tick"], tuple(event["position"])) for event in events if event["event"] == "exposure_test"]
            tests += len(real)
            misplaced += _misplaced(outlook, real, max((event["tick"] for event in events), default=0))
    error = statistics.stdev(lost) / math.sqrt(runs)
    return Check(outlook, runs, statistics.fmean(lost), error, deaths / runs, tests, misplaced)


def _healing(battle: Battle, unit: str) -> int:
    """What the unit's own skill gave back, which a forecast does not set against the damage."""
    changes = of_kind((note.event for note in battle.log.notes), HealthEvent)
    return sum(max(0, int(event["change"])) for event in changes if event["unit"] == unit)


def _misplaced(outlook: Forecast, real: list[tuple[int, tuple[float, ...]]], last_tick: int) -> int:
    """The tests that are in one list and not the other, before the tick on which the run stopped."""
    foreseen = [(test.tick, test.position) for test in outlook.tests]
    return sum(tick < last_tick for tick, _ in set(real).symmetric_difference(foreseen))


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.accuracy", description=__doc__)
    parser.add_argument("--routes", type=int, default=120)
    parser.add_argument("--actions", type=int, default=120)
    parser.add_argument("--played", type=int, default=30, help="commands out of battles with floors, engines and grass")
    parser.add_argument("--runs", type=int, default=FULL_RUNS, help="real runs of each")
    parser.add_argument("--preset", choices=PRESETS, help="only the cases under this one")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(arguments)
    if min(options.routes, options.actions, options.played) < 0 or options.runs < 2:
        parser.error("the counts cannot be negative, and there must be at least two runs")
    groups: dict[str, list[Check]] = {}
    for kind, cases in (("routes", crossings), ("actions", actions), ("played", played)):
        for name, view, command in islice(cases(options.seed), getattr(options, kind)):
            if options.preset in (None, preset := view.scenario.ruleset):
                result = check(view, command, options.runs)
                groups.setdefault(f"{kind}, {preset}", []).append(result)
                print(_line(f"{command.word} {name}", result), file=sys.stderr)
    for name, checks in groups.items():
        print(f"{name}: {_summary(checks)}")
    return 0 if all(result.passes for checks in groups.values() for result in checks) else 1


def _line(name: str, result: Check) -> str:
    damage = f"damage {result.forecast.damage:.2f}, real {result.damage:.2f} ± {result.error:.2f}"
    death = f"dying {result.forecast.death:.1%}, real {result.death:.1%}"
    return f"{'ok  ' if result.passes else 'FAIL'} {name}: {damage}; {death}"


def _summary(checks: list[Check]) -> str:
    gaps = [abs(result.forecast.damage / result.damage - 1) for result in checks if result.damage]
    return (
        f"{sum(result.passes for result in checks)} of {len(checks)} pass, and the mover is hurt in {len(gaps)}; "
        f"damage: median gap {statistics.median(gaps or [0]):.1%}, "
        f"the worst {max(result.miss for result in checks):.0%} of what is allowed; "
        f"dying: largest gap {100 * max(result.death_gap for result in checks):.1f} points; "
        f"tests misplaced: {sum(result.misplaced for result in checks)} of {sum(result.tests for result in checks)}"
    )


if __name__ == "__main__":
    sys.exit(main())
