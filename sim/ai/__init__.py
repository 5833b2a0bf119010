"""Computer players. Each turns a side's view into commands, and sees nothing else."""

from sim.ai.levels import make_player
from sim.ai.player import Player

__all__ = ["Player", "make_player"]
