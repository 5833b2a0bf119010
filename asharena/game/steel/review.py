"""The review of Steel: one exchange or missile at a time, with every die and how each wound came about."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from asharena.explain.steel_words import Episode, title_of
from asharena.game.controls.bindings import Binding
from asharena.game.controls.camera import Pose
from asharena.game.hud.theme import FADED
from asharena.game.hud.widgets import Panel, Rule, Text, Widget, sheet
from asharena.game.mode import Mode, Sketch
from asharena.game.review.projector import Projector
from asharena.game.steel import telling

if TYPE_CHECKING:
    from asharena.game.app import App

WIDTH = 330
FRAMING_TICKS = 30
ROOM = 500  # for lines, in each of the two columns


class Blows(Mode):
    """Opens at one of `passages`, and plays it. With `lends`, the projector is its own to close."""

    coach_anchor = "bottom"

    def __init__(
        self, app: "App", projector: Projector, passages: Sequence[Episode], index: int, lends: bool = False
    ) -> None:
        super().__init__(app)
        self.projector, self.passages, self._lends = projector, passages, lends
        self._open(index)

    @property
    def passage(self) -> Episode:
        return self.passages[self.index]

    def bindings(self) -> list[Binding]:
        index, pages = self.index, len(self._columns())
        return [
            Binding("space", "Back", self.app.pop, also=("enter", "y", "j", "escape"), lit=True),
            Binding("r", "Play it again", partial(self._open, index)),
            Binding(
                "arrow_left",
                "Other blows",
                partial(self._open, index - 1),
                why_not=None if index else "This is the first.",
            ),
            Binding(
                "arrow_right",
                "Other blows",
                partial(self._open, index + 1),
                why_not=None if index + 1 < len(self.passages) else "This is the latest.",
            ),
            *(
                [Binding("tab", "Read on", partial(setattr, self, "_page", (self._page + 2) % (pages + pages % 2)))]
                * (pages > 2)
            ),
        ]

    def panels(self) -> list[Panel]:
        title = Text(title_of(self.passage, self.projector.cast), 18, "bold", width=WIDTH, lines=2)
        place = f"Phase {self.projector.picture.phase} · {self.index + 1} of {len(self.passages)} in this battle"
        first, *rest = self._columns()[self._page : self._page + 2]
        head = (title, Text(place, 14, "italic", FADED), Rule())
        return [
            Panel("top-left", sheet(*head, *first, gap=3)),
            *(Panel("top-right", sheet(*lines, gap=3)) for lines in rest),
        ]

    def sketches(self) -> list[Sketch]:
        return []

    def pose(self) -> Pose:
        field, passage = self.projector.field, self.passage
        if passage.is_exchange:
            return telling.ringside(
                field, *telling.sides_of(field.picture, passage.events[0], self.projector.reel.side)
            )
        return field.past_shoulder(*reversed(passage.pair))

    def tick(self) -> None:
        if self.app.ticks >= self._plays_at:
            self.projector.play(1, self.passage.stop)

    def close(self) -> None:
        if self._lends:
            self.projector.close()
        else:
            self.projector.seek(self.projector.cursor)

    def _open(self, index: int) -> None:
        self.index, self._page, self._plays_at = index, 0, self.app.ticks + FRAMING_TICKS
        self.projector.seek(self.passage.start)
        self.projector.field.rig.glide()

    def _columns(self) -> list[list[Widget]]:
        columns: list[list[Widget]] = [[]]
        used = 0.0
        for event in self.passage.events:
            if line := telling.line(event, self.projector.cast, WIDTH, in_full=True):
                used += (height := line.size(self.app.canvas.scale)[1] + 3)
                if used > ROOM:
                    columns.append([])
                    used = height
                columns[-1].append(line)
        return columns
