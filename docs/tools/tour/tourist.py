"""Takes the tour's pictures, and notes what is plainly wrong in each."""

from fnmatch import fnmatch
from itertools import combinations
from pathlib import Path

from asharena.game.launch import grab
from asharena.game.ui.hud.pen import Rect
from asharena.game.ui.mode import Mode
from asharena.game.ui.settings import Settings
from docs.tools.studio import Studio


class Tourist(Studio):
    def __init__(self, folder: Path, size: tuple[int, int], settings: Settings, only: str) -> None:
        super().__init__(size, settings.model_copy())
        self.seen: set[type[Mode]] = set()
        self.faults: list[str] = []
        self._folder, self._settings, self._only, self._leg = folder, settings, only, ""

    def start_leg(self, name: str) -> None:
        """With nothing left over from the last."""
        app, self._leg = self.app, name
        app.prefer(**self._settings.model_dump())
        app.content, app.notice, app.inputs.pad_caps = self.content, None, None
        app.inputs.blur()
        app.inputs.point(None)

    def take(self, name: str) -> None:
        name = f"{self._leg}-{name}"
        self.app.step(0)
        self.seen.add(type(self.app.mode))
        self.faults += [f"{name}: {fault}" for fault in self._faults()]
        if fnmatch(name, self._only):
            grab(self.app.base).save(self._folder / f"{name}.jpg", quality=92, subsampling=0)
            print(name, flush=True)

    def peek(self, name: str, *keys: str) -> None:
        """Take what these keys open, and go back."""
        self.press(*keys)
        self.wait(0.6)
        self.take(name)
        self.press("escape")

    def look_in(self, name: str, label: str) -> None:
        """Take what a menu's entry opens, and go back."""
        self.focus(label)
        self.peek(name, "enter")

    def _faults(self) -> list[str]:
        canvas = self.app.canvas
        leaves, window = canvas.panels.leaves, Rect(0, 0, canvas.width, canvas.height)
        corners = {name: (leaf.rect[:2], (x + w, y + h)) for name, leaf in leaves.items() for x, y, w, h in [leaf.rect]}
        return [
            *(f"{text.text!r} is cut short" for text, _ in self.texts() if text.is_cut(canvas.scale)),
            *(f"the panel {name} leaves the window" for name in leaves if not all(map(window.holds, corners[name]))),
            *(
                f"the panels {a} and {b} overlap"
                for a, b in combinations(leaves, 2)
                if leaves[a].rect.touches(leaves[b].rect)
            ),
        ]
