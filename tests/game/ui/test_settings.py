"""Settings, the player's own keys, and the gamepad."""

import json
import math
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from asharena.game.schemes.blitz.command_view import CommandView
from asharena.game.schemes.blitz.move_mode import MoveMode
from asharena.game.schemes.blitz.targeting import Targeting
from asharena.game.ui.controls import keymap
from asharena.game.ui.controls.gamepads import Gamepads, find_pads
from asharena.game.ui.settings import Settings
from sim.commands import Attack, EndPhase, HoldFire, Step, Wait
from tests.game.pad_player import PadPlayer
from tests.game.shell.test_layout import assert_tidy
from tests.game.yard import yard

SAMPLE = Path(__file__).parents[2] / "data" / "settings-1.json"


def test_every_setting_persists(either):
    either.app.open_title()
    either.wait()
    either.choose("Settings")
    for label in (
        "Auto-pause",
        "Volume",
        "Colour-blind sides",
        "Reduced motion",
        "Picture quality",
        "Window",
        "Text size",
    ):
        either.adjust(label)
    either.choose("Controls")
    for label in ("Mouse turns the view", "Mouse speed", "Mouse up and down", "Gamepad"):
        either.adjust(label)
    chosen = json.loads(SAMPLE.read_text()) | {"volume": 0.9, "text_size": 1.15, "keys": {}}
    assert Settings.load() == (Settings(**chosen), None)
    assert_tidy(either)
    either.choose("Keys")
    assert_tidy(either)


def test_the_first_format_still_loads():
    Settings().save()
    shutil.copy(SAMPLE, Settings.path())
    settings, problem = Settings.load()
    assert problem is None
    assert settings.model_dump().items() >= json.loads(SAMPLE.read_text()).items()


@pytest.mark.parametrize(
    ("text", "pause", "named"),
    [
        ('{"pause": "never", "mouse_speed": "fast"}', "never", "mouse_speed"),
        ('{"pause": "never", "keys": {"w": "f"}}', "never", "keys"),
        ('{"keys": {"escape": "f", "f": "escape"}}', "new_shooter", "keys"),
        ("[1", "new_shooter", "could not be read"),
    ],
)
def test_damaged_settings_are_named_and_the_rest_kept(text, pause, named):
    Settings().save()
    Settings.path().write_text(text, encoding="utf-8-sig")
    settings, problem = Settings.load()
    assert settings == Settings(pause=pause) and named in problem


def test_a_newer_versions_settings_are_left_as_they_are(player):
    Settings().save()
    Settings.path().write_text(newer := '{"version": 2, "volume": 0.1}')
    assert "newer Asharena" in Settings.load()[1]
    player.app.prefer(volume=0.5)
    assert "newer Asharena" in player.app.notice and Settings.path().read_text() == newer


def test_unreadable_settings_are_kept_when_they_are_replaced():
    Settings().save()
    Settings.path().write_text(typed := '{"volume": 0.1,\n}')
    assert "a stray comma before line 2, column 1" in Settings.load()[1]
    Settings().save()
    assert Settings.path().with_name("settings-unreadable.json").read_text() == typed


@pytest.mark.parametrize("reduced", [False, True])
def test_with_reduced_motion_the_camera_cuts(player, content, reduced):
    player.app.prefer(reduced_motion=reduced)
    player.start(yard(content))
    player.press("enter")
    player.until(MoveMode)
    player.wait()
    assert (player.app.field.rig.pose == player.mode.pose()) == reduced


@given(st.lists(st.tuples(st.sampled_from("wasf"), st.sampled_from("wasfjk"))))
def test_however_keys_are_moved_each_of_the_games_has_one(moves):
    keys = {}
    for key, own in moves:
        keys = Settings(keys=keymap.rebound(keys, key, own)).keys
        assert keymap.meant_by(keys, own) == key
    assert {keymap.meant_by(keys, own) for own in "wasfjk"} == set("wasfjk")


def type_key(player, own):
    player.inputs.key_down(own)
    player.inputs.key_down(own)  # it repeats
    player.wait(0.2)
    player.inputs.key_up(own)
    player.wait()


