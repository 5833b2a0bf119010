"""Posts, the places that the AI considers standing on: a thousand or so to a map, joined into a graph.

Searching this graph, and not the map's own cells, is what makes battles quick. Whatever is kept here follows from the
map alone, so it never changes a decision.
"""

import math
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.ai.navigation.heap import Heap, new_heap, pop, push
from sim.ai.navigation.lazy_zeros import lazy_zeros
from sim.ai.navigation.sight_cache import new_sight_cache
from sim.jit import inline_kernel, kernel, steady
from sim.space.shapes import Floats
from sim.space.space import Space
from sim.space.terrain import heights_at
from sim.space.walk_grid import step_back
from sim.space.walking import can_walk
from sim.space.world import World, widen
from sim.specs.measures import HALF_STEP

_OPEN_SPACING = 8  # cells between posts on open ground, on a map of ordinary size
_COVER_SPACING = 5
_ORDINARY_CELLS = 40_000
_LINK_REACH = 1.6  # of the open spacing

Places = tuple[tuple[float, float], ...]


@steady
class PostGraph(NamedTuple):
    places: Floats  # [post] x, y, z
    first_link: NDArray[np.int32]  # [post] its links run from here to the next post's
    link_to: NDArray[np.int32]
    link_length: NDArray[np.float32]
    owner: NDArray[np.int32]  # [cell] the post that is the shortest walk away, or -1


@steady
class Distances(NamedTuple):
    """The shortest walks from each post, which `find_distances` fills in when they are first wanted."""

    walks: NDArray[np.float32]  # [start, post] as the crow flies where there is no way
    order: NDArray[np.int32]  # [start] the posts that can be reached, nearest first
    reached: NDArray[np.int32]  # [start] how many those are; 0 until they are found
    heap: Heap


class Posts:
    """A map's posts, thickest along cover, with the distances and sight counts found so far."""

    def __init__(self, space: Space, radius: float, starts: Places, required: Places = ()) -> None:
        """Posts cover the ground that can be reached from `starts`, and include whichever of `required` lie on it."""
        walkable = np.isfinite(space.distances(starts, radius).cost)
        scale = max(1.0, math.sqrt(walkable.size / _ORDINARY_CELLS))
        spacing = round(_OPEN_SPACING * scale)
        cells = _choose_cells(walkable, spacing, round(_COVER_SPACING * scale), required)
        places = (cells + 0.5) * HALF_STEP if len(cells) else np.array(starts, float)
        self.longest_link = spacing * HALF_STEP * _LINK_REACH
        self.graph = _join(space, radius, places, self.longest_link)
        self.count = len(places)
        square = (self.count, self.count)
        heap = new_heap(len(self.graph.link_to) + self.count)
        self.distances = Distances(
            lazy_zeros(square, np.float32), lazy_zeros(square, np.int32), np.zeros(self.count, np.int32), heap
        )
        self.sights = new_sight_cache(self.count)
        # Not a method: that would make a cycle, and these large arrays would wait for the collector.
        self.posts_at = lru_cache(maxsize=16)(partial(_posts_at, self.graph, self.distances))
        self._places = [(x, y) for x, y in places.tolist()]

    def nearest(self, place: tuple[float, float]) -> int:
        return post_at(self.graph, *place)

    def place_of(self, post: int) -> tuple[float, float]:
        return self._places[post]

    def neighbours(self, post: int) -> list[int]:
        return self.graph.link_to[self.graph.first_link[post] : self.graph.first_link[post + 1]].tolist()

    def distances_to(self, post: int) -> NDArray[np.float32]:
        """The walk from every post to this one."""
        find_distances(self.graph, self.distances, post)
        return self.distances.walks[post]


def _posts_at(graph: PostGraph, distances: Distances, places: Places) -> NDArray[np.int64]:
    """The post at each of the places, with the walks to it known."""
    posts = [post_at(graph, *place) for place in places]
    for post in posts:
        find_distances(graph, distances, post)
    return np.array(posts, np.int64)


@lru_cache(maxsize=2)  # the whole map, and its latest form with some cover broken: each takes some 20 MB
def posts_of(space: Space, radius: float, starts: Places, required: Places) -> Posts:
    return Posts(space, radius, starts, required)


