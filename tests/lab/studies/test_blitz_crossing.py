import json
import math

import pytest

from tests.cli.helpers import DRILLS, asharena
from tests.lab.helpers import YARD, in_yard

# One watcher who fires at every test: 10 damage, at 0.8 × 0.6 a round.
RANGE = """
weapons:
  dart: {damage: 10, accuracy: 0.8, magazine: 99, rate: 9, range: {effective: 1500, max: 1500}}
classes:
  target: {health: 1000, weapon: dart}
drills:
  range:
    watchers: [{id: sentry, class: target, at: [600, 1200], facing: south}]
    mover: {id: runner, class: target, at: [300, 600], to: [900, 600]}
"""


def results_of(*arguments):
    result = asharena("probe", *arguments, "--workers", 1, "--json")
    assert result.status == 0, result.err
    found = json.loads(result.out)
    return found, {(each["ruleset"], each["gait"]): each for each in found["results"]}


def test_tests_shots_and_damage_are_those_worked_out_by_hand(pack):
    _, results = results_of("range", "--content", pack(RANGE), "--ruleset", "standard", "--crossings", 150)
    assert [gait for _, gait in results] == ["walk", "run", "sprint", "crouch"]
    for gait, speed, hit in (("walk", 60, 1), ("run", 150, 1), ("sprint", 240, 0.75)):
        found, tests = results["standard", gait], int(600 / speed / 0.64)
        assert (found["tests"]["value"], found["shots"]["value"], found["arrived"]["value"]) == (tests, tests, 1)
        spread = 10 * math.sqrt(tests * 0.25 / 150)
        assert found["damage"]["value"] == pytest.approx(tests * 10 * 0.8 * 0.6 * hit, abs=3 * spread)


def test_a_mover_that_dies_has_not_arrived(pack):
    deadly = ("--set", "classes.target.health=1", "--ruleset", "standard", "--crossings", 20)
    walk = results_of("range", "--content", pack(RANGE), *deadly)[1]["standard", "walk"]
    assert (walk["deaths"]["value"], walk["arrived"]["value"], walk["damage"]["value"]) == (1, 0, 1)


def test_a_script_gives_the_crossing_and_every_ruleset_is_tried():
    found, results = results_of("drill_open_run", "--content", DRILLS, "--crossings", 2)
    assert found["route"] == [[200, 500], [680, 500]]
    assert {ruleset for ruleset, _ in results} >= {"standard", "valkyria", "realistic", "drill_pin"}
    assert results["standard", "run"]["tests"]["value"] == 5


def test_with_no_script_it_finds_ground_that_the_enemy_watches(tmp_path):
    options = ("--ruleset", "valkyria", "--crossings", 5, "--report", tmp_path / "page.html")
    found, results = results_of("skirmish", "--unit", "ALDOUS", *options)
    assert (found["unit"], ("valkyria", "shield") in results) == ("aldous", True)
    assert results["valkyria", "walk"]["shots"]["value"] > 2


def test_either_side_can_cross_between_given_places():
    ends = ("--unit", "zoe", "--from", "100,280", "--to", "[650, 280]")
    found, results = results_of("yard", "--content", YARD, *ends, "--crossings", 3, "--ruleset", "standard")
    assert found["route"] == [[100, 280], [650, 280]]
    assert results["standard", "run"]["shots"]["value"] > 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--to", "400,330"], "the crossing ends in a solid"),
        (["--from", "440,200", "--to", "9"], "expected a place"),
        (["--from", "440,200", "--to", "99,99"], "starts on top of"),
        (["--from", "1,1"], "needs --to"),
        (["--unit", "anne"], "did you mean 'ann'?"),
        (["--ruleset", "nothing"], "there is no ruleset"),
    ],
)
def test_a_crossing_that_cannot_be_made_is_refused(arguments, message):
    result = in_yard("probe", *arguments)
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_a_mover_that_cannot_move_is_refused():
    result = asharena("probe", "mirror", "--set", "classes.knight.movement=0", "--crossings", 2, "--workers", 1)
    assert result.status == 2 and "no movement left" in result.err


def test_a_large_difference_in_few_crossings_is_not_called_the_same():
    result = asharena("probe", "in_the_open", "--ruleset", "standard", "--crossings", 3, "--workers", 1)
    assert "less, which may be luck" in result.out.split("\n\n")[0].replace("\n", " ")
