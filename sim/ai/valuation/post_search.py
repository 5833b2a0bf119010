"""Where a unit should go: one search over the posts that weighs the way there, the attack, and standing there."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.ai.navigation.post_graph import Distances, PostGraph, Posts, find_distances, post_at
from sim.ai.navigation.sight_cache import HERE, SightCache, viewpoint_at
from sim.ai.valuation.foes import MOST_FOES, Enemy, Foe, Weights, gather_foes, rate_foes
from sim.ai.valuation.spot_worth import (
    Appraisal,
    IncentiveRow,
    Spot,
    action_worth,
    standing_worth,
    threat_share,
    touches,
    weigh_spot,
)
from sim.core.rows import Float32, Int32, Row, Rows
from sim.core.state_rows import Presence
from sim.core.tables import Table
from sim.jit import inline_kernel, kernel, steady
from sim.motion.driving import clearance
from sim.sight.boxes import fills_box
from sim.sight.casting import Scene
from sim.space.floors import are_level, leads_to
from sim.space.world import World, lesser
from sim.specs.measures import CROUCHED_EYE, HALF_STEP, MILLI, STANDING_EYE, STEP, TOLERANCE

_CLEAR_OF_A_BOX = 8.0  # which the discs that keep a route off it may stand out by
_DETOUR_A_POINT = 25.0  # units of detour that a point of reaction damage is worth
_SHORTCUT = 1.5 * STEP  # how far a straightened route may stray from the posts whose danger was weighed


class Way(Row):
    """The best way to a post. Going on from it costs `danger` for each unit walked."""

    length: Float32
    risk: Float32
    danger: Float32
    before: Int32


@steady
class SearchMemory(NamedTuple):
    """The posts that a search reads, and its working memory."""

    graph: PostGraph
    distances: Distances
    outward: Distances
    sights: SightCache
    foes: Rows[Foe]
    ways: Rows[Way]
    tolls: NDArray[
        np.float32
    ]  # [post] the burden of the way there, infinite if there is none, and of each unit walked on from it
    spot: Spot
    waypoints: NDArray[np.int64]


@steady
class SearchTerms(NamedTuple):
    """What a search weighs: the level's weights, the enemies, and where the unit wants to be."""

    weights: Weights
    enemies: Rows[Enemy]
    incentives: Rows[IncentiveRow]
    goal: NDArray[np.int64]  # posts whose distances are known, of which the nearest counts


def new_search_memory(posts: Posts) -> SearchMemory:
    count = posts.count
    search = Way.rows(count), np.zeros((count, 2), np.float32), Spot()
    return SearchMemory(
        posts.graph,
        posts.distances,
        posts.outward,
        posts.sights,
        Foe.rows(MOST_FOES),
        *search,
        np.zeros(count, np.int64),
    )


