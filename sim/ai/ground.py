"""What the AI works out once for a scenario, and shares between its battles."""

import math
from functools import lru_cache
from typing import NamedTuple

from sim.ai.appraisal import Appraisal, new_survey
from sim.ai.posts import posts_of
from sim.ai.stakes import Stakes
from sim.battlefield.board import Board
from sim.battlefield.setup import Setup
from sim.space.space import Space
from sim.specs.effects import Status

# Posts in every camp and zone, however small, as shares of its radius.
_ROSETTE = ((0, 0), (0.7, 0), (-0.7, 0), (0.35, 0.6), (-0.35, 0.6), (0.35, -0.6), (-0.35, -0.6))


class Remedy(NamedTuple):
    """A skill that heals a friend."""

    skill: str
    range: float
    heal: float
    through_solids: bool


class Boon(NamedTuple):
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
        self.boons = {name: _boon_of(status) for name, status in setup.content.statuses.items()}
        self._stakes: dict[object, Stakes] = {}

    def stakes_of(self, board: Board, side: int) -> Stakes:
        key = (side, board.state.fired_triggers, *board.state.camp_owners.items())
        if key not in self._stakes:
            self._stakes[key] = Stakes(board, side)
        return self._stakes[key]


@lru_cache(maxsize=2)
def ground_of(setup: Setup, space: Space) -> Ground:
    return Ground(setup, space)


def _blank_plan(setup: Setup, unit: int) -> Appraisal:
    """The row in which the unit's plans are asked and answered."""
    plan, rules = Appraisal(), setup.ruleset
    plan.unit, plan.retaliates = unit, rules.fire.retaliation != "none"
    if weapon := setup.outfits[unit].weapons.get("ranged"):
        plan.wind_up = setup.content.weapons[weapon].wind_up * rules.turn.actions_draw_fire * rules.gaits.run.speed
    return plan


def _boon_of(status: Status) -> Boon:
    change = status.modifiers
    return Boon(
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


def _remedies(setup: Setup, names: tuple[str, ...]) -> list[Remedy]:
    skills = {name: setup.content.skills[name] for name in names}
    return [
        Remedy(name, skill.range, heal, skill.through_solids)
        for name, skill in skills.items()
        if skill.target == "friend" and (heal := sum(effect.heal for effect in skill.effects))
    ]
