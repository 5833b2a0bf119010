"""Which key of the player's stands for each of the game's. Modes bind the game's keys, and know nothing of this.

One key has several uses, by mode, so moving it moves them all. A key that is taken is swapped, so none is ever lost.
"""

from collections.abc import Callable, Mapping

Keymap = Mapping[str, str]  # the player's key, by the game's, where the two differ

FIXED = ("escape", "f1", "f2", "f5", "f9", "mouse1", "mouse2", "mouse3", "wheel_up", "wheel_down")
USES = {
    "w": "Move forward",
    "a": "Move left",
    "s": "Move back",
    "d": "Move right",
    "shift": "Sprint",
    "space": "Wait; continue",
    "enter": "Activate; confirm; finish",
    "tab": "Next soldier or target",
    "f": "Attack",
    "e": "Actions; turn the map right",
    "q": "Clear waypoints; turn it left",
    "c": "Crouch",
    "v": "Shield",
    "g": "Gait",
    "r": "Reload; reserves",
    "x": "End the phase; run through",
    "y": "Why? Open the review",
    "u": "Undo",
    "m": "Map",
    "o": "Danger; orders",
    "t": "Safest route; priorities",
    "z": "Enemy sight",
    "h": "Lie down; hold fire; aim at the head",
    "l": "Lock on",
    "b": "Capture; rescue",
    "i": "Swordplay",
    "j": "Blows",
    "n": "Go on; next reaction",
    "k": "Rewind",
    "p": "Stop less often; play on",
    "arrow_left": "Look left",
    "arrow_right": "Look right",
    "arrow_up": "Look up",
    "arrow_down": "Look down",
    "=": "Zoom in",
    "-": "Zoom out",
    "[": "Storey down",
    "]": "Storey up",
    ",": "Step back in a review",
    ".": "Step on in a review",
}


def meant_by(keymap: Keymap, pressed: str) -> str:
    return next((key for key, own in keymap.items() if own == pressed), pressed)


def rebound(keymap: Keymap, key: str, own: str) -> dict[str, str]:
    """With `own` for the game's `key`. Whatever `own` did goes to the key that is freed."""
    swapped = {**keymap, meant_by(keymap, own): keymap.get(key, key), key: own}
    return {each: stand_in for each, stand_in in swapped.items() if each != stand_in}


def check_swaps(swaps: dict[str, str], may_move: Callable[[str], bool], noun: str) -> dict[str, str]:
    """Raises ValueError unless the keys or buttons are only exchanged, and each of them may be."""
    if sorted(swaps) != sorted(swaps.values()) or not all(map(may_move, swaps)):
        raise ValueError(f"the {noun} must be swapped among themselves")
    return swaps
