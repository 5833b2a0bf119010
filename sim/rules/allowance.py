"""The mover's movement: how much it gets, how much is left, and where that reaches (B8, B9)."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

from sim.battlefield.announcing import tell_witnesses
from sim.battlefield.board import Board
from sim.core.rows import UNLIMITED
from sim.rules.bodies import space_for
from sim.space.leaps import Agility
from sim.space.space import Flood, Space
from sim.space.ways import cost_of
from sim.specs.measures import HALF_STEP, MILLI, TOLERANCE, FloorPlace, to_milli

REGION_MARGIN = 3 * HALF_STEP  # a place is measured from the cells around it


def allowance_of(board: Board, unit: int) -> int:
    """The movement that the unit's next activation gives, in thousandths."""
    shares = board.ruleset.turn.repeat_shares
    share = shares[min(board.units[unit].activations, len(shares) - 1)]
    return round(board.profiles[unit].movement * share)


def anchor_of(board: Board) -> FloorPlace:
    activation = board.activation
    place = activation.anchor_x / MILLI, activation.anchor_y / MILLI
    return (*place, activation.anchor_z / MILLI) if board.space.layered else place


def set_anchor(board: Board, actor: int) -> None:
    """Draw the region from where the mover stands, or will when its climb is over."""
    activation, mover = board.activation, board.units[actor]
    x, y, z = (activation.to_x, activation.to_y, activation.to_z) if activation.climb else (mover.x, mover.y, mover.z)
    activation.anchor_x, activation.anchor_y, activation.anchor_z = x, y, z if board.space.layered else 0


def footing_of(board: Board, actor: int) -> FloorPlace:
    """Where the mover stands, or will when its climb is over."""
    activation = board.activation
    if not activation.climb:
        return board.floor_place_of(actor)
    return (activation.to_x / MILLI, activation.to_y / MILLI, activation.to_z / MILLI)[: 2 + board.space.layered]


def length_of(start: Sequence[float], waypoints: Any) -> float:
    """Over the map."""
    return sum(math.dist(here[:2], there[:2]) for here, there in pairwise([start, *waypoints]))


def movement_left(board: Board, actor: int) -> int:
    """What the mover would have if the ground covered so far were made final, in thousandths."""
    walked = board.activation.walked
    if walked:
        anchor, here = anchor_of(board), footing_of(board, actor)
        if walked > to_milli(math.dist(anchor[:2], here[:2]) + TOLERANCE):
            walked = min(
                walked,
                shortest_way(space_for(board, actor), anchor, here, board.radius_of(actor), board.agility_of(actor)),
            )
    return max(0, board.activation.budget - walked)


@lru_cache(maxsize=8)  # every option weighed at one place asks again
def shortest_way(space: Space, start: FloorPlace, end: FloorPlace, radius: float, agility: Agility) -> int:
    """Its cost in thousandths, or UNLIMITED if there is none."""
    way = space.way(start, end, radius, agility=agility)
    return UNLIMITED if way is None else to_milli(cost_of(space.surface_at(start), way, agility))


def make_final(board: Board, actor: int) -> None:
    """Charge the shortest path so far, and draw the region anew from here."""
    activation = board.activation
    if activation.walked:
        activation.budget = movement_left(board, actor)
        activation.walked = 0
        tell_witnesses(
            board,
            actor,
            {"event": "movement", "unit": board.ids[actor], "remaining": activation.budget / MILLI, "cause": "final"},
        )
    if board.ruleset.turn.movement == "region":
        set_anchor(board, actor)


def add_movement(board: Board, actor: int, amount: int, cause: str) -> None:
    activation = board.activation
    activation.budget = max(0, activation.budget + amount)
    activation.allowance = max(activation.allowance, activation.budget)
    tell_witnesses(
        board,
        actor,
        {"event": "movement", "unit": board.ids[actor], "remaining": activation.budget / MILLI, "cause": cause},
    )


def region_from(board: Board, actor: int, start: FloorPlace) -> Flood:
    """The shortest path from `start` to each cell, as far as the allowance could reach. Bodies do not count."""
    radius, agility = board.radius_of(actor), board.agility_of(actor)
    limit = board.activation.allowance / MILLI + REGION_MARGIN
    drawn_for = (start, radius, limit, agility, board.state.broken)
    if board.region[0] != drawn_for:
        board.region = (drawn_for, space_for(board, actor).flood(start, radius, limit, agility=agility))
    return board.region[1]
