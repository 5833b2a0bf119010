"""What a side's view says of command points, and of what they buy."""

from typing import NamedTuple

from sim.core.rows import NOBODY
from sim.schemes.blitz.spending import affordable_order
from sim.schemes.blitz.state import turn_of
from sim.specs.effects import Order
from sim.view.view import View, refusal_by


class OrderOption(NamedTuple):
    id: str
    spec: Order
    why_not: str | None


def command_points(view: View) -> int:
    """Of the side whose phase it is."""
    return turn_of(view.board).command_points[view.board.state.active]


def order_options(view: View) -> list[OrderOption]:
    busy = view.board.mover != NOBODY or view.active != view.side
    return [
        OrderOption(
            name,
            view.content.orders[name],
            "orders are given between activations"
            if busy
            else refusal_by(affordable_order, view.board, view.side_index, name),
        )
        for name in view.scenario.sides[view.side].orders
    ]
