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
from sim.core.rows import Rows
from sim.core.state_rows import Climb
from sim.jit import inline_kernel, kernel, steady
from sim.space.floors import LOWEST, leads_to
from sim.space.leaps import ON_FOOT, Agility
from sim.space.search import CellValues
from sim.space.shapes import Floats
from sim.space.space import Flood, Space
from sim.space.terrain import heights_at
from sim.space.walk_grid import Link, WalkGrid, layer_at, position_of, step_back
from sim.space.world import World, widen
from sim.specs.measures import HALF_STEP, STEP_HEIGHT, FloorPlace

_OPEN_SPACING = 8  # cells between posts on open ground, on a map of ordinary size
_COVER_SPACING = 5
_ORDINARY_CELLS = 40_000
_LINK_REACH = 1.6  # of the open spacing
_MOST_ROUNDS = 4  # of adding posts on ground that only a climb leads to
_EAST, _NORTH = 1 << 0, 1 << 4  # as bits of a cell's steps

Places = tuple[FloorPlace, ...]


@steady
class PostGraph(NamedTuple):
    places: Floats  # [post] x, y, z
    first_link: NDArray[np.int32]  # [post] its links run from here to the next post's
    link_to: NDArray[np.int32]
    link_length: NDArray[np.float32]  # of the way from the other post; infinite if that is up a drop
    link_climbs: NDArray[np.bool_]  # whether that way is over a ladder, a vault or a drop
    owner: NDArray[np.int32]  # [cell] the post that is the shortest walk away, or -1
    grid: WalkGrid


@steady
class Distances(NamedTuple):
    """The shortest ways to each post, or from it, which `find_distances` fills in when they are first wanted."""

    link_length: NDArray[np.float32]  # in the direction that is meant
    walks: NDArray[np.float32]  # [start, post] as the crow flies where there is no way
    order: NDArray[np.int32]  # [start] the posts that can be reached, nearest first
    reached: NDArray[np.int32]  # [start] how many those are; 0 until they are found
    heap: Heap


class Posts:
    """A map's posts, thickest along cover, with the distances and sight counts found so far.

    `distances` are those to each post, and `outward` those from it. They differ only where there are drops.
    """

    def __init__(
        self, space: Space, radius: float, starts: Places, required: Places = (), agility: Agility = ON_FOOT
    ) -> None:
        """Posts cover the ground that can be reached from `starts`, and include whichever of `required` lie on it."""
        reached = space.distances(starts, radius, agility=agility)
        scale = max(1.0, math.sqrt(math.prod(space.grid_shape()) / _ORDINARY_CELLS))
        spacing = round(_OPEN_SPACING * scale)
        places, flood = _choose_places(space, reached, spacing, round(_COVER_SPACING * scale), required, starts)
        self.longest_link = spacing * HALF_STEP * _LINK_REACH
        self.graph, outward = _join(space, reached.grid, places, flood, self.longest_link)
        self.count = len(places)
        self.outward = self.distances = _new_distances(self.graph.link_length, self.count)
        if not np.array_equal(outward, self.graph.link_length):
            self.outward = _new_distances(outward, self.count)
        self.sights = new_sight_cache(self.count)
        # Not a method: that would make a cycle, and these large arrays would wait for the collector.
        self.posts_at = lru_cache(maxsize=16)(partial(_posts_at, self.graph, self.distances))
        self._places = [(x, y) for x, y, _ in places.tolist()]
        self._floor_places = list(map(tuple, places.tolist())) if space.layered else self._places

    def nearest(self, place: FloorPlace) -> int:
        return _post_near(self.graph, place)

    def place_of(self, post: int) -> tuple[float, float]:
        return self._places[post]

    def floor_place_of(self, post: int) -> FloorPlace:
        return self._floor_places[post]

    def neighbours(self, post: int) -> list[int]:
        """The posts that its links lead to."""
        links = np.s_[self.graph.first_link[post] : self.graph.first_link[post + 1]]
        return self.graph.link_to[links][np.isfinite(self.outward.link_length[links])].tolist()

    def distances_to(self, post: int) -> NDArray[np.float32]:
        """The walk from every post to this one."""
        find_distances(self.graph, self.distances, post)
        return self.distances.walks[post]


def _new_distances(link_length: NDArray[np.float32], posts: int) -> Distances:
    walks, order = lazy_zeros((posts, posts), np.float32), lazy_zeros((posts, posts), np.int32)
    return Distances(link_length, walks, order, np.zeros(posts, np.int32), new_heap(len(link_length) + posts))


def _post_near(graph: PostGraph, place: FloorPlace) -> int:
    return post_at(graph, place[0], place[1], place[2] if len(place) > 2 else LOWEST)


