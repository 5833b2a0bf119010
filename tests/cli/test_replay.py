import gzip
import json

import pytest

from asharena.records import save_path
from tests.cli.helpers import DRILLS, asharena


@pytest.fixture
def recorded(tmp_path):
    file = tmp_path / "Zoë 戦" / "run.ashsave"
    result = asharena("run", "drill_open_run", "--content", DRILLS, "--json", "--record", file)
    return file, result.out


def test_a_recording_prints_the_log_of_its_run_and_verifies(recorded):
    file, log = recorded
    assert asharena("replay", file, "--json").out == log
    result = asharena("replay", file, "--verify")
    assert result.status == 0
    assert "plays out exactly as recorded: 3 commands" in result.out
    assert asharena("replay", file, "--json", "--verify").out == log


def test_a_finished_battle_verifies(tmp_path):
    short = ("--set", "scenarios.skirmish.phase_limit=3")
    log = asharena("run", "skirmish", *short, "--json", "--record", tmp_path / "all").out
    result = asharena("replay", tmp_path / "all", "--json", "--verify")
    assert (result.status, result.out) == (0, log)


def test_a_failed_verification_gives_status_1(recorded):
    file, _ = recorded
    plain = json.loads(gzip.decompress(file.read_bytes()))
    plain["content"]["weapons"]["drill_repeater"]["accuracy"] = 0.4
    file.write_text(json.dumps(plain), encoding="utf-8")
    result = asharena("replay", file, "--verify")
    assert result.status == 1
    assert "The first difference is at command 2" in result.err
    assert "chance was recorded as 0.48 and is now 0.24" in result.err


def test_a_save_is_found_by_its_name():
    log = asharena("run", "drill_loiter", "--content", DRILLS, "--json", "--record", save_path("my battle")).out
    assert asharena("replay", "my battle", "--json").out == log


@pytest.mark.parametrize("option", ["--json", "--verify"])
def test_a_file_that_is_no_recording_is_bad_input(option):
    result = asharena("replay", DRILLS, option)
    assert (result.status, result.err) == (2, f"Cannot open {DRILLS}: it is not an Asharena save or recording.\n")


def test_explain_gives_the_reviews_account(tmp_path):
    asharena("run", "drill_queue", "--content", DRILLS, "--record", tmp_path / "queue")
    result = asharena("replay", tmp_path / "queue", "--explain")
    lines = [line.strip() for line in result.out.splitlines()]
    assert result.status == 0
    assert lines[:2] == ["Phase 1: runner moves", "0.64 s  Nobody fires at runner."]
    assert "musket: Was ready, but repeater, whose weapon is ready again sooner, went first." in lines
    assert "Queue 1: repeater, free, exposure 100%, rating 0 + 0.5 + 1.67 = 2.17" in lines
    assert "Odds of repeater: 48%, from weapon’s accuracy 0.80 × reaction fire 0.60" in lines
    assert "What could runner have done about repeater?" in lines


def test_a_side_is_told_only_what_it_knew(tmp_path):
    asharena("run", "drill_behind_wall", "--content", DRILLS, "--record", tmp_path / "wall")
    for option in ("--explain", "--json"):
        assert "sentry" in asharena("replay", tmp_path / "wall", option).out
        assert "sentry" not in asharena("replay", tmp_path / "wall", option, "--side", "blue").out
    result = asharena("replay", tmp_path / "wall", "--explain", "--side", "green")
    assert result.status == 2 and "expected blue or red" in result.err


@pytest.mark.parametrize("options", [["--explain"], []])
def test_a_damaged_event_is_bad_input(recorded, options):
    file, _ = recorded
    plain = json.loads(gzip.decompress(file.read_bytes()))
    del next(event for event in plain["events"] if event["event"] == "exposure_test")["watchers"]
    file.write_text(json.dumps(plain), encoding="utf-8")
    result = asharena("replay", file, *options)
    assert result.status == 2 and "].watchers: it is missing" in result.err