def _choose_cells(
    walkable: NDArray[np.bool_], open_spacing: int, cover_spacing: int, required: Places
) -> NDArray[np.int64]:
    around = np.pad(walkable, 1, constant_values=True)
    beside_cover = walkable & ~(around[2:, 1:-1] & around[:-2, 1:-1] & around[1:-1, 2:] & around[1:-1, :-2])
    beside_cover[:3], beside_cover[-3:], beside_cover[:, :3], beside_cover[:, -3:] = (
        False,
        False,
        False,
        False,
    )  # the map's edge is no cover
    wanted = np.clip(np.array(required).reshape(-1, 2) // HALF_STEP, 0, np.array(walkable.shape) - 1).astype(np.intp)
    chosen = [
        wanted[walkable[tuple(wanted.T)]],
        _one_to_a_square(walkable, open_spacing),
        _one_to_a_square(beside_cover, cover_spacing),
    ]
    return np.unique(np.concatenate(chosen), axis=0)


def _one_to_a_square(allowed: NDArray[np.bool_], side: int) -> NDArray[np.int64]:
    """Of the allowed cells in each square, the most central."""
    cells = np.argwhere(allowed)
    cells = cells[np.argsort(((cells % side - (side - 1) / 2) ** 2).sum(axis=1), kind="stable")]
    squares = cells[:, 0] // side * allowed.shape[1] + cells[:, 1] // side
    return cells[np.unique(squares, return_index=True)[1]]


def _join(space: Space, radius: float, places: Floats, reach: float) -> PostGraph:
    """Link the posts that are a short straight walk apart, and those whose ground adjoins, which finds every gap."""
    flood = space.distances(places, radius)
    owner = np.full(flood.cost.shape, -1, np.int32)
    _find_owners(places, flood.reached, flood.headings, owner)
    lengths = np.full((len(places), len(places)), np.inf, np.float32)
    for here, there in ((np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1])):
        border = (owner[here] != owner[there]) & (owner[here] >= 0) & (owner[there] >= 0)
        walks = (flood.cost[here] + flood.cost[there])[border] + HALF_STEP
        np.minimum.at(lengths, (owner[here][border], owner[there][border]), walks)
    _link_straight(space.world, places, radius, reach, lengths)
    lengths = np.minimum(lengths, lengths.T)
    origins, link_to = np.nonzero(np.isfinite(lengths))
    first_link = np.searchsorted(origins, np.arange(len(places) + 1)).astype(np.int32)
    ground = heights_at(space.layout.heights, places[:, 0], places[:, 1])
    return PostGraph(
        np.ascontiguousarray(np.column_stack([places, ground])),
        first_link,
        link_to.astype(np.int32),
        lengths[origins, link_to],
        owner,
    )


@kernel
def _find_owners(
    places: Floats, reached: NDArray[np.int32], headings: NDArray[np.int8], owner: NDArray[np.int32]
) -> None:
    for row in range(len(reached)):
        i, j = reached[row, 0], reached[row, 1]
        before_i, before_j = step_back(headings, i, j)
        if before_i >= 0:
            owner[i, j] = owner[before_i, before_j]
        else:
            owner[i, j] = _nearest_post(places, (i + 0.5) * HALF_STEP, (j + 0.5) * HALF_STEP)


@kernel
def _nearest_post(places: Floats, x: float, y: float) -> int:
    nearest, least = 0, math.inf
    for post in range(len(places)):
        square = (places[post, 0] - x) ** 2 + (places[post, 1] - y) ** 2
        if square < least:
            nearest, least = post, square
    return nearest


@kernel
def _link_straight(world: World, places: Floats, radius: float, reach: float, lengths: NDArray[np.float32]) -> None:
    for post in range(len(places)):
        for other in range(post):
            x, y, other_x, other_y = places[post, 0], places[post, 1], places[other, 0], places[other, 1]
            span = math.sqrt((x - other_x) ** 2 + (y - other_y) ** 2)
            if span <= reach and can_walk(world, x, y, other_x, other_y, radius):
                lengths[post, other] = span


@kernel
def post_at(graph: PostGraph, x: float, y: float) -> int:
    """The post that is the shortest walk away; from where nobody can walk, the nearest."""
    inside = 0 <= x < graph.owner.shape[0] * HALF_STEP and 0 <= y < graph.owner.shape[1] * HALF_STEP
    post = widen(graph.owner[int(x / HALF_STEP), int(y / HALF_STEP)]) if inside else -1
    return post if post >= 0 else _nearest_post(graph.places, x, y)


@kernel
def find_distances(graph: PostGraph, distances: Distances, start: int) -> None:
    """Fill in the walks from one post to all others, by Dijkstra's search, unless they are known."""
    if distances.reached[start]:
        return
    walks = distances.walks[start]
    for post in range(len(walks)):
        walks[post] = math.inf
    walks[start] = 0
    size = push(distances.heap, 0, 0.0, start)
    while size:
        post, size = pop(distances.heap, size)
        if walks[post] >= 0:  # a settled walk is marked by its sign
            size = _settle(graph, distances, start, post, size)
    for post in range(len(walks)):
        east, north = graph.places[post, 0] - graph.places[start, 0], graph.places[post, 1] - graph.places[start, 1]
        walks[post] = -1 - walks[post] if walks[post] < 0 else math.sqrt(east * east + north * north)


@inline_kernel
def _settle(graph: PostGraph, distances: Distances, start: int, post: int, size: int) -> int:
    """Queue the neighbours that are best reached through a post. Returns the heap's new size."""
    walks = distances.walks[start]
    for link in range(graph.first_link[post], graph.first_link[post + 1]):
        other, walk = graph.link_to[link], walks[post] + graph.link_length[link]
        if walk < walks[other]:
            walks[other] = walk
            size = push(distances.heap, size, walk, other)
    walks[post] = -1 - walks[post]
    distances.order[start, distances.reached[start]] = post
    distances.reached[start] += 1
    return size
