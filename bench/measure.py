"""What every benchmark shares: a row of the table, and a fair way to time rivals."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

Name = TypeVar("Name")

ROUNDS = 5
_LEAST_SECONDS = 0.1  # Windows counts CPU time in steps of 16 ms


@dataclass(frozen=True)
class Row:
    """One figure. `peers` holds the same figure for other engines, measured in the same run."""

    name: str
    value: float
    unit: str
    peers: Mapping[str, float] = field(default_factory=dict)
    note: str = ""


def best_seconds(jobs: Mapping[Name, Callable[[], object]]) -> dict[Name, float]:
    """Each job's CPU time for one call, at its best. The jobs take turns, so a busy spell slows them all alike."""
    for job in jobs.values():
        job()  # compiles it and fills the caches
    rounds = [{name: _seconds_per_call(job) for name, job in jobs.items()} for _ in range(ROUNDS)]
    return {name: min(times[name] for times in rounds) for name in jobs}


def _seconds_per_call(job: Callable[[], object]) -> float:
    start, calls = time.process_time(), 0
    while (spent := time.process_time() - start) < _LEAST_SECONDS:
        job()
        calls += 1
    return spent / max(calls, 1)


def resident_megabytes() -> int | None:
    """The memory that this process holds. Known only on Linux."""
    status = Path("/proc/self/status")
    return int(status.read_text().partition("VmRSS:")[2].split()[0]) >> 10 if status.exists() else None
