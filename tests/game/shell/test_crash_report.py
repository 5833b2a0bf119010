"""An unexpected error loses nothing."""

import pytest

from asharena.game.shell.crash_report import write_crash_report
from asharena.paths import logs_folder, saves_folder
from asharena.records import first_difference, list_saves, read_record
from sim.rules import referee
from tests.cli.helpers import ROOT
from tests.game.yard import yard


def test_the_battle_is_saved_as_it_was_before_the_command_that_failed(player, content, monkeypatch):
    player.start(yard(content))
    player.activate("ada")
    before, apply = player.match.recording.battle.state_hash(), referee.apply

    def fail_halfway(board, side, command):
        apply(board, side, command)
        if command.word == "step":
            raise ZeroDivisionError("out of the blue")

    monkeypatch.setattr(referee, "apply", fail_halfway)
    with pytest.raises(ZeroDivisionError) as failure:
        player.hold("w", 1)
    player.inputs.blur()
    message = write_crash_report(player.app, failure.value)
    (save,), (log,) = list_saves(saves_folder()), logs_folder().iterdir()
    assert str(save.path) in message and str(log) in message
    assert "in fail_halfway" in log.read_text(encoding="utf-8")
    assert str(ROOT) not in log.read_text(encoding="utf-8") and str(saves_folder()) not in log.read_text("utf-8")
    assert first_difference(read_record(save.path)) is None
    player.app.open_title()
    player.choose("Continue")
    assert player.match.recording.battle.state_hash() == before


def test_it_is_said_when_neither_can_be_written(player, content):
    player.start(yard(content))
    for folder in (saves_folder(), logs_folder()):
        folder.write_text("a file is in the way")
    message = write_crash_report(player.app, ValueError("oh"))
    assert "could not be saved" in message and "could not be written" in message
