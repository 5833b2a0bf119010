"""The rows that a job has finished, kept in a folder so that it can go on after being stopped.

Each job has a file named by its key: a heading, then one line of JSON for each seed. Lines are only ever added. One
that a kill has cut short, or that fails its checksum, is skipped, so its battle is fought again. Other content or other
rules make another key, so results never mix.
"""

import codecs
import contextlib
import json
import zlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from asharena.lab.errors import LabError

FORMAT = "asharena batch"
VERSION = 1

_HEADING = json.dumps({"format": FORMAT, "version": VERSION}).encode()


class RowStore:
    def __init__(self, folder: Path, key: str) -> None:
        self.file = folder / f"batch-{key}.jsonl"

    def open(self) -> dict[int, str]:
        """Get ready to add rows, and return those kept so far, as JSON by seed."""
        with self._explaining():
            self.file.parent.mkdir(parents=True, exist_ok=True)
            kept = self.file.read_bytes() if self.file.exists() else b""
            heading, *lines = kept.removeprefix(codecs.BOM_UTF8).splitlines() or [b""]
            self._check(heading)
            if not kept:
                self._append(_HEADING.decode() + "\n")
            elif not kept.endswith(b"\n"):
                self._append("\n")
        return dict(_rows_in(lines))

    def add(self, rows: Mapping[int, str]) -> None:
        lines = (f'{{"seed":{seed},"row":{row},"crc":{_checksum(seed, row)}}}\n' for seed, row in rows.items())
        with self._explaining():
            self._append("".join(lines))

    def _check(self, heading: bytes) -> None:
        """A kill may have cut the heading short. Any other file is left as it is."""
        if _HEADING.startswith(heading) and (heading or not self.file.exists() or not self.file.stat().st_size):
            return
        found = version = None
        with contextlib.suppress(ValueError, KeyError, TypeError, RecursionError):
            entry = json.loads(heading)
            found, version = entry["format"], entry["version"]
        if found == FORMAT and isinstance(version, int) and version > VERSION:
            raise LabError(f"{self.file} was written by a newer Asharena. Choose another folder.")
        if (found, version) != (FORMAT, VERSION):
            raise LabError(f"{self.file}, line 1: expected {_HEADING.decode()}. Delete it, or choose another folder.")

    def _append(self, text: str) -> None:
        with self.file.open("ab") as stream:
            stream.write(text.encode())

    @contextlib.contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = "it is a file, not a folder" if self.file.parent.is_file() else error.strerror
            raise LabError(f"Cannot keep results in {self.file.parent}: {cause}.") from None


def _rows_in(lines: Iterable[bytes]) -> Iterator[tuple[int, str]]:
    for line in lines:
        with contextlib.suppress(ValueError, KeyError, TypeError, RecursionError):
            entry = json.loads(line)
            seed, row = entry["seed"], json.dumps(entry["row"], separators=(",", ":"), allow_nan=False)
            is_unchecked = len(entry) == 2  # the checksum is optional in version 1
            if type(seed) is int and (is_unchecked or entry["crc"] == _checksum(seed, row)):
                yield seed, row


def _checksum(seed: int, row: str) -> int:
    return zlib.crc32(f"{seed} {row}".encode())
