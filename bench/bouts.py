"""Playing a battle between two AI levels."""

from collections.abc import Iterator, Mapping

from sim.ai import make_player
from sim.battle import Battle
from sim.commands import Command

MOST_COMMANDS_AN_ACTIVATION = 100


class Stuck(RuntimeError):
    """A player gave command after command without its activation ending."""


def play(battle: Battle, levels: Mapping[str, str]) -> Iterator[Command]:
    """Play to the end, yielding each command once it has been applied."""
    players = {side: make_player(battle.content, level, battle.seed) for side, level in levels.items()}
    run = 0
    while not battle.over:
        command = players[battle.deciding].decide(battle.view(battle.deciding))
        battle.apply(command)
        run = 0 if command.word in ("activate", "end_phase") else run + 1
        if run > MOST_COMMANDS_AN_ACTIVATION:
            raise Stuck(f"{battle.scenario_id}, seed {battle.seed}: {command!r}")
        yield command
