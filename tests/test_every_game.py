"""The contract that every game keeps, held through `sim.game.Game` alone. A new game adds a line to GAMES."""

import json
import pickle
import subprocess
import sys
from functools import cache
from typing import NamedTuple

import pytest

from asharena import Battle, IllegalCommand, load_content, make_player
from tests.sim.schemes import toy  # noqa: F401 (adds the scheme)

MOST_COMMANDS = 5000
SEED = 7


class Setting(NamedTuple):
    scenario: str
    ruleset: str = "standard"
    scheme: str = "blitz"

    @cache  # noqa: B019 (there are few, and they live as long as the tests)
    def content(self):
        return load_content(scenario=self.scenario, ruleset=self.ruleset, settings=[f"turn.scheme={self.scheme}"])

    def start(self):
        return Battle(self.content(), self.scenario, SEED)

    def load(self, plain):
        return Battle.from_plain(self.content(), self.scenario, SEED, plain)

    def player(self, level):
        return make_player(self.content(), level, SEED)


GAMES = {
    "blitz": Setting("skirmish"),
    "blitz with steel": Setting("skirmish", "steel"),
    "blitz for three": Setting("three_ways"),
    "blitz in teams": Setting("allies"),
    "toy": Setting("skirmish", scheme="toy"),
}


class Decision(NamedTuple):
    before: object
    side: str
    command: object


@cache
def played(name):
    """Every decision of one game of random play, and the game as it ended."""
    game, player, decisions = GAMES[name].start(), GAMES[name].player("random"), []
    while not game.over and len(decisions) < MOST_COMMANDS:
        side = game.deciding
        decisions.append(Decision(game.copy(), side, player.decide(game.view(side))))
        game.apply(decisions[-1].command, side)
    return decisions, game


def some_decisions(name, count=12):
    decisions = played(name)[0]
    return decisions[:: max(1, len(decisions) // count)]


every_game = pytest.mark.parametrize("name", GAMES)


@every_game
def test_random_play_ends(name):
    decisions, game = played(name)
    assert game.over
    assert set(game.winners) < set(game.sides)
    assert game.why_not(decisions[0].command)


@every_game
def test_a_refused_command_changes_nothing(name):
    refusals, commands = 0, [decision.command for decision in some_decisions(name)]
    for decision in some_decisions(name):
        game = decision.before.copy()
        for side, command in ((side, command) for side in game.sides for command in commands):
            if why := game.why_not(command, side):
                refusals += 1
                with pytest.raises(IllegalCommand) as refusal:
                    game.apply(command, side)
                assert str(refusal.value) == why
            else:
                assert side in game.deciders
        assert game.to_plain() == decision.before.to_plain()
    assert refusals


@every_game
def test_a_copy_and_a_save_go_on_alike(name):
    for before, side, command in some_decisions(name):
        twins = [before.copy(), GAMES[name].load(json.loads(json.dumps(before.to_plain())))]
        assert twins[0].state_hash() == twins[1].state_hash() == before.state_hash()
        assert list(twins[0].apply(command, side)) == list(twins[1].apply(command, side))
        assert twins[0].state_hash() == twins[1].state_hash()


def test_another_process_ends_every_game_on_the_same_hash():
    scripts = {name: [decision[1:] for decision in played(name)[0]] for name in GAMES}
    program = "import tests.test_every_game as contract; contract.replay_from_standard_input()"
    done = subprocess.run([sys.executable, "-c", program], input=pickle.dumps(scripts), capture_output=True, check=True)
    assert done.stdout.decode().split() == [played(name)[1].state_hash() for name in GAMES]


def replay_from_standard_input():
    for name, script in pickle.load(sys.stdin.buffer).items():
        game = GAMES[name].start()
        for side, command in script:
            game.apply(command, side)
        print(game.state_hash())


@every_game
def test_what_a_side_cannot_know_changes_neither_its_view_nor_its_choice(name):
    """Every enemy that it does not know is given other health and another place."""
    changed, player = 0, GAMES[name].player("veteran")
    for before, side, _ in some_decisions(name):
        view, plain = before.view(side), before.to_plain()
        for unit in plain["units"]:
            if unit.get("presence") == "field" and unit["id"] not in view.units:
                changed += 1
                unit |= {"health": 1, "x": unit["x"] + 1000}
        other = GAMES[name].load(plain).view(side)
        assert Battle.imagined(other, 0).state_hash() == Battle.imagined(view, 0).state_hash()
        assert player.decide(other) == player.decide(view)
    assert changed
