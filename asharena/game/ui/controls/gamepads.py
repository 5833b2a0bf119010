"""Reads Panda3D's gamepads, and corrects the names that it gives to the buttons and axes of some."""

import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from panda3d.core import InputDevice, InputDeviceManager

from asharena.game.ui.controls.pad import LET_GO, TRIGGERS

SONY, MICROSOFT = 0x054C, 0x045E  # USB vendors
DUALSENSE = (0x0CE6, 0x0DF2)  # USB products: the plain one and the Edge
HAT = [  # clockwise from up
    set(names.split()) for names in ("up", "up right", "right", "down right", "down", "down left", "left", "up left")
]


@dataclass(frozen=True)
class PadLayout:
    """How a pad differs from what Panda3D takes it for."""

    buttons: Mapping[str, str] = field(default_factory=dict)  # the right name by Panda3D's; "" if it has no use
    stick_on_triggers: bool = False  # the right stick comes as two triggers, each half pulled at rest
    hat_from_one: bool = False  # the d-pad numbers its eight directions from 1, and Panda3D reads them from 0


# Panda3D names buttons by their number, as if every pad numbered them as an Xbox 360 pad does.
_SONY_FACE = {"face_a": "face_x", "face_b": "face_a", "face_x": "face_b"}
SONY_ON_MACOS = PadLayout(
    _SONY_FACE
    | {"lstick": "ltrigger", "rstick": "rtrigger", "start": "back", "back": "start"}
    | {"guide": "lstick", "dpad_up": "rstick", "dpad_down": "", "dpad_left": "", "dpad_right": ""},
    stick_on_triggers=True,
)
DUALSENSE_ON_WINDOWS = PadLayout(
    _SONY_FACE
    | {"back": "ltrigger", "start": "rtrigger", "lstick": "back", "rstick": "start"}
    | {"button11": "lstick", "button12": "rstick"},
    stick_on_triggers=True,
)
BLUETOOTH_XBOX_ON_MACOS = PadLayout(
    {"face_x": "", "face_y": "face_x", "lshoulder": "face_y", "rshoulder": "", "lstick": "lshoulder"}
    | {"rstick": "rshoulder", "start": "", "back": "", "guide": "back", "dpad_up": "start", "dpad_down": ""}
    | {"dpad_left": "lstick", "dpad_right": "rstick"},
    stick_on_triggers=True,
    hat_from_one=True,
)


def find_pads() -> list[InputDevice]:
    manager = InputDeviceManager.get_global_ptr()
    manager.update()
    return list(manager.get_devices(InputDevice.DeviceClass["gamepad"]))


def known_layout(device: InputDevice) -> PadLayout | None:
    if sys.platform == "darwin" and device.vendor_id == SONY:
        return SONY_ON_MACOS
    if sys.platform == "darwin" and device.vendor_id == MICROSOFT and "brake" in _axes_of(device):
        return BLUETOOTH_XBOX_ON_MACOS
    if sys.platform == "win32" and device.vendor_id == SONY and device.product_id in DUALSENSE:
        return DUALSENSE_ON_WINDOWS
    return None


class Gamepad:
    """One device. It is ignored until a button is pressed, and each button and axis until it has been seen at rest."""

    def __init__(self, device: InputDevice) -> None:
        self.device = device
        self._layout = known_layout(device)
        self._in_use = False
        self._never_released: set[str] | None = None
        self._centred: set[str] = set()

    def read(self) -> tuple[set[str], dict[str, float]]:
        """The names of the buttons that are down, and how far each axis is pushed."""
        self.device.poll()
        self.device.get_button_events()  # they would pile up unread
        buttons, axes = self._buttons(), _axes_of(self.device)
        self._never_released = buttons & (buttons if self._never_released is None else self._never_released)
        buttons -= self._never_released
        if buttons and not self._in_use:
            self._in_use = True
            half_pulled = all(abs(axes.get(trigger, 0) - 0.5) < 0.1 for trigger in TRIGGERS.values())
            self._layout = self._layout or PadLayout(stick_on_triggers=half_pulled)
        if self._layout is None or not self._in_use:
            return set(), {}
        if self._layout.stick_on_triggers:
            axes = _with_right_stick(axes)
        self._centred |= {name for name, value in axes.items() if abs(value) < LET_GO}
        return buttons, {name: value for name, value in axes.items() if name in self._centred}

    def _buttons(self) -> set[str]:
        layout = self._layout or PadLayout()
        names = {
            f"button{number}" if button.handle.name == "none" else button.handle.name
            for number, button in enumerate(self.device.buttons, 1)
            if button.pressed
        }
        hat = {name.removeprefix("hat_") for name in names if name.startswith("hat_")}
        if layout.hat_from_one and hat in HAT:
            hat = [set(), *HAT][HAT.index(hat)]
        others = {layout.buttons.get(name, name) for name in names if not name.startswith("hat_")} - {""}
        return others | {f"dpad_{way}" for way in hat}


class Gamepads:
    """All that are connected, as one."""

    def __init__(self) -> None:
        self._pads: list[Gamepad] = []

    @property
    def name(self) -> str | None:
        """None if none is connected."""
        return self._pads[0].device.name if self._pads else None

    def connect(self, devices: Iterable[InputDevice]) -> None:
        """These are the devices now. What is known of each that was here before is kept."""
        self._pads = [
            next((pad for pad in self._pads if pad.device == each), None) or Gamepad(each) for each in devices
        ]

    def read(self) -> tuple[set[str], dict[str, float]]:
        buttons: set[str] = set()
        axes: dict[str, float] = {}
        for pressed, pushed in (pad.read() for pad in self._pads if pad.device.connected):
            buttons |= pressed
            axes |= {name: max(axes.get(name, 0.0), value, key=abs) for name, value in pushed.items()}
        return buttons, axes


def _axes_of(device: InputDevice) -> dict[str, float]:
    return {InputDevice.Axis(state.axis).name: state.value for state in device.axes}


def _with_right_stick(axes: Mapping[str, float]) -> dict[str, float]:
    """The true triggers of such a pad are a car's pedals to Panda3D, or else they are buttons too."""
    return {
        "left_x": axes.get("left_x", 0.0),
        "left_y": axes.get("left_y", 0.0),
        "right_x": 2 * axes.get("left_trigger", 0.5) - 1,
        "right_y": 1 - 2 * axes.get("right_trigger", 0.5),
        "left_trigger": axes.get("brake", 0.0),
        "right_trigger": axes.get("accelerator", 0.0),
    }
