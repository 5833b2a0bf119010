"""What happens by itself: as a battle and a phase begin, as a phase ends, and after a command (B6, B13)."""

from sim.battlefield.board import Board
from sim.combat.shots import refill_all
from sim.core.rows import NOBODY
from sim.core.state_rows import Presence
from sim.rules.activation import close_activation
from sim.rules.arrivals import admit_waiting, equip, place
from sim.rules.conditions import age_statuses, update_traits
from sim.rules.moving import time_left
from sim.rules.objectives import decide_outcome, end_battle
from sim.rules.overwatch import end_overwatch
from sim.rules.rescue import update_casualties
from sim.rules.sighting_events import look_again
from sim.rules.skills import age_skill_cooldowns
from sim.rules.sky import forget_shots
from sim.rules.throws import age_smoke
from sim.rules.traps import set_out_traps, spring_traps
from sim.rules.triggers import fire_triggers
from sim.sight.knowledge import forget_reveals

# What a new phase wipes (B18, B20).
_UNIT_TALLIES = (
    "activations",
    "attacks",
    "supported",
    "phase_bursts",
    "test_ticks",
    "test_half_steps",
    "ticks_since_test",
    "pin_x",
    "pin_y",
)
_PAIR_TALLIES = ("spotted", "point", "aim", "count", "last_distance", "sustained", "straight_run")


def set_out_field(board: Board) -> None:
    """Put everyone where the scenario says, and give the camps to their owners."""
    setup = board.setup
    board.combat.begin_battle()
    for unit in range(len(setup.ids)):
        equip(board, unit)
    for name, camp in setup.scenario.camps.items():
        if camp.owner is not None:
            board.state.camp_owners[name] = setup.sides.index(camp.owner)
    for side in setup.side_specs:
        for placement in side.units:
            place(board, placement, "start")
        for soldier in side.reserves:
            board.units[setup.index_of[soldier.id]].presence = Presence.RESERVE
    set_out_traps(board)
    look_again(board)
    board.state.phase = 1


def begin_phase(board: Board, side: int) -> None:
    """All that wears off or comes back when a side's phase begins."""
    rules = board.ruleset
    for name in _UNIT_TALLIES:
        board.state.units[name] = 0
    for name in _PAIR_TALLIES:
        board.state.pairs[name] = 0
    for unit in board.teams.own[side]:
        row, full = board.units[unit], board.profiles[unit].stamina
        row.stamina = min(full, row.stamina + round(full * rules.turn.stamina_recovery))
    forget_shots(board)
    forget_reveals(board.table)
    end_overwatch(board, side)
    age_skill_cooldowns(board, side)
    age_smoke(board)
    age_statuses(board, side)
    board.combat.begin_phase(side)
    if rules.reaction.reloads == "phase_start":
        refill_all(board.table)
    for unit in board.on_field():
        update_traits(board, unit)


def end_phase(board: Board, side: int) -> None:
    """Count the side's phase as over, which may end the battle."""
    state = board.state
    for name, owner in state.camp_owners.items():
        state.camp_phases[name] = state.camp_phases.get(name, 0) + board.teams.hostile[owner][side]
    state.phase += 1
    decide_outcome(board)
    if state.ending is None and state.phase > board.setup.scenario.phase_limit:
        end_battle(board, None, "phase_limit")
    if state.ending:
        state.phase -= 1


def settle(board: Board) -> None:
    """After a command: end an activation that cannot go on; see to arrivals, triggers, the outcome and the downed."""
    mover, state = board.mover, board.state
    if state.traps:
        spring_traps(board)
    if mover != NOBODY and (not board.is_on_field(mover) or time_left(board) <= 0):
        close_activation(board, mover)
    if not state.ending:
        if board.mover == NOBODY:  # or where a move is cut would decide when there is room (B5)
            admit_waiting(board)
        # Each may fell the mover, bring a unit onto a trap, or set off a trigger.
        while fire_triggers(board) | bool(state.traps and spring_traps(board)):
            if board.mover != NOBODY and not board.is_on_field(board.mover):
                close_activation(board, board.mover)
        decide_outcome(board)
    if board.setup.rescues:
        update_casualties(board)
