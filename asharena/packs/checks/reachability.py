"""Warnings that need a built map: of places that nobody can walk to, and of sides that can never meet."""

from collections.abc import Iterator, Mapping
from typing import Protocol, Self, TypeVar

import numpy as np

from asharena.packs.checks.walkers import Walker
from asharena.packs.problems import Finding, quoted
from sim.space.fixtures import Fixtures
from sim.space.layout import Layout
from sim.space.obstacles import label_regions
from sim.space.shapes import MAX_RADIUS, WALK_CELL
from sim.specs.consistency import objectives_in
from sim.specs.measures import HALF_STEP
from sim.specs.scenario import Scenario, Zone


class Range(Protocol):
    """Where the soldiers of a side can get to."""

    shoots: bool

    def enters(self, area: Zone) -> bool: ...

    def meets(self, enemy: Self) -> bool: ...


SomeRange = TypeVar("SomeRange", bound=Range)


class WalkingRange:
    """The ground that any soldier of a side can walk to, through breakable cover too if one of them can break it."""

    def __init__(self, layout: Layout, walkers: list[Walker]) -> None:
        if any(walker.breaks_cover for walker in walkers) and layout.solids["breakable"].any():
            layout = Layout(layout.spec, layout.heights, layout.solids[~layout.solids["breakable"]], Fixtures())
        self.cells = np.logical_or.reduce(
            [layout.reachable(walker.at, min(walker.radius, MAX_RADIUS)) for walker in walkers]
        )
        self.shoots = any(walker.shoots for walker in walkers)
        self._layout, self._reach_height = layout, walkers[0].reach_height

    def enters(self, area: Zone) -> bool:
        """Whether a soldier can get inside a camp or a zone (B13)."""
        centres = (np.indices(self.cells.shape) + 0.5) * WALK_CELL
        apart = np.hypot(centres[0] - area.at[0], centres[1] - area.at[1])
        if self.cells[apart <= WALK_CELL].all() and self._layout.fits(*area.at, HALF_STEP):
            return True  # one can stand on its very middle
        circle = apart <= area.radius + WALK_CELL / 2
        reached = self.cells & circle
        parts = label_regions(circle & (self._layout.clearance >= HALF_STEP))
        if area.through_solids or not reached.any() or np.isin(parts[parts > 0], parts[reached]).all():
            return bool(reached.any())
        # Some of the circle is cut off. Only the rule can say whether the middle is, and it needs the compiler.
        from sim.space.places import is_in_area
        from sim.space.space import Space

        space, wider = Space(self._layout), area.model_copy(update={"radius": area.radius + WALK_CELL / 2})
        return any(is_in_area(space, wider, (x, y), self._reach_height) for x, y in centres[:, reached].T.tolist())

    def meets(self, enemy: "WalkingRange") -> bool:
        return bool((self.cells & enemy.cells).any())


def out_of_reach(scenario: Scenario, ranges: Mapping[str, SomeRange]) -> Iterator[Finding]:
    for path, side, objective in objectives_in(scenario):
        name, areas = (
            (objective.zone, scenario.zones) if objective.kind == "reach" else (objective.camp, scenario.camps)
        )
        if objective.kind not in ("reach", "capture", "hold") or name is None:
            continue
        team = [side] if objective.kind == "reach" else next(team for team in scenario.teams() if side in team)
        if getattr(areas[name], "owner", None) not in team and not any(
            ranges[each].enters(areas[name]) for each in team
        ):
            yield path, f"it can never be met: no soldier of {quoted(side)} can walk to {quoted(name)}"
    for number, trigger in enumerate(scenario.triggers):
        sides = [trigger.when.side] if trigger.when.side else list(ranges)
        if (zone := trigger.when.zone) and not any(ranges[side].enters(scenario.zones[zone]) for side in sides):
            yield ("triggers", number, "when", "zone"), f"it never fires, since nobody can walk to {quoted(zone)}"
    isolated = [
        side
        for side, own in ranges.items()
        if not any(own.shoots or ranges[each].shoots or own.meets(ranges[each]) for each in scenario.enemies_of(side))
    ]
    if len(isolated) == len(ranges):
        yield ("sides",), "the sides can never fight: no way joins them, and nobody has a ranged or thrown weapon"
    else:
        cause = "no way joins it to an enemy, and neither has a ranged or thrown weapon"
        yield from ((("sides", side), f"it can never fight: {cause}") for side in isolated)
