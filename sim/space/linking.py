"""Builds the walking grid of a map with floors, and the links by which any grid's searches climb (B40, B42)."""

import math
from itertools import product

import numpy as np

from sim.core.rows import Rows
from sim.core.state_rows import Climb
from sim.jit import inline_kernel, kernel
from sim.space.fixtures import PlacedLink
from sim.space.floors import KERB, floor_above, floor_near, has_room, leads_to, walk
from sim.space.leaps import Agility, Ladder, cost_of_leg, hurdle, leap, longest_leap, run_up
from sim.space.shapes import Position
from sim.space.walk_grid import (
    EVERY_HEADING,
    HEADINGS,
    STEP_I,
    STEP_J,
    STEP_LENGTH,
    Link,
    WalkGrid,
    layer_at,
    position_of,
    window_at,
)
from sim.space.world import NEVER, World, greater, widen
from sim.specs.measures import STEP_HEIGHT

_USUAL_LAYERS = 4
_USUAL_LINKS = 16_384
_NUDGES = sorted(product(range(-24, 25, 4), repeat=2), key=lambda nudge: math.hypot(*nudge))


def over_floors(world: World, open_ground: WalkGrid) -> WalkGrid:
    """The grid of a map with floors, given the steps that come near no solid at any height."""
    columns, rows = open_ground.steps.shape
    layers = _USUAL_LAYERS
    while True:
        grid = open_ground._replace(levels=np.full((layers * columns, rows), np.nan, np.float32))
        room, layers = layers, max(1, _find_levels(world, grid))
        if layers <= room:
            break
    steps = np.zeros((layers * columns, rows), np.uint16)
    steps[:columns] = open_ground.steps
    grid = grid._replace(steps=steps, levels=grid.levels[: len(steps)].copy())
    links = Link.unset_rows(_USUAL_LINKS)
    while (count := _join_floors(world, grid, links)) > len(links):
        links = Link.unset_rows(count)
    return _with_links(grid, links[:count])


def with_climbs(world: World, grid: WalkGrid, agility: Agility, ladders: Rows[Ladder]) -> WalkGrid:
    """A grid for walking, with the ladders, vaults and drops that a body can take."""
    links = Link.unset_rows(_USUAL_LINKS)
    while (count := _find_climbs(world, grid, agility, ladders, links)) > len(links):
        links = Link.unset_rows(count)
    return _with_links(grid, Link.join([grid.links, links[:count]])) if count else grid


def fit_ladders(world: World, links: list[PlacedLink], radius: float) -> Rows[Ladder]:
    """Both ways of each ladder that has room for a body at or near its ends. One whose floor is broken has none."""
    ends = [(_room_near(world, link.foot, radius), _room_near(world, link.head, radius)) for link in links]
    return Ladder.from_tuples(way for foot, head in ends if foot and head for way in (foot + head, head + foot))


def _room_near(world: World, position: Position, radius: float) -> Position | None:
    for east, north in _NUDGES:
        x, y = round(position[0] + east, 3), round(position[1] + north, 3)
        z = floor_near(world, x, y, position[2], radius)
        if abs(z - position[2]) <= STEP_HEIGHT:
            return x, y, z
    return None


def _with_links(grid: WalkGrid, links: Rows[Link]) -> WalkGrid:
    cells = links["i"].astype(np.int64) * grid.steps.shape[1] + links["j"]
    first_link = np.concatenate([[0], np.cumsum(np.bincount(cells, minlength=grid.steps.size))]).astype(np.int32)
    return grid._replace(first_link=first_link, links=links[np.argsort(cells, kind="stable")])


@kernel
def _find_levels(world: World, grid: WalkGrid) -> int:
    """Fill in as many layers as there is room for. Returns how many the map needs."""
    most = 0
    for i in range(grid.columns):
        for j in range(grid.levels.shape[1]):
            x, y, layer = (i + 0.5) * grid.cell, (j + 0.5) * grid.cell, 0
            floor = floor_above(world, x, y, -NEVER, grid.radius)
            while not math.isnan(floor):
                if i + layer * grid.columns < len(grid.levels):
                    grid.levels[i + layer * grid.columns, j] = floor
                floor, layer = floor_above(world, x, y, floor, grid.radius), layer + 1
            most = max(most, layer)
    return most


@kernel
def _join_floors(world: World, grid: WalkGrid, links: Rows[Link]) -> int:
    """Mark the steps that stay in their layer, and list the others. Returns how many, room or not."""
    count = 0
    for i in range(grid.steps.shape[0]):
        for j in range(grid.steps.shape[1]):
            if math.isnan(grid.levels[i, j]):
                grid.steps[i, j] = 0
                continue
            x, y, z = position_of(world, grid, i, j)
            for heading in range(HEADINGS):
                if widen(grid.steps[i, j]) >> heading & 1:
                    continue
                to_x, to_y = x + STEP_I[heading] * grid.cell, y + STEP_J[heading] * grid.cell
                to_z, to_j = walk(world, x, y, z, to_x, to_y, grid.radius), j + STEP_J[heading]
                to_i = _cell_at(grid, i % grid.columns + STEP_I[heading], to_j, to_z)
                if to_i == i + STEP_I[heading] and to_i >= 0:
                    grid.steps[i, j] = widen(grid.steps[i, j]) | 1 << heading
                elif to_i >= 0:
                    here, there, cost = (x, y, z), (to_x, to_y, to_z), STEP_LENGTH[heading] * grid.cell
                    count = _add(links, count, (i, j, to_i, to_j), here, there, Climb.NONE.value, cost, 1 << heading)
    return count


