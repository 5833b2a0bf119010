"""Carrying out an answer: paying for it, and putting what was declared into the exchange (S6, S17, S18)."""

import math
from dataclasses import replace

from sim.combat.steel import options, order, wounds
from sim.combat.steel.context import SteelContext
from sim.combat.steel.options import Option
from sim.combat.steel.questions import NONE, YES, Answer, Question, blow_at
from sim.combat.steel.state import Blow, ExchangeStep, Guard
from sim.events.steel import DeclareEvent, SecondAttack


def declare(steel: SteelContext, question: Question, answer: Answer) -> None:
    """Take the question off the stack, and act on its answer."""
    step, option, fighter = steel.state.pending.pop(), answer.option, steel.fighters[question.unit]
    fighter.pool -= answer.price(steel)
    if spec := steel.manoeuvres.get(option.choice) if step.kind in ("attack", "defence", "feint") else None:
        _add_to_exchange(steel, step, answer)
        fighter.grip = spec.grip or fighter.grip
    if question.is_open or step.kind == "terrain":
        _log(steel, step, answer)
    if spec and option.target:
        _drain_if_followed_up(steel, step, option)
    elif option.choice != NONE:
        _act_on(steel, step, answer)


def blows_of(steel: SteelContext, unit: str, answer: Answer) -> list[Blow]:
    """The attacks in an answer. Nothing changes."""
    option, extra = answer.option, answer.extra
    spec = steel.manoeuvres[option.choice]
    if spec.use == "defence" and not spec.forms:
        return []
    blow = _blow(steel, unit, option, answer.dice, answer.aim)
    match option.extra:
        case "damage":
            blow.damage += extra
        case "aside":
            blow.aside = extra
        case "footwork":
            blow.hindrance, blow.target_number = extra, blow.target_number + math.ceil(extra / spec.amount)
        case "block" | "parry":
            blow.cover = Guard(option.choice, options.target_number_of(steel, unit, option.choice), extra)
        case "attack":
            blow.dice, blow.bonus, blow.follows = extra, 0, True
            blow.target_number = options.target_number_of(steel, unit, blow.form)
    return [blow, _blow(steel, unit, answer.second, extra, answer.second_aim)] if answer.second else [blow]


def guard_of(answer: Answer) -> Guard:
    """The defence in an answer."""
    option = answer.option
    return Guard(option.choice, option.target_number, answer.dice, option.bonus, stance_dice=option.bonus)


def feinted(steel: SteelContext, blow: Blow, answer: Answer) -> Blow:
    """The blow as a feint leaves it. Damage that was paid for is lost."""
    option = answer.option
    changed = replace(blow, manoeuvre=option.choice, form=option.form or blow.form, aim=answer.aim)
    changed.target_number, changed.dice = option.target_number, blow.dice + answer.extra
    changed.damage = steel.footing(blow.attacker).damage
    return changed


def _blow(steel: SteelContext, unit: str, option: Option, dice: int, aim: str | None) -> Blow:
    names = (option.target or "", option.choice, option.form or option.choice, option.weapon)
    blow = Blow(unit, *names, option.target_number, dice, aim, option.bonus, steel.footing(unit).damage, option.reach)
    blow.reach_cost, blow.bought = option.paid("reach"), option.buy
    return blow


def _add_to_exchange(steel: SteelContext, step: ExchangeStep, answer: Answer) -> None:
    unit, option, blows = step.unit, answer.option, steel.exchange.blows
    spec = steel.manoeuvres[option.choice]
    if step.kind == "feint":
        blows[step.blow] = feinted(steel, blow_at(steel, step), answer)
    else:
        if spec.use == "defence":
            blow_at(steel, step).guard = guard_of(answer)
        blows += blows_of(steel, unit, answer)
    if spec.repeats == "seen":
        for other in steel.in_order():
            if steel.builds[other].side != steel.builds[unit].side:
                steel.fighters[other].witnessed += (option.choice,)
    elif spec.repeats:
        steel.bout_to_change(unit, option.target or "").repeats += (option.choice,)


def _log(steel: SteelContext, step: ExchangeStep, answer: Answer) -> None:
    """A colour is the fighter's own secret, and the dice that a Twitch holds back are left out."""
    option, second = answer.option, None
    if other := answer.second:
        second = SecondAttack(form=other.form, target=other.target, aim=answer.second_aim, cost=other.cost)
    event: DeclareEvent = {
        "event": "declare",
        "unit": step.unit,
        "question": step.kind,
        "choice": option.choice,
        "form": option.form,
        "target": option.target or step.foe or None,
        "buy": option.buy,
        "dice": answer.dice,
        "bonus": option.bonus,
        "costs": dict(option.costs),
        "aim": answer.aim,
        "extra": 0 if option.extra == "aside" else answer.extra,
        "extra_use": option.extra,
        "second": second,
        "pool": steel.shown_pool(step.unit),
    }
    steel.note(event, secret=step.kind == "colour")


def _drain_if_followed_up(steel: SteelContext, step: ExchangeStep, option: Option) -> None:
    """Take the dice that the foe loses only if the attack is one of those that an advantage names."""
    foe = option.target or ""
    boon = steel.bout(step.unit, foe).boon
    if step.kind == "attack" and (option.form or option.choice) in boon.ambush_with:
        steel.set_pool(foe, steel.fighters[foe].pool - boon.ambush, "drain")


def _act_on(steel: SteelContext, step: ExchangeStep, answer: Answer) -> None:
    unit, option = step.unit, answer.option
    match step.kind, option.choice:
        case "terrain", _:
            keep_footing(steel, unit, answer.dice, option.target_number)
        case "slip", _:
            _slip(steel, unit, answer)
        case "stance", "offensive" | "neutral" | "defensive" as stance:
            steel.fighters[unit].stance = stance
        case "recovery", recovery:
            steel.exchange.busy[unit] = recovery
        case "colour", "red" | "white" as colour:
            steel.exchange.colours[unit] = colour
        case "buy", choice if choice == YES:
            order.buy(steel, unit, step.foe)
        case "seize", choice if choice == YES:
            steel.give_initiative(unit, step.foe)
        case "again", choice if choice == YES:
            steel.state.pending.append(ExchangeStep("second", unit, step.foe))


def keep_footing(steel: SteelContext, unit: str, dice: int, target_number: int) -> None:
    """A terrain roll (S17)."""
    roll = steel.roll(unit, "terrain", dice, target_number)
    if roll.botch:
        steel.set_pool(unit, 0, "stumble")
        wounds.fall(steel, unit)
    elif not roll.successes:
        steel.halve(unit, "stumble")


def _slip(steel: SteelContext, unit: str, answer: Answer) -> None:
    roll, footings = steel.roll(unit, "slip", answer.dice, answer.option.target_number), steel.exchange.footings
    if roll.botch:
        steel.halve(unit, "stumble")
    if roll.successes:
        for foe in set(footings[unit].foes) - {answer.option.target}:
            for one, other in ((unit, foe), (foe, unit)):
                footings[one] = replace(footings[one], foes=tuple(each for each in footings[one].foes if each != other))
