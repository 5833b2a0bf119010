"""What a unit and each enemy could do to one another, from the real odds, in a form that is quick to scale."""

import math

from sim.combat.magazines import ranged_slot
from sim.combat.odds import Angle, finish_odds, has_sides, meet_armour, start_odds, weapon_in
from sim.core.rows import Bool, Float64, Int64, Row, Rows
from sim.core.state_rows import Gait, Overwatch, Unit
from sim.core.tables import Profile, Slot, Table, WeaponStats
from sim.jit import inline_kernel, kernel
from sim.sight.bearings import distance, length, pose_of
from sim.space.world import World, ground_height
from sim.specs.measures import MILLI, STEP, TICKS_PER_SECOND, TOLERANCE

LEVEL_WEIGHTS = ("kill", "focus", "caution", "threat", "flanking", "bait", "memory")
MOST_FOES = 10  # weighed for one unit, nearest first
CHARGE = 5 * STEP  # a longer one is too likely to be hit on the way

_TESTS_ON_A_ROUTE = 3.0  # over which a weapon that fires once spreads its shot
_KILL_FROM = 0.55  # expected damage over health at which a kill starts to be likely
_SUREST_KILL = 0.9
_FRONT, _FLANK, _BACK = (angle.value for angle in Angle)


class Weights(Row):
    """The AI level's `LEVEL_WEIGHTS`, and then those that change as the battle goes on."""

    kill: Float64
    focus: Float64
    caution: Float64
    threat: Float64
    flanking: Float64
    bait: Float64
    memory: Float64
    advance: Float64
    again: Float64
    standoff: Float64


class Enemy(Row):
    unit: Int64
    importance: Float64


class Foe(Row):
    """An enemy, known or remembered. Damage is expected damage to a wholly exposed target in effective range."""

    unit: Int64
    viewpoint: Int64
    x: Float64
    y: Float64
    z: Float64
    span: Float64
    gaze: Float64
    health: Float64
    weight: Float64
    importance: Float64
    pose: Int64
    known: Bool
    ahead_x: Float64
    ahead_y: Float64
    cos_fov: Float64
    cos_flank: Float64
    cover: Float64
    ward: Float64
    frailty: Float64
    my_shot: Float64
    my_blow: Float64
    my_throw: Float64
    sided: Bool  # its armour differs by side, so my shot and blow above are at its front (B47)
    flank_shot: Float64
    back_shot: Float64
    flank_blow: Float64
    back_blow: Float64
    their_shot: Float64
    their_blow: Float64
    their_throw: Float64
    reaction: Float64
    swing: Float64
    answer: Float64
    counter: Float64
    least_exposure: Float64
    free_beyond: Float64
    free_share: Float64
    matters_within: Float64  # farther apart than this, neither can attack the other
    slowness: Float64  # 1 over its movement


@inline_kernel
def harm_worth(weights: Weights, foe: Foe, dealt: float, kill_chance: float) -> float:
    return foe.importance * (dealt * (1 + weights.focus * foe.frailty) + weights.kill * kill_chance)


@inline_kernel
def guessed_worth(weights: Weights, foe: Foe, damage: float) -> float:
    """The worth of this much expected damage, with a guess at the chance that it kills."""
    kill_chance = max(0.0, min(_SUREST_KILL, damage / foe.health - _KILL_FROM))
    return harm_worth(weights, foe, min(damage, foe.health), kill_chance)


@inline_kernel
def carries_to(weapon: WeaponStats, span: float) -> bool:
    """Whether the weapon reaches so far, once its bearer is in a stance to use it."""
    return weapon.rate > 0 and weapon.min - TOLERANCE <= span <= weapon.max + TOLERANCE


@kernel
def damage_a_round(table: Table, index: int, weapon: WeaponStats, other: int, angle: int) -> float:
    if weapon.rate == 0:  # there is none; one that is only stowed counts, since its bearer can get up
        return 0.0
    unit = table.units[index]
    start_odds(table.odds, table.rules, unit, table.profiles[index], weapon, unit, table.profiles[other], 1.0)
    meet_armour(table.odds, weapon, table.profiles[other], angle)
    finish_odds(table.odds, table.rules, weapon, 0.0, table.profiles[other], 1.0, 0)
    return table.odds.chance * table.odds.damage


@kernel
def gather_foes(world: World, table: Table, weights: Weights, enemies: Rows[Enemy], index: int, foes: Rows[Foe]) -> int:
    """Describe in `foes` the enemies nearest to a unit. Returns how many."""
    me, count = table.units[index], 0
    for enemy in enemies:
        unit, record = table.units[enemy.unit], table.knowledge[table.profiles[index].team, enemy.unit]
        x, y = (unit.x, unit.y) if record.known else (record.seen_x, record.seen_y)
        span, slot = length(float(x - me.x), float(y - me.y)), count
        if count == len(foes):
            slot = 0
            for other in range(count):
                slot = other if foes[other].span > foes[slot].span else slot
            if foes[slot].span <= span:
                continue
        count, foe = max(count, slot + 1), foes[slot]
        foe.unit, foe.importance, foe.known, foe.pose = enemy.unit, enemy.importance, record.known, pose_of(unit)
        foe.x, foe.y, foe.span = x / MILLI, y / MILLI, span
        if record.known:
            foe.z, foe.gaze, foe.health, foe.weight = unit.z / MILLI, unit.gaze, unit.health, 1.0
        else:
            foe.z = (record.seen_z if world.layered else round(ground_height(world, foe.x, foe.y) * MILLI)) / MILLI
            foe.gaze, foe.health, foe.weight = record.seen_facing, record.seen_health, weights.memory
    return count


