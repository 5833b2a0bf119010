"""Saving, loading, settings and the set-up screen."""

import math

import pytest

from asharena.game.menus.plan import Plan
from asharena.game.menus.setup import SetupMenu
from asharena.game.schemes.blitz.move_mode import MoveMode
from asharena.paths import saves_folder
from asharena.records import list_saves, save_path
from tests.game.yard import yard


def test_saving_and_loading_in_the_middle_of_an_activation(either, content):
    either.start(yard(content))
    either.activate("ada")
    either.hold("w", 0.6)
    either.settle()
    state, shown = either.match.recording.battle.state_hash(), either.match.shown.copy()
    either.use("Menu")
    either.choose("Save")
    either.hold("w", 0.6)
    either.use("Menu")
    either.choose("Load")
    either.choose(list_saves(saves_folder())[0].name)
    assert isinstance(either.mode, MoveMode)
    assert either.match.recording.battle.state_hash() == state and either.match.shown == shown


def test_a_bad_save_is_named_and_the_others_load(player, content):
    yard(content).save(save_path("Zoë 戦"))
    save_path("Torn").write_bytes(save_path("Zoë 戦").read_bytes()[:100])
    player.app.open_title()
    player.choose("Load")
    player.choose("Torn")
    assert player.match is None and "Torn" in player.app.notice and player.sees("cannot be read")
    player.choose("Zoë 戦")
    assert player.match.recording.battle.scenario_id == "yard"


def test_a_missing_quick_save_changes_nothing(player, content):
    player.start(yard(content))
    match = player.match
    player.press("f9")
    assert player.match is match and "Quick save" in player.app.notice
    player.press("f5", "f9")
    assert player.match is not match


def test_a_battle_left_for_the_title_can_be_continued(player, content):
    player.start(yard(content))
    player.activate("bo")
    player.use("Menu")
    player.choose("Title menu")
    player.choose("Continue")
    assert player.mode.mover == "bo"


def test_leaving_asks_first_if_the_battle_cannot_be_kept(player, content):
    player.start(yard(content))
    player.activate("bo")
    saves_folder().write_text("a file is in the way")
    player.use("Menu")
    player.choose("Quit")
    assert player.app.running and player.sees("Leave unsaved?")


def test_setting_up_a_skirmish(either, content):
    scenarios = dict.fromkeys(("first", "yard"), content.scenarios["yard"])
    either.app.content = content.model_copy(update={"scenarios": scenarios})
    either.app.open_title()
    either.wait()
    either.choose("Set up a battle")
    either.adjust("Battle")
    either.adjust("Rules")
    either.choose("Squad")
    either.adjust("Ada")
    either.choose("Done")
    either.choose("Deployment")
    either.pick_spot((650, 500))
    either.use("Done")
    assert isinstance(either.mode, SetupMenu)
    either.adjust("Red")
    either.choose("Begin the battle")

    recording, ada = either.match.recording, either.match.view.units["ada"]
    assert recording.battle.scenario_id == "yard"
    assert recording.battle.scenario.ruleset != "standard" and recording.players["red"] != "recruit"
    assert ada.class_id != "yard_hero" and math.dist(ada.position[:2], (650, 500)) < 12
    assert content.scenarios["yard"].sides["blue"].units[0].class_id == "yard_hero"


@pytest.mark.parametrize(("spot", "words"), [((800, 800), "outside the deployment area"), ((990, 400), "close to Bo")])
def test_deployment_refuses_bad_spots(content, spot, words):
    assert words in Plan(content, "yard").why_not_place("blue", 0, spot)


def test_a_briefing_has_a_menu_and_offers_a_newcomer_the_tutorial_once(either, content):
    either.app.open_battle(yard(content))
    either.wait()
    either.use("Menu")
    either.choose("Resume")
    either.choose("New here? Learn to play")
    assert either.match.attempt.lesson_id == next(iter(content.lessons))
    either.app.open_battle(yard(content))
    either.wait()
    assert either.sees("To battle") and not either.sees("New here?")
