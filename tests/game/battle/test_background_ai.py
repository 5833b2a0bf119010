import time

import pytest

from asharena.game.battle.background_ai import BackgroundAi
from bench.strength import content_under
from sim.ai import make_player
from sim.ai.self_play import play
from sim.battle import Battle
from sim.schemes.blitz.view import command_points


@pytest.fixture
def battle():
    """Between activations, with enemies in sight."""
    battle = Battle(content_under("standard"), "mirror", 2)
    for _ in play(battle, dict.fromkeys(battle.sides, "veteran")):
        view = battle.view(battle.deciding)
        if not view.activation and command_points(view) > 2 and view.board.known_to(view.side_index):
            break
    return battle


def answer(computer, battle):
    deadline = time.monotonic() + 600  # the worker may have to compile
    while (command := computer.decide(battle)) is None and time.monotonic() < deadline:
        time.sleep(0.02)
    return command


def in_this_process(battle, level):
    return make_player(battle.content, level, battle.seed).decide(battle.view(battle.deciding))


def test_the_champion_thinks_in_a_worker_and_decides_as_it_would_here(battle):
    computer = BackgroundAi(battle.content, "champion", battle.seed)
    try:
        assert computer.decide(battle) is None
        assert answer(computer, battle) == in_this_process(battle, "champion")
    finally:
        computer.close()


def test_the_battle_goes_on_if_the_worker_dies(battle):
    computer = BackgroundAi(battle.content, "champion", battle.seed)
    computer.decide(battle)
    computer._worker._process.kill()
    assert answer(computer, battle) == in_this_process(battle, "champion")


def test_a_planner_answers_at_once(battle):
    assert BackgroundAi(battle.content, "veteran", battle.seed).decide(battle) == in_this_process(battle, "veteran")
