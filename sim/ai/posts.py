"""The places that the AI considers: a thousand or so to a map, thickest along cover, joined into a graph.

Searching this graph, and not the map's own cells, is what makes battles quick. Whatever is kept here follows from the
map alone, so it never changes a decision.
"""

import math
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from sim.ai.heap import new_heap, pop, push
from sim.ai.pages import blank_table
from sim.ai.sights import new_sights
from sim.jit import inline_kernel, kernel, steady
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
class Graph(NamedTuple):
    places: Any  # [post] x, y, z
    first_link: Any  # [post] its links run from here to the next post's
    link_to: Any
    link_length: Any
    owner: Any  # [cell] the post that is the shortest walk away, or -1


@steady
class Atlas(NamedTuple):
    """The shortest walks from each post, which `chart` fills in when they are first wanted."""

    walks: Any  # [start, post] as the crow flies where there is no way
    order: Any  # [start] the posts that can be reached, nearest first
    reached: Any  # [start] how many those are; 0 until it is charted
    heap: Any


class Posts:
    def __init__(self, space: Space, radius: float, starts: Places, musts: Places = ()) -> None:
        """Posts cover the ground that can be reached from `starts`, and include whichever of `musts` lie on it."""
        walkable = np.isfinite(space.distances(starts, radius).cost)
        scale = max(1.0, math.sqrt(walkable.size / _ORDINARY_CELLS))
        spacing = round(_OPEN_SPACING * scale)
        cells = _choose_cells(walkable, spacing, round(_COVER_SPACING * scale), musts)
        places = (cells + 0.5) * HALF_STEP if len(cells) else np.array(starts, float)
        self.longest_link = spacing * HALF_STEP * _LINK_REACH
        self.graph = _join(space, radius, places, self.longest_link)
        self.count = len(places)
        square = (self.count, self.count)
        heap = new_heap(len(self.graph.link_to) + self.count)
        self.atlas = Atlas(
            blank_table(square, np.float32), blank_table(square, np.int32), np.zeros(self.count, np.int32), heap
        )
        self.sights = new_sights(self.count)
        # Not a method: that would make a cycle, and these large arrays would wait for the collector.
        self.charted = lru_cache(maxsize=16)(partial(_charted, self.graph, self.atlas))
        self._places = [(x, y) for x, y in places.tolist()]

    def nearest(self, place: tuple[float, float]) -> int:
        return post_at(self.graph, *place)

    def place_of(self, post: int) -> tuple[float, float]:
        return self._places[post]

    def neighbours(self, post: int) -> list[int]:
        return self.graph.link_to[self.graph.first_link[post] : self.graph.first_link[post + 1]].tolist()

    def distances_to(self, post: int) -> Any:
        """The walk from every post to this one."""
        chart(self.graph, self.atlas, post)
        return self.atlas.walks[post]


def _charted(graph: Graph, atlas: Atlas, places: Places) -> Any:
    """The post at each of the places, with the walks to it known."""
    posts = [post_at(graph, *place) for place in places]
    for post in posts:
        chart(graph, atlas, post)
    return np.array(posts, np.int64)


@lru_cache(maxsize=2)  # the whole map, and its latest form with some cover broken: each takes some 20 MB
def posts_of(space: Space, radius: float, starts: Places, musts: Places) -> Posts:
    return Posts(space, radius, starts, musts)


