import re

import pytest

from tests.cli.helpers import DRILLS, asharena, asharena_process

SHORT = ("run", "skirmish", "--set", "scenarios.skirmish.phase_limit=3")
DUEL = """\
weapons:
  doom: {damage: 500, accuracy: 1}
classes:
  duellist: {weapon: doom, aggro: 0}
scenarios:
  bout:
    extends: drill_open_run
    name: "[bold]Duel[/]\\e[2J"
    sides:
      blue: {units: [{id: 戦士, class: duellist, at: [440, 900]}]}
    script:
      - activate: 戦士
"""


@pytest.fixture(scope="module", autouse=True)
def _compiled():
    """So that no test finds the compiler's progress among its messages."""
    asharena("run")


def test_the_computer_plays_both_sides_to_the_end():
    result = asharena("run", "--json")
    assert result.status == 0
    events = result.events
    assert [event["seq"] for event in events] == list(range(events[0]["seq"], events[0]["seq"] + len(events)))
    assert all("tick" in event for event in events)
    assert {event["side"] for event in events if event["event"] == "activation"} == {"blue", "red"}
    assert [event for event in events if event["event"] == "end"] == events[-1:]


def test_a_seed_gives_one_state_hash_in_every_process():
    here = asharena(*SHORT, "--json", "--seed", 7)
    for hash_seed in "12":
        assert asharena_process(*SHORT, "--json", "--seed", 7, PYTHONHASHSEED=hash_seed).out == here.out
    assert asharena(*SHORT, "--json", "--seed", 8).events[-1]["state_hash"] != here.events[-1]["state_hash"]


def test_the_largest_seed_is_usable():
    assert asharena(*SHORT, "--seed", 2**63 - 1).status == 0


def test_each_side_can_be_given_its_level():
    result = asharena(*SHORT, "--ai", "RED=Random")
    assert "blue (veteran) against red (random)" in result.out
    assert result.out.splitlines()[-1] != asharena(*SHORT).out.splitlines()[-1]


def test_the_summary_tallies_the_events_and_shows_names_as_text(pack):
    duel = pack(DUEL + "      - attack: sentry\n      - end_activation\n")
    result = asharena("run", "bout", "--content", DRILLS, "--content", duel, "--set", "fire.max_chance=1")
    lines = result.out.splitlines()
    assert (result.status, result.err) == (0, "The battle ended with 1 command of its script left.\n")
    assert lines[0] == r"[bold]Duel[/]\x1b[2J: a script, ruleset standard, seed 0"
    assert re.fullmatch(r"blue wins \(.+\) after 1 phase and 1 activation\.", lines[1])
    assert lines[4].split()[:8] == ["blue", "戦士", "duellist", "100/100", "1", "1", "0", "1"]
    assert lines[4].split()[-1] == "1"
    assert lines[5].split() == ["red", "sentry", "drill_soldier", "fallen", "0", "0", "0", "0", "0", "0"]


def test_a_forbidden_command_stops_the_script_with_its_line_and_the_reason(pack, tmp_path):
    duel = pack(DUEL + "      - end_activation\n      - activate: sentry\n      - end_phase\n")
    result = asharena("run", "bout", "--content", DRILLS, "--content", duel, "--json", "--record", tmp_path / "duel")
    assert result.status == 2
    assert re.fullmatch(
        rf"{re.escape(str(duel))}:14:9: scenarios.bout.script\[2\]: cannot `activate`: .+\n", result.err
    )
    assert [event["event"] for event in result.events].count("phase") == 1
    assert result.events[-1]["event"] == "end"
    assert asharena("replay", tmp_path / "duel", "--json").out == result.out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["skirmsh"], "there is no scenario 'skirmsh'; did you mean 'skirmish'?"),
        (["mine.yaml"], "--content mine.yaml"),
        (["--ruleset", "valkyrie"], "did you mean 'valkyria'?"),
        (["--content", "nowhere"], "nowhere: no such file or folder"),
        (["--set", "sight.fov=wide"], "--set sight.fov=wide: "),
        (["--ai", "red"], "expected SIDE=LEVEL"),
        (["--ai", "rde=random"], "did you mean 'red'?"),
        (["--ai", "red=vetran"], "did you mean 'veteran'?"),
        (["--ai", "red=human"], "a human needs a window"),
        (["--seed", "-1"], "--seed"),
        (["--jsno"], "--json"),
    ],
)
def test_bad_input_gives_status_2_and_no_result(arguments, words):
    result = asharena("run", *arguments)
    assert (result.status, result.out) == (2, "")
    assert words in result.err


def test_a_recording_never_overwrites_the_pack(pack):
    mine = pack("# mine")
    result = asharena("run", "--content", mine, "--record", mine)
    assert (result.status, mine.read_text(encoding="utf-8")) == (2, "# mine")


def test_a_recording_that_cannot_be_written_is_reported(tmp_path):
    result = asharena("run", "drill_loiter", "--content", DRILLS, "--record", tmp_path)
    assert (result.status, result.err) == (2, f"--record {tmp_path}: this is a folder\n")


@pytest.mark.parametrize("name", ["weapons.yaml", "notes.txt", "notes"])
def test_a_recording_replaces_only_another(name, tmp_path):
    (file := tmp_path / name).write_text("weapons: {}")
    result = asharena(*SHORT, "--record", file)
    assert (result.status, result.out, file.read_text()) == (2, "", "weapons: {}")
    assert [asharena(*SHORT, "--record", tmp_path / "own").status for _ in range(2)] == [0, 0]
