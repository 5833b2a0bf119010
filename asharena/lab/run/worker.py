"""A worker process. It answers pickled tasks until its input closes, so it never outlives whoever started it."""

import contextlib
import os
import pickle
import signal
import sys


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process, and is the parent's to handle
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a job prints must not be taken for an answer

    from asharena.lab.errors import LabError
    from asharena.lab.run.tasks import work

    with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            task = pickle.load(sys.stdin.buffer)
            try:
                answer: object = work(*task)
            except LabError as error:
                answer = error
            pickle.dump(answer, answers)
            answers.flush()
    os._exit(0)  # there is nothing to save, and nobody to tell


if __name__ == "__main__":
    serve()
