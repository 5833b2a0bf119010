import gzip
import json
import shutil

import pytest

import asharena
from asharena import paths
from asharena.packs import load_content
from asharena.records import RecordError, Recording, first_difference, read_record
from sim.ai import make_player
from sim.commands import Activate, EndActivation, IllegalCommand


def test_a_save_resumes_with_everything_that_it_had(recording, saved):
    loaded = Recording.load(saved)
    assert loaded.battle.state_hash() == recording.battle.state_hash()
    assert (loaded.commands, loaded.events) == (recording.commands, recording.events)
    assert (loaded.content, loaded.players) == (recording.content, {"blue": "human", "red": "recruit"})
    assert list(loaded.events_of(-1)) == list(recording.events_of(9))
    assert [snapshot.commands for snapshot in read_record(saved).snapshots] == [0, 5, 8]


def test_saving_and_loading_at_any_command_changes_nothing(recording, tmp_path):
    resumed = Recording.start(recording.content, "drill_open_run", seed=3)
    for command in recording.commands:
        resumed.save(tmp_path / "step")
        resumed = Recording.load(tmp_path / "step")
        resumed.apply(command)
    assert (resumed.battle.state_hash(), resumed.events) == (recording.battle.state_hash(), recording.events)


def test_the_computer_plays_on_from_a_save_as_it_would_have(tmp_path):
    def play(reload_every):
        content = load_content(settings=["scenarios.skirmish.phase_limit=4"], scenario="skirmish")
        recording = Recording.start(content, "skirmish", seed=2)
        player = make_player(content, "veteran", 2)
        while not recording.battle.over:
            recording.apply(player.decide(recording.battle.view(recording.battle.deciding)))
            if len(recording.commands) % reload_every == 0:
                recording.save(tmp_path / "step")
                recording = Recording.load(tmp_path / "step")
                player = make_player(recording.content, "veteran", 2)
        return recording.battle.state_hash()

    assert play(reload_every=7) == play(reload_every=10**6)


def test_an_illegal_command_leaves_no_trace(recording):
    before = recording.to_record()
    with pytest.raises(IllegalCommand):
        recording.apply(Activate(unit="runner"))
    assert recording.to_record() == before


@pytest.mark.parametrize("count", range(11))
def test_rewinding_gives_the_battle_that_playing_to_there_gives(saved, count):
    rewound = Recording.load(saved)
    fresh = Recording.start(rewound.content, "drill_open_run", 3, rewound.players)
    for command in rewound.commands[:count]:
        fresh.apply(command)
    rewound.rewind(count)
    assert (rewound.battle.state_hash(), rewound.events) == (fresh.battle.state_hash(), fresh.events)
    assert rewound.commands == fresh.commands


def test_a_battle_that_took_another_turn_after_a_rewind_verifies(recording):
    recording.rewind(5)
    for command in (Activate(unit="sentry"), EndActivation(), Activate(unit="sentry")):
        recording.apply(command)
    record = recording.to_record()
    assert [snapshot.commands for snapshot in record.snapshots] == [0, 5, 7]
    assert first_difference(record) is None


def test_a_rewind_that_the_rules_now_forbid_changes_nothing(edited):
    loaded = Recording.load(edited(lambda plain: plain["commands"].__setitem__(1, {"activate": "sentry"})))
    before = loaded.to_record()
    with pytest.raises(RecordError, match="Cannot go back"):
        loaded.rewind(3)
    with pytest.raises(ValueError, match="command 11 of 10"):
        loaded.rewind(11)
    assert loaded.to_record() == before


def test_a_rebalance_breaks_no_recording(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "CONTENT", shutil.copytree(paths.CONTENT, tmp_path / "content"))
    recording = Recording.start(load_content(), "skirmish")
    recording.apply(Activate(unit=recording.battle.scenario.sides["blue"].units[0].id))
    recording.save(tmp_path / "old")
    shutil.rmtree(paths.CONTENT)
    loaded = Recording.load(tmp_path / "old")
    assert (loaded.events, loaded.content.weapons) == (recording.events, recording.content.weapons)
    assert list(loaded.content.scenarios) == ["skirmish"]
    assert first_difference(loaded.to_record()) is None


def test_a_recording_opens_whole_though_it_no_longer_plays_out_the_same(recording, edited):
    file = edited(lambda plain: plain["content"]["rulesets"]["standard"]["sight"].update(exposure_interval=0.3))
    loaded = Recording.load(file)
    assert (loaded.events, loaded.battle.state_hash()) == (recording.events, recording.battle.state_hash())
    assert first_difference(read_record(file)) is not None


def test_sorting_a_saves_keys_does_not_change_which_side_opens(tmp_path):
    flip = ["scenarios.skirmish.sides={red: {}, blue: {}}"]
    Recording.start(load_content(settings=flip, scenario="skirmish"), "skirmish").save(file := tmp_path / "red first")
    file.write_text(json.dumps(json.loads(gzip.decompress(file.read_bytes())), sort_keys=True), encoding="utf-8")
    assert list(Recording.load(file).battle.sides) == ["red", "blue"]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        *(({"seed": seed}, "expected a seed") for seed in (-1, 2**63, 1.5, "7")),
        ({"players": {"Red": "veteran"}}, "found 'Red'"),
        ({"players": {"red": "vetran"}}, "'vetran'"),
    ],
)
def test_what_could_not_be_saved_and_opened_is_refused_at_the_start(recording, keys, words):
    with pytest.raises(asharena.SetupError, match=words):
        Recording.start(recording.content, "drill_open_run", **keys)


def test_a_script_that_misnames_something_is_told_what_there_is(recording):
    with pytest.raises(asharena.SetupError, match="there are blue and red"):
        recording.battle.view("green")
    with pytest.raises(asharena.SetupError, match="no AI level `vetran`"):
        make_player(recording.content, "vetran", 0)
    with pytest.raises(TypeError, match="read_command"):
        recording.apply("end_phase")
