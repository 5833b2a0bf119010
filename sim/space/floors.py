"""Standing and walking where one spot may have several floors (B40).

A body stands on the highest floor under its centre that is at most a step above its feet. On a map with no floors,
every question here has the answer that `walking` gives.
"""

import math

from sim.jit import inline_kernel, kernel
from sim.space.shapes import SLACK
from sim.space.walking import away_from, blocks_step, can_walk, in_hazard
from sim.space.world import BLOCK, NEVER, Slab, World, first_crossing, greater, ground_height, lesser, locate
from sim.specs.measures import MILLI, STANDING_HEIGHT, STEP_HEIGHT, TOLERANCE

LOWEST = -1e6  # the floor nearest this height is the lowest
TOES = 1.3  # a floor carries a centre this far past its edge, which closes seams and keeps edges off any grid
LEGS = 12.0  # the radius of a soldier toward a floor up to two steps above it, so that it fits on a stair
WIDEST_WITH_LEGS = 25.0
KERB = 2.0  # a solid that is no floor stops feet if it is higher than this

_STEP = STEP_HEIGHT + TOLERANCE
_RISE_OF_A_PIECE = 4.0  # a walk is judged in pieces over which the ground rises about this much
_SHORTEST_PIECE = 16.0
_PAST = 1e-9
_SLIVER = 0.05  # a move that grazes an edge may stop this far over it, and must be able to go on
_TURNS = 6  # tried on either side of a step that is barred, up to a right angle


@inline_kernel
def walk(world: World, x: float, y: float, z: float, to_x: float, to_y: float, radius: float) -> float:
    """The height at which a straight walk ends, or NaN if something bars it. With no radius, only edges do."""
    if world.layered:
        return _walk_floors(world, x, y, z, to_x, to_y, radius)
    return ground_height(world, to_x, to_y) if can_walk(world, x, y, to_x, to_y, radius) else math.nan


@kernel
def leads_to(world: World, x: float, y: float, z: float, to_x: float, to_y: float, to_z: float, radius: float) -> bool:
    """Whether a body can walk straight from one position to the other."""
    if world.layered:
        return abs(_walk_floors(world, x, y, z, to_x, to_y, radius) - to_z) <= KERB
    return can_walk(world, x, y, to_x, to_y, radius)


@inline_kernel
def has_room(world: World, x: float, y: float, z: float, radius: float) -> bool:
    """Whether a body can stand at this position."""
    return leads_to(world, x, y, z, x, y, z, radius)


@inline_kernel
def floor_below(world: World, x: float, y: float, height: float) -> float:
    """The highest floor that is not above a height, or else the ground. There may be no room on it."""
    ground = ground_height(world, x, y)
    return greater(ground, _top_below(world, x, y, height)) if world.layered else ground


@kernel
def floor_above(world: World, x: float, y: float, height: float, radius: float) -> float:
    """The lowest floor with room that is higher than a height, or NaN."""
    ground = ground_height(world, x, y)
    first, end = slabs_near(world, x, y)
    while True:
        floor = ground if ground > height + TOLERANCE else NEVER
        for row in range(first, end):
            slab = world.slabs[row]
            if slab.walkable and greater(height, ground) + TOLERANCE < slab.top < floor and _carries(slab, x, y):
                floor = slab.top
        if floor == NEVER:
            return math.nan
        if abs(walk(world, x, y, floor, x, y, radius) - floor) <= TOLERANCE:
            return floor
        height = floor


@kernel
def floor_near(world: World, x: float, y: float, z: float, radius: float) -> float:
    """Of the floors with room, the nearest to a height; NaN if there is none."""
    nearest = floor = floor_above(world, x, y, -NEVER, radius)
    while floor < z:
        floor = floor_above(world, x, y, floor, radius)
        if abs(floor - z) < abs(nearest - z):
            nearest = floor
    return nearest


@kernel
def surface_near(world: World, x: float, y: float, z: float) -> float:
    """What a place means when nobody need stand there: the nearest floor that is in the open, or else the one below."""
    if not world.layered:
        return ground_height(world, x, y)
    floor, below = floor_near(world, x, y, z, 2 * SLACK), floor_below(world, x, y, z + KERB)
    return below if math.isnan(floor) or abs(below - z) <= KERB else floor


