"""The bar of keys along the bottom, made from the present mode's bindings. Clicking a key presses it."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.controls.inputs import BUTTONS
from asharena.game.ui.hud.glossary import WORDS
from asharena.game.ui.hud.lettering import sentence
from asharena.game.ui.hud.theme import CREAM, FADED, GOLD, GREYED, INK, PAPER, SKY, Colour, mix
from asharena.game.ui.hud.widgets import MIDDLE, Box, Column, Row, Text, Widget

GESTURES = (*BUTTONS, "drag", "wheel")
GAP = 8
SWITCHED_ON = mix(SKY, CREAM, 0.3)


class _Key(NamedTuple):
    """All of a binding that shows."""

    key: str
    printed: str
    label: str
    why_not: str | None
    tint: Colour
    tip: str


def key_cap(printed: str, key: str | None = None, usable: bool = True, tint: Colour = CREAM) -> Box:
    letter = Text(printed, 13, "bold", INK if usable else GREYED, align=MIDDLE)
    return Box(letter, "cap", tint, (5, 2), (21, 22), 1.0 if usable else 0.4, key)


def key_bar(bindings: Sequence[Binding], cap: Callable[[str], str], room: float, scale: float) -> Widget | None:
    """The bar, in as few rows of `room` points as will hold it, and those as even as can be."""
    labelled = (each for each in bindings if each.label)
    keys = (_Key(each.key, cap(each.key), each.label, each.why_not, _tint(each), each.tip) for each in labelled)
    return _bar(tuple(keys), room, scale)


def _tint(binding: Binding) -> Colour:
    return GOLD if binding.lit else SWITCHED_ON if binding.on else CREAM


@lru_cache(maxsize=16)
def _bar(keys: tuple[_Key, ...], room: float, scale: float) -> Widget | None:
    chips = [_chip(label, list(group)) for label, group in groupby(keys, lambda each: each.label)]
    if not chips:
        return None
    widths = [chip.size(scale)[0] + GAP for chip in chips]
    count = len(_rows(chips, widths, room))
    tries = (_rows(chips, widths, min(most, room)) for most in range(0, int(room) + 21, 20))
    even = next(rows for rows in tries if len(rows) <= count)
    return Box(Column(*(Row(*row, gap=GAP) for row in even), gap=1, align=MIDDLE), "sheet", PAPER, (12, 7))


def _rows(chips: list[Widget], widths: list[float], room: float) -> list[list[Widget]]:
    rows: list[list[Widget]] = [[]]
    used = 0.0
    for chip, width in zip(chips, widths, strict=True):
        if rows[-1] and used + width > room:
            rows.append([])
            used = 0.0
        rows[-1].append(chip)
        used += width
    return rows


def _chip(label: str, group: list[_Key]) -> Widget:
    caps = [
        Text(each.printed, 14, "italic", FADED)
        if each.key in GESTURES
        else key_cap(each.printed, each.key, each.why_not is None, each.tint)
        for each in group
    ]
    usable = any(each.why_not is None for each in group)
    key = next((each.key for each in group if each.key not in GESTURES), None)
    words = Text(label, 15, colour=INK if usable else GREYED, width=230, snug=True)
    tip = group[0].tip or WORDS.get(label, "") if usable else sentence(group[0].why_not or "")
    return Box(Row(Row(*caps, gap=2), words, gap=5), None, pad=(3, 2), key=key, tip=tip)
