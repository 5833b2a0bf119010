"""Forecasts of seeded moves under fire, from the view to every figure that the game shows."""

import statistics
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from bench.crossings import Crossing, crossings
from bench.measure import ROUNDS, Row
from sim.forecast import FULL, QUICK, danger_of, forecast, safest_route

ROUTES = 63
SEARCHES = 9

_clock = time.perf_counter if sys.platform == "win32" else time.process_time  # there, CPU time comes in steps of 16 ms


def rows() -> Iterator[Row]:
    routes = list(islice(crossings(), ROUTES))
    full, quick = (_milliseconds(partial(_read, effort=effort), routes) for effort in (FULL, QUICK))
    danger = _milliseconds(lambda route: danger_of(route.view), routes[:SEARCHES])
    safest = _milliseconds(lambda route: safest_route(route.view, route.move), routes[:SEARCHES], rounds=1)
    yield Row("forecast", statistics.median(full), "ms", note=f"median of {ROUTES} moves before 2 to 8 known enemies")
    yield Row("slowest forecast", max(full), "ms", note="of the same moves")
    yield Row("quick forecast", statistics.median(quick), "ms", note="as drawn ahead of a running soldier")
    yield Row("danger grid", statistics.median(danger), "ms", note="with no sightlines kept")
    yield Row("safest route", statistics.median(safest), "ms", note=f"median of {SEARCHES}")


def _read(route: Crossing, effort: int) -> object:
    outlook = forecast(route.view, route.move, effort)
    return outlook.tests, outlook.blows, outlook.path


def _milliseconds(job: Callable[[Crossing], object], routes: list[Crossing], rounds: int = ROUNDS) -> list[float]:
    """Each route's best time."""
    job(routes[0])
    times = [[_once(job, route) for route in routes] for _ in range(rounds)]
    return [1000 * min(spent) for spent in zip(*times, strict=True)]


def _once(job: Callable[[Crossing], object], route: Crossing) -> float:
    start = _clock()
    job(route)
    return _clock() - start