def _posts_at(graph: PostGraph, distances: Distances, places: Places) -> NDArray[np.int64]:
    """The post at each of the places, with the walks to it known."""
    posts = [_post_near(graph, place) for place in places]
    for post in posts:
        find_distances(graph, distances, post)
    return np.array(posts, np.int64)


@lru_cache(maxsize=2)  # the whole map, and its latest form with some cover broken: each takes some 20 MB
def posts_of(space: Space, radius: float, starts: Places, required: Places, agility: Agility = ON_FOOT) -> Posts:
    return Posts(space, radius, starts, required, agility)


def _choose_places(
    space: Space, reached: Flood, open_spacing: int, cover_spacing: int, required: Places, starts: Places
) -> tuple[Floats, Flood]:
    """The posts, and a flood on foot from them all."""
    grid, walkable = reached.grid, np.isfinite(reached.costs)
    chosen = [_cells_of(grid, required), _cells_beside_ladders(grid)]
    chosen = [cells[walkable[tuple(cells.T)]] for cells in chosen]
    for layer, floor in enumerate(reached.by_floor(walkable)):
        cells = [_one_to_a_square(floor, open_spacing), _one_to_a_square(_beside_cover(floor), cover_spacing)]
        chosen.append(np.concatenate(cells) + np.array([layer * grid.columns, 0]))
    for _ in range(_MOST_ROUNDS):
        i, j = np.unique(np.concatenate(chosen), axis=0).T
        x, y = (i % grid.columns + 0.5) * HALF_STEP, (j + 0.5) * HALF_STEP
        z = grid.levels[i, j] if space.layered else heights_at(space.layout.heights, x, y)
        places = np.column_stack([x, y, z]) if len(i) else np.array([space.surface_at(start) for start in starts])
        flood = space.distances(places.tolist(), grid.radius)
        missed = walkable & ~np.isfinite(flood.costs)
        if not (len(grid.links) and missed.any()):
            break
        chosen.append(_one_to_a_square(missed, cover_spacing))
    return np.ascontiguousarray(places), flood


