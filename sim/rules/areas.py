"""Who is within a range or a radius, given the solids in between (B13, B53)."""

import math

from sim.battlefield.board import Board
from sim.combat.reach import in_contact
from sim.space.blocking import are_parted, solid_between
from sim.space.floors import LOWEST
from sim.space.places import is_in_area
from sim.specs.effects import Ability
from sim.specs.measures import STANDING_HEIGHT, TOLERANCE, FloorPlace
from sim.specs.scenario import Zone

_SKY = 100_000.0  # higher than anything on a map


def are_in_contact(board: Board, unit: int, other: int) -> bool:
    return in_contact(board.space.world, board.setup.rules, board.units[unit], board.units[other])


def is_within(board: Board, start: FloorPlace, end: FloorPlace, distance: float, through_solids: bool = False) -> bool:
    """Whether a skill, an order or a trait that works over this distance gets from one place to the other.

    A place without a height is on the floor nearest the other's.
    """
    span, space = math.dist(start[:2], end[:2]), board.space
    if span > distance + TOLERANCE or through_solids or not (span or space.layered):
        return span <= distance + TOLERANCE
    here = space.surface_at(start, end[2] if len(end) > 2 else LOWEST)
    there = space.surface_at(end, here[2])
    climb = max(0.0, abs(here[2] - there[2]) - board.ruleset.melee.reach_height)
    return math.hypot(span, climb) <= distance + TOLERANCE and not are_parted(space.world, *here, *there)


def is_caught_by(board: Board, ability: Ability, centre: FloorPlace, place: FloorPlace) -> bool:
    """Whether a place is within the radius of a skill or an order, and has a way to it (B43)."""
    if not ability.from_above:
        return is_within(board, centre, place, ability.radius, ability.through_solids)
    return is_within(board, centre, place, ability.radius, True) and is_under_the_sky(board, place)


def is_under_the_sky(board: Board, place: FloorPlace) -> bool:
    """Whether nothing solid is over the head of one who stands at a place."""
    x, y, z = board.space.surface_at(place)
    return not solid_between(board.space.world, x, y, z + STANDING_HEIGHT - TOLERANCE, x, y, z + _SKY)


def is_inside(board: Board, unit: int, area: Zone) -> bool:
    """Whether the unit is in a camp or a zone: in its circle, and not cut off from its middle."""
    return is_in_area(board.space, area, board.floor_place_of(unit), board.ruleset.melee.reach_height)