@kernel
def _find_climbs(world: World, grid: WalkGrid, agility: Agility, ladders: Rows[Ladder], links: Rows[Link]) -> int:
    """Returns how many there are, room or not."""
    count = 0
    for ladder in ladders:
        foot, head = (ladder.x, ladder.y, ladder.z), (ladder.to_x, ladder.to_y, ladder.to_z)
        i, j = _cell_near(world, grid, foot)
        count = _add_climb(world, grid, agility, links, count, i, j, foot, head, Climb.LADDER.value)
    for i in range(grid.steps.shape[0] if agility.vault_height + agility.drop_height > 0 else 0):
        for j in range(grid.steps.shape[1]):
            steps = widen(grid.steps[i, j])
            if steps == EVERY_HEADING or (math.isnan(grid.levels[i, j]) if world.layered else steps == 0):
                continue
            for heading in range(0, HEADINGS, 2):
                if not steps >> heading & 1:
                    count = _add_leap(world, grid, agility, links, count, i, j, heading)
    return count


@kernel
def _add_leap(
    world: World, grid: WalkGrid, agility: Agility, links: Rows[Link], count: int, i: int, j: int, heading: int
) -> int:
    (x, y, z), radius, span = position_of(world, grid, i, j), grid.radius, STEP_LENGTH[heading] * grid.cell
    east, north = STEP_I[heading] / STEP_LENGTH[heading], STEP_J[heading] / STEP_LENGTH[heading]
    too_high = z + agility.vault_height + STEP_HEIGHT  # even from the top of the run-up
    if hurdle(world, x, y, z, east * span, north * span, radius)[0] > too_high or not has_room(world, x, y, z, radius):
        return count
    if not math.isnan(walk(world, x, y, z, x + east * span, y + north * span, radius)):
        return count
    free = run_up(world, x, y, z, east, north, span, radius)
    x, y, z = x + east * free, y + north * free, walk(world, x, y, z, x + east * free, y + north * free, radius)
    climb, length, floor = leap(world, agility, x, y, z, east, north, longest_leap(radius), radius)
    if climb == Climb.NONE:
        return count
    landing = x + east * length, y + north * length, floor
    return _add_climb(world, grid, agility, links, count, i, j, (x, y, z), landing, climb)


@kernel
def _add_climb(
    world: World,
    grid: WalkGrid,
    agility: Agility,
    links: Rows[Link],
    count: int,
    i: int,
    j: int,
    start: Position,
    end: Position,
    climb: int,
) -> int:
    """A link from a cell, by way of a climb, to the cell nearest its end."""
    to_i, to_j = _cell_near(world, grid, end)
    if i < 0 or to_i < 0:
        return count
    cost = cost_of_leg(climb, _span(start, end), end[2] - start[2], agility.vault_cost)
    cost += _span(position_of(world, grid, i, j), start) + _span(end, position_of(world, grid, to_i, to_j))
    return _add(links, count, (i, j, to_i, to_j), start, end, climb, greater(cost, grid.cell), EVERY_HEADING)


@inline_kernel
def _add(
    links: Rows[Link],
    count: int,
    cells: tuple[int, int, int, int],
    start: Position,
    end: Position,
    climb: int,
    cost: float,
    headings: int,
) -> int:
    if count < len(links):
        link = links[count]
        link.i, link.j, link.to_i, link.to_j = cells
        link.x, link.y, link.z = start
        link.to_x, link.to_y, link.to_z = end
        link.climb, link.cost, link.headings = climb, cost, headings
    return count + 1


@kernel
def _cell_near(world: World, grid: WalkGrid, position: Position) -> tuple[int, int]:
    """The nearest cell that is a straight walk from a position, or (-1, -1)."""
    (x, y, z), least, nearest = position, NEVER, (-1, -1)
    first_i, last_i, first_j, last_j = window_at(grid, x, y, 2 * grid.cell, 2 * grid.cell)
    for column in range(first_i, last_i + 1):
        for j in range(first_j, last_j + 1):
            i = layer_at(grid, column, j, z)
            centre = position_of(world, grid, i, j)
            span = _span(position, centre)
            if span < least and leads_to(world, x, y, z, centre[0], centre[1], centre[2], grid.radius):
                least, nearest = span, (i, j)
    return nearest


@inline_kernel
def _cell_at(grid: WalkGrid, column: int, j: int, z: float) -> int:
    """The i of the cell in a column whose floor is at this height, or -1."""
    if math.isnan(z) or not (0 <= column < grid.columns and 0 <= j < grid.steps.shape[1]):
        return -1
    i = layer_at(grid, column, j, z)
    return i if abs(grid.levels[i, j] - z) <= KERB else -1


@inline_kernel
def _span(a: Position, b: Position) -> float:
    return math.sqrt((b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2)
