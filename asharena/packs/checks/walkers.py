"""What the reachability checks need to know of a scenario's soldiers."""

from typing import NamedTuple

from sim.specs.bodies import radius_of
from sim.specs.content import Content
from sim.specs.ruleset import Turn
from sim.specs.scenario import Scenario
from sim.specs.soldier import Placement


class Walker(NamedTuple):
    at: tuple[float, ...]
    radius: float
    shoots: bool
    breaks_cover: bool
    reach_height: float
    agility: tuple[bool, float, float]  # whether it climbs ladders, and how high it vaults and drops


def agility_under(turn: Turn) -> tuple[bool, float, float]:
    return True, float(turn.vault_height), float(turn.drop_height)


def walkers_of(content: Content, scenario: Scenario) -> dict[str, list[Walker]]:
    """By side. A reserve counts once at each camp that its side holds, and beside the side's first soldier."""
    walkers: dict[str, list[Walker]] = {side: [] for side in scenario.sides}
    ruleset = content.rulesets[scenario.ruleset]
    reach_height, climbs = ruleset.melee.reach_height, agility_under(ruleset.turn)
    for side, soldier in scenario.roster():
        kind = content.classes[soldier.class_id]
        names = [getattr(soldier, slot) or getattr(kind, slot) for slot in ("weapon", "sidearm", "thrown")]
        names += [effect.throw for skill in (*kind.skills, *soldier.skills) for effect in content.skills[skill].effects]
        weapons = [content.weapons[name] for name in names if name]
        shoots, breaks = any(each.kind != "melee" for each in weapons), any(each.breaks_cover for each in weapons)
        breaks |= bool(kind.body and kind.body.crushes)
        camps = [camp.place for camp in scenario.camps.values() if camp.owner == side]
        places = [soldier.place] if isinstance(soldier, Placement) else [scenario.sides[side].units[0].place, *camps]
        agility = (False, 0.0, 0.0) if kind.body else climbs
        walkers[side] += [Walker(at, radius_of(kind), shoots, breaks, reach_height, agility) for at in places]
    return walkers
