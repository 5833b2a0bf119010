"""YAML that remembers where it was written. Nodes are shared between definitions, so none is changed once built."""

from dataclasses import dataclass
from typing import NamedTuple

from asharena.packs.problems import Mark, fold, quoted


@dataclass(slots=True)
class Scalar:
    """A value as it was typed. Whether `no` or `010` is text, a number or a switch depends on the key that takes it."""

    mark: Mark
    text: str
    bare: bool = True  # neither quoted nor tagged as text

    @property
    def blank(self) -> bool:
        return self.bare and not self.text

    @property
    def null(self) -> bool:
        return self.bare and self.text.lower() in ("", "~", "null")


@dataclass(slots=True)
class Sequence:
    mark: Mark
    items: list["Node"]


class KeyValue(NamedTuple):
    key: Scalar
    value: "Node"


@dataclass(slots=True)
class Mapping:
    mark: Mark
    entries: dict[str, KeyValue]  # by folded key

    def get(self, key: str) -> "Node | None":
        entry = self.entries.get(fold(key))
        return entry.value if entry else None

    def without(self, key: str) -> "Mapping":
        return Mapping(self.mark, {name: entry for name, entry in self.entries.items() if name != key})


@dataclass(slots=True)
class Invalid:
    """Stands for a value whose problem has been reported already."""

    mark: Mark


Node = Scalar | Sequence | Mapping | Invalid


def is_blank(node: Node) -> bool:
    return isinstance(node, Scalar) and node.blank


def is_null(node: Node) -> bool:
    return isinstance(node, Scalar) and node.null


def found(node: Node) -> str:
    """Name a node after "found" in a message."""
    if isinstance(node, Scalar):
        return quoted(node.text) if node.text else "nothing"
    if isinstance(node, Sequence):
        return f"a list of {len(node.items)}"
    return "keys and values"


def merge(base: Node, overlay: Node) -> Node:
    """Lay `overlay` over `base`: mappings merge, and anything else replaces.

    Keys keep the base's spelling, and its order unless the overlay lists them all. Order decides which side opens.
    """
    if not isinstance(base, Mapping):
        return overlay
    if is_blank(overlay):  # a heading whose lines have all been commented out
        return base
    if not isinstance(overlay, Mapping):
        return overlay
    entries = {} if base.entries.keys() <= overlay.entries.keys() else dict(base.entries)
    for name, entry in overlay.entries.items():
        if old := base.entries.get(name):
            entry = KeyValue(Scalar(entry.key.mark, old.key.text), merge(old.value, entry.value))
        entries[name] = entry
    return Mapping(overlay.mark, entries)
