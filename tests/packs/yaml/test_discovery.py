"""Links in a pack are followed, and what they lead to is read once."""

import sys
from pathlib import Path

import pytest
from PIL import Image

from asharena.packs import ContentError, load, load_content
from asharena.packs.source import Source

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege")


@pytest.fixture
def link(write):
    write("weapons: {bow: {accuracy: 50%}}", "pack/own/accuracy.yaml")
    write("weapons: {bow: {damage: 77}}", "common/deep/damage.yaml")
    write("not: content", "stranger.yaml")
    return lambda name, target: Path(name).symlink_to(target)


@pytest.mark.parametrize(
    "links",
    [
        {"pack/a": "../common"},
        {"pack/a": "../common", "pack/b": "../common"},
        {"pack/a": "../common/deep", "pack/b": "../common"},
        {"pack/a": "../common", "pack/b": "own", "pack/a.yaml": "own/accuracy.yaml"},
        {"pack/a.yaml": "../common/deep/damage.yaml"},
        {"pack/a.yaml": "../common/deep/damage.yaml", "pack/b": "../common"},
        {"pack/a": "../common", "common/back": "../pack", "pack/own/here": ".", "pack/own/up": "..", "pack/me": "me"},
        {"pack/a": "../common", "pack/up": "..", "common/deep/up": "../.."},
    ],
)
def test_what_is_linked_is_read_once(link, links):
    for name, target in links.items():
        link(name, target)
    loaded = load(["pack"])
    assert (loaded.content.weapons["bow"].damage, loaded.content.weapons["bow"].accuracy) == (77, 0.5)
    assert len(loaded.files) == 3 and Path("pack/own/accuracy.yaml") in loaded.files


@pytest.mark.parametrize(
    ("name", "target", "cause"),
    [
        ("gone", "../moved", "this link leads to .*moved, which does not exist"),
        ("gone.yaml", "../moved.yaml", "cannot be read"),
        ("me.yaml", "me.yaml", "cannot be read"),
    ],
)
def test_a_link_that_leads_nowhere_is_named(link, name, target, cause):
    link(f"pack/{name}", target)
    with pytest.raises(ContentError, match=f"{name}: {cause}"):
        load_content("pack")


def test_a_change_behind_a_link_is_seen_by_a_running_game(link, write):
    link("pack/a", "../common")
    source = Source((Path("pack"),))
    stamps = [source.stamp({"hills.png"})]
    for change in (
        lambda: write("weapons: {bow: {damage: 100}}", "common/deep/damage.yaml"),
        lambda: write("", "common/new.yaml"),
        lambda: Image.new("L", (2, 2)).save("common/hills.png"),
    ):
        change()
        stamps.append(source.stamp({"hills.png"}))
        assert stamps[-1] != stamps[-2]
    assert source.load().content.weapons["bow"].damage == 100
