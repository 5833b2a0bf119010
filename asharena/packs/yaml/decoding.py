"""Reads a pack's file as text."""

import codecs
import json
import re
import unicodedata
from pathlib import Path
from typing import Any

from asharena.packs.problems import Mark, Problems

MAX_FILE_BYTES = 8 * 1024 * 1024
NOT_UNICODE = "\ufdd0"  # stands for bytes that are not Unicode; a code point that is reserved for such uses

_ODD_SPACE = "\u00a0\u2007\u202f\u3000"
_ODD_INDENT = re.compile(f"^[ {_ODD_SPACE}-]*[{_ODD_SPACE}] *|(?<=[:,])[{_ODD_SPACE}]", re.MULTILINE)
_TABS_BEFORE_NOTHING = re.compile(r"^ *\t[ \t]*(?=#|$)", re.MULTILINE)
_UNPRINTABLE = re.compile("[\x80-\x9f\ufffe\uffff]")


def _mark_bad_bytes(error: Any) -> tuple[str, int]:
    return NOT_UNICODE, error.end


codecs.register_error("asharena.mark", _mark_bad_bytes)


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
    # YAML and JSON tell UTF-8, UTF-16 and UTF-32 apart by the same rule.
    return _tidy(data.decode(json.detect_encoding(data), "asharena.mark"))


def _tidy(text: str) -> str:
    """Remove what cannot be seen in an editor and means nothing, without moving anything that does."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip("\x00\x1a")
    if NOT_UNICODE in text:  # such bytes may by chance spell a character that YAML forbids even in a comment
        text = _UNPRINTABLE.sub(NOT_UNICODE, text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)  # fonts draw é well, but not e and a loose accent
        text = _ODD_INDENT.sub(lambda match: re.sub(f"[{_ODD_SPACE}]", " ", match[0]), text)
    return _TABS_BEFORE_NOTHING.sub("", text) if "\t" in text else text
