"""Writes reference.md, the page of every content key, from the specs: `python -m docs.tools.reference`."""

import functools
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from asharena.packs import load
from asharena.packs.build.names import SECTIONS
from asharena.packs.build.value_shapes import (
    CommandShape,
    ListShape,
    NullShape,
    NumberShape,
    RecordKey,
    RecordShape,
    Shape,
    TableShape,
    TupleShape,
    UnionShape,
    WordShape,
    options_of,
    record_of,
    section_shape,
    shape_of,
)
from asharena.packs.yaml.dumping import flow
from sim.commands import COMMANDS
from sim.specs.base import MapPlace, Point
from sim.specs.content import Content
from sim.specs.measures import COMPASS
from sim.specs.ruleset import Ruleset

PAGE = Path(__file__).parents[1] / "reference.md"
HEAD = """\
# Reference

Every key of the [content format](content.md). `python -m docs.tools.reference` writes this page from `sim/specs`.

A soldier is 32 units wide and 72 tall. A share or a factor may be written as a percentage. `a.b` is the key `b` under
`a`; `a[].b` is the key `b` of each item of the list `a`, and `a.ID.b` that of each entry under `a`. B1, W1 and the like
are [rules](rules.md). Any definition may also have `extends`."""

_POINT = shape_of(Point, [])
_PLACE = shape_of(MapPlace, [])


def page() -> str:
    presets = load(build_maps=False).content.rulesets
    writer, sections = _Writer(), record_of(Content).members
    parts = [HEAD, " · ".join(f"[{name}](#{name})" for name in (*SECTIONS, "parts", "commands"))]
    for section in SECTIONS:
        shape = section_shape(section)
        table = writer.table(shape, presets if shape.model is Ruleset else {})
        parts += [f"## {section}", sections[section].meaning, table]
    parts += ["## Parts", "Groups of keys that several others take."]
    for shape, title in writer.titles.items():
        parts += [f"### {title}", writer.table(shape, {})]
    commands = [row for word, kind in COMMANDS.items() for row in writer.command(word, record_of(kind))]
    return (
        "\n\n".join([*parts, "## Commands", "What a [script](content.md#scripts) may hold.", _table(commands)]) + "\n"
    )


class _Writer:
    """A record that several keys take has a table of its own; any other is spread under its key."""

    def __init__(self) -> None:
        self._uses: Counter[RecordShape] = Counter()
        for section in SECTIONS:
            self._count(section_shape(section))
        shared = [shape for shape, uses in self._uses.items() if uses > 1]
        self.titles = {shape: shape.model.__name__ for shape in shared}

    def table(self, shape: RecordShape, presets: dict[str, Ruleset]) -> str:
        rows = []
        for key, member in self._keys(shape):
            values = [functools.reduce(getattr, key.split("."), preset) for preset in presets.values()]
            leaf = not _records_in(member.shape) and key not in ("name", "description")
            rows.append([*self._row(key, member), *(_value(value) if leaf else "" for value in values)])
        return _table(rows, *presets)

    def command(self, word: str, shape: RecordShape) -> list[list[str]]:
        head = [f"**`{word}`**", shape.model.__doc__ or "", "", "", ""]
        return [head, *(self._row(f"{word}.{name}", member) for name, member in shape.members.items())]

    def _count(self, shape: RecordShape) -> None:
        for member in shape.members.values():
            for _, inner in _records_in(member.shape):
                self._uses[inner] += 1
                if self._uses[inner] == 1:
                    self._count(inner)

    def _keys(self, shape: RecordShape, prefix: str = "") -> Iterator[tuple[str, RecordKey]]:
        for name, member in shape.members.items():
            yield prefix + name, member
            for way, inner in _records_in(member.shape):
                if inner not in self.titles:
                    yield from self._keys(inner, f"{prefix}{name}{way}.")

    def _row(self, key: str, member: RecordKey) -> list[str]:
        grouping = bool(_records_in(member.shape))
        default = "required" if member.required else "" if grouping else _value(member.default)
        units = ", ".join(dict.fromkeys(_units_in(member.shape)))
        return [f"**`{key}`**" if grouping else f"`{key}`", member.meaning, units, self._range(member.shape), default]

    def _range(self, shape: Shape) -> str:
        match shape:
            case NumberShape():
                bounds = shape.bounds.words.strip().removeprefix("from ").removeprefix("of ")
                return f"whole, {bounds}" if shape.whole else bounds
            case WordShape() if shape.words == tuple(COMPASS):
                return "a compass word, such as `northeast`"
            case WordShape():
                return ", ".join(f"`{word}`" for word in shape.words)
            case UnionShape():
                return "; ".join(self._range(option) for option in shape.options if not isinstance(option, NullShape))
            case TupleShape() if shape == _POINT:
                return "a point `[x, y]`"
            case ListShape() if shape == _PLACE:
                return "a place `[x, y]` or `[x, y, z]`"
            case TupleShape():
                return f"{len(shape.items)} in a list, each {self._range(shape.items[0])}"
            case ListShape() | TableShape():
                inner = self._range(shape.item if isinstance(shape, ListShape) else shape.value)
                kind = "a list" if isinstance(shape, ListShape) else "entries by id"
                sizes = [f"at least {shape.fewest}"] * bool(shape.fewest) + [f"at most {shape.most}"] * bool(shape.most)
                return kind + (f" ({', '.join(sizes)})" if sizes else "") + (f": {inner}" if inner else "")
            case RecordShape():
                return f"[{title}](#{title.lower()})" if (title := self.titles.get(shape)) else ""
            case CommandShape():
                return "[commands](#commands)"
            case _:
                return shape.expected


def _records_in(shape: Shape) -> list[tuple[str, RecordShape]]:
    """The records that a key takes, each with the way to it: nothing, `[]` or `.ID`."""
    found = []
    for option in options_of(shape):
        if isinstance(option, RecordShape):
            found.append(("", option))
        elif isinstance(option, ListShape):
            found += [(f"[]{way}", inner) for way, inner in _records_in(option.item)]
        elif isinstance(option, TableShape):
            found += [(f".ID{way}", inner) for way, inner in _records_in(option.value)]
    return found


def _units_in(shape: Shape) -> Iterator[str]:
    for option in options_of(shape):
        if isinstance(option, NumberShape) and option.unit:
            yield option.unit
        elif isinstance(option, ListShape | TupleShape):
            yield from _units_in(option.item if isinstance(option, ListShape) else option.items[0])


def _value(value: Any) -> str:
    return "" if value in (None, "") else flow(value).strip("'")


def _table(rows: list[list[str]], *more: str) -> str:
    heads = ["key", "meaning", "unit", "range", "default", *more]
    lines = [f"| {' | '.join(row)} |" for row in (heads, *rows)]
    return "\n".join([lines[0], "|---" * len(heads) + "|", *lines[1:]])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
