"""Every key of a ruleset as something to step or type, read from the specs. Knows nothing of Panda3D."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from asharena.packs.build import spellings
from asharena.packs.build.value_shapes import (
    Bounds,
    ListShape,
    NullShape,
    NumberShape,
    RecordShape,
    Shape,
    SwitchShape,
    TableShape,
    TupleShape,
    WordShape,
    options_of,
    record_of,
)
from asharena.packs.problems import dotted
from asharena.packs.yaml.dumping import flow
from sim.specs.ruleset import Ruleset

Plain = dict[str, Any]
Path = tuple[str | int, ...]


@dataclass(frozen=True)
class Knob:
    """One value of a ruleset that is held as plain values. Changing it gives new ones, which may not be valid."""

    path: Path
    meaning: str
    shape: Shape

    @property
    def label(self) -> str:
        """Its path below its section."""
        return dotted(self.path[1:])

    @property
    def number(self) -> NumberShape | None:
        return next((option for option in options_of(self.shape) if isinstance(option, NumberShape)), None)

    def value(self, rules: Plain) -> Any:
        """None if the ruleset has no such value."""
        return _at(rules, self.path)

    def shown(self, rules: Plain) -> str:
        value = self.value(rules)
        return "none" if value is None else flow(value).strip("'")

    def stepped(self, rules: Plain, step: int) -> Plain:
        """Words go round. Numbers stop at their bounds, but below the least come the words that the key also takes."""
        value, number, words = self.value(rules), self.number, self._words()
        if number is None:
            return self.set(rules, words[(words.index(value) + step) % len(words)])
        least, most = _limits(number)
        if isinstance(value, str) or value is None:
            return self.set(rules, [*words, least][max(words.index(value) + step, 0)])
        if words and step < 0 and value <= least:
            return self.set(rules, words[-1])
        stride = _stride(number, value if step > 0 else value * 0.999)
        notch = math.floor(value / stride + 1e-6) + 1 if step > 0 else math.ceil(value / stride - 1e-6) - 1
        return self.set(rules, min(max(round(notch * stride, 6), least), most))

    def typed(self, rules: Plain, text: str) -> Plain | None:
        number = self.number and spellings.read_number(text, self.number)
        return None if number is None else self.set(rules, number)

    def set(self, rules: Plain, value: Any) -> Plain:
        return _put(rules, self.path, value)

    def _words(self) -> list[Any]:
        words: list[Any] = []
        for option in options_of(self.shape):
            words += option.words if isinstance(option, WordShape) else [False, True] * isinstance(option, SwitchShape)
            words += [None] * isinstance(option, NullShape)
        return words


class Membership(Knob):
    """Whether a list of words holds the one that ends the path."""

    def value(self, rules: Plain) -> bool:
        return self.path[-1] in _at(rules, self.path[:-1])

    def set(self, rules: Plain, value: Any) -> Plain:
        word, usual = self.path[-1], _at(_USUAL, self.path[:-1]) or []
        words = [each for each in _at(rules, self.path[:-1]) if each != word] + [word] * value
        # In the usual order, so that switching a word off and on again changes nothing.
        return _put(rules, self.path[:-1], sorted(words, key=lambda each: [*usual, each].index(each)))


class Length(Knob):
    """How many items a list has. A new one repeats the last."""

    def value(self, rules: Plain) -> int:
        return len(_at(rules, self.path[:-1]))

    def set(self, rules: Plain, value: Any) -> Plain:
        items = _at(rules, self.path[:-1])
        return _put(rules, self.path[:-1], (items + items[-1:] * min(value, MOST_ITEMS))[: min(value, MOST_ITEMS)])


MOST_ITEMS = 32
_USUAL: Plain = Ruleset().model_dump(mode="json")


def sections() -> list[str]:
    return [name for name, member in record_of(Ruleset).members.items() if isinstance(member.shape, RecordShape)]


def knobs(rules: Plain, section: str) -> list[Knob]:
    member = record_of(Ruleset).members[section]
    return list(_knobs((section,), member.meaning, member.shape, rules[section]))


def _knobs(path: Path, meaning: str, shape: Shape, value: Any) -> Iterator[Knob]:
    match shape:
        case RecordShape():
            for name, member in shape.members.items():
                yield from _knobs((*path, name), member.meaning, member.shape, value[name])
        case TableShape():
            for name, inner in value.items():
                yield from _knobs((*path, name), meaning, shape.value, inner)
        case ListShape(item=WordShape() as item):
            yield from (Membership((*path, word), meaning, SwitchShape()) for word in item.words)
        case ListShape():
            count = NumberShape(True, "", Bounds(least=max(shape.fewest, 1), most=shape.most or MOST_ITEMS))
            yield Length((*path, "length"), meaning, count)
            for index, inner in enumerate(value):
                yield from _knobs((*path, index), meaning, shape.item, inner)
        case TupleShape():
            for index, (part, inner) in enumerate(zip(shape.items, value, strict=True)):
                yield from _knobs((*path, index), meaning, part, inner)
        case _ if any(isinstance(option, NumberShape | WordShape | SwitchShape) for option in options_of(shape)):
            yield Knob(path, meaning, shape)


def _limits(number: NumberShape) -> tuple[float, float]:
    bounds, margin = number.bounds, 1 if number.whole else 0.01
    lows = [bounds.least, None if bounds.above is None else bounds.above + margin]
    highs = [bounds.most, None if bounds.below is None else bounds.below - margin]
    return (
        max((low for low in lows if low is not None), default=-math.inf),
        min((high for high in highs if high is not None), default=math.inf),
    )


def _stride(number: NumberShape, value: float) -> float:
    """A round step of about a tenth of the value."""
    finest = 1 if number.whole or number.unit in ("units", "degrees") else 0.01
    power = 10.0 ** math.floor(math.log10(max(abs(value), finest * 10) / 10))
    stride = 5 * power if abs(value) >= 40 * power else 2 * power if abs(value) >= 20 * power else power
    return number.bounds.step or (round(stride) if number.whole else stride)


def _at(plain: Any, path: Path) -> Any:
    try:
        return _at(plain[path[0]], path[1:]) if path else plain
    except (LookupError, TypeError):
        return None


def _put(plain: Any, path: Path, value: Any) -> Any:
    if not path:
        return value
    copy = plain.copy()
    copy[path[0]] = _put(plain[path[0]], path[1:], value)
    return copy
