"""The fixed measures of the world (B1, B2, B5). They define the units that content is written in."""

import math

STEP = 32.0
HALF_STEP = 16.0
STANDING_HEIGHT = 72.0
CROUCHED_HEIGHT = 48.0
PRONE_HEIGHT = 18.0
STANDING_EYE = 66.0
CROUCHED_EYE = 44.0
STEP_HEIGHT = 18.0  # up or down, without cost (B40)
VAULT_DEPTH = 48.0  # of the deepest solid that can be vaulted (B42)
PRONE_EYE = 16.0

Place = tuple[float, float]  # east and north, on the map
FloorPlace = tuple[float, ...]  # a place, and perhaps a height, which means the floor nearest it (B40)

TICKS_PER_SECOND = 75
MILLI = 1000  # positions and movement are stored in whole thousandths of a unit
MOST_BURST = 100  # rounds
TOLERANCE = 0.01  # distances this close count as equal

COMPASS = {
    "north": 0.0,
    "northeast": 45.0,
    "east": 90.0,
    "southeast": 135.0,
    "south": 180.0,
    "southwest": 225.0,
    "west": 270.0,
    "northwest": 315.0,
}


def to_ticks(seconds: float) -> int:
    """Round to the nearest tick, halves upward."""
    return math.floor(seconds * TICKS_PER_SECOND + 0.5 + 1e-9)


def to_points(damage: float) -> int:
    """Damage as a hit deals it: a half rounds up."""
    return int(damage + 0.5)


def to_milli(units: float) -> int:
    return round(units * MILLI)
