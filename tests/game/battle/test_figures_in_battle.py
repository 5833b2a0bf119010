"""Engines, beasts, climbers and prone soldiers in the real game: what is drawn and heard as their events play."""

import math

import pytest

from asharena.game.battle.display.climbs import Climbs
from asharena.game.scene.floors import Floors
from asharena.game.scene.large_body import LargeBody
from asharena.game.schemes.blitz.move_mode import MoveMode
from sim.commands import Attack, Move, Stance, UseSkill
from sim.space.layout import build_layout
from sim.specs.map import Map
from tests.game.battle.test_sounds import heard  # noqa: F401
from tests.game.yard import HOT_SEAT, unit, yard

TOWER = {
    "size": (1600, 1600),
    "solids": [
        {"at": (800, 800), "size": (200, 200, 150), "walkable": True},
        {"at": (1200, 600), "size": (600, 16, 38)},
    ],
    "links": [{"from": (800, 672), "to": (800, 730, 150)}],
}


def shipped(name, kind, x, y, facing="north"):
    return unit(name, "", x, y, facing) | {"class": kind}


def with_a_tower(content):
    rules = content.rulesets[name := content.scenarios["yard"].ruleset]
    agile = rules.model_copy(update={"turn": rules.turn.model_copy(update={"vault_height": 40, "drop_height": 80})})
    return content.model_copy(update={"maps": {"yard": Map.model_validate(TOWER)}, "rulesets": {name: agile}})


def start(player, content, blue, red=None, **changes):
    player.app.settings.pause = "never"
    far = [unit("rex", "dummy", 100, 1500)]
    player.start(yard(content, blue, red or far, HOT_SEAT, **changes))
    player.activate(blue[0]["id"])
    return player.app.field.actors.soldiers[blue[0]["id"]]


def while_it_plays(player, command, look):
    """What `look` gives in each frame of a command."""
    player.match.send(command)
    seen = []
    while player.match.playback.busy:
        player.wait()
        seen.append(look())
    return seen


def test_a_wagon_is_followed_from_above_its_crew_and_labelled_and_ringed_by_its_size(player, content, heard):  # noqa: F811
    wagon = start(player, content, [shipped("ada", "war_wagon", 800, 400), unit("bo", "archer", 1000, 400)])
    field = player.app.field
    player.wait(1.5)
    assert isinstance(wagon, LargeBody) and isinstance(player.mode, MoveMode) and not wagon.root.is_hidden()
    assert field.rig.eye.z > 84 + 72 and field.rig.eye.y < 400 - 64 - 200
    corner = field.rig.project((800 + 38, 400 - 60, 40))
    assert field.unit_at(corner, ["ada", "bo"]) == "ada"
    assert field.halo("ada").key != field.halo("bo").key and math.hypot(40, 64) < field.halo("ada").key[1][1]
    player.hold("w", 1.5)
    assert "step_wagon" in heard and "step_grass" not in heard


@pytest.mark.parametrize(("weapon", "sound"), [("swivel_gun", "swivel_gun"), ("ballista", "ballista")])
def test_a_wagon_shoots_with_the_weapon_chosen_and_faces_as_the_rules_say(player, content, heard, weapon, sound):  # noqa: F811
    wagon = start(player, content, [shipped("ada", "war_wagon", 800, 400)], [unit("rex", "archer", 1000, 800)])
    shown = while_it_plays(player, Attack(target="rex", weapon=weapon), lambda: (wagon.weapon, wagon.facing))
    assert weapon in dict(shown) and heard.count(sound) >= 1
    assert {facing for _, facing in shown} <= {0, player.match.view.units["ada"].facing}


def test_a_climber_is_on_the_rungs_all_the_way_up_and_stands_on_the_roof(player, content, heard):  # noqa: F811
    content = with_a_tower(content)
    ada = start(player, content, [unit("ada", "archer", 800, 600)])
    seen = while_it_plays(player, Move(to=(800, 800, 150)), lambda: (ada.position.z, ada._passage, ada.chest().y))
    for z, passage, y in seen:
        if 10 < z < 140:
            assert passage[0] == ("climb" if z < 105 else "clamber") and 675 < y < 700 + 10 * (z > 105)
    player.wait(0.5)
    assert ada.head().z == pytest.approx(150 + 64, abs=3) and heard.count("rung") >= 5 and "step_stone" in heard


def test_a_vault_is_shown_and_heard_once(player, content, heard):  # noqa: F811
    content = with_a_tower(content)
    ada = start(player, content, [unit("ada", "archer", 1200, 480)])
    seen = while_it_plays(player, Move(to=(1200, 720)), lambda: (ada.position, ada._passage))
    over_the_wall = [(at.z, passage[0]) for at, passage in seen if abs(at.y - 600) < 8]
    assert over_the_wall and all(z > 36 and passage == "vault" for z, passage in over_the_wall)
    assert heard.count("vault") == 1 and ada._passage is None


def test_the_rungs_keep_step_with_a_ladder_of_any_height():
    layout = build_layout(Map.model_validate(TOWER), {})
    climbs = Climbs(layout, Floors(layout))
    moments = [climbs.moment("ladder", 0.5, (800, 672, z)) for z in (15, 75, 127.5, 150)]
    assert [moment.passage for moment in moments] == ["climb", "climb", "clamber", None]
    assert [moment.progress % 15 for moment in moments[:3]] == [0, 0, 0.5]


def test_one_who_lies_down_crawls_with_a_rustle(player, content, heard):  # noqa: F811
    ada = start(player, content, [unit("ada", "archer", 800, 400)])
    while_it_plays(player, Stance(prone=True), lambda: None)
    player.wait(0.6)
    assert max(while_it_plays(player, Move(to=(800, 460)), lambda: ada.head().z)) < 18
    assert "rustle" in heard and "step_grass" not in heard


def test_a_sapper_kneels_to_its_work(player, content, heard):  # noqa: F811
    ada = start(player, content, [shipped("ada", "sapper", 800, 400)])
    assert min(while_it_plays(player, UseSkill(skill="lay_trap", at=(800, 470)), lambda: ada.head().z)) < 42
    assert "mallet" in heard
