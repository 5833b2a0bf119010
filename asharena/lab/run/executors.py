"""Where a batch's tasks are done: in this process, in worker processes, or on a Dask cluster."""

import contextlib
import os
from collections.abc import Sequence
from concurrent.futures import CancelledError, Future
from typing import Protocol

from asharena.lab.errors import LabError
from asharena.lab.run.tasks import PackedJob, TaskResult, run_task
from asharena.worker_process import WorkerLost, WorkerProcess

CONNECT_SECONDS = 10


class Executor(Protocol):
    """Does tasks, each being one job and some of its seeds."""

    def size(self) -> int:
        """How many tasks it can do at once, now."""

    def submit(self, packed: PackedJob, seeds: Sequence[int]) -> Future[TaskResult]: ...

    def result(self, future: Future[TaskResult]) -> TaskResult:
        """Raises `WorkerLost` if the task may be tried again, and `LabError` if the batch cannot go on."""

    def close(self) -> None: ...


def make_executor(workers: int | None, scheduler: str | None) -> Executor:
    if scheduler:
        return DaskCluster(scheduler)
    workers = workers or cores()
    return InProcess() if workers == 1 else WorkerPool(workers)


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class InProcess:
    """Does each task at once, in this process."""

    def size(self) -> int:
        return 1

    def submit(self, packed: PackedJob, seeds: Sequence[int]) -> Future[TaskResult]:
        future: Future[TaskResult] = Future()
        future.set_result(run_task(packed, seeds))
        return future

    def result(self, future: Future[TaskResult]) -> TaskResult:
        return future.result()

    def close(self) -> None:
        """Nothing was started."""


class WorkerPool:
    """Up to `count` worker processes on this computer. One is started when a task finds none idle."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._idle: list[WorkerProcess] = []
        self._busy: dict[Future[TaskResult], WorkerProcess] = {}

    def size(self) -> int:
        return self._count

    def submit(self, packed: PackedJob, seeds: Sequence[int]) -> Future[TaskResult]:
        try:
            worker = self._idle.pop() if self._idle else WorkerProcess()
        except OSError as error:
            raise LabError(f"Cannot start a worker: {error.strerror}. Try fewer --workers.") from None
        future = worker.submit(run_task, packed, seeds)
        self._busy[future] = worker
        return future

    def result(self, future: Future[TaskResult]) -> TaskResult:
        worker = self._busy.pop(future)
        if future.exception():
            worker.close()
        else:
            self._idle.append(worker)
        return future.result()

    def close(self) -> None:
        for worker in (*self._idle, *self._busy.values()):
            worker.close()


class DaskCluster:
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise LabError('--scheduler needs Dask. Install it with: pip install "asharena[cluster]"') from None
        self._address = address
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise LabError(f"Cannot reach a Dask scheduler at {address}: {error}") from None
        self._executor = self._client.get_executor(pure=False)

    def size(self) -> int:
        """Twice the workers, so that each has its next task at hand."""
        try:
            return 2 * len(self._client.nthreads())
        except Exception:  # Dask has no one kind of error for a scheduler that has gone
            raise self._gone() from None

    def submit(self, packed: PackedJob, seeds: Sequence[int]) -> Future[TaskResult]:
        try:
            return self._executor.submit(run_task, packed, tuple(seeds))
        except Exception:
            raise self._gone() from None

    def result(self, future: Future[TaskResult]) -> TaskResult:
        from distributed import KilledWorker

        try:
            return future.result()
        except KilledWorker:
            raise WorkerLost from None
        except CancelledError:
            raise self._gone() from None
        except LabError:
            raise
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise LabError(f"The cluster cannot do the job ({cause}). Is this Asharena installed on it?") from None

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._client.close(timeout=CONNECT_SECONDS)

    def _gone(self) -> LabError:
        return LabError(f"Lost the Dask scheduler at {self._address}.")
