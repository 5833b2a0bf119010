"""Playing a battle between two AI levels."""

from collections.abc import Iterator, Mapping

from sim.ai.self_play import decisions
from sim.battle import Battle
from sim.commands import Command


def play(battle: Battle, levels: Mapping[str, str]) -> Iterator[Command]:
    """Play to the end, yielding each command once it has been applied."""
    for command in decisions(battle, levels):
        battle.apply(command)
        yield command
