"""The real game offscreen, worked through its input layer, for whoever wants pictures of it."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import TypeVar

from asharena.game.shell.app import App
from asharena.game.ui.hud.pen import Rect
from asharena.game.ui.hud.widgets import Text
from asharena.game.ui.menu import Menu
from asharena.game.ui.settings import Settings
from asharena.game.ui.window import open_window
from asharena.packs import load_content
from asharena.paths import HOME_VARIABLE
from asharena.records import Recording
from docs.tools.staging import Places, placed
from sim.commands import Command

FRAME = 0.05
PATIENCE = 4000  # frames

Kind = TypeVar("Kind")


class StagingError(Exception):
    """A scene no longer plays as it was staged."""


@contextmanager
def borrowed_home() -> Iterator[None]:
    """So that no save or setting of the user's shows, or is overwritten."""
    with TemporaryDirectory() as home:
        os.environ[HOME_VARIABLE] = home
        yield


class Studio:
    def __init__(self, size: tuple[int, int], settings: Settings) -> None:
        self.content = load_content()
        self.app = App(open_window(size, offscreen=True), self.content, settings)
        self.patience = PATIENCE

    def open(self, places: Places, *commands: Command) -> None:
        """A skirmish, with these soldiers moved and these commands given."""
        recording = Recording.start(placed(self.content, places), "skirmish", seed=1, players={"red": "veteran"})
        for command in commands:
            recording.apply(command)
        self.app.open_battle(recording)

    def step(self) -> None:
        self.app.step(FRAME)

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds / FRAME)):
            self.step()

    def until(self, condition: Callable[[], object]) -> None:
        for _ in range(self.patience):
            if condition():
                return
            self.step()
        raise StagingError(f"it ended in {type(self.app.mode).__name__}")

    def until_in(self, kind: type[Kind]) -> Kind:
        self.until(lambda: isinstance(self.app.mode, kind))
        mode = self.mode(kind)
        self.wait(1.5)
        return mode

    def mode(self, kind: type[Kind]) -> Kind:
        if not isinstance(self.app.mode, kind):
            raise StagingError(f"it is in {type(self.app.mode).__name__}, not {kind.__name__}")
        return self.app.mode

    def press(self, *keys: str) -> None:
        for key in keys:
            self.app.inputs.tap(key)
            self.wait(0.7)

    def focus(self, label: str) -> None:
        """Go down a menu to the entry that begins so."""
        menu = self.mode(Menu)
        for _ in menu.entries():
            if menu.entries()[menu.focus].label.startswith(label):
                return
            self.app.inputs.tap("arrow_down")
            self.step()
        raise StagingError(f"{type(menu).__name__} has no entry {label!r}")

    def choose(self, *labels: str) -> None:
        for label in labels:
            self.focus(label)
            self.press("enter")

    def point_at(self, x: float, y: float, height: float = 0) -> None:
        assert self.app.field is not None
        self.app.inputs.point(self.app.field.rig.project((x, y, self.app.field.stage.height_at(x, y) + height)))
        self.wait(0.5)

    def texts(self) -> list[tuple[Text, Rect]]:
        """Those on the panels, each with its place."""
        parts = (part for leaf in self.app.canvas.panels.leaves.values() for part in leaf.placed())
        return [(part.widget, part.rect) for part in parts if isinstance(part.widget, Text)]

    def sees(self, words: str) -> bool:
        return any(words in text.text for text, _ in self.texts())

    def point_at_words(self, words: str) -> None:
        canvas, place = self.app.canvas, next((rect for text, rect in self.texts() if text.text == words), None)
        if place is None:
            raise StagingError(f"{words!r} is not on the screen")
        self.app.inputs.point((place.centre[0] * canvas.scale, place.centre[1] * canvas.scale))
        self.wait(1)
