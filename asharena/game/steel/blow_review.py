"""The review of Steel: one exchange or missile at a time, with every die and how each wound came about."""

from collections.abc import Sequence
from functools import partial

from asharena.explain.steel_words import Episode, episodes_in, title_of
from asharena.game.battle.display.closeups import side_view, sides_of
from asharena.game.battle.match import Match
from asharena.game.battle.review.live import history_so_far
from asharena.game.battle.review.replayer import Replayer
from asharena.game.scene.sketch import Sketch
from asharena.game.steel import exchange_log
from asharena.game.ui.app import AppMode, BaseApp
from asharena.game.ui.camera.rig import Pose
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.hud.theme import FADED
from asharena.game.ui.hud.widgets import Panel, Rule, Text, Widget, sheet
from sim.events import of_kind
from sim.events.steel import ExchangeEvent

WIDTH = 330
FRAMING_TICKS = 30
ROOM = 500  # for lines, in each of the two columns


class BlowReview(AppMode):
    """Opens at one of `episodes`, and plays it. With `owns_replayer`, it closes the replayer too."""

    coach_anchor = "bottom"
    ducks_music = True

    def __init__(
        self, app: BaseApp, replayer: Replayer, episodes: Sequence[Episode], index: int, owns_replayer: bool = False
    ) -> None:
        super().__init__(app)
        self.replayer, self.episodes, self._owns_replayer = replayer, episodes, owns_replayer
        self._open(index)

    @property
    def episode(self) -> Episode:
        return self.episodes[self.index]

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
                why_not=None if index + 1 < len(self.episodes) else "This is the latest.",
            ),
            *(
                [Binding("tab", "Read on", partial(setattr, self, "_page", (self._page + 2) % (pages + pages % 2)))]
                * (pages > 2)
            ),
        ]

    def panels(self) -> list[Panel]:
        title = Text(title_of(self.episode, self.replayer.cast), 18, "bold", width=WIDTH, lines=2)
        place = f"Phase {self.replayer.shown.phase} · {self.index + 1} of {len(self.episodes)} in this battle"
        first, *rest = self._columns()[self._page : self._page + 2]
        head = (title, Text(place, 14, "italic", FADED), Rule())
        return [
            Panel("top-left", sheet(*head, *first, gap=3)),
            *(Panel("top-right", sheet(*lines, gap=3)) for lines in rest),
        ]

    def sketches(self) -> list[Sketch]:
        return []

    def pose(self) -> Pose:
        field, episode = self.replayer.field, self.episode
        if episode.is_exchange:
            return side_view(
                field, *sides_of(field.shown, of_kind(episode.events, ExchangeEvent)[0], self.replayer.history.side)
            )
        return field.past_shoulder(*reversed(episode.pair))

    def tick(self) -> None:
        if self.app.ticks >= self._plays_at:
            self.replayer.play(1, self.episode.stop)

    def close(self) -> None:
        if self._owns_replayer:
            self.replayer.close()
        else:
            self.replayer.seek(self.replayer.cursor)

    def _open(self, index: int) -> None:
        self.index, self._page, self._plays_at = index, 0, self.app.ticks + FRAMING_TICKS
        self.replayer.seek(self.episode.start)
        self.replayer.field.rig.glide()

    def _columns(self) -> list[list[Widget]]:
        columns: list[list[Widget]] = [[]]
        used = 0.0
        for event in self.episode.events:
            if line := exchange_log.line(event, self.replayer.cast, WIDTH, in_full=True):
                used += (height := line.size(self.app.canvas.scale)[1] + 3)
                if used > ROOM:
                    columns.append([])
                    used = height
                columns[-1].append(line)
        return columns


def review_blows(match: Match) -> None:
    """Open the review at the latest exchange in which dice were rolled."""
    history = history_so_far(match)
    if episodes := list(episodes_in(history.events)):
        rolled = [index for index, each in enumerate(episodes) if any(e["event"] == "roll" for e in each.events)]
        index = max(rolled, default=len(episodes) - 1)
        replayer = Replayer(match.app, match.field, history, episodes[index].start)
        match.app.push(BlowReview(match.app, replayer, episodes, index, owns_replayer=True))
    else:
        match.app.notify("There is nothing to review yet: no blow has been struck that you know of.")
