"""Where a unit should go: one search over the posts that weighs the way there, the attack, and standing there."""

import math
from typing import Any, NamedTuple

import numpy as np

from sim.ai.heap import pop, push
from sim.ai.matchups import guessed_worth, size_up
from sim.ai.posts import Graph
from sim.combat.odds import falloff, reaches
from sim.jit import inline_kernel, kernel
from sim.rows import Row, Rows, new_row, row_type
from sim.space.walking import can_walk
from sim.specs.measures import CROUCHED_EYE, HALF_STEP, MILLI, STANDING_EYE, STEP
from sim.state import Presence
from sim.tables import Table
from sim.watch.body import POINTS, count_points, visible_points
from sim.watch.casting import Scene

HERE = -1  # stands for the unit's own place among posts

# A question about one unit, and its answer.
PLAN = row_type(
    unit="i8",
    home="i8",  # the nearest post
    **dict.fromkeys(("may_act", "retaliates", "shielded"), "?"),
    **dict.fromkeys(("reach", "wind_up", "advance", "standoff", "idle", "again"), "f8"),
    post="i8",
    waypoints="i8",
    **dict.fromkeys(("worth", "staying", "risk", "offence", "threat_here", "crouched_threat_here"), "f8"),
)

# Something worth being near: a camp, a zone, a wounded friend.
ERRAND = row_type(**dict.fromkeys(("x", "y", "radius", "worth"), "f8"), needs_action="?")

_WAY = row_type(**dict.fromkeys(("length", "risk", "burden"), "f8"), before="i4", settled="?")
_SPOT = row_type(
    **dict.fromkeys(("x", "y", "z", "eye", "danger", "offence", "threat", "crouched_threat", "bait"), "f8")
)

_THEM_ON_ME, _THEM_ON_ME_CROUCHED, _ME_ON_THEM = range(3)
_DETOUR_A_POINT = 25.0  # units of detour that a point of reaction damage is worth
_FLANK_NOTICE, _REAR_NOTICE = 0.6, 0.15  # of a watcher's fire, given that it may never turn
_CHARGE = 5 * STEP  # a longer one is too likely to be hit on the way
_LEAVING_AFTER = 0.6  # of the threat to a place, escaped by a unit that attacks with all its movement still in hand
_SHORTCUT = 1.5 * STEP  # how far a straightened route may stray from the posts whose danger was weighed


class Survey(NamedTuple):
    """What a search reads, and its working room."""

    graph: Graph
    sight: Any
    heap: Any
    ways: Rows
    spot: Row
    waypoints: Any


def new_survey(graph: Graph, sight: Any, heap: Any) -> Survey:
    count = len(graph.places)
    return Survey(graph, sight, heap, np.zeros(count, _WAY), new_row(_SPOT), np.zeros(count, np.int64))


@kernel
def appraise(
    scene: Scene, table: Table, survey: Survey, weights: Row, foes: Rows, errands: Rows, goal: Any, plan: Row
) -> None:
    """Answer the plan: the best post, or HERE, and the waypoints to it, last first."""
    graph, ways, spot = survey.graph, survey.ways, survey.spot
    me, profile = table.units[plan.unit], table.profiles[plan.unit]
    size_up(table, foes, plan.unit, plan.may_act, plan.retaliates)
    x, y = me.x / MILLI, me.y / MILLI
    _stand(spot, x, y, me.z / MILLI, me.crouched)
    _weigh_spot(scene, table, survey, weights, foes, plan, HERE, 0.0)
    plan.threat_here, plan.crouched_threat_here = spot.threat, spot.crouched_threat
    plan.staying = _standing_worth(weights, errands, plan, spot, goal[plan.home], 1.0)
    plan.post, plan.risk, plan.waypoints = HERE, 0.0, 0
    plan.offence = _action_worth(weights, errands, plan, spot)
    plan.worth = plan.offence + _standing_worth(weights, errands, plan, spot, goal[plan.home], _stays(plan, spot, 0.0))
    if plan.reach < HALF_STEP:
        return
    size = _set_out(scene, table, survey, foes, plan)
    while size:
        post, size = pop(survey.heap, size)
        way = ways[post]
        if way.settled:
            continue
        way.settled = True
        _stand(spot, graph.places[post, 0], graph.places[post, 1], graph.places[post, 2], False)
        if not _weigh_spot(scene, table, survey, weights, foes, plan, post, way.length):
            continue
        offence = _action_worth(weights, errands, plan, spot)
        worth = offence - weights.caution * way.risk
        worth += _standing_worth(weights, errands, plan, spot, goal[post], _stays(plan, spot, way.length))
        if worth > plan.worth + 1e-3 and not _is_taken(table, plan.unit, spot.x, spot.y):
            plan.post, plan.worth, plan.risk, plan.offence = post, worth, way.risk, offence
        for link in range(graph.first_link[post], graph.first_link[post + 1]):
            step = graph.link_length[link]
            size = _offer(
                survey, weights, plan, size, graph.link_to[link], post, way.length + step, way.risk + step * spot.danger
            )
    if plan.post != HERE:
        _straighten(scene, table, survey, plan, x, y, profile.radius)


