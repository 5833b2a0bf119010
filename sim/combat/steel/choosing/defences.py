"""Weighing defences against the attack that has been declared."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from sim.combat.steel.choosing.weighing import CLINCH, MARGINS, Weighed, best_aimed, gain_of
from sim.combat.steel.context import SteelContext
from sim.combat.steel.options import Option
from sim.combat.steel.prospects import DICE, Prospects, contest, dice_index, guard_number, hit_effect, spreads
from sim.combat.steel.questions import Answer
from sim.combat.steel.state import Blow

_RANDOM_FORM = 0.85  # what is left of an attack's worth when a die picks its form
_ESCAPE = -0.01  # a pause gains nothing


def weigh_defences(prospects: Prospects, blow: Blow, option: Option, counts: Any) -> Iterator[Weighed]:
    steel, unit, spec = prospects.steel, prospects.unit, prospects.steel.manoeuvres[option.choice]
    theirs, answer = steel.fighters[blow.attacker].pool, Answer(option)
    others = sum(other.target == unit and not other.guard for other in steel.exchange.blows) - 1
    left = steel.fighters[unit].pool - option.cost - counts
    riposte, extras = counts * 0.0, counts * 0
    if option.extra:
        answer, own = next(best_aimed(steel, unit, option, 1))
        extras, left = left, left * 0
        riposte = (spreads(own.target_number) @ hit_effect(steel, own).worth)[dice_index(extras)]
    odds = contest(blow.target_number, option.target_number)
    cells = dice_index(blow.rolls + _feint_dice(steel, blow)), dice_index(counts + option.bonus)
    margins, mine = DICE[:MARGINS, None], left[None, :]
    form = steel.manoeuvres[blow.form]
    loss, gain = (
        gain_of(steel, blow, form.effect, form.amount),
        gain_of(steel, blow, spec.effect, spec.amount, blow.attacker),
    )
    hurt = loss.worth[margins]
    after = prospects.yielding(mine, theirs, loss.drain[margins] + loss.bonus[margins])
    worths = (odds.hit[:MARGINS, *cells] * (-hurt + (1 - np.maximum(hurt, 0)) * after)).sum(0)
    worths -= odds.hit[MARGINS:, *cells].sum(0) * hurt[-1]
    worths += odds.tie[cells] * prospects.yielding(left, theirs)
    won = prospects.holding(mine, theirs, gain.bonus[margins], gain.drain[margins]) + gain.worth[margins] + riposte
    if spec.effect == "yield":
        won = np.maximum(
            prospects.yielding(mine, theirs), prospects.holding(mine - spec.amount, theirs) - (mine < spec.amount)
        )
    elif spec.effect in ("escape", "break_free"):
        won = won * 0 + _ESCAPE - CLINCH * (spec.effect == "break_free" and steel.weapon(unit).reach > 1)
    elif len(spec.follow_ups) > 1:
        won = won * _RANDOM_FORM
    worths += (odds.defended[:MARGINS, *cells] * won).sum(0) + odds.defended[MARGINS:, *cells].sum(0) * won[-1]
    worths -= _still_to_come(steel, blow, left) if others > 0 else 0
    best = int(np.round(worths, 9).argmax())
    yield Weighed(float(worths[best]), answer._replace(dice=int(counts[best]), extra=int(extras[best])))


def _feint_dice(steel: SteelContext, blow: Blow) -> int:
    """The dice to allow for a feint: half as many as one could add."""
    pool = steel.shown_pool(blow.attacker)
    feints = (spec for spec in steel.manoeuvres.values() if blow.manoeuvre in spec.declared_as)
    skilled = (spec for spec in feints if spec.proficiency <= steel.builds[blow.attacker].proficiency)
    return max((max(0, pool - spec.cost) // spec.amount // 2 for spec in skilled), default=0)


def _still_to_come(steel: SteelContext, blow: Blow, left: Any) -> Any:
    """The harm of the other blows that the defender has yet to meet with what it has left."""
    others = [
        each for each in steel.exchange.blows if each.target == blow.target and not each.guard and each is not blow
    ]
    harm, number = left * 0.0, guard_number(steel, blow.target)
    for other in others:
        if steel.manoeuvres[other.form].wound:
            hits = contest(other.target_number, number).hit[:, dice_index(other.rolls), dice_index(left // len(others))]
            harm += hit_effect(steel, other).worth @ hits
    return harm
