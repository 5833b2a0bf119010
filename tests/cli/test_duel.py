"""`asharena duel`, and the account of a battle under Steel."""

import json

import pytest

from asharena.game import launch
from tests.cli.helpers import asharena


def test_a_duel_is_handed_to_the_game_with_its_classes_and_players(monkeypatch):
    calls = []
    monkeypatch.setattr(launch, "play", lambda *arguments: calls.append(arguments))
    assert asharena("duel", "Dimochai", "knight", "--seed", 3, "--ai", "red=human").status == 0
    ((content, scenario, seed, players, source),) = calls
    classes = [side.units[0].class_id for side in content.scenarios[scenario].sides.values()]
    assert (classes, seed, players["red"]) == (["dimochai", "knight"], 3, "human")
    assert source.load().content == content


def test_a_batch_of_duels_is_reported_with_its_manoeuvres():
    arguments = ("duel", "knight", "huscarl", "--battles", 6, "--workers", 1, "--ai", "red=cutter")
    found = json.loads(asharena(*arguments, "--json").out)
    assert (found["battles"], sum(found["wins"].values()) + found["draws"], found["failures"]) == (6, 6, [])
    assert "share of attacks" in " ".join(asharena(*arguments).out.lower().split())


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["knight", "night"], "knight"),
        (["knight", "knight", "--json"], "--battles N"),
        (["knight", "knight", "--ruleset", "standard"], "needs `melee.model: steel`"),
    ],
)
def test_a_duel_that_cannot_be_fought_says_why(arguments, words):
    result = asharena("duel", *arguments)
    assert (result.status, words in result.err) == (2, True)


def test_a_recorded_duel_verifies_and_its_account_gives_dice_and_wounds(tmp_path):
    assert asharena("run", "steel_duel", "--record", tmp_path / "duel").status == 0
    assert asharena("replay", tmp_path / "duel", "--verify").status == 0
    account = asharena("replay", tmp_path / "duel", "--explain").out
    assert [words for words in ("First exchange", "needing", "Shock") if words not in account] == []
