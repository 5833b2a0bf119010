"""What every screen shares: content, settings, input, the canvas, notices and the stack of modes."""

import gc
from abc import abstractmethod
from collections.abc import Iterable
from typing import Protocol

from direct.showbase.ShowBase import ShowBase

from asharena.game.scene.sketch import Sketch
from asharena.game.ui.camera.rig import Pose
from asharena.game.ui.controls import pad
from asharena.game.ui.controls.bindings import Binding, find
from asharena.game.ui.controls.inputs import Inputs
from asharena.game.ui.hud.canvas import Canvas, Layer
from asharena.game.ui.hud.lettering import sentence
from asharena.game.ui.mode import Mode, Overlay
from asharena.game.ui.music import Cue, Music
from asharena.game.ui.navigator import Navigator
from asharena.game.ui.settings import Settings
from asharena.game.ui.speaker import Speaker
from asharena.packs.source import Source
from sim.specs.content import Content
from sim.specs.measures import TICKS_PER_SECOND


class ShownField(Protocol):
    """What the frame loop needs of the battlefield behind the panels."""

    @property
    def label_layer(self) -> Layer: ...

    def begin_tick(self) -> None: ...

    def begin_panels(self) -> None: ...

    def begin_frame(self, headroom: float) -> None: ...

    def draw(self, sketches: Iterable[Sketch]) -> None: ...

    def glide(self) -> None: ...

    def film(self, pose: Pose, dt: float) -> None: ...

    def destroy(self) -> None: ...


class RunningMatch(Protocol):
    """What the frame loop needs of the battle being played."""

    overlays: list[Overlay]

    @property
    def music(self) -> Cue: ...

    def close(self) -> None: ...


class BaseApp(Navigator):
    """The application as a screen sees it."""

    def __init__(self, base: ShowBase, content: Content, settings: Settings, source: Source | None = None) -> None:
        self.base = base
        self.content = content
        self.settings = settings
        self.source = source or Source()
        self.inputs = Inputs()
        self.inputs.keymap, self.inputs.padmap = settings.keys, settings.buttons
        self.canvas = Canvas(base.render2d, (base.win.get_x_size(), base.win.get_y_size()))
        self.sound = Speaker(base.sfxManagerList[0], settings)
        self.music = Music(base.sfxManagerList[0], settings)
        self.modes: list[Mode] = []
        self.field: ShownField | None = None
        self.match: RunningMatch | None = None
        self.running = True
        self.on_pad = False  # whether a gamepad was the last thing used
        self.ticks = 0
        self.lead = 0.0  # the share of a tick by which the frame is ahead of the latest one
        self.notice: str | None = None
        self.notice_ends = 0

    @property
    def mode(self) -> Mode:
        return self.modes[-1]

    @property
    def overlays(self) -> list[Overlay]:
        return list(self.match.overlays) if self.match else []

    @abstractmethod
    def refresh(self) -> None:
        """Have the modes describe their panels and marks again before the next frame."""

    @abstractmethod
    def _changed_mode(self) -> None:
        """Another mode is on top."""

    def push(self, mode: Mode) -> None:
        self.modes.append(mode)
        self._changed_mode()

    def pop(self, down_to: int | None = None) -> None:
        """Close the top mode, or all but the lowest `down_to`."""
        keep = len(self.modes) - 1 if down_to is None else down_to
        while len(self.modes) > keep:
            self.modes.pop().close()
            self._changed_mode()

    def switch(self, mode: Mode) -> None:
        """Close every mode and start this one."""
        self.pop(down_to=0)
        self.push(mode)

    def stage(self, field: ShownField | None, match: RunningMatch | None = None) -> None:
        """Show this field and play this match, ending those before them."""
        if self.match and self.match is not match:
            self.match.close()
        if self.field and self.field is not field:
            self.field.destroy()
            self.field = self.match = None
            gc.collect()  # a field is large and full of cycles; the next would be built before it was freed
        self.field, self.match = field, match

    def notify(self, text: str) -> None:
        """Show a line at the top for long enough to read it."""
        self.notice, self.notice_ends = sentence(text), self.ticks + 2 * TICKS_PER_SECOND + 3 * len(text)
        self.refresh()

    def refuse(self, why_not: str) -> None:
        """Say why something cannot be done."""
        self.sound.play("refuse")
        self.notify(why_not)

    def prefer(self, **choices: object) -> None:
        """Change settings, and keep them."""
        for name, value in choices.items():
            setattr(self.settings, name, value)
        self.inputs.keymap, self.inputs.padmap = self.settings.keys, self.settings.buttons
        self.inputs.pad_caps = self.inputs.pad_caps and pad.caps(self.settings.buttons)
        self.refresh()
        try:
            self.settings.save()
        except OSError as error:
            self.notify(f"Your settings apply for now, but could not be saved: {error}")

    def resize(self, size: tuple[int, int]) -> None:
        if size != self.canvas.size and min(size) > 0:
            self.canvas.resize(size)
            self.refresh()

    def quit(self) -> None:
        self.running = False

    def bindings(self) -> list[Binding]:
        """The keys that work now."""
        bindings = self.mode.bindings()
        for overlay in self.overlays:
            bindings = overlay.bindings(bindings)
        return bindings

    def press(self, key: str) -> None:
        """Run the top mode's binding for a key, or say why it cannot be."""
        binding = find(self.bindings(), key)
        if binding is None or not self.mode.accepts(key):
            return
        if binding.why_not:
            self.refuse(binding.why_not)
        elif binding.run:
            self.sound.play("click")
            binding.run()
            self.count_as(binding.key)
        self.refresh()

    def count_as(self, key: str) -> None:
        """Tell the overlays that what a key does was done, be it with the mouse."""
        for overlay in self.overlays:
            overlay.pressed(key)


class AppMode(Mode):
    """A mode with access to the application. Every screen of the game is one."""

    def __init__(self, app: BaseApp) -> None:
        self.app = app
