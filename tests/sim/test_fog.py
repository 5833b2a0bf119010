"""A side's events give nothing away (B17). Random play checks the same of whole battles."""

import json

import pytest

from sim.fog import seen_by
from tests.sim.helpers import CERTAIN, TEST, Happenings, blue, drill, red, wall

MEND = {"target": "friend", "effects": [{"heal": 5}]}


def as_seen(side, events):
    return Happenings(seen_by(events, side))


def test_b17_of_an_unknown_mover_the_enemy_learns_only_that_a_command_point_was_spent():
    battle = drill(solids=[wall()], active=None)
    events = battle.activate("a") + battle.move((520, 480)) + battle.stance(True) + battle.end_activation()
    first, last = seen_by(events, "red")
    assert first.keys() == {"event", "seq", "tick", "seen_by", "unit", "side", "command_points"}
    assert (first["event"], first["unit"], first["command_points"]) == ("activation", None, 9)
    assert (last["event"], last["unit"]) == ("end_activation", None)


def test_b17_a_mover_is_followed_from_its_sighting_to_its_loss():
    battle = drill(solids=[wall()])
    events = as_seen("red", battle.move((500, 500), via=[(800, 500)]))
    [sighted], [lost] = events.of("sighted"), events.of("lost")
    assert events.of("move")
    assert all(sighted["seq"] < move["seq"] < lost["seq"] for move in events.of("move"))


def test_b17_tests_leave_out_the_watchers_that_the_movers_side_does_not_know():
    rules = {"reaction.counts.free": 1, "reaction.reasons": []}
    battle = drill(blue(sight={"range": 650}), red("far", (900, 1400)), rules=rules)
    events = battle.wait(TEST)
    assert as_seen("red", events).of("exposure_test").each("queue") == [["b", "far"]]
    assert as_seen("blue", events).of("exposure_test").each("queue") == [["b"]]
    assert "far" not in json.dumps(as_seen("blue", events))


def test_b17_an_order_to_a_hidden_unit_neither_names_nor_places_it():
    battle = drill(solids=[wall()], orders={"mend": MEND}, scenario={"sides.blue.orders": ["mend"]}, active=None)
    events = battle.order("mend", target="a")
    assert as_seen("blue", events).each("order", "target", "at") == [("mend", "a", [500, 500])]
    assert as_seen("red", events).each("order", "target", "at", "command_points") == [("mend", None, None, 9)]


def test_b17_a_skill_used_in_the_open_does_not_name_a_hidden_friend():
    battle = drill(
        blue(at=(800, 500), skills=["mend"]), blue("hidden"), solids=[wall()], skills={"mend": MEND | {"range": 500}}
    )
    events = battle.skill("mend", target="hidden")
    assert as_seen("blue", events).of("skill", target="hidden")
    assert "hidden" not in json.dumps(as_seen("red", events))


@pytest.mark.parametrize("word", ["throw", "skill"])
def test_b17_hurting_a_friend_gives_both_away_before_any_event_names_them(word):
    curse = {"target": "ground", "radius": 30, "range": 300, "effects": [{"damage": 50}]}
    squad = blue(pot={}, skills=["curse"]), blue("z", (500, 300), health=20)
    battle = drill(*squad, solids=[wall()], skills={"curse": curse}, rules=CERTAIN)
    events = as_seen("red", battle.throw((500, 300)) if word == "throw" else battle.skill("curse", at=(500, 300)))
    assert events[:2] == events.of("sighted")
    assert events.of("fall").each("unit", "by") == [("z", "a")]
