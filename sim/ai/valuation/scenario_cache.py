"""What the AI works out once for a scenario, and shares between its battles."""

import math
from functools import lru_cache
from typing import NamedTuple

from sim.ai.navigation.post_graph import posts_of
from sim.ai.valuation.objective_areas import ObjectiveAreas
from sim.ai.valuation.post_search import new_search_memory
from sim.ai.valuation.spot_worth import Appraisal
from sim.battlefield.board import Board
from sim.battlefield.setup import Setup
from sim.space.space import Space
from sim.specs.effects import Status
from sim.specs.measures import HALF_STEP

# Posts in every camp and zone, however small, as shares of its radius.
_SPOTS_IN_AN_AREA = ((0, 0), (0.7, 0), (-0.7, 0), (0.35, 0.6), (-0.35, 0.6), (0.35, -0.6), (-0.35, -0.6))


class HealingSkill(NamedTuple):
    """A skill that heals a friend."""

    skill: str
    range: float
    heal: float
    through_solids: bool


class StatusSummary(NamedTuple):
    """A status in the terms that the AI weighs. Each share is a change: 0 for none."""

    own_phases: int  # whole ones that it covers, of the side that gives it
    other_phases: int
    hit: float  # a factor
    shield: float
    armour: int
    aggro: int
    dealing: float
    reacting: float
    movement: float
    damage: int


class ScenarioCache:
    """Nothing here depends on a battle's course, so sharing it changes no decision."""

    def __init__(self, setup: Setup, space: Space) -> None:
        starts = tuple(unit.place for side in setup.side_specs for unit in side.units)
        areas = [*setup.scenario.camps.values(), *setup.scenario.zones.values()]
        inside = tuple(
            (x + east * area.radius, y + north * area.radius, *area.place[2:])
            for area in areas
            for x, y in [area.at]
            for east, north in _SPOTS_IN_AN_AREA
        )
        widest = max((kit.kind.radius for kit in setup.outfits if not kit.kind.body), default=HALF_STEP)
        self.posts = posts_of(space, float(widest), starts, inside, setup.agility)
        placed = (*areas, *(unit for side in setup.side_specs for unit in side.units))
        self.heights = {(each.place[0], each.place[1]): each.z for each in placed if each.z is not None}
        self.memory = new_search_memory(self.posts)
        self.plans = [_blank_plan(setup, unit) for unit in range(len(setup.ids))]
        self.healing_skills = [_healing_skills(setup, outfit.skills) for outfit in setup.outfits]
        effects = [
            [each for name in kit.skills for each in setup.content.skills[name].effects] for kit in setup.outfits
        ]
        self.lays_traps = [any(effect.lay for effect in own) for own in effects]
        self.supplies = [_skills_with(setup, outfit.skills, "ammo") for outfit in setup.outfits]
        self.disarms = [_skills_with(setup, outfit.skills, "disarm") for outfit in setup.outfits]
        self.statuses = {name: _summary_of(status) for name, status in setup.content.statuses.items()}
        self._objective_areas: dict[object, ObjectiveAreas] = {}

    def objective_areas(self, board: Board, side: int) -> ObjectiveAreas:
        key = (side, board.state.fired_triggers, *board.state.camp_owners.items())
        if key not in self._objective_areas:
            self._objective_areas[key] = ObjectiveAreas(board, side)
        return self._objective_areas[key]


@lru_cache(maxsize=2)
def scenario_cache(setup: Setup, space: Space) -> ScenarioCache:
    return ScenarioCache(setup, space)


def _blank_plan(setup: Setup, unit: int) -> Appraisal:
    """The row in which searches for this unit are asked and answered."""
    rules = setup.ruleset
    plan = Appraisal(unit=unit, retaliates=rules.fire.retaliation != "none")
    plan.may_lie = rules.turn.prone and setup.space.world.has_depth and not setup.outfits[unit].kind.body
    plan.minds_range = any(setup.sky) or any(each.light or each.weather for each in setup.scenario.triggers)
    if weapon := setup.outfits[unit].weapons.get("ranged"):
        plan.wind_up = setup.content.weapons[weapon].wind_up * rules.turn.actions_draw_fire * rules.gaits.run.speed
    return plan


def _summary_of(status: Status) -> StatusSummary:
    change = status.modifiers
    return StatusSummary(
        own_phases=(status.phases - 1) // 2,
        other_phases=status.phases // 2,
        hit=change.hit * (1 - change.ward),
        shield=change.shield - 1,
        armour=change.armour,
        aggro=change.aggro,
        dealing=change.accuracy * change.damage - 1,
        reacting=change.reaction_accuracy * change.accuracy / math.sqrt(max(change.aim_time, 0.25)) - 1,
        movement=change.movement - 1,
        damage=status.damage,
    )


def _skills_with(setup: Setup, names: tuple[str, ...], key: str) -> list[str]:
    return [name for name in names if any(getattr(effect, key) for effect in setup.content.skills[name].effects)]


def _healing_skills(setup: Setup, names: tuple[str, ...]) -> list[HealingSkill]:
    skills = {name: setup.content.skills[name] for name in names}
    return [
        HealingSkill(name, skill.range, heal, skill.through_solids)
        for name, skill in skills.items()
        if skill.target == "friend" and (heal := sum(effect.heal for effect in skill.effects))
    ]
