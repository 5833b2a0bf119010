"""What a command would bring, worked out from a side's view alone. Nothing here changes a battle."""

from sim.combat.risk import Risk
from sim.forecast.commands import FULL, QUICK, Timed, forecast, forecasting
from sim.forecast.danger import Danger, Sightlines, danger_of
from sim.forecast.positions import MutualSight, sight_from
from sim.forecast.result import Forecast, Moment, Threat
from sim.forecast.safest import safest_route, search_safest

__all__ = [
    "FULL",
    "QUICK",
    "Danger",
    "Forecast",
    "Moment",
    "MutualSight",
    "Risk",
    "Sightlines",
    "Threat",
    "Timed",
    "danger_of",
    "forecast",
    "forecasting",
    "safest_route",
    "search_safest",
    "sight_from",
]  # fmt: skip
