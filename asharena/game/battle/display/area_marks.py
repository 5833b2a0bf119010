"""Marks for circles that solids cut into: zones of control, camps, goals and skills. The rules say where each holds."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from asharena.game.scene.marks import Mark, Marks
from asharena.game.scene.sketch import Sketch
from asharena.game.ui.camera.rig import Xy
from asharena.game.ui.hud.theme import FLAME, Colour
from sim.rules import zone_shapes
from sim.rules.areas import is_within
from sim.space.places import is_in_area
from sim.space.space import Space
from sim.space.walking import can_stand
from sim.space.world import ground_height
from sim.specs.measures import TOLERANCE
from sim.specs.scenario import Zone
from sim.view import View

FINEST_CELL = 6.0
CELLS_IN_RADIUS = 20  # at the most
SLIMMEST_BODY = 8.0


@dataclass(frozen=True)
class RingStyle:
    colour: Colour
    width: float = 3
    fill: float = 0
    dashed: bool = False


def zone_of_control(space: Space, reach_height: float, centre: Xy, radius: float) -> Sketch:
    x, y = map(float, centre)
    zone = zone_shapes.ControlZone(x, y, ground_height(space.world, x, y), float(radius), float(reach_height))
    return _area(space, centre, radius, RingStyle(FLAME, 2, dashed=True), partial(zone_shapes.holds, space.world, zone))


def camp_or_zone(space: Space, reach_height: float, area: Zone, style: RingStyle) -> Sketch:
    return _area(space, area.at, area.radius, style, lambda x, y: is_in_area(space, area, (x, y), reach_height))


def effect_circle(view: View, centre: Xy, radius: float, through_solids: bool, style: RingStyle) -> Sketch:
    """The ground that a skill or an order would affect."""
    board = view.board
    return _area(
        board.space, centre, radius, style, lambda x, y: is_within(board, centre, (x, y), radius, through_solids)
    )


def _area(space: Space, centre: Xy, radius: float, style: RingStyle, holds: Callable[[float, float], bool]) -> Sketch:
    """A ring if the rule holds wherever a soldier can stand in it; otherwise the outline of where it does."""

    def draw(marks: Marks) -> Mark:
        cell = max(FINEST_CELL, radius / CELLS_IN_RADIUS)
        held = _held_cells(space, centre, radius, cell, holds)
        if held is None:
            return marks.ring(centre, radius, style.colour, style.width, style.fill, style.dashed)
        half = len(held) / 2 * cell
        return marks.region(held, (centre[0] - half, centre[1] - half), cell, style.colour, style.fill)

    return Sketch(("area", (centre, radius, style), space.broken), draw)


def _held_cells(
    space: Space, centre: Xy, radius: float, cell: float, holds: Callable[[float, float], bool]
) -> NDArray[np.bool_] | None:
    """A square of cells about the centre, by [y, x]. None if the circle is whole."""
    half = math.ceil(radius / cell)
    held, is_cut = np.zeros((2 * half + 1, 2 * half + 1), bool), False
    for row, column in np.ndindex(held.shape):
        x, y = centre[0] + (column - half) * cell, centre[1] + (row - half) * cell
        if math.dist((x, y), centre) < radius - TOLERANCE:
            held[row, column] = holds(x, y)
            is_cut = is_cut or (not held[row, column] and can_stand(space.world, x, y, SLIMMEST_BODY))
    return held if is_cut else None
