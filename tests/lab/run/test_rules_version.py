"""Rows are reused, and workers accepted, only if the code that makes a row is the same."""

import json
import shutil

import pytest

from asharena.lab.errors import LabError
from asharena.lab.run import tasks
from asharena.lab.run.runner import Runner
from tests.cli.helpers import ROOT


@pytest.fixture
def edit(tmp_path, monkeypatch):
    """Take the version from a copy of the source, and give a way to change a file of it."""
    packages = [tmp_path / "source" / package.name for package in tasks._PACKAGES]
    for package, copy in zip(tasks._PACKAGES, packages, strict=True):
        shutil.copytree(package, copy, ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(tasks, "_PACKAGES", packages)
    monkeypatch.setattr(tasks, "rules_version", tasks.rules_version.__wrapped__)

    def edit(name, change=lambda source: source + b"# changed\n"):
        file = tmp_path / "source" / name
        file.write_bytes(change(file.read_bytes() if file.exists() else b""))

    return edit


@pytest.mark.parametrize(
    "name",
    [
        "sim/core/dice.py",
        "asharena/lab/stats/tally.py",
        "asharena/warband/auto_camp.py",
        "asharena/records/recording.py",
        "asharena/packs/titles.py",
        "asharena/not_yet_written.py",
    ],
)
def test_a_worker_whose_code_differs_is_refused(edit, name):
    packed = tasks.PackedJob.of(abs)
    assert tasks.run_task(packed, [-1]).outcomes == {-1: "1"}
    edit(name)
    with pytest.raises(LabError, match="other rules"):
        tasks.run_task(packed, [-1])


def test_the_window_the_reports_and_line_ends_leave_the_version_alone(edit):
    before = tasks.rules_version()
    for name in ("asharena/game/shell/app.py", "asharena/cli/app.py", "asharena/lab/report/page.py"):
        edit(name)
    edit("asharena/lab/stats/tally.py", lambda source: source.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    assert tasks.rules_version() == before


def test_rows_of_other_code_are_kept_but_not_reused(edit, tmp_path):
    def rows():
        with Runner(1, out=tmp_path / "out") as runner:
            return dict(runner.run(abs, [0, 1]))

    rows()
    (old,) = (tmp_path / "out").iterdir()
    old.write_bytes(released := (ROOT / "tests" / "data" / "batch-version-1.jsonl").read_bytes())
    assert rows()[0] == json.loads(released.splitlines()[1])["row"]
    edit("asharena/lab/stats/tally.py")
    assert (rows(), old.read_bytes()) == ({0: 0, 1: 1}, released)
