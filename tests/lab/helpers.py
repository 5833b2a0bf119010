"""What the lab's tests share. Worker processes import the jobs from here."""

import csv
import json
import os
import signal
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from asharena import load_content
from asharena.lab.studies.matchup import Matchup
from tests.cli.helpers import asharena

YARD = Path(__file__).with_name("yard.yaml")


@cache
def yard(*settings):
    return load_content(YARD, settings, "yard")


def in_yard(command, *arguments):
    return asharena(command, "yard", "--content", YARD, "--workers", 1, *arguments)


def json_of(command, *arguments):
    result = in_yard(command, "--json", *arguments)
    assert result.status == 0, result.err
    return json.loads(result.out)


def rows_of(file):
    with file.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def square(seed):
    print("a job may print")
    return {"square": seed * seed}


def fails_on_odd(seed):
    return 1 // (1 - seed % 2)


def die():
    os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))


def dies_on_three(seed):
    return die() if seed == 3 else seed


@dataclass(frozen=True)
class Fatal:
    """A matchup whose worker is killed the first time that it comes to one seed."""

    matchup: Matchup
    seed: int
    grave: Path

    def __call__(self, seed):
        if seed == self.seed and not self.grave.exists():
            self.grave.touch()
            die()
        return self.matchup(seed)
