"""Phases, command points and activations (B6-B8, B11)."""

import math

from sim.battlefield.board import Board
from sim.combat.shots import refill_all
from sim.combat_models.steel import upkeep
from sim.commands import Activate, Concede, EndActivation, EndPhase
from sim.core.rows import NOBODY
from sim.core.state_rows import Activation, Presence
from sim.motion.clock import run_tests
from sim.reactions.timers import cool_side
from sim.rules.abilities import age_skill_cooldowns
from sim.rules.allowance import allowance_of
from sim.rules.arrivals import place
from sim.rules.camps import equip
from sim.rules.conditions import age_statuses, update_traits
from sim.rules.moving import Deed, is_alive, set_stance, wanted_stance
from sim.rules.objectives import decide_outcome, end_battle
from sim.rules.overwatch import stand_down
from sim.rules.routes import cell_centre
from sim.rules.throws import age_smoke
from sim.rules.wind_up import require_command_points
from sim.sight.knowledge import forget_reveals, refresh_sight
from sim.specs.measures import MILLI, to_milli, to_ticks

# What a new phase wipes (B18, B20).
_UNIT_TALLIES = ("activations", "phase_bursts", "test_ticks", "test_half_steps", "ticks_since_test", "pin_x", "pin_y")
_PAIR_TALLIES = ("spotted", "point", "aim", "count", "last_distance", "sustained", "straight_run")


def begin_battle(board: Board) -> None:
    setup = board.setup
    upkeep.begin_battle(board)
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
    for unit in board.on_field(0):
        refresh_sight(board.scene, board.table, unit)
    board.state.phase = 1
    _begin_phase(board, math.ceil(setup.side_specs[0].command_points * board.ruleset.turn.opening_share - 1e-9))


def activate(board: Board, command: Activate) -> Deed:
    unit, state = board.find_friend(command.unit), board.state
    require_command_points(board, 1)

    def deed() -> None:
        state.command_points[state.side] -= 1
        update_traits(board, unit)
        _open_activation(board, unit)
        board.note_about(
            unit,
            "activation",
            allowance=board.activation.allowance / MILLI,
            side=board.setup.sides[state.side],
            command_points=state.command_points[state.side],
            position=board.position_of(unit),
        )
        if unit != state.last_mover:
            cool_side(board.table, 1 - state.side, to_ticks(board.ruleset.turn.switch_time))
        state.last_mover = unit
        run_tests(board.scene, board.table, True, False)

    return deed


def end_activation(board: Board, command: EndActivation) -> Deed:
    stance, mover = wanted_stance(board, command.crouched, command.shield_raised), board.mover
    if command.stance:
        upkeep.require_leisure(board)

    def deed() -> None:
        set_stance(board, *stance)
        if command.facing is not None:
            board.units[mover].facing = command.facing
        if board.state.fray:
            upkeep.settle(board, command.stance)
        close_activation(board)

    return deed


def close_activation(board: Board) -> None:
    """Everyone resumes a facing, and the clock is put away."""
    mover, units, alive = board.mover, board.units, is_alive(board)
    if board.state.fray:
        upkeep.end_activation(board)
    board.activation.mover = NOBODY
    turned = [unit for unit, row in enumerate(units) if row.gaze != row.facing]
    for unit in turned:
        row = units[unit]
        row.facing = row.gaze = row.gaze if row.roused else row.facing
        if board.is_on_field(unit):
            board.note_about(unit, "face", facing=row.facing)
    board.note_about(mover, "end_activation")
    number = board.activation.number
    board.activation.assign(Activation())
    board.activation.number = number
    board.state.route = board.state.reserved_skill = None
    for unit in turned:
        if unit != mover and units[unit].roused:
            refresh_sight(board.scene, board.table, unit)
    for row in units:
        row.roused, row.activation_bursts = False, 0
    if alive:
        refresh_sight(board.scene, board.table, mover)
        update_traits(board, mover)
    if board.ruleset.reaction.reloads == "activation_end":
        refill_all(board.table)


def end_phase(board: Board, _: EndPhase) -> Deed:
    def deed() -> None:
        state = board.state
        for name, owner in state.camp_owners.items():
            state.camp_phases[name] = state.camp_phases.get(name, 0) + (owner != state.side)
        state.command_points[state.side] = min(state.command_points[state.side], board.ruleset.turn.carry_over)
        state.phase += 1
        decide_outcome(board)
        if state.ending is None and state.phase > board.setup.scenario.phase_limit:
            end_battle(board, None, "phase_limit")
        if state.ending:
            state.phase -= 1
        else:
            state.side = 1 - state.side
            _begin_phase(board, board.setup.side_specs[state.side].command_points)

    return deed


def concede(board: Board, _: Concede) -> Deed:
    return lambda: end_battle(board, 1 - board.state.deciding, "concede")


def _open_activation(board: Board, unit: int) -> None:
    activation, row = board.activation, board.units[unit]
    activation.mover = unit
    activation.number += 1
    activation.allowance = activation.budget = allowance_of(board, unit)
    activation.anchor_x, activation.anchor_y = row.x, row.y
    board.shake_dice()
    row.activations += 1
    if not (row.pin_x or row.pin_y):
        set_pin(board, unit)


def set_pin(board: Board, unit: int) -> None:
    """Half steps are counted from here (B18)."""
    row, trigger = board.units[unit], board.ruleset.sight.trigger
    if trigger != "loiter":
        x, y = cell_centre(board.place_of(unit)) if trigger == "grid" else board.place_of(unit)
        row.pin_x, row.pin_y = to_milli(x), to_milli(y)


def _begin_phase(board: Board, command_points: int) -> None:
    state, rules = board.state, board.ruleset
    state.command_points[state.side] += command_points
    side = board.setup.sides[state.side]
    board.note("phase", side=side, command_points=state.command_points[state.side], number=state.phase)
    for name in _UNIT_TALLIES:
        board.state.units[name] = 0
    for name in _PAIR_TALLIES:
        board.state.pairs[name] = 0
    for unit in board.setup.members[state.side]:
        row, full = board.units[unit], board.profiles[unit].stamina
        row.stamina = min(full, row.stamina + round(full * rules.turn.stamina_recovery))
    forget_reveals(board.table)
    stand_down(board)
    age_skill_cooldowns(board)
    age_smoke(board)
    age_statuses(board)
    if state.fray:
        upkeep.begin_phase(board)
    if rules.reaction.reloads == "phase_start":
        refill_all(board.table)
    for unit in board.on_field():
        update_traits(board, unit)
