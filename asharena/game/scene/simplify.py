"""Mesh simplification: for smooth ground, in blocks of two by two cells, and for far figures."""

import numpy as np

from asharena.game.scene.geometry import grid_triangles

CORNERS = [(0, 0), (2, 0), (2, 2), (0, 2)]
"""Of a block, anticlockwise."""


def _at(values: np.ndarray, i: int, j: int) -> np.ndarray:
    """For every block, the value at one of its nine vertices."""
    return values[i : len(values) - 2 + i : 2, j : values.shape[1] - 2 + j : 2]


def block_error(values: np.ndarray) -> np.ndarray:
    """For every block of a grid with odd sides, the most by which merging its cells would change a value."""
    edges = [*zip(CORNERS, CORNERS[1:] + CORNERS[:1], strict=True), (CORNERS[0], CORNERS[2]), (CORNERS[1], CORNERS[3])]
    errors = [
        (_at(values, *a) + _at(values, *b)) / 2 - _at(values, (a[0] + b[0]) // 2, (a[1] + b[1]) // 2) for a, b in edges
    ]
    return np.abs(errors).max(axis=0)


def block_least(values: np.ndarray) -> np.ndarray:
    """The least value in every block."""
    return np.min([_at(values, i, j) for i in range(3) for j in range(3)], axis=0)


def simplified(kept: np.ndarray) -> np.ndarray:
    """Triangles with no cracks, in which the `kept` blocks have all their cells and the others are merged."""
    rows, columns = 2 * kept.shape[0] + 1, 2 * kept.shape[1] + 1
    index = np.arange(rows * columns).reshape(rows, columns)
    padded = np.pad(kept, 1)
    beside_kept = [padded[1:-1, :-2], padded[2:, 1:-1], padded[1:-1, 2:], padded[:-2, 1:-1]]
    # A merged block beside a kept one is a fan about its centre, which meets every vertex of that neighbour.
    fanned = ~kept & np.any(beside_kept, axis=0)
    parts = [grid_triangles(rows, columns)[kept.repeat(2, axis=0).repeat(4, axis=1).ravel()]]

    def add(blocks: np.ndarray, *vertices: tuple[int, int]) -> None:
        parts.append(np.column_stack([_at(index, *vertex)[blocks] for vertex in vertices]))

    add(~kept & ~fanned, *CORNERS[:3])
    add(~kept & ~fanned, CORNERS[0], *CORNERS[2:])
    for start, end, split in zip(CORNERS, CORNERS[1:] + CORNERS[:1], beside_kept, strict=True):
        middle = (start[0] + end[0]) // 2, (start[1] + end[1]) // 2
        add(fanned & ~split, (1, 1), start, end)
        add(fanned & split, (1, 1), start, middle)
        add(fanned & split, (1, 1), middle, end)
    return np.vstack(parts)


def merged(triangles: np.ndarray, kinds: np.ndarray) -> np.ndarray:
    """The triangles that keep three corners when vertices with equal rows of `kinds` become one."""
    _, first, kind = np.unique(kinds, axis=0, return_index=True, return_inverse=True)
    corners = first[kind.ravel()][triangles]
    return corners[(corners != np.roll(corners, 1, axis=1)).all(axis=1)]
