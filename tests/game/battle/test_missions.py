"""Traps, collapses, team attacks and income, as a player meets them."""

import pytest

from asharena.game.battle.screens.choose_target import ChooseTarget
from asharena.packs import load_content
from tests.game.yard import PACK, unit, yard

ADDITIONS = """
rulesets: {standard: {fire: {support: {shooters: 2}, evasion: true}}}
traits: {yard_leads: {when: always, modifiers: {command_points: 2}}}
skills:
  yard_lay: {name: Lay stakes, target: ground, effects: [{lay: {name: Stakes, effects: [{damage: 30}]}}]}
  yard_lift: {name: Disarm, target: ground, effects: [{disarm: true}]}
classes:
  yard_archer: {evasion: 0.25}
  yard_hero: {skills: [yard_lay, yard_lift], traits: [yard_leads]}
maps:
  yard: {solids: [{at: [1200, 700], size: [320, 120, 24], lift: 110, look: wood, walkable: true, name: deck}]}
"""
TRAP = {"name": "Stakes", "at": [800, 640], "side": "red", "effects": [{"damage": 30}]}
AWAY = [unit("rex", "archer", 200, 1500)]


@pytest.fixture(scope="module")
def content(tmp_path_factory):
    pack = tmp_path_factory.mktemp("missions") / "missions.yaml"
    pack.write_text(ADDITIONS)
    return load_content([PACK, pack])


def drawn_traps(player):
    return player.app.field.stage.root.find_all_matches("trap").get_num_paths()


def walk_to_the_trap(player, content):
    player.start(yard(content, red=AWAY, traps=[TRAP]))
    player.activate("ada")
    player.press("g", "g")
    assert (player.mode.move_input.gait, drawn_traps(player)) == ("walk", 0)
    player.hold("w", 2.2)
    player.settle()


def test_a_walker_finds_a_trap_cannot_undo_that_and_disarms_it(player, content):
    walk_to_the_trap(player, content)
    assert "Ada finds a trap (Stakes)" in player.app.notice
    assert drawn_traps(player) == 1
    player.press("u")
    assert "found a trap, so it stands" in player.app.notice
    player.press("e")
    player.choose("Disarm")
    player.until(ChooseTarget)
    player.pixel_of(*TRAP["at"])
    assert player.app.field.rig.eye.z > 500
    player.press("enter")
    player.settle()
    assert (player.events("trap")[-1]["change"], drawn_traps(player)) == ("disarmed", 0)


def test_a_runner_springs_a_trap(player, content):
    player.start(yard(content, red=AWAY, traps=[TRAP]))
    player.activate("ada")
    player.hold("w", 1.8)
    player.settle()
    assert "Ada springs a trap" in player.app.notice
    assert player.match.shown.units["ada"].health == 70


def test_a_trap_can_be_laid_where_the_circle_first_is(player, content):
    player.start(yard(content, red=AWAY))
    player.activate("ada")
    player.press("e")
    player.choose("Lay stakes")
    player.until(ChooseTarget)
    player.press("enter")
    player.settle()
    assert drawn_traps(player) == 1


def test_the_cards_name_who_brings_points_who_joins_in_and_who_may_evade(player, content):
    blue = [unit("ada", "hero", 800, 400), unit("bo", "archer", 900, 400), unit("di", "archer", 700, 380)]
    player.start(yard(content, blue, [unit("rex", "archer", 800, 900, "south")]))
    assert player.sees("+2 from Ada")
    player.activate("ada")
    player.press("f")
    assert all(map(player.sees, ("Bo joins in", "Di joins in", "Rex may dive aside (25%)")))


def test_the_camera_watches_a_collapse_and_comes_back(player, content):
    player.start(
        yard(
            content,
            red=AWAY,
            triggers=[{"when": {"zone": "here"}, "break": ["deck"]}],
            zones={"here": {"at": [800, 540], "radius": 80}},
        )
    )
    player.activate("ada")
    player.hold("w", 0.8)
    player.settle()
    player.finish()
    rig = player.app.field.rig
    assert rig.pose.pivot[:2] == pytest.approx((1200, 700), abs=20)
    assert player.match.shown.broken == {0}
    player.until(lambda: rig.pose.overhead == 1)
