"""The loop: input goes to the top mode, time passes in whole ticks, and the picture follows."""

import gc
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from direct.showbase.ShowBase import ShowBase

from asharena.game.composer import Composer
from asharena.game.controls import pad
from asharena.game.controls.bindings import Binding, find
from asharena.game.controls.inputs import BUTTONS, Inputs
from asharena.game.controls.pointer import Pointer
from asharena.game.hud.canvas import Canvas
from asharena.game.hud.lettering import sentence
from asharena.game.mode import Mode, Overlay
from asharena.game.screens.more import More
from asharena.game.settings import Settings
from asharena.game.sound.speaker import Speaker
from asharena.game.tuning.workshop import Workshop
from asharena.packs.source import Source
from asharena.records.autosaves import Autosave
from sim.specs.content import Content
from sim.specs.measures import TICKS_PER_SECOND

if TYPE_CHECKING:
    from asharena.game.field import Field
    from asharena.game.match import Match
    from asharena.records import Recording
    from asharena.warband import Warband

LONGEST_FRAME = 0.25


class App:
    """The whole game but for its window. `step` draws nothing, so a test can play without drawing."""

    def __init__(self, base: ShowBase, content: Content, settings: Settings, source: Source | None = None) -> None:
        """With the `source` of the content, it is loaded again whenever its files change."""
        self.base = base
        self.content = content
        self.settings = settings
        self.inputs = Inputs()
        self.inputs.keymap, self.inputs.padmap = settings.keys, settings.buttons
        self.canvas = Canvas(base.render2d, (base.win.get_x_size(), base.win.get_y_size()))
        self.pointer = Pointer(self)
        self.composer = Composer(self)
        self.sound = Speaker(base.sfxManagerList[0], settings)
        self.source = source or Source()
        self.workshop = Workshop(self) if source else None
        self.modes: list[Mode] = []
        self.field: Field | None = None
        self.match: Match | None = None
        self.running = True
        self.ticks = 0
        self.notice: str | None = None
        self._notice_ends = 0
        self._owed = 0.0
        self.on_pad = False  # whether a gamepad was the last thing used

    @property
    def mode(self) -> Mode:
        return self.modes[-1]

    @property
    def overlays(self) -> list[Overlay]:
        return [*(self.match.overlays if self.match else ()), *([self.workshop] if self.workshop else ())]

    @property
    def lead(self) -> float:
        """The share of a tick by which the picture is ahead of the latest one."""
        return max(self._owed, 0.0)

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

    def stage(self, field: "Field | None", match: "Match | None" = None) -> None:
        """Show this field and play this match, ending those before them."""
        if self.match and self.match is not match:
            self.match.close()
        if self.field and self.field is not field:
            self.field.destroy()
            self.field = self.match = None
            self.composer.leave_field()
            gc.collect()  # a field is large and full of cycles; the next would be built before it was freed
        self.field, self.match = field, match

    def open_title(self) -> None:
        from asharena.game.screens.title import Title  # imports numba, which must wait until the window is up

        self.keep_battle()
        self.pop(down_to=0)
        self.push(Title(self))

    def open_camp(self, warband: "Warband") -> None:
        from asharena.game.camp.hub import pitch_camp

        self.keep_battle()
        pitch_camp(self, warband)

    def welcome(self) -> None:
        """Open the title menu; at a first start, offer the tutorial over it."""
        from asharena.game.tutorial.menus import Welcome

        self.open_title()
        if self.content.lessons and not self.settings.welcomed:
            self.push(Welcome(self))

    def open_battle(
        self,
        recording: "Recording",
        make: "Callable[[App, Recording], Match] | None" = None,
        loaded_from: Path | None = None,
    ) -> "Match":
        """Play on from the recording's latest state, in a plain match or the one that `make` gives."""
        from asharena.game.match import Match

        self.keep_battle(recording, loaded_from)
        autosave = Autosave(loaded_from)
        if self.match and self.match.is_retried_by(recording, loaded_from):
            autosave = self.match.autosave_file
        self.pop(down_to=0)
        self.stage(None)
        match = (make or Match)(self, recording)
        match.autosave_file = autosave
        if loaded_from:
            match.note_kept(loaded_from)
        self.stage(match.field, match)
        match.start()
        return match

    def keep_battle(self, coming: "Recording | None" = None, loaded_from: Path | None = None) -> bool:
        """Autosave the battle in hand, unless the one `coming` takes its place. Returns False if that failed."""
        match = self.match
        return not match or bool(coming and match.is_retried_by(coming, loaded_from)) or match.autosave(quietly=True)

    def refresh(self) -> None:
        """Have the modes describe their panels and marks again before the next picture."""
        self.composer.refresh()

    def notify(self, text: str) -> None:
        """Show a line at the top for long enough to read it."""
        self.notice, self._notice_ends = sentence(text), self.ticks + 2 * TICKS_PER_SECOND + 3 * len(text)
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

    def close_window(self) -> None:
        if self.match:
            self.match.autosave()
        self.quit()

    def step(self, dt: float) -> None:
        """Take the input, run the ticks that fit into `dt` seconds, and make the next picture ready."""
        dt = min(dt, LONGEST_FRAME)
        self.pointer.follow()
        self._follow_pad()
        for key, down in self.inputs.strokes():
            if key in BUTTONS:
                self.pointer.button(key, down)
            elif down:
                self.press(key)
        self._owed += dt * TICKS_PER_SECOND
        while self._owed > 1 - 1e-6:
            self._owed -= 1
            self._tick()
        for overlay in self.overlays:
            overlay.frame(dt)
        self.mode.frame(dt)
        self.composer.frame(dt)
        self.sound.update(dt)

    def bindings(self) -> list[Binding]:
        """The keys that work now."""
        bindings = self.mode.bindings()
        for overlay in self.overlays:
            bindings = overlay.bindings(bindings)
        if self.on_pad and not isinstance(self.mode, More) and (others := pad.in_the_menu(bindings)):
            return [*bindings, Binding(pad.MORE, "More", lambda: self.push(More(self, others)))]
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

    def destroy(self) -> None:
        self.pop(down_to=0)
        self.stage(None)
        self.canvas.destroy()

    def _changed_mode(self) -> None:
        self.inputs.mute()
        self.pointer.let_go()
        self.composer.start_afresh()

    def _tick(self) -> None:
        self.ticks += 1
        if self.notice and self.ticks >= self._notice_ends:
            self.notice = None
            self.refresh()
        if self.field:
            self.field.playback.rest()
        self.mode.tick()
        self.inputs.end_tick()

    def _follow_pad(self) -> None:
        if self.on_pad != (on_pad := self.inputs.pad_caps is not None):
            self.on_pad = on_pad
            self.refresh()
        if any(self.inputs.look):
            self.mode.drag(*self.inputs.look)
