"""What a position between two fighters is worth, from the exact odds of the dice. Ending the fight is worth 1."""

from functools import cached_property, lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from sim.combat.steel import dice, wounds
from sim.combat.steel.context import SteelContext
from sim.combat.steel.state import Blow, Wound
from sim.specs.steel import Harm

Table = Any  # a numpy array, or a number that stands for one

MOST_DICE = 32  # more count as this many
DICE = np.arange(MOST_DICE + 1)
DISARMED, FLOORED = 0.35, 0.3  # the worth of making a foe drop its weapon, and of knocking it down

_PAIN = 1.2  # for losing the whole pool to it
_BLEEDING = 0.4  # for a bleeding roll that always fails
_PER_LEVEL = 0.02
_MOST_FOR_A_WOUND = 0.8
_FULL_WORTH_POOL = 6  # wounding a foe who has fewer dice is worth less
_USUAL_MARGINS = np.array([0.3, 0.27, 0.2, 0.13, 0.1])  # for choosing a zone before the dice are chosen
_LEAST_INITIATIVE = 0.02
_NEXT_ROUND = 0.45  # its weight, against this round's
_EVASION = 7  # the target number of a fighter with nothing else to defend with


class HitEffect(NamedTuple):
    """What a hit does, by margin."""

    worth: Table
    shock: Table


class Contest(NamedTuple):
    """Chances by [margin, attacker's dice, defender's dice]. A defence may win by 0, if neither scores."""

    hit: Table
    tie: Table
    defended: Table


@lru_cache(maxsize=64)
def spreads(target_number: int) -> Table:
    """The chance of each result of a roll, by [dice, successes]."""
    return np.array([[*dice.spread(count, target_number), *[0.0] * (MOST_DICE - count)] for count in DICE.tolist()])


@lru_cache(maxsize=64)
def contest(attack_number: int, defence_number: int) -> Contest:
    mine, theirs, size = spreads(attack_number), spreads(defence_number), MOST_DICE + 1
    hit = np.array([mine[:, margin:] @ theirs[:, : size - margin].T for margin in range(size)])
    defended = np.array([mine[:, : size - margin] @ theirs[:, margin:].T for margin in range(size)])
    defended[0] = np.outer(mine[:, 0], theirs[:, 0])
    tie = hit[0] - defended[0]
    hit[0] = 0
    return Contest(hit, tie, defended)


def dice_index(count: Any) -> Any:
    """Dice as an index into the tables."""
    return np.minimum(np.maximum(count, 0), MOST_DICE)


def wound_state(steel: SteelContext, unit: str) -> tuple[object, ...]:
    """All about a fighter that the worth of wounding it depends on, as a key for the cache."""
    fighter, exchange = steel.fighters[unit], steel.state.exchange
    added = exchange.footings[unit].armour if exchange and unit in exchange.footings else 0
    return unit, frozenset(fighter.wounds.items()), fighter.bled, fighter.able, fighter.grip, added


def wound_worth(steel: SteelContext, unit: str, region: str, level: int, harm: Harm) -> tuple[float, int]:
    """The worth of giving a wound, and its Shock."""
    cell, fighter, build = (
        wounds.severity_of(steel, unit, region, level, harm),
        steel.fighters[unit],
        steel.builds[unit],
    )
    if cell.effect == "out" or not level:
        return float(bool(level)), 0
    old, left = fighter.wounds.get(region, Wound()), max(0, build.pool - fighter.pain) * fighter.able
    worth = _PAIN * min(max(0, cell.pain - old.pain), left) / max(1, left)
    if wounds.stuns(steel, region, level, harm):
        worth += 1 - dice.pass_chance(wounds.knockout_dice(steel, unit, level), steel.rules.knockout_number)
    if cell.effect in ("drops_weapon", "maims"):
        worth += DISARMED * steel.hands(unit).armed
    elif cell.effect:
        worth += FLOORED / 2
    worth *= min(1, left / _FULL_WORTH_POOL)  # there is little to take from one who can hardly fight
    if (more := cell.blood_loss - old.blood_loss) > 0:
        before = dice.pass_chance(build.endurance, fighter.blood_loss) if fighter.blood_loss else 1
        worth += _BLEEDING * (before - dice.pass_chance(build.endurance, fighter.blood_loss + more))
    return min(worth + _PER_LEVEL * level, _MOST_FOR_A_WOUND), cell.shock


