"""Cutting the triangles of solids off at a height."""

import numpy as np


def clipped(rows: np.ndarray, triangles: np.ndarray, heights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The part of each triangle that is below its own height. A vertex's row begins with x, y and z."""
    above = rows[triangles, 2] > heights[:, None]
    count = above.sum(axis=1)
    crossed = (count == 1) | (count == 2)
    tip_is_above, limit = count[crossed] == 1, heights[crossed, None]
    # Each crossed triangle is turned to begin at the corner that is alone on its side.
    first = np.argmax(above[crossed] == tip_is_above[:, None], axis=1)
    tip, second, third = (triangles[crossed][np.arange(len(first)), (first + step) % 3] for step in range(3))

    def crossing(other: np.ndarray) -> np.ndarray:
        share = (limit - rows[tip, 2:3]) / (rows[other, 2:3] - rows[tip, 2:3])
        return rows[tip] + (rows[other] - rows[tip]) * share

    on_second = len(rows) + np.arange(len(first))
    on_third = on_second + len(first)
    kept = [
        triangles[count == 0],
        np.c_[tip, on_second, on_third][~tip_is_above],
        np.c_[on_second, second, third][tip_is_above],
        np.c_[on_second, third, on_third][tip_is_above],
    ]
    return np.vstack([rows, crossing(second), crossing(third)]), np.vstack(kept)