def _cells_of(grid: WalkGrid, places: Places) -> NDArray[np.int64]:
    points = np.array([place[:2] for place in places]).reshape(-1, 2)
    cells = np.clip(points // HALF_STEP, 0, (grid.columns - 1, grid.steps.shape[1] - 1)).astype(np.int64)
    for cell, place in zip(cells, places, strict=True):
        if len(place) > 2:
            cell[0] = layer_at(grid, int(cell[0]), int(cell[1]), place[2])
    return cells


def _cells_beside_ladders(grid: WalkGrid) -> NDArray[np.int64]:
    ladders = grid.links[grid.links["climb"] == Climb.LADDER]
    return np.column_stack([ladders["i"], ladders["j"]]).astype(np.int64)


def _beside_cover(walkable: NDArray[np.bool_]) -> NDArray[np.bool_]:
    around = np.pad(walkable, 1, constant_values=True)
    beside = walkable & ~(around[2:, 1:-1] & around[:-2, 1:-1] & around[1:-1, 2:] & around[1:-1, :-2])
    beside[:3] = beside[-3:] = beside[:, :3] = beside[:, -3:] = False  # the map's edge is no cover
    return beside


def _one_to_a_square(allowed: NDArray[np.bool_], side: int) -> NDArray[np.int64]:
    """Of the allowed cells in each square, the most central."""
    cells = np.argwhere(allowed)
    cells = cells[np.argsort(((cells % side - (side - 1) / 2) ** 2).sum(axis=1), kind="stable")]
    squares = cells[:, 0] // side * allowed.shape[1] + cells[:, 1] // side
    return cells[np.unique(squares, return_index=True)[1]]


def _join(
    space: Space, grid: WalkGrid, places: Floats, flood: Flood, reach: float
) -> tuple[PostGraph, NDArray[np.float32]]:
    """Link the posts that are a short straight walk apart, and those whose ground adjoins, which finds every gap.

    Returns each link's length outward, too.
    """
    owner, costs = np.full(flood.costs.shape, -1, np.int32), flood.costs
    _find_owners(space.world, flood.grid, places, flood.nodes, flood.headings, flood.taken, owner)
    on_foot = np.full((len(places), len(places)), np.inf, np.float32)
    for here, there, step in ((np.s_[:-1], np.s_[1:], _EAST), (np.s_[:, :-1], np.s_[:, 1:], _NORTH)):
        border = (owner[here] != owner[there]) & (owner[here] >= 0) & (owner[there] >= 0)
        if space.layered:
            border &= grid.steps[here] & step != 0
        walks = (costs[here] + costs[there])[border] + HALF_STEP
        np.minimum.at(on_foot, (owner[here][border], owner[there][border]), walks)
    _link_straight(space.world, places, grid.radius, reach, on_foot)
    _add_links(on_foot, grid.links[grid.links["climb"] == Climb.NONE], owner, costs)
    on_foot = np.minimum(on_foot, on_foot.T)
    lengths = on_foot.copy()  # [from, to]
    _add_links(lengths, grid.links[grid.links["climb"] != Climb.NONE], owner, costs)
    posts, others = np.nonzero(np.isfinite(lengths) | np.isfinite(lengths.T))
    first_link = np.searchsorted(posts, np.arange(len(places) + 1)).astype(np.int32)
    inward = lengths[others, posts]
    graph = PostGraph(places, first_link, others.astype(np.int32), inward, inward < on_foot[others, posts], owner, grid)
    return graph, lengths[posts, others]


def _add_links(lengths: NDArray[np.float32], links: Rows[Link], owner: NDArray[np.int32], costs: CellValues) -> None:
    """Shorten the ways between the posts whose ground these links of the grid join."""
    start, end = (links["i"], links["j"]), (links["to_i"], links["to_j"])
    joins = (owner[start] != owner[end]) & (owner[start] >= 0) & (owner[end] >= 0)
    walks = (costs[start] + links["cost"] + costs[end]).astype(np.float32)
    np.minimum.at(lengths, (owner[start][joins], owner[end][joins]), walks[joins])


@kernel
def _find_owners(
    world: World,
    grid: WalkGrid,
    places: Floats,
    reached: NDArray[np.int32],
    headings: NDArray[np.int8],
    taken: NDArray[np.int32],
    owner: NDArray[np.int32],
) -> None:
    for row in range(len(reached)):
        i, j = reached[row, 0], reached[row, 1]
        before_i, before_j = step_back(grid, headings, taken, i, j)
        if before_i >= 0:
            owner[i, j] = owner[before_i, before_j]
        else:
            x, y, z = position_of(world, grid, i, j)
            owner[i, j] = _nearest_post(places, x, y, z, world.layered)


@kernel
def _nearest_post(places: Floats, x: float, y: float, z: float, by_height: bool) -> int:
    nearest, least = 0, math.inf
    for post in range(len(places)):
        square = (places[post, 0] - x) ** 2 + (places[post, 1] - y) ** 2 + by_height * (places[post, 2] - z) ** 2
        if square < least:
            nearest, least = post, square
    return nearest


@kernel
def _link_straight(world: World, places: Floats, radius: float, reach: float, lengths: NDArray[np.float32]) -> None:
    for post in range(len(places)):
        for other in range(post):
            x, y, other_x, other_y = places[post, 0], places[post, 1], places[other, 0], places[other, 1]
            span = math.sqrt((x - other_x) ** 2 + (y - other_y) ** 2)
            if span <= reach and leads_to(world, x, y, places[post, 2], other_x, other_y, places[other, 2], radius):
                lengths[post, other] = span


@kernel
def post_at(graph: PostGraph, x: float, y: float, z: float) -> int:
    """The post that is the shortest walk away; from where nobody can walk, the nearest."""
    grid, column, row = graph.grid, int(x / HALF_STEP), int(y / HALF_STEP)
    by_height = len(grid.levels) > 0 and z != LOWEST
    post, least = -1, math.inf
    if by_height:  # beside a wall or an edge, the cell itself may have no such floor
        for i in range(max(column - 1, 0), min(column + 2, grid.columns)):
            for j in range(max(row - 1, 0), min(row + 2, graph.owner.shape[1])):
                layer = layer_at(grid, i, j, z)
                square = ((i + 0.5) * HALF_STEP - x) ** 2 + ((j + 0.5) * HALF_STEP - y) ** 2
                if square < least and graph.owner[layer, j] >= 0 and abs(grid.levels[layer, j] - z) <= STEP_HEIGHT:
                    post, least = widen(graph.owner[layer, j]), square
    elif 0 <= x < grid.columns * HALF_STEP and 0 <= y < graph.owner.shape[1] * HALF_STEP:
        post = widen(graph.owner[column, row])
    return post if post >= 0 else _nearest_post(graph.places, x, y, z, by_height)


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
        other, walk = graph.link_to[link], walks[post] + distances.link_length[link]
        if walk < walks[other]:
            walks[other] = walk
            size = push(distances.heap, size, walk, other)
    walks[post] = -1 - walks[post]
    distances.order[start, distances.reached[start]] = post
    distances.reached[start] += 1
    return size
