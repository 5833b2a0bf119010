import textwrap

import pytest

from asharena import paths
from asharena.packs import ContentError, load_content

BUILT_IN = """\
rulesets:
  standard: {}
  harsh: {extends: standard, reaction: {shooters: 3}}
weapons:
  bow: {damage: 30, accuracy: 0.7, range: {effective: 500, max: 900}}
  longbow: {extends: bow, range: {max: 1400}}
classes:
  archer: {weapon: bow}
  giant: {radius: 24}
maps:
  field: {size: [1024, 1024]}
  yard: {extends: field, solids: [{at: [500, 500], size: [100, 100, 100]}]}
scenarios:
  duel:
    map: field
    sides:
      blue: {command_points: 4, units: [{id: ann, class: archer, at: [100, 100]}]}
      red: {units: [{id: bob, class: archer, at: [500, 500]}]}
"""


@pytest.fixture
def small_game(tmp_path, monkeypatch):
    """Stand in for the built-in content, so that rebalancing the game changes no test of the loader."""
    folder = tmp_path / "built-in"
    folder.mkdir()
    (folder / "game.yaml").write_text(BUILT_IN, encoding="utf-8")
    monkeypatch.setattr(paths, "CONTENT", folder)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def write(small_game, tmp_path):
    def write(text, name="pack.yaml"):
        file = tmp_path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode())
        return name

    return write


@pytest.fixture
def loaded(write):
    """The content with one pack of this text."""
    return lambda text="", **options: load_content([write(text)], **options)


@pytest.fixture
def refused(loaded):
    """The lines of the error that one pack of this text gives."""

    def refused(text="", **options):
        with pytest.raises(ContentError) as error:
            loaded(text, **options)
        return str(error.value).splitlines()

    return refused
