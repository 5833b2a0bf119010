"""Three and four sides in the game, through real input."""

import itertools

import numpy as np
import pytest

from asharena.game.battle.ground_marks import tactical_marks, view_arc
from asharena.game.battle.screens.auto_pause import AutoPause
from asharena.game.battle.screens.hand_over import HandOver
from asharena.game.battle.screens.knocked_out import KnockedOut
from asharena.game.battle.screens.result import Result
from asharena.game.menus.plan import Plan
from asharena.game.menus.setup import SetupMenu
from asharena.game.scene.palette import SAFE_COLOURS
from asharena.game.schemes.blitz.command_view import TIPS, CommandView
from asharena.records import Recording
from sim.commands import Activate, Concede, EndActivation, EndPhase, Move
from sim.specs.scenario import Scenario
from tests.game.yard import unit

SOLDIERS = {
    "blue": unit("ada", "hero", 800, 400),
    "red": unit("rex", "archer", 800, 1100, "south"),
    "green": unit("gil", "archer", 1000, 400),
    "gold": unit("yan", "archer", 100, 800, "west"),  # behind the wall
}
TEAMS = {"blue": "south", "green": "south"}


def battle(content, people=("blue",), teams=TEAMS, phase_limit=12):
    sides = {side: {"units": [each], "team": teams.get(side), "command_points": 1} for side, each in SOLDIERS.items()}
    sides["green"]["reserves"] = [{"id": "gus", "class": "yard_archer"}]
    scenario = Scenario.model_validate({"map": "yard", "sides": sides, "phase_limit": phase_limit})
    players = {side: "human" if side in people else "random" for side in sides}
    return Recording.start(content.model_copy(update={"scenarios": {"yard": scenario}}), "yard", 1, players)


def concede(player):
    player.press("escape")
    player.choose("Concede")
    assert player.sees("The battle goes on")
    player.choose("Concede")


def modes_until(player, condition):
    seen = set()
    player.until(lambda: seen.add(type(player.mode)) or condition())
    return seen


def test_an_ally_is_seen_and_helped_but_neither_commanded_nor_feared(player, content):
    player.start(battle(content))
    match = player.match
    assert "Rex" in player.texts() and not {"Gil", "Reserves"} & set(player.texts())
    assert set(TIPS) - {"Orders", "Reserves"} <= {each.label for each in player.mode.bindings() if each.tip}
    player.click_unit("gil")
    assert player.mode.selected == "ada" and player.sees("Archer, ally")
    marks = {mark.key for mark in tactical_marks(match, own_arcs=True)}
    arcs = {name for name in ("ada", "gil", "rex") if view_arc(match, match.shown.units[name], False).key in marks}
    assert arcs == {"ada", "rex"}
    player.inputs.point((5, 5))
    player.activate("ada")
    player.use("Actions")
    player.choose("Cheer on")
    player.pick_unit("gil")
    player.settle()
    assert match.shown.units["gil"].statuses == ("yard_keen",)


def test_the_curtain_falls_between_enemies_and_not_between_allies(player, content):
    player.app.settings.pause = "never"
    player.start(battle(content, ("blue", "green", "gold")))
    match = player.match
    player.end_phase()
    assert HandOver not in modes_until(player, lambda: isinstance(player.mode, CommandView) and match.viewer == "green")
    assert match.shown.units["yan"].presence == "absent"
    player.end_phase()
    player.until(HandOver)
    assert match.viewer == "green" and "Gold" in player.texts()
    player.choose("I am ready")
    player.until(CommandView)
    assert [figure.id for figure in match.shown.standing()] == ["yan"]


@pytest.mark.parametrize(("person", "pauses"), [("red", True), ("blue", False), ("green", False)])
def test_the_auto_pause_is_for_whoever_is_fired_on(player, content, person, pauses):
    recording = battle(content, (person,))
    for command in (EndPhase(), Activate(unit="rex"), Move(to=(1100, 1000)), EndActivation()):
        recording.apply(command)
    assert any(event["event"] == "shot" for event in recording.events)
    player.app.open_battle(recording)
    player.match.start(shown=next(event["seq"] for event in recording.events if event["event"] == "activation"))
    player.until(lambda: isinstance(player.mode, AutoPause) or player.match.shown.mover is None)
    assert isinstance(player.mode, AutoPause) == pauses


