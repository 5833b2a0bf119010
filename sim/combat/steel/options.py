"""Which manoeuvres a fighter may declare, and what each costs and rolls (S6, S8, S11, S15, S29-S32)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from sim.combat.steel.context import Hands, SteelContext
from sim.combat.steel.needs import (
    ManoeuvreTry,
    are_needs_met,
    attempt_at,
)
from sim.combat.steel.state import Advantage, Blow
from sim.specs.manoeuvres import Manoeuvre, Means


@dataclass(frozen=True)
class Option:
    """One answer to a question. The player adds the dice, an aim, and for some manoeuvres `extra` dice."""

    choice: str  # a manoeuvre, or a word such as `red` or `none`
    form: str | None = None
    target: str | None = None
    buy: bool = False
    costs: tuple[tuple[str, int], ...] = ()  # paid but not rolled, by reason
    target_number: int = 0
    least: int = 0  # dice to roll
    most: int = 0
    bonus: int = 0
    aims: tuple[str, ...] = ()
    extra: str | None = None  # what the extra dice are: damage, aside, footwork, added, block, parry, attack or second
    weapon: str = ""
    reach: int = 1

    @property
    def cost(self) -> int:
        return sum(amount for _, amount in self.costs)

    def paid(self, reason: str) -> int:
        return dict(self.costs).get(reason, 0)


def means_of(spec: Manoeuvre) -> Means:
    """What a defence is made with."""
    if spec.evasion:
        return "evasion"
    return "weapon" if spec.roll == "parry" else "off_hand" if spec.roll == "block" else "body"


def is_parry_or_block(spec: Manoeuvre) -> bool:
    """Only such a defence sets off a Twitch."""
    return means_of(spec) in ("weapon", "off_hand")


def extras_of(steel: SteelContext, unit: str, option: Option, dice: int) -> list[int]:
    """The amounts of extra dice that may go with this many dice."""
    if option.extra is None:
        return [0]
    spec, spare = steel.manoeuvres[option.choice], steel.fighters[unit].pool - option.cost - dice
    if option.extra == "added":
        return list(range(spare // spec.amount + 1))
    if option.extra == "damage":
        return list(range(min(spare, spec.wound.heft if spec.wound else 0) + 1))
    amounts = range(1, spare + 1)
    if option.extra == "block":
        return [block for block in amounts if min(block, dice) == max(block, dice) // spec.amount]
    return list(amounts)


def price_of(steel: SteelContext, option: Option, dice: int, extra: int) -> int:
    """All that a declaration takes from the pool."""
    return option.cost + dice + extra * (steel.manoeuvres[option.choice].amount if option.extra == "added" else 1)


def attacks(steel: SteelContext, unit: str, foe: str, buy: bool = False) -> list[Option]:
    """Every attack on one foe that the fighter can make and pay for."""
    boon = steel.bout(unit, foe).boon
    found = list(_attacks(steel, unit, foe, buy, boon))
    if boon.forms and not buy:
        fitting = [option for option in found if option.choice in boon.forms]
        fixed = [replace(option, aims=aims) for option in fitting if (aims := _fixed_aims(option, boon))]
        fixed += [option for option in fitting if not option.aims]
        found = fixed or [option for option in found if option.choice in steel.setup.basic_attacks]
    return found


def off_hand_attacks(steel: SteelContext, unit: str, foe: str, manoeuvre: str) -> list[Option]:
    """The second half of a Double Attack. Its dice are the first half's `extra`."""
    hands, spec = steel.hands(unit), steel.manoeuvres[manoeuvre]
    held = replace(hands, main=hands.second or hands.main)
    options = (_attack(steel, unit, foe, manoeuvre, form, held, Advantage(), False) for form in spec.forms)
    return [replace(each, costs=(("reach", each.paid("reach")),), bonus=0) for each in options if each]


