"""Where a unit should go: one search over the posts that weighs the way there, the attack, and standing there."""

import math
from typing import Any, NamedTuple

import numpy as np

from sim.ai.matchups import CHARGE, MOST_FOES, Enemy, Foe, Weights, gather_foes, guessed_worth, size_up
from sim.ai.posts import Atlas, Graph, Posts, chart, post_at
from sim.ai.sights import HERE, Sights, Spot, shares_in_view, viewpoint_of
from sim.combat.odds import falloff, reaches
from sim.core.rows import Bool, Float32, Float64, Int32, Int64, Row, Rows
from sim.core.state_rows import Presence
from sim.core.tables import Profile, Rules, Table
from sim.jit import inline_kernel, kernel, steady
from sim.sight.casting import Scene
from sim.space.blocking import can_touch
from sim.space.walking import can_walk
from sim.space.world import World, greater, ground_height, lesser
from sim.specs.measures import CROUCHED_EYE, HALF_STEP, MILLI, STANDING_EYE, STEP, TOLERANCE

_DETOUR_A_POINT = 25.0  # units of detour that a point of reaction damage is worth
_FLANK_NOTICE, _REAR_NOTICE = 0.6, 0.15  # of a watcher's fire, given that it may never turn
_LEAVING_AFTER = 0.6  # of the threat to a place, escaped by a unit that attacks with all its movement still in hand
_SHORTCUT = 1.5 * STEP  # how far a straightened route may stray from the posts whose danger was weighed


class Appraisal(Row):
    """A question about one unit, and from `home` on, its answer."""

    unit: Int64
    may_act: Bool
    retaliates: Bool
    shielded: Bool
    reach: Float64
    wind_up: Float64
    idle: Float64
    home: Int64  # the nearest post
    post: Int64
    waypoints: Int64
    worth: Float64
    staying: Float64
    risk: Float64
    offence: Float64
    threat_here: Float64
    crouched_threat_here: Float64


class ErrandRow(Row):
    """Something worth being near: a camp, a zone, a wounded friend."""

    x: Float64
    y: Float64
    radius: Float64
    worth: Float64
    needs_action: Bool
    through_solids: Bool


class Way(Row):
    """The best way to a post. Going on from it costs `danger` for each unit walked."""

    length: Float32
    risk: Float32
    danger: Float32
    before: Int32


@steady
class Survey(NamedTuple):
    """What a search reads, and its working room."""

    graph: Graph
    atlas: Atlas
    sights: Sights
    foes: Rows[Foe]
    ways: Rows[Way]
    tolls: Any  # [post] the burden of the way there, infinite if there is none, and of each unit walked on from it
    spot: Spot
    waypoints: Any


@steady
class Brief(NamedTuple):
    """What a unit has to reckon with."""

    weights: Weights
    enemies: Rows[Enemy]
    errands: Rows[ErrandRow]
    goal: Any  # charted posts, of which the nearest counts


def new_survey(posts: Posts) -> Survey:
    count = posts.count
    search = Way.rows(count), np.zeros((count, 2), np.float32), Spot()
    return Survey(posts.graph, posts.atlas, posts.sights, Foe.rows(MOST_FOES), *search, np.zeros(count, np.int64))


