"""Each drill gives, through `asharena run --json`, the outcome that follows from the rules by hand."""

import pytest

from tests.cli.helpers import DRILLS, asharena


def run(drill, *options):
    result = asharena("run", drill, "--content", DRILLS, "--json", *options)
    assert result.status == 0, result.err
    assert [event["event"] for event in result.events].index("end") == len(result.events) - 1
    return result.events


def only(events, kind):
    return [event for event in events if event["event"] == kind]


def ticks(events, kind):
    return [event["tick"] for event in only(events, kind)]


def test_an_open_run_is_tested_every_interval_and_shot_at_the_first():
    events = run("drill_open_run")
    assert only(events, "phase")[0]["command_points"] == 3
    assert ticks(events, "spot_test") == list(range(0, 241, 16))
    assert ticks(events, "exposure_test") == [48, 96, 144, 192, 240]
    sentry = [test["watchers"][0] for test in only(events, "exposure_test")]
    assert [each["exposure"] for each in sentry] == [1] * 5
    assert (sentry[0]["unit"], sentry[0]["role"], sentry[0]["verdict"]) == ("sentry", "engaged", "fired")
    assert sentry[0]["anti_reaction"] == pytest.approx(2.1667, abs=1e-4)
    shot = only(events, "shot")[0]
    assert (shot["tick"], shot["unit"], shot["target"], shot["kind"]) == (48, "sentry", "runner", "reaction")


def test_behind_a_wall_the_runner_is_never_spotted():
    events = run("drill_behind_wall")
    spots = [(each["rays"], each["spotted"]) for test in only(events, "spot_test") for each in test["watchers"]]
    assert spots == [(1, False)] * 16
    assert [each["verdict"] for test in only(events, "exposure_test") for each in test["watchers"]] == ["unspotted"] * 5
    assert not only(events, "shot")


def test_loitering_draws_tests():
    assert ticks(run("drill_loiter"), "exposure_test") == [48, 96]


def test_waiting_by_the_pin_draws_none():
    events = run("drill_pin_wait")
    assert ticks(events, "spot_test") == list(range(0, 97, 16))
    assert not only(events, "exposure_test")
    assert not only(events, "shot")


def test_a_sprint_from_the_pin_is_tested_every_160_units():
    tests = only(run("drill_pin_sprint"), "exposure_test")
    assert [test["tick"] for test in tests] == [50, 100, 150]
    assert [test["position"][0] for test in tests] == pytest.approx([360, 520, 680], abs=0.01)


def test_free_watchers_wait_a_count_and_queue_by_rating():
    events = run("drill_queue")
    first, second = only(events, "exposure_test")[:2]
    assert (first["tick"], second["tick"]) == (48, 96)
    assert [(each["role"], each["verdict"]) for each in first["watchers"]] == [("free", "count")] * 3
    assert second["queue"] == ["repeater", "bow", "musket"]
    ratings = {each["unit"]: each["anti_reaction"] for each in second["watchers"]}
    assert ratings == pytest.approx({"repeater": 2.1667, "bow": 16, "musket": 42.6667}, abs=1e-4)
    assert [(shot["tick"], shot["unit"]) for shot in only(events, "shot") if shot["tick"] <= 96] == [(96, "repeater")]


def test_a_setting_lets_two_of_the_queue_fire():
    shots = only(run("drill_queue", "--set", "reaction.shooters=2"), "shot")
    assert [shot["unit"] for shot in shots if shot["tick"] == 96] == ["repeater", "bow"]


def test_another_ruleset_replaces_the_scenarios():
    assert not only(run("drill_loiter", "--ruleset", "drill_pin"), "exposure_test")


def test_each_activation_in_a_phase_has_half_the_movement():
    assert [event["allowance"] for event in only(run("drill_repeat"), "activation")] == [1200, 600, 300]
