"""The moments around the fighting: briefing, dialogue, the curtain between two players, and the result."""

from dataclasses import replace
from typing import TYPE_CHECKING

from asharena.game.controls.bindings import Binding
from asharena.game.controls.camera import Pose
from asharena.game.controls.inputs import Pixel
from asharena.game.hud import cards
from asharena.game.hud.theme import FADED, INK, mix
from asharena.game.hud.widgets import MIDDLE, START, Column, Panel, Row, Rule, Text, Widget, ornament, sheet
from asharena.game.mode import Sketch
from asharena.game.modes.base import BattleMenu, BattleMode, GameMenu
from asharena.game.picture import Event
from asharena.game.review.live import watch_match
from asharena.game.screens.backdrop import parade
from asharena.game.screens.menu import Entry
from asharena.game.screens.saves import Saves
from asharena.game.steel.telling import ringside
from asharena.game.wardrobe import title_of
from asharena.records import Recording
from sim.ai.swordplay import is_duel

if TYPE_CHECKING:
    from asharena.game.match import Match

MOST_FACES = 12
ENDINGS = {
    "rout": "The beaten side has no one left.",
    "kill_leader": "The leader has fallen.",
    "capture": "The camp is taken.",
    "hold": "The camp was held.",
    "reach": "They got through.",
    "survive": "They held out to the end.",
    "phase_limit": "Night falls with the fight undecided.",
    "concede": "The field was conceded.",
}


class Briefing(BattleMenu):
    anchor = "left"
    width = 300
    closes = False

    def __init__(self, match: "Match") -> None:
        super().__init__(match)
        self.title = title_of(match.content.scenarios, match.recording.battle.scenario_id)

    def preamble(self) -> list[Widget]:
        match, view = self.match, self.match.view
        parts: list[Widget] = [Text(match.scenario.description, 17, "italic", width=self.width, lines=12), Rule()]
        for side in (view.side, view.enemy):
            name = match.field.wardrobe.side_name(side) + (" (you)" if match.humans == [side] else "")
            colour = mix(match.field.wardrobe.colours[side], INK, 0.3)
            goals = Text(cards.goals(match, side), 16, width=self.width, lines=4)
            fighters = [unit.id for unit in match.picture.standing() if unit.side == side and is_duel(view)]
            parts += [cards.identity(match, unit, self.width) for unit in fighters] or [
                Column(Text(name, 18, "bold", colour, self.width), goals, gap=0)
            ]
        undecided = "mission has failed" if match.recording.warband else "battle is a draw"
        limit = f"After {match.scenario.phase_limit} phases the {undecided}."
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
        return [*super().bindings(), Binding("escape", "Menu", lambda: self.app.push(GameMenu(self.match)))]

    def sketches(self) -> list[Sketch] | None:
        return [] if is_duel(self.match.view) else None

    def _learn(self) -> None:
        from asharena.game.tutorial.lesson import open_lesson  # a lesson is a battle, and has a briefing

        self.app.prefer(welcomed=True)
        open_lesson(self.app, next(iter(self.app.content.lessons)))

    def pose(self) -> Pose:
        match = self.match
        if is_duel(match.view) and len(pair := match.picture.standing()) == 2:
            return replace(ringside(match.field, pair[0].id, pair[1].id), side=-55)
        return match.overhead.beside(self.width, self.app.canvas)


class Dialogue(BattleMode):
    def __init__(self, match: "Match", line: Event) -> None:
        super().__init__(match)
        self.line = line

    def bindings(self) -> list[Binding]:
        return [Binding("space", "Continue", self.app.pop, also=("enter", "escape"))]

    def click(self, pixel: Pixel) -> None:
        self.app.pop()

    def panels(self) -> list[Panel]:
        speaker, figures = self.line["speaker"], self.match.picture.units.values()
        figure = next((figure for figure in figures if speaker in (figure.id, figure.name)), None)
        name = cards.heading(figure.name if figure else speaker, 620) if speaker else None
        words = Column(name, Text(self.line["text"], 19, width=620, lines=12), gap=2)
        face = cards.face(self.match, figure.id, 96) if figure else None
        return [Panel("bottom", replace(sheet(Row(face, words, gap=14, align=START)), key="space"))]


