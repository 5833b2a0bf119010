"""The player's folder of saves."""

import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from asharena.paths import saves_folder
from asharena.records.record import RecordError, Summary
from asharena.records.storage import SUFFIX, read_summary

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f]')  # on Windows, and saves travel between systems
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)
_LONGEST_NAME = 60  # at four bytes a character, still within the usual 255


@dataclass(frozen=True)
class SaveEntry:
    """One file of a saves folder. It has either a summary or a problem."""

    path: Path
    modified: datetime
    summary: Summary | None
    problem: str | None

    @property
    def name(self) -> str:
        return self.path.stem


def save_path(name: str) -> Path:
    """Where the save that a player calls `name` goes. Whatever was typed, it is a file directly in the saves folder."""
    stem = _FORBIDDEN.sub("_", name.removesuffix(SUFFIX))[:_LONGEST_NAME].strip(" .") or "battle"
    return saves_folder() / (("_" if _DEVICES.fullmatch(stem) else "") + stem + SUFFIX)


def list_saves(folder: Path | None = None) -> list[SaveEntry]:
    """Every save in the folder, by default the player's, newest first. An unreadable one is listed with its problem."""
    paths = (folder or saves_folder()).glob(f"*{SUFFIX}")
    entries = [_entry(path) for path in sorted(paths) if not path.name.startswith(".")]
    return sorted(entries, key=lambda entry: entry.modified, reverse=True)


def modified(path: Path) -> datetime:
    try:
        return datetime.fromtimestamp(path.stat().st_mtime)
    except (OSError, OverflowError, ValueError):  # a broken link, or a date that the system cannot represent
        return datetime(1970, 1, 1)


def _entry(path: Path) -> SaveEntry:
    try:
        return SaveEntry(path, modified(path), read_summary(path), None)
    except RecordError as error:
        return SaveEntry(path, modified(path), None, str(error))
