"""A battle that is a lesson, and the screen at its end."""

from asharena.game.battle.pausing import PauseFilter
from asharena.game.battle.screens.result import Result
from asharena.game.flow.played_match import PlayedMatch
from asharena.game.tutorial.attempt import Attempt
from asharena.game.tutorial.coach import Coach
from asharena.game.tutorial.menus import next_lesson_entry
from asharena.game.ui.app import BaseApp
from asharena.game.ui.hud.theme import FADED
from asharena.game.ui.hud.widgets import MIDDLE, Text, Widget
from asharena.game.ui.menu import Entry
from asharena.game.ui.mode import Mode
from asharena.game.ui.settings import Settings
from asharena.records import HUMAN, Recording
from sim.specs.content import Content

STAND_IN = "recruit"  # answers for an enemy that only reacts, and plays it if the battle is saved and loaded


def start_recording(content: Content, lesson_id: str, attempt: int) -> Recording:
    lesson = content.lessons[lesson_id]
    sides = content.scenarios[lesson.scenario].sides
    players = dict.fromkeys(sides, lesson.enemy or STAND_IN) | {lesson.side or next(iter(sides)): HUMAN}
    return Recording.start(content, lesson.scenario, lesson.seed + attempt, players)


class LessonMatch(PlayedMatch):
    def __init__(self, app: BaseApp, recording: Recording, lesson_id: str) -> None:
        super().__init__(app, recording)
        self.attempt = Attempt(self, lesson_id)
        self.lesson = self.attempt.lesson
        self.pauses = PauseFilter(Settings(pause=self.lesson.pause))
        self.coach = Coach(self.attempt)
        self.overlays.append(self.coach)

    def start(self, shown: int | None = None) -> None:
        super().start(shown)
        if not self.recording.commands:
            self.app.pop(down_to=1)  # the steps are its briefing

    def think(self) -> None:
        battle, nothing = self.recording.battle, self.scheme.pass_command()
        if self.lesson.enemy or battle.deciding in self.humans or battle.why_not(nothing):
            super().think()
        else:
            self.send(nothing)

    def autosave(self, quietly: bool = False) -> bool:
        """An exercise is not kept, nor is a fight whose last step is done."""
        if self.coach.step is None and not self.recording.battle.over:
            self.saves.autosave_file.discard()
            return True
        return super().autosave(quietly) if self.lesson.enemy else True

    def due(self) -> type[Mode] | None:
        done = self.coach.step is None or self.recording.battle.over
        return LessonEnd if done and not self.playback.busy else super().due()


class LessonEnd(Result):
    """A lesson is passed by its last step, or by winning its battle."""

    note_lines = 2
    counts_as_win = False

    def __init__(self, match: LessonMatch) -> None:
        super().__init__(match)
        self._match, battle, settings = match, match.recording.battle, match.app.settings
        self._won = match.humans[0] in battle.winners
        self._passed = self._won or not battle.over
        self.title = "Victory" if self._won and match.lesson.enemy else "Well done" if self._passed else "Not this time"
        if self._passed:
            self.app.prefer(lessons_done=list(dict.fromkeys([*settings.lessons_done, match.attempt.lesson_id])))

    def victors(self) -> tuple[str, ...]:
        return super().victors() if self.match.shown.over else (self.match.viewer,)

    def preamble(self) -> list[Widget]:
        match = self._match
        words = match.lesson.summary if self._passed else "The replay shows every shot, and why it was fired."
        return [
            Text(match.attempt.title, 16, "italic", FADED, self.width, align=MIDDLE),
            Text(match.attempt.with_keys(words), 17, width=self.width, lines=8, align=MIDDLE),
            *(self.roll(side) for side in match.scenario.sides if match.shown.over),
        ]

    def entries(self) -> list[Entry]:
        match = self._match
        again = Entry("Play it again" if self._passed else "Try again", match.attempt.start_again)
        title = Entry("Title menu", self.app.open_title, note="The campaign and quick battles are there.")
        onward = next_lesson_entry(self.app, match.attempt.lesson_id, "Next" if self._passed else "Skip to")
        replay = [Entry("Watch the replay", match.open_replay)] if match.recording.battle.over else []
        if not self._passed:
            return [again, *replay, *onward, title]
        return [*onward, again, *replay, title] if onward else [title, again, *replay]
