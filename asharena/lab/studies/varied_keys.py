"""The keys that `sweep` and `tune` vary, written `KEY=A,B,C`, `KEY=LOW..HIGH` or `KEY=LOW..HIGH:STEP`."""

import math
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from asharena.lab.errors import LabError
from asharena.lab.studies.matchup import Matchup
from asharena.lab.studies.recipe import Recipe
from asharena.packs.problems import KeyPath

MOST_VALUES = 1000

_NUMBER = r"\s*([+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d{1,2})?\s*%?)\s*"
_RANGE = re.compile(rf"{_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?", re.IGNORECASE)
_LONE_NUMBER = re.compile(_NUMBER, re.IGNORECASE)
_BROUGHT_BY_NAME = ("classes", "weapons", "items", "skills", "orders", "traits", "statuses", "props", "abilities")
_FINEST = 100  # about as many values of a range as are worth telling apart


class Range(NamedTuple):
    key: str
    low: float
    high: float
    step: float  # every value is a whole number of these above `low`
    stepped: bool  # whether the designer gave the step
    now: Any  # its value in the content as it is

    def nearest(self, share: float) -> float:
        """The value at about this share of the way from `low` to `high`."""
        steps = (self.high - self.low) / self.step
        return _tidy(min(self.low + self.step * round(share * steps), self.low + self.step * math.floor(steps + 1e-9)))

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)

    def values(self, count: int) -> list[float]:
        """Each step, if the designer gave one; else at most `count`, evenly spread."""
        if self.stepped:
            count = 2 * round((self.high - self.low) / self.step) + 2
        return sorted({self.nearest(share) for share in np.linspace(0, 1, count).tolist()})


def read_number(text: str) -> float | None:
    if not _LONE_NUMBER.fullmatch(text):
        return None
    return _tidy(float(text.strip().removesuffix("%")) / (100 if "%" in text else 1))


def read_bounds(text: str) -> tuple[float, float, float | None] | None:
    """The low, high and step of `LOW..HIGH:STEP`."""
    if not (match := _RANGE.fullmatch(text)):
        return None
    low, high, step = (read_number(part or "") for part in match.groups())
    assert low is not None and high is not None
    return low, high, step


def read_range(text: str, recipe: Recipe) -> Range:
    """Raises `LabError`, or `ContentError` if the key cannot take the values at its ends."""
    key, values = _split(text)
    if not (bounds := read_bounds(values)):
        raise LabError(f"--vary {text}: expected a range of numbers, such as {key}=10..40")
    low, high, step = bounds
    if low >= high:
        raise LabError(f"--vary {text}: expected the lower number first")
    if step is not None and not (high - low) / MOST_VALUES <= step <= high - low:
        raise LabError(f"--vary {text}: expected a step that fits the range, from 1 to {MOST_VALUES:,} times")
    lowest, highest = (_content_in_use(recipe.setting({key: value}).matchup()) for value in (low, high))
    if not (path := next(_differences(lowest, highest), None)):
        raise _no_effect_error(text, recipe)
    finest = 10 ** math.floor(math.log10((high - low) * 3 / _FINEST))
    finest = max(finest, 1) if isinstance(_at(highest, path), int) else finest
    return Range(key, low, high, step or finest, step is not None, _at(recipe.matchup().content.model_dump(), path))


def read_values(text: str, recipe: Recipe, count: int) -> tuple[str, list[float] | list[str]]:
    """A key and the values to try, which are all numbers or else all as they were typed."""
    key, values = _split(text)
    if ".." in values:
        return key, read_range(text, recipe).values(count)
    texts = list(dict.fromkeys(part.strip() for part in _parts(values)))
    if not all(texts):
        raise LabError(f"--vary {text}: expected values with commas between them, such as {key}=1,2,3")
    if len(texts) > 1:
        first, *others = (_content_in_use(recipe.setting({key: value}).matchup()) for value in texts)
        if all(content == first for content in others):
            raise _no_effect_error(text, recipe)
    numbers = [number for part in texts if (number := read_number(part)) is not None]
    return key, list(dict.fromkeys(numbers)) if len(numbers) == len(texts) else texts


def _split(text: str) -> tuple[str, str]:
    key, equals, values = text.partition("=")
    if not (equals and key.strip()):
        raise LabError(f"--vary {text}: expected KEY=VALUES, such as weapons.musket.damage=40..80")
    return key.strip(), values.strip()


def _parts(text: str) -> Iterator[str]:
    """Split at the commas that are in no brackets."""
    depth = start = 0
    for place, letter in enumerate(text):
        depth += (letter in "[{") - (letter in "]}")
        if letter == "," and not depth:
            yield text[start:place]
            start = place + 1
    yield text[start:]


def _no_effect_error(text: str, recipe: Recipe) -> LabError:
    return LabError(f"--vary {text}: these values change nothing in the scenario {recipe.scenario}")


def _content_in_use(matchup: Matchup) -> dict[str, Any]:
    """The content, less the gear, classes and effects that nothing in its battles names."""
    plain = matchup.content.model_dump()
    unused = {section: plain.pop(section) for section in _BROUGHT_BY_NAME}
    plain |= {section: {} for section in unused}
    # Steel gives these by itself.
    plights = [name for name, status in unused["statuses"].items() if status["plight"]]
    names = [matchup.guest, *plights, *_texts([plain["scenarios"], plain["maps"]])]
    for name in names:
        for section, definitions in unused.items():
            if name in definitions:
                plain[section][name] = definitions.pop(name)
                names += _texts(plain[section][name])
    return plain


def _texts(plain: Any) -> Iterator[str]:
    if isinstance(plain, str):
        yield plain
    elif isinstance(plain, dict | tuple | list):
        for part in plain.values() if isinstance(plain, dict) else plain:
            yield from _texts(part)


def _differences(first: Any, second: Any, path: KeyPath = ()) -> Iterator[KeyPath]:
    if isinstance(first, dict) and isinstance(second, dict):
        for name in first:
            yield from _differences(first[name], second.get(name), (*path, name))
    elif isinstance(first, tuple | list) and isinstance(second, tuple | list):
        for place, pair in enumerate(zip(first, second, strict=False)):
            yield from _differences(*pair, (*path, place))
    elif first != second:
        yield path


def _at(plain: Any, path: KeyPath) -> Any:
    try:
        for part in path:
            plain = plain[part]
    except (LookupError, TypeError):
        return None
    return plain


def _tidy(number: float) -> float:
    number = round(number, 9)
    return int(number) if number == int(number) else number