def _choose_cells(walkable: Any, open_spacing: int, cover_spacing: int, musts: Places) -> Any:
    around = np.pad(walkable, 1, constant_values=True)
    hemmed = walkable & ~(around[2:, 1:-1] & around[:-2, 1:-1] & around[1:-1, 2:] & around[1:-1, :-2])
    hemmed[:3], hemmed[-3:], hemmed[:, :3], hemmed[:, -3:] = False, False, False, False  # the map's edge is no cover
    wanted = np.clip(np.array(musts).reshape(-1, 2) // HALF_STEP, 0, np.array(walkable.shape) - 1).astype(np.intp)
    chosen = [
        wanted[walkable[tuple(wanted.T)]],
        _one_to_a_square(walkable, open_spacing),
        _one_to_a_square(hemmed, cover_spacing),
    ]
    return np.unique(np.concatenate(chosen), axis=0)


def _one_to_a_square(allowed: Any, side: int) -> Any:
    """Of the allowed cells in each square, the most central."""
    cells = np.argwhere(allowed)
    cells = cells[np.argsort(((cells % side - (side - 1) / 2) ** 2).sum(axis=1), kind="stable")]
    squares = cells[:, 0] // side * allowed.shape[1] + cells[:, 1] // side
    return cells[np.unique(squares, return_index=True)[1]]


def _join(space: Space, radius: float, places: Any, reach: float) -> Graph:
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
    return Graph(
        np.ascontiguousarray(np.column_stack([places, ground])),
        first_link,
        link_to.astype(np.int32),
        lengths[origins, link_to],
        owner,
    )


@kernel
def _find_owners(places: Any, reached: Any, headings: Any, owner: Any) -> None:
    for row in range(len(reached)):
        i, j = reached[row, 0], reached[row, 1]
        before_i, before_j = step_back(headings, i, j)
        if before_i >= 0:
            owner[i, j] = owner[before_i, before_j]
        else:
            owner[i, j] = _nearest_post(places, (i + 0.5) * HALF_STEP, (j + 0.5) * HALF_STEP)


@kernel
def _nearest_post(places: Any, x: float, y: float) -> int:
    nearest, least = 0, math.inf
    for post in range(len(places)):
        square = (places[post, 0] - x) ** 2 + (places[post, 1] - y) ** 2
        if square < least:
            nearest, least = post, square
    return nearest


@kernel
def _link_straight(world: World, places: Any, radius: float, reach: float, lengths: Any) -> None:
    for post in range(len(places)):
        for other in range(post):
            x, y, other_x, other_y = places[post, 0], places[post, 1], places[other, 0], places[other, 1]
            span = math.sqrt((x - other_x) ** 2 + (y - other_y) ** 2)
            if span <= reach and can_walk(world, x, y, other_x, other_y, radius):
                lengths[post, other] = span


@kernel
def post_at(graph: Graph, x: float, y: float) -> int:
    """The post that is the shortest walk away; from where nobody can walk, the nearest."""
    inside = 0 <= x < graph.owner.shape[0] * HALF_STEP and 0 <= y < graph.owner.shape[1] * HALF_STEP
    post = widen(graph.owner[int(x / HALF_STEP), int(y / HALF_STEP)]) if inside else -1
    return post if post >= 0 else _nearest_post(graph.places, x, y)


@kernel
def chart(graph: Graph, atlas: Atlas, start: int) -> None:
    if atlas.reached[start]:
        return
    walks = atlas.walks[start]
    for post in range(len(walks)):
        walks[post] = math.inf
    walks[start] = 0
    size = push(atlas.heap, 0, 0.0, start)
    while size:
        post, size = pop(atlas.heap, size)
        if walks[post] >= 0:  # a settled walk is marked by its sign
            size = _settle(graph, atlas, start, post, size)
    for post in range(len(walks)):
        east, north = graph.places[post, 0] - graph.places[start, 0], graph.places[post, 1] - graph.places[start, 1]
        walks[post] = -1 - walks[post] if walks[post] < 0 else math.sqrt(east * east + north * north)


@inline_kernel
def _settle(graph: Graph, atlas: Atlas, start: int, post: int, size: int) -> int:
    """Queue the neighbours that are best reached through a post. Returns the heap's new size."""
    walks = atlas.walks[start]
    for link in range(graph.first_link[post], graph.first_link[post + 1]):
        other, walk = graph.link_to[link], walks[post] + graph.link_length[link]
        if walk < walks[other]:
            walks[other] = walk
            size = push(atlas.heap, size, walk, other)
    walks[post] = -1 - walks[post]
    atlas.order[start, atlas.reached[start]] = post
    atlas.reached[start] += 1
    return size
