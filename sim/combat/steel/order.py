"""Whose blow lands first: the roll between competing attackers, and buying the initiative (S10, S11)."""

from sim.combat.steel.context import SteelContext
from sim.combat.steel.state import Blow, ExchangeStep

# A place is successes, then Reflex, with room left between for a second blow and for a buyer.
_PER_SUCCESS, _PER_REFLEX, _BUYER = 1000, 8, 2


def arrange(steel: SteelContext) -> None:
    """Give every blow its place, and let whoever lost the roll buy."""
    blows = steel.exchange.blows
    _attach_covers(steel)
    plain = [blow for blow in blows if not (blow.bought or blow.follows)]
    attackers, targets = {blow.attacker for blow in plain}, {blow.target for blow in plain}
    places: dict[str, int] = {}
    for number, blow in enumerate(plain):
        blow.contested = blow.attacker in targets or blow.target in attackers
        if blow.attacker in places:
            places[blow.attacker] -= 1
        else:
            places[blow.attacker] = _contest(steel, blow) if blow.contested else -_PER_REFLEX * (number + 1)
        blow.place = places[blow.attacker]
    for blow in blows:
        if blow.bought:
            buy(steel, blow.attacker, blow.target)
    behind = {blow.attacker: blow.target for blow in plain if _is_behind(steel, blow)}
    steel.state.pending += [
        ExchangeStep("buy", unit, behind[unit]) for unit in reversed(steel.in_order()) if unit in behind
    ]


def buying_rolls(steel: SteelContext, unit: str, foe: str) -> tuple[tuple[int, int], tuple[int, int]]:
    """The dice and target number of the buyer, and of the foe."""
    buyer, holder = steel.builds[unit], steel.builds[foe]
    return (buyer.willpower, holder.reflex), (holder.wit, buyer.reflex)


def order_roll(steel: SteelContext, blow: Blow) -> tuple[int, int, int]:
    """An attacker's dice and target number, and the Reflex that breaks a tie."""
    reflex = steel.builds[blow.attacker].reflex
    return max(0, reflex - blow.reach_cost), blow.target_number, reflex + steel.manoeuvres[blow.form].haste


def buy(steel: SteelContext, unit: str, foe: str) -> None:
    """Roll for an initiative that has been paid for."""
    if not (rivals := between(steel, foe, unit)):  # only a Master Strike, which lands after the buyer's blow anyway
        return
    mine, theirs = buying_rolls(steel, unit, foe)
    wins = steel.roll(unit, "buying", *mine).successes > steel.roll(foe, "holding", *theirs).successes
    for number, blow in enumerate(between(steel, unit, foe)):
        if wins or blow.bought:
            blow.place = rivals[0].place + (_BUYER + 1 - number if wins else -_BUYER)


def between(steel: SteelContext, attacker: str, target: str) -> list[Blow]:
    """One fighter's blows at another, less any that are struck only after a defence."""
    pair = (attacker, target)
    return [blow for blow in steel.exchange.blows if (blow.attacker, blow.target) == pair and not blow.follows]


def _contest(steel: SteelContext, blow: Blow) -> int:
    dice, target_number, reflex = order_roll(steel, blow)
    return steel.roll(blow.attacker, "order", dice, target_number).successes * _PER_SUCCESS + reflex * _PER_REFLEX


def _is_behind(steel: SteelContext, blow: Blow) -> bool:
    theirs = [other for other in between(steel, blow.target, blow.attacker) if not other.bought]
    return bool(theirs) and theirs[0].place > between(steel, blow.attacker, blow.target)[0].place


def _attach_covers(steel: SteelContext) -> None:
    """Set each defence that is part of an attack against the foe's blow, and each piece of footwork."""
    for blow in steel.exchange.blows:
        spec, against = steel.manoeuvres[blow.manoeuvre], between(steel, blow.target, blow.attacker)
        for other in against:
            other.target_number += blow.hindrance
        if blow.cover is None:
            continue
        if against:
            against[0].guard, blow.follows = blow.cover, spec.effect == "master"
        elif spec.effect == "master" and blow.guard:
            blow.guard.bonus -= min(blow.guard.stance_dice, blow.cover.dice // spec.amount)
        blow.cover = None
