"""No command replaces a file of its content, and what it writes is whole or untouched."""

import csv
import errno
import json
import os
import shutil
import sys
from pathlib import Path

import pytest
import typer
from PIL import Image

from asharena.cli.app import app
from asharena.paths import MODELS
from asharena.records import read_record
from tests.cli.helpers import ROOT, asharena

posix = pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege")

YARD = ROOT / "tests" / "lab" / "yard.yaml"
PACK = """\
maps: {hills: {size: [1024, 1024], image: {file: hills.png, height: 5}}}
props: {hut: {solids: [{size: [9, 9, 9]}], model: hut.glb}}
scenarios:
  hills:
    map: hills
    sides:
      blue: {units: [{id: ann, class: yard_archer, at: [100, 100]}]}
      red: {units: [{id: bob, class: yard_archer, at: [500, 500]}]}
"""
BATCHES = [
    "simulate hills",
    "simulate --campaign any",
    "probe",
    "compare hills valkyria",
    "sweep hills --vary reaction.shooters=1,2",
    "tune hills --vary reaction.shooters=1..2",
    "duel knight knight --battles 2",
    "check --balance",
]
# A command, its output option, that option's value, and the file that it would write.
OUTPUTS = [
    ("play hills", "--screenshot", "x.png", "x.png"),
    ("show map hills", "--image", "x.png", "x.png"),
    ("run hills", "--record", "x.ashsave", "x.ashsave"),
    ("simulate hills --watch 0", "--record", "x.ashsave", "x.ashsave"),
    *((batch, "--report", "x.html", "x.html") for batch in BATCHES),
    *((batch, "--csv", "x.csv", "x.csv") for batch in BATCHES),
    *((batch, "--out", ".", "batch-0.jsonl") for batch in BATCHES),
    ("simulate hills", "--csv", ".", "sides.csv"),
]


@pytest.fixture(autouse=True)
def hills(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pack").mkdir()
    Path("pack/hills.yaml").write_text(PACK, encoding="utf-8")
    Image.new("L", (4, 4), 9).save("pack/hills.png")
    shutil.copy(MODELS / "kit" / "sword.glb", "pack/hut.glb")
    shutil.copy(YARD, "pack")


def files():
    return {file: file.read_bytes() for file in Path().rglob("*") if file.is_file()}


def assert_refused(command, source):
    before = files()
    result = asharena(*command.split(), "--content", "pack")
    assert (result.status, result.out, files()) == (2, "", before)
    assert f"this would replace {Path(source)}, which is part of the content" in result.err


def test_every_option_that_names_a_path_is_tried_here():
    options = set()
    for name, command in typer.main.get_command(app).commands.items():
        paths = [each for each in command.params if "Path" in str(command.callback.__annotations__[each.name])]
        options |= {(name, each.opts[0]) for each in paths if each.opts[0][0] == "-" and each.opts[0] != "--content"}
    assert options == {(command.split()[0], option) for command, option, *_ in OUTPUTS} | {("tune", "--write")}


@pytest.mark.parametrize(("command", "option", "value", "file"), OUTPUTS)
def test_no_output_replaces_a_file_of_the_content(command, option, value, file):
    os.link("pack/hills.png", file)
    assert_refused(f"{command} {option} {value}", "pack/hills.png")


@posix
@pytest.mark.parametrize("source", ["pack/hills.yaml", "pack/hills.png", "pack/hut.glb"])
def test_nor_through_a_symbolic_link(source):
    Path("x.png").symlink_to(source)
    assert_refused("play hills --screenshot x.png", source)


@pytest.mark.parametrize("name", ["pack/hills.png", "./pack/../pack/hills.png", "missing/../pack/hills.png"])
@pytest.mark.parametrize("scenario", ["hills", "yard"])
def test_nor_by_any_spelling_whichever_scenario_is_played(name, scenario):
    assert_refused(f"play {scenario} --screenshot {name}", "pack/hills.png")


def test_nor_a_picture_that_a_setting_names_or_sets_aside():
    shutil.copy("pack/hills.png", "other.png")
    for name in ("other.png", "pack/hills.png"):
        assert_refused(f"play hills --set maps.hills.image.file=other.png --screenshot {name}", name)


@pytest.mark.parametrize("command", ["compare hills {}", "sweep hills --vary {},pack/hills.png"])
def test_nor_a_file_that_only_a_variant_loads(command):
    shutil.copy("pack/hills.png", "x.csv")
    assert_refused(command.format("maps.hills.image.file=x.csv") + " --csv x.csv", "x.csv")


def test_a_file_that_only_shares_a_pictures_name_is_replaced():
    Path("hills.png").write_bytes(b"old")
    assert asharena("show", "map", "hills", "--content", "pack", "--image", "hills.png").status == 0
    with Image.open("hills.png") as picture:
        assert picture.format == "PNG"


@posix
def test_a_preset_is_not_written_into_a_folder_that_the_pack_links_to():
    Path("common").mkdir()
    Path("pack/common").symlink_to("../common")
    result = asharena("tune", "hills", "--content", "pack", "--write", "common/tuned.yaml")
    assert result.status == 2 and "would lie inside the pack" in result.err


def fill_the_disk(monkeypatch, after=0):
    syncs = iter(range(after))

    def fsync(_):
        if next(syncs, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)


@pytest.mark.parametrize(
    "command",
    [
        "simulate yard --battles 2 --workers 1 --content pack --report old.html",
        "simulate yard --battles 2 --workers 1 --content pack --csv old.csv",
        "show map hills --content pack --image old.jpg",
        "new . --schema",
    ],
)
def test_a_full_disk_leaves_every_file_as_it_was(command, monkeypatch):
    for name in ("old.html", "old.csv", "old.jpg", "asharena.schema.json"):
        Path(name).write_bytes(b"old")
    before = files()
    fill_the_disk(monkeypatch)
    result = asharena(*command.split())
    assert (result.status, files()) == (2, before)
    assert "No space left on device" in result.err and ".tmp" not in result.err


def test_a_full_disk_leaves_no_half_of_a_new_pack(monkeypatch):
    before = files()
    fill_the_disk(monkeypatch, after=4)
    assert (asharena("new", "mine").status, files()) == (2, before)


def test_an_emoji_from_json_reaches_saves_reports_and_sheets():
    name = "bow 🏹"
    pack = {"weapons": {name: {"extends": "yard_bow"}}, "classes": {"yard_archer": {"weapon": name}}}
    Path("emoji.json").write_text(json.dumps(pack), encoding="ascii")
    content = ("yard", "--content", "pack", "--content", "emoji.json")
    assert asharena("run", *content, "--record", "x.ashsave").status == 0
    assert read_record(Path("x.ashsave")).read_content().classes["yard_archer"].weapon == name
    result = asharena("simulate", *content, "--battles", 2, "--workers", 1, "--report", "x.html", "--csv", "sheets")
    assert result.status == 0 and name in Path("x.html").read_text(encoding="utf-8")
    rows = csv.reader(Path("sheets/weapons.csv").read_text(encoding="utf-8-sig").splitlines())
    assert name in [row[0] for row in rows]
