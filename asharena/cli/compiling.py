"""Getting the kernels ready, with a progress bar on the one start that has to compile them."""

import sys
import threading
from collections.abc import Callable

from asharena.cli.console import say

QUIET_SECONDS = 3.0  # loading compiled kernels takes well under this
_NOTICE = "Compiling the rules for this computer. This is done once."


def warm_up() -> None:
    from sim.warmup import steps

    run_steps(list(steps()))


def run_steps(steps: list[tuple[str, Callable[[], object]]], quiet_seconds: float = QUIET_SECONDS) -> None:
    """Run the steps in order, showing progress only once they have taken `quiet_seconds`."""
    progress = _Progress(len(steps))
    timer = threading.Timer(quiet_seconds, progress.appear)
    try:
        timer.start()
        for done, (label, step) in enumerate(steps):
            progress.update(done, label)
            step()
    finally:
        timer.cancel()
        timer.join()
        progress.close()


class _Progress:
    """One line that is redrawn on a terminal; elsewhere, a line for each step."""

    _WIDTH = 24

    def __init__(self, total: int) -> None:
        self._total = total
        self._line = ""
        self._drawn = 0  # characters on the terminal's last line
        self._visible = False
        self._lock = threading.Lock()

    def appear(self) -> None:
        with self._lock:
            self._visible = True
            say(_NOTICE)
            self._draw(self._line)

    def update(self, done: int, label: str) -> None:
        with self._lock:
            bar = "#" * (self._WIDTH * done // self._total)
            self._line = f"[{bar:-<{self._WIDTH}}] {done + 1}/{self._total} {label}"
            if self._visible:
                self._draw(self._line)

    def close(self) -> None:
        if self._drawn:
            self._draw("")

    def _draw(self, line: str) -> None:
        if sys.stderr.isatty():
            print(line.ljust(self._drawn), end="\r", file=sys.stderr, flush=True)
            self._drawn = len(line)
        else:
            say(line)
