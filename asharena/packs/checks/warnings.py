"""Warnings of content that loads, but cannot be what its designer meant. None of these needs a built map."""

import difflib
import json
import math
from collections.abc import Iterator

from asharena.packs.build.model_files import is_file_name
from asharena.packs.checks.blitz_warnings import unaffordable_orders
from asharena.packs.checks.missions import traits_that_never_apply
from asharena.packs.checks.story_triggers import skippable_story
from asharena.packs.checks.tags import unknown_tags
from asharena.packs.problems import Finding, KeyPath, advice, fold, quoted
from asharena.paths import MODELS
from asharena.wording import listed
from sim.specs.consistency import objectives_in, soldiers_in
from sim.specs.content import Content
from sim.specs.effects import Ability, Modifiers, Order
from sim.specs.gear import Weapon
from sim.specs.measures import STEP
from sim.specs.ruleset import Ruleset
from sim.specs.scenario import Objective, Scenario
from sim.specs.soldier import Placement, SoldierClass
from sim.specs.steel import Preference

_ONLY_FOR = {
    **dict.fromkeys(("magazine", "reload", "prone"), ("ranged",)),
    **dict.fromkeys(("arc", "blast", "smoke", "breaks_cover"), ("thrown",)),
    **dict.fromkeys(("range", "ammo"), ("ranged", "thrown")),
    "reach": ("melee",),
}

_LARGEST_LIKELY_FACTOR = 10
_MISSPELT = 0.85  # how alike two ids must be


def content_warnings(content: Content) -> Iterator[Finding]:
    """Each warning's key path and message, for content that has no problems."""
    ordinary = SoldierClass()
    live = {}
    for name, ruleset in content.rulesets.items():
        if silence := _why_nobody_reacts(ruleset):
            yield ("rulesets", name, *silence[0]), f"nobody can ever fire in reaction: {silence[1]}"
        else:
            live[name] = ruleset
    for name, weapon in content.weapons.items():
        yield from _under(("weapons", name), _of_weapon(weapon))
        if weapon.kind == "ranged":
            yield from _under(("weapons", name), _never_reacting("it", weapon, ordinary, live))
    for name, item in content.items.items():
        if item.cover and item.kind != "shield":
            yield ("items", name, "cover"), "only a shield gives cover; add `kind: shield`, or use `modifiers.ward`"
    for section in ("items", "traits", "statuses"):
        for name, spec in getattr(content, section).items():
            yield from _under((section, name, "modifiers"), _of_modifiers(spec.modifiers))
    for section in ("lights", "weathers"):
        for name, spec in getattr(content, section).items():
            for number, modifiers in enumerate(spec.modifiers):
                yield from _under((section, name, "modifiers", number), _of_modifiers(modifiers))
    for section in ("skills", "orders"):
        for name, ability in getattr(content, section).items():
            yield from _under((section, name), _of_ability(content, ability))
    for name, kind in content.classes.items():
        yield from _under(("classes", name), _of_class(content, kind, live))
    for name, scenario in content.scenarios.items():
        yield from _under(("scenarios", name), _of_scenario(content, scenario))
    yield from unaffordable_orders(content)
    yield from skippable_story(content)
    yield from traits_that_never_apply(content)
    yield from _unknown_models(content)
    yield from unknown_tags(content)


def misspelt_patches(unused: dict[tuple[str, str], list[str]]) -> Iterator[Finding]:
    """Of new definitions that nothing uses, those whose id is much like one of the older ids given with it."""
    for (section, name), ids in unused.items():
        older = {fold(each): each for each in ids}
        for match in difflib.get_close_matches(fold(name), older, n=1, cutoff=_MISSPELT):
            hint = f"to patch {quoted(older[match])}, spell it so"
            yield (section, name), f"this is a new definition that nothing uses; {hint}"


def _unknown_models(content: Content) -> Iterator[Finding]:
    catalogue = json.loads((MODELS / "catalogue.json").read_bytes())
    for section, words in (("weapons", "weapons"), ("items", "shields"), ("classes", "figures")):
        for name, spec in getattr(content, section).items():
            if spec.model and spec.model not in catalogue[words] and not is_file_name(spec.model):
                hint = advice(spec.model, catalogue[words])
                yield (section, name, "model"), f"there is no such model, so a plain one is drawn; {hint}"


def _under(start: KeyPath, findings: Iterator[Finding]) -> Iterator[Finding]:
    return (((*start, *path), message) for path, message in findings)


