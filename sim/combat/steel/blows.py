"""Rolling the blows of an exchange, and what winning does for each kind of effect (S4, S12, S15, S31, S32)."""

from typing import NamedTuple

from sim.combat.steel import wounds
from sim.combat.steel.context import SteelContext
from sim.combat.steel.options import is_parry_or_block
from sim.combat.steel.order import between
from sim.combat.steel.state import Blow, ExchangeStep
from sim.events.steel import BlowResult
from sim.specs.manoeuvres import Manoeuvre


class RolledBlow(NamedTuple):
    """A blow whose dice are rolled, and whose effect is still to be applied."""

    blow: Blow
    successes: int = 0
    botched_evasion: bool = False
    foe_reach: int = 0


def result_of(successes: int, against: int) -> BlowResult:
    return "hit" if successes > against else "tie" if successes == against > 0 else "defended"


def stop_short_rolls(steel: SteelContext, blow: Blow) -> tuple[tuple[int, int], tuple[int, int]]:
    """The dice and target number of the attacker, and of the foe."""
    attacker, foe = steel.builds[blow.attacker], steel.builds[blow.target]
    return (attacker.willpower, foe.perception), (foe.reflex, blow.target_number)


def strike_next(steel: SteelContext) -> bool:
    """Resolve the blows that land first of those left. Returns whether there were any."""
    waiting = [blow for blow in steel.exchange.blows if blow.result is None and not blow.follows]
    if not waiting:
        return False
    first = max(waiting, key=lambda blow: blow.place)
    together = [blow for blow in waiting if blow is first or (blow.contested and blow.place == first.place)]
    for rolled in [_roll(steel, blow) for blow in together]:
        _apply(steel, rolled)
    return True


def settle(steel: SteelContext, unit: str, foe: str) -> None:
    """Decide who holds the initiative next (S12)."""
    mine, theirs = between(steel, unit, foe), between(steel, foe, unit)
    if mine and theirs:
        lead = _score(mine) - _score(theirs)
        if not lead or (mine[0].contested and mine[0].place == theirs[0].place):
            steel.pause(unit, foe)
        else:
            steel.give_initiative(*((unit, foe) if lead > 0 else (foe, unit)))
    elif mine or theirs:
        _settle_one_way(steel, mine or theirs)
    else:
        steel.pause(unit, foe)


def _score(blows: list[Blow]) -> int:
    return sum(blow.margin for blow in blows if blow.result == "hit")


def _settle_one_way(steel: SteelContext, blows: list[Blow]) -> None:
    attacker, defender = blows[0].attacker, blows[0].target
    effects = [steel.manoeuvres[blow.guard.manoeuvre].effect if blow.guard else None for blow in blows]
    if any(blow.result in ("hit", "tie") or blow.aside for blow in blows):
        steel.give_initiative(attacker, defender)
    elif "escape" in effects or "break_free" in effects:
        steel.pause(attacker, defender)
        steel.set_clinch(attacker, defender, False)
        steel.exchange.escaped += ((defender, attacker),) * ("escape" in effects)
    elif set(effects) == {"yield"} and blows[0].result == "defended":
        steel.give_initiative(attacker, defender)
        index = next(index for index, blow in enumerate(steel.exchange.blows) if blow is blows[0])
        steel.state.pending.append(ExchangeStep("seize", defender, attacker, index))
    else:
        steel.give_initiative(defender, attacker)


def _can_be_struck(steel: SteelContext, blow: Blow) -> bool:
    spec, hands = steel.manoeuvres[blow.form], steel.hands(blow.attacker)
    in_hand = spec.unarmed or spec.roll == "block" or blow.weapon in (hands.main, hands.second)
    has_dice = blow.rolls > 0 or spec.effect == "stop_short"
    return in_hand and has_dice and steel.fighters[blow.attacker].able and not steel.fighters[blow.target].out


def _roll(steel: SteelContext, blow: Blow) -> RolledBlow:
    attacker, target, guard = blow.attacker, blow.target, blow.guard
    aside, blow.aside = blow.aside, 0
    if aside:
        pool = steel.shown_pool(attacker)
        steel.note({"event": "pool", "unit": attacker, "pool": pool, "change": -aside, "cause": "aside"})
    if not _can_be_struck(steel, blow):
        _conclude(steel, blow, "cancelled", 0, 0)
        return RolledBlow(blow)
    mine, theirs = (blow.rolls, blow.target_number), guard and (guard.dice + guard.bonus, guard.target_number)
    if steel.manoeuvres[blow.form].effect == "stop_short":
        mine, theirs = stop_short_rolls(steel, blow)
    steel.before_rolling(blow)
    attack = steel.roll(attacker, "attack", *mine)
    defence = steel.roll(target, "defence", *theirs) if theirs and steel.fighters[target].able else None
    against = defence.successes if defence else 0
    _conclude(steel, blow, result_of(attack.successes, against), attack.successes, against)
    if attack.botch and blow.rolls:
        steel.earn(target, attacker, "botch", drain=int(blow.rolls * steel.rules.botched_attack))
    by = steel.manoeuvres[guard.manoeuvre] if guard else None
    if blow.result == "defended" and by and is_parry_or_block(by) and blow.margin <= aside:
        blow.aside = aside
    return RolledBlow(
        blow, attack.successes, bool(by and by.evasion and defence and defence.botch), steel.weapon(target).reach
    )