@kernel
def appraise(scene: Scene, table: Table, memory: SearchMemory, terms: SearchTerms, plan: Appraisal) -> None:
    """Answer `plan`: the best post, or HERE, and for the mover the waypoints to it, last first.

    Posts are taken nearest first, and each is reached from the best of its nearer neighbours. That finds every detour
    but one that doubles back, and needs no queue.
    """
    weights, incentives, distances = terms.weights, terms.incentives, memory.distances
    graph, ways, spot = memory.graph, memory.ways, memory.spot
    world, rules = scene.world, table.rules
    me, profile = table.units[plan.unit], table.profiles[plan.unit]
    foes = memory.foes[: gather_foes(scene.world, table, weights, terms.enemies, plan.unit, memory.foes)]
    for foe in foes:
        foe.viewpoint = viewpoint_at(scene, memory.sights, foe.x, foe.y, foe.z, foe.pose)
    rate_foes(table, foes, plan.unit, plan.may_act, plan.retaliates)
    standoff = profile.ranged.effective * weights.standoff
    x, y = me.x / MILLI, me.y / MILLI
    plan.home = post_at(graph, x, y, me.z / MILLI)
    _place_spot(spot, x, y, me.z / MILLI, me.crouched and not me.prone)  # it would get up to attack
    weigh_spot(scene, table, memory.sights, spot, weights, foes, plan, HERE, 0.0)
    plan.threat_here, plan.crouched_threat_here = spot.threat, spot.crouched_threat
    plan.prone_threat_here = spot.prone_threat
    to_goal = _walk_to_goal(distances, terms.goal, plan.home, standoff)
    plan.staying = standing_worth(world, rules, weights, incentives, spot, to_goal, 1.0)
    plan.post, plan.risk, plan.waypoints = HERE, 0.0, 0
    plan.offence = action_worth(world, rules, weights, incentives, plan, spot)
    plan.worth = plan.offence + standing_worth(
        world, rules, weights, incentives, spot, to_goal, threat_share(plan, spot, 0.0)
    )
    if plan.reach < HALF_STEP:
        return
    toll = _DETOUR_A_POINT * weights.caution
    lead = _open_first_posts(scene, table, memory, foes, plan)
    outward, climbs = memory.outward, not (plan.shielded or plan.crawls or me.body.number)
    find_distances(graph, outward, plan.home)
    for rank in range(outward.reached[plan.home]):
        post = outward.order[plan.home, rank]
        if outward.walks[plan.home, post] > plan.reach + lead:
            break
        way = ways[post]
        _find_way(memory, post, climbs)
        memory.tolls[post, 0] = math.inf
        _place_spot(spot, graph.places[post, 0], graph.places[post, 1], graph.places[post, 2], False)
        if way.length > plan.reach or not weigh_spot(
            scene, table, memory.sights, spot, weights, foes, plan, post, way.length
        ):
            continue
        way.danger = spot.danger
        memory.tolls[post, 0], memory.tolls[post, 1] = way.length + toll * way.risk, 1 + toll * spot.danger
        offence = action_worth(world, rules, weights, incentives, plan, spot)
        worth = offence - weights.caution * way.risk
        to_goal = _walk_to_goal(distances, terms.goal, post, standoff)
        worth += standing_worth(world, rules, weights, incentives, spot, to_goal, threat_share(plan, spot, way.length))
        if worth > plan.worth + 1e-3 and not _is_taken(world, table, plan.unit, spot.x, spot.y, spot.z):
            plan.post, plan.worth, plan.risk, plan.offence = post, worth, way.risk, offence
    memory.waypoints[0], plan.waypoints = plan.post, int(plan.post != HERE)
    if plan.post != HERE and plan.unit == table.activation.mover:
        _straighten(scene, table, memory, plan, x, y, me.z / MILLI, profile.radius)


@inline_kernel
def _walk_to_goal(distances: Distances, goal: NDArray[np.int64], post: int, standoff: float) -> float:
    """The walk to the nearest of the goal's posts. Its last `standoff` units count for less."""
    walk = math.inf
    for end in goal:
        walk = lesser(walk, distances.walks[np.uint64(end), np.uint64(post)])
    return walk - 0.75 * lesser(walk, standoff)


@inline_kernel
def _place_spot(spot: Spot, x: float, y: float, z: float, crouched: bool) -> None:
    spot.x, spot.y, spot.z = x, y, z
    spot.eye = z + (CROUCHED_EYE if crouched else STANDING_EYE)


@inline_kernel
def _find_way(memory: SearchMemory, post: int, climbs: bool) -> None:
    """Come from the least burdened neighbour, unless the unit can walk straight to the post."""
    graph, tolls, way = memory.graph, memory.tolls, memory.ways[post]
    if way.before == HERE:
        return
    least, best = np.float32(math.inf), -1
    for link in range(graph.first_link[post], graph.first_link[post + 1]):
        if not climbs and graph.link_climbs[np.uint64(link)]:
            continue
        other = np.uint64(graph.link_to[np.uint64(link)])
        burden = tolls[other, 0] + graph.link_length[np.uint64(link)] * tolls[other, 1]
        best = link if burden < least else best
        least = min(burden, least)
    way.length = math.inf
    if best >= 0:
        way.before, step = graph.link_to[best], graph.link_length[best]
        before = memory.ways[way.before]
        way.length, way.risk = before.length + step, before.risk + step * before.danger


