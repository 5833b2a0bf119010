"""A real keyboard: what is printed on its keys, and which presses are meant for the game."""

import string
from collections.abc import Callable

from panda3d.core import ButtonMap

from asharena.game.ui.controls.inputs import Inputs
from asharena.game.ui.controls.keymap import USES, meant_by

MODIFIERS = ("shift", "control", "alt", "meta")  # meta is Cmd, or the Windows key
SIGNS = "`-=[]\\;',./<"
DEAD_KEY = "accent"


def printed_on_keys(keyboard: ButtonMap) -> dict[str, str]:
    """What the layout prints on each key of a letter or a sign. Digits need no label: AZERTY too prints them."""

    def printed(key: str) -> str:
        name = keyboard.get_mapped_button(key).name
        return keyboard.get_mapped_button_label(key) or ("" if name == "none" else name)

    letters = {key: printed(key) for key in string.ascii_lowercase if printed(key)}
    # X11 leaves out of its map most keys that put an accent on the next letter.
    return letters | {key: printed(key) or DEAD_KEY for key in SIGNS if letters}


class Keyboard:
    """Passes keys on, except under Alt or Cmd, where they are the desktop's shortcuts. Alt+Enter is the game's own."""

    def __init__(self, inputs: Inputs, on_alt_enter: Callable[[], None]) -> None:
        self._inputs = inputs
        self._on_alt_enter = on_alt_enter
        self._modifiers: set[str] = set()
        self._enter_down = False  # so that its repeats are not further presses

    def modifier(self, name: str, down: bool) -> None:
        """Takes modifiers as the layout means them, so that on X11 AltGr is not Alt."""
        if not down:
            self._modifiers.discard(name)
        elif name not in self._modifiers:
            self._modifiers.add(name)
            if self._shortcut_keys():  # the desktop may now take the keyboard, and keep the releases to itself
                self._inputs.release_keys()
                self._enter_down = False

    def key_down(self, place: str) -> None:
        key, held = _either_hand(place), self._shortcut_keys()
        if key == "enter":
            if self._enter_down:
                return
            self._enter_down = True
        if not held or key in held:
            self._inputs.key_down(key)
        elif key == "enter" and held == {"alt"}:
            self._on_alt_enter()

    def key_up(self, place: str) -> None:
        if place == "enter":
            self._enter_down = False
        self._inputs.key_up(_either_hand(place))

    def blur(self) -> None:
        """The window lost focus, so no release will come."""
        self._modifiers.clear()
        self._enter_down = False

    def _shortcut_keys(self) -> set[str]:
        """Alt and Cmd, if held and not given a use by the player. Windows sends AltGr as Ctrl+Alt."""
        held = self._modifiers & ({"meta"} if "control" in self._modifiers else {"alt", "meta"})
        return {name for name in held if meant_by(self._inputs.keymap, name) not in USES}


def _either_hand(key: str) -> str:
    return key[1:] if key[1:] in MODIFIERS else key
