"""The title menu."""

import math
from dataclasses import replace
from functools import partial

from asharena.game.campaign.start_menu import Campaigns
from asharena.game.menus.backdrop import group_pose
from asharena.game.menus.plan import FIRST_OPPONENT, Plan, offered
from asharena.game.menus.preferences import Preferences
from asharena.game.menus.saves import Saves, can_go_on, describe, every_save, load
from asharena.game.menus.setup import SetupMenu, begin
from asharena.game.steel.duel_setup import DuelSetup
from asharena.game.tutorial.menus import Lessons
from asharena.game.ui.app import BaseApp
from asharena.game.ui.camera.rig import Pose
from asharena.game.ui.hud.widgets import Widget
from asharena.game.ui.menu import MOTTO, Entry, Menu, logo
from asharena.packs.duel import SCENARIO as DUEL
from asharena.packs.titles import title_of


class Title(Menu):
    anchor = "left"
    width = 330
    note_lines = 2
    closes = False

    def __init__(self, app: BaseApp) -> None:
        super().__init__(app)
        self._seconds = 0.0
        saves = every_save(app.content)
        self._latest = next(filter(can_go_on, saves), None)
        self.content_changed()
        if not self._latest and app.content.lessons and app.content.lessons.keys() <= set(app.settings.lessons_done):
            self.focus = 1  # past the tutorial

    def preamble(self) -> list[Widget]:
        return logo(MOTTO)

    def entries(self) -> list[Entry]:
        app = self.app
        latest = self._latest if self._latest and self._latest.path.exists() else None  # it may have been deleted
        duel = Entry("Duel", lambda: app.push(DuelSetup(app)), note="One against one with pools of dice, blow by blow.")
        campaign = Entry("Campaign", lambda: app.push(Campaigns(app)), note="Lead one warband through a story.")
        enemy = self._plan.scenario.enemies_of(self._plan.side)[0]
        opponent = title_of(app.content.ai_levels, self._plan.players[enemy]).lower()
        tutorial = Entry("Tutorial", lambda: app.push(Lessons(app)), note="Short lessons, and a first battle.")
        return [
            *([Entry("Continue", partial(load, app, latest.path), note=describe(latest))] if latest else []),
            *([tutorial] if app.content.lessons else []),
            *([campaign] if app.content.campaigns else []),
            Entry("Quick battle", self._quick, note=f"Straight into a fight against the computer, as a {opponent}."),
            Entry("Practice", self._practise, note="A fight in which you may rewind to any point and try again."),
            *([duel] if DUEL in app.content.scenarios else []),
            Entry("Set up a battle", self._set_up, note="Choose the field, the rules, the squads and who plays them."),
            Entry("Load", lambda: app.push(Saves(app)), note="Play on from a saved battle, or watch its replay."),
            Entry("Settings", lambda: app.push(Preferences(app)), note="Sound, picture, text size, keys and gamepad."),
            Entry("Quit", app.quit),
        ]

    def content_changed(self) -> None:
        self._plan = Plan(self.app.content, offered(self.app.content)[0])
        self._view = group_pose(self.app, self._plan)
        if not self.app.settings.has_won and FIRST_OPPONENT in self.app.content.ai_levels:
            self._plan.players |= dict.fromkeys(self._plan.scenario.enemies_of(self._plan.side), FIRST_OPPONENT)

    def frame(self, dt: float) -> None:
        self._seconds += 0 if self.app.settings.reduced_motion else dt

    def pose(self) -> Pose:
        return replace(self._view, yaw=self._view.yaw + 5 * math.sin(self._seconds / 9))

    def _quick(self) -> None:
        begin(self.app, self._plan)

    def _practise(self) -> None:
        self._plan.practice = True
        self._quick()

    def _set_up(self) -> None:
        self.app.switch(SetupMenu(self.app, self._plan))
