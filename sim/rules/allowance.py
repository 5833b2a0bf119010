"""The mover's movement: how much it gets, how much is left, and where that reaches (B8, B9)."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import Any

from sim.battlefield.announcing import tell_witnesses
from sim.battlefield.board import Board
from sim.core.rows import UNLIMITED
from sim.space.space import Space
from sim.specs.measures import HALF_STEP, MILLI, TOLERANCE, to_milli

REGION_MARGIN = 3 * HALF_STEP  # a place is measured from the cells around it


def allowance_of(board: Board, unit: int) -> int:
    """The movement that the unit's next activation gives, in thousandths."""
    shares = board.ruleset.turn.repeat_shares
    share = shares[min(board.units[unit].activations, len(shares) - 1)]
    return round(board.profiles[unit].movement * share)


def anchor_of(board: Board) -> tuple[float, float]:
    return board.activation.anchor_x / MILLI, board.activation.anchor_y / MILLI


def length_of(start: tuple[float, float], waypoints: Any) -> float:
    return sum(math.dist(here, there) for here, there in pairwise([start, *waypoints]))


def movement_left(board: Board, actor: int) -> int:
    """What the mover would have if the ground covered so far were made final, in thousandths."""
    walked = board.activation.walked
    if walked:
        anchor, here = anchor_of(board), board.place_of(actor)
        if walked > to_milli(math.dist(anchor, here) + TOLERANCE):
            walked = min(walked, _shortest_walk(board.space, anchor, here, board.radius_of(actor)))
    return max(0, board.activation.budget - walked)


@lru_cache(maxsize=8)  # every option weighed at one place asks again
def _shortest_walk(space: Space, start: tuple[float, float], end: tuple[float, float], radius: float) -> int:
    route = space.route(start, end, radius)
    return UNLIMITED if route is None else to_milli(length_of(start, route.tolist()))


def make_final(board: Board, actor: int) -> None:
    """Charge the shortest path so far, and draw the region anew from here."""
    activation, mover = board.activation, board.units[actor]
    if activation.walked:
        activation.budget = movement_left(board, actor)
        activation.walked = 0
        tell_witnesses(
            board,
            actor,
            {"event": "movement", "unit": board.ids[actor], "remaining": activation.budget / MILLI, "cause": "final"},
        )
    if board.ruleset.turn.movement == "region":
        activation.anchor_x, activation.anchor_y = mover.x, mover.y


def add_movement(board: Board, actor: int, amount: int, cause: str) -> None:
    activation = board.activation
    activation.budget = max(0, activation.budget + amount)
    activation.allowance = max(activation.allowance, activation.budget)
    tell_witnesses(
        board,
        actor,
        {"event": "movement", "unit": board.ids[actor], "remaining": activation.budget / MILLI, "cause": cause},
    )


def path_lengths(board: Board, actor: int, start: tuple[float, float]) -> Any:
    """The shortest path from `start` to each cell, as far as the allowance could reach. Bodies do not count."""
    radius = board.radius_of(actor)
    limit = board.activation.allowance / MILLI + REGION_MARGIN
    drawn_for = (start, radius, limit, board.state.broken)
    if board.region[0] != drawn_for:
        board.region = (drawn_for, board.space.flood(start, radius, limit).cost)
    return board.region[1]
