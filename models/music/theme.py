"""The theme that every cue shares, in 3/4. It leaps a fifth, and leans on the B natural of D Dorian."""

THEME_CHORDS = "Dm F G Dm  F C Dm Am  Dm F G Am  F G Am Dm"
THEME = """
    D4:2 A4:3 G4:1 | A4:2 C5:3 A4:1 | B4:3 A4:1 G4:2           | A4:5 r:1 |
    F4:2 A4:3 F4:1 | G4:2 E4:2 C4:2 | D4:2 F4:1 E4:1 F4:1 G4:1 | E4:5 r:1 |
    D4:2 A4:3 G4:1 | A4:2 C5:3 A4:1 | B4:2 D5:3 E5:1           | C5:1 B4:1 A4:3 r:1 |
    C5:3 A4:1 F4:2 | G4:2 B4:3 G4:1 | E4:3 D4:1 C4:1 E4:1      | D4:5 r:1 |
"""

# The middle section, which a B flat darkens.
ANSWER_CHORDS = "Bb F C Am  Bb F Gm C  Bb F C Dm  Gm Bb Asus Am"
ANSWER = """
    D5:3 C5:1 D5:2  | F5:4 C5:2       | E5:3 D5:1 C5:2  | A4:5 r:1 |
    Bb4:2 F5:3 D5:1 | C5:3 Bb4:1 A4:2 | G4:2 Bb4:2 D5:2 | C5:5 r:1 |
    D5:3 C5:1 D5:2  | F5:4 A5:2       | G5:3 F5:1 E5:2  | F5:2 D5:3 r:1 |
    G4:2 D5:3 C5:1  | D5:2 F5:2 D5:2  | E5:4 D5:2       | C5:2 A4:3 r:1 |
"""