@kernel
def _open_first_posts(scene: Scene, table: Table, memory: SearchMemory, foes: Rows[Foe], plan: Appraisal) -> float:
    """Open the posts around the unit, charging for the blows that breaking away would draw.

    Returns how far the unit is from its nearest post.
    """
    graph, spot = memory.graph, memory.spot
    for post in range(len(memory.ways)):
        memory.tolls[post, 0], memory.ways[post].before = math.inf, 0
    leaving_blows = 0.0
    for foe in foes:
        span = math.sqrt((foe.x - spot.x) ** 2 + (foe.y - spot.y) ** 2)
        if foe.known and span < table.profiles[foe.unit].zone:
            leaving_blows += foe.swing * touches(scene.world, table.rules, foe, spot.x, spot.y, spot.z)
    lead = math.sqrt((graph.places[plan.home, 0] - spot.x) ** 2 + (graph.places[plan.home, 1] - spot.y) ** 2)
    # From a post itself, the links already lead wherever a straight walk would.
    last = graph.first_link[plan.home + (lead > TOLERANCE)]
    for link in range(graph.first_link[plan.home] - 1, last):
        post = plan.home if link < graph.first_link[plan.home] else graph.link_to[link]
        x, y, z = graph.places[post, 0], graph.places[post, 1], graph.places[post, 2]
        if post == plan.home or leads_to(
            scene.world, spot.x, spot.y, spot.z, x, y, z, table.profiles[plan.unit].radius
        ):
            way, span = memory.ways[post], math.sqrt((x - spot.x) ** 2 + (y - spot.y) ** 2)
            way.length, way.risk, way.before = span, leaving_blows + span * spot.danger, HERE
    return lead


@kernel
def _is_taken(world: World, table: Table, index: int, x: float, y: float, z: float) -> bool:
    for other in range(len(table.units)):
        unit, room = table.units[other], table.profiles[index].radius + table.profiles[other].radius + 2
        near = (unit.x / MILLI - x) ** 2 + (unit.y / MILLI - y) ** 2 < room * room
        if unit.body.number:
            near = fills_box(unit) and clearance(table, index, x, y, 0.0, other) < _CLEAR_OF_A_BOX
        if (
            near
            and other != index
            and (unit.presence == Presence.FIELD or unit.body.number)
            and are_level(world, z, unit.z / MILLI)
        ):
            return True
    return False


@kernel
def _straighten(
    scene: Scene, table: Table, memory: SearchMemory, plan: Appraisal, x: float, y: float, z: float, radius: float
) -> None:
    """Keep as waypoints only the posts that a straight walk would miss, or stray too far from when in danger."""
    places, ways = memory.graph.places, memory.ways
    kept = plan.post
    post = ways[kept].before
    while post != HERE:
        before = ways[post].before
        from_x, from_y, from_z = (
            (x, y, z) if before == HERE else (places[before, 0], places[before, 1], places[before, 2])
        )
        dx, dy = places[kept, 0] - from_x, places[kept, 1] - from_y
        stray = abs((places[post, 0] - from_x) * dy - (places[post, 1] - from_y) * dx) / (
            math.sqrt(dx * dx + dy * dy) + 1
        )
        shortcut = stray <= _SHORTCUT and leads_to(
            scene.world, from_x, from_y, from_z, places[kept, 0], places[kept, 1], places[kept, 2], radius
        )
        is_start = before == HERE and ways[post].length <= TOLERANCE
        taken = _is_taken(scene.world, table, plan.unit, places[post, 0], places[post, 1], places[post, 2])
        if not (shortcut or is_start or taken):
            kept = memory.waypoints[plan.waypoints] = post
            plan.waypoints += 1
        post = before
