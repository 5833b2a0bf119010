"""What all the weighing of answers shares: where to aim, and what winning brings."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from sim.combat.steel import declaring, dice
from sim.combat.steel.context import SteelContext
from sim.combat.steel.options import Option
from sim.combat.steel.prospects import DICE, DISARMED, FLOORED, Prospects, best_aim, dice_index, hit_effect, spreads
from sim.combat.steel.questions import Answer, second_attacks
from sim.combat.steel.state import Blow

MARGINS = 12  # wider ones are too rare to weigh
_DICE_PER_MARGIN = 3  # dice beyond the foe's pool that widen the likely margin by 1
CLINCH = -0.15  # the worth of a clinch to a fighter whose weapon is too long for it


class Weighed(NamedTuple):
    """An answer, and what it is worth."""

    worth: float
    answer: Answer


def rank(weighed: Weighed) -> float:
    return round(weighed.worth, 9)  # so that the last bits of a sum decide nothing


def prospects_of(steel: SteelContext, blow: Blow) -> Prospects:
    """Those of the blow's attacker."""
    return Prospects(steel, blow.attacker, blow.target, steel.exchange.last)


def best_aimed(steel: SteelContext, unit: str, option: Option, extra: int = 0) -> Iterator[tuple[Answer, Blow]]:
    """The option at its best zone, or at each item that it may name."""
    answer = Answer(option, option.least, None, extra)
    blow = declaring.blows_of(steel, unit, answer)[0]
    wounding = steel.manoeuvres[blow.form].wound
    against = 0 if option.buy else steel.fighters[blow.target].pool
    lead = min(max(0, option.most - against) // _DICE_PER_MARGIN, MARGINS // 2)
    for aim in [best_aim(steel, blow, option.aims, lead)] if wounding else option.aims or [None]:
        yield answer._replace(aim=aim), replace(blow, aim=aim)


def with_second(steel: SteelContext, unit: str, answer: Answer) -> Answer:
    """A Double Attack with its cheapest second half."""
    seconds = second_attacks(steel, unit, answer.option)
    cheapest = [second for second in seconds if second.cost == min(each.cost for each in seconds)]
    second = next((each for each in cheapest if each.form == answer.option.form), cheapest[0])
    blow = Blow(unit, second.target or "", second.choice, second.form or "", second.weapon, 0, 0)
    return answer._replace(second=second, second_aim=best_aim(steel, blow, second.aims))


class Gain(NamedTuple):
    """What winning brings, by margin."""

    worth: Any
    bonus: Any
    drain: Any


def gain_of(steel: SteelContext, blow: Blow, effect: str | None, amount: int, loser: str | None = None) -> Gain:
    """For the attacker of the blow; or, given the `loser`, for whoever defended against it."""
    nothing = DICE * 0
    if loser is None and steel.manoeuvres[blow.form].wound:
        wound = hit_effect(steel, blow)
        return Gain(wound.worth, nothing, wound.shock)
    winner, loser = (blow.target, loser) if loser else (blow.attacker, blow.target)
    match effect:
        case "beat" | "bind" | "toss" | "stop_short" | "expel":
            return Gain(nothing, nothing, DICE * amount)
        case "disarm" | "trip":
            fails = spreads(amount)[dice_index(steel.builds[loser].knockdown - DICE), 0]
            return Gain(
                fails * (DISARMED if effect == "disarm" else FLOORED * (not steel.fighters[loser].prone)),
                nothing,
                nothing,
            )
        case "throw":
            return Gain(nothing + FLOORED * (not steel.fighters[loser].prone), nothing, nothing)
        case "grapple":
            hampered = (steel.weapon(winner).reach > 1) - (steel.weapon(loser).reach > 1) / 2
            return Gain(nothing + CLINCH * hampered, DICE * amount, nothing)
        case "open":
            return Gain(nothing, DICE * amount, nothing)
        case "counter":
            return Gain(nothing, nothing + int(amount * blow.rolls * dice.die_chance(blow.target_number)), nothing)
        case "weave":
            return Gain(nothing, nothing, nothing + blow.rolls // amount)
    return Gain(nothing, nothing, nothing)