def test_a_key_is_moved_and_shown_and_works(player, content):
    player.start(yard(content))
    player.activate("ada")
    player.use("Menu")
    for label in ("Settings", "Controls", "Keys", "Attack"):
        player.choose(label)
    type_key(player, "f5")
    assert player.sees("keeps its own use")
    type_key(player, "j")
    player.choose("Move forward")
    type_key(player, "arrow_up")
    assert player.sees("“Look up” is now on W.")
    player.choose("Crouch")
    type_key(player, "escape")
    assert Settings.load()[0].keys == {"f": "j", "j": "f", "w": "arrow_up", "arrow_up": "w"}
    for _ in range(4):
        type_key(player, "escape")
    assert {"J", "↑"} <= set(player.texts()) and not {"F", "W"} & set(player.texts())
    type_key(player, "w")
    type_key(player, "f")
    assert isinstance(player.mode, MoveMode) and not player.commands(Step)
    type_key(player, "arrow_up")
    player.settle()
    type_key(player, "j")
    assert isinstance(player.mode, Targeting) and player.commands(Step)


def test_a_phase_is_played_with_the_gamepad_alone(player, content):
    player.start(yard(content))
    thumbs = PadPlayer(player)
    thumbs.hold("rshoulder")
    assert {"RB", "A", "Start", "Left stick"} <= set(player.texts()) and "Tab" not in player.texts()
    thumbs.more("Hold fire")
    assert [command.unit for command in player.commands(HoldFire)] == ["bo"]
    thumbs.hold("face_a")
    player.settle()
    assert_tidy(player)

    thumbs.hold(left_x=0.1, left_y=-0.2, right_x=0.15, seconds=1)  # a worn stick at rest
    assert not player.commands(Step) and player.mode.yaw == 0
    thumbs.hold(left_x=math.sin(math.radians(30)), left_y=math.cos(math.radians(30)), left_trigger=1, seconds=0.4)
    player.settle()
    assert {(step.heading, step.gait) for step in player.commands(Step)} == {(30, "sprint")}
    thumbs.hold(right_x=1, seconds=0.2)
    assert player.mode.yaw == pytest.approx(33)

    thumbs.hold("face_x")
    thumbs.hold("face_a")
    player.settle()
    thumbs.hold("face_a")
    thumbs.hold("face_a")
    player.until(CommandView)
    thumbs.hold("back")
    thumbs.hold("face_a")
    assert player.commands(Attack) and player.commands(EndPhase)
    type_key(player, "z")
    assert "Esc" in player.texts()


def test_a_gamepads_button_is_moved_and_shown_and_works(player, content):
    player.start(yard(content))
    player.activate("ada")
    player.use("Menu")
    for label in ("Settings", "Controls", "Gamepad buttons", "Attack"):
        player.choose(label)
    thumbs = PadPlayer(player)
    thumbs.hold(right_trigger=1, seconds=0.5)
    assert player.sees("“Wait; continue” is now on X.") and player.sees("Gamepad buttons")
    assert Settings.load()[0].buttons == {"face_x": "rtrigger", "rtrigger": "face_x"}
    assert_tidy(player)
    for _ in range(4):
        thumbs.hold("face_b")
    assert player.texts()[player.texts().index("Attack") - 1] == "RT"
    thumbs.hold("face_x")
    player.settle()
    assert player.commands(Wait)
    thumbs.hold(right_trigger=1)
    assert isinstance(player.mode, Targeting)


@pytest.mark.parametrize("buttons", [{"face_a": "face_b"}, {"face_a": "paddle", "paddle": "face_a"}])
def test_buttons_that_would_lose_a_use_are_refused(buttons):
    with pytest.raises(ValueError, match="swapped among themselves"):
        Settings(buttons=buttons)


def test_looking_for_gamepads_works_whether_or_not_there_is_one(base):
    pads = Gamepads()
    pads.connect(find_pads())
    assert pads.read() == (set(), {})
