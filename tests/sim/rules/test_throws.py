"""Thrown weapons, blasts and smoke (B39)."""

import pytest

from tests.sim.helpers import CERTAIN, SILENT, TEST, blue, drill, red, refused, wall

QUIET = CERTAIN | SILENT
SMOKE = {"damage": 0, "smoke": 2, "blast": 100}


def thrower(*others, solids=(), rules=QUIET, **pot):
    return drill(blue(pot=pot), *others, solids=solids, rules=rules)


def hurt(events):
    return events.of("shot", weapon="thrown").each("target", "damage")


def test_b39_a_throw_follows_its_previewed_arc_at_its_previewed_odds():
    battle = thrower(accuracy=0.7)
    preview = battle.view.throw((500, 1050))
    events = battle.throw((500, 1050))
    assert events.of("throw").each("path") == [[list(point) for point in preview.path]]
    assert max(z for *_, z in preview.path) == pytest.approx(0.3 * 550 + 34, abs=3)
    assert (preview.lands[:2], preview.odds) == ((500, 1050), {"b": (0.7, 30)})
    assert events.of("shot").each("target", "chance") == [("b", 0.7)]


@pytest.mark.parametrize(
    ("obstacle", "arrives"),
    [({"height": 120}, True), ({"height": 400}, False), ({"height": 400, "shape": "foliage"}, True)],
)
def test_b39_it_clears_low_walls_and_foliage_and_stops_at_high_ones(obstacle, arrives):
    assert hurt(thrower(solids=[wall(at=(500, 800), **obstacle)]).throw((500, 1100))) == [("b", 30)] * arrives


@pytest.mark.parametrize(("x", "caught"), [(580, ["b", "z"]), (581, ["z"])])
def test_b39_a_blast_hurts_every_body_that_it_touches_friends_too(x, caught):
    assert sorted(hurt(thrower(blue("z", (640, 1100))).throw((x, 1100)))) == [(unit, 30) for unit in caught]


def test_b39_a_wall_shelters_from_a_blast():
    assert hurt(thrower(solids=[wall(at=(500, 1076), height=80)], arc=1).throw((500, 1050))) == []


def test_b39_a_thrower_may_fall_to_its_own_blast_and_draw_the_battle():
    battle = drill(blue(pot={}, health=30), red(at=(500, 560), health=30), rules=QUIET | {"melee.backstab_accuracy": 1})
    assert battle.throw((500, 530)).of("end").each("winner") == [None]


@pytest.mark.parametrize(("breaks", "breakable"), [(True, True), (True, False), (False, True)])
def test_b39_a_blast_destroys_cover_that_is_marked_breakable(breaks, breakable):
    battle = thrower(solids=[wall(at=(500, 800), breakable=breakable)], breaks_cover=breaks)
    gone = breaks and breakable
    assert battle.throw((500, 760)).of("broken").each("solids") == [[0]] * gone
    assert battle.known() == ({"b"} if gone else set())
    battle.step("north", ticks=200)
    assert battle.place("a") == (500, 900 if gone else 780)


def test_b39_smoke_stops_sight_both_ways_for_its_phases():
    battle = thrower(rules={}, **SMOKE)
    assert hurt(battle.throw((500, 800))) == []
    assert battle.wait(2 * TEST).verdicts() == ["unspotted"] * 2
    battle.pass_phases()
    assert battle.known("blue") == battle.known("red") == set()
    assert battle.pass_phases().of("smoke_cleared")
    assert (battle.known("blue"), battle.known("red")) == ({"b"}, {"a"})


def test_b39_throws_are_limited_by_range_and_number():
    battle = thrower(ammo=1)
    with refused("701 away"):
        battle.throw((500, 1201))
    battle.throw((500, 800)), battle.switch_to("a")
    with refused("nothing left to throw"):
        battle.throw((500, 800))
