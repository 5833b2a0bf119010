"""The ground overlay of danger from known enemies."""

from collections.abc import Callable

import numpy as np

from asharena.game.scene.sketch import Sketch
from sim.forecast import Sightlines, danger_of
from sim.view import View

DEADLY = 0.5  # the share of full health, lost at one test, that is drawn in full red
FAINTEST = 0.1  # so that any danger shows


class DangerMap:
    def __init__(self, sightlines: Sightlines, refresh: Callable[[], None]) -> None:
        self._sightlines, self._refresh = sightlines, refresh
        self._unshown = False
        self._drawn_for: View | None = None
        self._sketch: Sketch | None = None

    def sketches(self) -> list[Sketch]:
        return [self._sketch] if self._sketch else []

    def catch_up(self, view: View, moving: bool) -> bool:
        """Do one piece of work, if there is any. What is drawn stays until the soldier stops."""
        if self._unshown:
            self._unshown = False
            self._refresh()
        elif self._drawn_for is view or (self._drawn_for and moving):
            return False
        elif not self._sightlines.prepare(view):
            self._drawn_for, self._sketch, self._unshown = view, self._draw(view), True
        return True

    def _draw(self, view: View) -> Sketch | None:
        assert view.activation is not None
        danger = danger_of(view, self._sightlines)
        heights = None if danger.floors is None else danger.floors.transpose(0, 2, 1)
        damage = danger.damage.T if heights is None else danger.by_floor.transpose(0, 2, 1)
        share = damage / (DEADLY * view.units[view.activation.unit].max_health)
        heat = np.clip(FAINTEST + share, 0, 1) * (share > 0)
        if not heat.any():
            return None
        return Sketch(("danger", heat.tobytes()), lambda marks: marks.heat(heat, (0, 0), danger.cell, heights=heights))
