"""What one spot is worth to a unit: the attacks that it allows, the fire that it draws, and the objectives on it."""

import math

from sim.ai.navigation.sight_cache import HERE, SightCache, shares_in_view
from sim.ai.valuation.foes import CHARGE, Foe, Weights, carries_to, guessed_worth
from sim.combat.odds import falloff
from sim.core.rows import Bool, Float64, Int64, Row, Rows
from sim.core.state_rows import Gait, Presence
from sim.core.tables import Profile, Rules, Table
from sim.jit import inline_kernel, kernel
from sim.sight.body import count_points
from sim.sight.boxes import CLEAR, enter_box, may_shade
from sim.sight.casting import Scene
from sim.sight.light import in_lamplight, is_dark
from sim.space.blocking import can_touch
from sim.space.floors import are_level, walk
from sim.space.world import World, greater, ground_height, lesser
from sim.specs.measures import CROUCHED_EYE, HALF_STEP, STANDING_EYE

_FLANK_NOTICE, _REAR_NOTICE = 0.6, 0.15  # of a watcher's fire, given that it may never turn
# What a soldier in lamplight must expect of enemies whom the dark hides: for each unit run, and in their next phase.
_UNSEEN_FIRE, _UNSEEN_THREAT = 0.05, 12.0
_STUMBLED_ON = 0.1
_LEAVING_AFTER = 0.6  # of the threat to a place, escaped by a unit that attacks with all its movement still in hand


class Appraisal(Row):
    """A question about one unit, and from `home` on, its answer."""

    unit: Int64
    may_act: Bool
    retaliates: Bool
    shielded: Bool
    crawls: Bool
    may_lie: Bool
    minds_range: Bool  # light or weather may make sight shorter than weapons' ranges
    reach: Float64
    wind_up: Float64
    idle: Float64
    tiring: Float64 = 1.0
    home: Int64  # the nearest post
    post: Int64
    waypoints: Int64
    worth: Float64
    staying: Float64
    risk: Float64
    offence: Float64
    threat_here: Float64
    crouched_threat_here: Float64
    prone_threat_here: Float64


class IncentiveRow(Row):
    """Something worth being near: a camp, a zone, a wounded friend."""

    x: Float64
    y: Float64
    radius: Float64
    worth: Float64
    needs_action: Bool
    through_solids: Bool
    adds_to_attack: Bool
    z: Float64  # of its floor, on a map with floors; NaN if any will do


class Spot(Row):
    """A place that the unit might stand on, and what it could do and suffer there."""

    x: Float64
    y: Float64
    z: Float64
    eye: Float64
    danger: Float64  # reaction damage for each unit run through it
    offence: Float64  # the worth of the best attack from it
    threat: Float64  # what the enemy could do to it next phase
    crouched_threat: Float64
    prone_threat: Float64
    bait: Float64  # the watchers that it would keep from its friends


