"""Who is within a range or a radius, given the solids in between (B13, B53)."""

import math

from sim.battlefield.board import Board
from sim.combat.reach import in_contact
from sim.space.blocking import are_parted
from sim.space.places import is_in_area
from sim.space.world import ground_height
from sim.specs.measures import TOLERANCE, Place
from sim.specs.scenario import Zone


def are_in_contact(board: Board, unit: int, other: int) -> bool:
    return in_contact(board.space.world, board.setup.rules, board.units[unit], board.units[other])


def is_within(board: Board, start: Place, end: Place, distance: float, through_solids: bool = False) -> bool:
    """Whether a skill, an order or a trait that works over this distance gets from one place to the other."""
    span = math.dist(start, end)
    if span > distance + TOLERANCE or through_solids or not span:
        return span <= distance + TOLERANCE
    here, there = _on_the_ground(board, start), _on_the_ground(board, end)
    climb = max(0.0, abs(here[2] - there[2]) - board.ruleset.melee.reach_height)
    return math.hypot(span, climb) <= distance + TOLERANCE and not are_parted(board.space.world, *here, *there)


def is_inside(board: Board, unit: int, area: Zone) -> bool:
    """Whether the unit is in a camp or a zone: in its circle, and not cut off from its middle."""
    return is_in_area(board.space, area, board.place_of(unit), board.ruleset.melee.reach_height)


def _on_the_ground(board: Board, place: Place) -> tuple[float, float, float]:
    x, y = float(place[0]), float(place[1])
    return x, y, ground_height(board.space.world, x, y)
