"""A gamepad, as the game's keys. Those that have no button are in a menu. Knows nothing of Panda3D."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.controls.inputs import RIGHT, Inputs
from asharena.game.ui.controls.keymap import Keymap, meant_by

MORE = "more"  # the key of that menu
BUTTONS = {  # the game's key and the button's usual label, by Panda3D's name for it
    "face_a": ("enter", "A"),
    "face_b": ("escape", "B"),
    "face_x": ("f", "X"),
    "face_y": ("e", "Y"),
    "lshoulder": ("c", "LB"),
    "rshoulder": ("tab", "RB"),
    "ltrigger": ("shift", "LT"),
    "rtrigger": ("space", "RT"),
    "lstick": ("v", "L3"),
    "rstick": ("m", "R3"),
    "dpad_left": ("arrow_left", "←"),
    "dpad_right": ("arrow_right", "→"),
    "dpad_up": ("arrow_up", "↑"),
    "dpad_down": ("arrow_down", "↓"),
    "back": ("x", "Select"),
    "start": (MORE, "Start"),
}
TRIGGERS = {"ltrigger": "left_trigger", "rtrigger": "right_trigger"}  # most pads give them as axes
STICK_KEYS = ("w", "d", "s", "a")  # clockwise from straight ahead
KEYS = {*(key for key, _ in BUTTONS.values()), *STICK_KEYS}  # those that a pad can press

# A stick or trigger takes hold past the first and lets go below the second, so that it cannot flutter between.
TAKE_HOLD, LET_GO = 0.45, 0.3
HEADING_STEP = 5  # degrees
LOOK_DEAD_ZONE = 0.2
LOOK_RATE = 750  # points of mouse travel a second


def caps(padmap: Keymap) -> dict[str, str]:
    """What is printed on the player's button for each key."""
    buttons = {key: BUTTONS[padmap.get(name, name)][1] for name, (key, _) in BUTTONS.items()}
    return buttons | dict.fromkeys(STICK_KEYS, "Left stick")


class Pad:
    def __init__(self, inputs: Inputs) -> None:
        self._inputs = inputs
        self._down: set[str] = set()
        self._meant: dict[str, str] = {}  # the key that each button that is down stood for when it was pressed

    def feed(self, buttons: Collection[str], axes: Mapping[str, float], dt: float) -> None:
        """Take the state of the pad for one frame. With no pad, both are empty."""
        inputs = self._inputs
        pressed = {name for name in buttons if name in BUTTONS} | self._triggers(axes)
        self._meant = {name: self._meant[name] if name in self._meant else self._key_of(name) for name in pressed}
        keys = {key for key in self._meant.values() if key} | self._stick(axes)
        for key in sorted(self._down - keys):
            inputs.release(key)
        for key in sorted(keys - self._down):
            inputs.press(key)
        right, up = axes.get("right_x", 0.0), axes.get("right_y", 0.0)
        tilt = max(math.hypot(right, up) - LOOK_DEAD_ZONE, 0) / (1 - LOOK_DEAD_ZONE)
        inputs.look = (right * tilt * LOOK_RATE * dt, -up * tilt * LOOK_RATE * dt)
        if tilt or keys - self._down:
            inputs.pad_caps = caps(inputs.padmap)
        self._down = keys

    def _key_of(self, button: str) -> str:
        """Nothing, if a listener takes the press."""
        inputs = self._inputs
        if inputs.pad_listener:
            inputs.pad_listener(button)
            inputs.pad_caps = caps(inputs.padmap)
            return ""
        return BUTTONS[meant_by(inputs.padmap, button)][0]

    def _triggers(self, axes: Mapping[str, float]) -> set[str]:
        pulls = {name: axes.get(axis, 0) for name, axis in TRIGGERS.items()}
        return {name for name, pull in pulls.items() if pull > (LET_GO if name in self._meant else TAKE_HOLD)}

    def _stick(self, axes: Mapping[str, float]) -> set[str]:
        """One key, for menus and for knowing that it is held; walking reads the exact direction."""
        right, ahead = axes.get("left_x", 0.0), axes.get("left_y", 0.0)
        held = [key for key in STICK_KEYS if key in self._down]
        if math.hypot(right, ahead) < (LET_GO if held else TAKE_HOLD):
            self._inputs.stick = None
            return set()
        heading = math.degrees(math.atan2(right, ahead))
        self._inputs.stick = float(round(heading / HEADING_STEP) * HEADING_STEP)
        if held and abs((heading - 90 * STICK_KEYS.index(held[0]) + 180) % 360 - 180) < 60:
            return set(held)
        return {STICK_KEYS[round(heading / 90) % 4]}


def on_buttons(bindings: Sequence[Binding]) -> list[Binding]:
    """The bindings as a key bar shows them to someone who holds a pad."""
    shown = [
        replace(binding, key=key, label=binding.label.removesuffix(" (or drag)"))
        for binding in bindings
        if (key := _button_of(binding))
    ]
    stick = next((binding for binding in shown if binding.key in STICK_KEYS and binding.label), None)
    return [binding for binding in shown if binding.key not in STICK_KEYS or binding is stick]


def in_the_menu(bindings: Sequence[Binding]) -> list[Binding]:
    named = (replace(binding, label=binding.name or binding.label) for binding in bindings if binding.key != RIGHT)
    return [binding for binding in named if binding.run and binding.label and not _button_of(binding)]


def _button_of(binding: Binding) -> str | None:
    return next((key for key in (binding.key, *binding.also) if key in KEYS), None)
