"""Whatever is pressed and clicked, in whatever order, the game neither fails nor gets stuck."""

import random

import pytest

from asharena.game.battle.screens.result import Result
from asharena.records import Recording
from tests.game.player import FRAME

STRAY_KEYS = ["mouse1", "mouse1", "mouse3", "wheel_up", "wheel_down", "f5", "1", "2", "tab", "escape", "space"]
LEAVING = {"Quit", "Title menu", "Concede", "Settings", "Leave the tutorial"}


def fumble(player, dice):
    app = player.app
    if not LEAVING.isdisjoint(player.texts()) and not isinstance(player.mode, Result):
        player.press("escape")
    elif dice.random() < 0.25:
        app.inputs.point(tuple(dice.uniform(0, size) for size in app.canvas.size))
        player.press(dice.choice(STRAY_KEYS))
    else:
        keys = [binding.key for binding in app.bindings() if binding.label and not binding.why_not]
        key = dice.choice([*keys, "w", "w", "f", "enter"])
        player.hold(key, dice.choice([1, 1, 20 if key == "w" else 4]) * FRAME)


@pytest.mark.parametrize(("scenario", "enemy", "seed"), [("arena", "veteran", 1), ("yard", "human", 2)])
def test_random_input(player, content, scenario, enemy, seed):
    dice = random.Random(seed)
    player.start(Recording.start(content, scenario, seed, {list(content.scenarios[scenario].sides)[1]: enemy}))
    for _ in range(120):
        if isinstance(player.mode, Result):
            break
        fumble(player, dice)
        assert "bar" in player.app.canvas.panels.leaves
    assert player.events("move") and player.events("end_activation")


@pytest.mark.parametrize("lesson", ["review", "bait"])
def test_random_input_in_a_lesson(player, lesson):
    dice = random.Random(lesson)
    player.app.open_lesson(lesson)
    player.settle()
    for _ in range(80):
        fumble(player, dice)
        assert "bar" in player.app.canvas.panels.leaves
    assert player.match.recording.commands
