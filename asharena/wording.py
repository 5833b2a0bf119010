"""Pieces of text that the command line and the lab's reports both need."""

import shlex
import subprocess
import sys
from collections.abc import Iterable


def counted(count: int, noun: str) -> str:
    """Such as `1 battle` or `1,200 battles`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def as_typed(words: Iterable[str]) -> str:
    """A command line, quoted for this system's shell."""
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
