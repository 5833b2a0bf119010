"""The state as one side believes it to be: the true one, less everything that it has not seen."""

from sim.board import Board
from sim.jit import kernel
from sim.rows import Row, Rows, set_row
from sim.state import BLANK_ACTIVATION, BLANK_PAIR, BLANK_UNIT, Presence

# Never the battle's own, or a side could foresee its rolls.
_IMAGINED_SEED = -1


def believed_board(board: Board, side: int) -> Board:
    setup, state = board.setup, board.state.copy()
    believed = Board(setup, state, _IMAGINED_SEED, profiles=board.profiles)
    _conceal(state.units, state.pairs, believed.profiles, setup.profiles, side, BLANK_UNIT, BLANK_PAIR)
    unknown = [unit for unit in setup.members[1 - side] if not board.unit[unit].known]
    for by_unit in (state.statuses, state.traits, state.skill_cooldowns):
        for unit in by_unit.keys() & unknown:
            del by_unit[unit]
    if state.last_mover in unknown:
        state.last_mover = None
    if state.side != side:
        state.route = state.reserved_skill = None
        if board.mover in unknown:
            set_row(state.activations, 0, BLANK_ACTIVATION)
    return believed


@kernel
def _conceal(
    units: Rows, pairs: Rows, profiles: Rows, usual: Rows, side: int, blank_unit: Row, blank_pair: Row
) -> None:
    for index in range(len(units)):
        if profiles[index].side != side and not units[index].known:
            _keep_only_memory(units, index, blank_unit)
            profiles[index] = usual[index]  # without statuses or traits
            for other in range(len(units)):
                engaged = pairs[other, index].engaged  # a unit knows that it is held, even in smoke
                pairs[index, other] = blank_pair
                pairs[other, index] = blank_pair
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
def _keep_only_memory(units: Rows, index: int, blank: Row) -> None:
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
