"""After an unexpected error: keep the battle, and write down what happened."""

import contextlib
import platform
import traceback
from datetime import datetime
from typing import TYPE_CHECKING

from asharena import __version__
from asharena.paths import logs_folder
from asharena.records import Recording, save_path

if TYPE_CHECKING:
    from asharena.game.app import App


def rescue(app: "App", error: Exception) -> str:
    """Save the battle and a log, and say where they are."""
    now = datetime.now()
    lines = [f"The game met an unexpected error: {type(error).__name__}: {error}"]
    if app.match:
        save = save_path(f"Rescued {now:%Y-%m-%d %H.%M.%S}")
        try:
            _whole(app.match.recording).save(save)
            lines += [f"The battle is saved in {save}", "Start the game again and choose Continue to play on."]
        except Exception as failure:  # whatever broke the game may break the save too
            lines.append(f"The battle could not be saved: {failure}")
    log = logs_folder() / f"fault-{now:%Y%m%d-%H%M%S}.txt"
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        log.write_text(_report(app, error, lines), encoding="utf-8", errors="backslashreplace")
        lines.append(f"The details are in {log}")
    except OSError as failure:
        lines.append(f"The log could not be written: {failure}")
    return "\n".join(lines)


def _whole(recording: Recording) -> Recording:
    """The error may have cut a command short, and left its state half changed. So rebuild it from what is recorded."""
    with contextlib.suppress(Exception):
        return recording.branch(len(recording.commands))
    return recording


def _report(app: "App", error: Exception, lines: list[str]) -> str:
    facts = [f"Asharena {__version__}, Python {platform.python_version()}, {platform.platform()}"]
    with contextlib.suppress(Exception):  # the window may be what was lost
        facts.append(f"Drawn by {app.base.win.get_gsg().driver_renderer} at {app.canvas.size}")
    facts.append(f"In {' > '.join(type(mode).__name__ for mode in app.modes)}, with {app.settings!r}")
    return "\n".join([*facts, *lines, "", "".join(traceback.format_exception(error))])
