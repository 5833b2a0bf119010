"""Reading a very large save a piece at a time, to find damage before spending the memory to open it."""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

from asharena.records.record import NOT_A_SAVE, RecordError
from sim.core.hashing import Plain

LONGEST_VALUE = 64 << 20  # characters of one event, one snapshot or the content
_PIECE = 1 << 20
_LONG_LISTS = {"events": "event", "snapshots": "state"}  # and a key that each of their items has
_SPACE = re.compile(r"[ \t\r\n]*")


def skim(stream: TextIO) -> Plain:
    """The save's values, but with the first event and snapshot standing in for all others except the last."""
    reader, plain = _Reader(stream), {}
    if reader.peek() != "{":
        raise RecordError(NOT_A_SAVE)
    for _ in reader.members("{", "}"):
        if not isinstance(key := reader.value(), str):
            raise reader.error("Expecting property name")
        reader.expect(":")
        plain[key] = _thinned(reader, key) if key in _LONG_LISTS else reader.value()
    if reader.peek():
        raise reader.error("Extra data")
    return plain


def _thinned(reader: "_Reader", key: str) -> list[Plain]:
    items: list[Plain] = []
    for _ in reader.members("[", "]"):
        item = reader.value()
        if not isinstance(item, dict) or _LONG_LISTS[key] not in item:
            raise RecordError(f"{key}[{len(items)}]: expected an object that has `{_LONG_LISTS[key]}`")
        items[-1:] = [*items[:1], item]
    return items


class _Reader:
    def __init__(self, stream: TextIO) -> None:
        self._stream, self._decoder = stream, json.JSONDecoder()
        self._text, self._at, self._dropped = "", 0, 0

    def peek(self) -> str:
        """The next character that is not white space; empty at the end."""
        while (space := _SPACE.match(self._text, self._at)) and space.end() == len(self._text):
            self._at = space.end()
            if not self._read_more():
                return ""
        self._at = space.end() if space else self._at
        return self._text[self._at]

    def expect(self, sign: str) -> None:
        if self.peek() != sign:
            raise self.error(f"Expecting '{sign}'")
        self._at += 1

    def members(self, opening: str, closing: str) -> Iterator[None]:
        """Stops before each member of an object or a list, for the caller to read it."""
        self.expect(opening)
        if self.peek() != closing:
            yield
            while self.peek() == ",":
                self._at += 1
                yield
        self.expect(closing)

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = self._decoder.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                is_long = len(self._text) - self._at >= LONGEST_VALUE
                if not is_long and self._read_more():
                    continue
                if is_long and (len(self._text) - error.pos < _PIECE or error.msg.startswith("Unterminated")):
                    place = f"the value at character {self._dropped + self._at + 1:,}"
                    raise RecordError(f"{place} is larger than the limit of {LONGEST_VALUE >> 20} MB") from None
                self._at = error.pos
                raise self.error(error.msg) from None
            if end < len(self._text) or not self._read_more():  # a number may go on in the next piece
                self._at = end
                return value

    def error(self, cause: str) -> RecordError:
        return RecordError(f"character {self._dropped + self._at + 1:,} is not valid JSON ({cause})")

    def _read_more(self) -> bool:
        held = len(self._text) - self._at
        if more := self._stream.read(max(_PIECE, min(held, LONGEST_VALUE - held))):
            self._text, self._dropped, self._at = self._text[self._at :] + more, self._dropped + self._at, 0
        return bool(more)
