"""Kernels: functions that numba compiles when they are first called, and whose code is kept between runs."""

from sim.jit import records  # noqa: F401 (importing it registers rows with numba)
from sim.jit.kernels import inline_kernel, kernel, steady

__all__ = ["inline_kernel", "kernel", "steady"]
