"""What battle saves and camps share on disk: JSON with a format and a version, gzipped or not, within one limit."""

import contextlib
import gzip
import json
import re
import zlib
from collections.abc import Callable, Iterator
from io import BufferedReader
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from asharena.records.record import NOT_A_SAVE, RecordError
from sim.core.hashing import Plain
from sim.core.schemas import first_complaint, shown

MAX_UNPACKED_BYTES = 1 << 30
# Parsed JSON takes several times its own size in memory, so no more than this is parsed unless it is known to be sound.
MAX_UNCHECKED_BYTES = 32 << 20

_GZIP_MAGIC = b"\x1f\x8b"
_NOT_A_FILE = "it is a folder or a device, not a file"
_PIECE = 1 << 20
_HEAD = re.compile(rb'\W*"format"\s*:\s*"(asharena \w+)"(?:\s*,\s*"version"\s*:\s*(\d{1,9}))?')
_HEAD_BYTES = 200


@contextlib.contextmanager
def opening(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong with the file into a `RecordError` that names it."""
    try:
        yield
    except RecordError as error:
        cause = str(error)
    except EOFError:
        cause = "it is cut short"
    except (zlib.error, gzip.BadGzipFile):
        cause = "its compressed data is damaged"
    except OSError as error:
        cause = error.strerror or str(error)
    except ValidationError as error:
        cause = first_complaint(error)
    except UnicodeDecodeError as error:
        cause = f"it holds bytes that are not {error.encoding.upper()} text"
    except RecursionError:
        cause = "its values are nested too deeply"
    else:
        return
    raise RecordError(f"Cannot open {path}: {cause}.")


def unpacked(path: Path) -> gzip.GzipFile | BufferedReader:
    """What a file holds. A browser or a curious player may have unpacked it already."""
    with path.open("rb") as stream:
        is_packed = stream.read(len(_GZIP_MAGIC)) == _GZIP_MAGIC
    return gzip.open(path) if is_packed else path.open("rb")


def unpacked_size(path: Path) -> int:
    """Reads the whole file a piece at a time, which tests a packed one's checksum. Raises past the limit."""
    is_empty = not path.stat().st_size
    if not path.is_file():
        raise RecordError(_NOT_A_FILE)
    if is_empty:
        raise RecordError("it is empty")
    size = 0
    with unpacked(path) as stream:
        while piece := stream.read(_PIECE):
            require_within_limit(size := size + len(piece))
    return size


def require_within_limit(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise RecordError(f"it is larger than the limit of {MAX_UNPACKED_BYTES >> 20:,} MB unpacked")


def parsed(path: Path) -> Any:
    with unpacked(path) as stream:
        data = stream.read()
    try:
        return json.loads(data, parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        if not error.doc.lstrip().startswith("{"):
            raise RecordError(NOT_A_SAVE) from None
        raise RecordError(json_complaint(error)) from None
    except ValueError as error:  # bytes that are no text, or a number of thousands of digits
        raise RecordError(f"it is not valid JSON ({error})" if _HEAD.match(data) else NOT_A_SAVE) from None


def _refuse_constant(word: str) -> None:
    raise ValueError(f"{word} is no number")


def json_complaint(error: json.JSONDecodeError) -> str:
    place = f"line {error.lineno}, column {error.colno}"
    if not error.doc[error.pos :].strip() or error.msg.startswith("Unterminated"):
        return f"it is cut short, at {place}"
    if error.doc[error.pos] in ",]}" and error.doc[: error.pos].rstrip().endswith(","):
        return f"there is a stray comma before {place}"
    return f"{place} is not valid JSON ({error.msg})"


def upgraded(plain: Any, kind: str, latest: int, migrations: dict[int, Callable[[Plain], Plain]]) -> Plain:
    """The plain values of a file whose `format` is `kind`, brought up to the latest version."""
    if not isinstance(plain, dict) or "format" not in plain:
        raise RecordError(f"{NOT_A_SAVE}, since it has no `format`")
    if plain["format"] != kind:
        raise RecordError(f"format: expected {shown(kind)}, found {shown(plain['format'])}")
    version = plain.get("version")
    if type(version) is not int or version < 1:
        raise RecordError(f"version: expected a whole number from 1, found {shown(version)}")
    if version > latest:
        raise RecordError(f"it was saved by a newer Asharena (format {version}; this one reads up to {latest})")
    for older in range(version, latest):
        plain = migrations[older](plain)
    return plain


def require_replaceable(path: Path, kind: str, latest: int) -> None:
    """Raises `RecordError` unless the path is free, or holds a file of this `kind` that is of no newer version."""
    with saving(path):
        if path.suffix.lower() in (".yaml", ".yml"):
            raise RecordError("this is a name for content. Choose another")
        if path.exists() and not path.is_file():
            raise RecordError(_NOT_A_FILE)
        if path.exists() and path.stat().st_size:
            found, version = _identity(path)
            if found != kind:
                raise RecordError(f"it would replace a file that is not {'a save of this kind' if found else 'a save'}")
            if isinstance(version, int) and version > latest:
                raise RecordError(f"it would replace a save of a newer Asharena (format {version})")


def _identity(path: Path) -> tuple[Any, Any]:
    """A file's format and version. They come first, so even a damaged file tells them, unless a tool has moved them."""
    with contextlib.suppress(RecordError, EOFError, zlib.error, gzip.BadGzipFile, RecursionError):
        with unpacked(path) as stream:
            head = _HEAD.match(stream.read(_HEAD_BYTES))
        if head and head[2]:
            return head[1].decode(), int(head[2])
        if unpacked_size(path) <= MAX_UNCHECKED_BYTES and isinstance(plain := parsed(path), dict):
            return plain.get("format"), plain.get("version")
    return None, None


@contextlib.contextmanager
def saving(path: Path) -> Iterator[None]:
    """Turn whatever stops a file from being written into a `RecordError` that names it."""
    try:
        yield
    except RecordError as error:
        raise RecordError(f"Cannot save {path}: {error}.") from None
    except OSError as error:
        raise RecordError(f"Cannot save {path}: {error.strerror or error}.") from None
