"""The band: each instrument's General MIDI program, range and seat."""

from dataclasses import dataclass

from models.music.notation import pitch


@dataclass(frozen=True)
class Instrument:
    """`volume` balances it against the others in FluidR3, and `pan` runs from 0 on the left to 127."""

    program: int
    lowest: str
    highest: str
    volume: int
    pan: int
    rings: bool = False  # whether a note dies away by itself, as a plucked or struck one does
    pitched: bool = True
    delay: float = 0.0  # seconds that a note takes to speak, and by which it is played early

    @property
    def compass(self) -> range:
        return range(pitch(self.lowest), pitch(self.highest) + 1)


FLUTE = Instrument(73, "C4", "C7", 96, 72, delay=0.015)
RECORDER = Instrument(74, "C4", "D6", 110, 72, delay=0.01)
HORN = Instrument(60, "F2", "F5", 104, 50, delay=0.02)
HARP = Instrument(46, "C2", "G7", 104, 42, rings=True)
SOLO_HARP = Instrument(46, "C2", "G7", 127, 70, rings=True)
VIOLINS = Instrument(48, "G3", "E7", 120, 46, delay=0.03)
VIOLAS = Instrument(48, "C3", "E6", 122, 82, delay=0.02)
CELLO = Instrument(42, "C2", "A5", 127, 80, delay=0.02)
BASSES = Instrument(48, "E1", "G4", 127, 74, delay=0.02)
STRINGS = Instrument(49, "C2", "E6", 72, 68, delay=0.06)
DRUM = Instrument(116, "C2", "C5", 112, 60, rings=True, pitched=False)
