"""Broken solids, which come apart into blocks and fall."""

import math
from collections.abc import Callable, Iterator
from itertools import product

import numpy as np
from panda3d.core import NodePath, Vec3

from asharena.game.scene.effects import VisualEffect
from asharena.game.scene.palette import Palette
from asharena.game.scene.solids import loose_solids
from sim.core.rows import Rows
from sim.space.layout import Shape
from sim.space.shapes import PlacedSolid

MOST_BLOCKS = 48
SMALLEST_BLOCK = 28.0
GRAVITY = 620.0
SECONDS = 2.2
SINKING = 0.5  # the last seconds, in which the blocks shrink away


def blocks_of(solids: Rows[PlacedSolid]) -> list[PlacedSolid]:
    """Boxes that together fill the solids, as small as there is room for. Of a great many solids, only the largest."""
    by_size = sorted(solids.as_list(), key=lambda each: -each.half_x * each.half_y * (each.top - each.bottom))
    side = SMALLEST_BLOCK
    while sum(math.prod(_cuts(solid, side)) for solid in by_size[:MOST_BLOCKS]) > MOST_BLOCKS:
        side *= 1.25
    return [block for solid in by_size[:MOST_BLOCKS] for block in _cut(solid, _cuts(solid, side))]


def _cuts(solid: PlacedSolid, side: float) -> list[int]:
    return [max(1, round(span / side)) for span in (2 * solid.half_x, 2 * solid.half_y, solid.top - solid.bottom)]


def _cut(solid: PlacedSolid, cuts: list[int]) -> Iterator[PlacedSolid]:
    if cuts == [1, 1, 1]:
        yield solid.copy(building=-1)
        return
    half_x, half_y, height = solid.half_x / cuts[0], solid.half_y / cuts[1], (solid.top - solid.bottom) / cuts[2]
    for i, j, k in product(*map(range, cuts)):
        along, across = (2 * i + 1) * half_x - solid.half_x, (2 * j + 1) * half_y - solid.half_y
        x, y = solid.x + along * solid.cos - across * solid.sin, solid.y + along * solid.sin + across * solid.cos
        bottom = solid.bottom + k * height
        yield solid.copy(
            x=x, y=y, half_x=half_x, half_y=half_y, bottom=bottom, top=bottom + height, shape=Shape.BOX, building=-1
        )


class Debris(VisualEffect):
    """Blocks that shake in place for `hold` seconds, then tumble to the ground and shrink away."""

    def __init__(
        self,
        parent: NodePath,
        blocks: list[PlacedSolid],
        palette: Palette,
        thrifty: bool,
        ground: Callable[[float, float], float],
        hold: float,
    ) -> None:
        super().__init__(parent, hold + SECONDS)
        chance = np.random.default_rng(len(blocks))
        self._starts = np.array([(block.x, block.y, (block.bottom + block.top) / 2) for block in blocks])
        self._speeds = chance.uniform(-1, 1, (len(blocks), 3)) * (45, 45, 0)
        self._spins = chance.uniform(-70, 70, (len(blocks), 3))
        self._waits = hold + chance.uniform(0, 0.3, len(blocks))
        depths = np.array([z - ground(x, y) for x, y, z in self._starts.tolist()])
        self._falls = np.sqrt(2 * np.maximum(depths, 1) / GRAVITY)  # seconds
        self._nodes = []
        for block in blocks:
            half = (block.top - block.bottom) / 2
            centred = block.copy(x=0, y=0, bottom=-half, top=half)
            self._nodes.append(loose_solids([centred], palette, thrifty, tolerance=8))
            self._nodes[-1].reparent_to(self.root)

    def landings(self) -> list[tuple[list[float], float]]:
        """Where each block meets the ground, and after how many seconds."""
        return list(zip(self._places(self._falls).tolist(), (self._waits + self._falls).tolist(), strict=True))

    def draw(self) -> None:
        fallen = np.clip(self.age - self._waits, 0, self._falls)
        places = self._places(fallen)
        places[:, 2] += (fallen == 0) * 1.5 * np.sin(self.age * 60 + self._spins[:, 0])
        size = max(0.01, min(1.0, (self.seconds - self.age) / SINKING))
        for node, place, turn in zip(
            self._nodes, places.tolist(), (self._spins * fallen[:, None]).tolist(), strict=True
        ):
            node.set_pos_hpr_scale(Vec3(*place), Vec3(*turn), Vec3(size))

    def _places(self, fallen: np.ndarray) -> np.ndarray:
        seconds = fallen[:, None]
        return self._starts + self._speeds * seconds - np.array([0, 0, GRAVITY / 2]) * seconds**2
