"""The menus around the lessons."""

from functools import partial
from typing import TYPE_CHECKING

from asharena.game.hud.theme import FADED
from asharena.game.hud.widgets import MIDDLE, Text, Widget
from asharena.game.modes.interludes import Result
from asharena.game.review.live import watch_match
from asharena.game.screens.menu import Entry, Menu, masthead
from asharena.game.wardrobe import title_of

if TYPE_CHECKING:
    from asharena.game.app import App
    from asharena.game.tutorial.lesson import LessonMatch

PUT_BACK = "Everyone is put back as they were when the step began."


def _open(app: "App", lesson_id: str) -> None:
    from asharena.game.tutorial.lesson import open_lesson  # a lesson needs these menus too

    open_lesson(app, lesson_id)


def _onward(app: "App", lesson_id: str, verb: str) -> list[Entry]:
    """The entry for the lesson after this one, if there is one."""
    names = list(app.content.lessons)
    later = names[names.index(lesson_id) + 1 :] if lesson_id in names else []
    return [
        Entry(
            f"{verb}: {title_of(app.content.lessons, name)}",
            partial(_open, app, name),
            note=app.content.lessons[name].description,
        )
        for name in later[:1]
    ]


class Welcome(Menu):
    """Shown once, at the first start."""

    width = 360
    note_lines = 1

    def preamble(self) -> list[Widget]:
        words = "Here the enemy shoots while you move. A few short lessons show you how to get past, and how to win."
        return [*masthead("Welcome"), Text(words, 17, width=self.width, lines=4, align=MIDDLE)]

    def entries(self) -> list[Entry]:
        return [
            Entry("Learn to play", self._learn, note="Each lesson takes a minute or two."),
            Entry("Not now", self.back, note="The tutorial stays in the title menu."),
        ]

    def back(self) -> None:
        self.app.prefer(welcomed=True)
        super().back()

    def _learn(self) -> None:
        self.back()
        _open(self.app, next(iter(self.app.content.lessons)))


class Lessons(Menu):
    title = "Tutorial"
    width = 460
    note_lines = 2

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        undone = (index for index, name in enumerate(app.content.lessons) if name not in app.settings.lessons_done)
        self.focus = next(undone, 0)

    def entries(self) -> list[Entry]:
        app, lessons = self.app, self.app.content.lessons
        return [
            *(
                Entry(
                    title_of(lessons, name),
                    partial(_open, app, name),
                    "done" if name in app.settings.lessons_done else " ",
                    note=lesson.description,
                )
                for name, lesson in lessons.items()
            ),
            Entry("Back", self.back),
        ]


class Help(Menu):
    title = "Stuck?"
    anchor = "right"
    width = 380
    note_lines = 2

    def __init__(self, match: "LessonMatch") -> None:
        super().__init__(match.app)
        self._match = match

    def entries(self) -> list[Entry]:
        match = self._match
        return [
            Entry("Go back to the start of this step", match.coach.try_again, note=PUT_BACK),
            Entry("Start the lesson again", match.start_again),
            *_onward(self.app, match.lesson_id, "Skip to"),
            Entry("Leave the tutorial", self._leave),
            Entry("Play on", self.back),
        ]

    def _leave(self) -> None:
        self._match.autosave()
        self.app.open_title()


class Setback(Help):
    title = "Not quite"
    closes = False

    def __init__(self, match: "LessonMatch", words: str) -> None:
        super().__init__(match)
        self._words = words

    def preamble(self) -> list[Widget]:
        return [Text(self._match.coach.with_keys(self._words), 17, width=self.width, lines=6, align=MIDDLE)]

    def entries(self) -> list[Entry]:
        _, *others, _ = super().entries()
        return [Entry("Try that again", self._match.coach.try_again, note=PUT_BACK), *others]


class LessonEnd(Result):
    """A lesson is passed by its last step, or by winning its battle."""

    note_lines = 2
    in_earnest = False

    def __init__(self, match: "LessonMatch") -> None:
        super().__init__(match)
        self._match, battle, settings = match, match.recording.battle, match.app.settings
        self._won = battle.winner == match.viewer
        self._passed = self._won or not battle.over
        self.title = "Victory" if self._won and match.lesson.enemy else "Well done" if self._passed else "Not this time"
        if self._passed:
            self.app.prefer(lessons_done=list(dict.fromkeys([*settings.lessons_done, match.lesson_id])))

    def victor(self) -> str | None:
        return super().victor() if self.match.picture.over else self.match.viewer

    def preamble(self) -> list[Widget]:
        match = self._match
        words = match.lesson.summary if self._passed else "The replay shows every shot, and why it was fired."
        return [
            Text(match.title, 16, "italic", FADED, self.width, align=MIDDLE),
            Text(match.coach.with_keys(words), 17, width=self.width, lines=8, align=MIDDLE),
            *(self.roll(side) for side in match.scenario.sides if match.picture.over),
        ]

    def entries(self) -> list[Entry]:
        match = self._match
        again = Entry("Play it again" if self._passed else "Try again", match.start_again)
        title = Entry("Title menu", self.app.open_title, note="The campaign and quick battles are there.")
        onward = _onward(self.app, match.lesson_id, "Next" if self._passed else "Skip to")
        replay = [Entry("Watch the replay", lambda: watch_match(match))] if match.recording.battle.over else []
        if not self._passed:
            return [again, *replay, *onward, title]
        return [*onward, again, *replay, title] if onward else [title, again, *replay]