@kernel
def slide_over_floors(
    world: World, x: float, y: float, z: float, dx: float, dy: float, radius: float
) -> tuple[float, float]:
    """`walking.slide`, along edges too: the step is turned as little as it must be, and shortened to match."""
    if _can_step(world, x, y, z, dx, dy, 0.0, radius):
        return x + dx, y + dy
    for attempt in range(2, 2 * _TURNS):
        notch = (1 - 2 * (attempt & 1)) * math.pi / 2 / _TURNS
        free = notch * (attempt >> 1)
        if _can_step(world, x, y, z, dx, dy, free, radius):
            for _ in range(5):
                notch /= 2
                free -= notch * _can_step(world, x, y, z, dx, dy, free - notch, radius)
            east, north = _turned(dx, dy, free)
            return x + east, y + north
    return x, y


@kernel
def _can_step(world: World, x: float, y: float, z: float, dx: float, dy: float, turn: float, radius: float) -> bool:
    east, north = _turned(dx, dy, turn)
    return not math.isnan(walk(world, x, y, z, x + east, y + north, radius))


@inline_kernel
def _turned(dx: float, dy: float, turn: float) -> tuple[float, float]:
    """The part of a step that lies along a direction turned from it, in whole thousandths."""
    cos, sin = math.cos(turn), math.sin(turn)
    return round((dx * cos - dy * sin) * cos * MILLI) / MILLI, round((dx * sin + dy * cos) * cos * MILLI) / MILLI


@inline_kernel
def are_level(world: World, z: float, other_z: float) -> bool:
    """Whether two bodies at these heights could meet, and are not one above the other."""
    return not world.layered or abs(z - other_z) < STANDING_HEIGHT


@inline_kernel
def slabs_near(world: World, x: float, y: float) -> tuple[int, int]:
    """The range of the slabs that a body at a point, or a short step from it, may meet."""
    i, j = locate(x / BLOCK, world.blocks.shape[0])[0], locate(y / BLOCK, world.blocks.shape[1])[0]
    return world.slab_runs[i, j, 0], world.slab_runs[i, j, 1]


@inline_kernel
def fits_on_map(world: World, x: float, y: float, radius: float) -> bool:
    reach = greater(radius - SLACK, 0.0)
    return (reach <= x <= world.width - reach) & (reach <= y <= world.length - reach)


@kernel
def _walk_floors(world: World, x: float, y: float, z: float, to_x: float, to_y: float, radius: float) -> float:
    """Goes in pieces, each within one block and on one floor."""
    if not (fits_on_map(world, x, y, radius) & fits_on_map(world, to_x, to_y, radius)):
        return math.nan
    dx, dy = to_x - x, to_y - y
    span = math.sqrt(dx * dx + dy * dy) + 1 / NEVER
    i, step_i, next_x, stride_x = first_crossing(x, dx, BLOCK, world.blocks.shape[0])
    j, step_j, next_y, stride_y = first_crossing(y, dy, BLOCK, world.blocks.shape[1])
    t, ground, first_z = 0.0, ground_height(world, x, y), z
    while True:
        if next_x <= t and 0 <= i + step_i < world.blocks.shape[0]:
            i, next_x = i + step_i, next_x + stride_x
        if next_y <= t and 0 <= j + step_j < world.blocks.shape[1]:
            j, next_y = j + step_j, next_y + stride_y
        first, end = world.slab_runs[i, j, 0], world.slab_runs[i, j, 1]
        longest = greater(_SHORTEST_PIECE, _RISE_OF_A_PIECE / (world.blocks[i, j].slope + 1e-9))
        until = lesser(lesser(1.0, t + longest / span), greater(lesser(next_x, next_y), t + _PAST))
        for row in range(first, end):
            slab = world.slabs[row]
            if slab.walkable and abs(slab.top - z) <= 2 * _STEP:
                until = lesser(until, _next_edge(slab, x, y, dx, dy, t))
        from_x, from_y, piece_x, piece_y = x + dx * t, y + dy * t, dx * (until - t), dy * (until - t)
        top = _top_below(world, from_x + piece_x / 2, from_y + piece_y / 2, z + _STEP)
        ground_after = ground_height(world, from_x + piece_x, from_y + piece_y)
        before, after = greater(top, ground), greater(top, ground_after)
        if abs(before - z) > _STEP:
            if until * span > _SLIVER or until == 1:
                return math.nan
            t = until
            continue
        on_ground = top < greater(ground, ground_after) - _STEP
        if radius > 0:
            if on_ground and in_hazard(world, from_x + piece_x, from_y + piece_y):
                return math.nan
            low, high = lesser(before, after), greater(before, after)
            for row in range(first, end):
                slab = world.slabs[row]
                reach = _reach_toward(slab, low, high, on_ground, radius)
                if reach == 0 or not blocks_step(slab, from_x, from_y, piece_x, piece_y, reach):
                    continue
                leaves = _leaves(slab, x, y, dx, dy, _reach_toward(slab, first_z, first_z, on_ground, radius))
                if not (leaves or (slab.is_border and _is_bridged(world, slab, low))):
                    return math.nan
        t, z, ground = until, after, ground_after
        if t >= 1:
            return z


