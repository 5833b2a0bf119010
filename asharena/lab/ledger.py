"""The rows that a job has finished, kept in a folder so that it can go on after being stopped.

Each job has a file named by its key: a heading, then one line of JSON for each seed. Lines are only ever added, and
one that a kill has cut short is skipped. Other content or other rules make another key, so results never mix.
"""

import contextlib
import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from asharena.lab.errors import LabError

FORMAT = "asharena batch"
VERSION = 1


class Ledger:
    def __init__(self, folder: Path, key: str) -> None:
        self.file = folder / f"batch-{key}.jsonl"

    def open(self) -> dict[int, str]:
        """Get ready to add rows, and return those kept so far, as JSON by seed."""
        with self._explaining():
            self.file.parent.mkdir(parents=True, exist_ok=True)
            kept = self.file.read_bytes() if self.file.exists() else b""
            if not kept:
                self._append(json.dumps({"format": FORMAT, "version": VERSION}) + "\n")
            elif not kept.endswith(b"\n"):
                self._append("\n")
        return dict(self._rows_in(kept))

    def add(self, rows: Mapping[int, str]) -> None:
        with self._explaining():
            self._append("".join(f'{{"seed":{seed},"row":{row}}}\n' for seed, row in rows.items()))

    def _rows_in(self, kept: bytes) -> Iterator[tuple[int, str]]:
        for line in kept.splitlines():
            with contextlib.suppress(ValueError, KeyError, TypeError, AttributeError):
                entry = json.loads(line)
                if entry.get("version", VERSION) > VERSION:
                    raise LabError(f"{self.file} was written by a newer Asharena. Choose another folder.")
                yield entry["seed"], json.dumps(entry["row"], separators=(",", ":"))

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
