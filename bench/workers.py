"""How much sooner a batch ends on two workers than on one. It is wall time, so it needs two idle cores."""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from asharena.lab.run.executors import cores
from bench.measure import Measurement

BATTLES = 600


def rows() -> Iterator[Measurement]:
    if cores() < 2:
        return
    _simulate(1, battles=1)  # compiles what is missing
    (one, alone), (two, shared) = _simulate(1), _simulate(2)
    if alone != shared:
        raise RuntimeError("one worker and two gave different results")
    note = f"`simulate mirror`, {BATTLES} battles, start included: {one:.1f} s and {two:.1f} s of wall time"
    yield Measurement("two workers", one / two, "times as fast as one", note=note)


def _simulate(workers: int, battles: int = BATTLES) -> tuple[float, bytes]:
    command = [sys.executable, "-m", "asharena", "simulate", "mirror", "--json"]
    start = time.perf_counter()
    printed = subprocess.check_output(
        [*command, f"--battles={battles}", f"--workers={workers}"], cwd=Path(__file__).parents[1]
    )
    return time.perf_counter() - start, printed