@kernel
def appraise(scene: Scene, table: Table, survey: Survey, brief: Brief, plan: Appraisal) -> None:
    """Answer the plan: the best post, or HERE, and for the mover the waypoints to it, last first.

    Posts are taken nearest first, and each is reached from the best of its nearer neighbours. That finds every detour
    but one that doubles back, and needs no queue.
    """
    weights, errands, atlas = brief.weights, brief.errands, survey.atlas
    graph, ways, spot = survey.graph, survey.ways, survey.spot
    world, rules = scene.world, table.rules
    me, profile = table.units[plan.unit], table.profiles[plan.unit]
    foes = survey.foes[: gather_foes(scene.world, table, weights, brief.enemies, plan.unit, survey.foes)]
    for foe in foes:
        foe.viewpoint = viewpoint_of(scene, survey.sights, foe)
    size_up(table, foes, plan.unit, plan.may_act, plan.retaliates)
    standoff = profile.ranged.effective * weights.standoff
    x, y = me.x / MILLI, me.y / MILLI
    plan.home = post_at(graph, x, y)
    _stand(spot, x, y, me.z / MILLI, me.crouched)
    _weigh_spot(scene, table, survey, weights, foes, plan, HERE, 0.0)
    plan.threat_here, plan.crouched_threat_here = spot.threat, spot.crouched_threat
    to_goal = _walk_to_goal(atlas, brief.goal, plan.home, standoff)
    plan.staying = _standing_worth(world, rules, weights, errands, spot, to_goal, 1.0)
    plan.post, plan.risk, plan.waypoints = HERE, 0.0, 0
    plan.offence = _action_worth(world, rules, weights, errands, plan, spot)
    plan.worth = plan.offence + _standing_worth(world, rules, weights, errands, spot, to_goal, _stays(plan, spot, 0.0))
    if plan.reach < HALF_STEP:
        return
    toll = _DETOUR_A_POINT * weights.caution
    lead = _set_out(scene, table, survey, foes, plan)
    chart(graph, atlas, plan.home)
    for rank in range(atlas.reached[plan.home]):
        post = atlas.order[plan.home, rank]
        if atlas.walks[plan.home, post] > plan.reach + lead:
            break
        way = ways[post]
        _find_way(survey, post)
        survey.tolls[post, 0] = math.inf
        _stand(spot, graph.places[post, 0], graph.places[post, 1], graph.places[post, 2], False)
        if way.length > plan.reach or not _weigh_spot(scene, table, survey, weights, foes, plan, post, way.length):
            continue
        way.danger = spot.danger
        survey.tolls[post, 0], survey.tolls[post, 1] = way.length + toll * way.risk, 1 + toll * spot.danger
        offence = _action_worth(world, rules, weights, errands, plan, spot)
        worth = offence - weights.caution * way.risk
        to_goal = _walk_to_goal(atlas, brief.goal, post, standoff)
        worth += _standing_worth(world, rules, weights, errands, spot, to_goal, _stays(plan, spot, way.length))
        if worth > plan.worth + 1e-3 and not _is_taken(table, plan.unit, spot.x, spot.y):
            plan.post, plan.worth, plan.risk, plan.offence = post, worth, way.risk, offence
    survey.waypoints[0], plan.waypoints = plan.post, int(plan.post != HERE)
    if plan.post != HERE and plan.unit == table.activation.mover:
        _straighten(scene, table, survey, plan, x, y, profile.radius)


@inline_kernel
def _walk_to_goal(atlas: Atlas, goal: Any, post: int, standoff: float) -> float:
    """The walk to the nearest of the goal's posts. Its last `standoff` units count for less."""
    walk = math.inf
    for end in goal:
        walk = lesser(walk, atlas.walks[np.uint64(end), np.uint64(post)])
    return walk - 0.75 * lesser(walk, standoff)


@inline_kernel
def _stand(spot: Spot, x: float, y: float, z: float, crouched: bool) -> None:
    spot.x, spot.y, spot.z = x, y, z
    spot.eye = z + (CROUCHED_EYE if crouched else STANDING_EYE)


@inline_kernel
def _find_way(survey: Survey, post: int) -> None:
    """Come from the least burdened neighbour, unless the unit can walk straight to the post."""
    graph, tolls, way = survey.graph, survey.tolls, survey.ways[post]
    if way.before == HERE:
        return
    least, best = np.float32(math.inf), -1
    for link in range(graph.first_link[post], graph.first_link[post + 1]):
        other = np.uint64(graph.link_to[np.uint64(link)])
        burden = tolls[other, 0] + graph.link_length[np.uint64(link)] * tolls[other, 1]
        best = link if burden < least else best
        least = min(burden, least)
    way.length = math.inf
    if best >= 0:
        way.before, step = graph.link_to[best], graph.link_length[best]
        before = survey.ways[way.before]
        way.length, way.risk = before.length + step, before.risk + step * before.danger


