"""Turns content into the rows that kernels read (W1). Kernels see these numbers, never effects."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from sim.combat.magazines import RANGED_SLOTS
from sim.combat.tags import bits_of, fold_matchups, has_any
from sim.core.rows import UNLIMITED, Rows, words
from sim.core.state_rows import BodyBox, Gait
from sim.core.tables import (
    OFF,
    TRIGGER_TIME,
    ExposureTrigger,
    GaitStats,
    Pinning,
    Profile,
    Reason,
    Rules,
    Slot,
    WeaponStats,
)
from sim.specs.base import Spec
from sim.specs.bodies import radius_of
from sim.specs.content import Content
from sim.specs.effects import Attributes, Modifiers
from sim.specs.engine_consistency import tags_in
from sim.specs.gear import Item, Weapon
from sim.specs.measures import HALF_STEP, MILLI, MOST_BURST, TICKS_PER_SECOND, to_milli, to_ticks
from sim.specs.ruleset import Ruleset
from sim.specs.soldier import Soldier, SoldierClass

FEWEST_HALF_STEPS = 2  # between two exposure tests (B18)
_NUMBERS = [name for name in Modifiers.model_fields if name not in ("only", "against")]
_NOT_ATTACKS = dict.fromkeys(("accuracy", "reaction_accuracy", "damage", "aim_time"), 1)


@dataclass(frozen=True)
class Outfit:
    """A soldier's class and kit, with the soldier's own choices laid over the class's."""

    soldier: Soldier
    kind: SoldierClass
    weapons: dict[str, str]  # id by slot: the kind of weapon, or `second` and so on for further ranged ones
    shield: str | None
    items: tuple[Item, ...]
    skills: tuple[str, ...]
    traits: tuple[str, ...]
    tags: frozenset[str]  # its class's and its weapons'


def outfit_of(content: Content, soldier: Soldier) -> Outfit:
    kind = content.classes[soldier.class_id]
    # The main weapon comes last, so it wins over a sidearm of its own kind.
    carried = (soldier.thrown or kind.thrown, soldier.sidearm or kind.sidearm, soldier.weapon or kind.weapon)
    shield = soldier.shield or kind.shield
    worn = (soldier.armour or kind.armour, shield, *kind.items, *soldier.items)
    weapons: dict[str, str] = {content.weapons[weapon].kind: weapon for weapon in carried if weapon}
    weapons |= zip(RANGED_SLOTS["ranged" in weapons :], kind.weapons, strict=False)
    return Outfit(
        soldier,
        kind,
        weapons,
        shield,
        tuple(content.items[item] for item in worn if item),
        tuple(dict.fromkeys(kind.skills + soldier.skills)),
        tuple(dict.fromkeys(kind.traits + soldier.traits)),
        frozenset(kind.tags).union(*(content.weapons[weapon].tags for weapon in weapons.values())),
    )


def box_of(kind: SoldierClass, unit: int) -> BodyBox:
    if kind.body is None:
        return BodyBox()
    sides = dict(zip(("width", "length", "height"), kind.body.size, strict=True))
    flags = {"blocks_sight": kind.body.blocks_sight, "crushes": kind.body.crushes}
    return BodyBox(number=unit + 1, turns_freely=not kind.turn_cost, **sides, **flags)


def fold_rules(ruleset: Ruleset) -> Rules:
    turn, sight, reaction = ruleset.turn, ruleset.sight, ruleset.reaction
    keys = {**dict(turn), **dict(reaction), **dict(ruleset.fire), **dict(ruleset.melee)}
    keys |= {
        "region": turn.movement == "region",
        "trigger": ExposureTrigger[sight.trigger.upper()],
        "pinning": Pinning[reaction.pinning.upper()],
        "model_resolves": ruleset.melee.model == "steel",
        "capped": reaction.elapsed == "capped",
        "shooters": TRIGGER_TIME if reaction.shooters == "trigger_time" else reaction.shooters,
        "layered": False,
        "max_time": to_ticks(turn.max_time),
        "vault_time": to_ticks(turn.vault_time),
        "spot_interval": to_ticks(sight.spot_interval),
        "exposure_interval": to_ticks(sight.exposure_interval),
    }
    return Rules(**{name: keys[name] for name in Rules.names})


