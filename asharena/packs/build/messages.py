"""The wording of the commonest problems."""

import re

from asharena.packs.build import spellings
from asharena.packs.build.value_shapes import (
    ListShape,
    NumberShape,
    RecordShape,
    Shape,
    TableShape,
    TupleShape,
    WordShape,
    options_of,
    record_of,
)
from asharena.packs.problems import KeyPath, advice, dotted, fold, nearest, quoted
from asharena.packs.yaml.nodes import Node, Scalar, Sequence, found
from sim.specs.ruleset import Ruleset


def mismatch(node: Node, shape: Shape) -> str:
    """What was expected, what was found, and the likely cause."""
    hint = _mismatch_hint(node, options_of(shape))
    return f"expected {shape.expected}, found {found(node)}" + (f"; {hint}" if hint else "")


def _mismatch_hint(node: Node, options: tuple[Shape, ...]) -> str | None:
    if isinstance(node, Sequence):
        cut = (
            any(isinstance(option, TupleShape) for option in options)
            and spellings.decimal_comma_in(node.items) is not None
        )
        return spellings.COMMA_HINT if cut else None
    if not isinstance(node, Scalar):
        return None
    words = [word for option in options if isinstance(option, WordShape) for word in option.words]
    if match := nearest(node.text, words):
        return f"did you mean {quoted(match)}?"
    numbers = [option for option in options if isinstance(option, NumberShape)]
    if numbers and (number := spellings.read_number(node.text, numbers[0])) is not None:
        meant_percent = numbers[0].unit == "share" and 1 < number <= 100 and "%" not in node.text
        return f"did you mean {number:g}%?" if meant_percent else None
    if numbers and numbers[0].unit == "factor" and re.fullmatch(r"\+[\d.]+ ?%", node.text.strip()):
        return "a factor multiplies, so write 110% for a tenth more"
    return spellings.number_hint(node.text) if numbers else None


def wrong_count(count: int, shape: ListShape | TableShape) -> str | None:
    """The message for a list or a table with too few or too many entries; None if the count is right."""
    too_many = shape.most is not None and count > shape.most
    if count >= shape.fewest and not too_many:
        return None
    bound = "exactly" if shape.fewest == shape.most else "at most" if too_many else "at least"
    limit = shape.most if too_many else shape.fewest
    hint = "; to remove an inherited one, write `ID: null`" if too_many and isinstance(shape, TableShape) else ""
    return f"expected {bound} {limit:,} {'entry' if limit == 1 else 'entries'}, found {count:,}{hint}"


def unknown_key(key: str, shape: RecordShape, path: KeyPath) -> str:
    """Name the key that was probably meant, or the place where this one belongs."""
    name = fold(key)
    if name.partition(".")[0] in shape.members:
        outer, _, inner = name.partition(".")
        return f"unknown key; write it nested, as `{outer}: {{{inner}: ...}}`"
    if path[:1] == ("classes",) and len(path) == 3 and (*path[2:], name) in key_paths(record_of(Ruleset)):
        return "a class cannot override this key; set it in a ruleset"
    if homes := [inner for inner in key_paths(shape) if inner[-1] == name]:
        return f"unknown key here; did you mean {quoted(dotted(homes[0]))}?"
    return f"unknown key; {advice(key, [*shape.members, *(['extends'] if len(path) == 2 else [])])}"


def key_paths(shape: RecordShape) -> list[KeyPath]:
    """The path of every key of a record and of the records directly inside it, however deep."""
    paths: list[KeyPath] = []
    for name, member in shape.members.items():
        paths.append((name,))
        for option in options_of(member.shape):
            if isinstance(option, RecordShape):
                paths += [(name, *inner) for inner in key_paths(option)]
    return paths
