import json
import re
import struct
from pathlib import Path
from typing import get_args

import numpy as np
import pytest
from PIL import Image

from asharena.game.scene import trim
from asharena.game.scene.library import BODIES, FIGURES, SHIELDS, WEAPONS
from asharena.game.scene.soldier import Soldier
from asharena.game.scene.solids import trimmings
from asharena.paths import MODELS
from sim.space.layout import build_layout
from sim.specs.map import Map, Prop, TrimLook


def edited(source, target, change):
    """Copy a .glb file with a change to its tree."""
    content = source.read_bytes()
    (length,) = struct.unpack_from("<I", content, 12)
    tree = json.loads(content[20 : 20 + length])
    change(tree)
    text = json.dumps(tree).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + content[20 + length :]
    target.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
    return target


def test_the_manual_lists_exactly_the_model_words():
    page = (Path(__file__).parents[3] / "docs" / "art.md").read_text(encoding="utf-8")
    kinds = {"Figure": set(FIGURES) - set(BODIES), "Engine or beast": BODIES, "Weapon": WEAPONS, "Shield": SHIELDS}
    for kind, words in kinds.items():
        row = next(line for line in page.splitlines() if line.startswith(f"| {kind} |"))
        assert set(re.findall("`(.+?)`", row)) == set(words)


def test_the_manual_lists_exactly_the_kinds_of_trim():
    page = (Path(__file__).parents[3] / "docs" / "art.md").read_text(encoding="utf-8")
    listed = " ".join(re.findall(r"^\| (`.+?) \|", page.partition("Its place is")[2].partition("##")[0], re.MULTILINE))
    assert set(re.findall("`(.+?)`", listed)) == set(get_args(TrimLook)) == set(trim.LOOKS)


def test_trim_lies_on_its_wall_however_the_prop_is_turned_and_twinned():
    hut = Prop(solids=[{"size": (200, 100, 90)}], trim=[{"look": "door", "at": (100, 20), "facing": 90}])
    spec = Map(size=(1024, 1024), mirror=True, props=[{"prop": "hut", "at": (300, 300), "angle": 90, "scale": 2}])
    (first,), (twin,) = trimmings(build_layout(spec, {"hut": hut})).values()
    for (rows, _), (x, y), north in ((first, (340, 100), -1), (twin, (684, 924), 1)):
        assert (rows[:, 0].min(), rows[:, 0].max()) == pytest.approx((x - 48, x + 48))
        assert ((out := (rows[:, 1] - y) * north) > 0).all() and out.max() < 2.5
        assert np.allclose(rows[:, 3:6], (0, north, 0))


def test_a_packs_material_has_its_texture_and_takes_the_sides_colour(stage, viewer, tmp_path):
    Image.new("RGB", (2, 2), (255, 255, 0)).save(tmp_path / "yellow.png")

    def set_colours(tree):
        attributes = tree["meshes"][0]["primitives"][0]["attributes"]
        del attributes["COLOR_0"]
        normals = tree["accessors"][attributes["NORMAL"]]  # any numbers will do as places on a plain texture
        tree["bufferViews"].append(tree["bufferViews"][normals["bufferView"]])
        tree["accessors"].append(normals | {"type": "VEC2", "bufferView": len(tree["bufferViews"]) - 1})
        attributes["TEXCOORD_0"] = len(tree["accessors"]) - 1
        tree["images"], tree["textures"] = [{"uri": "yellow.png"}], [{"source": 0}]
        tree["materials"] = [{"name": "side", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]

    soldier = Soldier(stage, edited(MODELS / "figures" / "soldier.glb", tmp_path / "dyed.glb", set_colours), (1, 0, 1))
    soldier.place(500, 300)
    viewer.look((500, 150, 60), soldier.head())
    red, green, blue = viewer.colour_at(viewer.screen(stage), soldier.head(), 3)
    assert red > 0.6 and max(green, blue) < 0.2


def test_a_packs_animation_replaces_the_built_in_one_at_its_timing(stage, tmp_path):
    def rename(tree):
        tree["animations"] = [clip | {"name": "flinch"} for clip in tree["animations"] if clip["name"] == "fall"]

    soldier = Soldier(stage, edited(MODELS / "clips.glb", tmp_path / "faint.glb", rename))
    stage.update(0.9 * soldier.play("flinch").duration)
    assert soldier.head().z < 15
