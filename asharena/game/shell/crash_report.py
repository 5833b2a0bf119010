"""After an unexpected error: keep the battle, and write down what happened."""

import contextlib
import platform
import traceback
from datetime import datetime
from pathlib import Path

from asharena.files import write_whole
from asharena.game.shell.app import App
from asharena.paths import logs_folder
from asharena.privacy import without_folders
from asharena.records import Recording
from asharena.records.autosaves import RESCUED, free_path
from asharena.version import __version__


def write_crash_report(app: App, error: Exception) -> str:
    """Save the battle and a log, and say where they are."""
    now = datetime.now()
    lines = [f"The game met an unexpected error: {type(error).__name__}: {error}"]
    if app.match:
        save = free_path(RESCUED)
        try:
            _save(app.match.recording, save)
            lines += [f"The battle is saved in {save}", "Start the game again and choose Continue to play on."]
        except Exception as failure:  # whatever broke the game may break the save too
            lines.append(f"The battle could not be saved: {failure}")
    log = logs_folder() / f"fault-{now:%Y%m%d-%H%M%S}.txt"
    try:
        report = without_folders(_report(app, error, lines), app.source.packs)
        write_whole(log, report.encode(errors="backslashreplace"))
        lines.append(f"The details are in {log}")
    except OSError as failure:
        lines.append(f"The log could not be written: {failure}")
    return "\n".join(lines)


def _save(recording: Recording, path: Path) -> None:
    """The error may have cut a command short, and left its state half changed. So rebuild it from what is recorded.

    If that meets the error again, the latest checkpoint is the next best.
    """
    commands = recording.commands
    try:
        recording.branch(len(commands)).save(path)
    except Exception:
        starts = (index for index, command in enumerate(commands) if recording.battle.is_checkpoint(command))
        recording.branch(max(starts, default=0)).save(path)


def _report(app: App, error: Exception, lines: list[str]) -> str:
    facts = [f"Asharena {__version__}, Python {platform.python_version()}, {platform.platform()}"]
    with contextlib.suppress(Exception):  # the window may be what was lost
        facts.append(f"Drawn by {app.base.win.get_gsg().driver_renderer} at {app.canvas.size}")
    facts.append(f"In {' > '.join(type(mode).__name__ for mode in app.modes)}, with {app.settings!r}")
    return "\n".join([*facts, *lines, "", "".join(traceback.format_exception(error))])
