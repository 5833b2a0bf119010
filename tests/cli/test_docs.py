"""The examples in the pages on content and the command line work as they are printed."""

import re
import shlex

import pytest

from tests.cli.helpers import ROOT, asharena


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file = tmp_path / "mine.yaml"
    file.write_text("---\n".join(blocks("content.md", "yaml")), encoding="utf-8")
    return file


@pytest.mark.parametrize("page", ["content.md", "command-line.md"])
def test_the_commands_that_need_no_window_succeed(mine, page):
    commands = [shlex.split(line)[1:] for block in blocks(page, "sh") for line in block.splitlines()]
    results = [asharena(*command) for command in commands if command[0] != "play"]
    assert len(results) >= 3
    assert [result.err for result in results if result.status] == []


def test_the_script_runs(mine):
    assert asharena("run", "dash", "--content", mine).status == 0


def test_the_messages_are_the_real_ones(mine):
    mine.write_text(mine.read_text(encoding="utf-8").replace("damage", "damge").replace("70%", "70"), encoding="utf-8")
    assert asharena("check", mine.name).err.startswith(
        next(block for block in blocks("content.md", "text") if block.startswith("mine.yaml"))
    )


def test_every_setting_in_the_table_is_accepted():
    text = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")
    settings = re.findall(r'^\| `"?([\w.]+=[^`"]+)"?` \|', text, re.MULTILINE)
    assert len(settings) >= 4
    assert asharena("check", *(f"--set={setting}" for setting in settings)).err == ""


def test_the_python_example_finishes_a_battle():
    names = {}
    exec(blocks("command-line.md", "python")[0], names)
    assert names["events"][-1]["event"] == "end"
