import heapq
import math
import random
import weakref

import numpy as np
import pytest

from sim.ai.navigation.heap import new_heap, pop, push
from sim.ai.navigation.post_graph import Posts, posts_of
from sim.ai.self_play import decisions
from sim.ai.valuation.scenario_cache import scenario_cache
from sim.battle import Battle
from sim.space.layout import build_layout
from sim.space.space import Space
from sim.specs.map import Map
from tests.sim.random_play import built_in

START, BEYOND = (100.0, 100.0), (100.0, 900.0)


def walled(gap):
    """A wall right across the map, with a gap at its far east end."""
    wall = {"shape": "box", "at": ((1024 - gap) / 2, 512), "size": (1024 - gap, 16, 100)}
    return Space(build_layout(Map.model_validate({"size": (1024, 1024), "solids": [wall]}), {}))


def test_the_heap_agrees_with_heapq():
    luck, ours, theirs, size = random.Random(1), new_heap(2000), [], 0
    for post in range(2000):
        if size and luck.random() < 0.45:
            first, size = pop(ours, size)
            assert first == heapq.heappop(theirs)[1]
        else:
            priority = float(luck.randrange(500))
            size = push(ours, size, priority, post)
            heapq.heappush(theirs, (priority, post))


@pytest.mark.parametrize("gap", [56, 200])
def test_walks_between_posts_find_even_a_narrow_gap(gap):
    space = walled(gap)
    posts = Posts(space, 16.0, (START,))
    here, there = posts.nearest(START), posts.nearest(BEYOND)
    points = [posts.place_of(here), *space.route(posts.place_of(here), posts.place_of(there), 16.0)]
    shortest = sum(map(math.dist, points, points[1:]))
    assert shortest * 0.99 <= posts.distances_to(there)[here] <= shortest * 1.12


def test_no_post_lies_where_nobody_can_get():
    posts = Posts(walled(gap=0), 16.0, (START,))
    assert np.all(posts.graph.places[:, 1] < 512)


def test_posts_are_listed_nearest_first():
    posts = Posts(walled(gap=200), 16.0, (START,))
    home = posts.nearest(START)
    walks, order = posts.distances_to(home), posts.distances.order[home]
    assert sorted(order) == list(range(posts.count))
    assert np.all(np.diff(walks[order]) > -0.1)


def test_what_earlier_battles_left_behind_changes_no_decision():
    def commands(seed):
        battle = Battle(built_in(), "skirmish", seed)
        return [command for command in decisions(battle, levels) if battle.apply(command) is not None]

    levels = {"blue": "veteran", "red": "veteran"}
    scenario_cache.cache_clear()
    posts_of.cache_clear()
    first = commands(1)
    assert commands(2) != first
    assert commands(1) == first


def test_posts_are_freed_without_waiting_for_the_collector():
    posts = Posts(walled(gap=200), 16.0, (START,))
    posts.posts_at((BEYOND,))
    walks = weakref.ref(posts.distances.walks)
    del posts
    assert walks() is None
