"""The designer's guide works as it is printed, and the lab's page names every measure."""

import re
import shlex

from asharena.lab.stats.blitz_measures import CROSSING
from asharena.lab.stats.measures import GROUPS, OF_BATTLE
from tests.cli.helpers import ROOT, asharena


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_guide_can_be_followed_from_start_to_end(tmp_path, monkeypatch):
    from asharena.game import launch

    opened, printed = [], []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("asharena.lab.run.executors.cores", lambda: 1)
    for window in ("play", "watch"):
        monkeypatch.setattr(launch, window, lambda *_, window=window, **__: opened.append(window))
    steps = r"(?:Save this as `([^`]+)`[^\n]*\n\n)?^```(\w+)\n(.*?)^```"
    for file, language, text in re.findall(steps, page("guide.md"), re.MULTILINE | re.DOTALL):
        if language == "yaml":
            (tmp_path / file).write_text(text, encoding="utf-8")
        elif language == "text":
            assert printed[-1].startswith(text)
        for line in text.splitlines() if language == "sh" else ():
            result = asharena(*shlex.split(line)[1:])
            assert (result.status, "warning" in result.err) == (0, False), f"{line}\n{result.out}\n{result.err}"
            printed.append(result.out)
    assert opened == ["play", "watch"]
    assert printed[-1].startswith("The expectation holds.")
    assert {file.name for file in tmp_path.iterdir()} >= {"quarrel.html", "fold.html", "sheepfold.png", "tuned.yaml"}


def test_the_page_names_every_measure():
    named = {word for code in re.findall(r"`([^`\n]+)`", page("lab.md")) for word in code.split(".")}
    assert {*OF_BATTLE, *CROSSING, *(word for words in GROUPS.values() for word in words)} <= named


def test_the_python_example_runs():
    names = {}
    exec(re.search(r"```python\n(.*?)```", page("lab.md"), re.DOTALL)[1], names)
    assert names["low"] <= names["value"] == names["found"].wins["blue"] / 8 <= names["high"]
