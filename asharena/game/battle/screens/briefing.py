"""The screen before a battle: the scenario, and what each side must do to win."""

from dataclasses import replace

from asharena.game.battle import cards
from asharena.game.battle.display.closeups import side_view
from asharena.game.battle.match import Match
from asharena.game.battle.screens.base import BattleMenu
from asharena.game.battle.sky_words import sky_words
from asharena.game.scene.sketch import Sketch
from asharena.game.ui.camera.rig import Pose
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.hud.widgets import Column, Rule, Text, Widget
from asharena.game.ui.menu import Entry
from asharena.packs.titles import title_of


class Briefing(BattleMenu):
    anchor = "left"
    width = 300
    closes = False

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.title = title_of(match.content.scenarios, match.recording.battle.scenario_id)

    def preamble(self) -> list[Widget]:
        match, view = self.match, self.match.view
        parts: list[Widget] = [Text(match.scenario.description, 17, "italic", width=self.width, lines=12), Rule()]
        if words := sky_words(match):
            parts.insert(1, cards.note(words, self.width, 6))
        appearance = match.field.appearance
        if appearance.has_many_sides:
            parts.append(cards.teams_row(appearance))
        for side in match.scenario.sides if appearance.has_many_sides else (view.side, *view.enemies):
            goals = Text(cards.goals(match, side), 16, width=self.width, lines=4)
            fighters = [unit.id for unit in match.shown.standing() if unit.side == side and match.combat.is_duel]
            parts += [cards.identity(match, unit, self.width) for unit in fighters] or [
                Column(cards.side_heading(appearance, side, 18, self.width, match.relation(side)), goals, gap=0)
            ]
        undecided = "mission has failed" if match.recording.warband else "battle is a draw"
        limit = f"After {match.scenario.phase_limit} phases the {undecided}, unless a side has won."
        if match.recording.practice:
            rewind = f"This is practice: {self.app.inputs.cap('k')} rewinds to any point, to play on from there."
            parts.append(Text(rewind, 16, "bold", width=self.width, lines=3))
        return [*parts, cards.note(limit, self.width)]

    def entries(self) -> list[Entry]:
        app, fight = self.app, Entry("To battle", self.back)
        if app.settings.welcomed or app.settings.lessons_done or not app.content.lessons:
            return [fight]
        return [fight, Entry("New here? Learn to play", self._learn)]

    def bindings(self) -> list[Binding]:
        return [*super().bindings(), Binding("escape", "Menu", self.match.open_menu)]

    def sketches(self) -> list[Sketch] | None:
        return [] if self.match.combat.is_duel else None

    def _learn(self) -> None:
        self.app.prefer(welcomed=True)
        self.app.open_lesson(next(iter(self.app.content.lessons)))

    def pose(self) -> Pose:
        match = self.match
        if match.combat.is_duel and len(pair := match.shown.standing()) == 2:
            return replace(side_view(match.field, pair[0].id, pair[1].id), side=-55)
        return match.overhead.beside(self.width, self.app.canvas)
