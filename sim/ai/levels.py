"""The player for an AI level."""

from sim.ai.at_random import RandomPlayer
from sim.ai.champion import Champion
from sim.ai.player import Player
from sim.ai.swordplay import Swordsman
from sim.ai.veteran import Veteran
from sim.ai.yardsticks import Dasher, Rusher
from sim.battlefield.setup import SetupError
from sim.specs.content import Content

_METHODS: dict[str, type[Player]] = {
    "plan": Veteran,
    "search": Champion,
    "random": RandomPlayer,
    "rush": Rusher,
    "dash": Dasher,
}


def make_player(content: Content, level: str, seed: int) -> Player:
    if level not in content.ai_levels:
        raise SetupError(f"there is no AI level `{level}`; there are {', '.join(content.ai_levels)}")
    spec = content.ai_levels[level]
    return Swordsman(_METHODS[spec.method](spec, seed))
