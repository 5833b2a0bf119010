"""A mode's table of keys. The same table answers key presses and draws the key bar."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Binding:
    """One key and what it does.

    Without `run`, the mode reads the key while it is held. Without a `label` it works but is not shown. Neighbours
    with one label share a chip in the key bar. `why_not` greys it out, and is told to whoever presses it. A gamepad's
    menu lists it by its `name`, or else by its label.
    """

    key: str
    label: str = ""
    run: Callable[[], object] | None = None
    also: tuple[str, ...] = ()
    why_not: str | None = None
    lit: bool = False  # it is the thing to press next
    name: str = ""
    on: bool = False  # it is a switch, and switched on
    tip: str = ""  # its tooltip, if the glossary has none for its label


def held(label: str, *keys: str) -> list[Binding]:
    """Keys that the mode reads while they are down."""
    return [Binding(key, label) for key in keys]


def find(bindings: Iterable[Binding], key: str) -> Binding | None:
    return next((binding for binding in bindings if key == binding.key or key in binding.also), None)
