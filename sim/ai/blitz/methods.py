"""BLITZ's player for each `method` of an AI level."""

from sim.ai.blitz.champion import Champion
from sim.ai.blitz.duellist import Duellist
from sim.ai.blitz.random_player import RandomPlayer
from sim.ai.blitz.simple_players import Dasher, Rusher
from sim.ai.blitz.veteran import Veteran
from sim.ai.player import Player

BLITZ_PLAYERS: dict[str, type[Player]] = {
    "plan": Veteran,
    "search": Champion,
    "random": RandomPlayer,
    "rush": Rusher,
    "dash": Dasher,
    "duel": Duellist,
}
