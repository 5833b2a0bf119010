"""Setting up a duel from the title menu."""

import random
from dataclasses import replace
from functools import partial

from asharena.game.ui.app import BaseApp
from asharena.game.ui.menu import Entry, Menu, neighbour
from asharena.packs import ContentError
from asharena.packs.duel import SCENARIO, duel_settings
from asharena.packs.titles import title_of
from asharena.records import HUMAN, Recording

SEEDS = 1_000_000


class DuelSetup(Menu):
    title = "A duel"
    width = 440

    def __init__(self, app: BaseApp) -> None:
        super().__init__(app)
        self._sides = app.content.scenarios[SCENARIO].sides
        self._classes = [side.units[0].class_id for side in self._sides.values()]
        self._opponents = [*(name for name, level in app.content.ai_levels.items() if level.name), HUMAN]
        self._opponent = self._opponents[0]

    def entries(self) -> list[Entry]:
        content = self.app.content
        rival = "A friend" if self._opponent == HUMAN else title_of(content.ai_levels, self._opponent)
        return [
            Entry("Fight", self._fight, note="Toe to toe under the rules of Steel. You choose every blow."),
            *(
                Entry(
                    label,
                    value=title_of(content.classes, kind),
                    adjust=partial(self._change_class, place),
                    note=content.classes[kind].description,
                )
                for place, (label, kind) in enumerate(zip(("You", "Your foe"), self._classes, strict=True))
            ),
            Entry("Played by", value=rival, adjust=self._change_opponent, note="A recruit only ever cuts and parries."),
        ]

    def _change_class(self, place: int, step: int) -> None:
        fighters = [name for name, kind in self.app.content.classes.items() if kind.faction]
        self._classes[place] = neighbour(fighters or self._classes, self._classes[place], step)

    def _change_opponent(self, step: int) -> None:
        self._opponent = neighbour(self._opponents, self._opponent, step)

    def _fight(self) -> None:
        source = self.app.source
        try:
            content = (
                replace(
                    source, settings=(*source.settings, *duel_settings(self.app.content, self._classes)), ruleset=None
                )
                .load()
                .content
            )
        except ContentError as error:
            self.app.refuse(str(error).splitlines()[0])
            return
        players = dict(zip(self._sides, (HUMAN, self._opponent), strict=True))
        self.app.open_battle(Recording.start(content, SCENARIO, random.randrange(SEEDS), players))