def fold_gaits(ruleset: Ruleset) -> Rows[GaitStats]:
    gaits = GaitStats.rows(len(Gait))
    gaits[Gait.NONE].hit = 1
    for index, name in enumerate(words(Gait)):
        if name:
            gait = getattr(ruleset.gaits, name)
            half_steps = math.floor(_exposure_interval(ruleset) * gait.speed / HALF_STEP + 0.5)
            gaits[index] = GaitStats(
                step=gait.speed * MILLI / TICKS_PER_SECOND,
                cost=gait.cost,
                stamina=to_milli(gait.stamina / TICKS_PER_SECOND),
                hit=gait.hit,
                accuracy=gait.accuracy,
                half_steps=max(FEWEST_HALF_STEPS, half_steps) * MILLI,
            )
    return gaits


def fold_profile(content: Content, ruleset: Ruleset, outfit: Outfit, temporary: Iterable[Modifiers] = ()) -> Profile:
    """One unit's numbers, under the modifiers of the traits and statuses that apply now."""
    kind, per_point = outfit.kind, ruleset.attributes
    points = _sum_attributes([kind.attributes, *(item.attributes for item in outfit.items)])
    reaching = [*(item.modifiers for item in outfit.items), *temporary]
    reaching = [each for each in reaching if has_any(outfit.tags, each.only)]
    general = [each for each in reaching if not each.against]
    # Those that name a tag of a weapon, and none of the class's, change the attacks of that weapon alone.
    by_weapon = [each for each in general if not has_any(kind.tags, each.only)]
    modifiers = _combine([each.model_copy(update=_NOT_ATTACKS) if each in by_weapon else each for each in general])
    front, flank, back = (sum(item.armour_by_side[side] for item in outfit.items) for side in range(3))
    tags = tags_in(content) if outfit.tags or len(general) < len(reaching) else []
    load = sum(item.load for item in outfit.items) * _scale(points.strength, -per_point.strength_load)
    movement = kind.movement * _scale(points.speed, per_point.speed_movement) * max(0, 1 - load)
    profile = Profile(
        health=max(1, round(kind.health * _scale(points.constitution, per_point.constitution_health))),
        movement=to_milli(movement * modifiers.movement),
        stamina=to_milli(kind.stamina * _scale(points.constitution, per_point.constitution_stamina)),
        armour=max(0, front + modifiers.armour),
        flank_armour=max(0, flank + modifiers.armour),
        back_armour=max(0, back + modifiers.armour),
        tags=bits_of(kind.tags, tags),
        more_weapons=sum(slot in outfit.weapons for slot in RANGED_SLOTS[1:]),
        turn_cost=kind.turn_cost,
        aggro=max(0, kind.aggro + modifiers.aggro),
        radius=radius_of(kind),
        shield=min(1, content.items[outfit.shield].cover * modifiers.shield) if outfit.shield else 0,
        ward=modifiers.ward,
        hit=modifiers.hit * _scale(points.dexterity, -per_point.dexterity_evasion),
        accuracy=modifiers.accuracy * _scale(points.dexterity, per_point.dexterity_accuracy),
        reaction_accuracy=modifiers.reaction_accuracy,
        skill_power=_scale(points.intelligence, per_point.intelligence_power),
        skill_cooldown=_scale(points.intelligence, -per_point.intelligence_cooldown),
        **_watcher_keys(ruleset, kind),
    )
    profile.sight_range *= modifiers.sight * _scale(points.perception, per_point.perception_range)
    profile.lit_range = profile.sight_range
    for slot, name in outfit.weapons.items():
        weapon = content.weapons[name]
        own = [each for each in by_weapon if has_any(weapon.tags, each.only)]
        stats = _fold_weapon(weapon, ruleset, points, _combine([modifiers, *own]) if own else modifiers)
        stats.slot, stats.tags = Slot[slot.upper()], bits_of(kind.tags + weapon.tags, tags)
        stats.handling = math.prod(each.accuracy for each in own)
        stats.reaction_handling = math.prod(each.reaction_accuracy for each in own)
        profile[slot] = stats
    fold_matchups(profile, reaching, tags)
    if "melee" in outfit.weapons:
        profile.zone = profile.melee.max + ruleset.melee.zone_margin
    return profile


