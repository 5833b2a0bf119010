"""The input layer. A window feeds it, and so can a test; nothing else in the game reads a device.

Keys are named by their place on a US keyboard, whatever is printed on them. Mouse buttons are keys too. A keyboard's
keys come in by `key_down` and `key_up`, through the player's keymap; from there on they are the game's own.
"""

from collections import deque
from collections.abc import Callable, Iterator, Mapping

from asharena.game.ui.controls.keymap import Keymap, meant_by

Pixel = tuple[float, float]

LEFT, MIDDLE, RIGHT = "mouse1", "mouse2", "mouse3"
BUTTONS = (LEFT, MIDDLE, RIGHT)
MODIFIERS = frozenset({"shift"})
CAPS = {
    "escape": "Esc",
    "arrow_left": "←",
    "arrow_right": "→",
    "arrow_up": "↑",
    "arrow_down": "↓",
    "-": "−",
    "=": "+",
    LEFT: "Click",
    RIGHT: "Right-click",
    "mouse4": "Mouse 4",
    "mouse5": "Mouse 5",
    "control": "Ctrl",
}


class Inputs:
    """What is held, where the pointer is, and the presses that the game has not yet seen."""

    def __init__(self) -> None:
        self.pointer: Pixel | None = None
        self.layout: dict[str, str] = {}
        self.keymap: Keymap = {}
        self.listener: Callable[[str], None] | None = None  # while set, it gets the keyboard's keys as they are
        self.padmap: Keymap = {}  # the player's button of a gamepad, by the usual one
        self.pad_listener: Callable[[str], None] | None = None  # as `listener`, for its buttons
        self.pad_name = ""
        self.pad_caps: Mapping[str, str] | None = None  # its buttons by key, while a gamepad was the last thing used
        self.stick: float | None = None  # where its left stick points, in degrees clockwise from straight ahead
        self.look = (0.0, 0.0)  # what its right stick adds in this frame, as points of mouse travel
        self.clicked_key: str | None = None  # of the key bar, while the mouse button is down on it
        self._meant: dict[str, str] = {}
        self._strokes: deque[tuple[str, bool]] = deque()
        self._down: set[str] = set()
        self._held: set[str] = set()
        self._tapped: set[str] = set()
        self._motion = (0.0, 0.0)

    def key_down(self, own: str) -> None:
        self.pad_caps = None
        if own in self._meant:  # the keyboard's own repeats, which must not answer the listener either
            return
        self._meant[own] = "" if self.listener else meant_by(self.keymap, own)
        if self.listener:
            self.listener(own)
        else:
            self.press(self._meant[own])

    def key_up(self, own: str) -> None:
        self.release(self._meant.pop(own, ""))

    def release_keys(self) -> None:
        """Let go of every key of the keyboard that is down."""
        for own in list(self._meant):
            self.key_up(own)

    def press(self, key: str) -> None:
        """A key went down. The keyboard's own repeats count for nothing."""
        if key not in self._down:
            self._down.add(key)
            self._strokes.append((key, True))
            self.pad_caps = None if key in BUTTONS else self.pad_caps

    def press_now(self, key: str) -> None:
        """A key goes down ahead of the strokes that are waiting, as when a click on its picture stands for it."""
        self._down.add(key)
        self._strokes.appendleft((key, True))

    def release(self, key: str) -> None:
        if key in self._down:
            self._down.remove(key)
            self._strokes.append((key, False))

    def tap(self, key: str) -> None:
        self.press(key)
        self.release(key)

    def point(self, pixel: Pixel | None) -> None:
        """The pointer is here, measured from the top left, or outside the window."""
        if pixel and self.pointer:
            self.nudge(pixel[0] - self.pointer[0], pixel[1] - self.pointer[1])
        self.pointer = pixel

    def nudge(self, right: float, down: float) -> None:
        """The mouse moved while the pointer stayed where it was."""
        self._motion = (self._motion[0] + right, self._motion[1] + down)

    def blur(self) -> None:
        """The window lost focus, so no release will ever come for what is down now."""
        self._strokes.clear()
        self._down.clear()
        self._meant.clear()
        self._held.clear()
        self._tapped.clear()

    def strokes(self) -> Iterator[tuple[str, bool]]:
        """Take the waiting (key, went down) pairs, in order."""
        while self._strokes:
            key, down = self._strokes.popleft()
            if down:
                self._held.add(key)
                self._tapped.add(key)
            else:
                self._held.discard(key)
            yield key, down

    def take_motion(self) -> Pixel:
        motion, self._motion = self._motion, (0.0, 0.0)
        return motion

    def held(self, *keys: str) -> bool:
        """Whether any of the keys is down. A tap shorter than a frame lasts one tick."""
        return any(key in self._held or key in self._tapped for key in keys)

    def axis(self, less: str, more: str) -> int:
        return self.held(more) - self.held(less)

    def end_tick(self) -> None:
        self._tapped.clear()

    def mute(self) -> None:
        """Ignore the keys that are down until they are pressed anew."""
        self._held &= MODIFIERS
        self._tapped.clear()

    def cap(self, key: str) -> str:
        """What the player presses for one of the game's keys, on whichever device is in hand."""
        return self.key_cap(key) if self.pad_caps is None else self.pad_caps.get(key) or self.pad_caps["more"]

    def key_cap(self, key: str) -> str:
        own = self.keymap.get(key, key)
        printed = self.layout.get(own, own)
        if printed == own and own in CAPS:
            return CAPS[own]
        if len(printed) == 1:
            return printed.upper() if len(printed.upper()) == 1 else printed  # ß has no capital on a key
        return printed.replace("_", " ").capitalize()
