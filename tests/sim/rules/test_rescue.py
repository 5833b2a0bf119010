"""Downed soldiers and rescue (W9)."""

import pytest

from sim.battle import Battle
from sim.fog import seen_by
from tests.sim.helpers import CERTAIN, SILENT, SURE, blue, drill, red, refused, wall


def fallen(friend=(700, 500), rescue=(), rules=SILENT, **keys):
    """Red's `b` has shot `a` down in phase 2, and blue's `c` has been activated in phase 3."""
    scenario = {"sides.blue.rescue": None if rescue is None else dict(rescue), **keys.pop("scenario", {})}
    soldiers = blue(health=5), blue("c", friend, health=keys.pop("health", 1000), gun=SURE), red(health=5, gun=SURE)
    battle = drill(*soldiers, rules=CERTAIN | {"fire.retaliation": "none"} | rules, scenario=scenario, **keys)
    battle.pass_phases(1, "b")
    battle.attack("a")
    battle.pass_phases(1, "c")
    return battle


def fate(battle):
    return battle.view.casualties["a"].fate


def test_w9_a_friend_who_reaches_a_downed_soldier_rescues_it():
    battle = fallen()
    assert battle.log.of("downed").each("unit", "until") == [("a", 5)]
    with refused("no more than 96"):
        battle.rescue()
    battle.move((596, 500))
    events = battle.rescue()
    assert events.of("wind_up").each("action", "ticks") == [("rescue", 48)]
    assert events.of("rescued").each("unit") == ["a"] and fate(battle) == "rescued" and battle.mover.acted
    assert not battle.pass_phases(6).of("perished")


@pytest.mark.parametrize(("keys", "last"), [({}, 5), ({"phases": 1}, 3)])
def test_w9_a_soldier_perishes_when_the_last_phase_for_it_ends(keys, last):
    battle = fallen((580, 500), keys)
    battle.pass_phases(last - 3, "c")
    assert battle.view.phase == last and fate(battle) == "downed"
    assert battle.pass_phases(1).of("perished").each("unit") == ["a"]
    battle.pass_phases(1, "c")
    with refused("no friend is down"):
        battle.rescue()


def test_w9_reach_and_time_are_the_sides():
    battle = fallen(rescue={"reach": 200, "time": 2})
    assert battle.rescue("a").of("wind_up").each("ticks") == [150]


def test_w9_nobody_is_rescued_through_a_wall():
    with refused("no more than 96"):
        fallen((500, 440), solids=[wall(at=(500, 470))]).rescue()


def test_w9_a_rescue_works_from_on_top_of_the_soldier():
    battle = fallen()
    battle.move((500, 500))
    assert battle.rescue().of("rescued")


def test_w9_only_a_downed_friend_can_be_named():
    with refused("not a friend who is down"):
        fallen((580, 500)).rescue("b")


def test_w9_a_rescuer_who_falls_in_the_attempt_rescues_nobody():
    battle = fallen((580, 500), {"time": 5}, rules={"reaction.covering_fire": False}, health=5)
    assert battle.rescue().of("fall").each("unit") == ["c"]
    assert not battle.log.of("rescued") and battle.log.of("perished").each("unit") == ["a", "c"]


def test_w9_the_winner_recovers_its_downed_and_the_loser_does_not():
    won, conceded = fallen(), fallen()
    assert won.attack("b").each("event")[-2:] == ["rescued", "end"]
    assert conceded.concede().each("event") == ["perished", "end"]


def test_w9_without_the_key_the_fallen_leave_no_trace_in_the_state():
    battle = fallen((580, 500), None)
    assert not battle.log.of("downed") and "casualties" not in battle.battle.to_plain()
    with refused("no friend is down"):
        battle.rescue()


def test_w9_the_count_survives_a_save():
    battle = fallen()
    before = battle.battle
    battle.battle = Battle.from_plain(before.content, "drill", before.seed, before.to_plain())
    assert battle.battle.state_hash() == before.state_hash()
    assert battle.pass_phases(3).of("perished").each("unit") == ["a"]


def test_w9_the_enemy_sees_a_rescue_but_not_a_hidden_rescuer():
    battle = fallen((580, 500), solids=[wall(at=(590, 530), width=90)])
    assert [(event["event"], event["unit"]) for event in seen_by(battle.rescue(), "red")] == [("rescued", "a")]


def test_b13_a_fallen_unit_speaks_only_its_last_words():
    lines = [{"speaker": "a", "text": "Ow"}, {"speaker": "c", "text": "Oh"}]
    triggers = [{"when": {"death": "a"}, "say": lines}, {"when": {"phase": 3}, "say": lines}]
    assert fallen(scenario={"triggers": triggers}).log.of("say").each("text") == ["Ow", "Oh", "Oh"]
