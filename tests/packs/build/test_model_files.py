import shutil

import pytest

from asharena.packs import ContentError, load_content
from asharena.paths import MODELS

PROP = "props: {hut: {solids: [{size: [9, 9, 9]}], model: %s}}"


def test_a_model_is_found_from_the_file_that_names_it(write, tmp_path):
    first = write(r"classes: {troll: {weapon: bow, model: art\Troll.GLB}}", "戦/troll.yaml")
    second = write("classes: {elder: {extends: troll}}", "other/elder.yaml")
    (tmp_path / "戦/art").mkdir()
    shutil.copy(MODELS / "figures/huscarl.glb", tmp_path / "戦/art/Troll.GLB")
    assert load_content([first, second]).classes["elder"].model == str(tmp_path / "戦/art/Troll.GLB")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("classes: {archer: {model: sord.glb}}", "did you mean 'sword.glb'"),
        ("classes: {archer: {model: sword.glb}}", "expected a skinned figure with joints named waist, "),
        ("classes: {archer: {model: troll.fbx}}", "expected the name of a .glb file"),
        ("weapons: {bow: {model: sword.glb}}", "only a class or a prop can name a file"),
        (PROP % "cut.glb", "it is damaged"),
        (PROP % "empty.glb", "it is damaged"),
        (PROP % "cottage", "expected the name of a .glb file"),
    ],
)
def test_an_unusable_model_is_refused_at_its_line(write, tmp_path, text, complaint):
    sword = (MODELS / "kit/sword.glb").read_bytes()
    for name, content in {"sword": sword, "cut": sword[:-40], "empty": b""}.items():
        (tmp_path / f"{name}.glb").write_bytes(content)
    with pytest.raises(ContentError) as caught:
        load_content(write(text, "pack.yaml"))
    assert "pack.yaml:1:" in str(caught.value) and complaint in str(caught.value)