def _why_nobody_reacts(ruleset: Ruleset) -> Finding | None:
    reaction = ruleset.reaction
    for name in ("shooters", "per_activation", "per_phase"):
        if getattr(reaction, name) == 0:
            return ("reaction", name), "this is 0"
    if reaction.min_chance and reaction.min_chance >= ruleset.fire.max_chance:
        return ("reaction", "min_chance"), f"no chance is above `fire.max_chance`, which is {ruleset.fire.max_chance:g}"
    return None


def _of_weapon(weapon: Weapon) -> Iterator[Finding]:
    usual = Weapon()
    for name, kinds in _ONLY_FOR.items():
        if weapon.kind not in kinds and getattr(weapon, name) != getattr(usual, name):
            yield (name,), f"this has no effect on a {weapon.kind} weapon; did you mean `kind: {kinds[0]}`?"
    if not weapon.accuracy and (weapon.damage or weapon.inflicts):
        yield ("accuracy",), "it can never hit"
    if weapon.kind == "thrown" and weapon.smoke and not weapon.blast:
        yield ("smoke",), "the cloud is as wide as `blast`, which is 0"
    if weapon.kind != "melee" and weapon.range.max < STEP:
        yield ("range", "max"), f"a soldier is {STEP:g} units wide, so it reaches nobody; write thousands with no point"
    for name in ("burst", "attack_rounds") if weapon.kind == "ranged" else ():
        if (getattr(weapon, name) or 0) > weapon.magazine:
            yield (name,), f"it can never fire that many, since its `magazine` holds {weapon.magazine}"


def _of_modifiers(modifiers: Modifiers) -> Iterator[Finding]:
    for name, value in modifiers:
        if isinstance(value, float) and value > _LARGEST_LIKELY_FACTOR:
            yield (name,), f"this multiplies by {value:g}; did you mean {value:g}%?"


def _of_ability(content: Content, ability: Ability) -> Iterator[Finding]:
    aimed = [effect for effect in ability.effects if effect.who == "targets"]
    is_area = ability.radius or (isinstance(ability, Order) and ability.target == "none")
    harms = any(each.damage or each.strike or (each.status and content.statuses[each.status].harmful) for each in aimed)
    if is_area and harms and ability.affects == "friends":
        yield ("affects",), "it harms friends and no enemy; did you mean `affects: enemies`?"
    if ability.target == "none" and not is_area and any(effect.strike for effect in aimed):
        yield ("target",), "its strike has nobody to hit; add `target: enemy`, or a `radius`"


def _of_preference(content: Content, preference: Preference) -> Iterator[Finding]:
    for use in ("attack", "defence"):
        if (name := getattr(preference, use)) and content.manoeuvres[name].use != use:
            yield (use,), f"{quoted(name)} is no {use}, so it is never chosen as one"


def _never_reacting(who: str, weapon: Weapon, kind: SoldierClass, rulesets: dict[str, Ruleset]) -> Iterator[Finding]:
    presets: dict[Finding, list[str]] = {}
    for name, ruleset in rulesets.items():
        if finding := _why_no_reaction(weapon, kind, ruleset):
            presets.setdefault(finding, []).append(quoted(name))
    for (path, cause), names in presets.items():
        where = "" if len(names) == len(rulesets) else f" under {listed(names)}"
        yield path, f"{who} can never react{where}: {cause}"


def _why_no_reaction(weapon: Weapon, kind: SoldierClass, ruleset: Ruleset) -> Finding | None:
    """For a bearer with ordinary attributes, on level ground, with no order to suppress."""
    sight = ruleset.sight.range if kind.sight.range is None else kind.sight.range
    least, reserve = (
        getattr(ruleset.reaction if getattr(kind.reaction, name) is None else kind.reaction, name)
        for name in ("min_chance", "reserve")
    )
    best = weapon.accuracy * ruleset.fire.reaction_accuracy
    rounds = math.inf if weapon.ammo == "unlimited" else weapon.magazine + weapon.ammo
    if weapon.range.min > sight:
        return ("range", "min"), f"its nearest target is {weapon.range.min:g} away, and `sight.range` is {sight:g}"
    if weapon.aim_time > ruleset.turn.max_time:
        return ("aim_time",), f"it aims for longer than an activation's `turn.max_time`, {ruleset.turn.max_time:g} s"
    if least and best <= least:
        return ("accuracy",), f"its best chance is {best:.0%}, and `reaction.min_chance` asks for over {least:.0%}"
    if rounds - min(weapon.burst, weapon.magazine) < reserve * weapon.burst:
        return ("ammo",), f"`reaction.reserve` keeps back all of its {rounds} rounds"
    return None


