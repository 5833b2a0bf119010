"""Who is short of rounds, and what bringing them more is worth (B48, B52)."""

import math

from sim.ai.valuation.effect_worth import effect_worth
from sim.ai.valuation.goals import Incentive
from sim.ai.valuation.situation import Situation
from sim.specs.measures import MILLI

_FARTHEST = 700.0  # from farther away there would be no movement left to pay for the skill


def supply_incentives(situation: Situation, unit: int) -> tuple[Incentive, ...]:
    """A circle round each friend whom one of the unit's ready skills would resupply."""
    board, here = situation.board, situation.board.place_of(unit)
    cooling = dict(board.state.skill_cooldowns.get(unit, ()))
    skills = [situation.setup.content.skills[name] for name in situation.cache.supplies[unit] if name not in cooling]
    return tuple(
        Incentive(*place, skill.range, worth, True, skill.through_solids, z=board.units[friend].z / MILLI)
        for skill in skills
        for friend, place in situation.friends.items()
        if friend != unit and math.dist(place, here) < _FARTHEST
        if (worth := sum(effect_worth(situation, effect, friend) for effect in skill.effects if effect.ammo)) > 0
    )
