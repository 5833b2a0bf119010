"""Faults that lie between definitions, which no single spec can see."""

from collections.abc import Iterator

from sim.specs.campaign_consistency import campaign_problems
from sim.specs.content import Content
from sim.specs.engine_consistency import engine_problems, matchup_fault
from sim.specs.scenario import Objective, Scenario
from sim.specs.soldier import Kit, Soldier
from sim.specs.steel_consistency import steel_problems
from sim.specs.tutorial import Instruction

Path = tuple[str | int, ...]
Problem = tuple[Path, str]

_NAMING_A_UNIT = ("unit", "target", "mover", "by")
_WEAPON_KINDS = {"weapon": ("ranged", "melee"), "sidearm": ("ranged", "melee"), "thrown": ("thrown",)}


def problems(content: Content) -> Iterator[Problem]:
    """Each fault's key path and message, for content whose references all resolve."""
    for name, kind in content.classes.items():
        yield from _kit_problems(content, kind, kind, ("classes", name))
    for name, skill in content.skills.items():
        for number, effect in enumerate(skill.effects):
            if effect.throw and content.weapons[effect.throw].kind != "thrown":
                yield ("skills", name, "effects", number, "throw"), f"expected a thrown weapon, found `{effect.throw}`"
    for name, scenario in content.scenarios.items():
        for path, soldier in soldiers_in(scenario):
            yield from _kit_problems(content, soldier, content.classes[soldier.class_id], ("scenarios", name, *path))
        led = {side for side, soldier in scenario.roster() if soldier.leader}
        for path, side, objective in objectives_in(scenario):
            if objective.kind == "kill_leader" and side in scenario.sides and led.isdisjoint(scenario.enemies_of(side)):
                yield ("scenarios", name, *path), "`kill_leader` needs an enemy unit with `leader: true`"
    yield from campaign_problems(content)
    yield from steel_problems(content)
    yield from engine_problems(content)
    for name, lesson in content.lessons.items():
        scenario = content.scenarios[lesson.scenario]
        if lesson.side not in (None, *scenario.sides):
            sides = ", ".join(scenario.sides)
            yield ("lessons", name, "side"), f"the scenario has no side `{lesson.side}`; expected one of {sides}"
            continue
        for number, step in enumerate(lesson.steps):
            for path, message in _step_problems(step, scenario, lesson.side or next(iter(scenario.sides))):
                yield ("lessons", name, "steps", number, *path), message


def _step_problems(step: Instruction, scenario: Scenario, player: str) -> Iterator[Problem]:
    zones = list(scenario.zones)
    units = {soldier.id: side for side, soldier in scenario.roster()}
    named: list[tuple[Path, str | None, list[str]]] = [
        (("who",), step.who, [unit for unit, side in units.items() if side == player]),
        (("mark",), step.mark, [*zones, *units]),
        *(
            ((part, "zone"), goal.zone, zones)
            for part, goal in (("until", step.until), ("unless", step.unless))
            if goal
        ),
    ]
    for part, goal in (("until", step.until), ("unless", step.unless)):
        having = goal.having.items() if goal else ()
        named += [
            ((part, "with", field), name.lower(), [*map(str.lower, units)])
            for field, name in having
            if field.lower() in _NAMING_A_UNIT
        ]
    for path, name, known in named:
        if name is not None and name not in known:
            yield path, f"the scenario has no `{name}` for this; expected one of {', '.join(known) or 'none'}"


def _kit_problems(content: Content, kit: Kit, base: Kit, path: Path) -> Iterator[Problem]:
    for slot, kinds in _WEAPON_KINDS.items():
        if (name := getattr(kit, slot)) and (kind := content.weapons[name].kind) not in kinds:
            yield (*path, slot), f"expected a {' or '.join(kinds)} weapon, but `{name}` is {kind}"
    for slot in ("armour", "shield"):
        if (name := getattr(kit, slot)) and content.items[name].kind != slot:
            yield (*path, slot), f"expected an item of kind `{slot}`, but `{name}` is `{content.items[name].kind}`"
    if (kit is base or kit.items or kit.traits) and (fault := matchup_fault(content, kit, base)):
        yield path, fault
    main = kit.weapon or base.weapon
    if main and kit.sidearm and content.weapons[main].kind == content.weapons[kit.sidearm].kind:
        yield (
            (*path, "sidearm"),
            f"the main weapon `{main}` is {content.weapons[main].kind} too; a unit has one of each",
        )


def soldiers_in(scenario: Scenario) -> Iterator[tuple[Path, Soldier]]:
    for name, side in scenario.sides.items():
        for group in ("units", "reserves"):
            for number, soldier in enumerate(getattr(side, group)):
                yield ("sides", name, group, number), soldier
    for place, trigger in enumerate(scenario.triggers):
        for name, arrivals in trigger.reinforcements.items():
            for number, soldier in enumerate(arrivals):
                yield ("triggers", place, "reinforcements", name, number), soldier


def objectives_in(scenario: Scenario) -> Iterator[tuple[Path, str, Objective]]:
    for name, side in scenario.sides.items():
        for number, objective in enumerate(side.objectives):
            yield ("sides", name, "objectives", number), name, objective
    for place, trigger in enumerate(scenario.triggers):
        for name, objectives in trigger.objectives.items():
            for number, objective in enumerate(objectives):
                yield ("triggers", place, "objectives", name, number), name, objective
