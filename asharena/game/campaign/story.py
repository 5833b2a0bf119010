"""The screen that tells the story, a passage at a time."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from asharena.game.battle import cards
from asharena.game.campaign import panels
from asharena.game.campaign.session import CampSession
from asharena.game.ui.app import AppMode
from asharena.game.ui.camera.rig import Pose
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.controls.inputs import Pixel
from asharena.game.ui.hud.theme import FADED
from asharena.game.ui.hud.widgets import END, MIDDLE, START, Box, Column, Panel, Row, Text, Widget, sheet
from sim.specs.campaign import Passage

WIDTH = 760
FACE = 104
OUTSIDER = (0.5, 0.42, 0.3)  # the colours of a speaker who is not in the warband


def tell(session: CampSession, title: str, passages: Sequence[Passage], then: Callable[[], object] = list) -> None:
    if passages:
        session.app.push(Story(session, title, passages, then))
    else:
        then()


class Story(AppMode):
    ducks_music = True

    def __init__(
        self, session: CampSession, title: str, passages: Sequence[Passage], then: Callable[[], object]
    ) -> None:
        super().__init__(session.app)
        self._session, self._title, self._passages, self._then = session, title, passages, then
        self._place = 0

    def bindings(self) -> list[Binding]:
        return [
            Binding("space", "Continue", self._go_on, also=("enter", "arrow_right")),
            *([Binding("arrow_left", "Previous", self._go_back)] if self._place else []),
            Binding("escape", "Skip", self._finish),
        ]

    def click(self, pixel: Pixel) -> None:
        self._go_on()

    def pose(self) -> Pose:
        return self._session.pose(self._passages[self._place].speaker, beside_a_menu=False)

    def panels(self) -> list[Panel]:
        passage = self._passages[self._place]
        words: Widget = Text(passage.text, 20, "italic", width=WIDTH, lines=10, align=MIDDLE)
        if passage.speaker:
            room, name = WIDTH - FACE - 16, self._session.warband.campaign.characters[passage.speaker].name
            said = Column(cards.heading(name or passage.speaker, room), Text(passage.text, 19, width=room, lines=10))
            words = Row(self._face(passage.speaker), said, gap=14, align=START)
        count = Text(f"{self._place + 1} of {len(self._passages)}", 13, "italic", FADED, WIDTH, align=END)
        page = sheet(Box(words, None, pad=(0, 0), least=(WIDTH, FACE + 2)), count, gap=0)
        title = sheet(Text(self._title, 24, "bold", width=WIDTH / 2, snug=True), pad=(22, 10))
        return [Panel("top-left", title), Panel("bottom", replace(page, key="space"))]

    def _face(self, speaker: str) -> Widget:
        class_id = self._session.warband.campaign.characters[speaker].class_id
        return panels.face(self._session, speaker, class_id, FACE, OUTSIDER)

    def _go_on(self) -> None:
        if self._place + 1 < len(self._passages):
            self._place += 1
        else:
            self._finish()

    def _go_back(self) -> None:
        self._place -= 1

    def _finish(self) -> None:
        self.app.pop()
        self._then()
