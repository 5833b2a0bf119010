import heapq
import math
import random

import numpy as np
import pytest

from sim.ai.heap import new_heap, pop, push
from sim.ai.posts import Posts
from sim.space.layout import build_layout
from sim.space.space import Space
from sim.specs.map import Map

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
