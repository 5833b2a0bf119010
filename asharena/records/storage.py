"""Records on disk: gzipped JSON with a version, replaced all at once or not at all."""

import contextlib
import gzip
import json
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from asharena.files import write_whole
from asharena.records.record import Plain, Record, RecordError, Summary, first_complaint

SUFFIX = ".ashsave"
FORMAT = "asharena battle"
VERSION = 1
# MIGRATIONS[n] turns the plain values of a version n file into those of version n + 1.
MIGRATIONS: dict[int, Callable[[Plain], Plain]] = {}
MAX_UNPACKED_BYTES = 1 << 30

_GZIP_MAGIC = b"\x1f\x8b"
_NOT_A_FILE = "it is a folder or a device, not a file"
_NOT_A_SAVE = "it is not an Asharena save or recording"


def write_record(record: Record, path: Path) -> None:
    """Write `record`, creating the folder. On any failure this raises `RecordError` and an older file is untouched."""
    require_replaceable(path)
    write_file(path, _encode(record))


def require_replaceable(path: Path) -> None:
    """Raises `RecordError` if a save there would destroy, or be taken for, a file of another kind."""
    if path.suffix.lower() in (".yaml", ".yml"):
        raise RecordError(f"Cannot save {path}: this is a name for content. Choose another, such as battle{SUFFIX}")
    try:
        if path.suffix.lower() != SUFFIX and path.is_file() and path.stat().st_size:
            read_summary(path)
    except RecordError:
        raise RecordError(f"Cannot save {path}: it would replace a file that is not a save.") from None
    except OSError as error:
        raise RecordError(f"Cannot save {path}: {error.strerror or error}.") from None


def write_file(path: Path, data: bytes) -> None:
    """Replace a file all at once or not at all. Raises `RecordError`."""
    try:
        if path.exists() and not path.is_file():
            raise OSError(_NOT_A_FILE)
        write_whole(path, data)
    except OSError as error:
        raise RecordError(f"Cannot save {path}: {error.strerror or error}.") from None


def read_record(path: Path) -> Record:
    """The record in a file of this version or an earlier one. Raises `RecordError`, naming the file and the cause."""
    with opening(path):
        return Record.model_validate(upgraded(json.loads(unpack(path)), FORMAT, VERSION, MIGRATIONS))


def read_summary(path: Path) -> Summary:
    """The summary alone. The whole file's checksum is tested, but only its first line is parsed if that is enough."""
    with opening(path):
        first_line = unpack(path).partition(b"\n")[0]
        with contextlib.suppress(ValueError):
            head = json.loads(first_line.removesuffix(b",") + b"}")
            if (head.get("format"), head.get("version")) == (FORMAT, VERSION):
                return Summary.model_validate(head.get("summary"))
    return read_record(path).summary


@contextlib.contextmanager
def opening(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong with the file into a `RecordError` that names it."""
    try:
        yield
    except RecordError as error:
        cause = str(error)
    except (EOFError, zlib.error):
        cause = "it is damaged or cut short"
    except OSError as error:
        cause = error.strerror or str(error)
    except ValidationError as error:
        cause = f"it is damaged ({first_complaint(error)})"
    except (json.JSONDecodeError, UnicodeDecodeError, RecursionError):
        cause = _NOT_A_SAVE
    else:
        return
    raise RecordError(f"Cannot open {path}: {cause}.")


def _encode(record: Record) -> bytes:
    def dump(value: Any) -> str:
        return json.dumps(value, separators=(",", ":"), allow_nan=False)

    head = {"format": FORMAT, "version": VERSION, "summary": record.summary.model_dump()}
    body = {name: value for name, value in record if name != "summary"}
    body["snapshots"] = [dict(snapshot) for snapshot in record.snapshots]
    text = f"{dump(head)[:-1]},\n{dump(body)[1:]}\n"  # one object, with its head on a line of its own
    return gzip.compress(text.encode(), compresslevel=3, mtime=0)


def unpack(path: Path) -> bytes:
    """What a file holds, gzipped or not."""
    too_large = RecordError(f"it is larger than the limit of {MAX_UNPACKED_BYTES >> 20:,} MB unpacked")
    size = path.stat().st_size
    if not path.is_file():
        raise RecordError(_NOT_A_FILE)
    if not size:
        raise RecordError("it is empty")
    if size > MAX_UNPACKED_BYTES:
        raise too_large
    data = path.read_bytes()
    if not data.startswith(_GZIP_MAGIC):  # a browser or a curious player may have unpacked it
        return data
    unpacker = zlib.decompressobj(wbits=zlib.MAX_WBITS + 16)
    data = unpacker.decompress(data, MAX_UNPACKED_BYTES)
    if not unpacker.eof:
        raise too_large if len(data) == MAX_UNPACKED_BYTES else EOFError
    return data


def upgraded(plain: Any, kind: str, latest: int, migrations: dict[int, Callable[[Plain], Plain]]) -> Plain:
    """The plain values of a file whose `format` is `kind`, brought up to the latest version."""
    if not isinstance(plain, dict) or plain.get("format") != kind:
        raise RecordError(_NOT_A_SAVE)
    version = plain.get("version")
    if not isinstance(version, int) or version < 1:
        raise RecordError("it is damaged (its version is missing)")
    if version > latest:
        raise RecordError(f"it was saved by a newer Asharena (format {version}; this one reads up to {latest})")
    for older in range(version, latest):
        plain = migrations[older](plain)
    return plain
