"""A pack's own models, from its YAML to the screen."""

import shutil

import pytest

from asharena.game.launch import grab
from asharena.game.menus.saves import load
from asharena.packs import load_content
from asharena.paths import MODELS
from asharena.records import Recording, embedded_models
from tests.game.yard import PACK

OWN_MODELS = """
classes:
  yard_hero: {model: troll.glb}
props:
  idol: {model: troll.glb, solids: [{size: [30, 30, 70], breakable: true}, {size: [60, 60, 8]}]}
maps:
  yard: {props: [{prop: idol, at: [1300, 300], scale: 3}]}
"""


@pytest.fixture
def battle(tmp_path):
    shutil.copy(MODELS / "figures/huscarl.glb", tmp_path / "troll.glb")
    (tmp_path / "pack.yaml").write_text(OWN_MODELS)
    return Recording.start(load_content([PACK, tmp_path / "pack.yaml"], scenario="yard"), "yard")


def test_a_class_and_a_prop_wear_their_files_until_the_prop_breaks(player, battle, tmp_path):
    player.start(battle)
    field = player.app.field
    assert field.appearance.looks["ada"].model == tmp_path / "troll.glb"
    low, high = field.stage.root.find("**/pack_props").get_tight_bounds()
    assert tuple((low + high).xy / 2) == pytest.approx((1300, 300), abs=20) and 200 < high.z < 280
    assert field.stage._solids.removed == {1, 2}
    grab(player.app.base)  # its shaders compile
    field.stage.show_solids([1])
    assert field.stage._solids.removed == {1} and not field.stage.root.find("**/pack_props").children


def test_a_save_shows_its_models_without_the_pack(player, battle, tmp_path, monkeypatch):
    monkeypatch.setattr(embedded_models, "cache_folder", lambda: tmp_path / "cache")
    battle.save(tmp_path / "a.ashsave")
    (tmp_path / "troll.glb").unlink()
    load(player.app, tmp_path / "a.ashsave")
    field = player.app.field
    assert field.appearance.looks["ada"].model.read_bytes() == (MODELS / "figures/huscarl.glb").read_bytes()
    assert not field.appearance.problems and field.stage._solids.removed == {1, 2}


def test_a_battle_goes_on_when_its_models_are_gone(player, battle, tmp_path):
    (tmp_path / "troll.glb").unlink()
    player.app.open_battle(battle)
    player.wait()
    assert player.sees("troll.glb: there is no such file")
    assert player.app.field.appearance.looks["ada"].model == "soldier" and not player.app.field.stage._solids.removed