def hit_effect(steel: SteelContext, blow: Blow) -> HitEffect:
    key = ("hit", blow.attacker, blow.form, blow.weapon, blow.aim, blow.damage, wound_state(steel, blow.target))
    return steel.cached(key, lambda: _hit_effect(steel, blow))


def best_aim(steel: SteelContext, blow: Blow, aims: tuple[str, ...], lead: int = 0) -> str | None:
    """The zone at which a wounding blow is worth most, if its margin is likely to be wider by `lead`."""

    def expected_worth(aim: str) -> float:
        aimed = Blow(blow.attacker, blow.target, blow.form, blow.form, blow.weapon, 0, 0, aim, damage=blow.damage)
        return round(float(hit_effect(steel, aimed).worth[lead + 1 :][: len(_USUAL_MARGINS)] @ _USUAL_MARGINS), 9)

    key = ("aim", blow.attacker, blow.form, blow.weapon, aims, lead, blow.damage, wound_state(steel, blow.target))
    return steel.cached(key, lambda: max(aims, key=expected_worth, default=None))


def plain_blows(steel: SteelContext, unit: str, foe: str) -> list[Blow]:
    """The basic attacks of the weapon that the fighter has, or could draw, each at its best zone and without dice."""
    name = steel.hands(unit, "full" if steel.fighters[unit].grip == "sheathed" else None).main
    weapon, blows = steel.weapons[name], []
    for form, spec in steel.manoeuvres.items():
        stroke = getattr(weapon, str(spec.roll), None) if spec.basic else None
        harms = {need.partition("_")[0] for need in spec.needs if need.endswith(("_swing", "_thrust"))}
        bare = not weapon.hands and spec.unarmed and not spec.cost and isinstance(spec.roll, int)
        if spec.wound and (bare or (stroke and harms <= {stroke.harm})):
            blow = Blow(unit, foe, form, form, name, stroke.target_number if stroke else int(spec.roll or 0), 0)
            blow.aim, blow.reach = best_aim(steel, blow, spec.wound.zones), weapon.reach
            gap = (weapon.reach - steel.weapon(foe).reach) * (1 if steel.bout(unit, foe).close else -1)
            blow.reach_cost = max(0, gap)
            blows.append(blow)
    return blows


def guard_number(steel: SteelContext, unit: str, without: str | None = None) -> int:
    """The best target number that the fighter defends at for nothing, if one item is knocked aside."""
    hands, numbers = steel.hands(unit), [_EVASION]
    if hands.armed and without != "weapon":
        numbers.append(steel.weapons[hands.main].defence)
    if hands.shield and hands.shield.defence and without != "shield":
        numbers.append(hands.shield.defence)
    if hands.second:
        numbers.append(steel.weapons[hands.second].defence)
    return min(numbers)


