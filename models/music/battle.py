"""The battle, in 12/8. COMMAND plays throughout; CONTACT has the same bars and chords, and is laid over it."""

from dataclasses import replace

from models.music.instruments import BASSES, CELLO, DRUM, FLUTE, HARP, HORN, SOLO_HARP, STRINGS, VIOLAS, VIOLINS
from models.music.score import Figure, Held, Score, Section, Tune
from models.music.theme import ANSWER_CHORDS, THEME_CHORDS

MARCH = """
    D4:3 A4:6 F4:2 G4:1 | A4:3 C5:6 A4:3 | B4:5 A4:1 G4:3 B4:3           | A4:9 r:3 |
    F4:3 A4:6 A4:2 F4:1 | G4:3 E4:3 C4:6 | D4:3 F4:2 E4:1 D4:3 F4:2 G4:1 | E4:9 r:3 |
    D4:3 A4:6 F4:2 G4:1 | A4:3 C5:6 A4:3 | B4:3 D5:6 D5:2 E5:1           | C5:2 B4:1 A4:6 r:3 |
    C5:5 A4:1 F4:6      | G4:3 B4:6 G4:3 | E4:5 D4:1 C4:3 E4:3           | D4:9 r:3 |
"""
MARCH_ANSWER = """
    D5:5 C5:1 D5:6      | F5:9 C5:3       | E5:5 D5:1 C5:6  | A4:9 r:3 |
    Bb4:3 F5:6 D5:3     | C5:5 Bb4:1 A4:6 | G4:3 Bb4:3 D5:6 | C5:9 r:3 |
    D5:5 C5:1 D5:6      | F5:9 A5:3       | G5:5 F5:1 E5:6  | F5:3 D5:6 r:3 |
    G4:3 D5:6 D5:2 C5:1 | D5:3 F5:6 D5:3  | E5:9 D5:3       | C5:3 A4:6 r:3 |
"""
COUNTER = """
    F4:9 D4:3 | C4:6 F4:6      | D4:9 B3:3 | D4:3 D4:2 E4:1 F4:3 D4:3 |
    C4:11 r:1 | C4:6 G3:6      | A3:11 r:1 | A3:3 A3:2 B3:1 C4:3 E4:3 |
    F4:9 D4:3 | F4:6 C4:5 r:1  | D4:6 G4:6 | E4:3 C4:2 D4:1 E4:5 r:1 |
    F4:6 C4:6 | D4:6 G3:5 r:1  | A3:6 E3:3 A3:3 | F3:3 A3:6 r:3 |
"""

# Between the tunes, only the theme's opening leap is heard.
WATCH_CHORDS = "Dm Dm C/E Dm  Dm F G Am"
WATCH_CALLS = """
    D4:2 D4:1 A4:6 r:3 | r:12 | C4:2 C4:1 G4:6 r:3 | r:6 F4:2 E4:1 D4:3 |
    D4:2 D4:1 A4:6 r:3 | r:12 | G3:2 G3:1 D4:6 B3:3 | A3:2 A3:1 E4:6 r:3 |
"""
WATCH_ECHOES = "r:12 | D5:3 A5:6 r:3 | r:12 | r:12 | r:12 | F5:3 C6:6 A5:3 | B5:9 r:3 | r:12"
LULL_CHORDS = "Gm Dm/F Gm Am  Bb C Asus Am"
LULL_CALLS = """
    G3:2 G3:1 D4:6 r:3   | r:6 A3:2 D4:1 F4:3 | G4:5 F4:1 D4:6 | E4:9 r:3 |
    Bb3:2 Bb3:1 F4:6 r:3 | C4:2 C4:1 G4:6 r:3 | D4:2 D4:1 A4:9 | A4:3 E4:6 r:3 |
"""

STILL_HARP = "0:3 1:3 3:6 | 0:3 2:2 3:1 1':6"
WALKING_HARP = "0:2 1:1 2:3 3:3 2:3 | 0:2 1:1 2:2 3:1 1':3 3:3"
LOW_HARP = "0:3 1:3 2:6"

