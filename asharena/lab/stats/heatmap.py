"""The grid of squares in which a heatmap counts."""

import math
from typing import Any, NamedTuple, Self

import numpy as np

SQUARES_A_SIDE = 64


class HeatmapGrid(NamedTuple):
    """Numbered row by row from the south-west corner."""

    width: float
    columns: int
    rows: int

    @classmethod
    def over(cls, size: tuple[float, float]) -> Self:
        width = max(size) / SQUARES_A_SIDE
        return cls(width, math.ceil(size[0] / width), math.ceil(size[1] / width))

    def at(self, x: Any, y: Any) -> Any:
        """The squares of arrays of places."""
        column = np.clip(x // self.width, 0, self.columns - 1)
        return (np.clip(y // self.width, 0, self.rows - 1) * self.columns + column).astype(int)
