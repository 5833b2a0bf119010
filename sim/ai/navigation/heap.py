"""A priority queue of posts for kernels, which cannot allocate and so cannot use `heapq`."""

import numpy as np
from numpy.typing import NDArray

from sim.jit import inline_kernel
from sim.space.world import widen

Heap = NDArray[np.int64]

# An entry is one integer: the priority in sixteenths, above the post.
_POST_BITS = 20
_SIXTEENTHS = 16


def new_heap(room: int) -> Heap:
    return np.zeros(room, np.int64)


@inline_kernel
def push(heap: Heap, size: int, priority: float, post: int) -> int:
    """Returns the new size."""
    entry = int(priority * _SIXTEENTHS) << _POST_BITS | widen(post)
    place = size
    while place and heap[(place - 1) >> 1] > entry:
        heap[place] = heap[(place - 1) >> 1]
        place = (place - 1) >> 1
    heap[place] = entry
    return size + 1


@inline_kernel
def pop(heap: Heap, size: int) -> tuple[int, int]:
    """Returns the post of least priority, and the new size."""
    first, size = heap[0], size - 1
    last, place = heap[size], 0
    while 2 * place + 1 < size:
        child = 2 * place + 1
        child += heap[child + 1] < heap[child]  # one past the end is `last` itself, which stops the loop
        if heap[child] >= last:
            break
        heap[place] = heap[child]
        place = child
    heap[place] = last
    return first & ((1 << _POST_BITS) - 1), size