def defences(steel: SteelContext, blow: Blow) -> Iterator[Option]:
    """Every defence that the target of a blow can make and pay for."""
    unit, foe = blow.target, blow.attacker
    allowed = set(steel.manoeuvres[blow.manoeuvre].met_by)
    if busy := steel.exchange.busy.get(unit):
        allowed &= set(steel.manoeuvres[busy].met_by)
    for name, spec in steel.setup.manoeuvres_by_use["defence"].items():
        if means_of(spec) in allowed and ("clinch" in spec.needs) == steel.bout(unit, foe).clinched:
            hands = steel.hands(unit, spec.grip)
            attempt = attempt_at(steel, unit, foe, spec, hands, blow)
            if (option := _defence(attempt, name)) is None:
                continue
            if not spec.forms:
                yield option
            elif foe in steel.footing(unit).reaches and not busy and unit not in attackers(steel):
                yield from _with_ripostes(attempt, option)


def feints(steel: SteelContext, blow: Blow) -> Iterator[Option]:
    """Every feint into which a declared blow can be turned."""
    unit, hands = blow.attacker, steel.hands(blow.attacker)
    for name, spec in steel.setup.manoeuvres_by_use["feint"].items():
        attempt = attempt_at(steel, unit, blow.target, spec, hands)
        costs = _listed_costs(attempt, name)
        if blow.manoeuvre not in spec.declared_as or not are_needs_met(attempt):
            continue
        for form in spec.forms:
            number_and_zones = _number_and_zones(attempt, form)
            if number_and_zones and sum(amount for _, amount in costs) <= steel.fighters[unit].pool:
                aims = tuple(aim for aim in number_and_zones[1] if aim != blow.aim)
                yield Option(name, form, blow.target, False, costs, number_and_zones[0], aims=aims, extra="added")


def recoveries(steel: SteelContext, unit: str) -> Iterator[Option]:
    for name, spec in steel.setup.manoeuvres_by_use["recovery"].items():
        hands = steel.hands(unit, spec.grip)
        attempt = attempt_at(steel, unit, "", spec, hands)
        if are_needs_met(attempt) and spec.cost <= steel.fighters[unit].pool:
            yield Option(name, costs=_costs(manoeuvre=spec.cost))


def attackers(steel: SteelContext) -> set[str]:
    """The fighters who have declared a blow in this exchange."""
    return {blow.attacker for blow in steel.exchange.blows}


def stance_terms(steel: SteelContext, unit: str, attacking: bool) -> tuple[int, int]:
    """The cost that its stance adds, and the bonus dice (S8)."""
    fighter, rules = steel.fighters[unit], steel.rules
    stance = "offensive" if fighter.charge else fighter.stance
    if stance == "neutral":
        return 0, 0
    if (stance == "offensive") != attacking:
        return rules.stance_cost, 0
    return 0, rules.stance_dice * (fighter.charge != "failed")


def _costs(**costs: int) -> tuple[tuple[str, int], ...]:
    return tuple((reason, amount) for reason, amount in costs.items() if amount)


def _listed_costs(attempt: ManoeuvreTry, name: str, waived: bool = False) -> tuple[tuple[str, int], ...]:
    steel, spec = attempt.steel, attempt.spec
    cost = 0 if waived else spec.cost_with.get(steel.builds[attempt.unit].weapon or "", spec.cost)
    if spec.repeats == "seen":
        earlier = steel.fighters[attempt.foe].witnessed.count(name)
    else:
        tried = steel.bout(attempt.unit, attempt.foe).repeats if spec.repeats else ()
        earlier = sum(other == name or steel.manoeuvres[other].use == spec.use == "feint" for other in tried)
    return _costs(manoeuvre=cost, repetition=earlier * spec.repeat_cost)


