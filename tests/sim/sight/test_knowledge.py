"""Which enemies a side knows (B17)."""

import pytest

from tests.sim.helpers import SILENT, TEST, blue, drill, red, refused, wall


@pytest.mark.parametrize(
    ("keys", "known"),
    [
        ({}, {"a"}),
        ({"solids": [wall(67.5)]}, {"a"}),
        ({"solids": [wall()]}, set()),
        ({"rules": {"sight.range": 599}}, set()),
        ({"scenario": {"sides.red.units.0.facing": "east"}}, set()),
    ],
)
def test_b17_a_side_knows_an_enemy_with_any_point_clear_in_range_and_in_view(keys, known):
    assert drill(active=None, **keys).known("red") == known


def test_b17_what_one_unit_sees_its_whole_side_knows():
    assert drill(blue("z", (900, 500)), solids=[wall()]).known() == {"b"}


def test_b17_the_mover_sees_all_round_until_its_activation_ends():
    battle = drill(blue(facing="south"), active=None)
    assert battle.known() == set()
    assert battle.activate("a").of("sighted").each("unit", "seen_by") == [("b", ["blue"])]
    assert battle.end_activation().of("lost").each("unit") == ["b"]


def test_b17_a_side_remembers_where_it_last_saw_an_enemy():
    battle = drill(blue(facing="south"))
    battle.pass_phases(then="b"), battle.move((900, 1100))
    memory = battle.battle.view("blue").units["b"]
    assert (memory.presence, memory.position) == ("remembered", (500, 1100, 0))


def test_b17_an_attacker_is_known_for_the_rest_of_the_phase():
    battle = drill(blue(at=(700, 500)), solids=[wall()])
    battle.attack("b"), battle.move((500, 500)), battle.end_activation()
    assert battle.known("red") == {"a"}
    battle.end_phase()
    assert battle.known("red") == set()


def test_b17_a_watcher_that_fires_from_beyond_sight_gives_itself_away():
    battle = drill(blue(sight={"range": 300}))
    assert battle.known() == set()
    assert [event["event"] for event in battle.wait(TEST)][-3:] == ["sighted", "exposure_test", "shot"]
    assert battle.known() == {"b"}


@pytest.mark.parametrize("halts", [True, False])
def test_b17_a_click_move_halts_when_a_new_enemy_comes_into_view(halts):
    battle = drill(solids=[wall()], rules=SILENT)
    events = battle.move((900, 500), halts=halts)
    assert events.of("halt").each("reason", "tick") == ([("sighting", 64)] if halts else [])
    if halts:
        battle.proceed()
    assert (battle.place("a"), battle.known()) == ((900, 500), {"b"})


def test_b17_looking_finds_an_enemy_between_two_spot_tests():
    battle = drill(solids=[wall()], rules={"sight.spot_interval": 10})
    battle.move((700, 500))
    assert battle.known() == set()
    assert battle.look().of("sighted", unit="b")


@pytest.mark.parametrize("word", ["attack", "lock_on", "watch"])
def test_b17_an_unknown_enemy_cannot_be_targeted(word):
    with refused("b is not in sight"):
        getattr(drill(solids=[wall()]), word)("b")


@pytest.mark.parametrize(("blade", "reason"), [(None, "blocked"), ({}, "zone")])
def test_b17_an_enemy_that_stops_the_mover_in_smoke_becomes_known(blade, reason):
    field = drill(blue(pot={"damage": 0, "smoke": 2, "blast": 400}), red(gun=None, blade=blade))
    field.throw((500, 1000))
    assert field.known() == set()
    assert field.move((500, 1300)).of("halt").each("reason") == [reason]
    assert field.known() == {"b"}
