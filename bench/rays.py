"""Spot rays and exposure tests beside Embree and Bullet, all on the same scene and rays. Every ray is cast afresh."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec

import numpy as np
from numpy.typing import NDArray

from bench.measure import Measurement, best_seconds
from bench.peers import PACKET, Bullet, Embree, EmbreeRays
from bench.scene import rolling_scene, sightings
from sim.jit import kernel
from sim.sight.body import NO_SMOKE, POINTS, body_point, new_scratch, visible_points
from sim.space.rays import is_clear
from sim.space.shapes import Floats
from sim.space.space import Space
from sim.space.world import World
from sim.specs.measures import STANDING_EYE

TESTS = 8000
BULLET_RAYS = 8000
EMBREE_CALLS = {"rtcOccluded1": 1, "rtcOccluded16": PACKET}  # and the rays that each takes
LEAST_AGREEMENT = 0.999
LARGER = 10

Jobs = dict[tuple[int, str, str], Callable[[], object]]


class Workload:
    """A scene, TESTS watchers that each look at a body, and the same as single rays: in order and shuffled."""

    def __init__(self, times: int, tests: int = TESTS) -> None:
        self.layout = rolling_scene(times)
        self.world = Space(self.layout).world
        self.tests = sightings(self.layout, tests)
        self.tests[:, 2] += STANDING_EYE
        self.rays = np.empty((len(self.tests) * POINTS, 6))
        _aim(self.tests, self.rays)
        self.shuffled = np.random.default_rng(3).permutation(self.rays)

    def spot(self) -> NDArray[np.bool_]:
        clear = np.empty(len(self.shuffled), np.bool_)
        _spot(self.world, self.shuffled, clear)
        return clear

    def expose(self) -> NDArray[np.int64]:
        masks = np.empty(len(self.tests), np.int64)
        _expose(self.world, NO_SMOKE, new_scratch(), self.tests, masks)
        return masks


def rows() -> Iterator[Measurement]:
    jobs: Jobs = {}
    notes: dict[tuple[int, str], str] = {}
    for times in (1, LARGER):
        _enter(times, jobs, notes)
    rates: dict[tuple[int, str], dict[str, float]] = {measure: {} for measure in notes}
    for (times, name, engine), seconds in best_seconds(jobs).items():
        rates[times, name][engine] = (BULLET_RAYS if engine == "Bullet" else TESTS * POINTS) / seconds / 1e6
    ours = {measure: by_engine.pop("ours") for measure, by_engine in rates.items()}
    for (times, name), rate in ours.items():
        if times == 1:
            yield Measurement(name, rate, "M rays/s", rates[times, name], notes[times, name])
        else:
            note = f"{notes[times, name]}; a ray costs {ours[1, name] / rate:.2f} times as much"
            yield Measurement(f"{name}, {times} times the scene", rate, "M rays/s", rates[times, name], note)


def _enter(times: int, jobs: Jobs, notes: dict[tuple[int, str], str]) -> None:
    """Add one scene's jobs, and notes on how the engines' answers compare."""
    work = Workload(times)
    embree = Embree(work.layout) if find_spec("embreex") else None
    exposed = (work.expose()[:, None] >> np.arange(POINTS) & 1).ravel().astype(np.bool_)
    measures = {
        "spot rays": (work.spot, work.shuffled, work.spot()),
        "exposure tests": (work.expose, work.rays, exposed),
    }
    for name, (job, rays, clear) in measures.items():
        jobs[times, name, "ours"] = job
        notes[times, name] = f"{1 - clear.mean():.0%} blocked"
        if embree:
            casts = {call: partial(embree.clear, EmbreeRays(rays, width)) for call, width in EMBREE_CALLS.items()}
            jobs |= {(times, name, f"Embree {call}"): cast for call, cast in casts.items()}
            notes[times, name] += f"; Embree agrees on {min(agreement(cast(), clear) for cast in casts.values()):.2%}"
    bullet_job = partial(Bullet(work.layout).blocked, Bullet.prepare(work.shuffled[:BULLET_RAYS]))
    jobs[times, "spot rays", "Bullet"] = bullet_job
    notes[times, "spot rays"] += f"; Bullet on {(work.spot()[:BULLET_RAYS] != bullet_job()).mean():.2%}"


def agreement(theirs: NDArray[np.bool_], ours: NDArray[np.bool_]) -> float:
    """The share of rays with the same answer. Speeds are not compared unless nearly all have."""
    share = float((theirs == ours).mean())
    if share < LEAST_AGREEMENT:
        raise SystemExit(f"Embree agrees on only {share:.2%} of the rays.")
    return share


@kernel
def _aim(tests: Floats, rays: Floats) -> None:
    for row in range(len(rays)):
        test, ray = tests[row // POINTS], rays[row]
        ray[0], ray[1], ray[2] = test[0], test[1], test[2]
        ray[3], ray[4], ray[5] = body_point(row % POINTS, test[0], test[1], test[3], test[4], test[5], 0)


@kernel
def _spot(world: World, rays: Floats, clear: NDArray[np.bool_]) -> None:
    for row in range(len(rays)):
        ray = rays[row]
        clear[row] = is_clear(world, ray[0], ray[1], ray[2], ray[3], ray[4], ray[5])


@kernel
def _expose(world: World, smoke: Floats, scratch: Floats, tests: Floats, masks: NDArray[np.int64]) -> None:
    for row in range(len(tests)):
        test = tests[row]
        masks[row] = visible_points(world, smoke, scratch, test[0], test[1], test[2], test[3], test[4], test[5], 0)
