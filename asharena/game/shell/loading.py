"""The screen that shows progress while the rules compile, and the one that reports an unexpected error."""

from collections.abc import Callable
from threading import Thread

from asharena.game.ui.app import AppMode, BaseApp
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.hud.theme import AMBER, FADED
from asharena.game.ui.hud.widgets import MIDDLE, Box, Gauge, Panel, Text, Widget, sheet
from asharena.game.ui.menu import MOTTO, Entry, Menu, logo

WIDTH = 520
SLOW_SECONDS = 4
TIP_SECONDS = 8
TIPS = (
    "Time moves only while your soldier does. Stand still, and you can think for as long as you like.",
    "Enemies test how much of you they can see at a steady beat. Be behind cover when it falls.",
    "A sprint crosses open ground between fewer tests, but spoils your own aim.",
    "A soldier can be activated again in the same phase, with less movement each time.",
    "Watchers see poorly to their flanks, and not at all behind.",
    "End each activation facing the enemy: your soldiers fire on their own at whoever moves in view.",
)


class Loading(AppMode):
    """Warms the kernels on another thread, so that the window stays alive, and then calls `then`."""

    hides_field = True

    def __init__(self, app: BaseApp, then: Callable[[], object]) -> None:
        super().__init__(app)
        self._then = then
        self._progress = ("the rules", 0.0)
        self._shown: object = None
        self._seconds = 0.0
        self._error: Exception | None = None
        self._abandoned = False
        self._worker = Thread(target=self._warm)  # no daemon: LLVM aborts the process if it is cut off
        self._worker.start()

    def _warm(self) -> None:
        try:
            from sim import warmup

            steps = list(warmup.steps())
            for done, (label, step) in enumerate(steps):
                if self._abandoned:
                    return
                self._progress = label, (done + 0.5) / len(steps)
                step()
        except Exception as error:  # raised again on the main thread
            self._error = error

    def frame(self, dt: float) -> None:
        self._seconds += dt
        if self._error:
            raise self._error
        if not self._worker.is_alive():
            self._then()
        elif (state := (self._progress, int(self._seconds))) != self._shown:
            self._shown = state
            self.app.refresh()

    def close(self) -> None:
        self._abandoned = True

    def bindings(self) -> list[Binding]:
        return [Binding("escape", "Quit", self.app.quit)]

    def panels(self) -> list[Panel]:
        label, share = self._progress
        slow = "The first start compiles the rules for this computer. Later ones take a moment."
        tip = Text(TIPS[int(self._seconds / TIP_SECONDS) % len(TIPS)], 18, width=WIDTH, lines=2, align=MIDDLE)
        card = sheet(
            Box(tip, None, pad=(0, 0), least=(0, 48)),
            Gauge(WIDTH, AMBER, share, 14),
            Text(f"Preparing {label[:1].lower()}{label[1:]}…", 16, "italic", FADED, WIDTH, align=MIDDLE),
            Text(slow, 15, "italic", FADED, align=MIDDLE) if self._seconds > SLOW_SECONDS else None,
            gap=6,
            pad=(26, 16),
        )
        return [Panel("top", sheet(*logo(MOTTO), pad=(44, 16))), Panel("bottom", card)]


class CrashScreen(Menu):
    title = "Something went wrong"
    width = 720
    closes = False
    hides_field = True

    def __init__(self, app: BaseApp, message: str) -> None:
        super().__init__(app)
        self._message = message

    def preamble(self) -> list[Widget]:
        return [Text(line, 16, width=self.width, lines=4) for line in self._message.splitlines()]

    def entries(self) -> list[Entry]:
        return [Entry("Quit", self.app.quit)]