def _target_number(attempt: ManoeuvreTry, spec: Manoeuvre) -> int | None:
    """None if the fighter lacks what the manoeuvre rolls."""
    weapon, hands = attempt.weapon, attempt.hands
    cramped = attempt.steel.footing(attempt.unit).cramped and weapon.reach >= attempt.steel.rules.long_reach
    swing, thrust = None if cramped else weapon.swing, weapon.thrust
    match spec.roll:
        case "swing" | "thrust" | "best":
            strokes = {"swing": [swing], "thrust": [thrust], "best": [swing, thrust]}[spec.roll]
            return min((stroke.target_number for stroke in strokes if stroke), default=None)
        case "parry":
            return weapon.defence
        case "block":
            second = attempt.steel.weapons[hands.second].defence if hands.second else None
            return hands.shield.defence if hands.shield else second
        case _:
            return spec.roll


def _number_and_zones(attempt: ManoeuvreTry, form: str) -> tuple[int, tuple[str, ...]] | None:
    """The target number and the zones of an attack, if it can be made at all."""
    spec = attempt.steel.manoeuvres[form]
    number = _target_number(attempt, spec)
    if number is None or (spec is not attempt.spec and not are_needs_met(attempt._replace(spec=spec))):
        return None
    return number, spec.wound.zones if spec.wound else ()


def _reach_cost(attempt: ManoeuvreTry, reach: int, attacking: bool) -> int:
    steel, bout = attempt.steel, attempt.steel.bout(attempt.unit, attempt.foe)
    gap = reach - steel.weapon(attempt.foe).reach
    if bout.clinched or bout.boon.inside:
        return 0
    return max(0, gap) if bout.close else max(0, -gap) * attacking


def _attacks(steel: SteelContext, unit: str, foe: str, buy: bool, boon: Advantage) -> Iterator[Option]:
    pool = steel.fighters[unit].pool
    for name, spec in steel.setup.manoeuvres_by_use["attack"].items():
        if buy and spec.effect in ("guarded", "master", "stop_short", "double"):
            continue
        hands = steel.hands(unit, spec.grip)
        for form in spec.forms or (name,):
            option = _attack(steel, unit, foe, name, form, hands, boon, buy)
            if option and pool >= option.cost + option.least + _needs_extra(option):
                most = option.least and pool - option.cost - _needs_extra(option)
                fitted = _narrow_to_splits(steel, unit, replace(option, most=most))
                yield from [fitted] if fitted else []


def _needs_extra(option: Option) -> int:
    return option.extra not in (None, "damage", "added")


def _narrow_to_splits(steel: SteelContext, unit: str, option: Option) -> Option | None:
    """Narrow the dice to those that some share of extra dice can go with."""
    if option.extra == "second":
        seconds = off_hand_attacks(steel, unit, option.target or "", option.choice)
        most = option.most - min((second.cost for second in seconds), default=option.most)
        return replace(option, most=most) if most >= option.least else None
    if option.extra != "block":
        return option
    fitting = [dice for dice in range(1, option.most + 1) if extras_of(steel, unit, option, dice)]
    return replace(option, most=fitting[-1]) if fitting else None


_EXTRAS = {"guarded": "block", "master": "parry", "twitch": "aside", "double": "second", "evasive": "footwork"}