@inline_kernel
def weigh_spot(
    scene: Scene,
    table: Table,
    sights: SightCache,
    spot: Spot,
    weights: Weights,
    foes: Rows[Foe],
    plan: Appraisal,
    post: int,
    walked: float,
) -> bool:
    """Fill in the spot's danger, offence and threat. Returns False if a zone of control closes it."""
    rules, mine = table.rules, table.profiles[plan.unit]
    danger = offence = threat = crouched_threat = prone_threat = bait = 0.0
    lit = plan.minds_range and is_dark(mine) and in_lamplight(scene.world, spot.x, spot.y, spot.z)
    if lit and _has_unseen_enemies(table, mine.team):
        danger, threat, crouched_threat, prone_threat = _UNSEEN_FIRE, _UNSEEN_THREAT, _UNSEEN_THREAT, _UNSEEN_THREAT
    for foe in foes:
        theirs = table.profiles[foe.unit]
        dx, dy = spot.x - foe.x, spot.y - foe.y
        span = math.sqrt(dx * dx + dy * dy) + 1e-6
        standing = crouched = prone = in_view = 0.0
        if span <= foe.matters_within:
            standing, crouched, prone, in_view = shares_in_view(
                scene, sights, foe.viewpoint, post, spot.x, spot.y, spot.z, spot.eye
            )
        if standing and len(scene.units):
            unshaded = _past_bodies(scene, foe, spot)
            standing, crouched, prone, in_view = (
                standing * unshaded,
                crouched * unshaded,
                prone * unshaded,
                in_view * unshaded,
            )
        close = standing > 0 and foe.known and span < theirs.zone + HALF_STEP and post != HERE
        if close and touches(scene.world, rules, foe, spot.x, spot.y, spot.z):
            return False
        ahead = (dx * foe.ahead_x + dy * foe.ahead_y) / span
        after_moving = weights.flanking * _threat_after_moving(foe, theirs, span)
        direct = 0.0
        in_the_dark = plan.minds_range and span > (theirs.lit_range if lit else theirs.sight_range)
        if plan.minds_range and not foe.known and span > mine.sight_range:
            in_view *= span <= mine.lit_range and in_lamplight(scene.world, foe.x, foe.y, foe.z)
        if standing and not in_the_dark and carries_to(theirs.ranged, span):
            strength = falloff(theirs.ranged, span, rules.far_accuracy) * falloff(theirs.ranged, span, rules.far_damage)
            direct = (1 - weights.flanking) * foe.their_shot * strength
            exposure = (prone if plan.crawls else standing) * (1 - mine.ward) * (1 - mine.shield * plan.shielded)
            if exposure > foe.least_exposure:
                notice = 1.0 if ahead >= foe.cos_fov else _FLANK_NOTICE if ahead >= foe.cos_flank else _REAR_NOTICE
                busy = foe.free_share if span > foe.free_beyond else 1.0
                danger += foe.weight * foe.reaction * strength * exposure * notice * busy
            bait += foe.known and span < foe.free_beyond
        threat += foe.weight * (after_moving + direct * standing)
        crouched_threat += foe.weight * (after_moving + direct * crouched)
        # One who sinks out of sight must first be found, and is not even looked for if it has crawled there.
        hunted = 1.0 if prone or not crouched else _STUMBLED_ON if plan.crawls else weights.memory
        prone_threat += foe.weight * (after_moving * hunted + direct * prone)
        if plan.may_act and (in_view or foe.my_throw) and (foe.known or post != HERE):
            worth = _attack_worth(scene.world, table, weights, foe, spot, plan, span, ahead, standing, in_view, walked)
            offence = max(offence, foe.weight * worth * (foe.known or in_view > 0))
    if plan.crawls:  # it meets more tests on the same ground
        danger *= table.gaits[Gait.RUN.value].step / table.gaits[Gait.CRAWL.value].step
    spot.danger, spot.offence, spot.threat, spot.crouched_threat = danger, offence, threat, crouched_threat
    spot.prone_threat = prone_threat if plan.may_lie else crouched_threat
    spot.bait = min(bait, mine.aggro) * (mine.aggro > 1 and rules.pairing)
    return True


@kernel
def _past_bodies(scene: Scene, foe: Foe, spot: Spot) -> float:
    """The share of a soldier on the spot that no engine or wreck hides from the foe, by its head and its two sides."""
    span = math.sqrt((spot.x - foe.x) ** 2 + (spot.y - foe.y) ** 2) + 1e-6
    right_x, right_y = (spot.y - foe.y) / span * HALF_STEP, (foe.x - spot.x) / span * HALF_STEP
    eye, hidden = foe.z + max(STANDING_EYE, scene.units[foe.unit].body.height - 6.0), 0
    for index in range(len(scene.units)):
        engine = scene.units[index]
        if index != foe.unit and may_shade(engine, foe.x, foe.y, spot.x, spot.y, HALF_STEP):
            for side in range(-1, 2):
                x, y, z = (
                    spot.x + side * right_x,
                    spot.y + side * right_y,
                    spot.z + (CROUCHED_EYE if side else STANDING_EYE),
                )
                hidden |= int(enter_box(engine, foe.x, foe.y, eye, x, y, z) != CLEAR) << (side + 1)
    return 1 - count_points(hidden) / 3


@kernel
def _has_unseen_enemies(table: Table, team: int) -> bool:
    for index in range(len(table.units)):
        alive = table.units[index].presence != Presence.FALLEN
        if alive and table.profiles[index].team != team and not table.knowledge[team, index].known:
            return True
    return False


@inline_kernel
def _threat_after_moving(foe: Foe, theirs: Profile, span: float) -> float:
    """What the foe could do from wherever it can get to, fading as that takes more of its movement."""
    shot = foe.their_shot * lesser(1.0, 1.2 - (span - theirs.ranged.effective) * foe.slowness)
    throw = foe.their_throw * lesser(1.0, 1.2 - (span - theirs.thrown.effective) * foe.slowness)
    blow = foe.their_blow * lesser(2.0, 2.4 - 2 * (span - theirs.zone) * foe.slowness)
    return greater(greater(0.0, shot), greater(throw, blow))


