"""The loop: input goes to the top mode, time passes in whole ticks, and the picture follows."""

import gc
import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from direct.showbase.ShowBase import ShowBase

from asharena.game.controls import pad
from asharena.game.controls.bindings import Binding, find
from asharena.game.controls.inputs import BUTTONS, LEFT, Inputs, Pixel
from asharena.game.hud.canvas import Bar, Canvas
from asharena.game.hud.keybar import key_bar
from asharena.game.hud.lettering import sentence
from asharena.game.hud.theme import GOLD
from asharena.game.hud.tooltip import Tooltip
from asharena.game.hud.widgets import MIDDLE, Box, Panel, Text
from asharena.game.mode import Mode, Overlay
from asharena.game.screens.more import More
from asharena.game.settings import Settings
from asharena.game.sound.speaker import Speaker
from asharena.game.tuning.workshop import Workshop
from asharena.packs.source import Source
from sim.specs.content import Content
from sim.specs.measures import TICKS_PER_SECOND

if TYPE_CHECKING:
    from asharena.game.field import Field
    from asharena.game.match import Match
    from asharena.records import Recording
    from asharena.warband import Warband

LONGEST_FRAME = 0.25
HOVER_TICKS = 4  # previews follow the pointer this often, since one may cost several frames' time
DRAG_SLOP = 6  # points that the pointer may slip during a click


