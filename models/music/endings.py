"""Victory and defeat, each played once. The first bar is spare, since the horn call that ends a battle sounds in it."""

from models.music.instruments import CELLO, DRUM, FLUTE, HARP, HORN, STRINGS, VIOLINS
from models.music.score import Figure, Held, Score, Section, Tune

# The theme in D Mixolydian and 4/4.
TRIUMPH_CHORDS = "D C G D  Bm G C Asus"
TRIUMPH = """
    D4:2 A4:3 G4:1 F#4:2  | G4:2 C5:3 A4:1 G4:2 | B4:3 A4:1 G4:2 B4:2 | A4:7 r:1 |
    F#4:2 B4:3 A4:1 B4:2  | B4:2 D5:3 E5:1 D5:2 | E5:3 D5:1 C5:2 G4:2 | A4:7 r:1 |
"""
HOMECOMING = "Bb4:2 D5:3 C5:1 Bb4:2 | C5:2 G4:2 C5:2 E5:2 | D5:8"
SWEEP = "0:1 1:1 2:1 3:1 1':1 2':1 3':1 1':1"
PARADE = "low:3 mid:1 low:2 mid:2 | low:3 mid:1 low:1 mid:1 mid:1 mid:1"

VICTORY = Score(
    meter=8,
    beat=2,
    tempo=96,
    loudness=-19,
    loops=False,
    sections=[
        Section("D5", [Held(STRINGS, "p"), Figure(DRUM, "pp mf", "r:4 mid:1 mid:1 mid:1 mid:1")]),
        Section(
            TRIUMPH_CHORDS,
            [
                Tune(HORN, "mf f f", TRIUMPH),
                Tune(FLUTE, "p mf", TRIUMPH, 1),
                Figure(HARP, "mf", SWEEP),
                Held(STRINGS, "mp"),
                Figure(DRUM, "mf", PARADE),
            ],
        ),
        Section(
            "Bb C D",
            [
                Tune(HORN, "f", HOMECOMING),
                Tune(VIOLINS, "mf f", HOMECOMING, 1),
                Figure(HARP, "mf f", SWEEP),
                Held(STRINGS, "mf"),
                Figure(DRUM, "mf f", f"{PARADE} | low:8"),
            ],
        ),
        Section("D", [Figure(HARP, "mf p", "0:1 1:1 2:1 3:1 3':4"), Held(STRINGS, "p")]),
    ],
)

# The theme with its sixth flattened. It sinks where it used to climb, and ends on a bare fifth.
LAMENT = """
    D3:2 A3:3 G3:1 | A3:2 C4:3 A3:1 | Bb3:3 A3:1 G3:2 | A3:5 r:1 |
    F3:2 Bb3:3 F3:1 | G3:3 F3:1 D3:2 | E3:3 D3:1 C3:2 | D3:6 |
"""

DEFEAT = Score(
    meter=6,
    beat=2,
    tempo=60,
    loudness=-21,
    loops=False,
    sections=[
        Section("D5", [Held(STRINGS, "p", (0,))]),
        Section(
            "Dm F Gm Dm  Bb Gm Am D5",
            [
                Tune(CELLO, "mp mf mp", LAMENT, 1),
                Figure(HARP, "mp p", "0:2 2:4"),
                Held(STRINGS, "p mp pp"),
                Figure(DRUM, "p pp", "low:6 | r:6"),
            ],
        ),
        Section("D5", [Tune(HARP, "mp p", "D4:2 A4:4"), Held(STRINGS, "pp", (0,))]),
    ],
)