@kernel
def rate_foes(table: Table, foes: Rows[Foe], index: int, may_act: bool, retaliates: bool) -> None:
    """Fill in what the unit and each foe could do to one another."""
    me, mine = table.units[index], table.profiles[index]
    free_hands = may_act
    for foe in foes:
        free_hands &= not table.pairs[index, foe.unit].engaged
    for foe in foes:
        other, theirs = table.units[foe.unit], table.profiles[foe.unit]
        _note_defences(foe, other, theirs)
        foe.matters_within = max(theirs.ranged.max, mine.ranged.max, max(theirs.zone, mine.zone) + CHARGE)
        foe.slowness = 1 / (theirs.movement / MILLI + 1)
        shot, blow = (
            damage_a_round(table, index, mine.ranged, foe.unit, _FRONT),
            damage_a_round(table, index, mine.melee, foe.unit, _FRONT),
        )
        foe.my_shot = shot * min(mine.ranged.attack_rounds, me.loaded) * free_hands
        foe.my_blow = blow * mine.melee.attack_rounds * may_act
        foe.sided = has_sides(theirs)
        if foe.sided:
            _rate_sides(table, foe, index, min(mine.ranged.attack_rounds, me.loaded) * free_hands, may_act)
        foe.my_throw = damage_a_round(table, index, mine.thrown, foe.unit, _BACK) * (me.throws > 0) * free_hands
        shot, blow = (
            damage_a_round(table, foe.unit, theirs.ranged, index, _FRONT),
            damage_a_round(table, foe.unit, theirs.melee, index, _FRONT),
        )
        foe.their_shot = shot * theirs.ranged.attack_rounds
        for number in range(theirs.more_weapons):
            weapon = weapon_in(theirs, ranged_slot(number + 1))
            further = damage_a_round(table, foe.unit, weapon, index, _FRONT) * weapon.attack_rounds
            foe.their_shot = max(foe.their_shot, further)
        foe.their_blow = blow * theirs.melee.attack_rounds
        foe.their_throw = damage_a_round(table, foe.unit, theirs.thrown, index, _FRONT) * (
            other.throws > 0 or not foe.known
        )
        loaded = other.loaded if foe.known else theirs.ranged.magazine
        foe.answer = shot * min(theirs.ranged.burst, loaded) * table.rules.retaliation_accuracy * retaliates
        foe.answer *= theirs.ranged.slot != Slot.NONE
        foe.counter = blow * theirs.melee.burst * table.rules.counter_accuracy * retaliates
        foe.swing = blow * theirs.melee.burst * table.rules.reaction_accuracy
        _rate_reactions(table, foe, index, shot, loaded)


@kernel
def _rate_sides(table: Table, foe: Foe, index: int, rounds: int, may_act: bool) -> None:
    mine = table.profiles[index]
    foe.flank_shot = damage_a_round(table, index, mine.ranged, foe.unit, _FLANK) * rounds
    foe.back_shot = damage_a_round(table, index, mine.ranged, foe.unit, _BACK) * rounds
    foe.flank_blow = damage_a_round(table, index, mine.melee, foe.unit, _FLANK) * mine.melee.attack_rounds * may_act
    foe.back_blow = damage_a_round(table, index, mine.melee, foe.unit, _BACK) * mine.melee.attack_rounds * may_act


@kernel
def _note_defences(foe: Foe, unit: Unit, profile: Profile) -> None:
    foe.ahead_x, foe.ahead_y = math.sin(math.radians(foe.gaze)), math.cos(math.radians(foe.gaze))
    foe.cos_fov, foe.cos_flank = math.cos(math.radians(profile.fov / 2)), math.cos(math.radians(profile.flank / 2))
    foe.cover, foe.ward = profile.shield * unit.shield_raised, profile.ward
    foe.frailty = 1 - foe.health / profile.health


@inline_kernel
def _rate_reactions(table: Table, foe: Foe, index: int, shot: float, loaded: int) -> None:
    """The damage that its reactions deal for each unit that the mover runs in its sight."""
    rules, unit, profile = table.rules, table.units[foe.unit], table.profiles[foe.unit]
    weapon, interval = profile.ranged, rules.exposure_interval / TICKS_PER_SECOND
    foe.reaction, foe.free_beyond = 0.0, math.inf
    if weapon.slot == Slot.NONE:
        return
    if not loaded or not (profile.automatic or unit.overwatch) or not table.profiles[index].aggro:
        return
    tests_a_burst = math.ceil(weapon.burst / weapon.rate / interval) if loaded > weapon.burst else _TESTS_ON_A_ROUTE
    burst = shot * min(weapon.burst, loaded) * rules.reaction_accuracy * profile.reaction_accuracy
    foe.reaction = burst / tests_a_burst / (rules.exposure_interval * table.gaits[Gait.RUN.value].step / MILLI)
    needs_count = profile.engaged_count > 0 and unit.overwatch != Overwatch.SUPPRESS
    foe.least_exposure = profile.exposure_threshold if needs_count else 0.0
    # A watcher busy with a nearer friend is free, and needs a longer count (B21, B22).
    foe.free_share = (1 + profile.engaged_count) / (1 + max(profile.free_count, profile.engaged_count))
    for friend in range(len(table.units)):
        if rules.pairing and friend != index and table.pairs[foe.unit, friend].sees and not unit.overwatch:
            foe.free_beyond = min(foe.free_beyond, distance(unit, table.units[friend]))
