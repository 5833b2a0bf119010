import json
import re

from tests.cli.helpers import asharena


def test_a_new_pack_is_sound_and_can_be_fought(tmp_path):
    folder = tmp_path / "Zoë 戦" / "my pack"
    assert asharena("new", folder).status == 0
    checked = asharena("check", folder)
    assert (checked.status, checked.err) == (0, "")
    for ruleset in ("standard", "jumpy"):
        events = asharena("run", "quarrel", "--content", folder, "--ruleset", ruleset, "--json").events
        assert any(event["event"] == "shot" and event["unit"] in ("dara", "emer") for event in events)


def test_every_file_names_the_schema_beside_it(tmp_path):
    asharena("new", tmp_path)
    names = {
        re.match(r"# yaml-language-server: \$schema=(.+)", file.read_text())[1] for file in tmp_path.glob("*.yaml")
    }
    (name,) = names
    assert "weapons" in json.loads((tmp_path / name).read_text())["properties"]


def test_nothing_of_the_designers_is_overwritten(tmp_path):
    (tmp_path / "maps.yaml").write_text("# mine")
    result = asharena("new", tmp_path)
    assert result.status == 2
    assert "already has maps.yaml" in result.err
    assert [file.name for file in tmp_path.iterdir()] == ["maps.yaml"]
    assert asharena("new", tmp_path, "--schema").status == 0
    assert sorted(file.name for file in tmp_path.iterdir()) == ["asharena.schema.json", "maps.yaml"]
    assert (tmp_path / "maps.yaml").read_text() == "# mine"


def test_a_place_that_cannot_be_a_folder_is_bad_input(tmp_path):
    (tmp_path / "file").touch()
    for place, words in ((tmp_path / "file", "is a file"), (tmp_path / "file" / "pack", "Cannot write")):
        result = asharena("new", place)
        assert result.status == 2
        assert words in result.err