def _exposure_interval(ruleset: Ruleset) -> float:
    return to_ticks(ruleset.sight.exposure_interval) / TICKS_PER_SECOND


def _scale(points: int, per_point: float) -> float:
    return max(0.0, 1 + points * per_point)


def _sum_attributes(bonuses: Sequence[Attributes]) -> Attributes:
    totals: dict[str, Any] = {name: sum(getattr(each, name) for each in bonuses) for name in Attributes.model_fields}
    return Attributes.model_construct(**totals)


def _combine(modifiers: Sequence[Modifiers]) -> Modifiers:
    total: dict[str, Any] = {name: math.prod(getattr(each, name) for each in modifiers) for name in _NUMBERS}
    total["ward"] = 1 - math.prod(1 - each.ward for each in modifiers)
    total["armour"] = sum(each.armour for each in modifiers)
    total["aggro"] = sum(each.aggro for each in modifiers)
    return Modifiers.model_construct(**total)


def _overridden(section: Spec, overrides: Spec | None) -> dict[str, Any]:
    return dict(section) | {name: value for name, value in overrides or () if value is not None}


def _watcher_keys(ruleset: Ruleset, kind: SoldierClass) -> dict[str, Any]:
    sight = _overridden(ruleset.sight, kind.sight)
    reaction = _overridden(ruleset.reaction, kind.reaction)
    counts = _overridden(ruleset.reaction.counts, kind.reaction.counts)
    periods = to_ticks(sight["spot_interval"]) / TICKS_PER_SECOND / sight["flank_period"]
    return {
        **{name: sight[name] for name in ("fov", "flank", "exposure_threshold", "glimpse")},
        **{name: reaction[name] for name in ("automatic", "sustained", "min_chance", "min_damage", "reserve")},
        **{name: limit_of(reaction[name]) for name in ("per_activation", "per_phase")},
        **{f"{role}_count": count for role, count in counts.items()},
        "sight_range": sight["range"],
        "notice_chance": 1 - (1 - sight["flank_chance"]) ** periods,
        "snap_penalty": OFF if reaction["snap_penalty"] == "off" else reaction["snap_penalty"],
        "reasons": sum(Reason[reason.upper()] for reason in set(reaction["reasons"])),
    }


def limit_of(limit: int | str) -> int:
    return UNLIMITED if isinstance(limit, str) else limit


def _fold_weapon(weapon: Weapon, ruleset: Ruleset, points: Attributes, modifiers: Modifiers) -> WeaponStats:
    per_point, melee = ruleset.attributes, weapon.kind == "melee"
    burst = weapon.burst
    if ruleset.fire.burst == "exposure" and not melee:
        burst = max(1, math.floor(weapon.rate * _exposure_interval(ruleset) + 1e-9))
    critical = ruleset.fire.critical_damage * _scale(points.perception, per_point.perception_critical)
    aim_time = weapon.aim_time * modifiers.aim_time * _scale(points.perception, -per_point.perception_aim)
    return WeaponStats(
        magazine=weapon.magazine,
        burst=min(burst, MOST_BURST),
        attack_rounds=weapon.attack_rounds or min(burst, MOST_BURST),
        aim_time=to_ticks(aim_time),
        pierce=weapon.pierce,
        damage=weapon.damage * modifiers.damage * (_scale(points.strength, per_point.strength_damage) if melee else 1),
        critical=critical * weapon.critical,
        accuracy=weapon.accuracy,
        rate=weapon.rate,
        reload=1 / weapon.rate if melee else weapon.reload,
        min=weapon.reach.min if melee else weapon.range.min,
        effective=weapon.reach.max if melee else weapon.range.effective,
        max=weapon.reach.max if melee else weapon.range.max,
    )
