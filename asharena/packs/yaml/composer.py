"""YAML text to nodes.

The nodes are composed here from the C parser's events, because its own composer recurses without limit and cannot be
stopped at the limits below.
"""

import re
from typing import Any, NamedTuple

import yaml

from asharena.packs.problems import KeyPath, Mark, Problems, advice, fold, quoted
from asharena.packs.yaml.decoding import NOT_UNICODE
from asharena.packs.yaml.nodes import Invalid, KeyValue, Mapping, Node, Scalar, Sequence
from asharena.packs.yaml.surrogates import hide_surrogates, restore_surrogates

MAX_DEPTH = 32
MAX_NODES = 1_000_000

_TOO_MANY = f"the file has more than the limit of {MAX_NODES:,} nodes, counting aliases"
_TOO_DEEP = f"nesting is deeper than the limit of {MAX_DEPTH} levels"
_NOT_UNICODE = "this text is not Unicode; open the file in an editor and save it as UTF-8"
_TAG_PREFIX = "tag:yaml.org,2002:"
_PLAIN_TAGS = {None, "!"} | {_TAG_PREFIX + name for name in ("str", "int", "float", "bool", "null", "seq", "map")}
_CONFLICT = re.compile(r"^(<{7}|>{7}) ", re.MULTILINE)
_HINTS = {
    "mapping values are not allowed": "check this line's indentation and the line above; quote text that holds ': '",
    "did not find expected key": "check that this line is indented like its neighbours",
    "did not find expected '-'": "check that this line is indented like its neighbours",
    "could not find expected ':'": "write `key: value`, with a space after the colon",
    "did not find expected ','": "a bracket may be left open",
    "found unexpected end of stream": "a quotation mark may be left open",
    "found unknown escape": "in a path use / or single quotation marks",
    "cannot start any token": "quote text that starts with a symbol",
}


class _Unreadable(Exception):
    """The rest of the text cannot be composed."""

    def __init__(self, mark: Mark, message: str) -> None:
        self.mark, self.message = mark, message


class _Anchored(NamedTuple):
    node: Node
    size: int
    height: int


def compose(text: str, file: str, problems: Problems) -> list[Node] | None:
    """The documents of `text`, with aliases and merge keys resolved; None, with a problem, if it is not YAML."""
    text = hide_surrogates(text)
    try:
        if len(text) > 2 * MAX_NODES and _has_too_many_nodes(text):  # a node takes two characters or more
            raise _Unreadable(Mark(file), _TOO_MANY)
        return _Composer(text, file, problems).documents()
    except _Unreadable as error:
        problems.add(error.mark, (), error.message)
    except yaml.MarkedYAMLError as error:
        mark, message = _explain_syntax(error, text, file)
        problems.add(mark, (), message)
    except yaml.reader.ReaderError as error:
        mark = _mark_after(text.encode()[: error.position].decode(errors="ignore"), file)
        problems.add(mark, (), f"this is not plain text: it holds the control character U+{error.character:04X}")
    return None


def _has_too_many_nodes(text: str) -> bool:
    """Counting is much quicker than composing, so a huge file is refused sooner."""
    count = depth = 0
    for event in yaml.parse(text, yaml.CBaseLoader):
        count += isinstance(event, yaml.NodeEvent)
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if count > MAX_NODES or depth > MAX_DEPTH:
            break
    return count > MAX_NODES


