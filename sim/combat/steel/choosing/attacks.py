"""Weighing attacks and feints against the foe's best plain defence."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from sim.combat.steel import declaring, options
from sim.combat.steel.blows import stop_short_rolls
from sim.combat.steel.choosing.weighing import MARGINS, Weighed, best_aimed, gain_of, prospects_of, with_second
from sim.combat.steel.context import SteelContext
from sim.combat.steel.options import Option
from sim.combat.steel.prospects import DICE, Prospects, best_aim, contest, dice_index, hit_effect
from sim.combat.steel.questions import Answer, Question, blow_at
from sim.combat.steel.state import Blow, Guard

_ASIDES = (1, 2, 3)  # the dice that a Twitch may set aside


def expected_guard(steel: SteelContext, question: Question, answer: Answer) -> Guard | None:
    """The defence that the foe would do best to make against an attack."""
    blows = declaring.blows_of(steel, question.unit, answer) if answer.option.target else []
    if not blows or (reply := _reply(steel, blows[0])) is None:
        return None
    left = steel.fighters[question.unit].pool - answer.price(steel)
    table = _attack_table(prospects_of(steel, blows[0]), blows[0], reply, np.array([answer.dice]), np.array([left]))
    count = int(np.round(table[0], 9).argmin())
    return Guard(reply.choice, reply.target_number, count, reply.bonus) if count else None


def weigh_attacks(prospects: Prospects, option: Option, counts: Any) -> Iterator[Weighed]:
    steel, unit = prospects.steel, prospects.unit
    spare = steel.fighters[unit].pool - option.cost
    if option.extra in ("block", "parry", "footwork"):
        return
    if option.extra == "second":
        yield from _doubles(prospects, option, counts)
        return
    extras = {"damage": options.extras_of(steel, unit, option, option.least), "aside": _ASIDES}.get(
        option.extra or "", [0]
    )
    for extra in extras:
        usable = counts[counts + extra <= spare]
        for answer, blow in best_aimed(steel, unit, option, extra) if len(usable) else ():
            worths = _attack_table(prospects, blow, _reply_to(prospects, blow), usable, spare - usable - extra).min(1)
            best = int(np.round(worths, 9).argmax())
            yield Weighed(float(worths[best]), answer._replace(dice=int(usable[best])))


def weigh_feints(steel: SteelContext, question: Question) -> Iterator[Weighed]:
    blow, unit = blow_at(steel, question.step), question.unit
    prospects, guard = prospects_of(steel, blow), blow.guard
    against = np.array([guard.dice + guard.bonus if guard else 0])
    theirs = np.array([steel.fighters[blow.target].pool])
    for option in question.options:
        extras, answer, feinted = np.array(options.extras_of(steel, unit, option, 0)), Answer(option), blow
        if option.form:
            aim = best_aim(steel, declaring.feinted(steel, blow, answer), option.aims)
            answer = answer._replace(aim=aim)
            feinted = declaring.feinted(steel, blow, answer)
        left = np.array(
            [steel.fighters[unit].pool - options.price_of(steel, option, 0, extra) for extra in extras.tolist()]
        )
        worths = _worth_of_blow(prospects, feinted, blow.rolls + extras, left, guard, against, theirs)[:, 0]
        best = int(np.round(worths, 9).argmax())
        yield Weighed(float(worths[best]), answer._replace(extra=int(extras[best])))


def _reply(steel: SteelContext, blow: Blow) -> Option | None:
    """The target's best defence among those that have no special effect."""
    target = blow.target
    if steel.bout(target, blow.attacker).surprised or not steel.fighters[target].able:
        return None
    if steel.is_red_against_red(target, blow.attacker):
        return None
    plain = (each for each in options.defences(steel, blow) if steel.manoeuvres[each.choice].effect in (None, "yield"))
    return min(plain, key=lambda option: option.target_number + option.cost / 2, default=None)


def _reply_to(prospects: Prospects, blow: Blow) -> Option | None:
    steel = prospects.steel
    key = (steel.manoeuvres[blow.manoeuvre].met_by, steel.manoeuvres[blow.form].unarmed)
    if key not in prospects.replies:
        prospects.replies[key] = _reply(steel, blow)
    reply: Option | None = prospects.replies[key]
    return reply


