"""Finds room for labels, so that none lies over another or over a symbol. All is in pixels."""

import math
from collections.abc import Iterator
from typing import NamedTuple

_DIRECTIONS = (0, 180, 90, 270, 45, 315, 135, 225)  # clockwise from straight down
_RINGS = 6


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> "Box":
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def nearest_to(self, x: float, y: float) -> tuple[float, float]:
        return min(max(x, self.left), self.right), min(max(y, self.top), self.bottom)


class LabelRoom:
    """What is taken on a canvas of this size."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.taken: list[Box] = []

    def claim(self, x: float, y: float, gap: float, width: float, height: float) -> Box | None:
        """The nearest free box that is at least `gap` from a point, by choice below it; None if there is none near."""
        reach = gap + _RINGS * height + width
        near = [box for box in self.taken if box.overlaps(Box.around(x, y, 2 * reach, 2 * reach))]
        for box in _boxes_around(x, y, gap, width, height):
            inside = box.left >= 0 and box.top >= 0 and box.right <= self.width and box.bottom <= self.height
            if inside and not any(box.overlaps(other) for other in near):
                self.taken.append(box)
                return box
        return None


def _boxes_around(x: float, y: float, gap: float, width: float, height: float) -> Iterator[Box]:
    if not gap:
        yield Box.around(x, y, width, height)
    for ring in range(_RINGS):
        out = gap + ring * height * 0.8 + 1
        for angle in map(math.radians, _DIRECTIONS):
            east, south = math.sin(angle), math.cos(angle)
            yield Box.around(
                x + east * out + round(east) * width / 2, y + south * out + round(south) * height / 2, width, height
            )
