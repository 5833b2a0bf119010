"""A climb, tick by tick: up or down a ladder, over a low solid, or off an edge (B42).

It is paid for as it begins, and from then on the mover's position follows from the ticks that have passed.
"""

import math

from sim.core.rows import Rows
from sim.core.state_rows import Activation, Climb, Unit
from sim.core.tables import Rules
from sim.jit import inline_kernel, kernel
from sim.sight.bearings import heading_of, length
from sim.space.floors import leads_to
from sim.space.leaps import Agility, Ladder, cost_of_leg, crest_between, leap, longest_leap, run_up
from sim.space.world import World
from sim.specs.measures import MILLI, STEP_HEIGHT, TICKS_PER_SECOND

NO_LADDERS = Ladder.rows(0)

_GRAVITY = 392.0  # units a second squared, as a soldier is 72 tall
_LADDER_REACH = 24.0  # a soldier who heads for a ladder takes it from this near its end
_HEAD_ON = math.sqrt(0.5)
_RISING = 0.3  # of a vault; it comes down over as much


@inline_kernel
def footing_of(activation: Activation, mover: Unit) -> tuple[int, int, int]:
    """Where the mover stands, or will when its climb is over."""
    return (activation.to_x, activation.to_y, activation.to_z) if activation.climb else (mover.x, mover.y, mover.z)


@kernel
def climb_cost(rules: Rules, climb: int, dx: int, dy: int, dz: int) -> int:
    return round(cost_of_leg(climb, length(float(dx), float(dy)), float(dz), rules.vault_cost * MILLI))


@kernel
def climb_ticks(rules: Rules, climb: int, dz: int) -> int:
    if climb == Climb.VAULT:
        return max(1, rules.vault_time)
    height = abs(dz) / MILLI
    seconds = height / rules.climb_speed if climb == Climb.LADDER else math.sqrt(2 * height / _GRAVITY)
    return max(1, math.floor(seconds * TICKS_PER_SECOND + 0.5))


@kernel
def begin_climb(
    world: World, rules: Rules, activation: Activation, mover: Unit, climb: int, dx: int, dy: int, z: int, radius: float
) -> None:
    activation.climb, activation.climb_tick = climb, 0
    activation.climb_ticks = climb_ticks(rules, climb, z - mover.z)
    activation.from_x, activation.from_y, activation.from_z = mover.x, mover.y, mover.z
    activation.to_x, activation.to_y, activation.to_z = mover.x + dx, mover.y + dy, z
    if climb == Climb.VAULT:
        x, y, to_x, to_y = mover.x / MILLI, mover.y / MILLI, activation.to_x / MILLI, activation.to_y / MILLI
        activation.crest = max(z, round(crest_between(world, x, y, mover.z / MILLI, to_x, to_y, radius) * MILLI))
    if dx or dy:  # a soldier comes down a ladder backwards
        ahead = -1.0 if climb == Climb.LADDER and z < mover.z else 1.0
        mover.facing = mover.gaze = heading_of(ahead * dx, ahead * dy)


@kernel
def advance_climb(activation: Activation, mover: Unit) -> None:
    activation.climb_tick += 1
    share = activation.climb_tick / activation.climb_ticks
    dx, dy = float(activation.to_x - activation.from_x), float(activation.to_y - activation.from_y)
    dz = float(activation.to_z - activation.from_z)
    if activation.climb == Climb.VAULT:
        across = share
        up = (activation.crest - activation.from_z) * min(1.0, share / _RISING)
        up -= (activation.crest - activation.to_z) * max(0.0, 1 - (1 - share) / _RISING)
    elif activation.climb == Climb.DROP:
        across, up = min(1.0, 2 * share), dz * share * share
    else:  # straight up over the foot and then across to the head, or the reverse
        span = length(dx, dy)
        gone = share * (span + abs(dz))
        risen = min(gone, dz) if dz > 0 else max(0.0, gone - span)
        across, up = (gone - risen) / max(span, 1.0), math.copysign(risen, dz)
    mover.x, mover.y = activation.from_x + round(dx * across), activation.from_y + round(dy * across)
    mover.z = activation.from_z + round(up)
    if has_landed(activation):
        mover.x, mover.y, mover.z = activation.to_x, activation.to_y, activation.to_z


@inline_kernel
def has_landed(activation: Activation) -> bool:
    return activation.climb != Climb.NONE and activation.climb_tick >= activation.climb_ticks


@kernel
def end_climb(activation: Activation) -> None:
    activation.climb = activation.climb_tick = activation.climb_ticks = activation.crest = 0
    activation.from_x = activation.from_y = activation.from_z = 0
    activation.to_x = activation.to_y = activation.to_z = 0


@kernel
def climb_ahead(
    world: World,
    rules: Rules,
    ladders: Rows[Ladder],
    mover: Unit,
    heading: float,
    step: float,
    free: float,
    radius: float,
) -> tuple[int, float, float, float]:
    """The climb that holding a direction leads to, and where it ends. `free` is the share of a step that can be walked.

    A soldier who meets a wall or an edge at a slant slides along it instead.
    """
    x, y, z = mover.x / MILLI, mover.y / MILLI, mover.z / MILLI
    east, north = math.sin(math.radians(heading)), math.cos(math.radians(heading))
    for ladder in ladders:
        dx, dy = ladder.to_x - ladder.x, ladder.to_y - ladder.y
        if abs(ladder.z - z) > STEP_HEIGHT or length(ladder.x - x, ladder.y - y) > _LADDER_REACH:
            continue
        is_there = free < _HEAD_ON or (ladder.x - x) * east + (ladder.y - y) * north <= 0
        faces_it = dx * east + dy * north > _HEAD_ON * length(dx, dy)
        if is_there and faces_it and leads_to(world, x, y, z, ladder.x, ladder.y, ladder.z, radius):
            return Climb.LADDER.value, ladder.to_x, ladder.to_y, ladder.to_z
    if free >= _HEAD_ON or rules.vault_height + rules.drop_height == 0:
        return Climb.NONE.value, x, y, z
    agility = Agility(True, rules.vault_height, rules.drop_height, rules.vault_cost)
    most = longest_leap(radius) + run_up(world, x, y, z, east, north, step, radius)
    climb, span, floor = leap(world, agility, x, y, z, east, north, most, radius)
    return climb, x + east * span, y + north * span, floor
