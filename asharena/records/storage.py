"""Battle records on disk. Nothing is written that would not open."""

import contextlib
import gzip
import io
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from asharena.files import write_whole
from asharena.records import formats
from asharena.records.checks import check_record
from asharena.records.embedded_models import pack_models, unpack_models
from asharena.records.formats import opening
from asharena.records.record import Record, RecordError, Summary
from asharena.records.skimming import skim
from sim.core.hashing import Plain

SUFFIX = ".ashsave"
FORMAT = "asharena battle"
VERSION = 1
# MIGRATIONS[n] turns the plain values of a version n file into those of version n + 1.
MIGRATIONS: dict[int, Callable[[Plain], Plain]] = {}

_LONGEST_HEAD = 1 << 16


def write_record(record: Record, path: Path) -> None:
    """Write `record`, creating the folder. On any failure this raises `RecordError` and an older file is untouched."""
    require_replaceable(path)
    with formats.saving(path):
        check_record(record)
        write_whole(path, _encode(*pack_models(record)))


def require_replaceable(path: Path) -> None:
    """Raises `RecordError` if a save there would destroy a file of another kind, or a newer version's save."""
    formats.require_replaceable(path, FORMAT, VERSION)


def read_record(path: Path) -> Record:
    """The record in a file of this version or an earlier one. Raises `RecordError`, naming the file and the cause."""
    with opening(path):
        if formats.unpacked_size(path) > formats.MAX_UNCHECKED_BYTES:
            with io.TextIOWrapper(formats.unpacked(path), "utf-8-sig") as text:
                check_record(Record.model_validate(_upgraded(skim(text))), each_event=False)
        plain = _upgraded(formats.parsed(path))
        check_record(record := Record.model_validate(plain))
        return unpack_models(record, plain.get("models", {}))


def read_summary(path: Path) -> Summary:
    """The summary alone. If the file has a checksum and passes it, only its first line is parsed."""
    with opening(path):
        formats.unpacked_size(path)
        with formats.unpacked(path) as stream, contextlib.suppress(ValueError):
            head = json.loads(stream.readline(_LONGEST_HEAD).rstrip().removesuffix(b",") + b"}")
            if isinstance(stream, gzip.GzipFile) and (head.get("format"), head.get("version")) == (FORMAT, VERSION):
                return Summary.model_validate(head.get("summary"))
    return read_record(path).summary


def _upgraded(plain: Any) -> Plain:
    return formats.upgraded(plain, FORMAT, VERSION, MIGRATIONS)


def _encode(record: Record, models: dict[str, str]) -> bytes:
    def dump(value: Any) -> str:
        try:
            return json.dumps(value, separators=(",", ":"), allow_nan=False)
        except ValueError:
            raise RecordError("it holds a number that is not finite") from None

    head = {"format": FORMAT, "version": VERSION, "summary": record.summary.model_dump()}
    body = {name: value for name, value in record if name != "summary"} | ({"models": models} if models else {})
    body["snapshots"] = [dict(snapshot) for snapshot in record.snapshots]
    data = f"{dump(head)[:-1]},\n{dump(body)[1:]}\n".encode()  # one object, with its head on a line of its own
    formats.require_within_limit(len(data))
    return gzip.compress(data, compresslevel=3, mtime=0)
