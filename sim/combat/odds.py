"""Hit chance and damage (B19, B30, B31, B37). What is shown and what is rolled both come from here."""

from enum import IntEnum
from typing import NamedTuple

from sim.combat.tags import defence_against, offence_against
from sim.core.state_rows import Unit
from sim.core.tables import Profile, Rules, ShotOdds, Slot, Table, WeaponStats
from sim.jit import inline_kernel, kernel, steady
from sim.sight.bearings import angle_off, distance, heading_of, length, turn_between
from sim.sight.body import POINTS, count_points
from sim.specs.measures import HALF_STEP, MILLI, TOLERANCE, to_points


class Angle(IntEnum):
    FRONT = 0
    FLANK = 1
    BACK = 2


@steady
class Boost(NamedTuple):
    """What a skill adds to an attack, and what tiring takes from it."""

    accuracy: float = 1.0
    damage: float = 1.0
    pierce: int = 0
    tiring: float = 1.0


NO_BOOST = Boost()
_to_points = inline_kernel(to_points)


@inline_kernel
def weapon_in(profile: Profile, slot: int) -> WeaponStats:
    if slot == Slot.MELEE:
        return profile.melee
    if slot >= Slot.SECOND:
        return profile.second if slot == Slot.SECOND else profile.third if slot == Slot.THIRD else profile.fourth
    return profile.thrown if slot == Slot.THROWN else profile.ranged


@steady
@inline_kernel
def reaches(weapon: WeaponStats, span: float) -> bool:
    return weapon.slot != Slot.NONE and weapon.min - TOLERANCE <= span <= weapon.max + TOLERANCE


@steady
@kernel
def is_shielded(unit: Unit, profile: Profile, attacker: Unit) -> bool:
    """Whether the unit has a shield raised toward the attacker."""
    return unit.shield_raised and profile.shield > 0 and angle_off(unit, unit.gaze, attacker) <= profile.fov


@kernel
def cover_against(unit: Unit, profile: Profile, attacker: Unit) -> float:
    """The share of exposure that a ward, and a shield raised toward the attacker, take away (B19)."""
    return 1 - (1 - profile.ward) * (1 - profile.shield if is_shielded(unit, profile, attacker) else 1.0)


@inline_kernel
def exposure_of(mask: int, cover: float) -> float:
    return count_points(mask) / POINTS * (1 - cover)


@steady
@kernel
def angle_of_attack(target: Unit, profile: Profile, attacker: Unit) -> int:
    angle = angle_off(target, target.gaze, attacker)
    if angle <= profile.fov:
        return Angle.FRONT.value
    return Angle.FLANK.value if angle <= profile.flank else Angle.BACK.value


@kernel
def falloff(weapon: WeaponStats, span: float, at_maximum: float) -> float:
    """1 out to effective range, then a line down to `at_maximum` (B30)."""
    if span <= weapon.effective + TOLERANCE or weapon.max <= weapon.effective:
        return 1.0
    return 1 - (1 - at_maximum) * min(1.0, (span - weapon.effective) / (weapon.max - weapon.effective))


@kernel
def start_odds(
    odds: ShotOdds,
    rules: Rules,
    shooter: Unit,
    profile: Profile,
    weapon: WeaponStats,
    target: Unit,
    theirs: Profile,
    exposure: float,
) -> None:
    """Fill in the factors that every shot has, and set the others to 1."""
    rise = (shooter.z - target.z) / MILLI / rules.height_span
    odds.accuracy = weapon.accuracy
    odds.range = falloff(weapon, distance(shooter, target), rules.far_accuracy)
    odds.exposure = exposure
    odds.marksmanship = profile.accuracy * weapon.handling
    odds.height = 1 + rules.height_bonus * max(-1.0, min(1.0, rise))
    odds.reaction = odds.retaliation = odds.gait = odds.winded = odds.snap = odds.suppressing = 1.0
    odds.suppressed = odds.flank = odds.head = odds.skill = odds.opportunity = odds.support = odds.tiring = 1.0
    odds.matchup = odds.power = 1.0
    if profile.first_matchup.against:
        odds.matchup, _, odds.power = offence_against(profile, weapon, theirs)
    if theirs.first_matchup.against:
        odds.matchup *= defence_against(theirs, weapon)[0]
    meet_armour(odds, weapon, theirs, angle_of_attack(target, theirs, shooter) if has_sides(theirs) else 0)


@inline_kernel
def has_sides(profile: Profile) -> bool:
    return profile.armour != profile.flank_armour or profile.armour != profile.back_armour


@inline_kernel
def meet_armour(odds: ShotOdds, weapon: WeaponStats, target: Profile, angle: int) -> None:
    """Note the armour that a hit from this `Angle` meets (B47)."""
    armour = target.armour if angle == Angle.FRONT else target.flank_armour
    odds.armour = target.back_armour if angle == Angle.BACK else armour
    if target.first_matchup.against:
        odds.armour += defence_against(target, weapon)[1]
    odds.side = (angle + 1) * has_sides(target)


