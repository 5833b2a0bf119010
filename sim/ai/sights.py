"""What an enemy and a unit at a post see of each other, kept for as long as enemies go on standing there.

The counts follow from the map, the smoke and the two places alone, so keeping them never changes a decision.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from sim.ai.matchups import Foe
from sim.ai.pages import blank_table
from sim.core.rows import Bool, Float64, Int64, Row, Rows
from sim.jit import inline_kernel, kernel, steady
from sim.sight.body import POINTS, count_points, visible_points
from sim.sight.casting import Scene
from sim.specs.measures import CROUCHED_EYE, STANDING_EYE

HERE = -1  # stands for the unit's own place among posts

_VIEWPOINTS_KEPT = 4096
_SLOTS = 16  # that a viewpoint may take: more than the foes of one appraisal, so that none displaces another
_THEM_ON_ME, _THEM_ON_ME_CROUCHED, _ME_ON_THEM = _KINDS = range(3)


class Spot(Row):
    """A place that the unit might stand on, and what it could do and suffer there."""

    x: Float64
    y: Float64
    z: Float64
    eye: Float64
    danger: Float64
    offence: Float64
    threat: Float64
    crouched_threat: Float64
    bait: Float64


class Viewpoint(Row):
    x: Float64
    y: Float64
    z: Float64
    smoke: Float64
    asked: Int64
    crouched: Bool


class Lookups(Row):
    asked: Int64


@steady
class Sights(NamedTuple):
    viewpoints: Rows[Viewpoint]
    counts: Any  # [viewpoint, post, kind] one more than the body points in view; 0 if not cast yet
    clock: Lookups  # counts lookups, so that the viewpoint longest unused is the one dropped


def new_sights(posts: int) -> Sights:
    counts = blank_table((_VIEWPOINTS_KEPT, posts, len(_KINDS)), np.uint8)
    return Sights(Viewpoint.rows(_VIEWPOINTS_KEPT), counts, Lookups())


@kernel
def viewpoint_of(scene: Scene, sights: Sights, foe: Foe) -> int:
    smoke = 0.0
    for cloud in range(len(scene.smoke)):
        for measure in range(scene.smoke.shape[1]):
            smoke = smoke * math.e + scene.smoke[cloud, measure]
    first = chosen = (int(foe.x * 7) * 7919 + int(foe.y * 7) * 104_729) % (_VIEWPOINTS_KEPT - _SLOTS)
    sights.clock.asked += 1
    for slot in range(first, first + _SLOTS):
        kept = sights.viewpoints[slot]
        same_eye = kept.x == foe.x and kept.y == foe.y and kept.z == foe.z and kept.crouched == foe.crouched
        if same_eye and kept.smoke == smoke:
            kept.asked = sights.clock.asked
            return slot
        if kept.asked < sights.viewpoints[chosen].asked:
            chosen = slot
    new = sights.viewpoints[chosen]
    new.x, new.y, new.z, new.crouched, new.smoke, new.asked = (
        foe.x,
        foe.y,
        foe.z,
        foe.crouched,
        smoke,
        sights.clock.asked,
    )
    for post in range(sights.counts.shape[1]):
        sights.counts[chosen, post, _THEM_ON_ME] = 0
    return chosen


@inline_kernel
def shares_in_view(scene: Scene, sights: Sights, foe: Foe, spot: Spot, post: int) -> tuple[float, float, float]:
    """Of me standing, of me crouched, and of the foe."""
    kept = sights.counts
    if post != HERE and kept[foe.viewpoint, post, _THEM_ON_ME]:
        standing = kept[foe.viewpoint, post, _THEM_ON_ME] - 1.0
        crouched = kept[foe.viewpoint, post, _THEM_ON_ME_CROUCHED] - 1.0
        return standing / POINTS, crouched / POINTS, (kept[foe.viewpoint, post, _ME_ON_THEM] - 1.0) / POINTS
    counts = _count(scene, foe, spot)
    if post != HERE:
        for kind in range(len(counts)):
            kept[foe.viewpoint, post, kind] = counts[kind] + 1
    return counts[0] / POINTS, counts[1] / POINTS, counts[2] / POINTS


@kernel
def _count(scene: Scene, foe: Foe, spot: Spot) -> tuple[int, int, int]:
    world, smoke, scratch = scene
    eye = foe.z + (CROUCHED_EYE if foe.crouched else STANDING_EYE)
    standing = visible_points(world, smoke, scratch, foe.x, foe.y, eye, spot.x, spot.y, spot.z, False)
    if not standing:
        return 0, 0, 0
    crouched = visible_points(world, smoke, scratch, foe.x, foe.y, eye, spot.x, spot.y, spot.z, True)
    mine = visible_points(world, smoke, scratch, spot.x, spot.y, spot.eye, foe.x, foe.y, foe.z, foe.crouched)
    return count_points(standing), count_points(crouched), count_points(mine)
