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
from asharena.lab.crews import Crew, hire
from asharena.lab.errors import LabError, WorkerLost
from asharena.lab.ledger import Ledger
from asharena.lab.work import Done, Fault, Job, Parcel
from asharena.paths import logs_folder
from asharena.privacy import without_folders
from asharena.records import SUFFIX, RecordError, write_record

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


class Progress:
    """Hears how a run is going. This one says nothing."""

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
        progress: Progress | None = None,
    ) -> None:
        if workers is not None and workers < 1:
            raise LabError(f"Expected at least one worker, not {workers}.")
        if workers and scheduler:
            raise LabError("A cluster brings its own workers. Choose either --workers or --scheduler.")
        self._workers, self._scheduler = workers, scheduler
        self._out = None if out is None else Path(out)
        self._progress = progress or Progress()
        self._crew: Crew | None = None
        self.failures: list[Failure] = []  # of every run so far

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._crew:
            self._crew.close()
            self._crew = None

    def run(self, job: Job, seeds: Iterable[int]) -> Batch:
        return self.run_all([(job, seeds)])[0]

    def run_all(self, plans: Iterable[tuple[Job, Iterable[int]]]) -> list[Batch]:
        """Several jobs under one progress bar. What two equal jobs share is done once."""
        orders: dict[str, _Order] = {}
        asked = []
        for job, seeds in plans:
            parcel = Parcel.of(job)
            if parcel.key not in orders:
                orders[parcel.key] = _Order(parcel, self._out)
            asked.append((orders[parcel.key], list(seeds)))
            orders[parcel.key].wanted |= dict.fromkeys(asked[-1][1])
        for order in orders.values():
            order.waiting.extend(seed for seed in order.wanted if seed not in order.rows)
        total = sum(len(order.wanted) for order in orders.values())
        self._progress.begin(total, total - sum(len(order.waiting) for order in orders.values()))
        try:
            self._carry_out(list(orders.values()))
        finally:
            self._progress.end()
        self.failures += [order.failures[seed] for order in orders.values() for seed in sorted(order.failures)]
        return [order.batch(seeds) for order, seeds in asked]

    def _carry_out(self, orders: list["_Order"]) -> None:
        running: dict[Future[Done], tuple[_Order, list[int]]] = {}
        losses = 0
        while running or any(order.waiting for order in orders):
            crew = self._crew = self._crew or hire(self._workers, self._scheduler)
            size = self._size_of(crew)
            while len(running) < size and (left := sum(len(order.waiting) for order in orders)):
                order = next(order for order in orders if order.waiting)
                seeds = order.next_task(most=left // (2 * size))  # tasks shrink, so that all finish together
                running[crew.submit(order.parcel, seeds)] = order, seeds
            for future in wait(running, timeout=1, return_when=FIRST_COMPLETED).done:
                order, seeds = running.pop(future)
                try:
                    self._progress.advance(order.take(crew.result(future)))
                    losses = 0
                except WorkerLost:
                    if (losses := losses + 1) > MOST_LOSSES + size:
                        raise LabError("Workers keep dying. Is the computer short of memory?") from None
                    self._progress.note("A worker died. Its battles will be fought again.")
                    self._progress.advance(order.take_back(seeds))

    def _size_of(self, crew: Crew) -> int:
        if not (size := crew.size()):
            self._progress.note(f"Waiting for a worker. Start one with: dask worker {self._scheduler}")
        while not size:
            time.sleep(0.5)
            size = crew.size()
        return size


class _Order:
    """One job, and how far it has got."""

    def __init__(self, parcel: Parcel, out: Path | None) -> None:
        self.parcel = parcel
        self.wanted: dict[int, None] = {}  # an ordered set
        self.waiting: deque[int] = deque()
        self.failures: dict[int, Failure] = {}
        self._ledger = Ledger(out, parcel.key) if out else None
        self.rows = self._ledger.open() if self._ledger else {}
        self._folder = (out or logs_folder()) / "failures"
        self._deaths: Counter[int] = Counter()
        self._task_size = 1

    def next_task(self, most: int) -> list[int]:
        """A seed that was in hand when a worker died goes alone, so that it can take no other with it."""
        size = 1 if self.waiting[0] in self._deaths else max(1, min(self._task_size, most, len(self.waiting)))
        return [self.waiting.popleft() for _ in range(size)]

    def take(self, done: Done) -> int:
        """Keep a task's outcomes, and return how many there were."""
        rows = {seed: outcome for seed, outcome in done.outcomes.items() if isinstance(outcome, str)}
        if self._ledger:
            self._ledger.add(rows)
        self.rows |= rows
        for seed, outcome in done.outcomes.items():
            if isinstance(outcome, Fault):
                self._fail(seed, outcome)
        fitting = int(TASK_SECONDS * len(done.outcomes) / max(done.seconds, 1e-6))
        self._task_size = max(1, min(fitting, 2 * self._task_size))
        return len(done.outcomes)

    def take_back(self, seeds: Sequence[int]) -> int:
        """Queue the seeds of a lost task again. Returns how many are given up instead."""
        self._deaths.update(seeds)
        hopeless = [seed for seed in seeds if self._deaths[seed] >= MOST_TRIES]
        for seed in hopeless:
            self._fail(seed, Fault(f"its worker process died, in each of {MOST_TRIES} tries"))
        self.waiting.extendleft(seed for seed in reversed(seeds) if seed not in hopeless)
        return len(hopeless)

    def batch(self, seeds: Sequence[int]) -> Batch:
        rows = {seed: self.rows[seed] for seed in seeds if seed in self.rows}
        return Batch(rows, [self.failures[seed] for seed in seeds if seed in self.failures])

    def _fail(self, seed: int, fault: Fault) -> None:
        """A file that cannot be written is left out, and the failure is still reported."""
        stem = f"seed-{seed}-{self.parcel.key[:8]}"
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
