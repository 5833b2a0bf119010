"""Traps, posts, broken solids and traits that name what is not there, or that lie where they cannot (B51, B52)."""

import math
from collections.abc import Iterator

from asharena.packs.problems import Finding, advice, quoted
from sim.space.fixtures import floors_at
from sim.space.layout import Layout
from sim.specs.consistency import soldiers_in
from sim.specs.content import Content
from sim.specs.effects import FLOOR_SPAN
from sim.specs.scenario import Scenario, Trap
from sim.specs.soldier import Placement


def misfits(content: Content, scenario: Scenario, layout: Layout) -> Iterator[Finding]:
    """What in a scenario does not fit its map."""
    where = f"the map {quoted(scenario.map)}"
    for number, trigger in enumerate(scenario.triggers):
        for index, name in enumerate(trigger.breaks):
            if name not in layout.named:
                hint = advice(name, layout.named) if layout.named else "give a solid, wall or prop a `name`"
                yield ("triggers", number, "break", index), f"{where} has no solid called {quoted(name)}; {hint}"
    for number, trap in enumerate(scenario.traps):
        x, y = trap.at[:2]
        if not _is_on(layout, trap.at):
            yield ("traps", number, "at"), f"this trap is off {where}"
        elif _height_of(layout, trap.at) == layout.height_at(x, y) and (why := layout.misfit(x, y, 1)):
            yield ("traps", number, "at"), f"this trap lies {why} on {where}"
        elif victim := next(_starting_in(content, scenario, layout, trap), None):
            yield ("traps", number, "at"), f"{quoted(victim)} starts in this trap"
    for path, soldier in soldiers_in(scenario):
        if isinstance(soldier, Placement) and soldier.post and soldier.post.at and not _is_on(layout, soldier.post.at):
            yield (*path, "post", "at"), f"the post of {quoted(soldier.id)} is off {where}"


def traits_that_never_apply(content: Content) -> Iterator[Finding]:
    """A trait may name what only some scenarios have, but one at least must have it."""
    scenarios = content.scenarios.values()
    known = {
        "zone": [name for scenario in scenarios for name in (*scenario.zones, *scenario.camps)],
        "unit": [
            *(soldier.id for scenario in scenarios for _, soldier in scenario.roster()),
            *(name for campaign in content.campaigns.values() for name in campaign.characters),
            *content.classes,
        ],
    }
    for name, trait in content.traits.items():
        for key, kinds in (("zone", "zone or camp"), ("unit", "unit or class")):
            if (wanted := getattr(trait, key)) and wanted not in known[key]:
                hint = advice(wanted, dict.fromkeys(known[key]))
                yield ("traits", name, key), f"it never applies, since there is no {kinds} {quoted(wanted)}; {hint}"


def _is_on(layout: Layout, place: tuple[float, ...]) -> bool:
    return all(0 <= value <= side for value, side in zip(place, layout.size, strict=False))


def _height_of(layout: Layout, place: tuple[float, ...]) -> float:
    floors = floors_at(layout.heights, layout.solids, place[0], place[1])
    return min(floors, key=lambda floor: abs(floor - place[2])) if len(place) > 2 else floors[0]


def _starting_in(content: Content, scenario: Scenario, layout: Layout, trap: Trap) -> Iterator[str]:
    for side in scenario.enemies_of(trap.side):
        for unit in scenario.sides[side].units:
            kind = content.classes.get(unit.class_id)  # a class that was refused is reported where it stands
            near = kind and math.dist(unit.at[:2], trap.at[:2]) < trap.radius + kind.radius
            if near and abs(_height_of(layout, unit.place) - _height_of(layout, trap.at)) <= FLOOR_SPAN:
                yield unit.id
