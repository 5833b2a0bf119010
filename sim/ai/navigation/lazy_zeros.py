"""Memory for the large tables that the AI fills in little by little."""

import math
import mmap
from typing import Any

import numpy as np
from numpy.typing import NDArray


def lazy_zeros(shape: tuple[int, ...], kind: type) -> NDArray[Any]:
    """Zeros that take memory only once written, and give it back when dropped, which the C heap seldom does."""
    size = math.prod(shape) * np.dtype(kind).itemsize
    return np.frombuffer(mmap.mmap(-1, size, access=mmap.ACCESS_COPY), kind).reshape(shape)
