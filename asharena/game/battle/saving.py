"""Saving one battle: by name, and automatically when it is left."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from asharena.game.ui.app import BaseApp
from asharena.packs.titles import title_of
from asharena.records import RecordError, Recording, save_path
from asharena.records.autosaves import AUTOSAVE, Autosave
from asharena.warband.saves import autosave_stem, read_progress
from sim.commands import Command, Tune


class MatchSaves:
    def __init__(self, app: BaseApp, recording: Callable[[], Recording]) -> None:
        """`recording` is asked each time, since a retry replaces it."""
        self.autosave_file = Autosave()
        self._app, self._recording = app, recording
        self._kept: tuple[Path, list[Command]] | None = None  # a file that holds the battle, and up to which command

    def save(self, name: str | None = None, quietly: bool = False) -> Path | None:
        """Save under a name, by default a new one, and tell the player how it went."""
        battle = self._recording().battle
        title = title_of(battle.content.scenarios, battle.scenario_id)
        path = save_path(name or f"{title[:60]} {datetime.now():%Y-%m-%d %H.%M.%S}")
        try:
            self._recording().save(path)
        except RecordError as error:
            self._app.notify(str(error))
            return None
        if not quietly:
            self._app.notify(f"Saved as “{path.stem}”.")
        return path

    @property
    def autosave_name(self) -> str:
        """What the battle would be kept as, if it were left now."""
        return (self._kept_in() or self.autosave_file.path(self._autosave_stem())).stem

    def autosave(self, quietly: bool = False) -> bool:
        """Keep a battle that is being left. Returns False, and says why, if that failed."""
        recording, file = self._recording(), self.autosave_file
        if not recording.commands or self._kept_in():
            return True
        try:
            is_finished = recording.battle.over and not recording.warband  # a mission has its debriefing to come
            path = file.finish(recording) if is_finished else file.write(recording, self._autosave_stem())
        except RecordError as error:
            self._app.notify(str(error))
            return False
        self.note_kept(path)
        if not quietly:
            self._app.notify(f"Saved as “{path.stem}”.")
        return True

    def note_kept(self, path: Path) -> None:
        """This file holds the battle as it now stands."""
        self._kept = path, list(self._recording().commands)

    def is_retried_by(self, other: Recording, loaded_from: Path | None) -> bool:
        """Whether `other` is this battle at an earlier point, or another try in its place."""
        mine, name = self._recording(), self._recording().battle.scenario_id
        if self.autosave_file.is_another(loaded_from) or (name, mine.warband) != (
            other.battle.scenario_id,
            other.warband,
        ):
            return False
        if other.commands:
            starts = [(each.battle.seed, each.players, each.content.scenarios[name]) for each in (mine, other)]
            return starts[0] == starts[1] and mine.commands[: len(other.commands)] == other.commands
        return bool(mine.warband and mine.battle.over) or all(isinstance(each, Tune) for each in mine.commands)

    def _kept_in(self) -> Path | None:
        path, commands = self._kept or (None, None)
        return path if path and commands == self._recording().commands and path.exists() else None

    def _autosave_stem(self) -> str:
        warband = self._recording().warband
        return autosave_stem(read_progress(warband).campaign) if warband else AUTOSAVE
