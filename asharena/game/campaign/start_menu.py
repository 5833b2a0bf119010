"""The title menu's way into a campaign."""

import random
from functools import partial

from asharena.game.campaign.camp_menu import enter_camp, opponent_entry
from asharena.game.campaign.deployment import leave_for_mission
from asharena.game.menus.plan import FIRST_OPPONENT
from asharena.game.menus.saves import Saves, describe, every_save, load
from asharena.game.menus.setup import SEEDS
from asharena.game.ui.app import BaseApp
from asharena.game.ui.menu import Entry, Menu, neighbour
from asharena.packs.titles import title_of
from asharena.records import SaveEntry
from asharena.warband import Warband


class Campaigns(Menu):
    title = "Campaign"
    anchor = "left"
    width = 440
    note_lines = 4

    def __init__(self, app: BaseApp) -> None:
        super().__init__(app)
        self._campaign = list(app.content.campaigns)[-1]  # a pack's own comes after the built-in one
        is_new = not app.settings.has_won and FIRST_OPPONENT in app.content.ai_levels
        self._opponent = FIRST_OPPONENT if is_new else None
        self._saves = [
            save
            for save in every_save(app.content)
            if not save.problem and (not isinstance(save, SaveEntry) or (save.summary and save.summary.mission))
        ]

    def entries(self) -> list[Entry]:
        app, campaigns = self.app, self.app.content.campaigns
        spec, name = campaigns[self._campaign], title_of(campaigns, self._campaign)
        which = Entry("Story", None, name, self._step, spec.description)
        return [
            *(Entry("Continue", partial(load, app, save.path), note=describe(save)) for save in self._saves[:1]),
            Entry("New campaign", self._begin, note=f"{name}. {spec.description}"),
            *([which] if len(campaigns) > 1 else []),
            opponent_entry(app.content, self._opponent or spec.opponent, partial(setattr, self, "_opponent")),
            Entry("Load", lambda: app.push(Saves(app))),
            Entry("Back", self.back),
        ]

    def _step(self, step: int) -> None:
        self._campaign = neighbour(list(self.app.content.campaigns), self._campaign, step)

    def _begin(self) -> None:
        warband = Warband.found(self.app.content, self._campaign, random.randrange(SEEDS), self._opponent)
        leave_for_mission(enter_camp(self.app, warband))
