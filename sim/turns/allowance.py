"""The mover's movement: how much it gets, how much is left, and where that reaches (B8, B9)."""

import math
from itertools import pairwise
from typing import Any

from sim.board import Board
from sim.space.space import NO_DISCS
from sim.specs.measures import HALF_STEP, MILLI, TOLERANCE, to_milli

REGION_MARGIN = 3 * HALF_STEP  # a place is measured from the cells around it


def allowance_of(board: Board, unit: int) -> int:
    """The movement that the unit's next activation gives, in thousandths."""
    shares = board.ruleset.turn.repeat_shares
    share = shares[min(int(board.units[unit]["activations"]), len(shares) - 1)]
    return round(int(board.profiles[unit]["movement"]) * share)


def anchor_of(board: Board) -> tuple[float, float]:
    return int(board.activation["anchor_x"]) / MILLI, int(board.activation["anchor_y"]) / MILLI


def length_of(start: tuple[float, float], waypoints: Any) -> float:
    return sum(math.dist(here, there) for here, there in pairwise([start, *waypoints]))


def movement_left(board: Board) -> int:
    """What the mover would have if the ground covered so far were made final, in thousandths."""
    walked = int(board.activation["walked"])
    anchor, here = anchor_of(board), board.place_of(board.mover)
    if walked > to_milli(math.dist(anchor, here) + TOLERANCE):
        shortest = board.space.route(anchor, here, board.radius_of(board.mover), NO_DISCS)
        if shortest is not None:
            walked = min(walked, to_milli(length_of(anchor, shortest.tolist())))
    return max(0, int(board.activation["budget"]) - walked)


def make_final(board: Board) -> None:
    """Charge the shortest path so far, and draw the region anew from here."""
    activation, mover = board.activation, board.units[board.mover]
    if activation["walked"]:
        activation["budget"] = movement_left(board)
        activation["walked"] = 0
        board.note_about(board.mover, "movement", remaining=int(activation["budget"]) / MILLI, cause="final")
    if board.ruleset.turn.movement == "region":
        activation["anchor_x"], activation["anchor_y"] = mover["x"], mover["y"]


def add_movement(board: Board, amount: int, cause: str) -> None:
    activation = board.activation
    activation["budget"] = max(0, int(activation["budget"]) + amount)
    activation["allowance"] = max(activation["allowance"], activation["budget"])
    board.note_about(board.mover, "movement", remaining=int(activation["budget"]) / MILLI, cause=cause)


def path_lengths(board: Board, start: tuple[float, float]) -> Any:
    """The shortest path from `start` to each cell, as far as the allowance could reach. Bodies do not count."""
    radius = board.radius_of(board.mover)
    limit = int(board.activation["allowance"]) / MILLI + REGION_MARGIN
    drawn_for = (start, radius, limit, board.state.broken)
    if board.region[0] != drawn_for:
        board.region = (drawn_for, board.space.flood(start, radius, limit).cost)
    return board.region[1]
