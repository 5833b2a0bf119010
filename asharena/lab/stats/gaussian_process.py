"""A smooth guess at how a measure answers some keys, from trials that are each very noisy.

Picking the best trial would pick the luckiest. A Gaussian process pools them all, and says how sure it is.
"""

from itertools import product

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.spatial.distance import cdist

from sim.space.shapes import Floats

_REACHES = (0.15, 0.3, 0.6, 1.2)  # how far a bend carries, as a share of a key's range
_BENDS = (0.1, 0.4, 1.5)  # how large bends are, beside the spread of the trials
_SLOPE = 3.0
_LEAST_NOISE = 1e-6


class GaussianProcess:
    """`places` has a row for each trial, with each key as a share of its range. `errors` are standard errors."""

    def __init__(self, places: Floats, values: Floats, errors: Floats) -> None:
        self._places = places
        self._middle, self._spread = values.mean(), max(values.std(), errors.mean(), 1e-9)
        self._values = (values - self._middle) / self._spread
        self._noise = np.diag((errors / self._spread) ** 2 + _LEAST_NOISE)
        self._shape = max(product(_REACHES, _BENDS), key=self._likelihood)

    def at(self, places: Floats) -> tuple[Floats, Floats]:
        """The expected value at each place, and its standard error."""
        across = _likeness(places, self._places, self._shape)
        weights = cho_solve(self._factor(self._shape), across.T)
        own = 1 + _SLOPE**2 * ((places - 0.5) ** 2).sum(axis=1) + self._shape[1] ** 2
        variance = np.maximum(own - (across * weights.T).sum(axis=1), 0)
        return self._middle + self._spread * (self._values @ weights), self._spread * np.sqrt(variance)

    def _factor(self, shape: tuple[float, float]) -> tuple[Floats, bool]:
        return cho_factor(_likeness(self._places, self._places, shape) + self._noise)

    def _likelihood(self, shape: tuple[float, float]) -> float:
        factor = self._factor(shape)
        return float(-self._values @ cho_solve(factor, self._values) / 2 - np.log(np.diag(factor[0])).sum())


def _likeness(first: Floats, second: Floats, shape: tuple[float, float]) -> Floats:
    """A level, a slope along each key, and bends."""
    reach, bend = shape
    bends = bend**2 * np.exp(-cdist(first, second, "sqeuclidean") / (2 * reach**2))
    return 1 + _SLOPE**2 * (first - 0.5) @ (second - 0.5).T + bends
