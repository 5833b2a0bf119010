"""What the reachability checks need to know of a scenario's soldiers."""

from typing import NamedTuple

from sim.specs.content import Content
from sim.specs.scenario import Scenario
from sim.specs.soldier import Placement


class Walker(NamedTuple):
    at: tuple[float, float]
    radius: float
    shoots: bool
    breaks_cover: bool
    reach_height: float


def walkers_of(content: Content, scenario: Scenario) -> dict[str, list[Walker]]:
    """By side. A reserve counts once at each camp that its side holds, and beside the side's first soldier."""
    walkers: dict[str, list[Walker]] = {side: [] for side in scenario.sides}
    reach_height = content.rulesets[scenario.ruleset].melee.reach_height
    for side, soldier in scenario.roster():
        kind = content.classes[soldier.class_id]
        names = [getattr(soldier, slot) or getattr(kind, slot) for slot in ("weapon", "sidearm", "thrown")]
        names += [effect.throw for skill in (*kind.skills, *soldier.skills) for effect in content.skills[skill].effects]
        weapons = [content.weapons[name] for name in names if name]
        shoots, breaks = any(each.kind != "melee" for each in weapons), any(each.breaks_cover for each in weapons)
        camps = [camp.at for camp in scenario.camps.values() if camp.owner == side]
        places = [soldier.at] if isinstance(soldier, Placement) else [scenario.sides[side].units[0].at, *camps]
        walkers[side] += [Walker(at, kind.radius, shoots, breaks, reach_height) for at in places]
    return walkers
