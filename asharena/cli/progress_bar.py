"""How far a batch has got: a live bar on a terminal, and elsewhere a line now and then."""

import sys
import time
from datetime import timedelta

from asharena.cli.console import say
from asharena.lab.run.runner import ProgressListener

_WIDTH = 24
_LINE_SECONDS, _BAR_SECONDS = 10, 0.1
_STARTING = "starting (a first start compiles the rules)"


class ProgressBar(ProgressListener):
    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._total = self._done = 0
        self._first: tuple[float, int] | None = None  # when work first came back, and how much was done by then
        self._shown = 0.0
        self._drawn = 0  # characters on the terminal's last line

    def begin(self, total: int, kept: int) -> None:
        self._total, self._done, self._first, self._shown = total, kept, None, time.monotonic()
        if kept:
            say(f"{kept:,} of {total:,} were finished before.")
        if self._live and kept < total:
            self._draw(f"{self._bar()} {_STARTING}")

    def advance(self, seeds: int) -> None:
        now = time.monotonic()
        self._done += seeds
        self._first = since, done_then = self._first or (now, self._done)
        if now - self._shown >= (_BAR_SECONDS if self._live else _LINE_SECONDS) and self._done > done_then:
            rate = (self._done - done_then) / max(now - since, 1e-3)
            left = timedelta(seconds=round((self._total - self._done) / rate))
            (self._draw if self._live else say)(f"{self._bar()} {rate:,.1f} a second, {left} left")
            self._shown = now

    def note(self, message: str) -> None:
        self.end()
        say(message)

    def end(self) -> None:
        if self._drawn:
            self._draw("")

    def _bar(self) -> str:
        return f"[{'#' * (_WIDTH * self._done // self._total):-<{_WIDTH}}] {self._done:,}/{self._total:,}"

    def _draw(self, line: str) -> None:
        print(line.ljust(self._drawn), end="\r", file=sys.stderr, flush=True)
        self._drawn = len(line)