@kernel
def _set_out(scene: Scene, table: Table, survey: Survey, foes: Rows[Foe], plan: Appraisal) -> float:
    """Open the posts around the unit, charging for the blows that breaking away would draw.

    Returns how far the unit is from its nearest post.
    """
    graph, spot = survey.graph, survey.spot
    for post in range(len(survey.ways)):
        survey.tolls[post, 0], survey.ways[post].before = math.inf, 0
    parting = 0.0
    for foe in foes:
        span = math.sqrt((foe.x - spot.x) ** 2 + (foe.y - spot.y) ** 2)
        if foe.known and span < table.profiles[foe.unit].zone:
            parting += foe.swing * _touches(scene.world, table.rules, foe, spot.x, spot.y)
    lead = math.sqrt((graph.places[plan.home, 0] - spot.x) ** 2 + (graph.places[plan.home, 1] - spot.y) ** 2)
    # From a post itself, the links already lead wherever a straight walk would.
    last = graph.first_link[plan.home + (lead > TOLERANCE)]
    for link in range(graph.first_link[plan.home] - 1, last):
        post = plan.home if link < graph.first_link[plan.home] else graph.link_to[link]
        x, y = graph.places[post, 0], graph.places[post, 1]
        if post == plan.home or can_walk(scene.world, spot.x, spot.y, x, y, table.profiles[plan.unit].radius):
            way, span = survey.ways[post], math.sqrt((x - spot.x) ** 2 + (y - spot.y) ** 2)
            way.length, way.risk, way.before = span, parting + span * spot.danger, HERE
    return lead


@inline_kernel
def _weigh_spot(
    scene: Scene,
    table: Table,
    survey: Survey,
    weights: Weights,
    foes: Rows[Foe],
    plan: Appraisal,
    post: int,
    walked: float,
) -> bool:
    """Fill in the spot's danger, offence and threat. Returns False if a zone of control closes it."""
    spot, rules, mine = survey.spot, table.rules, table.profiles[plan.unit]
    danger = offence = threat = crouched_threat = bait = 0.0
    for foe in foes:
        theirs = table.profiles[foe.unit]
        dx, dy = spot.x - foe.x, spot.y - foe.y
        span = math.sqrt(dx * dx + dy * dy) + 1e-6
        standing = crouched = in_view = 0.0
        if span <= foe.matters_within:
            standing, crouched, in_view = shares_in_view(scene, survey.sights, foe, spot, post)
        close = standing > 0 and foe.known and span < theirs.zone + HALF_STEP and post != HERE
        if close and _touches(scene.world, rules, foe, spot.x, spot.y):
            return False
        ahead = (dx * foe.ahead_x + dy * foe.ahead_y) / span
        lurking = weights.flanking * _threat_after_moving(foe, theirs, span)
        direct = 0.0
        if standing and reaches(theirs.ranged, span):
            strength = falloff(theirs.ranged, span, rules.far_accuracy) * falloff(theirs.ranged, span, rules.far_damage)
            direct = (1 - weights.flanking) * foe.their_shot * strength
            exposure = standing * (1 - mine.ward) * (1 - mine.shield * plan.shielded)
            if exposure > foe.least_exposure:
                notice = 1.0 if ahead >= foe.cos_fov else _FLANK_NOTICE if ahead >= foe.cos_flank else _REAR_NOTICE
                busy = foe.free_share if span > foe.free_beyond else 1.0
                danger += foe.weight * foe.reaction * strength * exposure * notice * busy
            bait += foe.known and span < foe.free_beyond
        threat += foe.weight * (lurking + direct * standing)
        crouched_threat += foe.weight * (lurking + direct * crouched)
        if plan.may_act and (in_view or foe.my_throw) and (foe.known or post != HERE):
            worth = _attack_worth(scene.world, table, weights, foe, spot, plan, span, ahead, standing, in_view, walked)
            offence = max(offence, foe.weight * worth * (foe.known or in_view > 0))
    spot.danger, spot.offence, spot.threat, spot.crouched_threat = danger, offence, threat, crouched_threat
    spot.bait = min(bait, mine.aggro) * (mine.aggro > 1 and rules.pairing)
    return True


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
    best = 0.0
    if foe.my_throw and reaches(mine.thrown, span) and (in_view or mine.thrown.effective == mine.thrown.max):
        best = guessed_worth(weights, foe, foe.my_throw * open_to * falloff(mine.thrown, span, rules.far_accuracy))
    if in_view and foe.my_shot and reaches(mine.ranged, span):
        strength = falloff(mine.ranged, span, rules.far_accuracy) * falloff(mine.ranged, span, rules.far_damage)
        answer = 0.0
        if front and reaches(theirs.ranged, span):
            answer = foe.answer * seen * falloff(theirs.ranged, span, rules.far_accuracy)
        best = max(
            best, guessed_worth(weights, foe, foe.my_shot * strength * open_to * in_view) - weights.caution * answer
        )
    if table.units[plan.unit].loaded > mine.ranged.attack_rounds:
        best *= 1 + weights.again
    charge = span - mine.melee.max
    near = foe.my_blow and in_view > 0.75 and charge <= min(CHARGE, plan.reach - walked)
    if near and _can_strike(world, rules, foe, spot, min(1.0, mine.melee.max / span), mine.radius):
        answer = front * (foe.counter + foe.swing if theirs.zone else foe.answer)
        worth = guessed_worth(weights, foe, foe.my_blow * open_to) * (1 - 0.2 * max(0.0, charge) / CHARGE)
        best = max(
            best, (worth - weights.caution * answer * (foe.my_blow * open_to < foe.health)) * (1 + weights.again)
        )
    return best


