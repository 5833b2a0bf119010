"""A newcomer who does what the lesson's card says, knowing only what is on the screen."""

import math
import re

from asharena.game.battle.screens.auto_pause import AutoPause
from asharena.game.battle.screens.spectate import Spectate
from asharena.game.schemes.blitz.command_view import CommandView
from asharena.game.schemes.blitz.move_mode import MoveMode
from asharena.game.ui.camera.rig import bearing, turn_between
from asharena.game.ui.menu import Menu
from tests.game.player import KeyboardPlayer, MousePlayer

KEYS = {"Enter": "enter", "Space": "space", "Tab": "tab", "Shift": "shift", "Esc": "escape", "←": "arrow_left"}


class Pupil:
    def task(self):
        """The words in the card's gold box, which come last on it; nothing if there is no card."""
        cards = [leaf for leaf in self.app.canvas.panels.leaves.values() if self._is_card(leaf)]
        return ["", *(part.widget.text for card in cards for part in card.parts if hasattr(part.widget, "text"))][-1]

    def take_lesson(self, watch=lambda: None):
        """Until a menu other than a question comes up. `watch` is called before each thing that it does."""
        for _ in range(400 if self.match.lesson.enemy else 60):
            self.wait(0.5)
            if self.sees("End the phase?"):
                self.choose("End the phase")
            elif isinstance(self.mode, Menu):
                return
            elif isinstance(self.mode, Spectate) and self.match.lesson.enemy and not self.match.hurrying:
                self.key("space")
            elif not self.match.playback.busy or isinstance(self.mode, AutoPause) or self.sees("Continue"):
                watch()
                self.obey(self.task())
        raise AssertionError(f"the lesson never ended, asking {self.task()!r} in {type(self.mode).__name__}")

    def obey(self, task):
        keys = [KEYS.get(cap, cap.lower()) for cap in re.findall(r"\[(.+?)\]", task)]
        if not task:
            self.fight()
        elif re.search("(to|toward|into) the gold ring", task):
            self.go_to(self._mark(), sprint="shift" in keys)
            if "space" in keys and task == self.task():
                self.hold("space", 1)
        elif "old [" in task:
            self.hold(keys[0], 1)
        else:
            self.key(keys[0])

    def fight(self):
        """With no craft at all: each in turn goes forward until it can attack, and does."""
        if isinstance(self.mode, CommandView) and not self.can("Activate"):
            self.use("End phase")
        elif isinstance(self.mode, CommandView):
            self.use("Next soldier")
            self.use("Activate")
        elif isinstance(self.mode, MoveMode):
            me, figures = self.app.field.feet(self.mode.mover), self.match.shown.units.values()
            seen = [
                each.position for each in figures if each.side == "red" and each.presence in ("field", "remembered")
            ]
            self.approach(min(seen, key=lambda at: math.dist(at, me), default=(800, 1500)), lambda: self.can("Attack"))
            for labels in (("Attack", "Attack"), ("Reload",), ("Finish", "Finish")):
                if isinstance(self.mode, MoveMode) and self.can(labels[0]):
                    for label in labels:
                        self.use(label)
                    self.settle()
        else:
            self.key("space")

    def can(self, label):
        return any(binding.label == label and not binding.why_not for binding in self.app.bindings())

    def approach(self, spot, done):
        """Turn toward a spot and hold W, until `done`, or the soldier gets no farther, or the screen changes."""
        drive = self.mode
        while self.mode is drive and not done():
            here = self.app.field.feet(drive.mover)
            while abs(turn := turn_between(drive.yaw, bearing(here, spot))) > 5:
                self.press("arrow_right" if turn > 0 else "arrow_left")
            self.hold("w", 1 if self.match.lesson.enemy else 0.2)
            self.until(lambda: self.mode is not drive or not self.match.playback.busy)
            if math.dist(here, self.app.field.feet(drive.mover)) < 1:
                break

    def _is_card(self, leaf):
        return any(getattr(part.widget, "text", "") == self.match.attempt.title for part in leaf.parts)

    def _mark(self):
        """The centre of the gold ring."""
        return self.match.coach.sketches()[0].key[1][0]


class KeyboardPupil(Pupil, KeyboardPlayer):
    def key(self, key):
        self.press(key)

    def go_to(self, spot, sprint):
        step = self.match.coach.step
        if sprint:
            self.inputs.press("shift")
        self.approach(spot, lambda: self.match.coach.step is not step or math.dist(self._feet(), spot) < 20)
        self.inputs.release("shift")

    def _feet(self):
        return self.app.field.feet(self.match.shown.mover)[:2]


class MousePupil(Pupil, MousePlayer):
    def key(self, key):
        self.click_text(self.inputs.cap(key))

    def go_to(self, spot, sprint):
        while sprint and not self.sees("Gait: sprint"):
            self.key("g")
        drive = self.mode
        self.click(self.pixel_of(*spot))
        self.until(lambda: self.mode is not drive or not (drive.move_input.moving or self.match.playback.busy))
