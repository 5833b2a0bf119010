"""Where two plain values differ."""

from collections.abc import Iterator
from typing import Any

from sim.core.schemas import shown

_ABSENT = object()


def differences(old: Any, new: Any, path: str = "") -> Iterator[tuple[str, str, str]]:
    """Each place, such as `units[0].health`, with the old and the new value as a message shows them."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            yield from differences(old.get(key, _ABSENT), new.get(key, _ABSENT), f"{path}.{key}")
    elif isinstance(old, list | tuple) and isinstance(new, list | tuple) and len(old) == len(new):
        for index, (old_item, new_item) in enumerate(zip(old, new, strict=True)):
            yield from differences(old_item, new_item, f"{path}[{index}]")
    else:
        yield path.lstrip("."), _shown(old), _shown(new)


def _shown(value: Any) -> str:
    return "absent" if value is _ABSENT else shown(value)
