"""The measures that are about BLITZ's activations, and those of its crossing probe."""

from asharena.lab.stats.statistic import Statistic, per_soldier, share
from sim.specs.measures import TICKS_PER_SECOND

_PACE = Statistic("distance moved in an activation", "distance", "activations")

OF_BATTLE = {"activations": Statistic("length in activations", "activations", "battles"), "pace": _PACE}
OF_SOLDIERS = {
    "activations": per_soldier("activations", "activations"),
    "pace": _PACE,
    "longest_move": per_soldier("longest move in one activation", "longest_move"),
}
CROSSING = {
    "seconds": Statistic("seconds on the way", "moving_ticks", "fielded", scale=1 / TICKS_PER_SECOND),
    "tests": per_soldier("exposure tests", "tests"),
    "shots": per_soldier("rounds drawn", "reactions_drawn"),
    "hits": per_soldier("hits taken", "reaction_hits_taken"),
    "damage": per_soldier("reaction damage", "reaction_taken"),
    "deaths": share("share of movers that fall", "fell", "fielded"),
    "arrived": share("share of movers that arrive", "arrived", "fielded"),
}
