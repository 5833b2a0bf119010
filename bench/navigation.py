"""Routes and floods on the scene of the ray rows, called from Python as a battle calls them."""

from collections.abc import Iterator

import numpy as np

from bench.measure import Measurement, best_seconds
from bench.scene import rolling_scene, sightings
from sim.space.space import Space
from sim.space.walking import can_stand, can_walk

RADIUS = 18.0
ALLOWANCE = 1050.0
BODIES = 11


def rows() -> Iterator[Measurement]:
    layout = rolling_scene()
    space, random = Space(layout), np.random.default_rng(4)
    trips = [
        (start, goal, np.column_stack([random.normal(start, 500, (BODIES, 2)), [2 * RADIUS] * BODIES]))
        for start, goal in sightings(layout, 300).reshape(-1, 2, 3)[..., :2].tolist()
        if all(can_stand(space.world, x, y, RADIUS) for x, y in (start, goal))
        and not can_walk(space.world, start[0], start[1], goal[0], goal[1], RADIUS)
    ]
    seconds = best_seconds(
        {
            "route": lambda: [space.route(start, goal, RADIUS, discs) is None for start, goal, discs in trips],
            "flood": lambda: [space.flood(start, RADIUS, ALLOWANCE, discs).cell for start, _, discs in trips],
            "coarse": lambda: [space.flood(at, RADIUS, ALLOWANCE, discs, coarse=True).cell for at, _, discs in trips],
            "space": lambda: Space(layout).flood(trips[0][0], RADIUS, 0),
        }
    )
    each = {name: 1000 * spent / len(trips) for name, spent in seconds.items()}
    yield Measurement("route", each["route"], "ms", note=f"300 to 2,000 units, never straight, {BODIES} bodies about")
    yield Measurement("flood", each["flood"], "ms", note=f"out to {ALLOWANCE:,.0f} units")
    yield Measurement("coarse flood", each["coarse"], "ms", note="the same on 32-unit cells")
    yield Measurement("indexing a map", 1000 * seconds["space"], "ms", note="for rays, and for one size of body")