class _Composer:
    def __init__(self, text: str, file: str, problems: Problems) -> None:
        self._next: Any = yaml.CBaseLoader(text).get_event
        self._text = text
        self._file = file
        self._problems = problems
        self._anchors: dict[str, _Anchored] = {}
        self._count = 0  # nodes so far, an alias counting as all that it stands for
        self._deepest = 0  # since the innermost anchored node began

    def documents(self) -> list[Node]:
        documents = []
        while not isinstance(event := self._next(), yaml.StreamEndEvent):
            if isinstance(event, yaml.NodeEvent):
                documents.append(self._node(event, ()))
        return documents

    def _node(self, event: Any, path: KeyPath) -> Node:
        mark = Mark(self._file, event.start_mark.line + 1, event.start_mark.column + 1)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), mark, path)
        if event.anchor is None:
            return self._written(event, mark, path)
        count, deepest, self._deepest = self._count, self._deepest, 0
        node = self._written(event, mark, path)
        self._anchors[event.anchor] = _Anchored(node, self._count - count, self._deepest - len(path))
        self._deepest = max(deepest, self._deepest)
        return node

    def _alias(self, name: str, mark: Mark, path: KeyPath) -> Node:
        if name not in self._anchors:
            message = f"no anchor {quoted('&' + name)} is complete above this line"
            self._problems.add(mark, path, f"{message}; {advice(name, self._anchors)}")
            return Invalid(mark)
        node, count, height = self._anchors[name]
        self._count_against_limits(count, len(path) + height, mark)
        return node

    def _count_against_limits(self, count: int, depth: int, mark: Mark) -> None:
        self._count += count
        self._deepest = max(self._deepest, depth)
        if depth > MAX_DEPTH:
            raise _Unreadable(mark, _TOO_DEEP)
        if self._count > MAX_NODES:
            raise _Unreadable(mark, _TOO_MANY)

    def _written(self, event: Any, mark: Mark, path: KeyPath) -> Node:
        self._count_against_limits(1, len(path), mark)
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            node = Scalar(
                mark, self._scalar_text(event, mark), bare=not event.style and event.tag != _TAG_PREFIX + "str"
            )
        elif isinstance(event, yaml.SequenceStartEvent):
            node = self._sequence(mark, path)
        else:
            node = self._mapping(mark, path)
        if event.tag in _PLAIN_TAGS:
            return node
        tag = quoted(event.tag.replace(_TAG_PREFIX, "!!"))
        self._problems.add(mark, path, f"the YAML tag {tag} is not allowed: content is plain values, never objects")
        return Invalid(mark)

    def _scalar_text(self, event: Any, mark: Mark) -> str:
        if event.value.isascii():
            return event.value
        if NOT_UNICODE in event.value:
            raise _Unreadable(_first_bad_bytes(self._text, mark), _NOT_UNICODE)
        try:
            return restore_surrogates(event.value, double_quoted=event.style == '"')
        except UnicodeError:
            raise _Unreadable(mark, r"an escape from \ud800 to \udfff is half a character; add the other") from None

    def _sequence(self, mark: Mark, path: KeyPath) -> Sequence:
        items: list[Node] = []
        while not isinstance(event := self._next(), yaml.SequenceEndEvent):
            items.append(self._node(event, (*path, len(items))))
        return Sequence(mark, items)

    def _mapping(self, mark: Mark, path: KeyPath) -> Mapping:
        merged: dict[str, KeyValue] = {}
        written: dict[str, KeyValue] = {}
        while not isinstance(event := self._next(), yaml.MappingEndEvent):
            key = self._node(event, (*path, "?"))
            inner = (*path, key.text if isinstance(key, Scalar) else "?")
            value = self._node(self._next(), inner)
            if not isinstance(key, Scalar):
                self._problems.add(key.mark, path, "a key must be a name, not a list or a mapping")
            elif key.text == "<<" and key.bare:
                merged = self._merged(value, inner) | merged
            elif first := written.get(fold(key.text)):
                self._problems.add(key.mark, inner, f"repeated key; it is already set on line {first.key.mark.line}")
            else:
                written[fold(key.text)] = KeyValue(key, value)
        return Mapping(mark, merged | written)

    def _merged(self, value: Node, path: KeyPath) -> dict[str, KeyValue]:
        entries: dict[str, KeyValue] = {}
        for source in value.items if isinstance(value, Sequence) else [value]:
            if isinstance(source, Mapping):
                entries |= {name: entry for name, entry in source.entries.items() if name not in entries}
            else:
                self._problems.add(source.mark, path, "expected an alias of a mapping, such as `<<: *name`")
        return entries


def _explain_syntax(error: yaml.MarkedYAMLError, text: str, file: str) -> tuple[Mark, str]:
    if conflict := _CONFLICT.search(text):
        return _mark_after(text[: conflict.start()], file), "a version-control conflict is left unresolved here"
    problem = error.problem or ""
    if "nesting depth" in problem:  # the parser reads ahead, and may meet a limit of its own first
        return Mark(file, getattr(error.problem_mark, "line", 0) + 1, 1), _TOO_DEEP
    # These faults are noticed lines later than they are made.
    began_earlier = any(words in problem for words in ("expected ':'", "expected ','", "end of stream"))
    place: Any = error.context_mark if began_earlier else error.problem_mark
    line = "".join(text.split("\n")[place.line : place.line + 1])
    if NOT_UNICODE in line.partition(" #")[0] and not line.startswith("#"):
        return _first_bad_bytes(text, Mark(file, place.line + 1, 1)), _NOT_UNICODE
    if tab := re.match(r"[ -]*\t", line):
        return Mark(file, place.line + 1, tab.end()), "a tab is used as indentation; indent with spaces"
    if line.startswith("```"):
        return Mark(file, place.line + 1, 1), "the ``` lines around a pasted example are not YAML; delete them"
    hint = next((f"; {hint}" for words, hint in _HINTS.items() if words in problem), "")
    return Mark(file, place.line + 1, place.column + 1), f"not valid YAML ({problem}){hint}"


def _first_bad_bytes(text: str, start: Mark) -> Mark:
    """Where the first bytes that are not Unicode are, from `start` on."""
    offset = sum(len(line) + 1 for line in text.split("\n")[: start.line - 1]) + start.column - 1
    found = text.find(NOT_UNICODE, offset)
    return start if found < 0 else _mark_after(text[:found], start.file)


def _mark_after(before: str, file: str) -> Mark:
    return Mark(file, before.count("\n") + 1, len(before) - before.rfind("\n"))
