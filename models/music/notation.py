"""The text in which scores are written.

A line of music is bars between `|`. `F4:3` is the F above middle C for three eighths, and `r:3` is a rest as long.
"""

from collections.abc import Iterator
from dataclasses import dataclass

LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
ACCIDENTALS = {"": 0, "#": 1, "b": -1}


@dataclass(frozen=True)
class Note:
    """Times are in eighths, and the pitch is MIDI's."""

    start: int
    length: int
    pitch: int


def pitch_class(name: str) -> int:
    """Semitones above C, of a name such as `Bb`."""
    return (LETTERS[name[0]] + ACCIDENTALS[name[1:]]) % 12


def pitch(name: str) -> int:
    """The MIDI number of a name such as `Bb3`."""
    return pitch_class(name[:-1]) + 12 * (int(name[-1]) + 1)


def bars_of(line: str) -> list[str]:
    return [bar.strip() for bar in line.split("|") if bar.strip()]


def timed_words(line: str, meter: int) -> Iterator[tuple[int, int, str]]:
    """The start, length and name of all but the rests. Each bar must hold `meter` eighths."""
    now = 0
    for number, bar in enumerate(bars_of(line), 1):
        for word in bar.split():
            name, length = word.split(":")
            if name != "r":
                yield now, int(length), name
            now += int(length)
        if now != number * meter:
            raise ValueError(f"bar {number}, {bar!r}, does not hold {meter} eighths")
