"""Pieces of text that messages, the command line and the lab's reports share."""

import shlex
import subprocess
import sys
from collections.abc import Iterable, Mapping


def counted(count: int, noun: str) -> str:
    """Such as `1 battle` or `1,200 battles`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def line_up(teams: Iterable[Iterable[str]], players: Mapping[str, str]) -> str:
    """Such as `blue (veteran) and green (recruit) against red (veteran)`."""
    return " against ".join(listed((f"{side} ({players[side]})" for side in team), "and") for team in teams)


def as_typed(words: Iterable[str]) -> str:
    """A command line, quoted for this system's shell."""
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def listed(words: Iterable[str], conjunction: str = "or") -> str:
    """Join as `a, b or c`."""
    *others, last = words
    return f"{', '.join(others)} {conjunction} {last}" if others else last
