"""The screen for when no person has a soldier left, and the computer's sides fight on."""

from asharena.game.battle.screens.base import BattleMenu
from asharena.game.ui.camera.rig import Pose
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.hud.widgets import MIDDLE, Text, Widget
from asharena.game.ui.menu import Entry


class KnockedOut(BattleMenu):
    title = "Out of the battle"
    width = 420
    closes = False

    def preamble(self) -> list[Widget]:
        match = self.match
        left = [side for side in match.scenario.sides if side not in match.out]
        words = f"You have nobody left on the field. {match.field.appearance.side_names(left)} fight on."
        if not all(map(match.view.is_hostile, left)):
            words += " If your allies win, so do you."
        if match.once_out == "skip":
            words = f"The others are fighting it out: phase {match.view.phase} of {match.scenario.phase_limit}."
        return [Text(words, 17, width=self.width, lines=5, align=MIDDLE)]

    def entries(self) -> list[Entry]:
        match = self.match
        skip = Entry("Skip to the result", lambda: setattr(match, "once_out", "skip"))
        return [Entry("Watch the rest", match.watch_the_rest), *([] if match.once_out == "skip" else [skip])]

    def bindings(self) -> list[Binding]:
        return [*super().bindings(), *self.match.menu_bindings()]

    def tick(self) -> None:
        if self.match.once_out == "skip":
            self.match.think()
        self.match.play(0)

    def pose(self) -> Pose:
        return self.match.overhead.pose()
