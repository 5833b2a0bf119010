"""Floors on seeded maps, against answers that are worked out another way."""

import heapq
import math
import random
from itertools import pairwise, product

import numpy as np
import pytest

from sim.core.state_rows import Climb
from sim.space.leaps import Agility
from sim.space.rays import is_clear as ray_is_clear
from sim.space.space import Space
from sim.space.ways import cost_of
from tests.sim.towns import SIDE, floor_under, is_clear, town, walked

LADDERS, AGILE = Agility(ladders=True), Agility(True, 40.0, 80.0, 64.0)
MOVES = [move for move in product(range(-2, 3), repeat=2) if math.gcd(*move) == 1 and move > (0, 0)]


def standing_places(layout, radius):
    """Rows of (x, y, z), for every floor with room over every cell's centre."""
    x, y = (axis.ravel() for axis in np.meshgrid(*[np.arange(8, SIDE, 16.0)] * 2))
    places = set()
    for height in {0.0, *layout.solids["top"][layout.solids["walkable"]].tolist()}:
        z = np.full(len(x), height)
        fits = (floor_under(layout, x, y, z) == z) & is_clear(layout, x, y, z, radius)
        places |= set(zip(x[fits].tolist(), y[fits].tolist(), z[fits].tolist(), strict=True))
    return np.array(sorted(places))


def brute_force(space, radius, places, start):
    """Dijkstra's search over those places, with every step between them tried stride by stride, and the ladders."""
    edges = {place: [] for place in map(tuple, places.tolist())}
    for move in MOVES:
        ends = places[:, :2] + np.multiply(move, 16)
        for here, there in zip(edges, np.c_[ends, walked(space.layout, places, ends, radius)].tolist(), strict=True):
            if tuple(there) in edges:
                edges[here].append((16 * math.hypot(*move), tuple(there)))
                edges[tuple(there)].append((16 * math.hypot(*move), here))
    for x, y, z, *end in space.ladders(radius).tolist():
        foot, head = (min(edges, key=lambda place: math.dist(place, at)) for at in ((x, y, z), end))
        edges[foot].append((math.dist(foot, (x, y, z)) + 2 * abs(end[2] - z) + math.dist(end, head), head))
    costs, queue = {}, [(0.0, start)]
    while queue:
        cost, place = heapq.heappop(queue)
        if place not in costs:
            costs[place] = cost
            for step, other in edges[place]:
                if other not in costs:
                    heapq.heappush(queue, (cost + step, other))
    return costs


@pytest.mark.parametrize(("seed", "radius"), [(0, 16), (1, 24), (2, 16), (3, 20)])
def test_floors_floods_and_routes_agree_with_a_brute_force_search(make_space, seed, radius):
    space = make_space(**town(seed))
    places = standing_places(space.layout, radius)
    levels = space.grid(radius).levels
    assert len(places) == np.isfinite(levels).sum() and len(levels) > SIDE // 16
    for x, y, z in places[::17].tolist():
        assert z in space.floors_at(x, y, radius)

    start = tuple(places[0].tolist())
    expected, flood = brute_force(space, radius, places, start), space.flood(start, radius, math.inf, agility=LADDERS)
    found = dict(zip(map(tuple, flood.positions().round(3).tolist()), flood.costs[tuple(flood.nodes.T)], strict=True))
    expected = {tuple(np.round(place, 3).tolist()): cost for place, cost in expected.items()}
    assert found.keys() == expected.keys() and max(z for *_, z in found) >= 96
    # Strides can pass over the tip of a corner, which an exact test does not.
    assert [found[place] for place in expected] == pytest.approx(list(expected.values()), abs=8, rel=0.01)

    for goal in random.Random(seed).sample(sorted(found), 25):
        way = space.way(start, goal, radius, agility=LADDERS)
        assert way[-1][:3] == pytest.approx(goal, abs=0.001)
        assert 0.9 * expected[goal] - 16 <= cost_of(start, way, LADDERS) <= found[goal] + 2


@pytest.mark.parametrize("seed", range(6))
def test_every_leg_of_a_route_can_be_walked_or_climbed(make_space, seed):
    space, luck, walks, climbs = make_space(**town(seed, rough=seed % 2)), random.Random(seed), [], set()
    places = space.flood((24, 24), 16, math.inf, agility=AGILE).positions().tolist()
    raised = [place for place in places if place[2] > 20]
    for start, goal in [luck.sample([luck.choice(places), luck.choice(raised)], 2) for _ in range(40)]:
        way, on_foot = space.way(start, goal, 16, agility=AGILE), space.way(start, goal, 16)
        if on_foot:
            assert cost_of(start, way, AGILE) <= 1.03 * cost_of(start, on_foot, AGILE) + 16
        for before, (*end, climb) in pairwise([start, *(way or ())]):
            span, rise = math.dist(before[:2], end[:2]), end[2] - before[2]
            climbs.add(climb)
            if climb == Climb.NONE:
                walks.append([*before[:3], *end])
            elif climb != Climb.LADDER:
                assert span <= 48 + 32 + 1 and -80.01 <= rise <= (40.01 if climb == Climb.VAULT else -18)
    legs = np.array(walks)
    ends = walked(space.layout, legs[:, :3], legs[:, 3:5], 16, slack=0.5 if seed % 2 else 0.01)
    assert ends == pytest.approx(legs[:, 5], abs=0.01)
    assert {Climb.VAULT, Climb.DROP} <= climbs


def test_rays_agree_with_embree_among_floors_stairs_and_houses(make_space):
    pytest.importorskip("embreex", reason="embreex has no build for this platform")
    from bench.peers import Embree, EmbreeRays

    house = {"at": (520, 150), "size": (320, 240), "storeys": 2, "roof": "flat"}
    space, luck = make_space(**town(1, rough=True), buildings=[house]), np.random.default_rng(0)
    places = space.distances([(24, 24), (520, 150, 240), (744, 744)], 16, agility=AGILE).positions()
    ends = places[luck.integers(len(places), size=(10_000, 2))] + luck.uniform((-8, -8, 4), (8, 8, 70), (10_000, 2, 3))
    rays = ends.reshape(-1, 6)
    theirs = Embree(space.layout, round_sides=48).clear(EmbreeRays(rays))
    ours = np.array([ray_is_clear(space.world, *ray) for ray in rays.tolist()])
    assert 0.1 < ours.mean() < 0.9 and places[:, 2].max() > 200
    assert (ours == theirs).mean() >= 0.999


def test_a_wide_body_is_routed_only_through_gaps_that_it_fits(make_layout):
    gaps = [{"at": (x, 512), "size": (width, 16, 100)} for x, width in ((100, 200), (520, 400), (962, 124))]
    space = Space(make_layout(solids=gaps), widest=64)
    assert max(x for x, _ in space.route((260, 200), (260, 800), 56)) == 260
    assert 784 <= max(x for x, _ in space.route((260, 200), (260, 800), 64)) <= 836
