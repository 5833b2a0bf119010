"""How far a mover gets in a trial, where a burst may pin it (B27) and makes the ground covered final (B9).

Under `region`, that calls for shortest paths between beats. Most are straight. A trial asks for the others, and
`find_ways` supplies them for the next run.
"""

from typing import Any, NamedTuple

import numpy as np

from sim.battlefield.board import Board
from sim.core.rows import Rows
from sim.core.state_rows import Activation
from sim.core.tables import Table
from sim.jit import inline_kernel, kernel
from sim.motion.rehearsal import Beat
from sim.rules.allowance import REGION_MARGIN
from sim.rules.bodies import space_for
from sim.sight.bearings import length
from sim.space.floors import leads_to
from sim.space.world import World
from sim.specs.measures import MILLI, TOLERANCE

UNDISTURBED = 0  # the anchor until the first burst; up to there, the rehearsal holds

_TOLERANCE = TOLERANCE * MILLI


class Ways(NamedTuple):
    lengths: Any  # [from beat, to beat], in thousandths
    wanted: Any  # by beat to start from
    found: Any


def new_ways(beats: int) -> Ways:
    return Ways(np.zeros((beats, beats), np.float32), np.zeros(beats, bool), np.zeros(beats, bool))


def find_ways(board: Board, beats: Rows[Beat], ways: Ways) -> bool:
    """Find the ways that trials have asked for, unless movement is too plentiful for them to matter."""
    end, reserved = beats[-1], board.activation.reserved
    if end.walked <= end.budget - reserved + _TOLERANCE and board.ruleset.reaction.pinning == "none":
        return False
    missing = np.flatnonzero(ways.wanted & ~ways.found).tolist()
    for anchor in missing:
        start, *later = (np.column_stack([beats[f"footing_{axis}"] for axis in "xyz"])[anchor:] / MILLI).tolist()
        limit, agility = beats[anchor].in_hand / MILLI + REGION_MARGIN, board.agility_of(board.mover)
        flood = space_for(board, board.mover).flood(start, board.radius_of(board.mover), limit, agility=agility)
        ways.lengths[anchor, anchor + 1 :] = [flood.cost_to(place) * MILLI for place in later]
        ways.found[anchor] = True
    return bool(missing)


@inline_kernel
def movement_left(activation: Activation) -> int:
    return activation.budget - activation.reserved - activation.walked


@inline_kernel
def pay_for(activation: Activation, last: Beat, beat: Beat, anchor: int) -> None:
    """Charge what the rehearsal paid between two beats."""
    activation.budget -= last.budget - beat.budget
    activation.walked += beat.walked - last.walked
    if anchor == UNDISTURBED:
        activation.walked = activation.budget - activation.reserved - beat.in_hand
    activation.moved_since_burst |= beat.x != last.x or beat.y != last.y or beat.z != last.z


@inline_kernel
def falls_short(world: World, table: Table, ways: Ways, anchor: int, index: int, last: Beat, beat: Beat) -> bool:
    if last.climb and beat.climb_tick == last.climb_tick + beat.tick - last.tick:  # one that is begun is finished
        return False
    if anchor == UNDISTURBED or not beat.gait or movement_left(table.activation) >= -_TOLERANCE:
        return False
    _shorten(world, table, ways, anchor, index, beat)
    return movement_left(table.activation) + beat.step_cost < (_TOLERANCE if beat.step_cost else -_TOLERANCE)


@inline_kernel
def make_final(world: World, table: Table, ways: Ways, anchor: int, index: int, beat: Beat) -> None:
    activation = table.activation
    _shorten(world, table, ways, anchor, index, beat)
    activation.budget -= activation.walked
    activation.walked = 0
    activation.anchor_x, activation.anchor_y, activation.anchor_z = beat.footing_x, beat.footing_y, beat.footing_z


@kernel
def _shorten(world: World, table: Table, ways: Ways, anchor: int, index: int, beat: Beat) -> None:
    """Count the shortest path from the anchor instead of the way walked."""
    activation, x, y, z = table.activation, beat.footing_x, beat.footing_y, beat.footing_z
    straight = round(length(float(x - activation.anchor_x), float(y - activation.anchor_y)))
    walked = beat.walked if anchor == UNDISTURBED else activation.walked  # until a burst, the latter is an estimate
    if straight >= walked - MILLI:
        return
    from_x, from_y, from_z = activation.anchor_x / MILLI, activation.anchor_y / MILLI, activation.anchor_z / MILLI
    if leads_to(
        world, from_x, from_y, from_z, x / MILLI, y / MILLI, z / MILLI, table.profiles[activation.mover].radius
    ):
        activation.walked = straight
    elif anchor != UNDISTURBED:
        ways.wanted[anchor] = True
        if ways.found[anchor]:
            activation.walked = round(min(activation.walked, float(ways.lengths[anchor, index])))
