"""Who lands first: the roll between competing attackers, and buying the initiative (S10, S11)."""

from sim.combat.steel.fray import Blow, Step
from sim.combat.steel.ring import Ring

# A place is successes, then Reflex, with room left between for a second blow and for a buyer.
_PER_SUCCESS, _PER_REFLEX, _BUYER = 1000, 8, 2


def arrange(ring: Ring) -> None:
    """Give every blow its place, and let whoever lost the roll buy."""
    blows = ring.exchange.blows
    _attach_covers(ring)
    plain = [blow for blow in blows if not (blow.bought or blow.follows)]
    attackers, targets = {blow.attacker for blow in plain}, {blow.target for blow in plain}
    places: dict[str, int] = {}
    for number, blow in enumerate(plain):
        blow.contested = blow.attacker in targets or blow.target in attackers
        if blow.attacker in places:
            places[blow.attacker] -= 1
        else:
            places[blow.attacker] = _contest(ring, blow) if blow.contested else -_PER_REFLEX * (number + 1)
        blow.place = places[blow.attacker]
    for blow in blows:
        if blow.bought:
            buy(ring, blow.attacker, blow.target)
    behind = {blow.attacker: blow.target for blow in plain if _is_behind(ring, blow)}
    ring.fray.pending += [Step("buy", unit, behind[unit]) for unit in reversed(ring.in_order()) if unit in behind]


def buying_rolls(ring: Ring, unit: str, foe: str) -> tuple[tuple[int, int], tuple[int, int]]:
    """The dice and target number of the buyer, and of the foe."""
    buyer, holder = ring.builds[unit], ring.builds[foe]
    return (buyer.willpower, holder.reflex), (holder.wit, buyer.reflex)


def order_roll(ring: Ring, blow: Blow) -> tuple[int, int, int]:
    """An attacker's dice and target number, and the Reflex that breaks a tie."""
    reflex = ring.builds[blow.attacker].reflex
    return max(0, reflex - blow.reach_cost), blow.target_number, reflex + ring.manoeuvres[blow.form].haste


def buy(ring: Ring, unit: str, foe: str) -> None:
    """Roll for an initiative that has been paid for."""
    if not (rivals := between(ring, foe, unit)):  # a Master Strike waits to parry the buyer, who is first anyway
        return
    mine, theirs = buying_rolls(ring, unit, foe)
    wins = ring.roll(unit, "buying", *mine).successes > ring.roll(foe, "holding", *theirs).successes
    for number, blow in enumerate(between(ring, unit, foe)):
        if wins or blow.bought:
            blow.place = rivals[0].place + (_BUYER + 1 - number if wins else -_BUYER)


def between(ring: Ring, attacker: str, target: str) -> list[Blow]:
    """One fighter's blows at another, less any that hang on a defence."""
    pair = (attacker, target)
    return [blow for blow in ring.exchange.blows if (blow.attacker, blow.target) == pair and not blow.follows]


def _contest(ring: Ring, blow: Blow) -> int:
    dice, target_number, reflex = order_roll(ring, blow)
    return ring.roll(blow.attacker, "order", dice, target_number).successes * _PER_SUCCESS + reflex * _PER_REFLEX


def _is_behind(ring: Ring, blow: Blow) -> bool:
    theirs = [other for other in between(ring, blow.target, blow.attacker) if not other.bought]
    return bool(theirs) and theirs[0].place > between(ring, blow.attacker, blow.target)[0].place


def _attach_covers(ring: Ring) -> None:
    """Set each defence that is part of an attack against the foe's blow, and each piece of footwork."""
    for blow in ring.exchange.blows:
        spec, against = ring.manoeuvres[blow.manoeuvre], between(ring, blow.target, blow.attacker)
        for other in against:
            other.target_number += blow.hindrance
        if blow.cover is None:
            continue
        if against:
            against[0].guard, blow.follows = blow.cover, spec.effect == "master"
        elif spec.effect == "master" and blow.guard:
            blow.guard.bonus -= min(blow.guard.stance_dice, blow.cover.dice // spec.amount)
        blow.cover = None
