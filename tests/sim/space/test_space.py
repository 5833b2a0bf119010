import heapq
import math
from itertools import pairwise, product

import numpy as np
import pytest

from sim.space.rays import is_clear
from sim.space.space import Space
from sim.space.walk_grid import step_back
from sim.space.walking import can_stand, can_walk

WALL = {"at": (500, 500), "size": (400, 20, 100)}
MOVES = [move for move in product(range(-2, 3), repeat=2) if math.gcd(*move) == 1]
DISCS = np.array([(700.0, 200, 60), (560, 620, 40), (420, 560, 36)])
START = (600.0, 120.0)


def length(start, route):
    return sum(math.dist(a, b) for a, b in pairwise([start, *route]))


def keeps_out(a, b, discs):
    a, step = np.array(a), np.subtract(b, a)
    t = np.clip((discs[:, :2] - a) @ step / (step @ step or 1), 0, 1)
    return bool((np.linalg.norm(a + t[:, None] * step - discs[:, :2], axis=1) >= discs[:, 2] - 0.005).all())


def walkable(space, start, route, radius, discs=DISCS[:0]):
    return all(can_walk(space.world, *a, *b, radius) and keeps_out(a, b, discs) for a, b in pairwise([start, *route]))


def spots(space, count, radius, seed):
    points = np.random.default_rng(seed).uniform(0, space.layout.size, (count, 2))
    return [tuple(point) for point in points if can_stand(space.world, *point, radius)]


@pytest.fixture(scope="module")
def plain_costs(rough):
    """Dijkstra as in a textbook, asking `can_walk` about every step."""

    def free(a, b):
        near = any(math.dist(a, disc[:2]) < disc[2] + 50 for disc in DISCS.tolist())
        return can_walk(rough.world, *a, *b, 18.0) and (not near or keeps_out(a, b, DISCS))

    costs = np.full(rough.grid_shape(), np.inf)
    doorstep = [(i, j) for i in range(35, 40) for j in range(5, 10) if free(START, (i * 16.0 + 8, j * 16.0 + 8))]
    heap = sorted((math.dist(START, (i * 16 + 8, j * 16 + 8)), i, j) for i, j in doorstep)
    while heap:
        cost, i, j = heapq.heappop(heap)
        if costs[i, j] == np.inf:
            costs[i, j] = cost
            for di, dj in MOVES:
                to = i + di, j + dj
                unseen = 0 <= to[0] < costs.shape[0] and 0 <= to[1] < costs.shape[1] and costs[to] == np.inf
                if unseen and free((i * 16.0 + 8, j * 16.0 + 8), (to[0] * 16.0 + 8, to[1] * 16.0 + 8)):
                    heapq.heappush(heap, (cost + 16 * math.hypot(di, dj), *to))
    return costs


@pytest.mark.parametrize("limit", [450.0, math.inf])
def test_a_flood_matches_a_plain_search(rough, plain_costs, limit):
    expected = np.where(plain_costs <= limit, plain_costs, np.inf)
    assert np.isfinite(expected).sum() > 500
    np.testing.assert_allclose(rough.flood(START, 18, limit, DISCS).cost, expected, rtol=1e-4)


def test_routes_are_walkable_and_no_longer_than_a_plain_search(rough, plain_costs):
    flood, found = rough.flood(START, 18, math.inf, DISCS), 0
    for i, j in np.random.default_rng(1).integers(0, plain_costs.shape, (300, 2)):
        goal = (i * 16.0 + 8, j * 16.0 + 8)
        for route in (rough.route(START, goal, 18, DISCS), flood.route_to(goal)):
            if np.isfinite(plain_costs[i, j]):
                found += 1
                assert length(START, route) <= plain_costs[i, j] + 2.01
            if route is not None:
                assert tuple(route[-1]) == goal
                assert walkable(rough, START, route, 18.0, DISCS)
    assert found > 200


def test_whatever_the_layout_calls_connected_has_a_route(rough):
    points, joined = spots(rough, 300, 24.0, seed=2), 0
    for start, goal in pairwise(points):
        route = rough.route(start, goal, 24)
        assert route is None or walkable(rough, start, route, 24.0)
        if rough.layout.connected(start, goal, 24):
            joined += 1
            assert np.array_equal(route, rough.route(start, goal, 24))
            assert route is not None
    assert joined > 30


def test_open_ground_gives_one_leg(make_space):
    assert make_space().route((100, 100), (900.5, 733.25), 16).tolist() == [[900.5, 733.25]]


def test_a_route_round_a_wall_is_taut(make_space):
    # Two tangents to the corners' circles of radius 16, two arcs, and the wall's end.
    reach = math.hypot(200, 90)
    arc = 16 * (math.atan2(200, 90) + math.asin(16 / reach))
    best = 2 * (math.sqrt(reach**2 - 16**2) + arc) + 20
    route = make_space(solids=[WALL]).route((500, 400), (500, 600), 16)
    assert best <= length((500, 400), route) < best * 1.02
    assert len(route) <= 5


