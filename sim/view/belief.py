"""The state as one side believes it to be: the true one, less everything that it has not seen."""

from functools import lru_cache
from typing import NamedTuple

from sim.battlefield.board import Board
from sim.battlefield.setup import Setup
from sim.core.rows import Rows
from sim.core.state_rows import Activation, Pair, Presence, Unit
from sim.core.tables import Profile, Table
from sim.jit import kernel, steady

# Never the battle's own, or a side could foresee its rolls.
_IMAGINED_SEED = -1


@steady
class _Blanks(NamedTuple):
    """What stands in for an unknown unit."""

    unit: Unit
    pair: Pair
    profiles: Rows[Profile]  # without statuses or traits


def believed_board(board: Board, side: int, spare: Board | None = None) -> Board:
    """`spare` is an earlier answer for the same battle, which is overwritten."""
    setup = board.setup
    if spare and spare.setup is setup:  # live tuning changes the setup
        believed = spare
        believed.become(board)
    else:
        believed = board.copy(_IMAGINED_SEED)
    state = believed.state
    _conceal(believed.facts, _blanks_of(setup), side)
    unknown = [unit for unit in board.teams.enemies[side] if not board.knows(side, unit)]
    for by_unit in (state.statuses, state.traits, state.skill_cooldowns):
        for unit in unknown:
            if unit in by_unit:
                del by_unit[unit]
    believed.combat.conceal(side, unknown)
    believed.scheme.conceal(side, unknown)
    if board.teams.hostile[side][state.active]:
        state.route = state.reserved_skill = None
        if board.mover in unknown:
            believed.activation.assign(Activation())
    return believed


@lru_cache(maxsize=8)
def _blanks_of(setup: Setup) -> _Blanks:
    return _Blanks(Unit(), Pair(), setup.profiles)


@kernel
def _conceal(table: Table, blanks: _Blanks, side: int) -> None:
    units, pairs, profiles = table.units, table.pairs, table.profiles
    for index in range(len(units)):
        if profiles[index].side != side and not units[index].known:
            _keep_only_memory(units, index, blanks.unit)
            profiles[index] = blanks.profiles[index]
            for other in range(len(units)):
                engaged = pairs[other, index].engaged  # a unit knows that it is held, even in smoke
                pairs[index, other] = blanks.pair
                pairs[other, index] = blanks.pair
                pairs[other, index].engaged = engaged
    # Whether the enemy knows one of ours could give away a watcher that we do not know.
    for index in range(len(units)):
        unit = units[index]
        if profiles[index].side == side:
            unit.known = unit.revealed
            for other in range(len(units)):
                unit.known |= pairs[other, index].sees
            unit.remembered = False
            unit.seen_x = unit.seen_y = unit.seen_health = 0
            unit.seen_facing = 0.0


@kernel
def _keep_only_memory(units: Rows[Unit], index: int, blank: Unit) -> None:
    unit = units[index]
    fallen = unit.presence == Presence.FALLEN
    place = unit.x, unit.y, unit.z
    aggro = unit.has_set_aggro, unit.set_aggro
    memory = unit.remembered, unit.seen_x, unit.seen_y, unit.seen_facing, unit.seen_health
    units[index] = blank
    unit.has_set_aggro, unit.set_aggro = aggro
    unit.remembered, unit.seen_x, unit.seen_y, unit.seen_facing, unit.seen_health = memory
    if fallen:
        unit.presence = Presence.FALLEN
        unit.x, unit.y, unit.z = place
