"""Errors and warnings about content, their places, and the words that messages share."""

import difflib
import functools
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from asharena.wording import listed

KeyPath = tuple[str | int, ...]
Finding = tuple[KeyPath, str]  # an error or a warning, before its place is looked up

_LISTED_NAMES = 12
_QUOTED_LENGTH = 60


class Mark(NamedTuple):
    """A place in a file, counted from 1. Line 0 stands for a whole file, or for an option of the command line."""

    file: str
    line: int = 0
    column: int = 0

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}" if self.line else self.file


@dataclass(frozen=True)
class Problem:
    """One thing for a designer to fix."""

    mark: Mark
    path: KeyPath
    message: str

    def __str__(self) -> str:
        return ": ".join(part for part in (str(self.mark), dotted(self.path), self.message) if part)


class ContentError(Exception):
    """Content that cannot be used. Its text is every problem, one a line."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Problems:
    """Collects problems, each once for its place: a mistake that ten definitions inherit is one mistake."""

    def __init__(self) -> None:
        self._found: dict[tuple[Mark, str], Problem] = {}

    def add(self, mark: Mark, path: KeyPath, message: str) -> None:
        self._found.setdefault((mark, message), Problem(mark, path, message))

    def __iter__(self) -> Iterator[Problem]:
        return (self._found[key] for key in sorted(self._found))

    def __len__(self) -> int:
        return len(self._found)

    def raise_any(self) -> None:
        if self._found:
            raise ContentError(self)


def dotted(path: KeyPath) -> str:
    """Spell a path as `sides.blue.units[0].at`."""
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path).removeprefix(".")


@functools.lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which keys, ids and words are compared: without letter case, and however accents were typed."""
    return name.lower() if name.isascii() else unicodedata.normalize("NFKC", name).casefold()


def quoted(text: str) -> str:
    """Quote a designer's text on one line, showing characters that would be invisible."""
    return repr(text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "...")


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is most likely a misspelling of, if any is close."""
    by_fold = {fold(candidate): candidate for candidate in known}
    typed = fold(name)[:_QUOTED_LENGTH]
    # In a word of two or three letters a swap leaves too little in common for difflib.
    swaps = [candidate for candidate in by_fold if sorted(candidate) == sorted(typed)]
    matches = swaps or difflib.get_close_matches(typed, by_fold, n=1, cutoff=0.6)
    return by_fold[matches[0]] if matches else None


def advice(name: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest one, or else what there is to choose from."""
    known = list(known)
    if match := nearest(name, known):
        return f"did you mean {quoted(match)}?"
    if not known:
        return "there are none"
    if len(known) > 3 * _LISTED_NAMES:
        return f"expected one of {', '.join(known[:_LISTED_NAMES])} and {len(known) - _LISTED_NAMES} more"
    return f"expected {listed(known)}"
