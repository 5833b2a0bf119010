"""A warband in numbers, and what a choice would change. A soldier's are folded just as a battle folds them."""

from collections.abc import Iterator
from typing import NamedTuple

from asharena.packs.titles import title_of
from asharena.warband.fitting import Fitting
from asharena.warband.progress import Member
from asharena.warband.warband import Warband
from sim.combat.profiles import fold_profile, outfit_of
from sim.specs.effects import Attributes
from sim.specs.measures import MILLI, to_points

ORDINARY = 5  # an attribute with no bonus (W1)
NOTHING = "none"


class Figure(NamedTuple):
    shown: str
    merit: float  # more is better


class Change(NamedTuple):
    label: str
    before: str
    after: str
    better: bool


Figures = dict[str, Figure]


def soldier_figures(warband: Warband, member: Member) -> Figures:
    fitting = Fitting(warband)
    soldier = fitting.soldier(member)
    content = fitting.content()
    outfit = outfit_of(content, soldier)
    profile = fold_profile(content, content.rulesets[warband.scenario.ruleset], outfit)
    bonuses = [outfit.kind.attributes, *(item.attributes for item in outfit.items)]
    figures = {
        name.capitalize(): _count(ORDINARY + sum(getattr(bonus, name) for bonus in bonuses))
        for name in Attributes.model_fields
    }
    figures |= {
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
        figures["Shield cover"] = Figure(f"{profile['shield']:.0%}", float(profile["shield"]))
    if "ranged" in outfit.weapons:
        figures["Rounds an attack"] = _count(profile["ranged"]["attack_rounds"])
        figures["Effective range"] = _count(profile["ranged"]["effective"])
    if outfit.weapons:
        figures["Reaction accuracy"] = _factor(profile["reaction_accuracy"])
    return figures


def class_figures(warband: Warband, class_id: str) -> Figures:
    content, school = warband.content, warband.school(class_id)
    figures = {"Level": _count(school.level), "Training points": _count(warband.free_points(class_id))}
    for ability in warband.abilities(class_id):
        name = title_of(content.abilities, ability)
        if content.abilities[ability].derived == "mean":
            figures[f"{name}, own points"] = _count(school.points.get(ability, 0))
        figures[name] = _count(warband.rank(class_id, ability))
    for skill in warband.training(class_id).skills:
        figures[f"“{title_of(content.skills, skill)}”"] = skill_state(warband, class_id, skill)
    return figures


def skill_state(warband: Warband, class_id: str, skill: str) -> Figure:
    if skill in warband.skills(class_id):
        share = warband.share(class_id, skill)
        return Figure(f"{share:.0%} move", 4 - share)
    if skill in warband.school(class_id).unlocked:
        return Figure("for sale", 2)
    return Figure("next camp", 1) if warband.meets(class_id, skill) else Figure("locked", 0)


def changes(before: Warband, after: Warband) -> Iterator[tuple[str, list[Change]]]:
    """Every figure that differs, under the name of whom it belongs to: the classes first, and the purse last."""
    for heading, old, new in _pairs(before, after):
        blank = Figure(NOTHING, -1)
        differing = [(label, old.get(label, blank), new.get(label, blank)) for label in {**old, **new}]
        found = [Change(label, a.shown, b.shown, b.merit > a.merit) for label, a, b in differing if a.shown != b.shown]
        if found:
            yield heading, found


def _pairs(before: Warband, after: Warband) -> Iterator[tuple[str, Figures, Figures]]:
    for class_id in before.progress.schools:
        if before.school(class_id) != after.school(class_id):
            name = title_of(before.content.classes, class_id)
            yield name, class_figures(before, class_id), class_figures(after, class_id)
    for member in before.progress.members:
        later = after.members.get(member.id, member)
        if later != member or before.school(member.class_id) != after.school(member.class_id):
            yield member.name, soldier_figures(before, member), soldier_figures(after, later)
    yield "The warband", _purse(before), _purse(after)


def _purse(warband: Warband) -> Figures:
    progress = warband.progress
    counts = {"Experience": progress.experience, "Credits": progress.credits, "Members": len(progress.members)}
    counts["Abilities researched"] = len(progress.researched)
    return {label: _count(count) for label, count in counts.items()}


def _count(value: float) -> Figure:
    return Figure(f"{value:.0f}", float(value))


def _factor(value: float, sign: int = 1) -> Figure:
    return Figure(f"× {value:.2f}", sign * float(value))
