"""The box that an engine or a beast fills: its points, the rays that it stops, and distances to it (B46)."""

import math

import numpy as np

from sim.core.state_rows import Presence, Unit
from sim.jit import inline_kernel, kernel, steady
from sim.sight.bearings import distance, length
from sim.specs.measures import HALF_STEP, MILLI

CLEAR = 2.0  # in place of the share of its way at which a line enters a box

# (across, up) as shares of the half width and the height of its outline, from the middle outward.
BOX_POINTS = sorted(
    (((column - 3.5) / 4, (row + 0.5) / 4) for column in range(8) for row in range(4)),
    key=lambda point: math.hypot(point[0], 2 * point[1] - 1),
)
_POINTS = np.array(BOX_POINTS)


@inline_kernel
def fills_box(unit: Unit) -> bool:
    """Whether it has a body and is on the field, or lies there as a wreck."""
    return unit.body.number != 0 and (unit.presence == Presence.FIELD or unit.presence == Presence.FALLEN)


@inline_kernel
def axis_of(heading: float) -> tuple[float, float]:
    """The unit vector of a heading, rounded so that it is the same on every platform."""
    angle = math.radians(heading)
    return round(math.sin(angle) * 1e9) / 1e9, round(math.cos(angle) * 1e9) / 1e9


@inline_kernel
def corner_of(unit: Unit, x: float, y: float, heading: float, corner: int) -> tuple[float, float]:
    """One of the four corners, in order round the box, if the unit stood so."""
    east, north = axis_of(heading)
    right = unit.body.width / 2 * (1 if corner % 4 < 2 else -1)
    ahead = unit.body.length / 2 * (1 if (corner + 1) % 4 < 2 else -1)
    return x + right * north + ahead * east, y - right * east + ahead * north


@inline_kernel
def _outside(unit: Unit, heading: float, dx: float, dy: float) -> tuple[float, float]:
    """How far a point at (dx, dy) from the middle lies beyond the box's sides, and beyond its ends."""
    east, north = axis_of(heading)
    return abs(dx * north - dy * east) - unit.body.width / 2, abs(dx * east + dy * north) - unit.body.length / 2


@kernel
def gap_at(unit: Unit, heading: float, dx: float, dy: float) -> float:
    """From the box, turned to `heading`, to a point at (dx, dy) from its middle. Inside it is less than 0."""
    aside, ahead = _outside(unit, heading, dx, dy)
    return length(max(aside, 0.0), max(ahead, 0.0)) + min(max(aside, ahead), 0.0)


@steady
@kernel
def gap_to(unit: Unit, x: float, y: float) -> float:
    """From a unit's box, as it stands, to a place."""
    return gap_at(unit, unit.gaze, x - unit.x / MILLI, y - unit.y / MILLI)


@kernel
def gap_between_boxes(unit: Unit, x: float, y: float, heading: float, other: Unit) -> float:
    """From a unit's box, if it stood so, to another's. If they overlap, it is less than 0."""
    their_x, their_y = other.x / MILLI, other.y / MILLI
    apart = max(
        _separation(unit, heading, other, other.gaze, their_x - x, their_y - y),
        _separation(other, other.gaze, unit, heading, x - their_x, y - their_y),
    )
    if apart <= 0:
        return apart
    nearest = math.inf
    for corner in range(4):
        mine, theirs = corner_of(unit, x, y, heading, corner), corner_of(other, their_x, their_y, other.gaze, corner)
        nearest = min(nearest, gap_to(other, mine[0], mine[1]), gap_at(unit, heading, theirs[0] - x, theirs[1] - y))
    return nearest


@inline_kernel
def _separation(unit: Unit, heading: float, other: Unit, their_heading: float, dx: float, dy: float) -> float:
    """The wider of the gaps between two boxes along the two axes of the first."""
    aside, ahead = _outside(unit, heading, dx, dy)
    sin, cos = axis_of(their_heading - heading)
    half_width, half_length = other.body.width / 2, other.body.length / 2
    aside -= half_width * abs(cos) + half_length * abs(sin)
    return max(aside, ahead - half_width * abs(sin) - half_length * abs(cos))


