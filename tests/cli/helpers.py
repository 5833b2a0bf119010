"""Two ways to run the command line: in this process, which is quick, and in one of its own."""

import contextlib
import io
import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from asharena.cli import main

ROOT = Path(__file__).resolve().parents[2]
DRILLS = ROOT / "tests" / "data" / "drills.yaml"


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def events(self):
        return [json.loads(line) for line in self.out.splitlines()]


def asharena(*arguments):
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err), pytest.raises(SystemExit) as stop:
        main([str(argument) for argument in arguments])
    return Result(stop.value.code, out.getvalue(), err.getvalue())


def asharena_process(*arguments, python_options=(), stdout=subprocess.PIPE, **environment):
    command = [sys.executable, *python_options, "-m", "asharena", *map(str, arguments)]
    done = subprocess.run(
        command, cwd=ROOT, env=os.environ | environment, stdout=stdout, stderr=subprocess.PIPE, encoding="utf-8"
    )
    return Result(done.returncode, done.stdout, done.stderr)