@kernel
def finish_odds(
    odds: ShotOdds, rules: Rules, weapon: WeaponStats, span: float, target: Profile, power: float, pierce: int
) -> None:
    """Multiply the factors out, and work out the damage against the `target` profile."""
    odds.evasion = target.hit
    chance = odds.accuracy * odds.range * odds.exposure * odds.marksmanship * odds.evasion * odds.height
    chance *= odds.reaction * odds.retaliation * odds.gait * odds.winded * odds.snap * odds.suppressing
    chance *= odds.suppressed * odds.flank * odds.head * odds.skill * odds.opportunity * odds.support * odds.tiring
    odds.chance = min(chance * odds.matchup, rules.max_chance)
    damage = weapon.damage * power * odds.power * falloff(weapon, span, rules.far_damage)
    armour = max(0, odds.armour - weapon.pierce - pierce)
    odds.damage = max(0, _to_points(damage) - armour)
    odds.critical_damage = max(0, _to_points(damage * weapon.critical) - armour)


@kernel
def attack_odds(
    table: Table, shooter: Unit, weapon: WeaponStats, target: Unit, other: int, share: float, head: bool, skill: Boost
) -> None:
    """The odds of the mover's attack on unit `other`, of whom `share` is in view.

    `shooter` and `target` may be copies of the two units' rows, placed as they will be when the attack lands.
    """
    odds, rules, activation, profile = table.odds, table.rules, table.activation, table.profiles[other]
    exposure = share * (1 - cover_against(target, profile, shooter))
    start_odds(odds, rules, shooter, table.profiles[activation.mover], weapon, target, profile, exposure)
    odds.winded = 1 - activation.accuracy_lost
    odds.skill, odds.tiring = skill.accuracy, skill.tiring
    if activation.suppressed:
        odds.suppressed = 1 - rules.suppressed_penalty
    if head:
        odds.head = rules.head_accuracy
    angle = angle_of_attack(target, profile, shooter)
    if angle != Angle.FRONT:
        odds.flank = rules.flank_accuracy if angle == Angle.FLANK else rules.backstab_accuracy
    finish_odds(odds, rules, weapon, distance(shooter, target), profile, skill.damage, skill.pierce)


@kernel
def strike_from(table: Table, weapon: WeaponStats, target: Unit, other: int, x: float, y: float) -> None:
    """Make the blast in `table.odds` meet the side where it lands (B47). From above, that is the flank."""
    odds, profile = table.odds, table.profiles[other]
    dx, dy = x - target.x / MILLI, y - target.y / MILLI
    off = 2 * turn_between(target.gaze, heading_of(dx, dy))
    angle = Angle.FRONT.value if off <= profile.fov else Angle.FLANK.value if off <= profile.flank else Angle.BACK.value
    meet_armour(odds, weapon, profile, angle if length(dx, dy) >= HALF_STEP else Angle.FLANK.value)
    finish_odds(odds, table.rules, weapon, distance(table.units[table.activation.mover], target), profile, 1.0, 0)


@kernel
def retaliation_odds(table: Table, shooter: Unit, index: int, weapon: WeaponStats, mover: Unit, mask: int) -> None:
    """The odds of unit `index` answering the mover's attack."""
    odds, rules, profile = table.odds, table.rules, table.profiles[table.activation.mover]
    exposure = exposure_of(mask, cover_against(mover, profile, shooter))
    start_odds(odds, rules, shooter, table.profiles[index], weapon, mover, profile, exposure)
    odds.retaliation = rules.counter_accuracy if weapon.slot == Slot.MELEE else rules.retaliation_accuracy
    finish_odds(odds, rules, weapon, distance(shooter, mover), profile, 1.0, 0)


@kernel
def support_odds(
    table: Table, index: int, weapon: WeaponStats, target: Unit, other: int, mask: int, accuracy: float
) -> None:
    """The odds of unit `index` joining in the mover's attack on unit `other`, which stands as `target` (B49)."""
    odds, shooter, profile = table.odds, table.units[index], table.profiles[other]
    exposure = exposure_of(mask, cover_against(target, profile, shooter))
    start_odds(odds, table.rules, shooter, table.profiles[index], weapon, target, profile, exposure)
    odds.support = accuracy
    finish_odds(odds, table.rules, weapon, distance(shooter, target), profile, 1.0, 0)


@steady
@kernel
def outcome_of(odds: ShotOdds, rounds: int, critical_share: float, health: int) -> tuple[float, float]:
    """The health that a volley is expected to take, and its chance to kill."""
    expected = kill_chance = 0.0
    for hits in range(1, rounds + 1):
        for criticals in range(hits + 1):
            chance = _binomial(rounds, hits, odds.chance) * _binomial(hits, criticals, critical_share)
            damage = (hits - criticals) * odds.damage + criticals * odds.critical_damage
            expected += chance * min(damage, health)
            kill_chance += chance * (damage >= health)
    return expected, kill_chance


@kernel
def _binomial(tries: int, successes: int, chance: float) -> float:
    result = 1.0
    for success in range(successes):
        result *= chance * (tries - success) / (success + 1)
    for _ in range(tries - successes):
        result *= 1 - chance
    return result
