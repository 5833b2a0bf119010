"""The saves that the game makes unasked. One is only ever replaced by the battle that it holds."""

import contextlib
import itertools
import os
import re
from pathlib import Path

from asharena.records.folder import save_path
from asharena.records.recording import Recording
from asharena.records.storage import SUFFIX

AUTOSAVE = "Autosave"
RESCUED = "Rescued"  # after an unexpected error
LAST_BATTLE = "Last battle"  # the latest that is over, for its replay

_NAMES = re.compile(rf"({AUTOSAVE}( \(.*\))?|{RESCUED}( [-\d]+ [.\d]+)?)( \d+)?")
_LONGEST_STEM = 50  # leaves room for a number


def is_autosave(path: Path) -> bool:
    return path.parent == save_path("").parent and bool(_NAMES.fullmatch(path.stem))


def free_path(name: str, suffix: str = SUFFIX) -> Path:
    """The first of `name`, `name 2`, `name 3`, ... that no file in the saves folder has."""
    if len(name) > _LONGEST_STEM:
        name = name[: _LONGEST_STEM - 1] + name[-1]
    names = itertools.chain([name], (f"{name} {number}" for number in itertools.count(2)))
    return next(path for each in names if not os.path.lexists(path := save_path(each).with_suffix(suffix)))


class Autosave:
    """One battle's file: the autosave that it was loaded from, or else a new one."""

    def __init__(self, loaded_from: Path | None = None) -> None:
        self._file = loaded_from if loaded_from and is_autosave(loaded_from) else None
        self._stamp = _stamp(self._file)

    def path(self, name: str) -> Path:
        """Where it would be written now. `name` is for a new one."""
        return self._own() or free_path(name)

    def is_another(self, path: Path | None) -> bool:
        """Whether the path is the autosave of some other battle."""
        return bool(path and is_autosave(path) and path != self._own())

    def write(self, recording: Recording, name: str) -> Path:
        """Raises `RecordError`."""
        recording.save(path := self.path(name))
        self._file, self._stamp = path, _stamp(path)
        return path

    def finish(self, recording: Recording) -> Path:
        """Keep a battle that is over as the last one, in place of its autosave. Raises `RecordError`."""
        recording.save(path := save_path(LAST_BATTLE))
        self.discard()
        return path

    def discard(self) -> None:
        if file := self._own():
            with contextlib.suppress(OSError):
                file.unlink()
        self._file = None

    def _own(self) -> Path | None:
        """Another window may have gone on from the same file, or have given its name to another battle."""
        return self._file if self._stamp and _stamp(self._file) == self._stamp else None


def _stamp(file: Path | None) -> tuple[int, int] | None:
    try:
        return (file.stat().st_mtime_ns, file.stat().st_size) if file else None
    except OSError:
        return None
