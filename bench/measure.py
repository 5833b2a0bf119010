"""What every benchmark shares: a row of the table, and a fair way to time rivals."""

import ctypes
import sys
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

Name = TypeVar("Name")

ROUNDS = 5
_LEAST_SECONDS = 0.1  # Windows counts CPU time in steps of 16 ms


@dataclass(frozen=True)
class Measurement:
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


class _Heap(ctypes.Structure):
    """glibc's `struct mallinfo2`."""

    _fields_ = (("before", ctypes.c_size_t * 4), ("mapped", ctypes.c_size_t), ("unused", ctypes.c_size_t * 2),
                ("allocated", ctypes.c_size_t), ("after", ctypes.c_size_t * 2))  # fmt: skip


def heap_megabytes() -> int | None:
    """What is allocated now, without the freed memory that the C heap keeps. None except with glibc."""
    report = getattr(ctypes.CDLL(None), "mallinfo2", None) if sys.platform == "linux" else None
    if report is None:
        return None
    report.restype = _Heap
    heap = report()
    return (heap.allocated + heap.mapped) >> 20
