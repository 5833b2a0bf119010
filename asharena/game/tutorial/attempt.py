"""One attempt at a lesson: what its card and its menus share."""

import re

from asharena.game.battle.match import Match
from asharena.game.ui.controls.bindings import find
from asharena.packs.titles import title_of
from sim.specs.tutorial import KEY_IN_BRACES


class Attempt:
    def __init__(self, match: Match, lesson_id: str) -> None:
        self.match, self.app = match, match.app
        self.lesson_id, self.lesson = lesson_id, match.content.lessons[lesson_id]
        self.title = title_of(match.content.lessons, lesson_id)

    def start_again(self) -> None:
        """A real fight gets other luck; an exercise depends on its own."""
        is_real = self.lesson.enemy and not self.match.scenario.duel
        attempt = self.match.recording.battle.seed - self.lesson.seed + 1 if is_real else 0
        if self.lesson_id in self.app.content.lessons:
            self.app.open_lesson(self.lesson_id, attempt)
        else:
            self.app.open_title()

    def with_keys(self, words: str) -> str:
        """The words, with each `{key}` as the player's own key or button."""
        inputs = self.app.inputs

        def cap(found: re.Match[str]) -> str:
            in_menu = inputs.pad_caps is not None and found[1] not in inputs.pad_caps
            binding = find(self.app.mode.bindings(), found[1]) if in_menu else None
            return f"[{inputs.cap(found[1])}{f' › {binding.label}' if binding and binding.label else ''}]"

        return KEY_IN_BRACES.sub(cap, words)
