"""Where content comes from, so that a running game can load it again when it changes."""

from dataclasses import dataclass
from pathlib import Path

from asharena import paths
from asharena.packs.loading import Loaded, load
from asharena.packs.problems import Problems
from asharena.packs.yaml.discovery import pack_files

Stamp = dict[Path, tuple[int, int]]


@dataclass(frozen=True)
class Source:
    packs: tuple[Path, ...] = ()
    settings: tuple[str, ...] = ()
    ruleset: str | None = None

    def load(self) -> Loaded:
        """Raises `ContentError`."""
        return load(self.packs, self.settings, ruleset=self.ruleset, warn=True)

    def stamp(self, pictures: set[str]) -> Stamp:
        """A value that changes when one of its files, or of these height pictures, is saved, added or removed.

        Asking the files works on every kind of drive, and however an editor saves; it takes about a millisecond.
        """
        files = [file for pack in (paths.CONTENT, *self.packs) for file in pack_files(pack, Problems())]
        beside = {file.parent / name.replace("\\", "/") for file in files for name in pictures if name}
        return {file: state for file in (*files, *beside) if (state := _state(file))}


def _state(file: Path) -> tuple[int, int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