class App:
    """The whole game but for its window. `step` draws nothing, so a test can play without drawing."""

    def __init__(self, base: ShowBase, content: Content, settings: Settings, source: Source | None = None) -> None:
        """With the `source` of the content, it is loaded again whenever its files change."""
        self.base = base
        self.content = content
        self.settings = settings
        self.inputs = Inputs()
        self.inputs.keymap = settings.keys
        self.canvas = Canvas(base.render2d, (base.win.get_x_size(), base.win.get_y_size()))
        self.tooltip = Tooltip(self.canvas)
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
        self._stale: dict[Callable[[], None], None] = {}  # an ordered set
        self._panels: list[Panel] = []
        self._bar: Bar = lambda room, scale: None
        self._on_pad = False
        self._filming: Mode | None = None
        self._hovered: Pixel | None = None
        self._next_hover = 0
        self._clicked_key: str | None = None
        self._grip: tuple[str, float] | None = None  # the button that went down on the scene, and its travel since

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
            self.field = self.match = self._filming = None
            gc.collect()  # a field is large and full of cycles; the next would be built before it was freed
        self.field, self.match = field, match

    def open_title(self) -> None:
        from asharena.game.screens.title import Title  # imports numba, which must wait until the window is up

        self.pop(down_to=0)
        self.push(Title(self))

    def open_camp(self, warband: "Warband") -> None:
        from asharena.game.camp.hub import pitch_camp

        pitch_camp(self, warband)

    def welcome(self) -> None:
        """Open the title menu; at a first start, offer the tutorial over it."""
        from asharena.game.tutorial.menus import Welcome

        self.open_title()
        if self.content.lessons and not self.settings.welcomed:
            self.push(Welcome(self))

    def open_battle(self, recording: "Recording", make: "Callable[[App, Recording], Match] | None" = None) -> "Match":
        """Play on from the recording's latest state, in a plain match or the one that `make` gives."""
        from asharena.game.match import Match

        self.pop(down_to=0)
        self.stage(None)
        match = (make or Match)(self, recording)
        self.stage(match.field, match)
        match.start()
        return match

    def refresh(self) -> None:
        """Have the modes describe their panels and marks again before the next picture."""
        self._stale |= dict.fromkeys((self._compose_marks, self._compose_panels, self._compose_bar))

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
        self.inputs.keymap = self.settings.keys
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
        self._follow_pointer()
        self._follow_pad()
        for key, down in self.inputs.strokes():
            if key in BUTTONS:
                self._button(key, down)
            elif down:
                self.press(key)
        self._owed += dt * TICKS_PER_SECOND
        while self._owed > 1 - 1e-6:
            self._owed -= 1
            self._tick()
        for overlay in self.overlays:
            overlay.frame(dt)
        self.mode.frame(dt)
        if self.canvas.suit(self.settings.text_size, self.settings.colour_blind):
            self.refresh()
        self._compose(gradually=self.mode.in_motion)
        self._film(dt)
        self.canvas.fill_gauges()
        labels = self.field.tags.layer if self.field else None
        self.tooltip.update(None if self.steering else self.inputs.pointer, labels, dt)
        self.sound.update(dt)

    def bindings(self) -> list[Binding]:
        """The keys that work now."""
        bindings = self.mode.bindings()
        for overlay in self.overlays:
            bindings = overlay.bindings(bindings)
        if self._on_pad and not isinstance(self.mode, More) and (others := pad.in_the_menu(bindings)):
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
            for overlay in self.overlays:
                overlay.pressed(binding.key)
        self.refresh()

    def destroy(self) -> None:
        self.pop(down_to=0)
        self.stage(None)
        self.canvas.destroy()

    def _changed_mode(self) -> None:
        self.inputs.mute()
        self._grip = None
        self._panels = []
        self.canvas.start_afresh()
        self.refresh()

    def _tick(self) -> None:
        self.ticks += 1
        if self.notice and self.ticks >= self._notice_ends:
            self.notice = None
            self.refresh()
        if self.field:
            self.field.playback.rest()
        self.mode.tick()
        self.inputs.end_tick()

    def _follow_pointer(self) -> None:
        right, down = (part / self.canvas.scale for part in self.inputs.take_motion())
        pointer = self.inputs.pointer
        if self._grip and not self.inputs.held(self._grip[0]):
            self._grip = None
        if self._grip:
            self._grip = self._grip[0], self._grip[1] + math.hypot(right, down)
        if self.steering or (self._grip and self._grip[1] > DRAG_SLOP):
            if right or down:
                self.mode.drag(right, down)
        elif pointer != self._hovered and self.ticks >= self._next_hover:
            self._hovered, self._next_hover = pointer, self.ticks + HOVER_TICKS
            found = self._light(pointer)
            self.mode.hover(pointer if pointer and not self.canvas.covers(pointer) else None)
            if found and found.hover:
                found.hover()

    def _follow_pad(self) -> None:
        if self._on_pad != (on_pad := self.inputs.pad_caps is not None):
            self._on_pad = on_pad
            self.refresh()
        if any(self.inputs.look):
            self.mode.drag(*self.inputs.look)

    def _light(self, pointer: Pixel | None) -> Box | None:
        found = self.canvas.box_at(pointer) if pointer else None
        self.canvas.glow(found[1] if found and (found[0].key or found[0].press) else None)
        return found[0] if found else None

    def _button(self, button: str, down: bool) -> None:
        pointer = self.inputs.pointer
        if down and pointer and button == LEFT and self.canvas.covers(pointer):
            self._press_box(pointer)
        elif down:
            self._grip = button, 0.0
        elif button == LEFT and self._clicked_key:
            self.inputs.release(self._clicked_key)
            self._clicked_key = None
        elif self._grip and self._grip[0] == button:
            clicked, self._grip = self._grip[1] <= DRAG_SLOP, None
            if clicked and button != LEFT:
                self.press(button)
            elif clicked and pointer and not self.steering:
                self.mode.click(pointer)
                self.refresh()

    def _press_box(self, pointer: Pixel) -> None:
        self._compose()
        found = self.canvas.box_at(pointer)
        if found and found[0].key:
            self._clicked_key = found[0].key
            self.inputs.press_now(found[0].key)
        elif found and found[0].press:
            self.sound.play("click")
            found[0].press()
            self.refresh()

    @property
    def steering(self) -> bool:
        """Whether the pointer should be captured. It is not while it holds down a key of the key bar."""
        return self.mode.steers and self._clicked_key is None

    def _compose(self, gradually: bool = False) -> None:
        """Draw again whatever is stale, or if `gradually` only the part that has waited longest."""
        for part in list(self._stale)[: 1 if gradually else None]:
            del self._stale[part]
            part()

    def _compose_panels(self) -> None:
        if self.field:
            self.field.tags.beat = None
        self._panels = self.mode.panels()
        for overlay in self.overlays:
            self._panels = overlay.panels(self._panels)
        if self.notice:
            words = Text(self.notice, 17, width=470, lines=5, align=MIDDLE, snug=True)
            self._panels = [*self._panels, Panel("top", Box(words, "card", GOLD, (14, 6)))]
        self._lay_out()

    def _compose_bar(self) -> None:
        bindings = pad.on_buttons(self.bindings()) if self._on_pad else self.bindings()
        self._bar = partial(key_bar, bindings, self.inputs.cap)
        self._lay_out()

    def _lay_out(self) -> None:
        scale = self.canvas.scale
        self.canvas.show(self._panels, self._bar)
        if self.canvas.scale != scale:  # some marks have labels
            self._stale[self._compose_marks] = None
        self._light(self.inputs.pointer)

    def _compose_marks(self) -> None:
        if self.field:
            asked = (mode.sketches() for mode in reversed(self.modes))
            marks = next((sketches for sketches in asked if sketches is not None), [])
            self.field.draw([*marks, *(mark for overlay in self.overlays for mark in overlay.sketches())])

    def _film(self, dt: float) -> None:
        if self.field is None:
            return
        self.field.troupe.update(self.lead)
        for mode in reversed(self.modes):
            if pose := mode.pose():
                if mode is not self._filming:
                    self._filming = mode
                    self.field.rig.glide()
                self.field.film(pose, dt)
                return
