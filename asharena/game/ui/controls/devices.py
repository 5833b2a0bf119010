"""Feeds the input layer from a real window."""

import math
import time
from collections.abc import Callable
from typing import cast

from direct.showbase.DirectObject import DirectObject
from direct.showbase.ShowBase import ShowBase
from panda3d.core import ButtonThrower, GraphicsWindow, ModifierButtons, NodePath, WindowProperties

from asharena.game.ui.controls.gamepads import Gamepads, find_pads
from asharena.game.ui.controls.inputs import BUTTONS, Inputs, Pixel
from asharena.game.ui.controls.keyboard import MODIFIERS, Keyboard, printed_on_keys
from asharena.game.ui.controls.pad import Pad

WHEEL = ("wheel_up", "wheel_down")
SIDE_BUTTONS = ("mouse4", "mouse5")
LOOK_FOR_PADS = 1.0  # seconds
WHEEL_STEP = 0.08  # seconds


class Wheel:
    """Takes at most one step in `WHEEL_STEP`, because a trackpad sends a whole notch for the least motion."""

    def __init__(self, inputs: Inputs, clock: Callable[[], float] = time.perf_counter) -> None:
        self._inputs = inputs
        self._clock = clock
        self._last_step = -math.inf

    def turn(self, notch: str) -> None:
        if (now := self._clock()) - self._last_step >= WHEEL_STEP:
            self._last_step = now
            self._inputs.tap(notch)


class Steering:
    """Turns the places of a hidden pointer into motion, and brings it back to the middle before it meets an edge.

    Some systems refuse to move the pointer, and some only pretend to; neither may spin the camera.
    """

    def __init__(self, warp: Callable[[int, int], bool], start: Pixel) -> None:
        self._warp = warp
        self._last = start
        self._warped_from: Pixel | None = None

    def motion(self, pointer: Pixel, size: tuple[int, int]) -> Pixel:
        if pointer == self._last:
            return 0.0, 0.0
        origin = self._last
        if self._warped_from and math.dist(pointer, self._warped_from) < math.dist(pointer, origin):
            origin = self._warped_from
        self._last, self._warped_from = pointer, None
        middle = (size[0] // 2, size[1] // 2)
        if math.dist(pointer, middle) > min(size) / 3 and self._warp(*middle):
            self._last, self._warped_from = middle, pointer
        return pointer[0] - origin[0], pointer[1] - origin[1]


class Devices(DirectObject):
    """The keyboard, the mouse, the gamepads and the focus of a window."""

    def __init__(
        self, base: ShowBase, inputs: Inputs, on_close: Callable[[], None], on_alt_enter: Callable[[], None]
    ) -> None:
        self._window = cast(GraphicsWindow, base.win)
        self._inputs = inputs
        self._steering: Steering | None = None
        self._focused = True
        self._pad = Pad(inputs)
        self._pads = Gamepads()
        self._keyboard = Keyboard(inputs, on_alt_enter)
        self._since_looking = LOOK_FOR_PADS
        thrower = cast("list[NodePath[ButtonThrower]]", base.buttonThrowers)[0].node()
        thrower.set_modifier_buttons(ModifierButtons())
        thrower.set_raw_button_down_event("key-down")
        thrower.set_raw_button_up_event("key-up")
        self._window.set_close_request_event("close-request")
        self.accept("close-request", on_close)
        self.accept("key-down", self._keyboard.key_down)
        self.accept("key-up", self._keyboard.key_up)
        for name in MODIFIERS:
            self.accept(name, self._keyboard.modifier, [name, True])
            self.accept(f"{name}-up", self._keyboard.modifier, [name, False])
        for button in BUTTONS:
            self.accept(button, inputs.press, [button])
            self.accept(f"{button}-up", inputs.release, [button])
        for button in SIDE_BUTTONS:
            self.accept(button, inputs.key_down, [button])
            self.accept(f"{button}-up", inputs.key_up, [button])
        wheel = Wheel(inputs)
        for notch in WHEEL:
            self.accept(notch, wheel.turn, [notch])
        self._read_layout()

    def poll(self, steering: bool) -> None:
        """Read the pointer. While `steering` it is hidden and kept in the window, and only its motion counts."""
        self._follow_focus()
        state = self._window.get_pointer(0)
        pointer = (state.x, state.y) if state.in_window else None
        if (steering and self._focused and pointer is not None) != (self._steering is not None):
            self._capture(None if self._steering else pointer)
        elif self._steering and pointer:
            size = (self._window.get_x_size(), self._window.get_y_size())
            self._inputs.nudge(*self._steering.motion(pointer, size))
        else:
            self._inputs.point(pointer)

    def poll_pads(self, wanted: bool, dt: float) -> None:
        """Several count as one. Unless `wanted`, none is even looked for."""
        self._since_looking += dt
        if self._since_looking >= LOOK_FOR_PADS or not wanted:
            self._since_looking = 0.0
            self._pads.connect(find_pads() if wanted else [])
            self._inputs.pad_name = self._pads.name or ""
        buttons, axes = self._pads.read() if self._focused else (set(), {})
        self._pad.feed(buttons, axes, dt)
        if self._pads.name is None:
            self._inputs.pad_caps = None

    def _follow_focus(self) -> None:
        focused = self._window.get_properties().get_foreground()
        if focused and not self._focused:
            self._read_layout()
        elif self._focused and not focused:
            self._keyboard.blur()
            self._inputs.blur()
        self._focused = focused

    def _capture(self, start: Pixel | None) -> None:
        self._steering = Steering(lambda x, y: self._window.move_pointer(0, x, y), start) if start else None
        wanted = WindowProperties()
        wanted.set_cursor_hidden(start is not None)
        wanted.set_mouse_mode(WindowProperties.M_confined if start else WindowProperties.M_absolute)
        self._window.request_properties(wanted)
        if start is None and self._inputs.pointer:
            if self._focused:
                self._window.move_pointer(0, *map(int, self._inputs.pointer))
            self._inputs.point(None)

    def _read_layout(self) -> None:
        self._inputs.layout = printed_on_keys(self._window.get_keyboard_map())
