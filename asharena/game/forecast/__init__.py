"""Showing a move's forecast before and while it is made."""

from asharena.game.forecast.planner import Planner

__all__ = ["Planner"]