def _of_class(content: Content, kind: SoldierClass, rulesets: dict[str, Ruleset]) -> Iterator[Finding]:
    carried = {content.weapons[name].kind: name for name in (kind.sidearm, kind.weapon) if name}
    if name := carried.get("ranged"):
        weapon = content.weapons[name]
        # What stops the weapon in anybody's hands has been said at the weapon.
        own = {each: rules for each, rules in rulesets.items() if not _why_no_reaction(weapon, SoldierClass(), rules)}
        yield from (((), message) for _, message in _never_reacting(f"its {quoted(name)}", weapon, kind, own))
    yield from _under(("steel", "prefers"), _of_preference(content, kind.steel.prefers))
    for number, skill in enumerate(kind.skills):
        needs = {effect.strike.weapon for effect in content.skills[skill].effects if effect.strike}
        for slot in sorted(needs - carried.keys()):
            yield ("skills", number), f"{quoted(skill)} needs a {slot} weapon, and this class has none"


def _of_scenario(content: Content, scenario: Scenario) -> Iterator[Finding]:
    limit = scenario.phase_limit
    for path, name, objective in objectives_in(scenario):
        if warning := _of_objective(scenario, name, objective, from_the_start=path[0] == "sides"):
            yield path, warning
    for number, trigger in enumerate(scenario.triggers):
        if (trigger.when.phase or 0) > limit:
            yield ("triggers", number, "when", "phase"), f"it never fires, since `phase_limit` is {limit}"
        rivals = [each for each in scenario.triggers[:number] if each.when == trigger.when]
        for name, given in trigger.objectives.items():
            if any(each.objectives.get(name, given) != given for each in rivals):
                words = "an earlier trigger with the same `when` gives this side other objectives; only one list stands"
                yield ("triggers", number, "objectives", name), words
    for name, side in scenario.sides.items():
        if side.reserves and not scenario.camps:
            yield ("sides", name, "reserves"), "they can never deploy, since the scenario has no camp"
    for path, soldier in soldiers_in(scenario):
        shield = soldier.shield or content.classes[soldier.class_id].shield
        if isinstance(soldier, Placement) and soldier.shield_raised and not shield:
            yield (*path, "shield_raised"), f"{quoted(soldier.id)} has no shield"
        if isinstance(soldier, Placement) and soldier.prone:
            if not content.rulesets[scenario.ruleset].turn.prone:
                yield (*path, "prone"), "it starts crouched instead, since the ruleset does not have `turn.prone`"
            elif soldier.shield_raised:
                yield (*path, "shield_raised"), "a shield cannot be raised lying down"
        if soldier.prefers:
            yield from _under((*path, "prefers"), _of_preference(content, soldier.prefers))


def _of_objective(scenario: Scenario, side: str, objective: Objective, from_the_start: bool) -> str | None:
    limit, own = scenario.phase_limit, scenario.sides[side]
    # Of more sides, some may be routed early and leave their phases to the rest.
    enemy_phases = (limit + (side != next(iter(scenario.sides)))) // 2 if len(scenario.sides) == 2 else limit
    soldiers = sum(each == side for each, _ in scenario.roster())
    at_once = from_the_start and (own.needs == "any" or len(own.objectives) == 1)
    if objective.kind not in ("hold", "survive") and objective.phases > 1:
        return "`phases` counts only for `hold` and `survive`; for a deadline, let the enemy `survive`"
    match objective.kind:
        case "survive" if objective.phases > limit:
            return f"it can never be met: the battle is drawn after {limit} phases"
        case "hold" if objective.phases > enemy_phases:
            return f"it can never be met: within `phase_limit` the enemy has only {enemy_phases} phases"
        case "reach" if objective.units > soldiers:
            return f"it can never be met: it needs {objective.units} units, and the side has {soldiers}"
        case "reach" if at_once:
            zone = scenario.zones[objective.zone or ""]
            if sum(math.dist(unit.at, zone.at) <= zone.radius for unit in own.units) >= objective.units:
                return "the side starts in the zone, and so wins at once"
        case "capture" if at_once and scenario.camps[objective.camp or ""].owner == side:
            return "the side holds the camp from the start, and so wins at once; did you mean `hold`?"
    return None
