"""The built-in levels on the built-in battles. `python -m bench.strength` plays the same trials in full."""

import json

import pytest

from bench.strength import PRESETS, Trial, bout, content_under, every_choice
from sim.ai import Player, make_player
from sim.ai.levels import SCHEME_PLAYERS
from sim.ai.navigation.post_graph import posts_of
from sim.ai.self_play import Stuck, decisions, play
from sim.battle import Battle
from sim.battlefield.setup import SetupError
from sim.commands import Concede
from tests.sim.helpers import blue, drill, red

SCENARIOS = list(content_under("standard").standalone)


def wins(level, opponent, battles, preset="standard", scenario="mirror", side=None):
    trial = Trial("sample", scenario, preset, level, opponent, battles, side=side)
    return sum(bout(trial, seed).wins for seed in range(battles))


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(("opponent", "battles", "least"), [("random", 4, 4), ("rusher", 10, 6), ("camper", 10, 6)])
def test_the_veteran_beats_the_simple_players(preset, opponent, battles, least):
    assert wins("veteran", opponent, battles, preset) >= least


@pytest.mark.parametrize("level", ["recruit", "rusher", "camper"])
def test_the_other_levels_beat_random_play(level):
    assert wins(level, "random", 6) >= 5


@pytest.mark.parametrize(("scenario", "side"), [("skirmish", "blue"), ("skirmish", "red"), ("forest", "blue")])
def test_a_dash_for_the_objective_fails(scenario, side):
    assert wins("dasher", "veteran", 4, scenario=scenario, side=side) <= 1


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_veterans_fight_every_battle_to_its_end_with_nobody_stuck(scenario, preset):
    outcome = bout(Trial("soak", scenario, preset, "veteran", "veteran", 1), seed=1)
    assert "move" in outcome.choices and outcome.choices & every_choice()


@pytest.mark.parametrize("level", ["veteran", "recruit", "champion", "camper", "rusher", "dasher", "random"])
def test_a_fresh_player_goes_on_with_a_loaded_battle_exactly_as_the_old_one_did(level):
    content = content_under("standard")
    battle = Battle(content, "skirmish", 3)
    saved = battle.to_plain()
    for number, command in enumerate(play(battle, dict.fromkeys(battle.sides, level))):
        if number % 7 == 0:
            loaded = Battle.from_plain(content, "skirmish", 3, json.loads(json.dumps(saved)))
            assert make_player(content, level, 3).decide(loaded.view(loaded.deciding)) == command
        if number == 60:
            break
        saved = battle.to_plain()


def test_what_the_ai_keeps_about_a_map_changes_no_battle():
    def final_hash():
        battle = Battle(content_under("standard").model_copy(), "mirror", 5)
        list(play(battle, dict.fromkeys(battle.sides, "veteran")))
        return battle.state_hash()

    wins("veteran", "veteran", 2)
    warm = final_hash()
    posts_of.cache_clear()
    assert final_hash() == warm


@pytest.mark.parametrize("level", ["random", "rush", "dash", "plan"])
def test_no_level_repeats_a_move_that_a_zone_stops_before_its_first_step(level):
    """`a` stands at the edge of `b`'s zone, in a corridor that offers no way round it."""
    walls = [{"at": (x, 700), "size": (8, 1300, 100)} for x in (470, 530)]
    short = {"phase_limit": 1}
    for seed in range(8):
        holder = red(at=(500, 644.5), gun=None, blade={})
        posed = drill(
            blue(gun=None),
            holder,
            solids=walls,
            ai_levels={"ai": {"method": level}},
            seed=seed,
            active=None,
            scenario=short,
        )
        assert list(play(posed.battle, dict.fromkeys(posed.battle.sides, "ai"))) and posed.battle.over


class Quitter(Player):
    def decide(self, view):
        return Concede()


def test_a_decision_goes_to_the_player_that_the_scheme_lists_for_the_method(monkeypatch):
    monkeypatch.setitem(SCHEME_PLAYERS, "blitz", {"plan": Quitter})
    content = content_under("standard")
    battle = Battle(content, "mirror", 1)
    view = battle.view(battle.deciding)
    assert make_player(content, "veteran", 0).decide(view) == Concede()
    with pytest.raises(SetupError, match="`blitz` has no computer player with the method `rush`"):
        make_player(content, "rusher", 0).decide(view)


def test_self_play_stops_a_player_whose_turn_never_ends(monkeypatch):
    monkeypatch.setitem(SCHEME_PLAYERS, "blitz", {"plan": Quitter})
    battle = Battle(content_under("standard"), "mirror", 1)
    with pytest.raises(Stuck, match="never ends its turn"):
        list(decisions(battle, dict.fromkeys(battle.sides, "veteran")))  # nothing is carried out
