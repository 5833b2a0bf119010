"""What command points buy: an activation, an order, or a reserve's deployment (B7, B11, B13)."""

from sim.battlefield.announcing import tell_all, tell_witnesses
from sim.battlefield.board import Board
from sim.battlefield.lookup import find_own
from sim.battlefield.scheme import Deed
from sim.commands import Activate, Deploy, GiveOrder, IllegalCommand
from sim.core.rows import NOBODY
from sim.events.blitz import OrderEvent
from sim.reactions.timers import cool_enemies
from sim.rules import camps
from sim.rules.activation import first_spot_test, open_activation
from sim.rules.effects import affected_by, apply_effect, focus_of
from sim.schemes.blitz.state import require_points, spend_points, turn_of
from sim.specs.effects import Order
from sim.specs.measures import MILLI, to_ticks


def activate(board: Board, side: int, command: Activate) -> Deed:
    unit = find_own(board, side, command.unit)
    cost = board.setup.outfits[unit].kind.activation_cost
    require_points(board, side, cost)

    def deed() -> None:
        turn, left = turn_of(board), spend_points(board, side, cost)
        open_activation(board, unit)
        tell_witnesses(
            board,
            unit,
            {
                "event": "activation",
                "unit": board.ids[unit],
                "allowance": board.activation.allowance / MILLI,
                "side": board.setup.sides[side],
                "command_points": left,
                "position": board.position_of(unit),
            },
        )
        if unit != turn.last_mover:
            cool_enemies(board.table, unit, to_ticks(board.ruleset.turn.switch_time))
        turn.last_mover = unit
        first_spot_test(board)

    return deed


def give_order(board: Board, side: int, command: GiveOrder) -> Deed:
    order = affordable_order(board, side, command.order)
    focus = focus_of(board, side, order, command.target, command.at)
    affected = affected_by(board, side, order, focus)

    def deed() -> None:
        target, at = focus or (NOBODY, None)
        event: OrderEvent = {
            "event": "order",
            "side": board.setup.sides[side],
            "order": command.order,
            "target": board.id_of(target),
            "at": list(at) if at else None,
            "command_points": spend_points(board, side, order.cost),
        }
        if target == NOBODY:
            tell_all(board, event)
        else:
            tell_witnesses(board, target, event)
        for effect in order.effects:
            for unit in affected:
                apply_effect(board, side, effect, unit, command.order, NOBODY)

    return deed


def affordable_order(board: Board, side: int, name: str) -> Order:
    if name not in board.setup.side_specs[side].orders:
        raise IllegalCommand(f"this side has no order `{name}`")
    order = board.setup.content.orders[name]
    require_points(board, side, order.cost)
    return order


def deploy(board: Board, side: int, command: Deploy) -> Deed:
    cost = board.ruleset.turn.deploy_cost

    def pay() -> None:
        tell_all(
            board,
            {"event": "deploy", "side": board.setup.sides[side], "command_points": spend_points(board, side, cost)},
        )

    deed = camps.deploy(board, side, command.unit, command.camp, pay)
    require_points(board, side, cost)
    return deed