def _conclude(steel: SteelContext, blow: Blow, result: BlowResult, successes: int, against: int) -> None:
    blow.result, blow.margin = result, abs(successes - against)
    steel.note(
        {
            "event": "blow",
            "unit": blow.attacker,
            "target": blow.target,
            "manoeuvre": blow.manoeuvre,
            "form": blow.form,
            "aim": blow.aim,
            "defence": blow.guard.manoeuvre if blow.guard else None,
            "successes": successes,
            "against": against,
            "result": result,
        }
    )


def _apply(steel: SteelContext, rolled: RolledBlow) -> None:
    blow = rolled.blow
    if blow.result == "hit":
        _land(steel, rolled)
    elif blow.aside:
        spec = steel.manoeuvres[blow.manoeuvre]
        bonus = spec.amount * blow.aside
        steel.earn(blow.attacker, blow.target, blow.manoeuvre, dice=bonus, forms=spec.forms, spent_aim=blow.aim)
    elif blow.result == "defended" and blow.guard and steel.fighters[blow.target].able:
        _win(steel, rolled, blow.guard.manoeuvre, blow.target, blow.attacker)
    _strike_riposte(steel, blow)


def _land(steel: SteelContext, rolled: RolledBlow) -> None:
    blow = rolled.blow
    if steel.manoeuvres[blow.form].wound and (wound := wounds.wound_from(steel, blow, rolled.botched_evasion)):
        wounds.inflict(steel, wound)
        if wound.level and blow.reach != rolled.foe_reach:
            for bout in (
                steel.bout_to_change(blow.attacker, blow.target),
                steel.bout_to_change(blow.target, blow.attacker),
            ):
                bout.close = blow.reach < rolled.foe_reach
    if steel.fighters[blow.target].able:
        _win(steel, rolled, blow.form, blow.attacker, blow.target)


def _strike_riposte(steel: SteelContext, blow: Blow) -> None:
    """Strike the riposte that was declared with the defence against this blow. It keeps its dice if that won."""
    for riposte in steel.exchange.blows:
        is_its_riposte = riposte.follows and blow.guard and blow.guard.manoeuvre == riposte.manoeuvre
        if (
            is_its_riposte
            and riposte.result is None
            and (riposte.attacker, riposte.target) == (blow.target, blow.attacker)
        ):
            master = steel.manoeuvres[riposte.manoeuvre].effect == "master"
            if blow.result == "defended":
                riposte.bonus += blow.margin * master
            elif not (master and blow.result in ("tie", "cancelled")):
                riposte.dice = riposte.bonus = 0
            _apply(steel, _roll(steel, riposte))


def _win(steel: SteelContext, rolled: RolledBlow, name: str, winner: str, loser: str) -> None:
    """The effect of a manoeuvre that has won, whether as an attack or as a defence."""
    spec, blow = steel.manoeuvres[name], rolled.blow
    amount = spec.amount * blow.margin
    match spec.effect:
        case "beat":
            steel.earn(winner, loser, name, drain=amount, barred=blow.aim)
        case "bind":
            steel.earn(winner, loser, name, drain=amount, main_weapon=True)
        case "stop_short":
            steel.earn(winner, loser, name, drain=amount)
        case "disarm" | "trip":
            _unbalance(steel, spec, loser, blow.margin)
        case "throw":
            wounds.fall(steel, loser)
            steel.set_clinch(winner, loser, False)
        case "toss":
            wounds.shock(steel, loser, amount)
        case "grapple":
            steel.set_clinch(winner, loser, True)
            steel.note_mishap(loser, "clinched")
            steel.earn(winner, loser, name, dice=amount)
        case "counter":
            _counter(steel, name, blow, spec.amount * rolled.successes)
        case "expel":
            forms = tuple(form for follow_up in spec.follow_ups for form in follow_up.manoeuvres)
            steel.earn(winner, loser, name, ambush=amount, ambush_with=forms)
        case "open":
            steel.earn(winner, loser, name, dice=amount)
        case "weave":
            steel.earn(winner, loser, name, drain=blow.rolls // spec.amount, inside=True)


def _unbalance(steel: SteelContext, spec: Manoeuvre, unit: str, margin: int) -> None:
    purpose, mishap = ("grip", wounds.drop_weapon) if spec.effect == "disarm" else ("knockdown", wounds.fall)
    if not steel.roll(unit, purpose, steel.builds[unit].knockdown - margin, spec.amount).successes:
        mishap(steel, unit)


def _counter(steel: SteelContext, name: str, blow: Blow, dice: int) -> None:
    follow_ups, form = steel.manoeuvres[name].follow_ups, {}
    if follow_ups:
        chosen = follow_ups[steel.draw(blow.target, "counter", len(follow_ups)) - 1]
        form = {"forms": chosen.manoeuvres, "aim": blow.aim if chosen.same_aim else chosen.aim, "waived": True}
    steel.earn(blow.target, blow.attacker, name, dice=dice, **form)
