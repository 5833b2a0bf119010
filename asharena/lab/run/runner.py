"""Running jobs over many seeds. The rows are the same whoever does the work, and however often it is interrupted."""

import contextlib
import json
import time
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Self

from asharena.files import write_whole
from asharena.lab.errors import LabError
from asharena.lab.run.executors import Executor, make_executor
from asharena.lab.run.row_store import RowStore
from asharena.lab.run.tasks import Job, PackedJob, SeedFault, TaskResult
from asharena.paths import logs_folder
from asharena.privacy import without_folders
from asharena.records import SUFFIX, RecordError, write_record
from asharena.worker_process import WorkerLost

TASK_SECONDS = 0.4  # long enough to hide the cost of sending a task, short enough that a kill loses little
MOST_TRIES = 3  # of a seed whose worker dies
MOST_LOSSES = 12  # of workers in a row, with nothing finished between


@dataclass(frozen=True)
class Failure:
    """A seed that gave no row."""

    seed: int
    error: str
    recording: Path | None  # of its battle, up to the last command that worked
    report: Path | None  # the traceback


class Batch(Mapping[int, Any]):
    """The rows of a job, by seed, in the order asked for. They are kept as text, which takes a tenth of the memory."""

    def __init__(self, rows: dict[int, str], failures: list[Failure]) -> None:
        self._rows = rows
        self.failures = failures

    def __getitem__(self, seed: int) -> Any:
        return json.loads(self._rows[seed])

    def __iter__(self) -> Iterator[int]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)


class ProgressListener:
    """Is told how a run is going. This base class shows nothing."""

    def begin(self, total: int, kept: int) -> None:
        """`kept` of the `total` seeds were finished by an earlier run."""

    def advance(self, seeds: int) -> None: ...

    def note(self, message: str) -> None: ...

    def end(self) -> None: ...


