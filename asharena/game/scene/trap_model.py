"""A trap as it is drawn: a bed of stakes on a round board, which stand up when it springs."""

import math
from collections.abc import Sequence
from functools import lru_cache

from panda3d.core import NodePath

from asharena.game.scene.cameras import SUN
from asharena.game.scene.effects import VisualEffect
from asharena.game.scene.palette import Palette
from asharena.game.scene.solids import loose_solids
from sim.space.layout import LOOKS, Shape
from sim.space.shapes import PlacedSolid

RADIUS = 24.0  # of the model; a wider trap is several of them
STAKE_HEIGHT = 15.0
MOST_BEDS = 12
SPRUNG_HEIGHT = 3.5  # times as tall


def _round_solid(shape: Shape, look: str, x: float, y: float, radius: float, bottom: float, top: float) -> PlacedSolid:
    outline = {"x": x, "y": y, "cos": 1.0, "half_x": radius, "half_y": radius}
    return PlacedSolid(**outline, bottom=bottom, top=top, shape=shape, look=LOOKS.index(look))


def _spiral(count: int, radius: float) -> list[tuple[float, float]]:
    """Points spread evenly over a disc, the first at its centre."""
    spans = [radius * math.sqrt(index / max(count - 1, 1)) for index in range(count)]
    return [(span * math.cos(index * 2.4), span * math.sin(index * 2.4)) for index, span in enumerate(spans)]


@lru_cache(maxsize=4)
def _bed(palette: Palette, thrifty: bool) -> NodePath:
    board = _round_solid(Shape.CYLINDER, "bark", 0, 0, RADIUS * 0.9, -6, 2.5)
    stakes = [_round_solid(Shape.CONE, "marble", x, y, 3.2, 2, STAKE_HEIGHT) for x, y in _spiral(13, RADIUS * 0.72)]
    return loose_solids([board, *stakes], palette, thrifty, tolerance=1.0)


class TrapModel:
    def __init__(self, parent: NodePath, palette: Palette, thrifty: bool, at: Sequence[float], radius: float) -> None:
        self.root = parent.attach_new_node("trap")
        self.root.hide(SUN)
        self.root.set_pos(*at)
        count = max(1, min(MOST_BEDS, int((radius / RADIUS) ** 2 / 2)))
        for x, y in _spiral(count, radius - RADIUS):
            bed = self.root.attach_new_node("bed")
            bed.set_pos(x, y, 0)
            bed.set_scale(min(radius / RADIUS, 1.4) if count == 1 else 1)
            _bed(palette, thrifty).instance_to(bed)

    def remove(self) -> None:
        self.root.detach_node()


class Springing(VisualEffect):
    """The stakes of a trap shoot up, and sink away."""

    def __init__(self, parent: NodePath, model: TrapModel, seconds: float) -> None:
        super().__init__(parent, seconds)
        self._model = model.root
        self._model.reparent_to(self.root)

    def draw(self) -> None:
        share = self.age / self.seconds
        self._model.set_sz(max(0.05, SPRUNG_HEIGHT * min(12 * share, 1, 4 * (1 - share))))
