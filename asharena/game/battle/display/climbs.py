"""How a soldier is posed at each moment of a climb (B42)."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from asharena.game.scene.actor import Passage
from asharena.game.scene.floors import Floors
from asharena.game.scene.joinery import ARMS_LENGTH, ladder_place
from sim.space.layout import Layout

CLAMBER = 45.0  # this far below a ladder's head, the hands leave the rungs for the floor
LEVEL = 0.5
TOE_HOLD = 6.0  # how far short of the top rung one can stand


class Moment(NamedTuple):
    """The arguments of `Actor.traverse`."""

    passage: Passage | None
    progress: float = 0
    ahead: float = 0


class Climbs:
    def __init__(self, layout: Layout, floors: Floors) -> None:
        self._ladders = [(link, ladder_place(link, floors)[0]) for link in layout.links]

    def moment(self, kind: str | None, progress: float, place: Sequence[float]) -> Moment:
        """For one who is at a place, having done a share of a climb. Level with a ladder's head, it walks."""
        if kind != "ladder":
            return Moment("vault" if kind == "vault" else "drop" if kind else None, progress)
        x, y, z = place
        link, rungs = min(
            self._ladders,
            key=lambda each: math.dist(each[0].foot[:2], (x, y)) + max(each[0].foot[2] - z, z - each[0].head[2], 0),
        )
        below, ahead = link.head[2] - z, max(math.dist(rungs, (x, y)) - ARMS_LENGTH, 0)
        if below < LEVEL:  # the rules take it across from above the foot; it is drawn from the ladder's top
            to_go = math.dist(link.head[:2], (x, y)) / max(math.dist(link.head[:2], link.foot[:2]), 1)
            return Moment(None, 0, max(math.dist(rungs, link.foot[:2]) - TOE_HOLD, 0) * to_go)
        if below < CLAMBER:
            return Moment("clamber", 1 - below / CLAMBER, ahead)
        return Moment("climb", CLAMBER - below, ahead)
