"""A scheme that lives in one file plays, saves, replays and runs in the lab."""

from itertools import groupby

import pytest

from asharena import Recording, load_content, simulate
from sim.ai.self_play import decisions
from sim.commands import Activate, EndPhase
from tests.cli.helpers import asharena
from tests.sim.schemes import toy  # noqa: F401 (adds the scheme)

PLAYERS = {"blue": "veteran", "red": "veteran"}


@pytest.fixture(scope="module")
def content():
    return load_content(scenario="arena", settings=["turn.scheme=toy"])


@pytest.fixture(scope="module")
def played(content):
    recording = Recording.start(content, "arena", 3, PLAYERS)
    for command in decisions(recording.battle, PLAYERS):
        recording.apply(command)
    return recording


def test_soldiers_take_single_turns_in_id_order_and_fight(content, played):
    ids = sorted(soldier.id for _, soldier in content.scenarios["arena"].roster())
    turns = [event["unit"] for event in played.events if event["event"] == "turn"]
    assert turns[:3] == ids[:3]
    assert [unit for unit, _ in groupby(turns)] == turns
    assert played.battle.over and any(event["event"] == "fall" for event in played.events)
    assert not any("command_points" in event for event in played.events)


def test_the_commands_of_blitz_are_refused(content):
    battle = Recording.start(content, "arena").battle
    assert [battle.why_not(command) for command in (Activate(unit="crixa"), EndPhase())] == [
        "these rules have no command `activate`",
        "these rules have no command `end_phase`",
    ]


def test_a_save_from_the_middle_plays_on_to_the_same_end(played, tmp_path):
    half = len(played.commands) // 2
    played.branch(half).save(tmp_path / "half.save")
    resumed = Recording.load(tmp_path / "half.save")
    for command in played.commands[half:]:
        resumed.apply(command)
    assert resumed.events == played.events


def test_its_recording_replays(played, tmp_path):
    played.save(tmp_path / "whole.save")
    assert "exactly as recorded" in asharena("replay", tmp_path / "whole.save", "--verify").out


def test_the_lab_fights_the_same_battle_and_measures_it(content, played):
    batch = simulate(content, "arena", battles=1, seed=3, workers=1)
    assert batch.failures == []
    assert batch.results[0].state_hash == played.battle.state_hash()
    assert batch.measure("wins.blue").value == ("blue" in played.battle.winners)
