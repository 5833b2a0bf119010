"""Forecasts under Steel, where hits give wounds and blows are fought out in exchanges."""

import sim.forecast  # noqa: F401 (first, since it imports this package)
