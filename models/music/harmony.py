"""Sets chord symbols in four parts, which move as little as they can and never in parallel fifths or octaves."""

import re
from functools import cache
from itertools import combinations

from models.music.notation import pitch, pitch_class

Voicing = tuple[int, ...]  # the bass, and three parts above it

QUALITIES = {"": (0, 4, 7), "m": (0, 3, 7), "sus": (0, 5, 7), "5": (0, 7)}
SYMBOL = re.compile(r"([A-G][#b]?)(m|sus|5|)(?:/([A-G][#b]?))?")
LOWEST_BASS = pitch("E2")
UPPER_RANGE = range(pitch("E3"), pitch("A4") + 1)
MIDDLE = pitch("C4")


def voicings_of(symbol: str) -> list[Voicing]:
    """Every close setting of a chord such as `Dm`, `Asus`, `D5` or `G/B` that has all its notes."""
    if not (parts := SYMBOL.fullmatch(symbol)):
        raise ValueError(f"{symbol!r} is no chord")
    root, quality, inversion = parts.groups()
    classes = {(pitch_class(root) + step) % 12 for step in QUALITIES[quality]}
    bass = LOWEST_BASS + (pitch_class(inversion or root) - LOWEST_BASS) % 12
    uppers = combinations([each for each in UPPER_RANGE if each % 12 in classes], 3)
    return [
        (bass, *upper)
        for upper in uppers
        if {each % 12 for each in (bass, *upper)} == classes and upper[2] - upper[0] <= 12
    ]


def has_parallels(before: Voicing, after: Voicing) -> bool:
    """Whether two parts go from a fifth to another fifth, or from an octave to another."""
    return any(
        before[low] != after[low] and (before[high] - before[low]) % 12 == (after[high] - after[low]) % 12 in (0, 7)
        for low, high in combinations(range(4), 2)
    )


@cache
def lead_voices(symbols: tuple[str, ...]) -> list[Voicing]:
    """The smoothest setting of these chords."""
    paths = [(0.0, [voicing]) for voicing in voicings_of(symbols[0])]
    for symbol in symbols[1:]:
        paths = [
            min(ways)
            for voicing in voicings_of(symbol)
            if (
                ways := [
                    (cost + _effort(path[-1], voicing), [*path, voicing])
                    for cost, path in paths
                    if not has_parallels(path[-1], voicing)
                ]
            )
        ]
    return min(paths)[1]


def _effort(before: Voicing, after: Voicing) -> float:
    """Leaps count for more than steps, and the parts keep near the middle."""
    motion = sum((old - new) ** 2 for old, new in zip(before[1:], after[1:], strict=True))
    return motion + abs(after[2] - MIDDLE) / 2
