"""Results go to standard output, messages to standard error. Both are plain text."""

import contextlib
import errno
import io
import json
import os
import re
import sys
from collections.abc import Container, Iterable, Iterator
from enum import IntEnum
from typing import Any

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class ExitStatus(IntEnum):
    DONE = 0
    FAILED = 1  # a check or a verification
    BAD_INPUT = 2
    FAULT = 70  # the program's own; the number is the conventional EX_SOFTWARE


class CommandError(Exception):
    """Ends the command with a message for its user."""

    def __init__(self, message: str, status: ExitStatus = ExitStatus.BAD_INPUT) -> None:
        super().__init__(message)
        self.status = status


@contextlib.contextmanager
def refusing(*errors: type[Exception]) -> Iterator[None]:
    """Treat these errors, whose texts are written for users, as bad input."""
    try:
        yield
    except errors as error:
        raise CommandError(str(error)) from None


def use_utf8() -> None:
    """Windows would encode redirected output in a code page that lacks most names."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def emit(text: str) -> None:
    """Print a result."""
    _write(_harmless(text) + "\n")


def emit_json_lines(values: Iterable[Any]) -> None:
    _write("".join(json.dumps(value, allow_nan=False) + "\n" for value in values))


def say(message: str) -> None:
    """Print a message."""
    with contextlib.suppress(OSError):  # there is nowhere left to complain
        print(_harmless(message), file=sys.stderr, flush=True)


def table(rows: list[tuple[str, ...]], left_columns: int = 0, also_left: Container[int] = ()) -> Iterable[str]:
    """Lines whose columns are aligned: the first `left_columns` and `also_left` to the left, the rest to the right."""
    from rich.cells import cell_len  # 戦 takes two columns

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = enumerate(zip(row, gaps, strict=True))
        yield "  ".join(cell + gap if at < left_columns or at in also_left else gap + cell for at, (cell, gap) in cells)


def _harmless(text: str) -> str:
    """A name from a pack or a save must not be able to steer the terminal."""
    return _CONTROL_CHARACTERS.sub(lambda match: repr(match[0])[1:-1], text)


def _write(text: str) -> None:
    try:
        print(text, end="", flush=True)
    except OSError as error:
        # What is still buffered would fail again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # A reader such as `head` may leave early. Work goes on, since a recording may be still to write.
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows gives the second
            raise CommandError(f"Cannot write the output: {error.strerror}.") from None
