"""A player's hands on a gamepad."""

from types import SimpleNamespace

from panda3d.core import ButtonHandle, GamepadButton, InputDevice

from asharena.game.ui.controls import pad
from asharena.game.ui.controls.gamepads import Gamepads
from tests.game.player import FRAME

AT_REST = dict.fromkeys(["left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger"], 0.0)


class Device:
    """Stands in for Panda3D's device, which Python cannot make, with Panda3D's own names. None is an unnamed button."""

    name, connected = "Pad", True

    def __init__(self, names=(*pad.BUTTONS, "guide"), rest=AT_REST, vendor_id=0, product_id=0):
        self._names, self._rest, self.vendor_id, self.product_id = names, rest, vendor_id, product_id
        self.hold()

    def hold(self, *buttons, **axes):
        """Buttons are given by name, or by number from 1."""
        self.buttons = [
            SimpleNamespace(
                handle=getattr(GamepadButton, name)() if name else ButtonHandle.none(),
                pressed=name in buttons or number in buttons,
            )
            for number, name in enumerate(self._names, 1)
        ]
        self.axes = [
            SimpleNamespace(axis=InputDevice.Axis[name], value=value) for name, value in (self._rest | axes).items()
        ]

    def poll(self):
        pass

    def get_button_events(self):
        pass


class PadPlayer:
    """Picks a pad up by pressing a button that the game has no use for."""

    def __init__(self, player):
        self._player, self._pad, self._device, self._pads = player, pad.Pad(player.inputs), Device(), Gamepads()
        self._pads.connect([self._device])
        self._pads.read()
        self._device.hold("guide")
        self._pads.read()

    def hold(self, *buttons, seconds=FRAME, **axes):
        self._device.hold(*buttons, **axes)
        for _ in range(round(seconds / FRAME)):
            self._frame()
        self._device.hold()
        self._frame()

    def _frame(self):
        self._pad.feed(*self._pads.read(), FRAME)
        self._player.wait()

    def more(self, label):
        self.hold("start")
        for _ in self._player.mode.entries():
            if self._player.mode.entries()[self._player.mode.focus].label != label:
                self.hold(left_y=-1)
        self.hold("face_a")