class Curtain(BattleMenu):
    """Hides the field while two people change places."""

    width = 440
    closes = False
    veils = True

    def __init__(self, match: "Match") -> None:
        super().__init__(match)
        self._side = match.recording.battle.deciding

    def preamble(self) -> list[Widget]:
        wardrobe, colour = self.match.field.wardrobe, self.match.field.wardrobe.colours[self._side]
        words = "You will first see what your soldiers saw of the enemy’s phase."
        if self.match.picture.exchange:
            words = "You have a choice to make in this exchange, and the other player must look away."
        return [
            Text("Hand the screen to", 18, "italic", FADED, align=MIDDLE),
            Text(wardrobe.side_name(self._side), 36, "bold", mix(colour, INK, 0.25), self.width, 2, MIDDLE),
            ornament(colour),
            Text(words, 17, width=self.width, lines=3, align=MIDDLE),
        ]

    def entries(self) -> list[Entry]:
        return [Entry("I am ready", lambda: self.match.hand_over(self._side))]


class Result(BattleMenu):
    """Beside it, the winners cheer if the viewer can see any."""

    anchor = "left"
    width = 460
    note_lines = 1
    closes = False
    in_earnest = True  # whether a win here ends the time of fighting recruits

    def __init__(self, match: "Match") -> None:
        super().__init__(match)
        winners = [figure.id for figure in match.picture.standing() if figure.side == self.victor()]
        hero = match.last_mover if match.last_mover in winners else next(iter(winners), None)
        self._view = replace(parade(match.field, hero), distance=250, side=-62) if hero else None
        for unit in winners:
            match.field.troupe.cheer(unit)
        if self.in_earnest and match.humans == [match.picture.winner] and not self.app.settings.has_won:
            self.app.prefer(has_won=True)

    def victor(self) -> str | None:
        """The side that cheers."""
        return self.match.picture.winner

    def preamble(self) -> list[Widget]:
        match, winner = self.match, self.match.picture.winner
        wardrobe = match.field.wardrobe
        verdict = f"Victory for {wardrobe.side_name(winner)}" if winner else "A draw"
        if winner and len(match.humans) == 1:
            verdict = "Victory" if winner in match.humans else "Defeat"
        colour = mix(wardrobe.colours[winner], INK, 0.25) if winner else INK
        return [
            Text(verdict, 46, "bold", colour, self.width, 2, MIDDLE),
            Text(ENDINGS.get(match.picture.reason, ""), 17, "italic", FADED, self.width, 3, MIDDLE),
            ornament(colour),
            *(self.roll(side) for side in match.scenario.sides),
            cards.fact("Phases fought", str(match.picture.phase), self.width),
            Rule(),
        ]

    def entries(self) -> list[Entry]:
        app = self.app
        return [
            Entry("Fight again", self._restart, note="The same battle, with other luck."),
            Entry("Watch the replay", lambda: watch_match(self.match), note="From either side, or seeing all."),
            Entry("Save the recording", self.match.save),
            Entry("Load", lambda: app.push(Saves(app))),
            Entry("Title menu", self._leave),
        ]

    def sketches(self) -> list[Sketch]:
        return []

    def pose(self) -> Pose:
        return self._view or self.match.overhead.beside(self.width, self.app.canvas)

    def roll(self, side: str) -> Widget:
        """The losses and faces of those of a side who took the field. The fallen are faint."""
        match = self.match
        came = {event["unit"] for event in match.recording.events if event["event"] == "arrive"}
        ours = [figure for figure in match.picture.units.values() if figure.side == side and figure.id in came]
        losses = f"{sum(figure.presence == 'fallen' for figure in ours)} of {len(ours)} fallen"
        faces = [cards.face(match, figure.id, 33, figure.presence == "fallen") for figure in ours[:MOST_FACES]]
        return Column(cards.fact(match.field.wardrobe.side_name(side), losses, self.width), Row(*faces, gap=3), gap=2)

    def _leave(self) -> None:
        self.match.autosave()
        self.app.open_title()

    def _restart(self) -> None:
        old = self.match.recording
        new = Recording.start(old.battle.content, old.battle.scenario_id, old.battle.seed + 1, old.players)
        new.practice, new.warband = old.practice, old.warband
        self.app.open_battle(new)
