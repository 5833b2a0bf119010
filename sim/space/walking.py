"""Where a body may stand and walk on a map with no floors. It is a circle, kept out of the world's obstacles."""

import math

from sim.jit import inline_kernel, kernel
from sim.space.shapes import SLACK, TERRAIN_CELL, Obstacle
from sim.space.world import BLOCK, NEVER, Slab, World, first_crossing, greater, lesser, locate

LONGEST_SLIDE = 8.0  # a longer step is taken in parts


@kernel
def can_stand(world: World, x: float, y: float, radius: float) -> bool:
    return can_walk(world, x, y, x, y, radius)


@kernel
def can_walk(world: World, ax: float, ay: float, bx: float, by: float, radius: float) -> bool:
    """Whether a body can stand everywhere on the straight line from a to b."""
    if not (_on_map(world, ax, ay) & _on_map(world, bx, by)) or in_hazard(world, ax, ay):
        return False
    dx, dy = bx - ax, by - ay
    i, step_i, next_x, stride_x = first_crossing(ax, dx, BLOCK, world.blocks.shape[0])
    j, step_j, next_y, stride_y = first_crossing(ay, dy, BLOCK, world.blocks.shape[1])
    while 0 <= i < world.blocks.shape[0] and 0 <= j < world.blocks.shape[1]:
        block = world.blocks[i, j]
        for row in range(block.first_obstacle, block.end_obstacle):
            if blocks_step(world.obstacles[row], ax, ay, dx, dy, radius):
                return False
        if lesser(next_x, next_y) >= 1:
            break
        if next_x < next_y:
            i, next_x = i + step_i, next_x + stride_x
        else:
            j, next_y = j + step_j, next_y + stride_y
    return True


@kernel
def slide(world: World, x: float, y: float, dx: float, dy: float, radius: float) -> tuple[float, float]:
    """Where a step ends: exactly (x + dx, y + dy) if the way is free, else no farther, along whatever is in the way."""
    if can_walk(world, x, y, x + dx, y + dy, radius + SLACK / 2):  # the other half is for the caller's rounding
        return x + dx, y + dy
    parts = math.ceil(math.sqrt(dx * dx + dy * dy) / LONGEST_SLIDE)
    for _ in range(parts):
        step_x, step_y = _deflect(world, x, y, dx / parts, dy / parts, radius)
        x, y = x + step_x, y + step_y
    return x, y


@inline_kernel
def blocks_step(obstacle: Obstacle | Slab, x: float, y: float, dx: float, dy: float, radius: float) -> bool:
    """Whether an obstacle is in the way of a body that steps by (dx, dy)."""
    cos, sin, half_x, half_y = obstacle.cos, obstacle.sin, obstacle.half_x, obstacle.half_y
    reach = radius + obstacle.rounding - SLACK
    x, y = x - obstacle.x, y - obstacle.y
    x, y, dx, dy = x * cos + y * sin, y * cos - x * sin, dx * cos + dy * sin, dy * cos - dx * sin
    if (abs(x + dx / 2) - abs(dx / 2) - half_x >= reach) | (abs(y + dy / 2) - abs(dy / 2) - half_y >= reach):
        return False
    offset = x * dy - y * dx
    if abs(offset) < half_x * abs(dy) + half_y * abs(dx) - 1e-9:  # the line crosses the rectangle: find where
        t = greater(_reaches(x, dx, half_x), _reaches(y, dy, half_y))
    else:  # it passes by, nearest to one corner
        corner_x, corner_y = math.copysign(half_x, offset * dy), math.copysign(half_y, -offset * dx)
        t = ((corner_x - x) * dx + (corner_y - y) * dy) / (dx * dx + dy * dy + 1 / NEVER)
    t = lesser(greater(t, 0.0), 1.0)
    over_x, over_y = greater(abs(x + dx * t) - half_x, 0.0), greater(abs(y + dy * t) - half_y, 0.0)
    return over_x * over_x + over_y * over_y < reach * reach


@inline_kernel
def away_from(obstacle: Obstacle | Slab, x: float, y: float) -> tuple[float, float, float]:
    """The distance from an obstacle to a point, and the unit vector that leads away from it (none from inside)."""
    cos, sin = obstacle.cos, obstacle.sin
    x, y = x - obstacle.x, y - obstacle.y
    x, y = x * cos + y * sin, y * cos - x * sin
    x = math.copysign(greater(abs(x) - obstacle.half_x, 0.0), x)
    y = math.copysign(greater(abs(y) - obstacle.half_y, 0.0), y)
    distance = math.sqrt(x * x + y * y)
    scale = 1 / (distance + 1 / NEVER)
    return distance - obstacle.rounding, (x * cos - y * sin) * scale, (x * sin + y * cos) * scale


@inline_kernel
def _reaches(origin: float, delta: float, half: float) -> float:
    return (-math.copysign(half, delta) - origin) / delta if abs(delta) > 1e-12 else -NEVER


@inline_kernel
def _deflect(world: World, x: float, y: float, dx: float, dy: float, radius: float) -> tuple[float, float]:
    """The step that is left when each obstacle counts as the straight wall that touches it nearest to the body."""
    block = world.blocks[locate(x / BLOCK, world.blocks.shape[0])[0], locate(y / BLOCK, world.blocks.shape[1])[0]]
    first, end = block.first_obstacle, block.end_obstacle
    asked = math.sqrt(dx * dx + dy * dy)
    for _ in range(2):  # a second wall turns the step again, as at a bend of a shore
        worst, push_x, push_y = 0.0, 0.0, 0.0
        for row in range(first, end):
            distance, away_x, away_y = away_from(world.obstacles[row], x, y)
            overlap = radius - distance - dx * away_x - dy * away_y
            if overlap > worst:
                worst, push_x, push_y = overlap, away_x, away_y
        dx, dy = dx + push_x * worst, dy + push_y * worst
    share = lesser(asked / (math.sqrt(dx * dx + dy * dy) + 1 / NEVER), 1.0)
    for row in range(first, end):  # in a corner, stop at the first wall
        distance, away_x, away_y = away_from(world.obstacles[row], x, y)
        approach, room = -dx * away_x - dy * away_y, greater(distance - radius, 0.0)
        if approach * share > room + 1e-9:
            share = room / approach
    return dx * share, dy * share


@inline_kernel
def _on_map(world: World, x: float, y: float) -> bool:
    return (0 <= x <= world.width) & (0 <= y <= world.length)


@inline_kernel
def in_hazard(world: World, x: float, y: float) -> bool:
    i, u = locate(x / TERRAIN_CELL + 0.5, world.hazard.shape[0] - 1)
    j, v = locate(y / TERRAIN_CELL + 0.5, world.hazard.shape[1] - 1)
    south = world.hazard[i, j] * (1 - u) + world.hazard[i + 1, j] * u
    north = world.hazard[i, j + 1] * (1 - u) + world.hazard[i + 1, j + 1] * u
    return south * (1 - v) + north * v > 0
