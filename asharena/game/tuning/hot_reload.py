"""Reloads the content when its files change."""

from collections.abc import Callable
from pathlib import Path

from asharena.game.ui.app import BaseApp
from asharena.game.ui.hud.theme import BLOOD, FADED
from asharena.game.ui.hud.widgets import Panel, Text, sheet
from asharena.game.ui.mode import Overlay
from asharena.packs import ContentError, Problem
from asharena.packs.source import Stamp
from sim.specs.content import Content

LOOK_EVERY = 0.3  # seconds
MOST_PROBLEMS = 3
WIDTH = 560


class HotReload(Overlay):
    """Loads the files again when they change. While they have problems, the last good content stays in force."""

    def __init__(self, app: BaseApp, pass_on: Callable[[Content], str | None]) -> None:
        """After a reload `pass_on` is called with the old content, and may return what to tell the player."""
        self._pass_on = pass_on
        self.problems: list[Problem] = []
        self._app = app
        self._loaded = self._seen = self._stamp()
        self._waited = 0.0

    def frame(self, dt: float) -> None:
        self._waited += dt
        if self._waited < LOOK_EVERY or self._app.field is None:
            return
        self._waited, before, self._seen = 0.0, self._seen, self._stamp()
        if self._seen == before != self._loaded:  # an editor may be halfway through a save that has only just begun
            self._loaded = self._seen
            self._reload()

    def panels(self, under: list[Panel]) -> list[Panel]:
        if not self.problems:
            return under
        lines = [Text(_briefly(problem), 15, width=WIDTH, lines=3) for problem in self.problems[:MOST_PROBLEMS]]
        more = len(self.problems) - len(lines)
        last = "The last good content stays in force." + (f" `asharena check` lists {more} more." if more else "")
        card = sheet(Text("The content has a problem", 18, "bold", BLOOD), *lines, Text(last, 14, "italic", FADED))
        return [*(panel for panel in under if panel.anchor != "top"), Panel("top", card)]

    def _reload(self) -> None:
        app = self._app
        app.refresh()
        try:
            loaded = app.source.load()
        except ContentError as error:
            self.problems = error.problems
            return
        self.problems, old, app.content = [], app.content, loaded.content
        news = self._pass_on(old)
        warnings = [_briefly(warning) for warning in loaded.warnings[:1]]
        app.notify(" ".join([news or "The content is reloaded.", *warnings]))

    def _stamp(self) -> Stamp:
        return self._app.source.stamp({spec.image.file for spec in self._app.content.maps.values() if spec.image})


def _briefly(problem: Problem) -> str:
    """With the file's name in place of its whole path."""
    mark = problem.mark._replace(file=Path(problem.mark.file).name) if problem.mark.line else problem.mark
    return str(Problem(mark, problem.path, problem.message))
