"""Nodes to the plain values that specs take, guided by shapes. Finds every mistake of spelling and of structure."""

from typing import Any, NamedTuple

from asharena.packs.build import spellings
from asharena.packs.build.messages import mismatch, unknown_key, wrong_count
from asharena.packs.build.names import KnownIds
from asharena.packs.build.value_shapes import (
    CommandShape,
    ListShape,
    NumberShape,
    RecordShape,
    Shape,
    SwitchShape,
    TableShape,
    TextShape,
    TupleShape,
    UnionShape,
    WordShape,
    options_of,
    record_of,
)
from asharena.packs.problems import KeyPath, Mark, Problems, advice, fold, nearest, quoted
from asharena.packs.yaml.nodes import Invalid, KeyValue, Mapping, Node, Scalar, Sequence, is_blank, is_null
from asharena.wording import listed
from sim.commands import COMMANDS

FAILED: Any = object()  # takes the place of a value that was refused, so that its neighbours can still be validated


class Place(NamedTuple):
    """Where a value came from, and what was wanted there."""

    mark: Mark
    node: Node
    shape: Shape


Places = dict[KeyPath, Place]


class Converter:
    """Converts one definition, noting in `places` where each of its values was written."""

    def __init__(self, names: KnownIds, places: Places, problems: Problems) -> None:
        self.failed = False
        self.references: set[tuple[str, str]] = set()  # each as its section and id
        self._names = names
        self._places = places
        self._problems = problems
        self._units: dict[str, Mark] = {}

    def convert(self, node: Node, shape: Shape, path: KeyPath, key: Scalar | None = None) -> Any:
        """The plain value, with FAILED for each part that was refused."""
        # A block is best pointed at by its key, since its own mark is that of its first line.
        mark = key.mark if key and (not isinstance(node, Scalar) or node.blank) else node.mark
        self._places[path] = Place(mark, node, shape)
        if isinstance(node, Invalid):
            self.failed = True
            return FAILED
        options = options_of(shape)
        if isinstance(shape, UnionShape) and shape.may_be_nothing and self._means_nothing(node, options):
            return None
        if isinstance(node, Scalar) and not node.blank:
            for option in options:
                if (value := self._scalar(node, option, path)) is not None:
                    return value
        for option in options:
            if (value := self._collection(node, option, path)) is not None:
                return value
        if is_blank(node) and shape == TextShape():
            return ""
        return self._refuse(mark, path, mismatch(node, shape))

    def _refuse(self, mark: Mark, path: KeyPath, message: str) -> Any:
        self.failed = True
        self._problems.add(mark, path, message)
        return FAILED

    def _means_nothing(self, node: Node, options: tuple[Shape, ...]) -> bool:
        if not (isinstance(node, Scalar) and (node.null or fold(node.text) == "none")):
            return False
        texts = [option for option in options if isinstance(option, TextShape) and option.refers_to]
        words = [option for option in options if isinstance(option, WordShape)]
        return not any(self._names.has(node.text, text.refers_to) for text in texts) and not any(
            spellings.read_word(node.text, option.words) for option in words
        )

    def _scalar(self, node: Scalar, shape: Shape, path: KeyPath) -> Any:
        """The value, or None if the scalar is not of this shape."""
        match shape:
            case NumberShape():
                return spellings.read_number(node.text, shape)
            case SwitchShape():
                return spellings.read_switch(node.text)
            case WordShape():
                return spellings.read_word(node.text, shape.words)
            case TextShape():
                return self._unit_id(node, path) if shape.names_unit else self._text(node, shape, path)
        return None

    def _text(self, node: Scalar, shape: TextShape, path: KeyPath) -> Any:
        text = node.text.strip()
        if not shape.refers_to:
            return text
        if name := self._names.find(text, shape.refers_to):
            self.references.update((group, name) for group in shape.refers_to if self._names.has(name, (group,)))
            return name
        if self._names.may_be_unread(text):
            self.failed = True
            return FAILED
        return self._refuse(node.mark, path, self._names.missing(text, shape.refers_to))

    def _unit_id(self, node: Scalar, path: KeyPath) -> Any:
        name = node.text.strip()
        if first := self._units.get(fold(name)):
            return self._refuse(node.mark, path, f"the unit id {quoted(name)} is already used at {first}")
        self._units[fold(name)] = node.mark
        return name

    def _collection(self, node: Node, shape: Shape, path: KeyPath) -> Any:
        """The value, or None if the node is not of this shape."""
        empty = is_null(node)
        match shape, node:
            case CommandShape(), _ if not empty:
                return self._script_line(node, path)
            case RecordShape(), Mapping():
                return self._record(node, shape, path)
            case RecordShape(), _ if empty:
                return self._record(Mapping(node.mark, {}), shape, path)
            case RecordShape(), _ if shape.has_shorthand:
                return self._shorthand(node, shape, path)
            case TableShape(), _ if empty or isinstance(node, Mapping):
                return self._table(list(node.entries.values()) if isinstance(node, Mapping) else [], shape, path)
            case ListShape(), _ if empty or isinstance(node, Sequence):
                return self._series(node.items if isinstance(node, Sequence) else [], shape, path)
            case TupleShape(), Sequence() if len(node.items) == len(shape.items):
                parts = enumerate(zip(node.items, shape.items, strict=True))
                return [self.convert(item, part, (*path, index)) for index, (item, part) in parts]
        return None

    def _series(self, items: list[Node], shape: ListShape, path: KeyPath) -> Any:
        if message := wrong_count(len(items), shape):
            return self._refuse(self._places[path].mark, path, message)
        if isinstance(shape.item, NumberShape) and (index := spellings.decimal_comma_in(items)) is not None:
            message = f"a comma with no space after it is unclear here; {spellings.COMMA_HINT}"
            return self._refuse(items[index].mark, (*path, index), message)
        return [self.convert(item, shape.item, (*path, index)) for index, item in enumerate(items)]

    def _table(self, entries: list[KeyValue], shape: TableShape, path: KeyPath) -> Any:
        table: dict[str, Any] = {}
        for key, value in entries:
            if is_blank(value) or not is_null(value):  # an explicit null removes an inherited entry
                name = self._text(key, shape.key, (*path, key.text))
                plain = self.convert(value, shape.value, (*path, key.text if name is FAILED else name), key)
                table |= {key.text: FAILED} if name is FAILED else {name: plain}
        if message := wrong_count(len(table), shape):
            self._refuse(self._places[path].mark, path, message)
        return table

    def _record(self, node: Mapping, shape: RecordShape, path: KeyPath) -> dict[str, Any]:
        record: dict[str, Any] = {}
        meant: set[str | None] = set()  # keys that were misspelt, and so are not missing as well
        before: KeyValue | None = None
        for name, entry in node.entries.items():
            key, value = entry
            if member := shape.members.get(name):
                record[name] = self.convert(value, member.shape, (*path, name), key)
            elif before and is_blank(value) and spellings.split_by_comma(before.value, key):
                message = f"the comma before {quoted(key.text)} cuts this number in two; {spellings.COMMA_HINT}"
                record[fold(before.key.text)] = self._refuse(before.value.mark, (*path, before.key.text), message)
            elif before and is_blank(value) and _is_cut_text(before, key, shape):
                message = f"the comma before {quoted(key.text)} cuts this text short; put the text in quotes"
                record[name] = self._refuse(before.value.mark, (*path, before.key.text), message)
            else:
                meant.add(nearest(name, [*shape.members, "extends"]))
                record[name] = self._refuse(key.mark, (*path, key.text), unknown_key(key.text, shape, path))
            before = entry
        missing = [name for name in shape.required if name not in record and name not in meant]
        if missing and "extends" not in meant:
            self._refuse(self._places[path].mark, path, f"missing {listed(map(quoted, missing), 'and')}")
        return record

    def _shorthand(self, node: Node, shape: RecordShape, path: KeyPath) -> dict[str, Any]:
        first = next(iter(shape.members))
        return self._record(Mapping(node.mark, {first: KeyValue(Scalar(node.mark, first), node)}), shape, path)

    def _script_line(self, node: Node, path: KeyPath) -> Any:
        if isinstance(node, Scalar):
            key, fields = KeyValue(node, Scalar(node.mark, ""))
        elif isinstance(node, Mapping) and len(node.entries) == 1:
            ((key, fields),) = node.entries.values()
        elif isinstance(node, Mapping) and node.entries:
            keys = listed((quoted(key.text) for key, _ in node.entries.values()), "and")
            message = f"expected one command, found {keys}; start each with '- ' and indent its keys under it"
            return self._refuse(node.mark, path, message)
        else:
            return None
        word = spellings.read_word(key.text, COMMANDS)
        if word is None:
            return self._refuse(key.mark, path, f"unknown command {quoted(key.text)}; {advice(key.text, COMMANDS)}")
        return {word: self.convert(fields, record_of(COMMANDS[word]), (*path, word), key)}


def _is_cut_text(before: KeyValue, key: Scalar, shape: RecordShape) -> bool:
    """Whether a key with no value seems to be the rest of the free text before it, as in `{text: Hello, friend}`."""
    member = shape.members.get(fold(before.key.text))
    return bool(member and member.shape == TextShape()) and before.value.mark.line == key.mark.line
