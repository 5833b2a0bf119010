"""Which manoeuvres a fighter may declare, and what each costs and rolls (S6, S8, S11, S15, S29-S32)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from sim.combat.steel.context import Hands, SteelContext
from sim.combat.steel.state import Blow, Boon
from sim.specs.manoeuvres import Manoeuvre, Means
from sim.specs.steel import SteelWeapon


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


class Scene(NamedTuple):
    """What a manoeuvre's needs are judged on."""

    steel: SteelContext
    unit: str
    foe: str
    spec: Manoeuvre
    hands: Hands
    weapon: SteelWeapon
    against: Blow | None


def _harms(weapon: SteelWeapon, stroke: str, harm: str) -> bool:
    return (way := getattr(weapon, stroke)) is not None and way.harm == harm


def _motion(scene: Scene) -> str | None:
    zone = scene.steel.content.hit_zones.get((scene.against and scene.against.aim) or "")
    return zone.motion if zone else None


def _is_light(scene: Scene) -> bool:
    light = scene.against is not None and scene.against.rolls <= scene.spec.light
    return _motion(scene) == "thrust" or (_motion(scene) == "swing" and light)


def _is_unpressed(scene: Scene) -> bool:
    steel, unit = scene.steel, scene.unit
    pressing = (foe for foe in steel.footing(unit).foes if unit in steel.footing(foe).reaches)
    return not any(steel.bout(foe, unit).initiative for foe in pressing)


def _own_weapon(scene: Scene) -> SteelWeapon:
    return scene.steel.weapons[scene.steel.builds[scene.unit].weapon or scene.hands.main]


def _grip(scene: Scene) -> str:
    return scene.steel.fighters[scene.unit].grip


NEEDS: dict[str, Callable[[Scene], object]] = {
    "cutting_swing": lambda s: _harms(s.weapon, "swing", "cutting"),
    "blunt_swing": lambda s: _harms(s.weapon, "swing", "blunt"),
    "piercing_thrust": lambda s: _harms(s.weapon, "thrust", "piercing"),
    "weapon": lambda s: s.hands.armed,
    "blade": lambda s: s.weapon.blade,
    "hook": lambda s: s.weapon.hook,
    "two_weapons": lambda s: s.hands.armed and s.hands.second,
    "free_hand": lambda s: s.hands.free,
    "half_swordable": lambda s: _grip(s) == "full" and _own_weapon(s).half_sword,
    "half_sword": lambda s: _grip(s) == "half",
    "metal_gloves": lambda s: "gloves" in s.steel.builds[s.unit].metal,
    "sheathed": lambda s: _grip(s) == "sheathed" and s.steel.hands(s.unit).free and s.hands.armed,
    "dropped": lambda s: _grip(s) == "dropped" and s.hands.armed,
    "standing": lambda s: not s.steel.fighters[s.unit].prone,
    "prone": lambda s: s.steel.fighters[s.unit].prone and not s.steel.suffers(s.unit, "cripples"),
    "unpressed": _is_unpressed,
    "opening": lambda s: (s.unit, s.foe) in s.steel.exchange.fresh,
    "red_against_red": lambda s: is_red_against_red(s.steel, s.unit, s.foe),
    "room": lambda s: s.steel.footing(s.unit).room,
    "way_out": lambda s: s.foe in s.steel.footing(s.unit).ways_out,
    "rested": lambda s: not s.steel.fighters[s.unit].attacked,
    "loose_object": lambda s: s.steel.footing(s.unit).sand or s.steel.builds[s.unit].loose_objects,
    "clinch": lambda s: s.steel.bout(s.unit, s.foe).clinched,
    "against_swing": lambda s: _motion(s) == "swing",
    "against_light": _is_light,
}


def is_red_against_red(steel: SteelContext, unit: str, foe: str) -> bool:
    colours = steel.exchange.colours
    return steel.is_paused(unit, foe) and colours.get(unit) == colours.get(foe) == "red"


def means_of(spec: Manoeuvre) -> Means:
    """What a defence is made with."""
    if spec.evasion:
        return "evasion"
    return "weapon" if spec.roll == "parry" else "off_hand" if spec.roll == "block" else "body"


def meets_the_blade(spec: Manoeuvre) -> bool:
    """Whether a defence is a parry or a block, which is what a Twitch needs."""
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
    options = (_attack(steel, unit, foe, manoeuvre, form, held, Boon(), False) for form in spec.forms)
    return [replace(each, costs=(("reach", each.paid("reach")),), bonus=0) for each in options if each]


def defences(steel: SteelContext, blow: Blow) -> Iterator[Option]:
    unit, foe = blow.target, blow.attacker
    allowed = set(steel.manoeuvres[blow.manoeuvre].met_by)
    if busy := steel.exchange.busy.get(unit):
        allowed &= set(steel.manoeuvres[busy].met_by)
    for name, spec in _of_use(steel, "defence"):
        if means_of(spec) in allowed and ("clinch" in spec.needs) == steel.bout(unit, foe).clinched:
            hands = steel.hands(unit, spec.grip)
            scene = Scene(steel, unit, foe, spec, hands, steel.weapons[hands.main], blow)
            if (option := _defence(scene, name)) is None:
                continue
            if not spec.forms:
                yield option
            elif foe in steel.footing(unit).reaches and not busy and unit not in attackers(steel):
                yield from _with_ripostes(scene, option)


