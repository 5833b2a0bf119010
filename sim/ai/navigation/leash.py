"""Keeping a unit near the `post` that its scenario gives it (B52)."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from sim.battlefield.board import Board
from sim.battlefield.setup import Setup
from sim.specs.measures import TOLERANCE, FloorPlace, Place
from sim.specs.soldier import Placement


class Tether(NamedTuple):
    at: Place
    leash: float


@lru_cache(maxsize=8)
def tethers_of(setup: Setup) -> dict[int, Tether]:
    """By unit, for those that have a post."""
    tethers = {}
    for unit, outfit in enumerate(setup.outfits):
        if isinstance(soldier := outfit.soldier, Placement) and soldier.post:
            x, y = (soldier.post.at or soldier.at)[:2]
            tethers[unit] = Tether((x, y), soldier.post.leash)
    return tethers


def may_go(board: Board, unit: int, places: Iterable[FloorPlace | None]) -> bool:
    """Whether the computer may take a unit through these places. One that is beyond its leash may only end nearer."""
    tether = tethers_of(board.setup).get(unit)
    if tether is None:
        return True
    spans = [math.dist(place[:2], tether.at) for place in places if place]
    now = math.dist(board.place_of(unit), tether.at)
    if now > tether.leash + TOLERANCE:
        return not spans or spans[-1] < now
    return all(span <= tether.leash + TOLERANCE for span in spans)


def may_charge(board: Board, target: int, movement: float) -> bool:
    """Whether the mover may make an attack that takes it this far toward its target, or away from it."""
    if not movement or board.mover not in tethers_of(board.setup):
        return True
    here, there = board.place_of(board.mover), board.place_of(target)
    share = movement / math.dist(here, there)
    ends = [
        (here[0] + way * share * (there[0] - here[0]), here[1] + way * share * (there[1] - here[1])) for way in (1, -1)
    ]
    return all(may_go(board, board.mover, [end]) for end in ends)
