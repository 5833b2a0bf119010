"""The wound that a missile gives when it hits: rolled, or as exact chances (S33)."""

from collections import Counter
from typing import NamedTuple

from sim.combat.steel import dice, wounds
from sim.combat.steel.context import SteelContext
from sim.combat.steel.prospects import wound_state, wound_worth
from sim.combat.steel.state import Missile, NewWound
from sim.sight.body import POINTS, ZONES, BodyZone, body_point

_WAIST = 45.0  # of a standing body; torso points below it are the belly


class MissileOdds(NamedTuple):
    """The chances that one hit wounds and that it ends the fight, and its expected worth."""

    wound: float
    out: float
    worth: float


def strike(steel: SteelContext, missile: Missile, point: int) -> None:
    """Roll and give the wound of a hit on this body point."""
    region = regions_by_point(steel)[point]
    successes = steel.roll(missile.shooter, "missile", missile.dice, missile.stroke.target_number).successes
    against = steel.roll(missile.target, "shield", *missile.shield).successes if missile.shield[0] else 0
    terms = {"margin": _margin(successes - against), **_terms(steel, missile, region)}
    level = wounds.level_of(steel, region, sum(terms.values()))
    wounds.inflict(steel, NewWound(missile.target, missile.shooter, region, level, missile.stroke.harm, terms))


def level_chances(steel: SteelContext, missile: Missile, region: str) -> dict[int, float]:
    """The chance of each level of wound, from 0, for a hit in this region."""
    leads = dice.margins(dice.spread(missile.dice, missile.stroke.target_number), dice.spread(*missile.shield))
    rest, chances = sum(_terms(steel, missile, region).values()), dict[int, float]()
    for lead, chance in leads.items():
        level = wounds.level_of(steel, region, _margin(lead) + rest)
        chances[level] = chances.get(level, 0.0) + chance
    return chances


def wound_chances(steel: SteelContext, missile: Missile, mask: int) -> dict[tuple[str, int], float]:
    """The chance of each region and level of wound, for a hit on one of the body points in `mask`."""

    def work_out() -> dict[tuple[str, int], float]:
        struck = Counter(region for point, region in enumerate(regions_by_point(steel)) if mask >> point & 1)
        return {
            (region, level): chance * points / mask.bit_count()
            for region, points in struck.items()
            for level, chance in level_chances(steel, missile, region).items()
            if level
        }

    return steel.cached(("wounds", missile, mask), work_out)


def missile_odds(steel: SteelContext, missile: Missile, mask: int) -> MissileOdds:
    def work_out() -> MissileOdds:
        unit, harm, chances = missile.target, missile.stroke.harm, wound_chances(steel, missile, mask)
        return MissileOdds(
            sum(chances.values()),
            sum(chance * wounds.out_chance(steel, unit, *wound, harm) for wound, chance in chances.items()),
            sum(chance * wound_worth(steel, unit, *wound, harm)[0] for wound, chance in chances.items()),
        )

    return steel.cached(("missile", missile, mask, wound_state(steel, missile.target)), work_out)


def region_at(steel: SteelContext, part: str) -> str:
    """The region of the wound table that takes hits on this part of a body."""
    return next(name for name, region in steel.content.body_regions.items() if region.struck_at == part)


def regions_by_point(steel: SteelContext) -> list[str]:
    return steel.cached("regions", lambda: [region_at(steel, _part_of(point)) for point in range(POINTS)])


def _part_of(point: int) -> str:
    if ZONES[point] != BodyZone.TORSO:
        return BodyZone(ZONES[point]).name.lower()
    height = body_point(point, 0.0, 1.0, 0.0, 0.0, 0.0, 0)[2]
    return "chest" if height > _WAIST else "belly"


def _terms(steel: SteelContext, missile: Missile, region: str) -> dict[str, int]:
    target = steel.builds[missile.target]
    armour = target.armour.get(region, 0) + missile.armour
    return {"strength": missile.strength, "weapon": missile.damage, "toughness": -target.toughness, "armour": -armour}


def _margin(lead: int) -> int:
    return max(1, lead)  # it has hit already
