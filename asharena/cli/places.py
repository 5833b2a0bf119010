"""Reads a place on a map from an option, such as `--from 900,1200`."""

import math

from asharena.cli.console import CommandError

HIGHEST = 20_000


def read_place(text: str, size: tuple[float, float], option: str) -> tuple[float, ...]:
    """X,Y or X,Y,Z, with or without the brackets that content has."""
    try:
        place = tuple(map(float, text.strip(" []()").split(",")))
    except ValueError:
        place = (math.nan,)
    if len(place) not in (2, 3) or not (0 <= place[0] <= size[0] and 0 <= place[1] <= size[1]):
        raise CommandError(f"{option} {text}: expected a place X,Y or X,Y,Z from 0,0 to {size[0]:g},{size[1]:g}")
    if not all(abs(z) <= HIGHEST for z in place[2:]):
        raise CommandError(f"{option} {text}: expected a height Z from {-HIGHEST} to {HIGHEST}")
    return place
