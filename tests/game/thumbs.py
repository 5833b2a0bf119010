"""A player's hands on a gamepad."""

from types import SimpleNamespace

from panda3d.core import GamepadButton, InputDevice

from asharena.game.controls import pad
from asharena.game.controls.devices import read_pads
from tests.game.player import FRAME


class Thumbs:
    """Works a stand-in for Panda3D's device, which Python cannot make, with Panda3D's own names."""

    def __init__(self, player):
        self._player, self._pad = player, pad.Pad(player.inputs)

    def hold(self, *buttons, seconds=FRAME, **axes):
        device = SimpleNamespace(
            connected=True,
            poll=lambda: None,
            get_button_events=lambda: None,
            buttons=[
                SimpleNamespace(handle=getattr(GamepadButton, name)(), pressed=name in buttons) for name in pad.BUTTONS
            ],
            axes=[SimpleNamespace(axis=InputDevice.Axis[name], value=value) for name, value in axes.items()],
        )
        for devices in [[device]] * round(seconds / FRAME) + [[]]:
            self._pad.feed(*read_pads(devices), FRAME)
            self._player.wait()

    def more(self, label):
        self.hold("start")
        for _ in self._player.mode.entries():
            if self._player.mode.entries()[self._player.mode.focus].label != label:
                self.hold(left_y=-1)
        self.hold("face_a")
