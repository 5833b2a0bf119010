"""The ways in which people write a number, a switch or a word."""

import itertools
import math
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from asharena.packs.build.value_shapes import NumberShape
from asharena.packs.problems import fold
from asharena.packs.yaml.nodes import Node, Scalar

COMMA_HINT = "write decimals with a point, as in 0.64, and thousands with no comma"

_NUMBER = re.compile(r"[+-]?(\d+(_\d+)*\.?\d*|\.\d+)(e[+-]?\d{1,4})?")
_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_SEPARATORS = re.compile(r"[\s_-]")
_NUMBER_HINTS = (
    (r"[+-]?\d[\d.]*,[\d.,]+ ?%?", COMMA_HINT),
    (r"[+-]?\d+(:\d+)+(\.\d*)?", "write one plain number, such as 90 for 1:30"),
    (r"[+-]?\.?(nan|inf|infinity)|[+-]?[\d.]+e\+?\d{3,}", "NaN and infinity are not allowed"),
    (r"[+-]?[\d.]+ ?%", "only a share or a factor may be a percentage"),
    (r"[+-]?[\d.]+ ?[a-z°]+", "write the number without a unit"),
)


def read_number(text: str, shape: NumberShape) -> float | int | None:
    """The number that `text` spells, or None. A leading zero never makes it octal."""
    if len(text) < 10 and text.isascii() and text.isdigit():  # most are, and this is ten times as quick
        return int(text) if shape.whole else float(text)
    text = _normal(text)
    percent = text.endswith("%") and shape.takes_percent
    if percent and text.startswith("+") and shape.unit == "factor":  # it means a tenth more, not a tenth
        return None
    text = text[:-1].rstrip() if percent else text
    if not _NUMBER.fullmatch(text) or not math.isfinite(number := float(text)):
        return None
    if percent:
        return float(Decimal(text) / 100)  # so that 66.7% is exactly the number that 0.667 is
    if shape.whole:
        return int(Decimal(text)) if number.is_integer() else None
    return number


def number_hint(text: str) -> str | None:
    """Why a text that looks like a number is not taken as one."""
    return next((hint for pattern, hint in _NUMBER_HINTS if re.fullmatch(pattern, _normal(text))), None)


def read_switch(text: str) -> bool | None:
    return _SWITCHES.get(_normal(text))


def read_word(text: str, words: Iterable[str]) -> str | None:
    """The word that `text` spells, in any letter case, with spaces or hyphens for underscores."""
    # Tools that rewrite YAML turn `off` into `false`.
    typed = "off" if read_switch(text) is False else _SEPARATORS.sub("", fold(text))
    return next((word for word in words if word.replace("_", "") == typed), None)


def split_by_comma(first: Node, second: Node) -> bool:
    """Whether two neighbours inside brackets were typed as one number with a comma in it, like `0,64`."""
    return (
        isinstance(first, Scalar)
        and isinstance(second, Scalar)
        and second.mark == first.mark._replace(column=first.mark.column + len(first.text) + 1)
        and first.text.lstrip("+-").isdigit()
        and second.text.removesuffix("%").isdigit()
    )


def decimal_comma_in(items: list[Node]) -> int | None:
    """The index of an item that seems to be the first half of `0,64`, in a list that spaces its other commas."""
    splits = [split_by_comma(first, second) for first, second in itertools.pairwise(items)]
    return splits.index(True) if any(splits) and not all(splits) else None


def _normal(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-")
    return text.strip().lower()
