"""Choosing an answer: by the odds, within whatever the fighter prefers (S35).

Each manoeuvre is weighed with every number of dice against the foe's best reply, over this exchange and the next.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from sim.combat.steel import declaring, dice, options, order
from sim.combat.steel.blows import stop_short_rolls
from sim.combat.steel.fray import Blow, Guard, Habit
from sim.combat.steel.odds import buying_chance, first_chance
from sim.combat.steel.options import Option
from sim.combat.steel.prospects import (
    DICE,
    DISARMED,
    FLOORED,
    Bite,
    Prospects,
    best_aim,
    bite_of,
    contest,
    counted,
    guard_number,
    plain_blows,
    spreads,
)
from sim.combat.steel.questions import NO, NONE, YES, Answer, Question, blow_at, can_strike, second_attacks
from sim.combat.steel.ring import Ring

_MARGINS = 12  # wider ones are too rare to weigh
_DICE_A_MARGIN = 3  # that the foe cannot match
_OWN_SKIN = 1.4  # in a trade of blows, a wound taken counts for more than one given
_CLINCH = -0.15  # to a fighter whose weapon is too long for it
_FORM_BY_LOT = 0.85  # what is left of an attack's worth when a die picks its form
_ESCAPE = -0.01  # a pause gains nothing
_SLIP_DICE, _SLIP_FROM = 3, 7
_WORTH_BUYING = 0.2  # the least chance
_ASIDES = (1, 2, 3)


class Weighed(NamedTuple):
    worth: float
    answer: Answer


def choose(ring: Ring, question: Question, habit: Habit) -> Answer:
    kind = question.kind
    if kind in ("attack", "defence"):
        preferred = habit.attack if kind == "attack" else habit.defence
        fitting = [option for option in question.options if option.choice == preferred and not option.buy]
        return _best(ring, question, fitting or list(question.options), habit.share)
    if kind == "feint":
        return _word(question, NONE) if habit.attack else max(_feints(ring, question), key=_rank).answer
    if kind == "terrain":
        return Answer(question.options[0], min(ring.rules.terrain_dice, question.options[0].most))
    if kind == "slip":
        worth_it = ring.fighters[question.unit].pool >= _SLIP_FROM
        return Answer(question.options[1], _SLIP_DICE) if worth_it else _word(question, NONE)
    return _word(question, _WORDS[kind](ring, question))


def weigh(ring: Ring, question: Question, option: Option) -> Answer:
    """The best dice and aim for one option."""
    if option.target and question.kind in ("attack", "defence"):
        return _best(ring, question, [option], None)
    if option.form:
        return max((each for each in _feints(ring, question) if each.answer.option == option), key=_rank).answer
    usual = {"terrain": ring.rules.terrain_dice, "slip": _SLIP_DICE}.get(question.kind, 0)
    return Answer(option, min(usual, option.most))


def expected_guard(ring: Ring, question: Question, answer: Answer) -> Guard | None:
    """The defence that the foe would do best to make against an attack."""
    blows = declaring.blows_of(ring, question.unit, answer) if answer.option.target else []
    if not blows or (reply := _reply(ring, blows[0])) is None:
        return None
    left = ring.fighters[question.unit].pool - answer.price(ring)
    table = _attack_table(_prospects(ring, blows[0]), blows[0], reply, np.array([answer.dice]), np.array([left]))
    count = int(np.round(table[0], 9).argmin())
    return Guard(reply.choice, reply.target_number, count, reply.bonus) if count else None


def _rank(weighed: Weighed) -> float:
    return round(weighed.worth, 9)  # so that the last bits of a sum decide nothing


def _word(question: Question, word: str) -> Answer:
    return Answer(next((option for option in question.options if option.choice == word), question.options[0]))


def _prospects(ring: Ring, blow: Blow, unit: str | None = None) -> Prospects:
    mine, theirs = (blow.target, blow.attacker) if unit == blow.target else (blow.attacker, blow.target)
    return Prospects(ring, mine, theirs, ring.exchange.last)


def _best(ring: Ring, question: Question, among: list[Option], share: float | None) -> Answer:
    unit, pool = question.unit, ring.fighters[question.unit].pool
    outlooks: dict[str, Prospects] = {}
    weighed: list[Weighed] = []
    for option in among:
        if not option.target:
            continue
        ahead = outlooks.setdefault(option.target, Prospects(ring, unit, option.target, ring.exchange.last))
        counts = np.arange(option.least, option.most + 1)
        if share is not None:
            wanted = pool if ring.exchange.last else round(pool * share)
            counts = np.array([min(max(wanted - option.cost, option.least), option.most)])
        if option.buy or (question.kind == "attack" and options.is_red_against_red(ring, unit, option.target)):
            weighed += _trades(ahead, option, counts)
        elif question.kind == "attack":
            weighed += _attacks(ahead, option, counts)
        else:
            weighed += _defences(ahead, blow_at(ring, question.step), option, counts)
    if weighed:
        return max(weighed, key=_rank).answer
    return _simplest(ring, unit, among[-1])


def _simplest(ring: Ring, unit: str, option: Option) -> Answer:
    """An answer for an option that has no use here."""
    count = next(
        count for count in range(option.least, option.most + 1) if options.extras_of(ring, unit, option, count)
    )
    answer = Answer(option, count, next(iter(option.aims), None), options.extras_of(ring, unit, option, count)[0])
    return _with_second(ring, unit, answer) if option.extra == "second" else answer


def _aimed(ring: Ring, unit: str, option: Option, extra: int = 0) -> Iterator[tuple[Answer, Blow]]:
    """The option at its best zone, or at each item that it may name."""
    answer = Answer(option, option.least, None, extra)
    blow = declaring.blows_of(ring, unit, answer)[0]
    wounding = ring.manoeuvres[blow.form].wound
    against = 0 if option.buy else ring.fighters[blow.target].pool
    lead = min(max(0, option.most - against) // _DICE_A_MARGIN, _MARGINS // 2)
    for aim in [best_aim(ring, blow, option.aims, lead)] if wounding else option.aims or [None]:
        yield answer._replace(aim=aim), replace(blow, aim=aim)


def _with_second(ring: Ring, unit: str, answer: Answer) -> Answer:
    seconds = second_attacks(ring, unit, answer.option)
    cheapest = [second for second in seconds if second.cost == min(each.cost for each in seconds)]
    second = next((each for each in cheapest if each.form == answer.option.form), cheapest[0])
    blow = Blow(unit, second.target or "", second.choice, second.form or "", second.weapon, 0, 0)
    return answer._replace(second=second, second_aim=best_aim(ring, blow, second.aims))


def _reply(ring: Ring, blow: Blow) -> Option | None:
    """The plainest good defence that the target has."""
    target = blow.target
    if ring.bout(target, blow.attacker).surprised or not ring.fighters[target].able:
        return None
    if options.is_red_against_red(ring, target, blow.attacker):
        return None
    plain = (each for each in options.defences(ring, blow) if ring.manoeuvres[each.choice].effect in (None, "yield"))
    return min(plain, key=lambda option: option.target_number + option.cost / 2, default=None)


def _attacks(ahead: Prospects, option: Option, counts: Any) -> Iterator[Weighed]:
    ring, unit = ahead.ring, ahead.unit
    spare = ring.fighters[unit].pool - option.cost
    if option.extra in ("block", "parry", "footwork"):
        return
    if option.extra == "second":
        yield from _doubles(ahead, option, counts)
        return
    extras = {"damage": options.extras_of(ring, unit, option, option.least), "aside": _ASIDES}.get(
        option.extra or "", [0]
    )
    for extra in extras:
        usable = counts[counts + extra <= spare]
        for answer, blow in _aimed(ring, unit, option, extra) if len(usable) else ():
            worths = _attack_table(ahead, blow, _reply_to(ahead, blow), usable, spare - usable - extra).min(1)
            best = int(np.round(worths, 9).argmax())
            yield Weighed(float(worths[best]), answer._replace(dice=int(usable[best])))


def _reply_to(ahead: Prospects, blow: Blow) -> Option | None:
    ring = ahead.ring
    key = (ring.manoeuvres[blow.manoeuvre].met_by, ring.manoeuvres[blow.form].unarmed)
    if key not in ahead.replies:
        ahead.replies[key] = _reply(ring, blow)
    reply: Option | None = ahead.replies[key]
    return reply


def _attack_table(ahead: Prospects, blow: Blow, reply: Option | None, counts: Any, left: Any) -> Any:
    """The worth of a blow by [its dice, the defender's dice]."""
    pool, spent = ahead.ring.fighters[blow.target].pool, np.arange(reply.most + 1 if reply else 1)
    rolled, theirs, guard = spent, pool - spent, None
    if reply:
        rolled, theirs = (spent + reply.bonus) * (spent > 0), theirs - reply.cost * (spent > 0)
        guard = Guard(reply.choice, reply.target_number, 0)
    return _worth_of_blow(ahead, blow, counts + blow.bonus, left, guard, rolled, theirs)


def _worth_of_blow(
    ahead: Prospects, blow: Blow, rolls: Any, left: Any, guard: Guard | None, against: Any, theirs: Any
) -> Any:
    ring, spec = ahead.ring, ahead.ring.manoeuvres[blow.form]
    attack_number, number = blow.target_number, guard.target_number if guard else 1
    if spec.effect == "stop_short":
        (own, attack_number), (other, number) = stop_short_rolls(ring, blow)
        rolls, against = rolls * 0 + own, against * 0 + other
    odds, cells = contest(attack_number, number), np.ix_(counted(rolls), counted(against))
    margins, mine, foes = DICE[:_MARGINS, None, None], left[None, :, None], theirs[None, None, :]
    gain = _gain(ring, blow, spec.effect, spec.amount)
    without = blow.aim if spec.effect == "beat" else None
    after = ahead.holding(mine, foes, gain.bonus[margins], gain.drain[margins], without)
    worth = gain.worth[margins]
    hits = odds.hit[:_MARGINS, *cells]
    total = (hits * (worth + (1 - np.maximum(worth, 0)) * after)).sum(0)
    total += (1 - hits.sum(0) - odds.tie[cells] - (lost := odds.defended[:, *cells]).sum(0)) * worth[-1]
    total += odds.tie[cells] * ahead.holding(mine, foes)[0]
    saved = 0
    if blow.aside and guard and options.meets_the_blade(ring.manoeuvres[guard.manoeuvre]):
        saved = lost[: blow.aside + 1].sum(0) * (against > 0)
        total += saved * ahead.holding(mine, foes, blow.aside * ring.manoeuvres[blow.manoeuvre].amount)[0]
    return total + (lost.sum(0) - saved) * ahead.yielding(mine, foes)[0]


class _Gain(NamedTuple):
    """What winning brings, by margin."""

    worth: Any
    bonus: Any
    drain: Any


def _gain(ring: Ring, blow: Blow, effect: str | None, amount: int, loser: str | None = None) -> _Gain:
    """For the attacker of the blow; or, given the `loser`, for whoever defended against it."""
    nothing = DICE * 0
    if loser is None and ring.manoeuvres[blow.form].wound:
        bite = bite_of(ring, blow)
        return _Gain(bite.worth, nothing, bite.shock)
    winner, loser = (blow.target, loser) if loser else (blow.attacker, blow.target)
    match effect:
        case "beat" | "bind" | "toss" | "stop_short" | "expel":
            return _Gain(nothing, nothing, DICE * amount)
        case "disarm" | "trip":
            fails = spreads(amount)[counted(ring.builds[loser].knockdown - DICE), 0]
            return _Gain(
                fails * (DISARMED if effect == "disarm" else FLOORED * (not ring.fighters[loser].prone)),
                nothing,
                nothing,
            )
        case "throw":
            return _Gain(nothing + FLOORED * (not ring.fighters[loser].prone), nothing, nothing)
        case "grapple":
            hampered = (ring.weapon(winner).reach > 1) - (ring.weapon(loser).reach > 1) / 2
            return _Gain(nothing + _CLINCH * hampered, DICE * amount, nothing)
        case "open":
            return _Gain(nothing, DICE * amount, nothing)
        case "counter":
            return _Gain(nothing, nothing + int(amount * blow.rolls * dice.die_chance(blow.target_number)), nothing)
        case "weave":
            return _Gain(nothing, nothing, nothing + blow.rolls // amount)
    return _Gain(nothing, nothing, nothing)


def _doubles(ahead: Prospects, option: Option, counts: Any) -> Iterator[Weighed]:
    """Two like blows, against a defence that is split as evenly."""
    ring, unit = ahead.ring, ahead.unit
    answer, blow = next(_aimed(ring, unit, option, 1))
    answer, reply = _with_second(ring, unit, answer), _reply_to(ahead, blow)
    spare = ring.fighters[unit].pool - option.cost - (answer.second.cost if answer.second else 0)
    each = np.arange(1, spare // 2 + 1) if len(counts) > 1 else np.maximum(1, counts // 2)
    if not len(each) or each[0] * 2 > spare:
        return
    pool = ring.fighters[blow.target].pool
    spent = np.arange((pool - 2 * reply.cost) // 2 + 1 if reply and pool > 2 * reply.cost else 1)
    odds = contest(blow.target_number, reply.target_number if reply else 1)
    cells = np.ix_(counted(each + blow.bonus // 2), counted((spent + (reply.bonus if reply else 0)) * (spent > 0)))
    bite, mine, theirs = bite_of(ring, blow), (spare - 2 * each)[:, None], (pool - 2 * spent)[None, :]
    harm, shock = (np.tensordot(part, odds.hit[:, *cells], 1) for part in bite)
    loses = odds.defended[:, *cells].sum(0) ** 2
    keeping = ahead.holding(mine, theirs, drain=np.rint(2 * shock).astype(int))
    harm = 1 - (1 - harm) ** 2
    worths = (harm + (1 - harm) * (1 - loses) * keeping + loses * ahead.yielding(mine, theirs)).min(1)
    best = int(np.round(worths, 9).argmax())
    yield Weighed(float(worths[best]), answer._replace(dice=int(each[best]), extra=int(each[best])))


def _feints(ring: Ring, question: Question) -> Iterator[Weighed]:
    blow, unit = blow_at(ring, question.step), question.unit
    ahead, guard = _prospects(ring, blow), blow.guard
    against = np.array([guard.dice + guard.bonus if guard else 0])
    theirs = np.array([ring.fighters[blow.target].pool])
    for option in question.options:
        extras, answer, turned = np.array(options.extras_of(ring, unit, option, 0)), Answer(option), blow
        if option.form:
            aim = best_aim(ring, declaring.feinted(ring, blow, answer), option.aims)
            answer = answer._replace(aim=aim)
            turned = declaring.feinted(ring, blow, answer)
        left = np.array(
            [ring.fighters[unit].pool - options.price_of(ring, option, 0, extra) for extra in extras.tolist()]
        )
        worths = _worth_of_blow(ahead, turned, blow.rolls + extras, left, guard, against, theirs)[:, 0]
        best = int(np.round(worths, 9).argmax())
        yield Weighed(float(worths[best]), answer._replace(extra=int(extras[best])))


def _defences(ahead: Prospects, blow: Blow, option: Option, counts: Any) -> Iterator[Weighed]:
    ring, unit, spec = ahead.ring, ahead.unit, ahead.ring.manoeuvres[option.choice]
    theirs, answer = ring.fighters[blow.attacker].pool, Answer(option)
    others = sum(other.target == unit and not other.guard for other in ring.exchange.blows) - 1
    left = ring.fighters[unit].pool - option.cost - counts
    riposte, extras = counts * 0.0, counts * 0
    if option.extra:
        answer, own = next(_aimed(ring, unit, option, 1))
        extras, left = left, left * 0
        riposte = (spreads(own.target_number) @ bite_of(ring, own).worth)[counted(extras)]
    odds = contest(blow.target_number, option.target_number)
    cells = counted(blow.rolls + _feared(ring, blow)), counted(counts + option.bonus)
    margins, mine = DICE[:_MARGINS, None], left[None, :]
    form = ring.manoeuvres[blow.form]
    loss, gain = _gain(ring, blow, form.effect, form.amount), _gain(ring, blow, spec.effect, spec.amount, blow.attacker)
    hurt = loss.worth[margins]
    after = ahead.yielding(mine, theirs, loss.drain[margins] + loss.bonus[margins])
    worths = (odds.hit[:_MARGINS, *cells] * (-hurt + (1 - np.maximum(hurt, 0)) * after)).sum(0)
    worths -= odds.hit[_MARGINS:, *cells].sum(0) * hurt[-1]
    worths += odds.tie[cells] * ahead.yielding(left, theirs)
    won = ahead.holding(mine, theirs, gain.bonus[margins], gain.drain[margins]) + gain.worth[margins] + riposte
    if spec.effect == "yield":
        won = np.maximum(ahead.yielding(mine, theirs), ahead.holding(mine - spec.amount, theirs) - (mine < spec.amount))
    elif spec.effect in ("escape", "break_free"):
        won = won * 0 + _ESCAPE - _CLINCH * (spec.effect == "break_free" and ring.weapon(unit).reach > 1)
    elif len(spec.follow_ups) > 1:
        won = won * _FORM_BY_LOT
    worths += (odds.defended[:_MARGINS, *cells] * won).sum(0) + odds.defended[_MARGINS:, *cells].sum(0) * won[-1]
    worths -= _still_to_come(ring, blow, left) if others > 0 else 0
    best = int(np.round(worths, 9).argmax())
    yield Weighed(float(worths[best]), answer._replace(dice=int(counts[best]), extra=int(extras[best])))


def _feared(ring: Ring, blow: Blow) -> int:
    """Half the dice that a feint could add."""
    pool = ring.shown_pool(blow.attacker)
    feints = (spec for spec in ring.manoeuvres.values() if blow.manoeuvre in spec.declared_as)
    skilled = (spec for spec in feints if spec.proficiency <= ring.builds[blow.attacker].proficiency)
    return max((max(0, pool - spec.cost) // spec.amount // 2 for spec in skilled), default=0)


def _still_to_come(ring: Ring, blow: Blow, left: Any) -> Any:
    """The harm of the other blows that the defender has yet to meet with what it has left."""
    others = [
        each for each in ring.exchange.blows if each.target == blow.target and not each.guard and each is not blow
    ]
    harm, number = left * 0.0, guard_number(ring, blow.target)
    for other in others:
        if ring.manoeuvres[other.form].wound:
            hits = contest(other.target_number, number).hit[:, counted(other.rolls), counted(left // len(others))]
            harm += bite_of(ring, other).worth @ hits
    return harm


class _Side(NamedTuple):
    """One of two blows that are traded."""

    bite: Bite
    rolls: int
    target_number: int
    cover: Guard | None = None  # against it

    def harm(self) -> Any:
        """By the dice that it is left with."""
        return self.bite.worth @ self._margins()

    def ahead_of(self, other: "_Side") -> tuple[float, float]:
        """The harm that it deals and takes if it lands first."""
        chances = self._margins()[:, counted(self.rolls)]
        answered = other.harm()[counted(other.rolls - self.bite.shock)] * (1 - self.bite.worth)
        return float(chances @ self.bite.worth), float(chances @ answered)

    def _margins(self) -> Any:
        if self.cover is None:
            return spreads(self.target_number).T
        odds = contest(self.target_number, self.cover.target_number).hit[:, :, counted(self.cover.dice)].copy()
        odds[0] = 1 - odds.sum(0)
        return odds


def _trade(ring: Ring, mine: Blow, theirs: Blow | None, first: float) -> float:
    own = _Side(bite_of(ring, mine), mine.rolls, mine.target_number, theirs.cover if theirs else None)
    if theirs is None or not ring.manoeuvres[theirs.form].wound:
        return float(own.harm()[counted(mine.rolls)])
    other = _Side(bite_of(ring, theirs), theirs.rolls, theirs.target_number + mine.hindrance, mine.cover)
    (dealt, taken), (taken_later, dealt_later) = own.ahead_of(other), other.ahead_of(own)
    return first * (dealt - _OWN_SKIN * taken) + (1 - first) * (dealt_later - _OWN_SKIN * taken_later)


def _all_out(ring: Ring, unit: str, foe: str) -> Blow | None:
    """The blow that a fighter would strike with its whole pool."""
    pool = ring.fighters[unit].pool
    blows = [replace(blow, dice=max(0, pool - blow.reach_cost)) for blow in plain_blows(ring, unit, foe)]
    return max(blows, key=lambda blow: round(_trade(ring, blow, None, 1), 9), default=None)


def _trades(ahead: Prospects, option: Option, counts: Any) -> Iterator[Weighed]:
    """Blows that are not defended, and whose maker is struck at too."""
    ring, unit, foe = ahead.ring, ahead.unit, ahead.foe
    if not ring.manoeuvres[option.form or option.choice].wound or option.extra in ("second", "aside"):
        return
    theirs = next(iter(order.between(ring, foe, unit)), None) or _all_out(ring, foe, unit)
    aimed = next(_aimed(ring, unit, option, 1))[0]
    for count in counts[-1:].tolist() if option.extra in (None, "damage") else counts.tolist():
        for extra in options.extras_of(ring, unit, option, count)[-1:]:
            answer = aimed._replace(dice=count, extra=extra)
            (mine,) = declaring.blows_of(ring, unit, answer)
            first = buying_chance(ring, unit, foe) if option.buy else first_chance(ring, mine, theirs) if theirs else 1
            left = ring.fighters[unit].pool - answer.price(ring)
            exposed = float(ahead.yielding(left, ring.fighters[foe].pool)) / 2 * option.buy
            yield Weighed(_trade(ring, mine, theirs, first) + exposed, answer)


def _wants_red(ring: Ring, unit: str) -> bool:
    """Against a foe who has begun the fight or shown that it means to attack, only if defending looks worse."""
    footing = ring.footing(unit)
    if not footing.reaches:
        return False
    foe = footing.reaches[0]
    mine, theirs = _all_out(ring, unit, foe), _all_out(ring, foe, unit)
    eager = ring.fighters[foe].stance == "offensive" or (ring.footing(foe).opens and not footing.opens)
    committed = ring.fighters[unit].charge or ring.fighters[unit].stance == "offensive"
    if mine is None or theirs is None or committed or not (eager and can_strike(ring, foe, unit)):
        return True
    pools = [ring.fighters[each].pool for each in (foe, unit)]
    threat = Prospects(ring, unit, foe, False).threat(foe, unit)[0]
    defending = -float(threat[counted(pools[0] // 2), counted(pools[1] // 2)])
    return _trade(ring, mine, theirs, first_chance(ring, mine, theirs)) > defending


def _recovery(ring: Ring, question: Question) -> str:
    unit, first = question.unit, question.options[0].choice
    proficiency = ring.builds[unit].proficiency
    quick = any(
        spec.use == "attack" and "sheathed" in spec.needs and spec.proficiency <= proficiency
        for spec in ring.manoeuvres.values()
    )
    return NONE if quick and "sheathed" in ring.manoeuvres[first].needs and ring.footing(unit).opens else first


def _seize(ring: Ring, question: Question) -> str:
    unit, foe = question.unit, question.step.foe
    ahead, mine, theirs = (
        Prospects(ring, unit, foe, ring.exchange.last),
        ring.fighters[unit].pool,
        ring.fighters[foe].pool,
    )
    return YES if ahead.holding(mine - question.options[0].cost, theirs) > ahead.yielding(mine, theirs) else NO


def _again(ring: Ring, question: Question) -> str:
    unit, foe = question.unit, question.step.foe
    ahead, cell = (
        Prospects(ring, unit, foe, False),
        (counted(ring.fighters[unit].pool), counted(ring.fighters[foe].pool)),
    )
    worth, keeps = ahead.threat(unit, foe)
    at_stake = 2 * ahead.initiative * (1 - keeps[cell]) * ring.bout(unit, foe).initiative
    return YES if worth[cell] > at_stake / 2 else NO


_WORDS = {
    "stance": lambda ring, question: "offensive" if _wants_red(ring, question.unit) else "defensive",
    "colour": lambda ring, question: "red" if _wants_red(ring, question.unit) else "white",
    "recovery": _recovery,
    "buy": lambda ring, question: YES if buying_chance(ring, question.unit, question.step.foe) > _WORTH_BUYING else NO,
    "seize": _seize,
    "again": _again,
}
