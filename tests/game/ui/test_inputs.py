"""The input layer, and steering with a pointer that may or may not let itself be moved."""

import pytest

from asharena.game.ui.controls.devices import Steering, Wheel
from asharena.game.ui.controls.inputs import Inputs
from asharena.game.ui.controls.keyboard import Keyboard


def test_losing_focus_releases_every_key():
    inputs = Inputs()
    inputs.press("w")
    list(inputs.strokes())
    inputs.blur()
    assert not inputs.held("w")
    inputs.press("w")
    assert list(inputs.strokes()) == [("w", True)]


def test_a_tap_within_one_frame_lasts_one_tick():
    inputs = Inputs()
    inputs.tap("w")
    list(inputs.strokes())
    assert inputs.held("w")
    inputs.end_tick()
    assert not inputs.held("w")


@pytest.mark.parametrize("system", ["obeys", "refuses", "pretends"])
def test_steering_reports_only_what_the_hand_did(system):
    pointer = [640, 360]

    def warp(x, y):
        if system == "obeys":
            pointer[:] = x, y
        return system != "refuses"

    steering, turned = Steering(warp, (640, 360)), []
    for step in [30] * 20 + [0] * 5:
        pointer[0] += step
        turned.append(steering.motion(tuple(pointer), (1280, 720)))
    assert turned == [(30, 0)] * 20 + [(0, 0)] * 5
    assert (pointer[0] < 900) == (system == "obeys")


@pytest.mark.parametrize(("milliseconds_apart", "steps"), [(9, 12), (100, 10)], ids=["trackpad", "wheel"])
def test_a_second_of_scrolling_takes_at_most_a_step_in_80_ms(milliseconds_apart, steps):
    inputs, times = Inputs(), range(0, 1000, milliseconds_apart)[:108]
    wheel = Wheel(inputs, (time / 1000 for time in times).__next__)
    for _ in times:
        wheel.turn("wheel_up")
    assert list(inputs.strokes()) == [("wheel_up", True), ("wheel_up", False)] * steps


def typed(events, keymap=None):
    """What the game gets. `+w` and `-w` are a key by its place, and `+ALT` a modifier as the layout means it."""
    inputs, got = Inputs(), []
    inputs.keymap = keymap or {}
    keyboard = Keyboard(inputs, lambda: got.append("fullscreen"))
    for event in events.split():
        down, name = event[0] == "+", event[1:]
        if event == "blur":
            keyboard.blur()
        elif name.isupper():
            keyboard.modifier(name.lower(), down)
        else:
            (keyboard.key_down if down else keyboard.key_up)(name)
        got += [
            f"{'+' if went_down else '-'}{key}" for key, went_down in inputs.strokes() if key not in ("alt", "meta")
        ]
    return " ".join(got)


@pytest.mark.parametrize(
    ("events", "got"),
    [
        pytest.param("+lalt +ALT +enter +enter -lalt -ALT +enter -enter", "fullscreen", id="Alt+Enter, repeating"),
        pytest.param("+lalt +ALT +enter -enter +enter", "fullscreen fullscreen", id="Alt+Enter twice"),
        pytest.param("+lalt +ALT +tab -tab +x -x -lalt -ALT +x", "+x", id="other keys under Alt"),
        pytest.param("+lmeta +META +q -q +enter -enter -lmeta -META +q", "+q", id="keys under Cmd"),
        pytest.param("+ralt +e -e +enter", "+e -e +enter", id="AltGr on X11"),
        pytest.param("+lcontrol +CONTROL +ralt +ALT +e +enter", "+control +e +enter", id="AltGr on Windows"),
        pytest.param("+w +lalt +ALT +w -lalt -ALT +w", "+w -w +w", id="the desktop keeps the release of W"),
        pytest.param("+lalt +ALT +enter blur +enter", "fullscreen +enter", id="the desktop keeps the release of Alt"),
    ],
)
def test_keys_under_alt_or_cmd_are_not_the_games(events, got):
    assert typed(events) == got


def test_a_player_who_sprints_with_alt_still_can():
    assert typed("+w +lalt +ALT +d -lalt -ALT", {"shift": "alt", "alt": "shift"}) == "+w +shift +d -shift"
