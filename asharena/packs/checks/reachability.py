"""Doubts that need a map to be built: places that nobody can walk to."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from asharena.packs.checks.walkers import Walker
from asharena.packs.problems import Finding, quoted
from sim.space.layout import Layout
from sim.space.shapes import WALK_CELL
from sim.specs.consistency import objectives_in
from sim.specs.scenario import Area, Scenario

Cells = NDArray[np.bool_]


def reachable_cells(layout: Layout, walkers_of_side: list[Walker]) -> Cells:
    """The walking cells that any of a party can get to, through breakable cover too if one of them can break it."""
    if any(walker.breaks_cover for walker in walkers_of_side) and layout.solids["breakable"].any():
        layout = Layout(layout.spec, layout.heights, layout.solids[~layout.solids["breakable"]], [])
    return np.logical_or.reduce([layout.reachable(walker.at, walker.radius) for walker in walkers_of_side])


def out_of_reach(scenario: Scenario, layout: Layout, walkers: dict[str, list[Walker]]) -> Iterator[Finding]:
    ground = {side: reachable_cells(layout, walkers_of_side) for side, walkers_of_side in walkers.items()}
    for path, side, objective in objectives_in(scenario):
        name, places = (
            (objective.zone, scenario.zones) if objective.kind == "reach" else (objective.camp, scenario.camps)
        )
        if objective.kind not in ("reach", "capture", "hold") or name is None:
            continue
        if getattr(places[name], "owner", None) != side and not _touches(ground[side], places[name]):
            yield path, f"it can never be met: no soldier of {quoted(side)} can walk to {quoted(name)}"
    for number, trigger in enumerate(scenario.triggers):
        sides = [trigger.when.side] if trigger.when.side else list(ground)
        if (zone := trigger.when.zone) and not any(_touches(ground[side], scenario.zones[zone]) for side in sides):
            yield ("triggers", number, "when", "zone"), f"it never fires, since nobody can walk to {quoted(zone)}"
    first, second = ground.values()
    if not (first & second).any() and not any(
        walker.shoots for walkers_of_side in walkers.values() for walker in walkers_of_side
    ):
        yield ("sides",), "the sides can never fight: no way joins them, and nobody has a ranged or thrown weapon"


def _touches(cells: Cells, area: Area) -> bool:
    x, y = (np.argwhere(cells).T + 0.5) * WALK_CELL
    return bool((np.hypot(x - area.at[0], y - area.at[1]) <= area.radius + WALK_CELL / 2).any())
