"""Which of four colours and shapes each side has, in the game, the atlas and the lab's reports alike."""

from collections.abc import Iterable

STYLES = ("blue", "red", "green", "gold")  # their shapes are round, square, triangular and diamond


def side_styles(sides: Iterable[str]) -> dict[str, int]:
    """Indexes into `STYLES`. A side that is named for a colour gets it, and the others get the rest in order."""
    names = list(sides)
    named: dict[str, int] = {}
    for style, colour in enumerate(STYLES):
        if side := next((side for side in names if side.lower() == colour), None):
            named[side] = style
    unused = (style for style in range(len(STYLES)) if style not in named.values())
    return {side: named[side] if side in named else next(unused) for side in names}
