"""What the AI works out once for a scenario, and shares between its battles."""

from functools import lru_cache
from typing import NamedTuple

from sim.ai.appraisal import PLAN, new_survey
from sim.ai.posts import posts_of
from sim.fields import Fields, new_fields
from sim.rows import Row
from sim.setup import Setup
from sim.space.space import Space

# Posts in every camp and zone, however small, as shares of its radius.
_ROSETTE = ((0, 0), (0.7, 0), (-0.7, 0), (0.35, 0.6), (-0.35, 0.6), (0.35, -0.6), (-0.35, -0.6))


class Remedy(NamedTuple):
    """A skill that heals a friend."""

    skill: str
    range: float
    heal: float


class Ground:
    def __init__(self, setup: Setup, space: Space) -> None:
        starts = tuple(unit.at for side in setup.side_specs for unit in side.units)
        areas = [*setup.scenario.camps.values(), *setup.scenario.zones.values()]
        inside = tuple(
            (x + east * area.radius, y + north * area.radius)
            for area in areas
            for x, y in [area.at]
            for east, north in _ROSETTE
        )
        self.posts = posts_of(space, float(setup.profiles["radius"].max()), starts, inside)
        self.survey = new_survey(self.posts)
        self.plans = [_blank_plan(setup, unit) for unit in range(len(setup.ids))]
        self.remedies = [_remedies(setup, outfit.skills) for outfit in setup.outfits]


@lru_cache(maxsize=2)
def ground_of(setup: Setup, space: Space) -> Ground:
    return Ground(setup, space)


def _blank_plan(setup: Setup, unit: int) -> tuple[Row, Fields]:
    """The row in which the unit's plans are asked and answered."""
    (row, plan), rules = new_fields(PLAN), setup.ruleset
    plan.unit, plan.retaliates = unit, rules.fire.retaliation != "none"
    if weapon := setup.outfits[unit].weapons.get("ranged"):
        plan.wind_up = setup.content.weapons[weapon].wind_up * rules.turn.actions_draw_fire * rules.gaits.run.speed
    return row, plan


def _remedies(setup: Setup, names: tuple[str, ...]) -> list[Remedy]:
    skills = {name: setup.content.skills[name] for name in names}
    return [
        Remedy(name, skill.range, heal)
        for name, skill in skills.items()
        if skill.target == "friend" and (heal := sum(effect.heal for effect in skill.effects))
    ]
