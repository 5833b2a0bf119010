"""Forecasts of seeded moves and actions under fire, from the view to every figure that the game shows."""

import statistics
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from bench.crossings import ForecastCase, actions, crossings
from bench.measure import ROUNDS, Measurement
from sim.forecast import FULL, QUICK, Forecast, danger_of, forecast, safest_route

CASES = 84  # of each kind
SEARCHES = 9

_clock = time.perf_counter if sys.platform == "win32" else time.process_time  # there, CPU time comes in steps of 16 ms


def rows() -> Iterator[Measurement]:
    routes, deeds = list(islice(crossings(), CASES)), list(islice(actions(), CASES))
    groups: dict[str, list[ForecastCase[Any]]] = {}
    for kind, cases in (("move", routes), ("action", deeds)):
        for case in cases:
            groups.setdefault(_group(kind, case), []).append(case)
    for name, group in sorted(groups.items()):
        times = _milliseconds(partial(_read, effort=FULL), group, rounds=2)
        yield Measurement(
            f"forecast: {name}", statistics.median(times), "ms", note=f"of {len(times)}; worst {max(times):.1f}"
        )
    moves = groups["move"]
    quick = _milliseconds(partial(_read, effort=QUICK), moves)
    danger = _milliseconds(lambda route: danger_of(route.view), moves[:SEARCHES])
    safest = _milliseconds(lambda route: safest_route(route.view, route.command), moves[:SEARCHES], rounds=1)
    yield Measurement("quick forecast", statistics.median(quick), "ms", note="as drawn ahead of a running soldier")
    yield Measurement("danger grid", statistics.median(danger), "ms", note="with no sightlines kept")
    yield Measurement("safest route", statistics.median(safest), "ms", note=f"median of {SEARCHES}")


def _group(kind: str, case: ForecastCase[Any]) -> str:
    if case.view.ruleset.melee.model != "steel":
        return kind
    return "Steel with an exchange" if forecast(case.view, case.command).exchanges else f"Steel {kind}"


def _read(case: ForecastCase[Any], effort: int) -> object:
    outlook = forecast(case.view, case.command, effort)
    return (outlook.tests, outlook.blows, outlook.path) if isinstance(outlook, Forecast) else outlook


def _milliseconds(
    job: Callable[[ForecastCase[Any]], object], cases: list[ForecastCase[Any]], rounds: int = ROUNDS
) -> list[float]:
    """Each case's best time."""
    job(cases[0])
    times = [[_once(job, case) for case in cases] for _ in range(rounds)]
    return [1000 * min(spent) for spent in zip(*times, strict=True)]


def _once(job: Callable[[ForecastCase[Any]], object], case: ForecastCase[Any]) -> float:
    start = _clock()
    job(case)
    return _clock() - start