class Runner:
    """Runs jobs on every core, on `workers` processes, or on a Dask `scheduler`. Use it in a `with` block.

    With `out`, finished rows are kept in that folder, and are not worked out again.
    """

    def __init__(
        self,
        workers: int | None = None,
        scheduler: str | None = None,
        out: str | PathLike[str] | None = None,
        progress: ProgressListener | None = None,
    ) -> None:
        if workers is not None and workers < 1:
            raise LabError(f"Expected at least one worker, not {workers}.")
        if workers and scheduler:
            raise LabError("A cluster brings its own workers. Choose either --workers or --scheduler.")
        self._workers, self._scheduler = workers, scheduler
        self._out = None if out is None else Path(out)
        self._progress = progress or ProgressListener()
        self._executor: Executor | None = None
        self.failures: list[Failure] = []  # of every run so far

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._executor:
            self._executor.close()
            self._executor = None

    def run(self, job: Job, seeds: Iterable[int]) -> Batch:
        return self.run_all([(job, seeds)])[0]

    def run_all(self, plans: Iterable[tuple[Job, Iterable[int]]]) -> list[Batch]:
        """Several jobs under one progress bar. What two equal jobs share is done once."""
        job_states: dict[str, _JobState] = {}
        asked = []
        for job, seeds in plans:
            packed = PackedJob.of(job)
            if packed.key not in job_states:
                job_states[packed.key] = _JobState(packed, self._out)
            asked.append((job_states[packed.key], list(seeds)))
            job_states[packed.key].wanted |= dict.fromkeys(asked[-1][1])
        for job_state in job_states.values():
            job_state.waiting.extend(seed for seed in job_state.wanted if seed not in job_state.rows)
        total = sum(len(job_state.wanted) for job_state in job_states.values())
        self._progress.begin(total, total - sum(len(job_state.waiting) for job_state in job_states.values()))
        try:
            self._run_waiting(list(job_states.values()))
        finally:
            self._progress.end()
        self.failures += [
            job_state.failures[seed] for job_state in job_states.values() for seed in sorted(job_state.failures)
        ]
        return [job_state.batch(seeds) for job_state, seeds in asked]

    def _run_waiting(self, job_states: list["_JobState"]) -> None:
        running: dict[Future[TaskResult], tuple[_JobState, list[int]]] = {}
        losses = 0
        while running or any(job_state.waiting for job_state in job_states):
            executor = self._executor = self._executor or make_executor(self._workers, self._scheduler)
            size = self._size_of(executor)
            while len(running) < size and (left := sum(len(job_state.waiting) for job_state in job_states)):
                job_state = next(job_state for job_state in job_states if job_state.waiting)
                seeds = job_state.next_task(most=left // (2 * size))  # tasks shrink, so that all finish together
                running[executor.submit(job_state.packed, seeds)] = job_state, seeds
            for future in wait(running, timeout=1, return_when=FIRST_COMPLETED).done:
                job_state, seeds = running.pop(future)
                try:
                    self._progress.advance(job_state.record(executor.result(future)))
                    losses = 0
                except WorkerLost:
                    if (losses := losses + 1) > MOST_LOSSES + size:
                        raise LabError("Workers keep dying. Is the computer short of memory?") from None
                    self._progress.note("A worker died. Its battles will be fought again.")
                    self._progress.advance(job_state.requeue(seeds))

    def _size_of(self, executor: Executor) -> int:
        if not (size := executor.size()):
            self._progress.note(f"Waiting for a worker. Start one with: dask worker {self._scheduler}")
        while not size:
            time.sleep(0.5)
            size = executor.size()
        return size


class _JobState:
    """One job's finished, waiting and failed seeds."""

    def __init__(self, packed: PackedJob, out: Path | None) -> None:
        self.packed = packed
        self.wanted: dict[int, None] = {}  # an ordered set
        self.waiting: deque[int] = deque()
        self.failures: dict[int, Failure] = {}
        self._store = RowStore(out, packed.key) if out else None
        self.rows = self._store.open() if self._store else {}
        self._folder = (out or logs_folder()) / "failures"
        self._deaths: Counter[int] = Counter()
        self._task_size = 1

    def next_task(self, most: int) -> list[int]:
        """A seed whose worker has died is sent alone, so that another death costs no other seed."""
        size = 1 if self.waiting[0] in self._deaths else max(1, min(self._task_size, most, len(self.waiting)))
        return [self.waiting.popleft() for _ in range(size)]

    def record(self, done: TaskResult) -> int:
        """Keep a task's outcomes, and return how many there were."""
        rows = {seed: outcome for seed, outcome in done.outcomes.items() if isinstance(outcome, str)}
        if self._store:
            self._store.add(rows)
        self.rows |= rows
        for seed, outcome in done.outcomes.items():
            if isinstance(outcome, SeedFault):
                self._fail(seed, outcome)
        fitting = int(TASK_SECONDS * len(done.outcomes) / max(done.seconds, 1e-6))
        self._task_size = max(1, min(fitting, 2 * self._task_size))
        return len(done.outcomes)

    def requeue(self, seeds: Sequence[int]) -> int:
        """Queue the seeds of a lost task again. Returns how many are given up instead."""
        self._deaths.update(seeds)
        given_up = [seed for seed in seeds if self._deaths[seed] >= MOST_TRIES]
        for seed in given_up:
            self._fail(seed, SeedFault(f"its worker process died, in each of {MOST_TRIES} tries"))
        self.waiting.extendleft(seed for seed in reversed(seeds) if seed not in given_up)
        return len(given_up)

    def batch(self, seeds: Sequence[int]) -> Batch:
        rows = {seed: self.rows[seed] for seed in seeds if seed in self.rows}
        return Batch(rows, [self.failures[seed] for seed in seeds if seed in self.failures])

    def _fail(self, seed: int, fault: SeedFault) -> None:
        """A file that cannot be written is left out, and the failure is still reported."""
        stem = f"seed-{seed}-{self.packed.key[:8]}"
        recording = report = None
        with contextlib.suppress(OSError, RecordError):
            if fault.trace:
                trace = without_folders(fault.trace).encode("utf-8", "backslashreplace")
                write_whole(file := self._folder / f"{stem}.txt", trace)
                report = file
            if fault.record:
                write_record(fault.record, file := self._folder / f"{stem}{SUFFIX}")
                recording = file
        self.failures[seed] = Failure(seed, fault.error, recording, report)
