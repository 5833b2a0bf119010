"""Whoever does the work, and whatever stops it, the rows are the same."""

import json
import socket
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import psutil
import pytest

from asharena.lab.errors import LabError
from asharena.lab.run import executors, tasks
from asharena.lab.run.row_store import RowStore
from asharena.lab.run.runner import ProgressListener, Runner
from asharena.lab.run.tasks import PackedJob
from asharena.lab.studies.matchup import Matchup
from tests.cli.helpers import ROOT
from tests.lab.helpers import YARD, Fatal, dies_on_three, fails_on_odd, json_of, square, yard

SEEDS = range(24)


class Listener(ProgressListener):
    def __init__(self):
        self.done, self.notes = 0, []

    def begin(self, total, kept):
        self.total, self.kept = total, kept

    def advance(self, seeds):
        self.done += seeds

    def note(self, message):
        self.notes.append(message)


@pytest.fixture(scope="module")
def matchup():
    return Matchup(yard(), "yard", swap=("opening",)).checked()


@pytest.fixture(scope="module")
def alone(matchup):
    with Runner(1) as runner:
        rows = list(runner.run(matchup, SEEDS).items())
    assert len({row["state_hash"] for _, row in rows}) == len(SEEDS)
    return rows


def until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_two_workers_give_the_rows_of_one_though_one_is_killed(matchup, alone, tmp_path):
    listener = Listener()
    with Runner(2, progress=listener) as runner:
        assert list(runner.run(matchup, SEEDS).items()) == alone
        assert listener.notes == []
        batch = runner.run(Fatal(matchup, 11, tmp_path / "grave"), SEEDS)
    assert (list(batch.items()), batch.failures) == (alone, [])
    assert len(listener.notes) == 1
    assert listener.done == 2 * len(SEEDS)


@pytest.fixture
def cluster(tmp_path):
    """The address of a real scheduler with two worker processes, all on loopback."""
    file, started = tmp_path / "scheduler.json", []

    def start(*arguments):
        local = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
        command = [sys.executable, "-m", "dask", *arguments, *local]
        started.append(subprocess.Popen(command, cwd=ROOT, stderr=subprocess.DEVNULL))

    try:
        start("scheduler", "--port", "0", "--scheduler-file", str(file))
        until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        address = json.loads(file.read_text())["address"]
        for _ in range(2):
            start("worker", address, "--nthreads", "2", "--no-nanny", "--local-directory", str(tmp_path))
        yield address, started
    finally:
        for process in started:
            process.kill()
            process.wait()


def test_a_dask_cluster_gives_the_same_rows_though_a_worker_is_killed(cluster, matchup, alone, tmp_path):
    address, (scheduler, *workers) = cluster
    with Runner(scheduler=address) as runner:
        runner.run(square, [1])
        until(lambda: runner._executor.size() == 4)
        assert list(runner.run(matchup, SEEDS).items()) == alone
        batch = runner.run(Fatal(matchup, 11, tmp_path / "grave"), SEEDS)
        assert (list(batch.items()), batch.failures) == (alone, [])
        assert sorted(worker.poll() is None for worker in workers) == [False, True]
        scheduler.terminate()
        scheduler.wait()
        with pytest.raises(LabError, match="Lost the Dask scheduler"):
            runner.run(square, [2])


def test_a_scheduler_that_is_not_there_is_named(monkeypatch):
    monkeypatch.setattr(executors, "CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(LabError, match=f"Cannot reach a Dask scheduler at {address}"), Runner(None, address) as run:
            run.run(square, [1])


def test_a_worker_with_other_rules_is_refused():
    with pytest.raises(LabError, match="other rules"):
        tasks.run_task(PackedJob.of(square)._replace(rules="0.0.1+0"), [1])


def test_a_seed_that_always_kills_its_worker_is_reported_and_takes_no_other_with_it():
    with Runner(2) as runner:
        batch = runner.run(dies_on_three, range(40))
    assert list(batch) == [seed for seed in range(40) if seed != 3]
    assert [(failure.seed, "died" in failure.error) for failure in batch.failures] == [(3, True)]


def test_a_failed_seed_is_reported_and_tried_again_by_the_next_run(tmp_path):
    for kept in (0, 2):
        with Runner(1, out=tmp_path, progress=(listener := Listener())) as runner:
            batch = runner.run(fails_on_odd, range(4))
        assert (dict(batch), [failure.seed for failure in batch.failures], listener.kept) == (
            {0: 1, 2: 1},
            [1, 3],
            kept,
        )
    assert "fails_on_odd" in batch.failures[0].report.read_text(encoding="utf-8")


def test_a_killed_command_leaves_no_worker_and_goes_on_where_it_was(tmp_path):
    arguments = ["--battles", "100000", "--workers", "2", "--out", tmp_path]
    command = [sys.executable, "-m", "asharena", "simulate", "yard", "--content", YARD, *arguments]
    process = subprocess.Popen(command, cwd=ROOT)
    try:
        until(lambda: any(file.read_bytes().count(b"\n") > 6 for file in tmp_path.glob("*.jsonl")))
        workers = psutil.Process(process.pid).children()
    finally:
        process.kill()
        process.wait()

    def gone(worker):
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert workers
    until(lambda: all(map(gone, workers)))
    with Runner(1, out=tmp_path, progress=(listener := Listener())) as runner:
        runner.run(Matchup(yard(), "yard").checked(), range(30))
    assert listener.kept >= 6
    assert json_of("simulate", "--battles", 30, "--out", tmp_path) == json_of("simulate", "--battles", 30)


def test_a_line_cut_short_costs_only_its_own_seed(tmp_path):
    with Runner(1, out=tmp_path) as runner:
        runner.run(square, range(5))
    (file,) = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:-6])
    for kept in (4, 7):
        with Runner(1, out=tmp_path, progress=(listener := Listener())) as runner:
            assert dict(runner.run(square, range(7))) == {seed: {"square": seed**2} for seed in range(7)}
        assert (listener.kept, listener.done) == (kept, 7 - kept)


def test_the_stored_sample_still_reads(tmp_path):
    store = RowStore(tmp_path, "sample")
    store.file.write_bytes((ROOT / "tests" / "data" / "batch-version-1.jsonl").read_bytes())
    assert {seed: json.loads(row)["opener"] for seed, row in store.open().items()} == {0: "blue", 1: "red"}
    store.file.write_text('{"format": "asharena batch", "version": 2}\n')
    with pytest.raises(LabError, match="newer"):
        store.open()


def test_results_of_other_content_or_arguments_never_mix(matchup):
    jobs = [
        matchup,
        Matchup(yard(), "yard").checked(),
        Matchup(yard("weapons.yard_bow.damage=21"), "yard").checked(),
        Matchup(yard(), "yard", {"red": "recruit"}).checked(),
        partial(pow, 2),
        partial(pow, 3),
        square,
        *(lambda seed, power=power: seed**power for power in (2, 3)),
        matchup.seating,
        Matchup(yard(), "yard").checked().seating,
    ]
    assert len({PackedJob.of(job).key for job in jobs}) == len(jobs)
    assert PackedJob.of(Matchup(yard("weapons.yard_bow.damage=20"), "yard").checked()).key == PackedJob.of(jobs[1]).key


def test_a_file_in_place_of_the_folder_is_refused():
    with pytest.raises(LabError, match="not a folder"), Runner(1, out=Path(__file__)) as runner:
        runner.run(square, [1])
