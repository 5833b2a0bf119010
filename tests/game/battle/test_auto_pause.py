"""The game stops for reaction fire as the player's policy says, and explains it."""

import pytest

from asharena.explain.reaction_words import outcome_words
from asharena.game.battle.screens.auto_pause import AutoPause
from asharena.game.schemes.blitz.move_mode import MoveMode
from asharena.game.ui.settings import Settings
from sim.commands import Activate, Attack, EndActivation, EndPhase, Wait
from tests.game.yard import ambush, yard


@pytest.fixture
def exposed(player, content):
    player.start(ambush(content))
    player.activate("ada")
    return player


def test_it_lists_every_known_watcher_with_its_verdict(exposed):
    exposed.inputs.press("w")
    exposed.until(AutoPause)
    exposed.wait(2)
    assert exposed.sees("Rex fires at Ada")
    assert {"Rex", "Sam", "Tom", "Was facing away from Ada."} <= set(exposed.texts())
    for name in ("ada", "rex"):
        exposed.pixel_of(*exposed.app.field.feet(name)[:2], height=40)  # both are in the picture, clear of the panel


@pytest.mark.parametrize("key", ["w", "space"])
def test_a_key_still_held_neither_skips_it_nor_runs_on_after_it(exposed, key):
    exposed.inputs.press(key)
    exposed.until(AutoPause)
    for _ in range(30):
        exposed.inputs.press(key)  # the keyboard's repeats
        exposed.wait()
    assert isinstance(exposed.mode, AutoPause)
    exposed.press("enter")
    exposed.settle()
    tick = exposed.match.view.activation.tick
    exposed.wait(1)
    assert isinstance(exposed.mode, MoveMode) and exposed.match.view.activation.tick == tick


@pytest.mark.parametrize("policy", ["every", "new_shooter", "hits", "never"])
def test_each_policy(exposed, policy):
    exposed.app.settings.pause = policy
    paused = []
    while exposed.match.view.activation.tick < 300 or isinstance(exposed.mode, AutoPause):
        if isinstance(exposed.mode, AutoPause):
            paused.append(exposed.mode.test["tick"])
            exposed.wait(0.4)
        exposed.press("space")
    shots = exposed.events("shot")
    ticks = {
        "every": {shot["tick"] for shot in shots},
        "new_shooter": {min(shot["tick"] for shot in shots if shot["unit"] == name) for name in ("rex", "sam")},
        "hits": {shot["tick"] for shot in shots if shot["hit"]},
        "never": set(),
    }
    assert len({frozenset(each) for each in ticks.values()}) == 4
    assert paused == sorted(ticks[policy])


def test_a_clicked_route_stops_at_a_pause_and_can_be_resumed(mouse, content):
    mouse.start(ambush(content))
    mouse.activate("ada")
    mouse.click(mouse.pixel_of(800, 700))
    mouse.settle()
    assert mouse.match.shown.units["ada"].position[1] < 600
    while "Go on" in mouse.texts():
        mouse.use("Go on")
        mouse.settle()
    assert mouse.match.shown.units["ada"].position[1] == pytest.approx(700, abs=4)


def test_indicators_rise_from_unaware_to_about_to_fire(exposed):
    exposed.app.settings.pause = "never"
    seen = {"sam": [], "tom": []}
    exposed.inputs.press("space")
    while not any(shot["unit"] == "sam" for shot in exposed.events("shot")):
        exposed.wait()
        for name, alerts in seen.items():
            alerts.append(exposed.match.shown.units[name].alert)
    assert list(dict.fromkeys(seen["sam"])) == ["spotted", "firing"]
    assert set(seen["tom"]) == {"unaware"}
    assert exposed.sees("about to fire") and exposed.sees("not watching")


def test_a_watcher_with_nothing_loaded_is_not_shown_as_a_threat(exposed):
    exposed.app.settings.pause = "never"
    exposed.inputs.press("space")
    exposed.until(lambda: exposed.match.shown.units["rex"].loaded == 0)
    exposed.wait(0.3)
    assert exposed.match.shown.units["rex"].alert == "reloading" and exposed.sees("nothing loaded")


def test_a_watcher_who_turns_on_an_attacker_is_no_longer_unaware(player, content):
    player.start(yard(content))
    player.activate("ada")
    assert player.match.shown.units["rex"].alert == "unaware"
    player.match.send(Attack(target="rex"))
    player.settle()
    assert player.match.shown.units["rex"].alert == "spotted"


def test_the_outcome_of_an_attack_stays_until_the_activation_ends(player, content):
    player.start(yard(content))
    player.activate("ada")
    player.match.send(Attack(target="rex"))
    player.settle()
    player.wait(10)
    words = outcome_words([shot for shot in player.events("shot") if shot["unit"] == "ada"], player.match.cast)
    assert player.sees(words)
    player.finish()
    assert not player.sees(words)


@pytest.mark.parametrize(("policy", "stops"), [("every", True), ("new_shooter", False)])
def test_ones_own_watchers_stop_the_game_only_if_every_reaction_does(player, content, policy, stops):
    player.app.settings.pause = policy
    player.start(yard(content))
    for command in (EndPhase(), Activate(unit="rex"), Wait(seconds=3), EndActivation(), EndPhase()):
        player.match.send(command)
    player.until(lambda: isinstance(player.mode, AutoPause) or not player.match.playback.busy)
    assert player.events("shot") and isinstance(player.mode, AutoPause) == stops


def test_the_pause_itself_offers_to_stop_less_often(exposed):
    exposed.inputs.press("space")
    exposed.until(AutoPause)
    exposed.wait(0.5)
    exposed.use("Stop less often")
    assert Settings.load()[0].pause == "hits" and exposed.sees("Auto-pause: hits only")
