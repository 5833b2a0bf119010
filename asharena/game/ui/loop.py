"""One pass of the main loop: input goes to the top mode, time passes in whole ticks, and a frame is made ready."""

from asharena.game.ui.app import BaseApp
from asharena.game.ui.controls.inputs import BUTTONS
from asharena.game.ui.frame_builder import FrameBuilder
from asharena.game.ui.pointer import Pointer
from sim.specs.measures import TICKS_PER_SECOND

LONGEST_FRAME = 0.25


class Loop:
    def __init__(self, app: BaseApp) -> None:
        self.pointer: Pointer = Pointer(app, lambda: self.frame_builder.compose())
        self.frame_builder: FrameBuilder = FrameBuilder(app, self.pointer)
        self._app = app
        self._owed = 0.0  # ticks

    def step(self, dt: float) -> None:
        app, dt = self._app, min(dt, LONGEST_FRAME)
        self.pointer.follow()
        self._follow_pad()
        for key, down in app.inputs.strokes():
            if key in BUTTONS:
                self.pointer.button(key, down)
            elif down:
                app.press(key)
        self._owe(dt * TICKS_PER_SECOND)
        while self._owed > 1 - 1e-6:
            self._owe(-1)
            self._tick()
        for overlay in app.overlays:
            overlay.frame(dt)
        app.mode.frame(dt)
        self.frame_builder.frame(dt)
        self._play_music(dt)
        app.sound.update(dt)

    def reset(self) -> None:
        """Another mode is on top, so keys and buttons that are down no longer count."""
        self._app.inputs.mute()
        self.pointer.let_go()
        self.frame_builder.reset()

    def _owe(self, ticks: float) -> None:
        self._owed += ticks
        self._app.lead = max(self._owed, 0.0)

    def _tick(self) -> None:
        app = self._app
        app.ticks += 1
        if app.notice and app.ticks >= app.notice_ends:
            app.notice = None
            app.refresh()
        if app.field:
            app.field.begin_tick()
        app.mode.tick()
        app.inputs.end_tick()

    def _play_music(self, dt: float) -> None:
        app = self._app
        asked = next((mode.music for mode in reversed(app.modes) if mode.music), None)
        cue = asked or (app.match.music if app.match else "title")
        app.music.update(cue, any(mode.ducks_music for mode in app.modes), dt)

    def _follow_pad(self) -> None:
        app = self._app
        if app.on_pad != (on_pad := app.inputs.pad_caps is not None):
            app.on_pad = on_pad
            app.refresh()
        if any(app.inputs.look):
            app.mode.drag(*app.inputs.look)
