"""The names that players see."""

from collections.abc import Mapping
from typing import Any


def title_of(definitions: Mapping[str, Any], name: str) -> str:
    """What players call a definition: its `name`, or else its id."""
    return getattr(definitions.get(name), "name", "") or name.replace("_", " ").capitalize()
