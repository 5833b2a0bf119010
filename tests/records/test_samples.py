"""A file of each format version is kept as it was written, and must open for ever."""

from pathlib import Path

import pytest

from asharena.records import Recording, read_record, storage
from sim.ai import make_player


@pytest.mark.parametrize("version", range(1, storage.VERSION + 1))
def test_a_save_of_every_version_opens_and_plays_on_to_the_end(version):
    file = Path(__file__).parents[1] / "data" / f"version-{version}.ashsave"
    log = read_record(file).log()
    assert [event["tick"] for event in log if event["event"] == "exposure_test"] == [48, 96, 144, 192, 240]
    recording = Recording.load(file)
    assert recording.battle.state_hash() == log[-1]["state_hash"]
    player = make_player(recording.content, "veteran", 0)
    while not recording.battle.over:
        recording.apply(player.decide(recording.battle.view(recording.battle.deciding)))
    assert recording.events[-1]["event"] == "end"


def test_a_save_in_the_middle_of_an_exchange_opens_at_its_question():
    recording = Recording.load(Path(__file__).parents[1] / "data" / "mid-exchange-1.ashsave")
    prompt = recording.battle.view(recording.battle.deciding).prompt
    assert prompt.kind == "defence"
    assert "blow" in [event["event"] for event in recording.apply(prompt.advice().command)]
