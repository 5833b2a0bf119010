"""A second Python process that calls functions for this one.

The pools of `concurrent.futures` and loky leave their workers running when the parent is killed, and fail every task
when one worker dies. This worker ends when its input closes, and never runs the caller's script again.
"""

import contextlib
import os
import pickle
import signal
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from subprocess import PIPE, Popen
from typing import Any, TypeVar

Returned = TypeVar("Returned")

_BROKEN_PIPE = (EOFError, OSError, pickle.UnpicklingError)


class WorkerLost(Exception):
    """The process that had a task is gone."""


class WorkerProcess:
    """Does its tasks in order. Starting it may raise `OSError`."""

    def __init__(self) -> None:
        search_path = os.pathsep.join(os.path.realpath(entry) for entry in sys.path)  # so it finds the same modules
        environment = {"OPENBLAS_NUM_THREADS": "1", **os.environ, "PYTHONPATH": search_path}
        command = [sys.executable, "-P", "-c", f"import {__name__} as worker; worker.serve()"]
        self._process = Popen(command, stdin=PIPE, stdout=PIPE, env=environment)
        self._thread = ThreadPoolExecutor(1)

    def submit(self, function: Callable[..., Returned], *arguments: Any) -> Future[Returned]:
        """The future raises what the function raised, or `WorkerLost`. The function must be importable."""
        return self._thread.submit(self._call, function, arguments)

    def close(self) -> None:
        """End the process at once, even in the middle of a task."""
        self._process.kill()
        self._thread.shutdown(cancel_futures=True)
        with contextlib.suppress(OSError), self._process:  # closes its pipes, and waits
            pass

    def _call(self, function: Callable[..., Returned], arguments: tuple[Any, ...]) -> Returned:
        assert self._process.stdin and self._process.stdout
        try:
            pickle.dump((function, arguments), self._process.stdin)
            self._process.stdin.flush()
            returned, raised = pickle.load(self._process.stdout)
        except _BROKEN_PIPE:
            raise WorkerLost from None
        if raised:
            raise raised
        return returned


def serve() -> None:
    """The worker's side: answer tasks until the input closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches every process, and is the parent's to handle
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a task prints must not be taken for an answer
    with contextlib.suppress(*_BROKEN_PIPE):
        while True:
            pickle.dump(_answer(*pickle.load(sys.stdin.buffer)), answers)
            answers.flush()
    os._exit(0)  # there is nothing to save, and nobody to tell


def _answer(function: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Any, Exception | None]:
    try:
        return function(*arguments), None
    except Exception as error:
        return None, error
