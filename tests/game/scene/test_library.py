import json
import re
import struct
from pathlib import Path

from PIL import Image

from asharena.game.scene import FIGURES, SHIELDS, WEAPONS, Soldier
from asharena.paths import MODELS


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
    for kind, words in {"Figure": FIGURES, "Weapon": WEAPONS, "Shield": SHIELDS}.items():
        row = next(line for line in page.splitlines() if line.startswith(f"| {kind} |"))
        assert set(re.findall("`(.+?)`", row)) == set(words)


def test_a_packs_material_has_its_texture_and_takes_the_sides_colour(stage, viewer, tmp_path):
    Image.new("RGB", (2, 2), (255, 255, 0)).save(tmp_path / "yellow.png")

    def dye(tree):
        attributes = tree["meshes"][0]["primitives"][0]["attributes"]
        del attributes["COLOR_0"]
        normals = tree["accessors"][attributes["NORMAL"]]  # any numbers will do as places on a plain texture
        tree["bufferViews"].append(tree["bufferViews"][normals["bufferView"]])
        tree["accessors"].append(normals | {"type": "VEC2", "bufferView": len(tree["bufferViews"]) - 1})
        attributes["TEXCOORD_0"] = len(tree["accessors"]) - 1
        tree["images"], tree["textures"] = [{"uri": "yellow.png"}], [{"source": 0}]
        tree["materials"] = [{"name": "side", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]

    soldier = Soldier(stage, edited(MODELS / "figures" / "soldier.glb", tmp_path / "dyed.glb", dye), (1, 0, 1))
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
