"""Kernels: functions that numba compiles when they are first called, and whose code is kept between runs.

With ASHARENA_STOCK_NUMBA=1 they are plain `numba.njit` functions instead, and nothing of numba's is patched.
"""

import ctypes
import os

import numba
from numba.extending import typeof_impl

if os.environ.get("ASHARENA_STOCK_NUMBA", "0") in ("", "0"):
    from sim.jit import records  # noqa: F401 (importing it speeds up how numba takes rows)
    from sim.jit.kernels import inline_kernel, kernel, steady
else:
    from sim.jit.stock import inline_kernel, kernel, steady

__all__ = ["inline_kernel", "kernel", "steady"]

# A row of `sim.core.rows` is a ctypes structure with a `dtype`.
typeof_impl.register(ctypes.Structure, lambda row, _: numba.from_dtype(row.dtype))
