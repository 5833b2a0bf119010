"""Asharena: a 3D turn-based tactics game in which the world moves only while you do.

The names in `__all__` are the public Python interface; everything else is internal. Each is imported on first use, so
that a command which runs no battle never waits for the compiler.
"""

import importlib
from typing import TYPE_CHECKING, Any

from asharena.version import __version__ as __version__

if TYPE_CHECKING:
    from asharena.lab.errors import LabError
    from asharena.lab.studies.simulation import simulate
    from asharena.packs import ContentError, load_content
    from asharena.records import RecordError, Recording
    from sim.ai import make_player
    from sim.battle import Battle
    from sim.battlefield.setup import SetupError
    from sim.commands import IllegalCommand, UnreadableCommand, read_command

__all__ = [
    "Battle",
    "ContentError",
    "IllegalCommand",
    "LabError",
    "RecordError",
    "Recording",
    "SetupError",
    "UnreadableCommand",
    "load_content",
    "make_player",
    "read_command",
    "simulate",
]

_HOMES = {
    "Battle": "sim.battle",
    "ContentError": "asharena.packs",
    "IllegalCommand": "sim.commands",
    "LabError": "asharena.lab.errors",
    "RecordError": "asharena.records",
    "Recording": "asharena.records",
    "SetupError": "sim.battlefield.setup",
    "UnreadableCommand": "sim.commands",
    "load_content": "asharena.packs",
    "make_player": "sim.ai",
    "read_command": "sim.commands",
    "simulate": "asharena.lab.studies.simulation",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