def _attack_table(prospects: Prospects, blow: Blow, reply: Option | None, counts: Any, left: Any) -> Any:
    """The worth of a blow by [its dice, the defender's dice]."""
    pool, spent = prospects.steel.fighters[blow.target].pool, np.arange(reply.most + 1 if reply else 1)
    rolled, theirs, guard = spent, pool - spent, None
    if reply:
        rolled, theirs = (spent + reply.bonus) * (spent > 0), theirs - reply.cost * (spent > 0)
        guard = Guard(reply.choice, reply.target_number, 0)
    return _worth_of_blow(prospects, blow, counts + blow.bonus, left, guard, rolled, theirs)


def _worth_of_blow(
    prospects: Prospects, blow: Blow, rolls: Any, left: Any, guard: Guard | None, against: Any, theirs: Any
) -> Any:
    steel, spec = prospects.steel, prospects.steel.manoeuvres[blow.form]
    attack_number, number = blow.target_number, guard.target_number if guard else 1
    if spec.effect == "stop_short":
        (own, attack_number), (other, number) = stop_short_rolls(steel, blow)
        rolls, against = rolls * 0 + own, against * 0 + other
    odds, cells = contest(attack_number, number), np.ix_(dice_index(rolls), dice_index(against))
    margins, mine, foes = DICE[:MARGINS, None, None], left[None, :, None], theirs[None, None, :]
    gain = gain_of(steel, blow, spec.effect, spec.amount)
    without = blow.aim if spec.effect == "beat" else None
    after = prospects.holding(mine, foes, gain.bonus[margins], gain.drain[margins], without)
    worth = gain.worth[margins]
    hits = odds.hit[:MARGINS, *cells]
    total = (hits * (worth + (1 - np.maximum(worth, 0)) * after)).sum(0)
    total += (1 - hits.sum(0) - odds.tie[cells] - (lost := odds.defended[:, *cells]).sum(0)) * worth[-1]
    total += odds.tie[cells] * prospects.holding(mine, foes)[0]
    saved = 0
    if blow.aside and guard and options.is_parry_or_block(steel.manoeuvres[guard.manoeuvre]):
        saved = lost[: blow.aside + 1].sum(0) * (against > 0)
        total += saved * prospects.holding(mine, foes, blow.aside * steel.manoeuvres[blow.manoeuvre].amount)[0]
    return total + (lost.sum(0) - saved) * prospects.yielding(mine, foes)[0]


def _doubles(prospects: Prospects, option: Option, counts: Any) -> Iterator[Weighed]:
    """Two like blows, against a defence that is split as evenly."""
    steel, unit = prospects.steel, prospects.unit
    answer, blow = next(best_aimed(steel, unit, option, 1))
    answer, reply = with_second(steel, unit, answer), _reply_to(prospects, blow)
    spare = steel.fighters[unit].pool - option.cost - (answer.second.cost if answer.second else 0)
    each = np.arange(1, spare // 2 + 1) if len(counts) > 1 else np.maximum(1, counts // 2)
    if not len(each) or each[0] * 2 > spare:
        return
    pool = steel.fighters[blow.target].pool
    spent = np.arange((pool - 2 * reply.cost) // 2 + 1 if reply and pool > 2 * reply.cost else 1)
    odds = contest(blow.target_number, reply.target_number if reply else 1)
    cells = np.ix_(
        dice_index(each + blow.bonus // 2), dice_index((spent + (reply.bonus if reply else 0)) * (spent > 0))
    )
    effect, mine, theirs = hit_effect(steel, blow), (spare - 2 * each)[:, None], (pool - 2 * spent)[None, :]
    harm, shock = (np.tensordot(part, odds.hit[:, *cells], 1) for part in effect)
    loses = odds.defended[:, *cells].sum(0) ** 2
    keeping = prospects.holding(mine, theirs, drain=np.rint(2 * shock).astype(int))
    harm = 1 - (1 - harm) ** 2
    worths = (harm + (1 - harm) * (1 - loses) * keeping + loses * prospects.yielding(mine, theirs)).min(1)
    best = int(np.round(worths, 9).argmax())
    yield Weighed(float(worths[best]), answer._replace(dice=int(each[best]), extra=int(each[best])))
