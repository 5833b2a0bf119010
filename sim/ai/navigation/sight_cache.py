"""What an enemy and a unit at a post see of each other, kept for as long as enemies go on standing there.

The counts follow from the map, the smoke, the two places and the enemy's pose alone, so keeping them never changes a
decision. Light and weather only shorten the range, which is judged where the counts are used.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.ai.navigation.lazy_zeros import lazy_zeros
from sim.core.rows import Float64, Int64, Row, Rows
from sim.jit import inline_kernel, kernel, steady
from sim.sight.bearings import CROUCHED, PRONE, STANDING, eye_height
from sim.sight.body import POINTS, count_points, visible_points
from sim.sight.casting import Scene

HERE = -1  # stands for the unit's own place among posts

_VIEWPOINTS_KEPT = 4096
_SLOTS = 16  # that a viewpoint may take: more than the foes of one search, so that none displaces another
_THEM_ON_ME, _THEM_ON_ME_CROUCHED, _THEM_ON_ME_PRONE, _ME_ON_THEM = _KINDS = range(4)


class Viewpoint(Row):
    """Where an enemy stands."""

    x: Float64
    y: Float64
    z: Float64
    smoke: Float64  # a hash of the clouds
    last_used: Int64
    pose: Int64


class Lookups(Row):
    count: Int64


@steady
class SightCache(NamedTuple):
    viewpoints: Rows[Viewpoint]
    counts: NDArray[np.uint8]  # [viewpoint, post, kind] one more than the body points in view; 0 if not cast yet
    lookups: Lookups  # counted so that the viewpoint longest unused is the one dropped


def new_sight_cache(posts: int) -> SightCache:
    counts = lazy_zeros((_VIEWPOINTS_KEPT, posts, len(_KINDS)), np.uint8)
    return SightCache(Viewpoint.rows(_VIEWPOINTS_KEPT), counts, Lookups())


@kernel
def viewpoint_at(scene: Scene, cache: SightCache, x: float, y: float, z: float, pose: int) -> int:
    """The index of an enemy's viewpoint, which is added if it is new."""
    smoke = 0.0
    for cloud in range(len(scene.smoke)):
        for measure in range(scene.smoke.shape[1]):
            smoke = smoke * math.e + scene.smoke[cloud, measure]
    first = chosen = (int(x * 7) * 7919 + int(y * 7) * 104_729) % (_VIEWPOINTS_KEPT - _SLOTS)
    cache.lookups.count += 1
    for slot in range(first, first + _SLOTS):
        kept = cache.viewpoints[slot]
        if kept.x == x and kept.y == y and kept.z == z and kept.pose == pose and kept.smoke == smoke:
            kept.last_used = cache.lookups.count
            return slot
        if kept.last_used < cache.viewpoints[chosen].last_used:
            chosen = slot
    new = cache.viewpoints[chosen]
    new.x, new.y, new.z, new.pose, new.smoke, new.last_used = x, y, z, pose, smoke, cache.lookups.count
    for post in range(cache.counts.shape[1]):
        cache.counts[chosen, post, _THEM_ON_ME] = 0
    return chosen


@inline_kernel
def shares_in_view(
    scene: Scene, cache: SightCache, viewpoint: int, post: int, x: float, y: float, z: float, eye: float
) -> tuple[float, float, float, float]:
    """The shares in view of a unit on (x, y, z) standing, crouched and prone, and of the enemy from its `eye`."""
    kept = cache.counts
    if post != HERE and kept[viewpoint, post, _THEM_ON_ME]:
        standing = kept[viewpoint, post, _THEM_ON_ME] - 1.0
        crouched = kept[viewpoint, post, _THEM_ON_ME_CROUCHED] - 1.0
        prone = kept[viewpoint, post, _THEM_ON_ME_PRONE] - 1.0
        return standing / POINTS, crouched / POINTS, prone / POINTS, (kept[viewpoint, post, _ME_ON_THEM] - 1.0) / POINTS
    counts = _count(scene, cache.viewpoints[viewpoint], x, y, z, eye)
    if post != HERE:
        for kind in range(len(counts)):
            kept[viewpoint, post, kind] = counts[kind] + 1
    return counts[0] / POINTS, counts[1] / POINTS, counts[2] / POINTS, counts[3] / POINTS


@kernel
def _count(scene: Scene, foe: Viewpoint, x: float, y: float, z: float, eye: float) -> tuple[int, int, int, int]:
    """Lying down is weighed only on a map that has foliage with a depth. Elsewhere it counts as a crouch."""
    world, smoke, scratch = scene.world, scene.smoke, scene.scratch
    their_eye = foe.z + eye_height(foe.pose)
    standing = visible_points(world, smoke, scratch, foe.x, foe.y, their_eye, x, y, z, STANDING)
    if not standing:
        return 0, 0, 0, 0
    prone = crouched = visible_points(world, smoke, scratch, foe.x, foe.y, their_eye, x, y, z, CROUCHED)
    if crouched and world.has_depth:
        prone = visible_points(world, smoke, scratch, foe.x, foe.y, their_eye, x, y, z, PRONE)
    mine = visible_points(world, smoke, scratch, x, y, eye, foe.x, foe.y, foe.z, foe.pose)
    return count_points(standing), count_points(crouched), count_points(prone), count_points(mine)