def feints(steel: SteelContext, blow: Blow) -> Iterator[Option]:
    unit, hands = blow.attacker, steel.hands(blow.attacker)
    for name, spec in _of_use(steel, "feint"):
        scene = Scene(steel, unit, blow.target, spec, hands, steel.weapons[hands.main], None)
        costs = _listed_costs(scene, name)
        if blow.manoeuvre not in spec.declared_as or not _is_met(scene):
            continue
        for form in spec.forms:
            delivery = _delivery(scene, form)
            if delivery and sum(amount for _, amount in costs) <= steel.fighters[unit].pool:
                aims = tuple(aim for aim in delivery[1] if aim != blow.aim)
                yield Option(name, form, blow.target, False, costs, delivery[0], aims=aims, extra="added")


def recoveries(steel: SteelContext, unit: str) -> Iterator[Option]:
    for name, spec in _of_use(steel, "recovery"):
        hands = steel.hands(unit, spec.grip)
        scene = Scene(steel, unit, "", spec, hands, steel.weapons[hands.main], None)
        if _is_met(scene) and spec.cost <= steel.fighters[unit].pool:
            yield Option(name, costs=_stated(manoeuvre=spec.cost))


def attackers(steel: SteelContext) -> set[str]:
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


def _of_use(steel: SteelContext, use: str) -> list[tuple[str, Manoeuvre]]:
    memo = steel.setup.memo
    if ("use", use) not in memo:
        memo["use", use] = [(name, spec) for name, spec in steel.manoeuvres.items() if spec.use == use]
    listed: list[tuple[str, Manoeuvre]] = memo["use", use]
    return listed


def _stated(**costs: int) -> tuple[tuple[str, int], ...]:
    return tuple((reason, amount) for reason, amount in costs.items() if amount)


def _is_met(scene: Scene, waived: bool = False) -> bool:
    skilled = waived or scene.steel.builds[scene.unit].proficiency >= scene.spec.proficiency
    return skilled and all(NEEDS[need](scene) for need in scene.spec.needs)


def _listed_costs(scene: Scene, name: str, waived: bool = False) -> tuple[tuple[str, int], ...]:
    steel, spec = scene.steel, scene.spec
    cost = 0 if waived else spec.cost_with.get(steel.builds[scene.unit].weapon or "", spec.cost)
    if spec.repeats == "seen":
        earlier = steel.fighters[scene.foe].witnessed.count(name)
    else:
        tried = steel.bout(scene.unit, scene.foe).repeats if spec.repeats else ()
        earlier = sum(other == name or steel.manoeuvres[other].use == spec.use == "feint" for other in tried)
    return _stated(manoeuvre=cost, repetition=earlier * spec.repeat_cost)


def _target_number(scene: Scene, spec: Manoeuvre) -> int | None:
    """None if the fighter lacks what the manoeuvre rolls."""
    weapon, hands = scene.weapon, scene.hands
    cramped = scene.steel.footing(scene.unit).cramped and weapon.reach >= scene.steel.rules.long_reach
    swing, thrust = None if cramped else weapon.swing, weapon.thrust
    match spec.roll:
        case "swing" | "thrust" | "best":
            strokes = {"swing": [swing], "thrust": [thrust], "best": [swing, thrust]}[spec.roll]
            return min((stroke.target_number for stroke in strokes if stroke), default=None)
        case "parry":
            return weapon.defence
        case "block":
            second = scene.steel.weapons[hands.second].defence if hands.second else None
            return hands.shield.defence if hands.shield else second
        case _:
            return spec.roll


def _delivery(scene: Scene, form: str) -> tuple[int, tuple[str, ...]] | None:
    """The target number and the zones of an attack, if it can be made at all."""
    spec = scene.steel.manoeuvres[form]
    number = _target_number(scene, spec)
    if number is None or (spec is not scene.spec and not _is_met(scene._replace(spec=spec))):
        return None
    return number, spec.wound.zones if spec.wound else ()


def _reach_cost(scene: Scene, reach: int, attacking: bool) -> int:
    steel, bout = scene.steel, scene.steel.bout(scene.unit, scene.foe)
    gap = reach - steel.weapon(scene.foe).reach
    if bout.clinched or bout.boon.inside:
        return 0
    return max(0, gap) if bout.close else max(0, -gap) * attacking


def _attacks(steel: SteelContext, unit: str, foe: str, buy: bool, boon: Boon) -> Iterator[Option]:
    pool = steel.fighters[unit].pool
    for name, spec in _of_use(steel, "attack"):
        if buy and spec.effect in ("guarded", "master", "stop_short", "double"):
            continue
        hands = steel.hands(unit, spec.grip)
        for form in spec.forms or (name,):
            option = _attack(steel, unit, foe, name, form, hands, boon, buy)
            if option and pool >= option.cost + option.least + _needs_extra(option):
                most = option.least and pool - option.cost - _needs_extra(option)
                fitted = _fit_split(steel, unit, replace(option, most=most))
                yield from [fitted] if fitted else []


