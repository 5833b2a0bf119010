"""A line that a scenario's trigger has someone say."""

from dataclasses import replace

from asharena.game.battle import cards
from asharena.game.battle.match import Match
from asharena.game.battle.screens.base import BattleMode
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.controls.inputs import Pixel
from asharena.game.ui.hud.widgets import START, Column, Panel, Row, Text, sheet
from sim.events.progress import SayEvent


class Dialogue(BattleMode):
    ducks_music = True

    def __init__(self, match: Match, line: SayEvent) -> None:
        super().__init__(match)
        self.line = line

    def bindings(self) -> list[Binding]:
        return [Binding("space", "Continue", self.app.pop, also=("enter", "escape"))]

    def click(self, pixel: Pixel) -> None:
        self.app.pop()

    def panels(self) -> list[Panel]:
        speaker, figures = self.line["speaker"], self.match.shown.units.values()
        figure = next((figure for figure in figures if speaker in (figure.id, figure.name)), None)
        name = cards.heading(figure.name if figure else speaker, 620) if speaker else None
        words = Column(name, Text(self.line["text"], 19, width=620, lines=12), gap=2)
        face = cards.face(self.match, figure.id, 96) if figure else None
        return [Panel("bottom", replace(sheet(Row(face, words, gap=14, align=START)), key="space"))]
