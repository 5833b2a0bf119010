"""The player for an AI level."""

from sim.ai.at_random import RandomPlayer
from sim.ai.player import Player
from sim.specs.content import Content


def make_player(content: Content, level: str, seed: int) -> Player:
    return RandomPlayer(content.ai_levels[level], seed)