@inline_kernel
def _stand(spot: Row, x: float, y: float, z: float, crouched: bool) -> None:
    spot.x, spot.y, spot.z = x, y, z
    spot.eye = z + (CROUCHED_EYE if crouched else STANDING_EYE)


@inline_kernel
def _offer(
    survey: Survey, weights: Row, plan: Row, size: int, post: int, before: int, length: float, risk: float
) -> int:
    way, burden = survey.ways[post], length + _DETOUR_A_POINT * weights.caution * risk
    if length > plan.reach or burden >= way.burden or way.settled:
        return size
    way.length, way.risk, way.burden, way.before = length, risk, burden, before
    return push(survey.heap, size, burden, post)


@kernel
def _set_out(scene: Scene, table: Table, survey: Survey, foes: Rows, plan: Row) -> int:
    """Queue the posts around the unit, charging for the blows that breaking away would draw."""
    graph, spot = survey.graph, survey.spot
    for way in survey.ways:
        way.burden, way.settled = math.inf, False
    parting = 0.0
    for foe in foes:
        span = math.sqrt((foe.x - spot.x) ** 2 + (foe.y - spot.y) ** 2)
        parting += foe.swing * (foe.known and span < table.profiles[foe.unit].zone)
    size = 0
    for link in range(graph.first_link[plan.home] - 1, graph.first_link[plan.home + 1]):
        post = plan.home if link < graph.first_link[plan.home] else graph.link_to[link]
        x, y = graph.places[post, 0], graph.places[post, 1]
        span = math.sqrt((x - spot.x) ** 2 + (y - spot.y) ** 2)
        direct = post == plan.home or can_walk(scene.world, spot.x, spot.y, x, y, table.profiles[plan.unit].radius)
        if direct and span <= plan.reach:
            way = survey.ways[post]
            way.length, way.risk, way.burden, way.before = span, parting + span * spot.danger, span, HERE
            size = push(survey.heap, size, span, post)
    return size


@kernel
def _count_sight(scene: Scene, foe: Row, spot: Row) -> tuple[int, int, int]:
    world, smoke, scratch = scene
    eye = foe.z + (CROUCHED_EYE if foe.crouched else STANDING_EYE)
    standing = visible_points(world, smoke, scratch, foe.x, foe.y, eye, spot.x, spot.y, spot.z, False)
    if not standing:
        return 0, 0, 0
    crouched = visible_points(world, smoke, scratch, foe.x, foe.y, eye, spot.x, spot.y, spot.z, True)
    mine = visible_points(world, smoke, scratch, spot.x, spot.y, spot.eye, foe.x, foe.y, foe.z, foe.crouched)
    return count_points(standing), count_points(crouched), count_points(mine)


@inline_kernel
def _sight(scene: Scene, sight: Any, foe: Row, spot: Row, post: int) -> tuple[float, float, float]:
    """Shares in view: of me standing, of me crouched, and of the foe. A kept count is one too high; 0 is not cast."""
    if post != HERE and sight[foe.viewpoint, post, _THEM_ON_ME]:
        standing = sight[foe.viewpoint, post, _THEM_ON_ME] - 1.0
        crouched = sight[foe.viewpoint, post, _THEM_ON_ME_CROUCHED] - 1.0
        return standing / POINTS, crouched / POINTS, (sight[foe.viewpoint, post, _ME_ON_THEM] - 1.0) / POINTS
    counts = _count_sight(scene, foe, spot)
    if post != HERE:
        for kind in range(len(counts)):
            sight[foe.viewpoint, post, kind] = counts[kind] + 1
    return counts[0] / POINTS, counts[1] / POINTS, counts[2] / POINTS


