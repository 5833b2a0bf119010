"""Faults in tags, bodies and further weapons that lie between definitions (B46, B47)."""

from collections.abc import Iterator

from sim.specs.content import Content
from sim.specs.effects import Modifiers
from sim.specs.limits import MAX_MATCHUPS, MAX_TAGS
from sim.specs.soldier import Kit

Problem = tuple[tuple[str | int, ...], str]


def tags_in(content: Content) -> list[str]:
    """Every tag that a class or a weapon has."""
    of_classes = {tag for kind in content.classes.values() for tag in kind.tags}
    return sorted(of_classes | {tag for weapon in content.weapons.values() for tag in weapon.tags})


def engine_problems(content: Content) -> Iterator[Problem]:
    if len(tags := tags_in(content)) > MAX_TAGS:
        yield ("classes",), f"classes and weapons have {len(tags)} different tags; the most is {MAX_TAGS}"
    for name, kind in content.classes.items():
        for number, weapon in enumerate(kind.weapons):
            if (found := content.weapons[weapon].kind) != "ranged":
                slot = "thrown" if found == "thrown" else "sidearm"
                message = f"expected a ranged weapon, but `{weapon}` is {found}; give it as `{slot}`"
                yield ("classes", name, "weapons", number), message
        if kind.turn_cost and not kind.body:
            yield ("classes", name, "turn_cost"), "only a class with a `body` pays to turn"


def matchup_fault(content: Content, kit: Kit, base: Kit) -> str | None:
    """Whether more `against` lists could bear on a unit at once than its profile has room for."""
    items = (kit.armour or base.armour, kit.shield or base.shield, *kit.items, *base.items)
    sources: list[Modifiers] = [content.items[name].modifiers for name in items if name]
    sources += [content.traits[name].modifiers for name in (*kit.traits, *base.traits)]
    for section, specs in content:
        if section in ("lights", "weathers"):
            sources += [each for spec in specs.values() for each in spec.modifiers]
        elif section not in ("items", "traits", "abilities"):
            sources += [spec.modifiers for spec in specs.values() if "modifiers" in type(spec).model_fields]
    count = len({(frozenset(each.only), frozenset(each.against)) for each in sources if each.against})
    if count > MAX_MATCHUPS:
        return f"its kit and the statuses have {count} different `against` lists; the most is {MAX_MATCHUPS}"
    return None
