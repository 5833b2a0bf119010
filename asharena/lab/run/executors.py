"""Who does a batch's tasks: this process, worker processes, or a Dask cluster."""

import contextlib
import os
import pickle
import queue
import sys
from collections.abc import Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from subprocess import PIPE, Popen
from typing import Protocol

from asharena.lab.errors import LabError, WorkerLost
from asharena.lab.run.tasks import PackedJob, TaskResult, work

CONNECT_SECONDS = 10


class Executor(Protocol):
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
    return InProcess() if workers == 1 else WorkerProcesses(workers)


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class InProcess:
    def size(self) -> int:
        return 1

    def submit(self, packed: PackedJob, seeds: Sequence[int]) -> Future[TaskResult]:
        future: Future[TaskResult] = Future()
        future.set_result(work(packed, seeds))
        return future

    def result(self, future: Future[TaskResult]) -> TaskResult:
        return future.result()

    def close(self) -> None:
        """Nothing was started."""


class WorkerProcesses:
    """Unlike `ProcessPoolExecutor`, it survives a killed worker, and does not run the caller's script again."""

    def __init__(self, count: int) -> None:
        self._workers = [_Worker() for _ in range(count)]
        self._idle: queue.LifoQueue[_Worker] = queue.LifoQueue()  # the last one used is already started
        for worker in self._workers:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(count)

    def size(self) -> int:
        return len(self._workers)

    def submit(self, packed: PackedJob, seeds: Sequence[int]) -> Future[TaskResult]:
        worker = self._idle.get()
        worker.start()
        return self._threads.submit(self._ask, worker, packed, seeds)

    def result(self, future: Future[TaskResult]) -> TaskResult:
        return future.result()

    def close(self) -> None:
        for worker in self._workers:
            worker.kill()
        self._threads.shutdown()
        for worker in self._workers:
            worker.reap()

    def _ask(self, worker: "_Worker", packed: PackedJob, seeds: Sequence[int]) -> TaskResult:
        try:
            return worker.ask(packed, seeds)
        finally:
            self._idle.put(worker)


class _Worker:
    def __init__(self) -> None:
        self._process: Popen[bytes] | None = None

    def start(self) -> None:
        if self._process is None:
            environment = {"OPENBLAS_NUM_THREADS": "1", **os.environ, "PYTHONPATH": _search_path()}
            command = [sys.executable, "-P", "-m", "asharena.lab.run.worker"]
            try:
                self._process = Popen(command, stdin=PIPE, stdout=PIPE, env=environment)
            except OSError as error:
                raise LabError(f"Cannot start a worker: {error.strerror}. Try fewer --workers.") from None

    def ask(self, packed: PackedJob, seeds: Sequence[int]) -> TaskResult:
        assert self._process and self._process.stdin and self._process.stdout
        try:
            pickle.dump((packed, seeds), self._process.stdin)
            self._process.stdin.flush()
            answer = pickle.load(self._process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.kill()
            self.reap()
            raise WorkerLost from None
        if isinstance(answer, LabError):
            raise answer
        return answer

    def kill(self) -> None:
        if process := self._process:
            process.kill()

    def reap(self) -> None:
        if process := self._process:
            self._process = None
            with contextlib.suppress(OSError), process:  # closes its pipes, and waits
                pass


def _search_path() -> str:
    """A worker must find the same modules as this process."""
    return os.pathsep.join(os.path.realpath(entry) for entry in sys.path)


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
            return self._executor.submit(work, packed, tuple(seeds))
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
