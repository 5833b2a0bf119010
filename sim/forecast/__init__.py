"""What a command would bring, worked out from a side's view alone. Nothing here changes a battle."""

from sim.forecast.danger import Danger, Sightlines, danger_of
from sim.forecast.foresight import FULL, QUICK, Timed, forecast, forecasting
from sim.forecast.lookout import Prospect, lookout
from sim.forecast.outlook import Forecast, Moment, Threat
from sim.forecast.risk import Risk
from sim.forecast.safest import safest_route, search_safest

__all__ = [
    "FULL", "QUICK", "Danger", "Forecast", "Moment", "Prospect", "Risk", "Sightlines", "Threat", "Timed",
    "danger_of", "forecast", "forecasting", "lookout", "safest_route", "search_safest",
]  # fmt: skip
