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
