"""Finding a pack's files, and reading their text however an editor saved it."""

import codecs
import os
import re
import unicodedata
from pathlib import Path

from asharena.packs.nodes import Scalar
from asharena.packs.problems import Mark, Problems, nearest, quoted

MAX_FILE_BYTES = 8 * 1024 * 1024

_SUFFIXES = (".yaml", ".yml")
_BYTE_ORDER_MARKS = (  # UTF-32's little-endian mark begins with UTF-16's, so it comes first
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ODD_SPACE = "\u00a0\u2007\u202f\u3000"
_ODD_INDENT = re.compile(f"^[ {_ODD_SPACE}-]*[{_ODD_SPACE}] *|(?<=[:,])[{_ODD_SPACE}]", re.MULTILINE)
_TABS_BEFORE_NOTHING = re.compile(r"^ *\t[ \t]*(?=#|$)", re.MULTILINE)


def pack_files(path: Path, problems: Problems) -> list[Path]:
    """The file itself, or every YAML file under the folder in order of name. Hidden ones are left out."""
    try:
        if path.is_dir():
            files = _files_under(path)
            if not files:
                problems.add(Mark(str(path)), (), "this folder holds no .yaml or .yml file")
            return files
        if path.exists():
            return [path]
        problems.add(Mark(str(path)), (), no_such_file(path))
    except OSError as error:
        problems.add(Mark(str(error.filename or path)), (), f"cannot be read: {error.strerror}")
    return []


def named_file(name: Scalar) -> Path:
    """The file that a value names: from the folder of its pack, or for an option from the present one."""
    folder = Path(name.mark.file).parent if name.mark.file and not name.mark.file.startswith("--") else Path()
    return folder / name.text.strip().replace("\\", "/")


def no_such_file(path: Path) -> str:
    """Say that `path` is missing, naming a neighbour that is spelt much like it."""
    try:
        match = nearest(path.name, (neighbour.name for neighbour in path.parent.iterdir()))
    except OSError:
        match = None
    return "no such file or folder" + (f"; did you mean {quoted(match)}?" if match else "")


def read_text(file: Path, problems: Problems) -> str:
    """The file's text with plain line ends; empty, with a problem, if it cannot be read."""
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        problems.add(Mark(str(file)), (), f"cannot be read: {error.strerror}")
        return ""
    if len(data) > MAX_FILE_BYTES:
        problems.add(Mark(str(file)), (), f"the file is larger than the limit of {MAX_FILE_BYTES >> 20} MB")
        return ""
    return _tidy(_decode(data))


def _files_under(folder: Path) -> list[Path]:
    def fail(error: OSError) -> None:
        raise error

    files = []
    for parent, folders, names in os.walk(folder, onerror=fail):
        folders[:] = [name for name in folders if not name.startswith(".")]
        files += [Path(parent, name) for name in names if name.lower().endswith(_SUFFIXES) and name[0] != "."]
    return sorted(files, key=lambda file: file.parts)  # paths themselves sort differently on Windows


def _decode(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    if data[:2].count(0) == 1:  # UTF-16 without a mark: YAML starts with an ASCII character
        return data.decode("utf-16-le" if data[0] else "utf-16-be", errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        # Line by line, since a comment pasted from an old editor must not garble the UTF-8 names around it.
        return "".join(map(_decode_line, data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("windows-1252", errors="replace")


def _tidy(text: str) -> str:
    """Remove what cannot be seen in an editor and means nothing, without moving anything that does."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip("\x00\x1a")
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)  # fonts draw é well, but not e and a loose accent
        text = _ODD_INDENT.sub(lambda match: re.sub(f"[{_ODD_SPACE}]", " ", match[0]), text)
    return _TABS_BEFORE_NOTHING.sub("", text) if "\t" in text else text
