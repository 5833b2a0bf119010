"""A save carries a pack's files, and no path of the computer that made it."""

import gzip
import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from asharena.packs import load_content
from asharena.paths import MODELS
from asharena.records import Recording, embedded_models, first_difference, read_record
from sim.commands import Tune
from tests.game.yard import PACK

TROLL, OGRE = MODELS / "figures/huscarl.glb", MODELS / "figures/knight.glb"


@pytest.fixture
def pack(tmp_path, monkeypatch):
    monkeypatch.setattr(embedded_models, "cache_folder", lambda: tmp_path / "cache")
    (folder := tmp_path / "jane doe").mkdir()
    shutil.copy(TROLL, folder / "troll.glb")
    shutil.copy(OGRE, folder / "ogre.glb")
    Image.new("L", (2, 2)).save(folder / "flat.png")
    own = {
        "classes": {"yard_hero": {"model": "troll.glb"}, "absent": {"model": "ogre.glb"}},
        "maps": {"yard": {"image": {"file": str(folder / "flat.png"), "height": 1}}},
    }
    (folder / "pack.yaml").write_text(json.dumps(own))
    return folder


@pytest.fixture
def battle(pack):
    return Recording.start(load_content([PACK, pack], scenario="yard"), "yard")


def stored(file):
    return json.loads(gzip.decompress(file.read_bytes()))


def test_the_models_that_are_shown_travel_and_their_folder_does_not(battle, pack, tmp_path):
    battle.save(file := tmp_path / "a.ashsave")
    assert [Path(name).name for name in stored(file)["models"]] == ["troll.glb"]
    battle.apply(Tune(changes={"classes": {"yard_hero": {"model": str(pack / "ogre.glb")}}}))
    battle.save(file)
    assert tmp_path.name not in str(stored(file))
    shutil.rmtree(pack)
    loaded = Recording.load(file)
    for content, model in (loaded.content, TROLL), (loaded.battle.content, OGRE):
        assert Path(content.classes["yard_hero"].model).read_bytes() == model.read_bytes()
    assert first_difference(read_record(file)) is None
    loaded.save(again := tmp_path / "b.ashsave")
    assert stored(again) == stored(file)


def test_a_save_that_names_a_model_by_its_path_opens_and_is_saved_without_it(battle, pack, tmp_path):
    battle.save(file := tmp_path / "a.ashsave")
    plain = stored(file)
    del plain["models"]
    plain["content"]["classes"]["yard_hero"]["model"] = str(pack / "troll.glb")
    file.write_text(json.dumps(plain))
    loaded = Recording.load(file)
    assert loaded.content.classes["yard_hero"].model == str(pack / "troll.glb")
    loaded.save(file)
    assert tmp_path.name not in str(stored(file)) and len(stored(file)["models"]) == 1


def test_a_model_past_the_limit_is_only_named(battle, tmp_path, monkeypatch):
    monkeypatch.setattr(embedded_models, "MOST_MODEL_BYTES", TROLL.stat().st_size - 1)
    battle.save(file := tmp_path / "a.ashsave")
    assert Recording.load(file).content.classes["yard_hero"].model == "troll.glb"