def test_a_side_that_is_out_has_no_banner_and_gives_up_the_screen(player, content):
    player.start(battle(content, ("blue", "red", "green", "gold"), teams={}))
    concede(player)
    for side in ("red", "green", "gold"):
        player.until(HandOver)
        player.choose("I am ready")
        player.until(CommandView)
        assert player.match.viewer == side
        player.end_phase()
    banners = set()
    while not isinstance(player.mode, HandOver):
        banners.add((player.match.playback.current or {}).get("side"))
        player.wait()
    assert banners == {"red"} and player.match.out == {"blue"}


def test_whoever_is_out_may_skip_to_the_result(player, content):
    player.start(battle(content))
    concede(player)
    player.until(KnockedOut)
    assert player.sees("If your allies win, so do you")
    player.choose("Skip to the result")
    player.until(Result)
    assert player.match.shown.over and player.match.shown.phase == player.match.view.phase > 2
    player.wait()
    assert "0 of 1 fallen, conceded" in player.texts()


def test_whoever_is_out_with_no_ally_watches_through_other_eyes(player, content):
    player.start(battle(content, teams={}, phase_limit=4))
    concede(player)
    player.until(KnockedOut)
    player.choose("Watch the rest")
    player.wait()
    assert player.match.viewer == "red" and player.match.shown.standing()
    assert modes_until(player, lambda: isinstance(player.mode, Result)).isdisjoint((KnockedOut, AutoPause, HandOver))


def test_allies_share_the_victory_in_the_result_and_the_replay(player, content):
    recording = battle(content, ("green",))
    for command in (EndPhase(), Concede(), EndPhase(), Concede()):
        recording.apply(command)
    player.app.open_battle(recording)
    player.until(Result)
    player.wait()
    assert "Victory" in player.texts() and player.sees("Victory for Blue and Green")
    player.choose("Watch the replay")
    views = [player.press("v") or player.mode.replayer.history.side for _ in range(5)]
    assert views == ["gold", None, "blue", "red", "green"]


def test_the_player_is_warned_of_an_enemy_who_holds_the_camp(player, content):
    scenario = content.scenarios["three_ways"]
    camps = {"well": scenario.camps["well"].model_copy(update={"owner": "green"})}
    held = content.model_copy(update={"scenarios": {"three_ways": scenario.model_copy(update={"camps": camps})}})
    player.start(Recording.start(held, "three_ways", 1, dict.fromkeys(scenario.sides, "human")))
    assert [text for text in player.texts() if "may win" in text] == ["The Hill Clans may win"]


def test_setting_up_four_sides(player, content):
    player.app.switch(SetupMenu(player.app, Plan(content, "skirmish")))
    player.wait()
    while player.mode.plan.scenario_id != "allies":
        player.adjust("Battle")
    assert "Begin the battle" in player.texts() and player.texts().count("against") == 1
    while player.mode.plan.players["green"] != "human":
        player.adjust("The Foresters")
    player.adjust("Prepare"), player.adjust("Prepare")
    player.choose("Squad")
    player.adjust("Gyda")
    player.choose("Done")
    player.choose("Begin the battle")
    assert player.match.humans == ["blue", "green"] and player.sees("The Foresters (you)")
    assert player.match.shown.units["gyda"].class_id != "skirmisher"


@pytest.mark.parametrize("weights", [(0.112, 0.888), (0.293, 0.707)], ids=["protanopia", "deuteranopia"])
def test_the_safe_colours_stay_apart_when_red_and_green_are_one(weights):
    """Viénot's simulation: red and green merge in linear light."""
    linear = np.array(SAFE_COLOURS) ** 2.2
    seen = np.column_stack([linear[:, :2] @ weights, linear[:, 2]]) ** (1 / 2.2)
    assert min(np.linalg.norm(one - other) for one, other in itertools.combinations(seen, 2)) > 0.3
