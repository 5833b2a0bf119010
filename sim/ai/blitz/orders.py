"""Which order, if any, is worth its command points."""

from sim import commands
from sim.ai.valuation.action_choice import LEAST_WORTH, Choice, aim_keys, best_legal, effects_worth, focuses_of
from sim.ai.valuation.effect_worth import ATTACK
from sim.ai.valuation.situation import Situation
from sim.specs.effects import Ability

_LITTLE_ELSE = ATTACK / 3


def best_order(situation: Situation, price: float) -> Choice | None:
    """The order whose worth most exceeds the `price` of its command points, if any does."""
    view, choices = situation.view, []
    # An order to the whole side is for before anyone has moved, or for when there is little else to do.
    sweeping = price < _LITTLE_ELSE or not any(situation.board.units[unit].activations for unit in situation.friends)
    for name in view.scenario.sides[view.side].orders:
        order = view.content.orders[name]
        if order.cost > situation.turns_left or (order.target == "friend" and price > ATTACK):
            continue
        if order.target == "none" and not sweeping:
            continue
        for focus in focuses_of(situation, order, None):
            worth = effects_worth(situation, order, focus) + _scouting_worth(situation, order) - price * order.cost
            if worth > LEAST_WORTH:
                choices.append(Choice(worth, commands.GiveOrder(order=name, **aim_keys(situation, order, focus))))
    return best_legal(situation, choices)


def _scouting_worth(situation: Situation, order: Ability) -> float:
    """Finding an enemy that has been lost saves the command points of a blind search."""
    view = situation.view
    lost = not situation.foes and view.phase > 4 and situation.turns_left > 2
    finds = order.target == "none" and order.affects != "friends" and any(effect.reveal for effect in order.effects)
    return 2 * ATTACK * (lost and finds)
