"""A warband's stats, and those that a choice would change. A soldier's are worked out as a battle does."""

from collections.abc import Iterator
from typing import NamedTuple

from asharena.packs.titles import title_of
from asharena.warband.progress import Member
from asharena.warband.soldier_builder import SoldierBuilder
from asharena.warband.warband import Warband
from sim.combat.profiles import fold_profile, outfit_of
from sim.specs.effects import Attributes
from sim.specs.measures import MILLI, to_points

ORDINARY = 5  # an attribute with no bonus (W1)
NOTHING = "none"


class Stat(NamedTuple):
    shown: str
    merit: float  # more is better


class Change(NamedTuple):
    label: str
    before: str
    after: str
    better: bool


Stats = dict[str, Stat]


def soldier_stats(warband: Warband, member: Member) -> Stats:
    builder = SoldierBuilder(warband)
    soldier = builder.soldier(member)
    content = builder.content()
    outfit = outfit_of(content, soldier)
    profile = fold_profile(content, content.rulesets[warband.scenario.ruleset], outfit)
    bonuses = [outfit.kind.attributes, *(item.attributes for item in outfit.items)]
    stats = {
        name.capitalize(): _count(ORDINARY + sum(getattr(bonus, name) for bonus in bonuses))
        for name in Attributes.model_fields
    }
    stats |= {
        "Health": _count(profile["health"]),
        "Movement": _count(profile["movement"] / MILLI),
        "Armour": _count(profile["armour"]),
        **{
            f"{slot.capitalize()} damage": _count(to_points(profile[slot]["damage"]))
            for slot in reversed(outfit.weapons)
            if profile[slot]["damage"]
        },
        "Chance to hit": _factor(profile["accuracy"]),
        "Chance to be hit": _factor(profile["hit"], -1),
        "Sight": _count(profile["sight_range"]),
        "Strength of skills": _factor(profile["skill_power"]),
    }
    if outfit.shield:
        stats["Shield cover"] = Stat(f"{profile['shield']:.0%}", float(profile["shield"]))
    if "ranged" in outfit.weapons:
        stats["Rounds an attack"] = _count(profile["ranged"]["attack_rounds"])
        stats["Effective range"] = _count(profile["ranged"]["effective"])
    if outfit.weapons:
        stats["Reaction accuracy"] = _factor(profile["reaction_accuracy"])
    return stats


def class_stats(warband: Warband, class_id: str) -> Stats:
    content, school = warband.content, warband.school(class_id)
    stats = {"Level": _count(school.level), "Training points": _count(warband.free_points(class_id))}
    for ability in warband.abilities(class_id):
        name = title_of(content.abilities, ability)
        if content.abilities[ability].derived == "mean":
            stats[f"{name}, own points"] = _count(school.points.get(ability, 0))
        stats[name] = _count(warband.rank(class_id, ability))
    for skill in warband.training(class_id).skills:
        stats[f"“{title_of(content.skills, skill)}”"] = skill_state(warband, class_id, skill)
    return stats


def skill_state(warband: Warband, class_id: str, skill: str) -> Stat:
    if skill in warband.skills(class_id):
        share = warband.share(class_id, skill)
        return Stat(f"{share:.0%} move", 4 - share)
    if skill in warband.school(class_id).unlocked:
        return Stat("for sale", 2)
    return Stat("next camp", 1) if warband.meets(class_id, skill) else Stat("locked", 0)


def changes(before: Warband, after: Warband) -> Iterator[tuple[str, list[Change]]]:
    """Every stat that differs, under its owner's name: the classes first, then the members, then the warband."""
    for heading, old, new in _pairs(before, after):
        blank = Stat(NOTHING, -1)
        differing = [(label, old.get(label, blank), new.get(label, blank)) for label in {**old, **new}]
        found = [Change(label, a.shown, b.shown, b.merit > a.merit) for label, a, b in differing if a.shown != b.shown]
        if found:
            yield heading, found


def _pairs(before: Warband, after: Warband) -> Iterator[tuple[str, Stats, Stats]]:
    for class_id in before.progress.schools:
        if before.school(class_id) != after.school(class_id):
            name = title_of(before.content.classes, class_id)
            yield name, class_stats(before, class_id), class_stats(after, class_id)
    for member in before.progress.members:
        later = after.members.get(member.id, member)
        if later != member or before.school(member.class_id) != after.school(member.class_id):
            yield member.name, soldier_stats(before, member), soldier_stats(after, later)
    yield "The warband", _warband_stats(before), _warband_stats(after)


def _warband_stats(warband: Warband) -> Stats:
    progress = warband.progress
    counts = {"Experience": progress.experience, "Credits": progress.credits, "Members": len(progress.members)}
    counts["Abilities researched"] = len(progress.researched)
    return {label: _count(count) for label, count in counts.items()}


def _count(value: float) -> Stat:
    return Stat(f"{value:.0f}", float(value))


def _factor(value: float, sign: int = 1) -> Stat:
    return Stat(f"× {value:.2f}", sign * float(value))
