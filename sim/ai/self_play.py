"""A battle between computer players."""

from collections.abc import Iterator, Mapping

from sim.ai.levels import make_player
from sim.battle import Battle
from sim.commands import Command

MOST_COMMANDS = 1000  # from one checkpoint or phase to the next


class Stuck(RuntimeError):
    """A player gave command after command without its turn ending."""


def decisions(battle: Battle, levels: Mapping[str, str]) -> Iterator[Command]:
    """The commands of each side's AI level until the battle is over. Carry each out before asking for the next."""
    players = {side: make_player(battle.content, level, battle.seed) for side, level in levels.items()}
    view, phase, run = None, 0, 0
    while not battle.over:
        side = battle.deciding
        view = battle.view(side, recycle=view)
        command = players[side].decide(view)
        run = 0 if battle.is_checkpoint(command) or view.phase != phase else run + 1
        phase = view.phase
        if run > MOST_COMMANDS:
            raise Stuck(f"{side} never ends its turn")
        yield command


def play(battle: Battle, levels: Mapping[str, str]) -> Iterator[Command]:
    """Play to the end, yielding each command once it has been applied."""
    for command in decisions(battle, levels):
        battle.apply(command)
        yield command
