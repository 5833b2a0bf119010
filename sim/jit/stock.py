"""The decorators on numba's public interface alone, for when a new numba breaks the rest of this package.

Nothing is kept between runs: numba's own cache would miss an edit to a kernel that is called from another file.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def steady(promised: Function) -> Function:
    return promised


def kernel(function: Function) -> Function:
    return cast(Function, numba.njit(function, error_model="numpy"))


def inline_kernel(function: Function) -> Function:
    return kernel(function)
