"""What a move would bring, worked out from a side's view alone. Nothing here changes a battle."""

from sim.forecast.danger import Danger, Sightlines, danger_of
from sim.forecast.foresight import FULL, QUICK, Motion, forecast
from sim.forecast.lookout import Prospect, lookout
from sim.forecast.outlook import Forecast, Moment, Threat
from sim.forecast.safest import safest_route, search_safest

__all__ = [
    "FULL", "QUICK", "Danger", "Forecast", "Moment", "Motion", "Prospect", "Sightlines", "Threat",
    "danger_of", "forecast", "lookout", "safest_route", "search_safest",
]  # fmt: skip