@inline_kernel
def _weigh_spot(
    scene: Scene, table: Table, survey: Survey, weights: Row, foes: Rows, plan: Row, post: int, walked: float
) -> bool:
    """Fill in the spot's danger, offence and threat. Returns False if a zone of control closes it."""
    spot, rules, mine = survey.spot, table.rules, table.profiles[plan.unit]
    danger = offence = threat = crouched_threat = bait = 0.0
    for foe in foes:
        theirs = table.profiles[foe.unit]
        dx, dy = spot.x - foe.x, spot.y - foe.y
        span = math.sqrt(dx * dx + dy * dy) + 1e-6
        standing = crouched = in_view = 0.0
        if span <= max(theirs.ranged.max, mine.ranged.max, theirs.zone + _CHARGE, mine.zone + _CHARGE):
            standing, crouched, in_view = _sight(scene, survey.sight, foe, spot, post)
        if standing and foe.known and span < theirs.zone + HALF_STEP and post != HERE:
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
            worth = _attack_worth(table, weights, foe, plan, span, ahead, standing, in_view, walked)
            offence = max(offence, foe.weight * worth * (foe.known or in_view > 0))
    spot.danger, spot.offence, spot.threat, spot.crouched_threat = danger, offence, threat, crouched_threat
    spot.bait = min(bait, mine.aggro) * (mine.aggro > 1 and rules.pairing)
    return True


@inline_kernel
def _threat_after_moving(foe: Row, theirs: Row, span: float) -> float:
    """What the foe could do from wherever it can get to, fading as that takes more of its movement."""
    movement = theirs.movement / MILLI + 1
    shot = foe.their_shot * min(1.0, 1.2 - (span - theirs.ranged.effective) / movement)
    throw = foe.their_throw * min(1.0, 1.2 - (span - theirs.thrown.effective) / movement)
    return max(0.0, shot, throw, foe.their_blow * min(2.0, 2.4 - 2 * (span - theirs.zone) / movement))


@inline_kernel
def _attack_worth(
    table: Table,
    weights: Row,
    foe: Row,
    plan: Row,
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
        best *= 1 + plan.again
    charge = span - mine.melee.max
    if foe.my_blow and in_view > 0.75 and charge <= min(_CHARGE, plan.reach - walked):
        answer = front * (foe.counter + foe.swing if theirs.zone else foe.answer)
        worth = guessed_worth(weights, foe, foe.my_blow * open_to) * (1 - 0.2 * max(0.0, charge) / _CHARGE)
        best = max(best, (worth - weights.caution * answer * (foe.my_blow * open_to < foe.health)) * (1 + plan.again))
    return best


@inline_kernel
def _action_worth(weights: Row, errands: Rows, plan: Row, spot: Row) -> float:
    if not plan.may_act:
        return 0.0
    best = spot.offence
    for errand in errands:
        if errand.needs_action and _is_at(errand, spot):
            best = max(best, errand.worth)
    return max(plan.idle, best - weights.caution * spot.danger * plan.wind_up)


@inline_kernel
def _stays(plan: Row, spot: Row, walked: float) -> float:
    """The share of the spot's threat that the unit will really face."""
    return 1 - _LEAVING_AFTER * (1 - walked / (plan.reach + _CHARGE)) * (spot.offence > 0 and plan.reach > _CHARGE)


@inline_kernel
def _standing_worth(weights: Row, errands: Rows, plan: Row, spot: Row, to_goal: float, stays: float) -> float:
    worth = weights.bait * spot.bait - weights.threat * stays * min(spot.threat, spot.crouched_threat)
    worth -= plan.advance * (to_goal - 0.75 * min(to_goal, plan.standoff))
    for errand in errands:
        if not errand.needs_action and _is_at(errand, spot):
            worth += errand.worth
    return worth


@inline_kernel
def _is_at(errand: Row, spot: Row) -> bool:
    return (errand.x - spot.x) ** 2 + (errand.y - spot.y) ** 2 <= errand.radius**2


@kernel
def _is_taken(table: Table, index: int, x: float, y: float) -> bool:
    for other in range(len(table.units)):
        unit, room = table.units[other], table.profiles[index].radius + table.profiles[other].radius + 2
        near = (unit.x / MILLI - x) ** 2 + (unit.y / MILLI - y) ** 2 < room * room
        if near and other != index and unit.presence == Presence.FIELD:
            return True
    return False


@kernel
def _straighten(scene: Scene, table: Table, survey: Survey, plan: Row, x: float, y: float, radius: float) -> None:
    """Keep as waypoints only the posts that a straight walk would miss, or stray too far from when in danger."""
    places, ways = survey.graph.places, survey.ways
    kept = survey.waypoints[0] = plan.post
    plan.waypoints = 1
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
        if not shortcut and not _is_taken(table, plan.unit, places[post, 0], places[post, 1]):
            kept = survey.waypoints[plan.waypoints] = post
            plan.waypoints += 1
        post = before
