"""Where one unit stands in relation to another."""

import math

from sim.core.state_rows import Unit
from sim.jit import inline_kernel, kernel
from sim.specs.measures import (
    CROUCHED_EYE,
    CROUCHED_HEIGHT,
    MILLI,
    PRONE_EYE,
    PRONE_HEIGHT,
    STANDING_EYE,
    STANDING_HEIGHT,
)

ANGLE_TOLERANCE = 1e-6
STANDING, CROUCHED, PRONE = POSES = range(3)


@inline_kernel
def length(dx: float, dy: float) -> float:
    # Unlike `hypot`, a square root gives the same bits on every platform.
    return math.sqrt(dx * dx + dy * dy)


@inline_kernel
def distance(unit: Unit, other: Unit) -> float:
    """Centre to centre, over the map."""
    return length(float(other.x - unit.x), float(other.y - unit.y)) / MILLI


@kernel
def heading_of(dx: float, dy: float) -> float:
    """Clockwise from north, in whole degrees, so that a rounding error never reaches the state."""
    return float(math.floor(math.degrees(math.atan2(dx, dy)) + 0.5) % 360)


@inline_kernel
def bearing(unit: Unit, other: Unit) -> float:
    return heading_of(float(other.x - unit.x), float(other.y - unit.y))


@inline_kernel
def turn_between(heading: float, other: float) -> float:
    """The smaller angle between two headings."""
    turn = abs(heading - other)
    return min(turn, 360.0 - turn)


@kernel
def angle_off(unit: Unit, facing: float, other: Unit) -> float:
    """The full angle of the narrowest arc about `facing` that holds `other` (B15)."""
    toward = math.degrees(math.atan2(float(other.x - unit.x), float(other.y - unit.y)))
    return 2 * turn_between(facing, toward + 360.0 if toward < 0 else toward) - ANGLE_TOLERANCE


@inline_kernel
def pose_of(unit: Unit) -> int:
    return PRONE if unit.prone else CROUCHED if unit.crouched else STANDING


@inline_kernel
def eye_height(pose: int) -> float:
    return STANDING_EYE if pose == STANDING else CROUCHED_EYE if pose == CROUCHED else PRONE_EYE


@inline_kernel
def eye_of(unit: Unit) -> tuple[float, float, float]:
    height = unit.body.height - (STANDING_HEIGHT - STANDING_EYE) if unit.body.number else eye_height(pose_of(unit))
    return unit.x / MILLI, unit.y / MILLI, unit.z / MILLI + height


@inline_kernel
def height_of(unit: Unit) -> float:
    if unit.body.number:
        return float(unit.body.height)
    return PRONE_HEIGHT if unit.prone else CROUCHED_HEIGHT if unit.crouched else STANDING_HEIGHT
