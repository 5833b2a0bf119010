"""Getting the kernels ready, with a progress bar on the one start that has to compile them. Imports numba."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from typing import Any

from numba.core.event import Listener, install_listener

from asharena.cli.console import say
from sim.warmup import steps as warm_up_steps

Step = tuple[str, Callable[[], object]]

_NOTICE = "Compiling the rules for this computer. This is done once."
_BAR_WIDTH = 24


@contextlib.contextmanager
def compiling(steps: list[Step] | None = None) -> Iterator[None]:
    """Surround work that calls kernels.

    If the first step of the warm-up has to compile, they all run behind a progress bar. If not, the rest are skipped
    to save time, and a kernel that the work then finds missing is only announced.
    """
    steps = steps or list(warm_up_steps())
    progress = _Progress()
    with install_listener("numba:compile", progress):
        try:
            for done, (label, step) in enumerate(steps):
                bar = "#" * (_BAR_WIDTH * done // len(steps))
                progress.update(f"[{bar:-<{_BAR_WIDTH}}] {done + 1}/{len(steps)} {label}")
                step()
                if not progress.visible:
                    break
        finally:
            progress.update("")
        yield


class _Progress(Listener):
    """Silent until numba compiles. Then one line that is redrawn on a terminal; elsewhere, a line for each step."""

    def __init__(self) -> None:
        self.visible = False
        self._line = ""
        self._drawn = 0  # characters on the terminal's last line

    def on_start(self, event: Any) -> None:
        if not self.visible:
            self.visible = True
            say(_NOTICE)
            self.update(self._line)

    def on_end(self, event: Any) -> None:
        """Required of a listener. The bar stays until the last step is done."""

    def update(self, line: str) -> None:
        self._line = line
        if self.visible and sys.stderr.isatty():
            print(line.ljust(self._drawn), end="\r", file=sys.stderr, flush=True)
            self._drawn = len(line)
        elif self.visible and line:
            say(line)
