"""What a score is made of: sections, each with a chord to a bar and the parts that play over them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from models.music.harmony import Voicing, lead_voices
from models.music.instruments import Instrument
from models.music.notation import Note, bars_of, pitch, timed_words

STROKES = {"low": pitch("D3"), "mid": pitch("A3"), "rim": pitch("G4")}


@dataclass(frozen=True)
class Part(ABC):
    """`dynamics` are marks from `pp` to `ff`, spread evenly over the section: `p f p` swells and fades."""

    instrument: Instrument
    dynamics: str

    @abstractmethod
    def notes(self, chords: Sequence[Voicing], meter: int) -> Iterator[Note]:
        """What it plays in a section with these chords."""


@dataclass(frozen=True)
class Tune(Part):
    """A line that is written out, and played so many `octaves` higher."""

    line: str
    octaves: int = 0

    def notes(self, chords: Sequence[Voicing], meter: int) -> Iterator[Note]:
        if len(bars_of(self.line)) != len(chords):
            raise ValueError(f"the tune that begins {bars_of(self.line)[0]!r} does not have {len(chords)} bars")
        for start, length, name in timed_words(self.line, meter):
            yield Note(start, length, pitch(name) + 12 * self.octaves)


@dataclass(frozen=True)
class Held(Part):
    """Sustains these voices of the chords, of which the bass is 0. A note that two chords share is tied."""

    voices: tuple[int, ...] = (0, 1, 2, 3)

    def notes(self, chords: Sequence[Voicing], meter: int) -> Iterator[Note]:
        for voice in self.voices:
            start = 0
            for held, bars in groupby(chord[voice] for chord in chords):
                yield Note(start, length := meter * len(list(bars)), held)
                start += length


@dataclass(frozen=True)
class Figure(Part):
    """Repeats a pattern. A digit is a voice of the chord, `'` raises it an octave, and a word is a drum's stroke."""

    pattern: str

    def notes(self, chords: Sequence[Voicing], meter: int) -> Iterator[Note]:
        bars = bars_of(self.pattern)
        line = "|".join(bars[number % len(bars)] for number in range(len(chords)))
        for start, length, name in timed_words(line, meter):
            played = STROKES.get(name) or chords[start // meter][int(name[0])] + 12 * name.count("'")
            yield Note(start, length, played)


@dataclass(frozen=True)
class Section:
    chords: str
    parts: Sequence[Part]


@dataclass(frozen=True)
class Passage:
    """A part's notes in one section, timed from the start of the piece."""

    part: Part
    start: int
    length: int
    notes: list[Note]


@dataclass(frozen=True)
class Score:
    meter: int  # eighths in a bar
    beat: int  # eighths in a beat
    tempo: int  # beats in a minute
    loudness: float  # of the file, in LUFS
    sections: Sequence[Section]
    loops: bool = True

    @property
    def eighth(self) -> float:
        """In seconds."""
        return 60 / self.tempo / self.beat

    @property
    def chords(self) -> list[Voicing]:
        return lead_voices(tuple(symbol for section in self.sections for symbol in section.chords.split()))

    @property
    def seconds(self) -> float:
        return len(self.chords) * self.meter * self.eighth

    def passages(self) -> Iterator[Passage]:
        bar = 0
        for section in self.sections:
            chords, start = self.chords[bar : bar + len(section.chords.split())], bar * self.meter
            for part in section.parts:
                notes = [replace(note, start=note.start + start) for note in part.notes(chords, self.meter)]
                yield Passage(part, start, len(chords) * self.meter, notes)
            bar += len(chords)
