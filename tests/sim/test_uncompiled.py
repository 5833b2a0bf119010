"""With the JIT off, as under a debugger, a battle goes just as it does compiled."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from sim.battle import Battle
from sim.commands import read_command
from tests.sim.random_play import BRAWLS, content_of, played

COMMANDS = 40


def replay():
    setting, commands = pickle.load(sys.stdin.buffer)
    battle = Battle(content_of(setting), setting.scenario, setting.seed)
    for command in commands:
        battle.apply(read_command(command))
        print(battle.state_hash())


@pytest.mark.parametrize("setting", BRAWLS[1::5], ids=str)
def test_uncompiled_every_command_leaves_the_same_state(setting):
    turns = played(setting).turns[:COMMANDS]
    assert any(event["event"] == "shot" and event["kind"] == "reaction" for turn in turns for event in turn.events)
    hashes = subprocess.check_output(
        [sys.executable, "-W", "error::RuntimeWarning", "-c", f"import {__name__} as here; here.replay()"],
        input=pickle.dumps((setting, [turn.command.to_plain() for turn in turns])),
        cwd=Path(__file__).parents[2],
        env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
    )
    assert hashes.decode().split() == [turn.after.state_hash() for turn in turns]