def _needs_extra(option: Option) -> int:
    return option.extra not in (None, "damage", "added")


def _fit_split(steel: SteelContext, unit: str, option: Option) -> Option | None:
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
    steel: SteelContext, unit: str, foe: str, name: str, form: str, hands: Hands, boon: Boon, buy: bool
) -> Option | None:
    spec, delivered, footing = steel.manoeuvres[name], steel.manoeuvres[form], steel.footing(unit)
    scene = Scene(steel, unit, foe, spec, hands, steel.weapons[hands.main], None)
    waived = boon.waived and name in boon.forms and not buy
    if not _is_met(scene, waived) or (delivery := _delivery(scene, form)) is None:
        return None
    if spec.forms and spec.roll and _target_number(scene, spec) is None:
        return None
    number, aims = delivery
    reach = delivered.reach or max(1, scene.weapon.reach - delivered.shortens)
    if steel.bout(unit, foe).clinched and (reach > 1 or not delivered.reach_share):
        return None
    if boon.main_weapon and delivered.roll not in ("swing", "thrust", "best"):
        return None
    if spec.effect in ("beat", "disarm"):
        theirs = steel.hands(foe)
        held = {"weapon": theirs.armed, "shield": theirs.shield and spec.effect == "beat"}
        if not (items := tuple(item for item, there in held.items() if there)):
            return None
        aims = items if spec.effect == "beat" else aims
    stance_cost, stance_dice = (0, 0) if spec.ignores_stance else stance_terms(steel, unit, True)
    costs = _listed_costs(scene, name, waived) + _stated(
        reach=int(_reach_cost(scene, reach, True) * delivered.reach_share),
        stance=stance_cost,
        initiative=buy and steel.builds[foe].perception,
    )
    rolls = spec.effect != "stop_short"
    bonus = (stance_dice + boon.dice * (not buy) + footing.dice) * rolls
    extra = _EXTRAS.get(spec.effect or "", "damage" if spec.wound and spec.wound.heft else None)
    shown = form if spec.forms else None
    return Option(name, shown, foe, buy, costs, number, int(rolls), 0, bonus, aims, extra, hands.main, reach)


def _fixed_aims(option: Option, boon: Boon) -> tuple[str, ...]:
    return tuple(aim for aim in option.aims if aim != boon.spent_aim and boon.aim in (None, aim))


def _defence(scene: Scene, name: str) -> Option | None:
    steel, spec, hands, blow = scene.steel, scene.spec, scene.hands, scene.against
    assert blow is not None
    number, means = _target_number(scene, spec), means_of(spec)
    item = {"weapon": "weapon", "off_hand": "shield" if hands.shield else None}.get(means)
    if number is None or not _is_met(scene) or (item and item == steel.bout(scene.foe, scene.unit).boon.barred):
        return None
    if means == "weapon" and not (hands.armed or steel.manoeuvres[blow.form].unarmed):
        return None
    if spec.effect == "disarm" and not steel.hands(scene.foe).armed:
        return None
    reach = steel.weapons[hands.second].reach if means == "off_hand" and hands.second else scene.weapon.reach
    by_weapon = means == "weapon" or (means == "off_hand" and not hands.shield)
    stance_cost, bonus = (0, 0) if spec.ignores_stance else stance_terms(steel, scene.unit, False)
    costs = _listed_costs(scene, name) + _stated(reach=by_weapon * _reach_cost(scene, reach, False), stance=stance_cost)
    most = steel.fighters[scene.unit].pool - sum(amount for _, amount in costs)
    return Option(name, None, scene.foe, False, costs, number, 1, most, bonus) if most >= 1 else None


def _with_ripostes(scene: Scene, option: Option) -> Iterator[Option]:
    """A defence that shares its dice with an attack, which pays its own reach cost."""
    reach = scene.weapon.reach
    costs = _stated(**dict(option.costs) | {"reach": _reach_cost(scene, reach, True)})
    most = scene.steel.fighters[scene.unit].pool - sum(amount for _, amount in costs) - 1
    for form in scene.spec.forms:
        if most >= 1 and (delivery := _delivery(scene, form)):
            riposte = replace(option, form=form, aims=delivery[1], extra="attack", weapon=scene.hands.main, reach=reach)
            yield replace(riposte, costs=costs, most=most)


def number_of(steel: SteelContext, unit: str, manoeuvre: str) -> int:
    """The target number of a manoeuvre's own `roll`, for the other half of one that shares its dice."""
    hands = steel.hands(unit)
    scene = Scene(steel, unit, "", steel.manoeuvres[manoeuvre], hands, steel.weapons[hands.main], None)
    return _target_number(scene, scene.spec) or 0