def _attack(
    steel: SteelContext, unit: str, foe: str, name: str, form: str, hands: Hands, boon: Advantage, buy: bool
) -> Option | None:
    spec, form_spec, footing = steel.manoeuvres[name], steel.manoeuvres[form], steel.footing(unit)
    attempt = attempt_at(steel, unit, foe, spec, hands)
    waived = boon.waived and name in boon.forms and not buy
    if not are_needs_met(attempt, waived) or (number_and_zones := _number_and_zones(attempt, form)) is None:
        return None
    if spec.forms and spec.roll and _target_number(attempt, spec) is None:
        return None
    number, aims = number_and_zones
    reach = form_spec.reach or max(1, attempt.weapon.reach - form_spec.shortens)
    if steel.bout(unit, foe).clinched and (reach > 1 or not form_spec.reach_share):
        return None
    if boon.main_weapon and form_spec.roll not in ("swing", "thrust", "best"):
        return None
    if spec.effect in ("beat", "disarm"):
        theirs = steel.hands(foe)
        held = {"weapon": theirs.armed, "shield": theirs.shield and spec.effect == "beat"}
        if not (items := tuple(item for item, there in held.items() if there)):
            return None
        aims = items if spec.effect == "beat" else aims
    stance_cost, stance_dice = (0, 0) if spec.ignores_stance else stance_terms(steel, unit, True)
    costs = _listed_costs(attempt, name, waived) + _costs(
        reach=int(_reach_cost(attempt, reach, True) * form_spec.reach_share),
        stance=stance_cost,
        initiative=buy and steel.builds[foe].perception,
    )
    rolls = spec.effect != "stop_short"
    bonus = (stance_dice + boon.dice * (not buy) + footing.dice) * rolls
    extra = _EXTRAS.get(spec.effect or "", "damage" if spec.wound and spec.wound.heft else None)
    shown = form if spec.forms else None
    return Option(name, shown, foe, buy, costs, number, int(rolls), 0, bonus, aims, extra, hands.main, reach)


def _fixed_aims(option: Option, boon: Advantage) -> tuple[str, ...]:
    return tuple(aim for aim in option.aims if aim != boon.spent_aim and boon.aim in (None, aim))


def _defence(attempt: ManoeuvreTry, name: str) -> Option | None:
    steel, spec, hands, blow = attempt.steel, attempt.spec, attempt.hands, attempt.against
    assert blow is not None
    number, means = _target_number(attempt, spec), means_of(spec)
    item = {"weapon": "weapon", "off_hand": "shield" if hands.shield else None}.get(means)
    if (
        number is None
        or not are_needs_met(attempt)
        or (item and item == steel.bout(attempt.foe, attempt.unit).boon.barred)
    ):
        return None
    if means == "weapon" and not (hands.armed or steel.manoeuvres[blow.form].unarmed):
        return None
    if spec.effect == "disarm" and not steel.hands(attempt.foe).armed:
        return None
    reach = steel.weapons[hands.second].reach if means == "off_hand" and hands.second else attempt.weapon.reach
    by_weapon = means == "weapon" or (means == "off_hand" and not hands.shield)
    stance_cost, bonus = (0, 0) if spec.ignores_stance else stance_terms(steel, attempt.unit, False)
    costs = _listed_costs(attempt, name) + _costs(
        reach=by_weapon * _reach_cost(attempt, reach, False), stance=stance_cost
    )
    most = steel.fighters[attempt.unit].pool - sum(amount for _, amount in costs)
    return Option(name, None, attempt.foe, False, costs, number, 1, most, bonus) if most >= 1 else None


def _with_ripostes(attempt: ManoeuvreTry, option: Option) -> Iterator[Option]:
    """A defence that shares its dice with an attack, which pays its own reach cost."""
    reach = attempt.weapon.reach
    costs = _costs(**dict(option.costs) | {"reach": _reach_cost(attempt, reach, True)})
    most = attempt.steel.fighters[attempt.unit].pool - sum(amount for _, amount in costs) - 1
    for form in attempt.spec.forms:
        if most >= 1 and (number_and_zones := _number_and_zones(attempt, form)):
            riposte = replace(
                option, form=form, aims=number_and_zones[1], extra="attack", weapon=attempt.hands.main, reach=reach
            )
            yield replace(riposte, costs=costs, most=most)


def target_number_of(steel: SteelContext, unit: str, manoeuvre: str) -> int:
    """The target number of a manoeuvre's own `roll`, for the other half of one that shares its dice."""
    hands = steel.hands(unit)
    attempt = attempt_at(steel, unit, "", steel.manoeuvres[manoeuvre], hands)
    return _target_number(attempt, attempt.spec) or 0
