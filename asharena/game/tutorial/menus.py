"""The menus around the lessons."""

from collections.abc import Callable
from functools import partial

from asharena.game.tutorial.attempt import Attempt
from asharena.game.ui.app import BaseApp
from asharena.game.ui.hud.widgets import MIDDLE, Text, Widget
from asharena.game.ui.menu import Entry, Menu, logo
from asharena.packs.titles import title_of

PUT_BACK = "Everyone is put back as they were when the step began."


def next_lesson_entry(app: BaseApp, lesson_id: str, verb: str) -> list[Entry]:
    """The entry for the lesson after this one, if there is one."""
    names = list(app.content.lessons)
    later = names[names.index(lesson_id) + 1 :] if lesson_id in names else []
    return [
        Entry(
            f"{verb}: {title_of(app.content.lessons, name)}",
            partial(app.open_lesson, name),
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
        return [*logo("Welcome"), Text(words, 17, width=self.width, lines=4, align=MIDDLE)]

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
        self.app.open_lesson(next(iter(self.app.content.lessons)))


class Lessons(Menu):
    title = "Tutorial"
    width = 460
    note_lines = 2

    def __init__(self, app: BaseApp) -> None:
        super().__init__(app)
        undone = (index for index, name in enumerate(app.content.lessons) if name not in app.settings.lessons_done)
        self.focus = next(undone, 0)

    def entries(self) -> list[Entry]:
        app, lessons = self.app, self.app.content.lessons
        return [
            *(
                Entry(
                    title_of(lessons, name),
                    partial(app.open_lesson, name),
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

    def __init__(self, attempt: Attempt, try_again: Callable[[], None]) -> None:
        super().__init__(attempt.app)
        self._attempt, self._try_again = attempt, try_again

    def entries(self) -> list[Entry]:
        return [
            Entry("Go back to the start of this step", self._try_again, note=PUT_BACK),
            Entry("Start the lesson again", self._attempt.start_again),
            *next_lesson_entry(self.app, self._attempt.lesson_id, "Skip to"),
            Entry("Leave the tutorial", self._leave),
            Entry("Play on", self.back),
        ]

    def _leave(self) -> None:
        self._attempt.match.autosave()
        self.app.open_title()


class RetryPrompt(Help):
    title = "Not quite"
    closes = False

    def __init__(self, attempt: Attempt, try_again: Callable[[], None], words: str) -> None:
        super().__init__(attempt, try_again)
        self._words = words

    def preamble(self) -> list[Widget]:
        return [Text(self._attempt.with_keys(self._words), 17, width=self.width, lines=6, align=MIDDLE)]

    def entries(self) -> list[Entry]:
        _, *others, _ = super().entries()
        return [Entry("Try that again", self._try_again, note=PUT_BACK), *others]
