"""A battle that is a lesson."""

from functools import partial
from typing import TYPE_CHECKING

from asharena.game.match import Match
from asharena.game.mode import Mode
from asharena.game.modes.pause import PausePolicy
from asharena.game.settings import Settings
from asharena.game.tutorial.coach import Coach
from asharena.game.tutorial.menus import LessonEnd
from asharena.game.wardrobe import title_of
from asharena.records import HUMAN, Recording
from sim.commands import EndPhase

if TYPE_CHECKING:
    from asharena.game.app import App

STAND_IN = "recruit"  # answers for an enemy that only reacts, and plays it if the battle is saved and loaded


def open_lesson(app: "App", lesson_id: str, attempt: int = 0) -> None:
    lesson = app.content.lessons[lesson_id]
    sides = app.content.scenarios[lesson.scenario].sides
    players = dict.fromkeys(sides, lesson.enemy or STAND_IN) | {lesson.side or next(iter(sides)): HUMAN}
    recording = Recording.start(app.content, lesson.scenario, lesson.seed + attempt, players)
    app.open_battle(recording, partial(LessonMatch, lesson_id=lesson_id))


class LessonMatch(Match):
    def __init__(self, app: "App", recording: Recording, lesson_id: str) -> None:
        super().__init__(app, recording)
        self.lesson_id, self.lesson = lesson_id, self.content.lessons[lesson_id]
        self.title = title_of(self.content.lessons, lesson_id)
        self.pauses = PausePolicy(Settings(pause=self.lesson.pause))
        self.coach = Coach(self)
        self.overlays.append(self.coach)

    def start(self, shown: int | None = None) -> None:
        super().start(shown)
        if not self.recording.commands:
            self.app.pop(down_to=1)  # the steps are its briefing

    def start_again(self) -> None:
        """A real fight gets other luck; an exercise depends on its own."""
        is_real = self.lesson.enemy and not self.scenario.duel
        attempt = self.recording.battle.seed - self.lesson.seed + 1 if is_real else 0
        if self.lesson_id in self.app.content.lessons:
            open_lesson(self.app, self.lesson_id, attempt)
        else:
            self.app.open_title()

    def think(self) -> None:
        battle = self.recording.battle
        if self.lesson.enemy or battle.deciding in self.humans or battle.why_not(EndPhase()):
            super().think()
        else:
            self.send(EndPhase())

    def autosave(self, quietly: bool = False) -> bool:
        """An exercise is not kept, nor is a fight whose last step is done."""
        if self.coach.step is None and not self.recording.battle.over:
            self.autosave_file.discard()
            return True
        return super().autosave(quietly) if self.lesson.enemy else True

    def due(self) -> type[Mode] | None:
        done = self.coach.step is None or self.recording.battle.over
        return LessonEnd if done and not self.playback.busy else super().due()
