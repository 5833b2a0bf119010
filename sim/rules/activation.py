"""Opening and closing a soldier's activation (B7)."""

from sim.battlefield.announcing import tell_witnesses
from sim.battlefield.board import Board
from sim.battlefield.scheme import Deed
from sim.combat.shots import refill_all
from sim.commands import EndActivation
from sim.core.rows import NOBODY
from sim.core.state_rows import Activation
from sim.motion.clock import run_tests
from sim.rules.allowance import allowance_of, set_anchor
from sim.rules.conditions import update_traits
from sim.rules.driving import turn_in_place
from sim.rules.falling import fall_from_climb
from sim.rules.routes import cell_centre
from sim.rules.stances import set_posture, wanted_posture
from sim.sight.knowledge import refresh_sight
from sim.specs.measures import to_milli


def open_activation(board: Board, unit: int) -> None:
    """Make the unit the mover, with its movement. The scheme then announces it, and calls `first_spot_test`."""
    update_traits(board, unit)
    activation, row = board.activation, board.units[unit]
    activation.mover = unit
    activation.number += 1
    activation.allowance = activation.budget = allowance_of(board, unit)
    set_anchor(board, unit)
    board.seed_dice()
    row.activations += 1
    if not (row.pin_x or row.pin_y):
        set_pin(board, unit)


def first_spot_test(board: Board) -> None:
    """The test with which an activation begins (B16)."""
    run_tests(board.scene, board.table, True, False)


def end_activation(board: Board, actor: int, command: EndActivation) -> Deed:
    posture = wanted_posture(board, actor, command)
    rest = board.combat.check_rest(actor, command)

    def deed() -> None:
        set_posture(board, actor, posture)
        if command.facing is not None and board.profiles[actor].turn_cost:
            turn_in_place(board, actor, command.facing)
        elif command.facing is not None:
            board.units[actor].facing = command.facing
        rest()
        close_activation(board, actor)

    return deed


def close_activation(board: Board, actor: int) -> None:
    """Watchers turn back unless they were roused, and all that lasts for one activation is cleared."""
    units, alive = board.units, board.is_on_field(actor)
    if board.activation.climb:
        fall_from_climb(board, actor)
    board.combat.end_activation(actor)
    board.activation.mover = NOBODY
    turned = [unit for unit, row in enumerate(units) if row.gaze != row.facing]
    for unit in turned:
        row = units[unit]
        row.facing = row.gaze = row.gaze if row.roused else row.facing
        if board.is_on_field(unit):
            tell_witnesses(board, unit, {"event": "face", "unit": board.ids[unit], "facing": row.facing})
    tell_witnesses(board, actor, {"event": "end_activation", "unit": board.ids[actor]})
    number = board.activation.number
    board.activation.assign(Activation())
    board.activation.number = number
    board.state.route = board.state.reserved_skill = None
    for unit in turned:
        if unit != actor and units[unit].roused:
            refresh_sight(board.scene, board.table, unit)
    for row in units:
        row.roused, row.activation_bursts = False, 0
    if alive:
        refresh_sight(board.scene, board.table, actor)
        update_traits(board, actor)
    if board.ruleset.reaction.reloads == "activation_end":
        refill_all(board.table)


def set_pin(board: Board, unit: int) -> None:
    """Half steps are counted from here (B18)."""
    row, trigger = board.units[unit], board.ruleset.sight.trigger
    if trigger != "loiter":
        x, y = cell_centre(board.place_of(unit)) if trigger == "grid" else board.place_of(unit)
        row.pin_x, row.pin_y = to_milli(x), to_milli(y)
