"""Routes round the traps that the mover's team knows (B51)."""

import contextlib
import math
from collections.abc import Callable, Sequence
from itertools import pairwise

from sim.battlefield.board import Board
from sim.commands import IllegalCommand
from sim.rules.traps import is_set_for, known_traps
from sim.rules.zone_shapes import Disc
from sim.specs.effects import FLOOR_SPAN
from sim.specs.measures import MILLI, FloorPlace

_ELBOW_ROOM = 0.5

Waypoints = tuple[tuple[int, ...], ...]


def trap_discs(board: Board, actor: int) -> list[Disc]:
    """What the actor's centre must keep out of."""
    if not board.state.traps:
        return []
    room = board.radius_of(actor) + _ELBOW_ROOM
    known = known_traps(board, board.side_of[actor])
    discs = [
        [trap.x, trap.y, trap.kind.radius + room, trap.z - FLOOR_SPAN, trap.z + FLOOR_SPAN]
        for trap in known
        if is_set_for(board, trap, actor)
    ]
    return discs if board.space.layered else [disc[:3] for disc in discs]


def round_traps(
    discs: list[Disc], stops: Sequence[FloorPlace], way_round: Callable[[list[Disc]], Waypoints]
) -> Waypoints:
    """The way round all the traps. Failing that, one that leads through a single trap, or else through several.

    `way_round` gives the way through the stops that keeps off some discs, or raises IllegalCommand.
    """
    discs = [disc for disc in discs if not any(crosses(stop, stop, disc) for stop in stops[1:])]
    with contextlib.suppress(IllegalCommand):
        return way_round(discs)
    direct = way_round([])
    path = [(stops[0][0], stops[0][1]), *((point[0] / MILLI, point[1] / MILLI) for point in direct)]
    crossed = [disc for disc in discs if any(crosses(*leg, disc) for leg in pairwise(path))]
    for given_up in (*([disc] for disc in crossed), crossed):
        with contextlib.suppress(IllegalCommand):
            return way_round([disc for disc in discs if disc not in given_up])
    return direct


def crosses(start: FloorPlace, end: FloorPlace, disc: Sequence[float]) -> bool:
    """Whether a straight leg enters a disc; on the disc's own floor, if both have heights."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = ((disc[0] - start[0]) * dx + (disc[1] - start[1]) * dy) / (dx * dx + dy * dy or 1.0)
    share = min(max(along, 0.0), 1.0)
    heights = [*start[2:], *end[2:]]
    if len(disc) > 3 and heights and (max(heights) < disc[3] or min(heights) > disc[4]):
        return False
    return math.dist(disc[:2], (start[0] + share * dx, start[1] + share * dy)) < disc[2]