@inline_kernel
def _attack_worth(
    world: World,
    table: Table,
    weights: Weights,
    foe: Foe,
    spot: Spot,
    plan: Appraisal,
    span: float,
    ahead: float,
    seen: float,
    in_view: float,
    walked: float,
) -> float:
    rules, mine, theirs = table.rules, table.profiles[plan.unit], table.profiles[foe.unit]
    front = ahead >= foe.cos_fov
    surer = 1.0 if front else rules.flank_accuracy if ahead >= foe.cos_flank else rules.backstab_accuracy
    open_to = (1 - foe.ward) * (1 - foe.cover * front) * surer
    my_shot, my_blow = foe.my_shot, foe.my_blow
    if foe.sided and not front:
        my_shot, my_blow = (
            (foe.flank_shot, foe.flank_blow) if ahead >= foe.cos_flank else (foe.back_shot, foe.back_blow)
        )
    best = 0.0
    if foe.my_throw and carries_to(mine.thrown, span) and (in_view or mine.thrown.effective == mine.thrown.max):
        best = guessed_worth(weights, foe, foe.my_throw * open_to * falloff(mine.thrown, span, rules.far_accuracy))
    if in_view and my_shot and carries_to(mine.ranged, span):
        strength = falloff(mine.ranged, span, rules.far_accuracy) * falloff(mine.ranged, span, rules.far_damage)
        answer = 0.0
        if front and carries_to(theirs.ranged, span):
            answer = foe.answer * seen * falloff(theirs.ranged, span, rules.far_accuracy)
        best = max(best, guessed_worth(weights, foe, my_shot * strength * open_to * in_view) - weights.caution * answer)
    if table.units[plan.unit].loaded > mine.ranged.attack_rounds:
        best *= 1 + weights.again
    reach = mine.melee.max + table.units[foe.unit].body.length / 4
    charge = span - reach
    near = my_blow and in_view > 0.75 and charge <= min(CHARGE, plan.reach - walked)
    if near and _can_strike(world, rules, foe, spot, min(1.0, reach / span), mine.radius):
        answer = front * (foe.counter + foe.swing if theirs.zone else foe.answer)
        worth = guessed_worth(weights, foe, my_blow * open_to) * (1 - 0.2 * max(0.0, charge) / CHARGE)
        best = max(best, (worth - weights.caution * answer * (my_blow * open_to < foe.health)) * (1 + weights.again))
    return best


@kernel
def _can_strike(world: World, rules: Rules, foe: Foe, spot: Spot, share: float, radius: float) -> bool:
    """Whether a unit at the spot can run straight in to this share of its distance, and land a blow from there."""
    x, y = foe.x + (spot.x - foe.x) * share, foe.y + (spot.y - foe.y) * share
    z = spot.z if share == 1 else walk(world, spot.x, spot.y, spot.z, x, y, radius)
    return not math.isnan(z) and touches(world, rules, foe, x, y, z)


@inline_kernel
def action_worth(
    world: World, rules: Rules, weights: Weights, incentives: Rows[IncentiveRow], plan: Appraisal, spot: Spot
) -> float:
    """The best use of the unit's action on this spot, less the fire that its wind-up draws."""
    if not plan.may_act:
        return 0.0
    attack, best = spot.offence * plan.tiring, 0.0
    for incentive in incentives:
        if incentive.needs_action and _is_at(world, rules, incentive, spot):
            attack += incentive.worth * (incentive.adds_to_attack and spot.offence > 0)
            best = max(best, incentive.worth * (not incentive.adds_to_attack))
    best = max(best, attack)
    return max(plan.idle, best - weights.caution * spot.danger * plan.wind_up)


@inline_kernel
def threat_share(plan: Appraisal, spot: Spot, walked: float) -> float:
    """The share of the spot's threat that the unit will really face."""
    return 1 - _LEAVING_AFTER * (1 - walked / (plan.reach + CHARGE)) * (spot.offence > 0 and plan.reach > CHARGE)


@inline_kernel
def standing_worth(
    world: World,
    rules: Rules,
    weights: Weights,
    incentives: Rows[IncentiveRow],
    spot: Spot,
    to_goal: float,
    stays: float,
) -> float:
    """The worth of ending on this spot. `stays` is the share of its threat that counts."""
    worth = weights.bait * spot.bait - weights.threat * stays * min(
        spot.threat, spot.crouched_threat, spot.prone_threat
    )
    worth -= weights.advance * to_goal
    for incentive in incentives:
        if not incentive.needs_action and _is_at(world, rules, incentive, spot):
            worth += incentive.worth
    return worth


@inline_kernel
def _is_at(world: World, rules: Rules, incentive: IncentiveRow, spot: Spot) -> bool:
    if (incentive.x - spot.x) ** 2 + (incentive.y - spot.y) ** 2 > incentive.radius**2:
        return False
    if not (math.isnan(incentive.z) or are_level(world, spot.z, incentive.z)):
        return False
    return incentive.through_solids or touches(world, rules, spot, incentive.x, incentive.y, incentive.z)


@kernel
def touches(world: World, rules: Rules, place: Spot | Foe, x: float, y: float, z: float) -> bool:
    """Whether a spot or a foe is in contact with a position. On a map without floors, that is on the ground."""
    height = z if world.layered else ground_height(world, x, y)
    return can_touch(world, rules.reach_height, place.x, place.y, place.z, x, y, height)
