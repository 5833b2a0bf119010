"""What the command line hands to the game. The game's own tests open the window."""

import contextlib
from types import SimpleNamespace

import pytest

from asharena.game import launch
from asharena.game.errors import CrashError, NoDisplayError
from asharena.game.ui import window
from tests.cli.helpers import DRILLS, asharena


@pytest.fixture
def launched(monkeypatch):
    calls = []
    for name in ("title", "play", "watch"):
        monkeypatch.setattr(launch, name, lambda *arguments, name=name: calls.append((name, *arguments)))
    return calls


def test_the_bare_command_opens_the_title_with_every_scenario(launched):
    assert asharena("--content", DRILLS).status == 0
    ((name, content, source),) = launched
    assert (name, source.packs) == ("title", (DRILLS,))
    assert {"skirmish", "mirror", "drill_queue"} <= set(content.scenarios)


def test_play_hands_over_the_scenario_seed_players_and_rules(launched):
    options = ("--seed", 5, "--ai", "blue=recruit", "--ai", "red=Human", "--ruleset", "valkyria")
    assert asharena("play", "MIRROR", *options, "--set", "sight.fov=90").status == 0
    ((name, content, *battle, source),) = launched
    assert (name, battle) == ("play", ["mirror", 5, {"blue": "recruit", "red": "human"}])
    assert (content.scenarios["mirror"].ruleset, content.rulesets["valkyria"].sight.fov) == ("valkyria", 90)
    assert source.load().content == content


def test_replay_hands_over_the_recording(launched, tmp_path):
    asharena("run", "drill_loiter", "--content", DRILLS, "--record", tmp_path / "loiter")
    assert asharena("replay", tmp_path / "loiter").status == 0
    ((name, recording),) = launched
    assert (name, len(recording.commands)) == ("watch", 3)


@pytest.mark.parametrize("arguments", [[], ["play"]])
def test_without_a_display_the_commands_that_work_are_named(arguments, monkeypatch):
    monkeypatch.setattr(window, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.delenv("DISPLAY", raising=False)
    result = asharena(*arguments)
    assert result.status == 2
    assert "no display" in result.err
    assert "asharena run SCENARIO" in result.err


@pytest.mark.parametrize(("error", "status", "end"), [(NoDisplayError, 2, "KIND NAME\n"), (CrashError, 70, "Sorry.\n")])
def test_the_games_errors_become_messages(launched, monkeypatch, error, status, end):
    def fail(*_):
        raise error("Sorry.")

    monkeypatch.setattr(launch, "play", fail)
    result = asharena("play")
    assert result.status == status
    assert result.err.startswith("Sorry.\n")
    assert result.err.endswith(end)


def test_a_screenshot_must_be_a_png():
    result = asharena("play", "--screenshot", "pack.yaml")
    assert (result.status, result.err) == (2, "--screenshot pack.yaml: expected a file name that ends in .png\n")


@pytest.mark.parametrize(
    ("aim", "view"),
    [
        ([], None),
        (["--from", "[10, 20, 300]", "--towards", "5,6"], ((10, 20, 300), (5, 6))),
        (["--from", "10,20"], ((10, 20), (1024, 1024))),
    ],
)
def test_a_screenshot_can_be_aimed(monkeypatch, tmp_path, aim, view):
    views = []
    monkeypatch.setattr(launch, "screenshot", lambda *_, view: views.append(view))
    monkeypatch.setattr("asharena.cli.compiling.compiling", contextlib.nullcontext)
    assert asharena("play", "arena", "--screenshot", tmp_path / "x.png", *aim).status == 0
    assert views == [view]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--from 1,1", "--screenshot FILE.png"),
        ("--screenshot x.png --towards 1,1", "--from X,Y"),
        ("--screenshot x.png --from 1,1 --towards 9000,1", "--towards 9000,1: expected a place"),
        ("--screenshot x.png --from 1,1,nan", "expected a height"),
        ("--screenshot x.png --from 1024,1024", "the place looked at"),
    ],
)
def test_a_bad_aim_is_refused(arguments, words):
    result = asharena("play", "arena", *arguments.split())
    assert result.status == 2
    assert words in result.err