def test_no_route_leads_into_a_solid_a_pen_a_disc_or_off_the_map(make_space):
    space = make_space(solids=[WALL], walls=[{"points": [(700, 700), (900, 700), (900, 900), (700, 900), (700, 700)]}])
    for goal in [(500, 500), (800, 800), (700, 200), (-50, 100), (1e9, math.nan)]:
        assert space.route((100, 100), goal, 16, DISCS) is None
        assert space.flood((100, 100), 16, 5000, DISCS).route_to(goal) is None
    assert space.route((500, 400), (500, 600), 16) is not None


def test_a_disc_that_holds_the_start_does_not_trap_the_mover(make_space):
    assert make_space().route((300, 300), (600, 300), 16, [(320, 300, 140)]).tolist() == [[600, 300]]


def test_a_disc_that_the_start_touches_is_still_walked_round(make_space):
    space = make_space()
    route = space.route((300, 300), (600, 300), 16, [(331.99, 300, 32)])
    assert walkable(space, (300.0, 300.0), route, 16.0, np.array([(331.99, 300, 31.98)]))


def test_grid_routes_step_between_neighbouring_centres(make_space):
    space = make_space(solids=[WALL])
    for start, goal in [((504.0, 408.0), (520.0, 600.0)), ((104.0, 104.0), (264.0, 168.0))]:
        route = space.route(start, goal, 16, on_grid=True)
        assert (route % 16 == 8).all()
        assert (np.abs(np.diff([start, *route], axis=0)).max(axis=1) == 16).all()
        assert walkable(space, start, route, 16.0)
    assert length(start, route) == pytest.approx(96 + 64 * math.sqrt(2))


def test_a_toll_bends_a_route_and_pulling_taut_keeps_it_out(make_space):
    space = make_space()
    toll = np.zeros(space.grid_shape())
    toll[32, :45] = 200
    flood = space.flood((300, 300), 16, 3000, toll=toll)
    route = flood.route_to((700, 300))
    points = np.concatenate([np.linspace(a, b, 2000) for a, b in pairwise([(300, 300), *route])])
    assert not toll[tuple((points // 16).astype(int).T)].any()
    assert length((300, 300), route) <= flood.cost_to((700, 300)) < 1000
    assert flood.burden[32, 10] > flood.cost[32, 10] + 1000


def test_a_flood_ends_at_its_limit(make_space):
    flood = make_space(solids=[WALL]).flood((500, 400), 16, 300)
    assert flood.cost_to((800, 400)) == 300
    assert flood.cost_to((801, 400)) == flood.cost_to((500, 600)) == math.inf
    assert flood.route_to((801, 400)) is None


@pytest.mark.parametrize("coarse", [False, True])
def test_cells_are_listed_after_those_they_were_reached_from(rough, coarse):
    flood, seen = rough.flood(START, 16, 700, DISCS, coarse=coarse), {(-1, -1)}
    for i, j in flood.reached.tolist():
        assert step_back(flood.grid, flood.headings, flood.taken, i, j) in seen
        seen.add((i, j))
    assert len(seen) - 1 == len(flood.reached) == np.isfinite(flood.cost).sum() > 200


def test_distances_are_to_the_nearest_source(rough):
    sources = spots(rough, 8, 16.0, seed=4)
    nearest = np.min([rough.flood(source, 16, math.inf).cost for source in sources], axis=0)
    np.testing.assert_allclose(rough.distances(sources, 16).cost, nearest, rtol=1e-4)


def test_broken_cover_stops_neither_sight_nor_feet(make_space):
    space = make_space(solids=[WALL], props=[{"prop": "crate", "at": (200, 200)}])
    assert space.breakables_in_blast((200, 260, 2), 44) == space.breakables_in_blast((500, 500, 2), 50) == []
    assert space.breakables_in_blast((200, 260, 2), 46) == [1]
    after = space.without([1])
    assert after is space.without({1}) is after.without([])
    assert after.breakables_in_blast((200, 200, 2), 50) == []
    for each, gone in ((space, False), (after, True)):
        assert is_clear(each.world, 200.0, 100.0, 20.0, 200.0, 300.0, 20.0) == gone
        assert can_stand(each.world, 200.0, 200.0, 16.0) == gone


def test_breaking_cover_gives_the_same_ways_as_building_without_it(rough):
    broken = rough.breakables_in_blast((600, 550, 150), 470)
    cost = rough.without(broken).flood(START, 16, math.inf).cost
    assert np.array_equal(cost, Space(rough.layout, broken).flood(START, 16, math.inf).cost)
    assert np.isfinite(cost).sum() > np.isfinite(rough.flood(START, 16, math.inf).cost).sum()
