"""Where a ray enters one solid.

These have no branches and keep the precision of their arguments, so the same code serves a single ray in 64 bits and,
vectorised, a packet in 32. A ray is `origin + t * delta` for t in `span`, in the solid's own frame.
"""

from typing import Any

import numpy as np

from sim.jit import inline_kernel
from sim.space.world import greater, lesser

Vector = tuple[Any, Any, Any]
Span = tuple[Any, Any]

MISS = np.float32(1e30)
_ZERO = np.float32(0)
_TINY = np.float32(1e-20)


@inline_kernel
def enter_prism(origin: Vector, delta: Vector, span: Span, half: Vector, taper: Any) -> Any:
    """The first t inside a box or gable, or MISS. Both are where four slabs cross; a gable's last two lean."""
    lean, lean_rate = taper * (origin[2] + half[2]), taper * delta[2]
    span = _within(span, origin[0], delta[0], half[0])
    span = _within(span, origin[2], delta[2], half[2])
    span = _within(span, lean + origin[1], lean_rate + delta[1], half[1])
    first, last = _within(span, lean - origin[1], lean_rate - delta[1], half[1])
    return first if first <= last else MISS


@inline_kernel
def enter_round(origin: Vector, delta: Vector, span: Span, half_z: Any, form: Vector) -> Any:
    """The first t inside a cylinder, cone or ball, or MISS. `form` is a Volume's taper, waist and girth."""
    taper, waist, girth = form
    first, last = _within(span, origin[2], delta[2], half_z)
    x, y, z = origin[0], origin[1], origin[2] - waist
    a = delta[0] * delta[0] + delta[1] * delta[1] + taper * delta[2] * delta[2]
    b = x * delta[0] + y * delta[1] + taper * z * delta[2]
    c = x * x + y * y + taper * z * z - girth
    discriminant = b * b - a * c
    total = abs(b) + np.sqrt(abs(discriminant))
    # The root at which a t² + 2 b t + c turns negative, in whichever form subtracts nothing.
    root = (c if b < _ZERO else -total) / ((total if b < _ZERO else a) + _TINY)
    entry = root if (discriminant > _ZERO) & (root >= first) else MISS
    entry = first if (a * first + b + b) * first + c <= _ZERO else entry
    return entry if entry <= last else MISS


@inline_kernel
def _within(span: Span, origin: Any, delta: Any, half: Any) -> Span:
    """The part of a span in which |origin + t * delta| <= half."""
    inverse = np.float32(1) / (delta + _TINY)
    one, other = (-half - origin) * inverse, (half - origin) * inverse
    return greater(span[0], lesser(one, other)), lesser(span[1], greater(one, other))
