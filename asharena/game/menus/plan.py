"""A battle as the set-up screen has it: a scenario, and the player's changes to it. Knows nothing of Panda3D."""

import math
from functools import cached_property

from asharena.records import HUMAN
from sim.space.layout import Layout, build_layout
from sim.space.leaps import Agility
from sim.space.shapes import Position
from sim.space.space import Space
from sim.specs.bodies import radius_of
from sim.specs.content import Content
from sim.specs.measures import STANDING_HEIGHT, STEP_HEIGHT, FloorPlace
from sim.specs.scenario import Scenario
from sim.specs.soldier import Kit, Placement

USUAL_SCENARIO = "skirmish"
USUAL_OPPONENT = "veteran"
FIRST_OPPONENT = "recruit"  # until the player has won a battle


def usual_players(scenario: Scenario) -> dict[str, str]:
    return dict.fromkeys(scenario.sides, USUAL_OPPONENT) | {next(iter(scenario.sides)): HUMAN}


def offered(content: Content) -> list[str]:
    """The scenarios that are for playing, the usual one first. One with a script is a drill."""
    names = [name for name in content.standalone if not content.scenarios[name].script] or list(content.scenarios)
    return sorted(names, key=lambda name: name != USUAL_SCENARIO)


class Plan:
    def __init__(
        self, content: Content, scenario_id: str, layout: Layout | None = None, side: str | None = None
    ) -> None:
        """`layout` saves building the map again. `side` is the one to show; by default, the first."""
        self.scenario_id = scenario_id
        self.scenario = content.scenarios[scenario_id]
        self.players = usual_players(self.scenario)
        self.practice = False
        self.side = side or next(iter(self.scenario.sides))
        self.layout = layout or build_layout(content.maps[self.scenario.map], content.props)
        self._original = content

    def content(self) -> Content:
        """A copy of the content in which the scenario is as planned."""
        scenarios = {**self._original.scenarios, self.scenario_id: self.scenario}
        return self._original.model_copy(update={"scenarios": scenarios})

    def set_ruleset(self, ruleset: str) -> None:
        self.scenario = self.scenario.model_copy(update={"ruleset": ruleset})

    def set_class(self, side: str, slot: int, class_id: str) -> None:
        """The soldier takes the class's own kit, or gets back what the scenario gave it with its first class."""
        first = self._original.scenarios[self.scenario_id].sides[side].units[slot]
        kit = first if class_id == first.class_id else Kit()
        self._change(side, slot, class_id=class_id, **{name: getattr(kit, name) for name in Kit.model_fields})

    @cached_property
    def space(self) -> Space:
        return Space(self.layout)

    def feet(self, unit: Placement) -> Position:
        """Where a soldier starts."""
        if not self.layout.layered:
            return *unit.at, self.layout.height_at(*unit.at)
        return self._standing(unit, unit.place) or self.space.surface_at(unit.place)

    def place(self, side: str, slot: int, at: FloorPlace) -> None:
        self._change(side, slot, at=at[:2], z=at[2] if len(at) > 2 else None)

    def why_not_place(self, side: str, slot: int, at: FloorPlace) -> str | None:
        area, unit = self.scenario.sides[side].deployment, self.scenario.sides[side].units[slot]
        if area is None or math.dist(at[:2], area.at) > area.radius:
            return "That is outside the deployment area."
        if misfit := self._misfit(unit, at):
            return f"That is {misfit}."
        if self.layout.layered:
            agility = Agility(ladders=not self._original.classes[unit.class_id].body)
            is_joined = self.space.way(at, self.feet(unit), 16, agility=agility) is not None
        else:
            is_joined = self.layout.connected(unit.at, at, 16)
        return None if is_joined else "There is no way out of that spot."

    def why_not_start(self) -> str | None:
        """A broader class may not fit where a slighter one stood."""
        for side in self.scenario.sides.values():
            for unit in side.units:
                if misfit := self._misfit(unit, unit.place):
                    return f"{unit.name or unit.id} stands {misfit}. Choose another place or class."
        return None

    def _misfit(self, unit: Placement, at: FloorPlace) -> str | None:
        classes = self._original.classes
        radius = radius_of(classes[unit.class_id])
        for other in (other for side in self.scenario.sides.values() for other in side.units if other.id != unit.id):
            is_near = math.dist(at[:2], other.at) < radius + radius_of(classes[other.class_id])
            if is_near and not (
                self.layout.layered and abs(self.feet(other)[2] - self.space.surface_at(at)[2]) >= STANDING_HEIGHT
            ):
                return f"too close to {other.name or other.id}"
        if not self.layout.layered:
            return self.layout.misfit(at[0], at[1], radius)
        feet = self._standing(unit, at)
        if feet and (len(at) == 2 or abs(feet[2] - self.space.surface_at(at)[2]) <= STEP_HEIGHT):
            return None
        return self.layout.misfit(at[0], at[1], radius) or "too cramped"

    def _standing(self, unit: Placement, at: FloorPlace) -> Position | None:
        return self.space.standing_at(at, min(radius_of(self._original.classes[unit.class_id]), self.space.widest))

    def _change(self, side: str, slot: int, **fields: object) -> None:
        units = list(self.scenario.sides[side].units)
        units[slot] = units[slot].model_copy(update=fields)
        changed = self.scenario.sides[side].model_copy(update={"units": tuple(units)})
        self.scenario = self.scenario.model_copy(update={"sides": {**self.scenario.sides, side: changed}})
