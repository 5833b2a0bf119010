"""Turns content into the rows that kernels read (W1). Kernels see these numbers, never effects."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from sim.core.rows import UNLIMITED, Rows, words
from sim.core.state_rows import Gait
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
from sim.specs.content import Content
from sim.specs.effects import Attributes, Modifiers
from sim.specs.gear import Item, Weapon
from sim.specs.measures import HALF_STEP, MILLI, MOST_BURST, TICKS_PER_SECOND, to_milli, to_ticks
from sim.specs.ruleset import Ruleset
from sim.specs.soldier import Soldier, SoldierClass

FEWEST_HALF_STEPS = 2  # between two exposure tests (B18)


@dataclass(frozen=True)
class Outfit:
    """A soldier's class and kit, with the soldier's own choices laid over the class's."""

    soldier: Soldier
    kind: SoldierClass
    weapons: dict[str, str]  # id by kind of weapon
    shield: str | None
    items: tuple[Item, ...]
    skills: tuple[str, ...]
    traits: tuple[str, ...]


def outfit_of(content: Content, soldier: Soldier) -> Outfit:
    kind = content.classes[soldier.class_id]
    # The main weapon comes last, so it wins over a sidearm of its own kind.
    carried = (soldier.thrown or kind.thrown, soldier.sidearm or kind.sidearm, soldier.weapon or kind.weapon)
    shield = soldier.shield or kind.shield
    worn = (soldier.armour or kind.armour, shield, *kind.items, *soldier.items)
    return Outfit(
        soldier,
        kind,
        {content.weapons[weapon].kind: weapon for weapon in carried if weapon},
        shield,
        tuple(content.items[item] for item in worn if item),
        tuple(dict.fromkeys(kind.skills + soldier.skills)),
        tuple(dict.fromkeys(kind.traits + soldier.traits)),
    )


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
    modifiers = _combine([*(item.modifiers for item in outfit.items), *temporary])
    load = sum(item.load for item in outfit.items) * _scale(points.strength, -per_point.strength_load)
    movement = kind.movement * _scale(points.speed, per_point.speed_movement) * max(0, 1 - load)
    profile = Profile(
        health=max(1, round(kind.health * _scale(points.constitution, per_point.constitution_health))),
        movement=to_milli(movement * modifiers.movement),
        stamina=to_milli(kind.stamina * _scale(points.constitution, per_point.constitution_stamina)),
        armour=max(0, sum(item.armour for item in outfit.items) + modifiers.armour),
        aggro=max(0, kind.aggro + modifiers.aggro),
        radius=kind.radius,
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
    for slot, weapon in outfit.weapons.items():
        profile[slot] = _fold_weapon(content.weapons[weapon], ruleset, points, modifiers)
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
    total: dict[str, Any] = {
        name: math.prod(getattr(each, name) for each in modifiers) for name in Modifiers.model_fields
    }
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
        **{name: reaction[name] for name in ("automatic", "sustained", "min_chance", "reserve")},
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
        slot=Slot[weapon.kind.upper()],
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
