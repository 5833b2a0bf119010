"""Players who work the game through its input layer alone, going by what is on the screen."""

import math

from asharena.game.battle.screens.auto_pause import AutoPause
from asharena.game.schemes.blitz.command_view import CommandView
from asharena.game.schemes.blitz.move_mode import MoveMode
from asharena.game.ui.camera.rig import bearing, turn_between
from asharena.game.ui.controls.inputs import LEFT
from asharena.game.ui.hud.widgets import Text

FRAME = 1 / 15


class Player:
    def __init__(self, app):
        self.app = app
        self.inputs = app.inputs

    @property
    def match(self):
        return self.app.match

    @property
    def mode(self):
        return self.app.mode

    def commands(self, kind):
        return [command for command in self.match.recording.commands if isinstance(command, kind)]

    def events(self, name):
        return [event for event in self.match.recording.events if event["event"] == name]

    def wait(self, seconds=FRAME):
        for _ in range(round(seconds / FRAME)):
            self.app.step(FRAME)

    def until(self, condition, seconds=60):
        """Wait for a mode of this type, or for a function to be true. Returns how many seconds it took."""
        met = (lambda: isinstance(self.mode, condition)) if isinstance(condition, type) else condition
        for frame in range(round(seconds / FRAME)):
            if met():
                return frame * FRAME
            self.wait()
        raise AssertionError(f"still in {type(self.mode).__name__}, showing {self.texts()}")

    def settle(self):
        """Wait, through any auto-pause, until the picture has caught up and the soldier stands."""

        def still():
            if isinstance(self.mode, AutoPause):
                self.wait(0.4)
                self.use("Continue")
            walking = isinstance(self.mode, MoveMode) and self.mode.move_input.moving
            return not walking and not self.match.playback.busy

        self.wait()
        self.until(still)

    def press(self, *keys):
        for key in keys:
            self.inputs.tap(key)
            self.wait()

    def hold(self, key, seconds):
        self.inputs.press(key)
        self.wait(seconds)
        self.inputs.release(key)
        self.wait()

    def labels(self):
        """Every text on a panel, with its place in points. The key bar comes first."""
        leaves = sorted(self.app.canvas.panels.leaves.items(), key=lambda item: item[0] != "bar")
        return [(part.widget.text, part.rect) for _, leaf in leaves for part in leaf.placed() if is_text(part)]

    def texts(self):
        return [text for text, _ in self.labels()]

    def sees(self, words):
        return any(words in text for text in self.texts())

    def click(self, pixel):
        self.inputs.point(tuple(pixel))
        self.wait()
        self.press(LEFT)

    def click_text(self, words, in_bar=True):
        floor = math.inf if in_bar else self.app.canvas.floor
        places = [rect for text, rect in self.labels() if text == words and rect.y < floor]
        assert places, f"{words!r} is not among {self.texts()}"
        self.click([part * self.app.canvas.scale for part in places[0].centre])

    def pixel_of(self, x, y, height=0):
        """Where a point above the ground is drawn, once the camera has come to rest."""
        self.wait(1.2)
        field = self.app.field
        pixel = field.rig.project((x, y, field.stage.height_at(x, y) + height))
        assert all(0 < at < size for at, size in zip(pixel, self.app.canvas.size, strict=True))
        assert not self.app.canvas.covers(pixel)
        return pixel

    def click_unit(self, unit):
        self.click(self.pixel_of(*self.app.field.feet(unit)[:2], height=40))

    def start(self, recording):
        """Open a new battle, and go on to its first decision."""
        self.app.open_battle(recording)
        self.wait()
        self.choose("To battle")
        self.until(CommandView)
        self.wait()

    def activate(self, unit):
        self.select(unit)
        self.use("Activate")
        self.until(MoveMode)
        self.settle()

    def finish(self):
        self.use("Finish")
        self.use("Finish")
        self.settle()

    def end_phase(self):
        self.use("End phase")
        if self.sees("End the phase?"):
            self.choose("End the phase")


class KeyboardPlayer(Player):
    def use(self, label):
        """Press the key that the key bar gives for this."""
        assert label in self.texts()
        self.press(next(binding.key for binding in self.mode.bindings() if binding.label == label))

    def choose(self, label):
        """Choose an entry of a menu."""
        self._focus(label)
        self.press("enter")

    def adjust(self, label):
        """Step a setting of a menu to its next value."""
        self._focus(label)
        self.press("arrow_right")

    def select(self, unit):
        self._cycle("tab", lambda: self.mode.selected == unit)

    def pick_unit(self, unit):
        self._cycle("tab", lambda: self.mode.target == unit)
        self.press("enter")

    def pick_spot(self, spot):
        for _ in range(400):
            if math.dist(self.mode.cursor[:2], spot) < 12:
                self.press("enter")
                return
            turn = turn_between(self.mode.pose().yaw, bearing(self.mode.cursor, spot))
            self.press("wdsa"[round(turn / 90) % 4])
        raise AssertionError("the cursor never got there")

    def pick_style(self, label):
        self._cycle("arrow_down", lambda: self.texts().count(label) == 2)  # in the list, and on the button

    def _focus(self, label):
        self._cycle("arrow_down", lambda: self.mode.entries()[self.mode.focus].label == label)

    def _cycle(self, key, arrived):
        for _ in range(40):
            if arrived():
                return
            self.press(key)
        raise AssertionError(f"never got there, among {self.texts()}")


class MousePlayer(Player):
    def use(self, label):
        self.click_text(label)

    def choose(self, label):
        self._scroll_to(label)
        self.click_text(label, in_bar=False)

    def adjust(self, label):
        self._scroll_to(label)
        row = next(rect for text, rect in self.labels() if text == label)
        arrow = next(rect for text, rect in self.labels() if text == "›" and abs(rect.centre[1] - row.centre[1]) < 8)
        self.click([part * self.app.canvas.scale for part in arrow.centre])

    def select(self, unit):
        if self.mode.selected != unit:
            self.click_unit(unit)

    def pick_unit(self, unit):
        self.click_unit(unit)

    def pick_spot(self, spot):
        self.click(self.pixel_of(*spot))

    def pick_style(self, label):
        place = min((rect for text, rect in self.labels() if text == label), key=lambda rect: rect.x)
        self.click([part * self.app.canvas.scale for part in place.centre])

    def _scroll_to(self, label):
        for _ in range(5):
            if label not in self.texts():
                self.click_text("▼")


def is_text(part):
    return isinstance(part.widget, Text)
