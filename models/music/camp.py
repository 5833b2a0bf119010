"""The camp: the theme at ease, in G Mixolydian and 4/4, for a few players round a fire."""

from models.music.instruments import CELLO, FLUTE, HARP, RECORDER, SOLO_HARP, STRINGS
from models.music.score import Figure, Held, Score, Section, Tune

SONG_CHORDS = "G F C G  Em C F Dm  G F C Am  C G F G"
SONG = """
    G4:2 D5:3 C5:1 B4:2 | C5:2 F5:3 D5:1 C5:2 | E5:3 D5:1 C5:2 E5:2 | D5:6 r:2 |
    B4:2 E5:3 D5:1 B4:2 | C5:2 G4:2 E4:2 G4:2 | A4:3 G4:1 F4:2 A4:2 | A4:2 D4:4 r:2 |
    G4:2 D5:3 C5:1 B4:2 | C5:2 F5:3 D5:1 C5:2 | E5:2 G5:3 F5:1 E5:2 | E5:1 D5:1 C5:2 A4:3 r:1 |
    G4:2 C5:3 D5:1 E5:2 | D5:3 C5:1 B4:2 G4:2 | A4:3 G4:1 F4:2 A4:2 | G4:6 r:2 |
"""
UNDER_SONG = """
    B3:8      | A3:8      | G3:4 E3:4 | G3:2 A3:1 B3:1 D4:2 B3:2 |
    G3:8      | E3:4 G3:4 | F3:4 C4:4 | D4:2 A3:2 F3:3 r:1 |
    B3:8      | A3:8      | G3:4 C4:4 | C4:4 E4:3 r:1 |
    E4:4 C4:4 | B3:4 D4:4 | C4:6 A3:2 | B3:6 r:2 |
"""
# Its fifth bar remembers the theme as it was.
MEMORY_CHORDS = "Am Em F C  Dm Am F Dm"
MEMORY = """
    A3:4 C4:2 E4:2      | E4:3 D4:1 B3:4 | A3:2 C4:2 F4:4      | E4:3 D4:1 C4:3 r:1 |
    D4:2 A4:3 G4:1 F4:2 | E4:4 C4:2 A3:2 | C4:3 D4:1 C4:2 A3:2 | D4:6 r:2 |
"""

ROCKING = "0:2 1:1 2:1 3:2 2:2 | 0:2 1:1 2:1 3:1 2:1 1:2"
RIPPLING = "0:1 1:1 2:1 3:1 1':1 3:1 2:1 1:1 | 0:1 1:1 2:1 3:1 2':2 1':2"
SPARE = "0:2 2:2 3:4"

CAMP = Score(
    meter=8,
    beat=2,
    tempo=72,
    loudness=-21,
    sections=[
        Section("G C/G", [Figure(HARP, "mp", ROCKING)]),
        Section(SONG_CHORDS, [Tune(RECORDER, "mp mf mp mf mp", SONG), Figure(HARP, "mp", ROCKING)]),
        Section(
            MEMORY_CHORDS,
            [Tune(CELLO, "mp mf mp", MEMORY), Figure(HARP, "mp", SPARE), Held(STRINGS, "pp", (0, 1))],
        ),
        Section(
            MEMORY_CHORDS,
            [Tune(SOLO_HARP, "f ff f", MEMORY, 1), Figure(HARP, "p", SPARE), Held(STRINGS, "pp p pp")],
        ),
        Section(
            SONG_CHORDS,
            [Tune(FLUTE, "mp mf mp mf mp", SONG), Tune(CELLO, "p mp p", UNDER_SONG), Figure(HARP, "mp", RIPPLING)],
        ),
        Section("C/G G F G", [Figure(HARP, "mp p mp", RIPPLING), Held(STRINGS, "pp", (0, 2))]),
    ],
)
