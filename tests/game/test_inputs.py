"""The input layer, and steering with a pointer that may or may not let itself be moved."""

import pytest

from asharena.game.controls.devices import Steering
from asharena.game.controls.inputs import Inputs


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
