"""The state as one side believes it to be: the true one, less everything that it has not seen."""

from functools import lru_cache
from typing import NamedTuple

from sim.battlefield.board import Board
from sim.battlefield.setup import Setup
from sim.core.rows import NOBODY, Rows
from sim.core.state import Sky
from sim.core.state_rows import Activation, Knowledge, Pair, Presence, Unit
from sim.core.tables import Profile, Table
from sim.jit import kernel, steady
from sim.jit.kernels import inline_kernel

# Never the battle's own, or a side could foresee its rolls.
_IMAGINED_SEED = -1


@steady
class _Blanks(NamedTuple):
    """What stands in for an unknown unit."""

    unit: Unit
    pair: Pair
    knowledge: Knowledge
    profiles: Rows[Profile]  # without statuses or traits


def believed_board(board: Board, side: int, spare: Board | None = None) -> Board:
    """`spare` is an earlier answer for the same battle, which is overwritten."""
    setup = board.setup
    if spare and spare.setup is setup:  # live tuning changes the setup
        believed = spare
        believed.copy_from(board)
    else:
        believed = board.copy(_IMAGINED_SEED)
    state = believed.state
    _conceal(believed.query_table, _blanks_of(setup, state.sky), board.teams.team_of[side])
    unknown = board.unknown_to(side)
    for by_unit in (state.statuses, state.traits, state.skill_cooldowns):
        for unit in by_unit.keys() & unknown if by_unit else ():
            del by_unit[unit]
    if state.traps or state.cues_met:
        _conceal_mission(believed, side)
    for unit in board.known_to(side) if len(board.teams.sides) > 2 else ():
        if (row := believed.units[unit]).overwatch_target in unknown:  # one of a third team
            row.overwatch, row.overwatch_target = 0, NOBODY
    believed.combat.conceal(side, unknown)
    believed.scheme.conceal(side, unknown)
    if board.teams.hostile[side][state.active]:
        state.route = state.reserved_skill = None
        if board.mover in unknown:
            believed.activation.assign(Activation())
    return believed


def _conceal_mission(believed: Board, side: int) -> None:
    """Hide unknown traps, who else has found the known ones, and who stands in a trigger's zone."""
    state, team_of = believed.state, believed.teams.team_of
    team = 1 << team_of[side]
    state.traps = tuple(
        trap._replace(known_to=team | 1 << team_of[trap.side]) for trap in state.traps if trap.known_to & team
    )
    state.cues_met = ()


@lru_cache(maxsize=8)
def _blanks_of(setup: Setup, sky: Sky | None) -> _Blanks:
    profiles = Profile.join(setup.profile(unit, sky=sky) for unit in range(len(setup.ids)))
    return _Blanks(Unit(), Pair(), Knowledge(), profiles)


@kernel
def _conceal(table: Table, blanks: _Blanks, team: int) -> None:
    for index in range(len(table.units)):
        if table.profiles[index].team != team and not table.knowledge[team, index].known:
            _erase(table, blanks, team, index)
    for other_team in range(len(table.knowledge)):
        for index in range(len(table.units) if other_team != team else 0):
            _keep_what_shows(table, other_team, index)


@inline_kernel
def _erase(table: Table, blanks: _Blanks, team: int, index: int) -> None:
    """Leave nothing of an unknown enemy but the team's memory of it, and where it fell."""
    unit, pairs = table.units[index], table.pairs
    fallen, place = unit.presence == Presence.FALLEN, (unit.x, unit.y, unit.z)
    box, heading = unit.body, unit.gaze * (fallen and unit.body.number != 0)  # a wreck is there for all to see
    kept = box.number, box.width, box.length, box.height
    flags = box.blocks_sight, box.crushes, box.turns_freely
    table.units[index], table.profiles[index] = blanks.unit, blanks.profiles[index]
    box.number, box.width, box.length, box.height = kept
    box.blocks_sight, box.crushes, box.turns_freely = flags
    unit.facing = unit.gaze = heading
    if fallen:
        unit.presence = Presence.FALLEN
        unit.x, unit.y, unit.z = place
    for other_team in range(len(table.knowledge)):
        if other_team != team:
            table.knowledge[other_team, index] = blanks.knowledge
    for other in range(len(table.units)):
        engaged = pairs[other, index].engaged  # a unit knows that it is held, even in smoke
        pairs[index, other] = blanks.pair
        pairs[other, index] = blanks.pair
        pairs[other, index].engaged = engaged


@inline_kernel
def _keep_what_shows(table: Table, enemy_team: int, index: int) -> None:
    """Whether an enemy team knows a unit could give away a watcher, so it follows only from those that are left."""
    record = table.knowledge[enemy_team, index]
    record.known, record.remembered = record.revealed, False
    record.seen_x = record.seen_y = record.seen_z = record.seen_health = 0
    record.seen_facing = 0.0
    for other in range(len(table.units)):
        record.known |= table.pairs[other, index].sees and table.profiles[other].team == enemy_team