@kernel
def span_from(unit: Unit, x: float, y: float, heading: float, other: Unit) -> float:
    """The distance that reach goes by, if the unit stood so: a box counts as a soldier just inside its nearest side."""
    dx, dy = other.x / MILLI - x, other.y / MILLI - y
    if unit.body.number and other.body.number:
        return gap_between_boxes(unit, x, y, heading, other) + 2 * HALF_STEP
    if unit.body.number:
        return gap_at(unit, heading, dx, dy) + HALF_STEP
    return gap_to(other, x, y) + HALF_STEP if other.body.number else length(dx, dy)


@steady
@inline_kernel
def reach_between(unit: Unit, other: Unit) -> float:
    """The same, as both stand. Between soldiers it is from centre to centre (B33)."""
    if unit.body.number | other.body.number:
        return span_from(unit, unit.x / MILLI, unit.y / MILLI, unit.gaze, other)
    return distance(unit, other)


@steady
@kernel
def enter_box(unit: Unit, ax: float, ay: float, az: float, bx: float, by: float, bz: float) -> float:
    """The share of its way at which a line enters the unit's box, or CLEAR."""
    east, north = axis_of(unit.gaze)
    x, y, dx, dy = ax - unit.x / MILLI, ay - unit.y / MILLI, bx - ax, by - ay
    half = unit.body.height / 2
    span = _clip(0.0, 1.0, x * north - y * east, dx * north - dy * east, unit.body.width / 2)
    span = _clip(span[0], span[1], x * east + y * north, dx * east + dy * north, unit.body.length / 2)
    span = _clip(span[0], span[1], az - unit.z / MILLI - half, bz - az, half)
    return span[0] if span[0] <= span[1] else CLEAR


@inline_kernel
def _clip(first: float, last: float, start: float, delta: float, half: float) -> tuple[float, float]:
    """The part of a span in which a line lies within `half` of 0 on one axis."""
    if abs(delta) < 1e-12:
        return (first, last) if abs(start) <= half else (1.0, 0.0)
    one, other = (-half - start) / delta, (half - start) / delta
    return max(first, min(one, other)), min(last, max(one, other))


@steady
@kernel
def box_point(unit: Unit, point: int, eye_x: float, eye_y: float) -> tuple[float, float, float]:
    """One of 32 points, eight across and four high, spread over the sides that the box turns to an eye."""
    x, y = unit.x / MILLI, unit.y / MILLI
    right_x = right_y = 0.0
    for corner in range(4):  # the outline runs from the corner farthest to the right to the one opposite
        dx, dy = corner_of(unit, 0.0, 0.0, unit.gaze, corner)
        if (dx - right_x) * (y - eye_y) - (dy - right_y) * (x - eye_x) > 1e-6:
            right_x, right_y = dx, dy
    across, up = _POINTS[point, 0], _POINTS[point, 1]
    x, y, z = x + across * right_x, y + across * right_y, unit.z / MILLI + up * unit.body.height
    share = min(1.0, enter_box(unit, eye_x, eye_y, z, x, y, z))
    return eye_x + (x - eye_x) * share, eye_y + (y - eye_y) * share, z


@inline_kernel
def may_shade(unit: Unit, ax: float, ay: float, bx: float, by: float, margin: float) -> bool:
    """Whether the unit stops rays, and is within `margin` of a line on the map. It errs toward yes."""
    if not (unit.body.blocks_sight and fills_box(unit)):
        return False
    x, y, dx, dy = unit.x / MILLI - ax, unit.y / MILLI - ay, bx - ax, by - ay
    along = max(0.0, min(1.0, (x * dx + y * dy) / (dx * dx + dy * dy + 1e-12)))
    return length(x - along * dx, y - along * dy) <= length(unit.body.width / 2, unit.body.length / 2) + margin