@inline_kernel
def _reach_toward(slab: Slab, low: float, high: float, on_ground: bool, radius: float) -> float:
    """How far a slab keeps off the centre of a body whose feet are between two heights; 0 if it is not in the way."""
    if slab.is_border:
        return radius * on_ground
    rise = slab.top - low
    if slab.bottom >= high + STANDING_HEIGHT - TOLERANCE or rise <= (_STEP if slab.walkable else KERB):
        return 0.0
    return lesser(radius, LEGS) if slab.walkable and rise <= 2 * _STEP and radius <= WIDEST_WITH_LEGS else radius


@inline_kernel
def _leaves(slab: Slab, x: float, y: float, dx: float, dy: float, reach: float) -> bool:
    """Whether a walk begins a little too near a slab and leads away from it. On a slope, a move may stop so."""
    distance, away_x, away_y = away_from(slab, x, y)
    return 0 < distance < reach and dx * away_x + dy * away_y > 0


@kernel
def _is_bridged(world: World, border: Slab, z: float) -> bool:
    """Whether a floor at about this height covers some of the border of steep ground or deep water."""
    for end in range(-1, 2):
        x, y = border.x + end * border.half_x * border.cos, border.y + end * border.half_x * border.sin
        if _top_below(world, x, y, z + 2 * _STEP) >= z - _STEP:
            return True
    return False


@kernel
def _top_below(world: World, x: float, y: float, height: float) -> float:
    top = -NEVER
    first, end = slabs_near(world, x, y)
    for row in range(first, end):
        slab = world.slabs[row]
        if slab.walkable and top < slab.top <= height and _carries(slab, x, y):
            top = slab.top
    return top


@inline_kernel
def _carries(slab: Slab, x: float, y: float) -> bool:
    x, y = x - slab.x, y - slab.y
    if slab.rounding > 0:
        return x * x + y * y <= (slab.rounding + TOES) ** 2
    along, across = x * slab.cos + y * slab.sin, y * slab.cos - x * slab.sin
    return (abs(along) <= slab.half_x + TOES) & (abs(across) <= slab.half_y + TOES)


@inline_kernel
def _next_edge(slab: Slab, x: float, y: float, dx: float, dy: float, t: float) -> float:
    """When, after t, a line next comes onto or off what a floor carries; NEVER if it does not."""
    x, y = x - slab.x, y - slab.y
    if slab.rounding > 0:
        square = dx * dx + dy * dy + 1 / NEVER
        nearest = -(x * dx + y * dy) / square
        spare = (slab.rounding + TOES) ** 2 - (x + dx * nearest) ** 2 - (y + dy * nearest) ** 2
        half = math.sqrt(greater(spare, 0.0) / square)
        enter, leave = nearest - half, nearest + half
    else:
        cos, sin = slab.cos, slab.sin
        enter, leave = _within(x * cos + y * sin, dx * cos + dy * sin, slab.half_x + TOES)
        enter_y, leave_y = _within(y * cos - x * sin, dy * cos - dx * sin, slab.half_y + TOES)
        enter, leave = greater(enter, enter_y), lesser(leave, leave_y)
    if enter >= leave or leave <= t + _PAST:
        return NEVER
    return enter if enter > t + _PAST else leave


@inline_kernel
def _within(origin: float, delta: float, half: float) -> tuple[float, float]:
    """The span of t in which |origin + t * delta| <= half."""
    if abs(delta) < 1e-12:
        return (-NEVER, NEVER) if abs(origin) <= half else (NEVER, -NEVER)
    one, other = (-half - origin) / delta, (half - origin) / delta
    return lesser(one, other), greater(one, other)