@kernel
def _can_strike(world: World, rules: Rules, foe: Foe, spot: Spot, share: float, radius: float) -> bool:
    """Whether a unit at the spot can run straight in to this share of its distance, and land a blow from there."""
    x, y = foe.x + (spot.x - foe.x) * share, foe.y + (spot.y - foe.y) * share
    return _touches(world, rules, foe, x, y) and (share == 1 or can_walk(world, spot.x, spot.y, x, y, radius))


@inline_kernel
def _action_worth(
    world: World, rules: Rules, weights: Weights, errands: Rows[ErrandRow], plan: Appraisal, spot: Spot
) -> float:
    if not plan.may_act:
        return 0.0
    best = spot.offence
    for errand in errands:
        if errand.needs_action and _is_at(world, rules, errand, spot):
            best = max(best, errand.worth)
    return max(plan.idle, best - weights.caution * spot.danger * plan.wind_up)


@inline_kernel
def _stays(plan: Appraisal, spot: Spot, walked: float) -> float:
    """The share of the spot's threat that the unit will really face."""
    return 1 - _LEAVING_AFTER * (1 - walked / (plan.reach + CHARGE)) * (spot.offence > 0 and plan.reach > CHARGE)


@inline_kernel
def _standing_worth(
    world: World, rules: Rules, weights: Weights, errands: Rows[ErrandRow], spot: Spot, to_goal: float, stays: float
) -> float:
    worth = weights.bait * spot.bait - weights.threat * stays * min(spot.threat, spot.crouched_threat)
    worth -= weights.advance * to_goal
    for errand in errands:
        if not errand.needs_action and _is_at(world, rules, errand, spot):
            worth += errand.worth
    return worth


@inline_kernel
def _is_at(world: World, rules: Rules, errand: ErrandRow, spot: Spot) -> bool:
    if (errand.x - spot.x) ** 2 + (errand.y - spot.y) ** 2 > errand.radius**2:
        return False
    return errand.through_solids or _touches(world, rules, spot, errand.x, errand.y)


@kernel
def _touches(world: World, rules: Rules, place: Spot | Foe, x: float, y: float) -> bool:
    """Whether a spot or a foe is in contact with the ground at (x, y)."""
    return can_touch(world, rules.reach_height, place.x, place.y, place.z, x, y, ground_height(world, x, y))


@kernel
def _is_taken(table: Table, index: int, x: float, y: float) -> bool:
    for other in range(len(table.units)):
        unit, room = table.units[other], table.profiles[index].radius + table.profiles[other].radius + 2
        near = (unit.x / MILLI - x) ** 2 + (unit.y / MILLI - y) ** 2 < room * room
        if near and other != index and unit.presence == Presence.FIELD:
            return True
    return False


@kernel
def _straighten(scene: Scene, table: Table, survey: Survey, plan: Appraisal, x: float, y: float, radius: float) -> None:
    """Keep as waypoints only the posts that a straight walk would miss, or stray too far from when in danger."""
    places, ways = survey.graph.places, survey.ways
    kept = plan.post
    post = ways[kept].before
    while post != HERE:
        before = ways[post].before
        from_x, from_y = (x, y) if before == HERE else (places[before, 0], places[before, 1])
        dx, dy = places[kept, 0] - from_x, places[kept, 1] - from_y
        stray = abs((places[post, 0] - from_x) * dy - (places[post, 1] - from_y) * dx) / (
            math.sqrt(dx * dx + dy * dy) + 1
        )
        shortcut = stray <= _SHORTCUT and can_walk(
            scene.world, from_x, from_y, places[kept, 0], places[kept, 1], radius
        )
        is_start = before == HERE and ways[post].length <= TOLERANCE
        if not (shortcut or is_start or _is_taken(table, plan.unit, places[post, 0], places[post, 1])):
            kept = survey.waypoints[plan.waypoints] = post
            plan.waypoints += 1
        post = before
