"""Marks for circles that solids cut into: zones of control, camps, goals and skills. The rules say where each holds."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from asharena.game.scene.marks import Mark, Marks
from asharena.game.scene.sketch import Sketch
from asharena.game.ui.camera.rig import Place
from asharena.game.ui.hud.theme import FLAME, Colour
from sim.rules import zone_shapes
from sim.rules.areas import is_caught_by
from sim.space.places import is_in_area, middle_of
from sim.space.space import Space
from sim.space.walking import can_stand
from sim.specs.effects import Ability
from sim.specs.measures import TOLERANCE
from sim.specs.scenario import Area, Zone
from sim.view import View

FINEST_CELL = 6.0
CELLS_IN_RADIUS = 20  # at the most
SLIMMEST_BODY = 8.0
MOST_FLOORS = 3  # at one spot; those nearest the centre's


@dataclass(frozen=True)
class RingStyle:
    colour: Colour
    width: float = 3
    fill: float = 0
    dashed: bool = False


def floor_of(space: Space, area: Area) -> Place:
    """The centre of a camp, a zone or a deployment area, with the height of its floor on a map that has several."""
    return (*area.at, space.surface_at(middle_of(space, area.place))[2]) if space.layered else area.at


def zone_of_control(space: Space, reach_height: float, centre: Place, radius: float) -> Sketch:
    zone = zone_shapes.ControlZone(*space.surface_at(centre), float(radius), float(reach_height))
    style = RingStyle(FLAME, 2, dashed=True)
    return _area(
        space, centre, radius, style, lambda place: zone_shapes.holds_at(space.world, zone, *space.surface_at(place))
    )


def camp_or_zone(space: Space, reach_height: float, area: Zone, style: RingStyle) -> Sketch:
    centre = floor_of(space, area)
    return _area(space, centre, area.radius, style, lambda place: is_in_area(space, area, place, reach_height))


def effect_circle(view: View, centre: Place, ability: Ability, style: RingStyle) -> Sketch:
    """The ground that a skill or an order would affect."""
    board = view.board
    return _area(board.space, centre, ability.radius, style, partial(is_caught_by, board, ability, centre))


def _area(space: Space, centre: Place, radius: float, style: RingStyle, holds: Callable[[Place], bool]) -> Sketch:
    """A ring if the rule holds wherever a soldier can stand in it; otherwise the outline of where it does."""

    def draw(marks: Marks) -> Mark:
        cell = max(FINEST_CELL, radius / CELLS_IN_RADIUS)
        found = _held_cells(space, centre, radius, cell, holds)
        if found is None:
            return marks.ring(centre, radius, style.colour, style.width, style.fill, style.dashed)
        half = found.shape[1] / 2 * cell
        corner, held = (centre[0] - half, centre[1] - half), ~np.isnan(found)
        if space.layered:
            return marks.region(held, corner, cell, style.colour, style.fill, found)
        return marks.region(held[0], corner, cell, style.colour, style.fill)

    return Sketch(("area", (centre, radius, style), space.broken), draw)


def _held_cells(
    space: Space, centre: Place, radius: float, cell: float, holds: Callable[[Place], bool]
) -> NDArray[np.float64] | None:
    """A square of cells about the centre, by [layer, y, x]: the height of each floor on which the rule holds, or NaN.

    It is None if the circle is whole, and has one floor.
    """
    half, z = math.ceil(radius / cell), space.surface_at(centre)[2]
    heights, is_cut = np.full((MOST_FLOORS, 2 * half + 1, 2 * half + 1), np.nan), False
    for row, column in np.ndindex(heights.shape[1:]):
        x, y = centre[0] + (column - half) * cell, centre[1] + (row - half) * cell
        if math.dist((x, y), centre[:2]) >= radius - TOLERANCE:
            continue
        if space.layered:
            floors = sorted(space.floors_at(x, y, SLIMMEST_BODY), key=lambda floor: abs(floor - z))
            held = [floor for floor in floors[:MOST_FLOORS] or [z] if holds((x, y, floor))]
            is_cut = is_cut or (bool(floors) and held != floors[:1])
        else:
            held = [z] * bool(holds((x, y)))
            is_cut = is_cut or (not held and can_stand(space.world, x, y, SLIMMEST_BODY))
        heights[: len(held), row, column] = held
    return heights if is_cut else None