class Prospects:
    """What each way of ending this exchange is worth to `unit`, in its fight with `foe`."""

    def __init__(self, steel: SteelContext, unit: str, foe: str, last: bool) -> None:
        self.steel, self.unit, self.foe, self.last = steel, unit, foe, last
        self.replies: dict[object, Any] = {}  # a cache of the foe's best defences
        self._tables: dict[object, Table] = {}

    @cached_property
    def initiative(self) -> float:
        """The worth of holding the initiative as a round begins."""
        mine, theirs = self._half_pools
        threats = self.threat(self.unit, self.foe)[0][mine, theirs] + self.threat(self.foe, self.unit)[0][theirs, mine]
        return max(_LEAST_INITIATIVE, float(threats) / 4)

    def threat(self, unit: str, foe: str, without: str | None = None) -> tuple[Table, Table]:
        """By the two pools, the worth of a blow with the whole pool, and the chance that it keeps the initiative."""
        steel = self.steel
        held = (steel.hands(unit).main, steel.fighters[unit].grip, steel.hands(foe).main, steel.bout(unit, foe).close)
        number = guard_number(steel, foe, without)
        return steel.cached(
            ("threat", unit, held, number, wound_state(steel, foe)), lambda: _threat(steel, unit, foe, number)
        )

    def holding(self, mine: Any, theirs: Any, bonus: Any = 0, drain: Any = 0, without: str | None = None) -> Any:
        """The worth of ending with the initiative, given the dice that each has left and what has been earned."""
        return self._with_initiative(
            self.unit, self.foe, self._next_pool(mine, 0) + bonus, self._next_pool(theirs, 1) - drain, without
        )

    def yielding(self, mine: Any, theirs: Any, drain: Any = 0) -> Any:
        """The worth of ending without the initiative."""
        return -self._with_initiative(
            self.foe, self.unit, self._next_pool(theirs, 1), self._next_pool(mine, 0) - drain, None
        )

    @cached_property
    def _half_pools(self) -> tuple[int, int]:
        mine, theirs = (min(wounds.pool_of(self.steel, unit), MOST_DICE) // 2 for unit in (self.unit, self.foe))
        return mine, theirs

    def _next_pool(self, left: Any, which: int) -> Any:
        return left * 0 + self._half_pools[which] if self.last else left

    def _with_initiative(self, unit: str, foe: str, mine: Any, theirs: Any, without: str | None) -> Any:
        key = (unit, without)
        if key not in self._tables:
            worth, keeps = self.threat(unit, foe, without)
            table = np.maximum(worth + self.initiative * (2 * keeps - 1), self.initiative / 2)
            self._tables[key] = table * (_NEXT_ROUND if self.last else 1)
        return self._tables[key][dice_index(mine), dice_index(theirs)]


def _hit_effect(steel: SteelContext, blow: Blow) -> HitEffect:
    wounding, worth, shock = steel.manoeuvres[blow.form].wound, np.zeros(MOST_DICE + 1), np.zeros(MOST_DICE + 1)
    assert wounding is not None
    faces, harm = steel.content.hit_zones[blow.aim or ""].regions, wounds.harm_of(steel, blow)
    for region in dict.fromkeys(filter(None, faces)):
        key = ("levels", region, harm, wound_state(steel, blow.target))
        by_level = steel.cached(key, partial(_by_level, steel, blow.target, region, harm))
        rest = sum(wounds.terms_of(steel, blow, region).values())
        levels = np.minimum(np.maximum(DICE + rest, 0), min(len(by_level) - 1, wounding.most or MOST_DICE))
        worth += by_level[levels, 0] * faces.count(region) / len(faces)
        shock += by_level[levels, 1] * faces.count(region) / len(faces)
    worth[0] = shock[0] = 0
    return HitEffect(worth, np.rint(shock).astype(int))


def _by_level(steel: SteelContext, unit: str, region: str, harm: Harm) -> Table:
    levels = range(len(steel.content.body_regions[region].levels) + 1)
    return np.array([wound_worth(steel, unit, region, level, harm) for level in levels])


def _threat(steel: SteelContext, unit: str, foe: str, defence_number: int) -> tuple[Table, Table]:
    best, keeps = np.zeros((len(DICE), len(DICE))), np.zeros((len(DICE), len(DICE)))
    for blow in plain_blows(steel, unit, foe):
        odds, rolled = contest(blow.target_number, defence_number), dice_index(DICE - blow.reach_cost)
        worth = np.tensordot(hit_effect(steel, blow).worth, odds.hit, 1)[rolled]
        keeps = np.where(worth > best, (odds.hit.sum(0) + odds.tie)[rolled], keeps)
        best = np.maximum(best, worth)
    return best, keeps
