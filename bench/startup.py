"""How long the command line takes in a fresh process: the start that compiles every kernel, and later ones."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from pathlib import Path

from bench.measure import ROUNDS, Measurement
from sim.jit.cache import CACHE_VARIABLE

_RUN = "run", "skirmish"


def rows() -> Iterator[Measurement]:
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {CACHE_VARIABLE: cache}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
        yield from _timed("first `asharena run skirmish`", _RUN, environment, rounds=1)
        yield from _timed("later `asharena run skirmish`", _RUN, environment, ROUNDS)
        yield from _timed("`asharena check`", ("check",), environment, ROUNDS)


def _timed(name: str, arguments: tuple[str, ...], environment: Mapping[str, str], rounds: int) -> Iterator[Measurement]:
    processor, wall = zip(*(_seconds(arguments, environment) for _ in range(rounds)), strict=True)
    note = f"best of {rounds}" if rounds > 1 else "compiles every kernel"
    if sys.platform != "win32":  # which does not tell a child's CPU time
        yield Measurement(f"{name}, CPU time", min(processor), "s", note=note)
    yield Measurement(f"{name}, wall time", min(wall), "s", note=note)


def _seconds(arguments: tuple[str, ...], environment: Mapping[str, str]) -> tuple[float, float]:
    """The CPU time and the wall time of one command."""
    command = [sys.executable, "-m", "asharena", *arguments]
    spent, start = _children_seconds(), time.perf_counter()
    subprocess.run(command, cwd=Path(__file__).parents[1], env=environment, capture_output=True, check=True)
    return _children_seconds() - spent, time.perf_counter() - start


def _children_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system
