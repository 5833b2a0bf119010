"""A smooth estimate of a measure as a function of some keys, from trials that are each very noisy.

Picking the best trial would pick the luckiest. A Gaussian process pools them all, and gives its standard error.
"""

from itertools import product

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.spatial.distance import cdist

from sim.space.shapes import Floats

_LENGTH_SCALES = (0.15, 0.3, 0.6, 1.2)  # as a share of a key's range
_AMPLITUDES = (0.1, 0.4, 1.5)  # relative to the spread of the trials
_SLOPE = 3.0
_LEAST_NOISE = 1e-6


class GaussianProcess:
    """`places` has a row for each trial, with each key as a share of its range. `errors` are standard errors."""

    def __init__(self, places: Floats, values: Floats, errors: Floats) -> None:
        self._places = places
        self._mean, self._spread = values.mean(), max(values.std(), errors.mean(), 1e-9)
        self._values = (values - self._mean) / self._spread
        self._noise = np.diag((errors / self._spread) ** 2 + _LEAST_NOISE)
        self._parameters = max(product(_LENGTH_SCALES, _AMPLITUDES), key=self._likelihood)

    def at(self, places: Floats) -> tuple[Floats, Floats]:
        """The expected value at each place, and its standard error."""
        across = _covariance(places, self._places, self._parameters)
        weights = cho_solve(self._factor(self._parameters), across.T)
        own = 1 + _SLOPE**2 * ((places - 0.5) ** 2).sum(axis=1) + self._parameters[1] ** 2
        variance = np.maximum(own - (across * weights.T).sum(axis=1), 0)
        return self._mean + self._spread * (self._values @ weights), self._spread * np.sqrt(variance)

    def _factor(self, parameters: tuple[float, float]) -> tuple[Floats, bool]:
        return cho_factor(_covariance(self._places, self._places, parameters) + self._noise)

    def _likelihood(self, parameters: tuple[float, float]) -> float:
        factor = self._factor(parameters)
        return float(-self._values @ cho_solve(factor, self._values) / 2 - np.log(np.diag(factor[0])).sum())


def _covariance(first: Floats, second: Floats, parameters: tuple[float, float]) -> Floats:
    """The sum of a constant, a linear and a radial kernel."""
    length_scale, amplitude = parameters
    radial = amplitude**2 * np.exp(-cdist(first, second, "sqeuclidean") / (2 * length_scale**2))
    return 1 + _SLOPE**2 * (first - 0.5) @ (second - 0.5).T + radial
