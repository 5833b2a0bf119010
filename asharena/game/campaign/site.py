"""Where a warband stands while it is in camp."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from asharena.game.ui.camera.rig import Xy, bearing, offset
from sim.space.layout import Layout

ELBOW_ROOM = 24  # the widest body
SHOULDERS = 50  # between neighbours
RINGS = range(140, 700, 70)
HALF_HORSESHOE = 115  # degrees
SIDESTEP = 130  # how far from the start it may camp, for a clearer place


class Site(NamedTuple):
    """A horseshoe of soldiers, which opens toward a camera that looks along `heading`."""

    centre: Xy
    heading: float

    def ring(self, radius: float) -> Iterator[Xy]:
        """From the middle outward."""
        step = math.degrees(SHOULDERS / radius)
        most = int(HALF_HORSESHOE / step)
        for place in sorted(range(-most, most + 1), key=abs):
            yield offset(self.centre, self.heading + place * step, radius)

    def spots(self, layout: Layout) -> Iterator[Xy]:
        return (spot for radius in RINGS for spot in self.ring(radius) if layout.misfit(*spot, ELBOW_ROOM) is None)


def clear_turn(place: Xy, facing: float, others: Sequence[Xy]) -> float:
    """How far to one side of straight ahead a soldier can be seen past the others, among whom it stands."""

    def room(turn: float) -> float:
        sight = [offset(place, facing + turn, ahead) for ahead in range(50, 170, 30)]
        return min(ELBOW_ROOM * 1.5, *(math.dist(spot, other) for spot in sight for other in others))

    return max((10, -30, 30, -55, 55), key=room)


def choose_site(layout: Layout, start: Xy) -> Site:
    """Near the start, with the least in the way; among equals, the one that looks most toward the battlefield."""
    onward = bearing(start, (layout.size[0] / 2, layout.size[1] / 2))
    centres = [start, *(offset(start, onward + turn, SIDESTEP) for turn in (180, 90, -90, 0))]
    sites = [Site(centre, onward + turn) for turn, centre in product((0, 45, -45, 90, -90), centres)]

    def obstacles(site: Site) -> int:
        lane = [offset(site.centre, site.heading, ahead) for ahead in range(-200, RINGS[0], 2 * ELBOW_ROOM)]
        return sum(bool(layout.misfit(*spot, ELBOW_ROOM)) for spot in (*lane, *lane, *islice(site.ring(RINGS[0]), 9)))

    return min(sites, key=obstacles)
