import shutil
import sys
from pathlib import Path

import pytest

from asharena.paths import MODELS
from asharena.privacy import without_folders
from tests.cli.helpers import asharena_process
from tests.game.yard import PACK


@pytest.mark.parametrize("here", ["users", "users/jane", "users/jane/games"])
def test_no_folder_spells_the_users_name_wherever_the_command_is_run(tmp_path, monkeypatch, here):
    jane, pack = tmp_path / "users" / "jane", tmp_path / "media" / "jane" / "pack"
    (jane / "games").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / here)
    monkeypatch.setattr(Path, "home", lambda: jane)
    monkeypatch.setattr(sys, "argv", ["asharena", f"--content={pack}"])
    text = without_folders(f"{sys.argv}: {pack / 'troll.glb'}, {jane / 'games' / 'a.yaml'} and https://x.org/users")
    assert "jane" not in text and tmp_path.name not in text
    assert all(kept in text for kept in (str(Path("pack", "troll.glb")), "a.yaml", "https://x.org/users"))


def test_nothing_that_a_batch_writes_names_its_packs_folder(tmp_path):
    (pack := tmp_path / "jane" / "pack").mkdir(parents=True)
    shutil.copy(MODELS / "figures/huscarl.glb", pack / "troll.glb")
    (pack / "own.yaml").write_text("classes: {yard_hero: {model: troll.glb}}")
    out = tmp_path / "jane" / "out"
    packs, outputs = ("--content", PACK, "--content", pack), ("--out", out, "--csv", out, "--report", out / "a.html")
    result = asharena_process("simulate", "yard", "--battles", 2, "--workers", 1, *packs, *outputs)
    assert result.status == 0 and str(pack) in result.out
    written = {file.suffix: file.read_text("utf-8") for file in out.iterdir()}
    assert written.keys() == {".html", ".csv", ".jsonl"} and str(Path("...", "pack")) in written[".html"]
    assert not any(tmp_path.name in file.read_text("utf-8") for file in out.iterdir())
