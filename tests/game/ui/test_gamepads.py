"""Pads as Panda3D 1.10 reports them on each system, by its source and the makers' numbering of the buttons."""

import sys

import pytest

from asharena.game.ui.controls.gamepads import Gamepads
from tests.game.pad_player import AT_REST, Device

FIRST_SIX = ["face_a", "face_b", "face_x", "face_y", "lshoulder", "rshoulder"]
HAT = ["hat_left", "hat_right", "hat_down", "hat_up"]
MACOS = [*FIRST_SIX, "lstick", "rstick", "start", "back", "guide", "dpad_up", "dpad_down", "dpad_left", "dpad_right"]
WINDOWS = [
    *FIRST_SIX,
    "back",
    "start",
    "lstick",
    "rstick",
    *[None] * 5,
    "dpad_left",
    "dpad_right",
    "dpad_down",
    "dpad_up",
]

STICK_AS_TRIGGERS = {"left_x": 0.0, "left_y": 0.0, "left_trigger": 0.5, "right_trigger": 0.5}
SONY_AT_REST = STICK_AS_TRIGGERS | {"right_x": -1.0, "right_y": 1.0}  # those two are L2 and R2
XBOX_AT_REST = STICK_AS_TRIGGERS | {"brake": 0.0, "accelerator": 0.0}
SONY_BUTTONS = "face_x face_a face_b face_y lshoulder rshoulder ltrigger rtrigger back start lstick rstick"
XBOX_BUTTONS = "face_a face_b - face_x face_y - lshoulder rshoulder - - back start - lstick rstick"
MISREAD = {
    "DualShock 4 on macOS": ("darwin", MACOS + HAT, SONY_AT_REST, 0x054C, 0x09CC, SONY_BUTTONS),
    "DualSense on macOS": ("darwin", MACOS + HAT, SONY_AT_REST, 0x054C, 0x0CE6, SONY_BUTTONS),
    "DualSense on Windows": ("win32", WINDOWS, SONY_AT_REST, 0x054C, 0x0CE6, SONY_BUTTONS),
    "Bluetooth Xbox on macOS": ("darwin", MACOS + HAT, XBOX_AT_REST, 0x045E, 0x0B13, XBOX_BUTTONS),
}


@pytest.fixture
def plug_in(monkeypatch):
    """Gives a function that holds buttons and axes, and returns what the game reads, without the axes at 0."""

    def connect(system, *model):
        device, pads = Device(*model), Gamepads()

        def hold(*buttons, **axes):
            device.hold(*buttons, **axes)
            with monkeypatch.context() as patch:
                patch.setattr(sys, "platform", system)
                pads.connect([device])
            pressed, pushed = pads.read()
            return pressed, {name: value for name, value in pushed.items() if value}

        return hold

    return connect


@pytest.mark.parametrize("name", MISREAD)
def test_a_misread_pad_is_still_at_rest_and_each_control_is_itself(plug_in, name):
    *model, buttons = MISREAD[name]
    hold = plug_in(*model)
    assert hold() == (set(), {})
    for number, button in enumerate(buttons.split(), 1):
        assert hold(number) == ({button} - {"-"}, {})
    assert hold(left_trigger=1, right_trigger=0.25, left_y=1) == (set(), {"right_x": 1, "right_y": 0.5, "left_y": 1})
    assert hold(left_trigger=0, right_trigger=1) == (set(), {"right_x": -1, "right_y": -1})
    assert hold() == (set(), {})


def test_a_hat_is_the_d_pad(plug_in):
    hold = plug_in(*MISREAD["DualSense on macOS"][:-1])
    hold()
    assert [hold(name)[0] for name in HAT] == [{"dpad_left"}, {"dpad_right"}, {"dpad_down"}, {"dpad_up"}]


def test_a_bluetooth_xbox_pad_on_macos_has_its_triggers_and_d_pad(plug_in):
    hold = plug_in(*MISREAD["Bluetooth Xbox on macOS"][:-1])
    assert hold("hat_up") == (set(), {})  # 0 is its rest, and Panda3D's up
    assert hold("hat_up", "hat_right")[0] == {"dpad_up"}
    assert hold("hat_down", "hat_right")[0] == {"dpad_right"}
    assert hold("hat_down", "hat_left")[0] == {"dpad_down"}
    assert hold("hat_up", "hat_left")[0] == {"dpad_left"}
    assert hold("hat_up", brake=1, accelerator=0.5) == (set(), {"left_trigger": 1, "right_trigger": 0.5})


@pytest.mark.parametrize(
    ("system", "vendor", "product"), [("linux", 0x054C, 0x0CE6), ("win32", 0x054C, 0x09CC), ("darwin", 0x045E, 0x028E)]
)
def test_a_pad_that_panda3d_reads_rightly_is_left_alone(plug_in, system, vendor, product):
    hold = plug_in(system, MACOS, AT_REST, vendor, product)
    hold()
    assert hold("face_a") == ({"face_a"}, {})
    assert hold("lstick", left_trigger=1, right_x=-1) == ({"lstick"}, {"left_trigger": 1, "right_x": -1})


def test_a_pad_counts_from_its_first_press_and_each_control_once_it_has_rested(plug_in):
    hold = plug_in("linux", MACOS, AT_REST | {"right_x": -1.0})
    assert hold("start") == hold("start", left_y=1) == (set(), {})
    assert hold("start", "face_a") == ({"face_a"}, {})
    assert hold("start", left_y=1) == (set(), {"left_y": 1})
    hold(right_x=0.1)
    assert hold("start") == ({"start"}, {"right_x": -1})


def test_an_unknown_pad_with_both_triggers_half_pulled_at_rest_has_a_stick_there(plug_in):
    hold = plug_in("darwin", MACOS, STICK_AS_TRIGGERS, 0x1234)
    hold()
    assert hold("face_a") == ({"face_a"}, {})
    assert hold(left_trigger=0) == (set(), {"right_x": -1})
    assert hold() == (set(), {})
