"""The title: the theme on the flute, its answer on the violins, and the theme again on the horn under a descant."""

from models.music.instruments import CELLO, DRUM, FLUTE, HARP, HORN, STRINGS, VIOLINS
from models.music.score import Figure, Held, Score, Section, Tune
from models.music.theme import ANSWER, ANSWER_CHORDS, THEME, THEME_CHORDS

DESCANT = """
    r:2 F5:4 | F5:4 C5:2 | D5:4 G5:2      | F5:2 D5:1 E5:1 F5:1 G5:1 |
    A5:6     | G5:4 E5:2 | F5:3 r:1 D5:2  | C5:2 A4:1 C5:1 E5:1 G5:1 |
    F5:6     | F5:2 A5:4 | G5:4 B5:2      | A5:2 C6:3 r:1 |
    A5:4 C6:2 | B5:2 G5:2 D5:2 | C5:2 E5:2 A5:2 | F5:5 r:1 |
"""
ECHO = "D3:2 A3:3 G3:1 | A3:2 C4:3 A3:1 | B3:3 A3:1 G3:2 | A3:5 r:1 | F3:4 D3:2 | E3:4 G3:2 | D3:6 | r:6"

SLOW_HARP = "0:2 1:2 3:2 | 0:2 2:1 3:1 1':2"
FLOWING_HARP = "0:1 1:1 2:1 3:1 2:1 1:1 | 0:1 1:1 2:1 3:1 1':1 3:1"
PROCESSION = "low:4 mid:1 mid:1 | low:2 mid:2 mid:2 | low:4 mid:1 mid:1 | low:3 rim:1 mid:1 mid:1"

TITLE = Score(
    meter=6,
    beat=2,
    tempo=88,
    loudness=-19,
    sections=[
        Section("Dm G/D Dm Am", [Figure(HARP, "mp mf", FLOWING_HARP), Held(STRINGS, "pp p", (0, 1))]),
        Section(
            THEME_CHORDS,
            [Tune(FLUTE, "mp mf mp mf mp", THEME, 1), Figure(HARP, "mp", SLOW_HARP), Held(STRINGS, "pp p")],
        ),
        Section(
            ANSWER_CHORDS,
            [Tune(VIOLINS, "mp mf mp f mf", ANSWER), Figure(HARP, "mp mf", FLOWING_HARP), Held(STRINGS, "p mp")],
        ),
        Section(
            THEME_CHORDS,
            [
                Tune(HORN, "mf f mf f mf", THEME),
                Tune(FLUTE, "mp mf mp", DESCANT),
                Figure(HARP, "mf", FLOWING_HARP),
                Held(STRINGS, "mp mp mf p"),
                Figure(DRUM, "mp mf mp", PROCESSION),
            ],
        ),
        Section(
            "Dm F G Dm  Bb C Dsus Dm",
            [Tune(CELLO, "mf mp", ECHO), Figure(HARP, "mp", SLOW_HARP), Held(STRINGS, "p pp", (0, 3))],
        ),
    ],
)
