"""Choosing an answer: by the odds, within whatever the fighter prefers (S35).

Each manoeuvre is weighed with every number of dice against the foe's best reply, over this exchange and the next.
"""

import numpy as np

from sim.combat.steel import options
from sim.combat.steel.choosing.attacks import expected_guard, weigh_attacks, weigh_feints
from sim.combat.steel.choosing.defences import weigh_defences
from sim.combat.steel.choosing.trades import wants_red, weigh_trades
from sim.combat.steel.choosing.weighing import Weighed, rank, with_second
from sim.combat.steel.context import SteelContext
from sim.combat.steel.odds import buying_chance
from sim.combat.steel.options import Option
from sim.combat.steel.prospects import Prospects, dice_index
from sim.combat.steel.questions import NO, NONE, YES, Answer, Question, blow_at
from sim.combat.steel.state import FighterPreferences

__all__ = ["choose", "expected_guard", "weigh"]

_SLIP_DICE, _SLIP_FROM = 3, 7  # the dice to spend on slipping away, and the least pool that can spare them
_LEAST_BUYING_CHANCE = 0.2


def choose(steel: SteelContext, question: Question, habit: FighterPreferences) -> Answer:
    """The answer of a fighter who has these preferences."""
    kind = question.kind
    if kind in ("attack", "defence"):
        preferred = habit.attack if kind == "attack" else habit.defence
        fitting = [option for option in question.options if option.choice == preferred and not option.buy]
        return _best(steel, question, fitting or list(question.options), habit.share)
    if kind == "feint":
        return _answer_named(question, NONE) if habit.attack else max(weigh_feints(steel, question), key=rank).answer
    if kind == "terrain":
        return Answer(question.options[0], min(steel.rules.terrain_dice, question.options[0].most))
    if kind == "slip":
        worth_it = steel.fighters[question.unit].pool >= _SLIP_FROM
        return Answer(question.options[1], _SLIP_DICE) if worth_it else _answer_named(question, NONE)
    return _answer_named(question, _CHOICE_BY_QUESTION[kind](steel, question))


def weigh(steel: SteelContext, question: Question, option: Option) -> Answer:
    """The best dice and aim for one option."""
    if option.target and question.kind in ("attack", "defence"):
        return _best(steel, question, [option], None)
    if option.form:
        return max((each for each in weigh_feints(steel, question) if each.answer.option == option), key=rank).answer
    usual = {"terrain": steel.rules.terrain_dice, "slip": _SLIP_DICE}.get(question.kind, 0)
    return Answer(option, min(usual, option.most))


def _answer_named(question: Question, word: str) -> Answer:
    return Answer(next((option for option in question.options if option.choice == word), question.options[0]))


def _best(steel: SteelContext, question: Question, among: list[Option], share: float | None) -> Answer:
    unit, pool = question.unit, steel.fighters[question.unit].pool
    by_foe: dict[str, Prospects] = {}
    weighed: list[Weighed] = []
    for option in among:
        if not option.target:
            continue
        prospects = by_foe.setdefault(option.target, Prospects(steel, unit, option.target, steel.exchange.last))
        counts = np.arange(option.least, option.most + 1)
        if share is not None:
            wanted = pool if steel.exchange.last else round(pool * share)
            counts = np.array([min(max(wanted - option.cost, option.least), option.most)])
        if option.buy or (question.kind == "attack" and steel.is_red_against_red(unit, option.target)):
            weighed += weigh_trades(prospects, option, counts)
        elif question.kind == "attack":
            weighed += weigh_attacks(prospects, option, counts)
        else:
            weighed += weigh_defences(prospects, blow_at(steel, question.step), option, counts)
    if weighed:
        return max(weighed, key=rank).answer
    return _simplest(steel, unit, among[-1])


def _simplest(steel: SteelContext, unit: str, option: Option) -> Answer:
    """An answer for an option that has no use here."""
    count = next(
        count for count in range(option.least, option.most + 1) if options.extras_of(steel, unit, option, count)
    )
    answer = Answer(option, count, next(iter(option.aims), None), options.extras_of(steel, unit, option, count)[0])
    return with_second(steel, unit, answer) if option.extra == "second" else answer


def _recovery(steel: SteelContext, question: Question) -> str:
    unit, first = question.unit, question.options[0].choice
    proficiency = steel.builds[unit].proficiency
    quick = any(
        spec.use == "attack" and "sheathed" in spec.needs and spec.proficiency <= proficiency
        for spec in steel.manoeuvres.values()
    )
    return NONE if quick and "sheathed" in steel.manoeuvres[first].needs and steel.footing(unit).opens else first


def _seize(steel: SteelContext, question: Question) -> str:
    unit, foe = question.unit, question.step.foe
    prospects, mine, theirs = (
        Prospects(steel, unit, foe, steel.exchange.last),
        steel.fighters[unit].pool,
        steel.fighters[foe].pool,
    )
    return YES if prospects.holding(mine - question.options[0].cost, theirs) > prospects.yielding(mine, theirs) else NO


def _again(steel: SteelContext, question: Question) -> str:
    unit, foe = question.unit, question.step.foe
    prospects, cell = (
        Prospects(steel, unit, foe, False),
        (dice_index(steel.fighters[unit].pool), dice_index(steel.fighters[foe].pool)),
    )
    worth, keeps = prospects.threat(unit, foe)
    at_stake = 2 * prospects.initiative * (1 - keeps[cell]) * steel.bout(unit, foe).initiative
    return YES if worth[cell] > at_stake / 2 else NO


_CHOICE_BY_QUESTION = {
    "stance": lambda steel, question: "offensive" if wants_red(steel, question.unit) else "defensive",
    "colour": lambda steel, question: "red" if wants_red(steel, question.unit) else "white",
    "recovery": _recovery,
    "buy": lambda steel, question: (
        YES if buying_chance(steel, question.unit, question.step.foe) > _LEAST_BUYING_CHANCE else NO
    ),
    "seize": _seize,
    "again": _again,
}