COMMAND = Score(
    meter=12,
    beat=3,
    tempo=84,
    loudness=-23,
    sections=[
        Section(
            WATCH_CHORDS,
            [Tune(FLUTE, "p", WATCH_ECHOES), Figure(HARP, "mp", STILL_HARP), Held(STRINGS, "p", (0, 1, 3))],
        ),
        Section(
            THEME_CHORDS,
            [Tune(FLUTE, "p mp p mp p", MARCH, 1), Figure(HARP, "mp", WALKING_HARP), Held(STRINGS, "pp p pp")],
        ),
        Section(
            ANSWER_CHORDS,
            [Tune(CELLO, "p mp p mp p", MARCH_ANSWER, -1), Figure(HARP, "mp", STILL_HARP), Held(STRINGS, "pp p pp")],
        ),
        Section(LULL_CHORDS, [Figure(HARP, "mp mf mp", WALKING_HARP), Held(STRINGS, "p")]),
        Section(
            THEME_CHORDS,
            [Tune(SOLO_HARP, "f ff f", MARCH, 1), Figure(HARP, "mp", LOW_HARP), Held(STRINGS, "pp p pp")],
        ),
    ],
)

GALLOP = "1:1 1:1 1:1 3:1 1:1 1:1 2:1 1:1 1:1 3:1 2:1 1:1"
SURGE = "1:1 2:1 3:1 1:1 2:1 3:1 1':1 3:1 2:1 3:1 2:1 1:1"
TREAD = "0:2 0:1 0:2 r:1 0:2 0:1 0:2 r:1 | 0:2 0:1 0:2 r:1 0:2 r:1 0':2 0:1"
DRUMS = """
    low:2 rim:1 mid:2 rim:1 low:2 low:1 mid:3       | low:2 rim:1 mid:2 rim:1 low:3 mid:1 rim:1 rim:1 |
    low:2 rim:1 mid:2 rim:1 low:2 low:1 mid:2 rim:1 | low:2 mid:2 mid:2 low:1 rim:1 rim:1 mid:1 mid:1 mid:1 |
"""
HALF_DRUMS = "low:5 rim:1 mid:3 rim:2 rim:1 | low:5 low:1 mid:3 rim:1 rim:1 rim:1"

CONTACT = replace(
    COMMAND,
    loudness=-21,
    sections=[
        Section(
            WATCH_CHORDS,
            [
                Tune(HORN, "mf f", WATCH_CALLS),
                Figure(VIOLAS, "mf", GALLOP),
                Figure(BASSES, "mf", TREAD),
                Figure(DRUM, "f", DRUMS),
            ],
        ),
        Section(
            THEME_CHORDS,
            [
                Tune(HORN, "mf f mf f mf", MARCH),
                Figure(VIOLAS, "mp mf", GALLOP),
                Figure(BASSES, "mf", TREAD),
                Figure(DRUM, "mf f", DRUMS),
            ],
        ),
        Section(
            ANSWER_CHORDS,
            [
                Tune(VIOLINS, "mf f mf f f", MARCH_ANSWER),
                Figure(VIOLAS, "mp mf", SURGE),
                Figure(BASSES, "mf", TREAD),
                Figure(DRUM, "mf f", HALF_DRUMS),
            ],
        ),
        Section(
            LULL_CHORDS,
            [Tune(HORN, "mf f", LULL_CALLS), Figure(BASSES, "mf f", TREAD), Figure(DRUM, "mf ff", DRUMS)],
        ),
        Section(
            THEME_CHORDS,
            [
                Tune(VIOLINS, "f mf f mf", MARCH, 1),
                Tune(HORN, "mf f mf", COUNTER),
                Figure(VIOLAS, "mf", SURGE),
                Figure(BASSES, "f mf", TREAD),
                Figure(DRUM, "f", DRUMS),
            ],
        ),
    ],
)
