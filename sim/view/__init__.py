"""All that one side may know (B17). Players, the AI and forecasts get nothing else."""

from sim.view.view import View

__all__ = ["View"]
