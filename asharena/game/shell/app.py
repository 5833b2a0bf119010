"""The application: the frame loop, and the way to every screen.

The screens of a battle import numba, which must wait until the window is up. So they are imported on first use.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from direct.showbase.ShowBase import ShowBase

from asharena.game.shell.pad_menu import PadMenu
from asharena.game.tuning.hot_reload import HotReload
from asharena.game.ui.app import BaseApp
from asharena.game.ui.controls import pad
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.loop import Loop
from asharena.game.ui.mode import Overlay
from asharena.game.ui.settings import Settings
from asharena.packs.source import Source
from asharena.records import Record, Recording
from asharena.records.autosaves import Autosave
from asharena.warband import Warband
from sim.specs.content import Content

if TYPE_CHECKING:
    from asharena.game.battle.display.field import Field
    from asharena.game.flow.played_match import PlayedMatch


class App(BaseApp):
    """The whole game but for its window. `step` draws nothing, so a test can play without drawing."""

    field: "Field | None"
    match: "PlayedMatch | None"

    def __init__(self, base: ShowBase, content: Content, settings: Settings, source: Source | None = None) -> None:
        """With the `source` of the content, it is loaded again whenever its files change."""
        super().__init__(base, content, settings, source)
        self.loop = Loop(self)
        self.hot_reload = HotReload(self, self._content_changed) if source else None

    @property
    def overlays(self) -> list[Overlay]:
        return [*super().overlays, *([self.hot_reload] if self.hot_reload else ())]

    def step(self, dt: float) -> None:
        """Take the input, run the ticks that fit into `dt` seconds, and make the next frame ready."""
        self.loop.step(dt)

    def refresh(self) -> None:
        self.loop.frame_builder.refresh()

    def bindings(self) -> list[Binding]:
        bindings = super().bindings()
        if self.on_pad and not isinstance(self.mode, PadMenu) and (others := pad.in_the_menu(bindings)):
            return [*bindings, Binding(pad.MORE, "More", lambda: self.push(PadMenu(self, others)))]
        return bindings

    def welcome(self) -> None:
        """Open the title menu; at a first start, offer the tutorial over it."""
        from asharena.game.tutorial.menus import Welcome

        self.open_title()
        if self.content.lessons and not self.settings.welcomed:
            self.push(Welcome(self))

    def open_title(self) -> None:
        from asharena.game.shell.title import Title

        self.keep_battle()
        self.pop(down_to=0)
        self.push(Title(self))

    def open_saves(self) -> None:
        from asharena.game.menus.saves import Saves

        self.push(Saves(self))

    def open_replay(self, record: Record) -> None:
        from asharena.game.flow.replay import watch_record

        watch_record(self, record)

    def open_camp(self, warband: Warband) -> None:
        from asharena.game.campaign.camp_menu import enter_camp

        self.keep_battle()
        enter_camp(self, warband)

    def open_lesson(self, lesson_id: str, attempt: int = 0) -> None:
        from asharena.game.tutorial.lesson import LessonMatch, start_recording

        self._play(partial(LessonMatch, lesson_id=lesson_id), start_recording(self.content, lesson_id, attempt))

    def open_battle(self, recording: Recording, loaded_from: Path | None = None) -> "PlayedMatch":
        from asharena.game.campaign.debriefing import MissionMatch
        from asharena.game.flow.played_match import PlayedMatch

        return self._play(MissionMatch if recording.warband else PlayedMatch, recording, loaded_from)

    def keep_battle(self, coming: Recording | None = None, loaded_from: Path | None = None) -> bool:
        match = self.match
        if match is None or (coming and match.saves.is_retried_by(coming, loaded_from)):
            return True
        return match.autosave(quietly=True)

    def close_window(self) -> None:
        if self.match:
            self.match.autosave()
        self.quit()

    def destroy(self) -> None:
        self.pop(down_to=0)
        self.stage(None)
        self.music.stop()
        self.canvas.destroy()

    def _play(
        self, make: "Callable[[BaseApp, Recording], PlayedMatch]", recording: Recording, loaded_from: Path | None = None
    ) -> "PlayedMatch":
        self.keep_battle(recording, loaded_from)
        autosave = Autosave(loaded_from)
        if self.match and self.match.saves.is_retried_by(recording, loaded_from):
            autosave = self.match.saves.autosave_file
        self.pop(down_to=0)
        self.stage(None)
        match = make(self, recording)
        match.saves.autosave_file = autosave
        if loaded_from:
            match.saves.note_kept(loaded_from)
        self.stage(match.field, match)
        match.start()
        return match

    def _content_changed(self, old: Content) -> str | None:
        """Pass reloaded content on to the battle, or else to the lowest mode. Returns what to tell the player."""
        if self.match:
            return self.match.tuning.take(old, self.content)
        if self.modes:
            self.modes[0].content_changed()
        return None

    def _changed_mode(self) -> None:
        self.loop.reset()
