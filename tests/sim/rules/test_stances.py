"""Lying down and crawling (B44)."""

import pytest

from sim.battle import Battle
from tests.sim.helpers import CERTAIN, SILENT, TEST, blue, drill, red, refused, wall

PRONE = {"turn.prone": True}
MEADOW = {"maps.field.grass": [{"at": (512, 416), "size": (640, 448)}]}  # its northern edge is at 640


def seen_points(watcher):
    battle = drill(blue(at=(500, 490), prone=True), watcher, rules=PRONE | SILENT, patch=MEADOW)
    return battle.wait(TEST).readings()[0]["mask"].bit_count()


def test_e4_grass_hides_a_prone_soldier_from_a_crouched_watcher_400_away_but_not_from_a_standing_one_at_40():
    assert seen_points(red(at=(500, 890), crouched=True)) == 0
    assert seen_points(red(at=(500, 530))) == 32


def test_b44_grass_hides_only_the_lower_part_of_a_standing_soldier():
    battle = drill(blue(at=(500, 490)), rules=SILENT, patch=MEADOW)
    assert 14 <= battle.wait(TEST).readings()[0]["mask"].bit_count() <= 20


def test_b44_lying_down_takes_the_stance_time_for_which_the_mover_is_still_upright():
    events = drill(rules=PRONE | SILENT).stance(prone=True)
    assert [event.get("prone") for event in events.of("exposure_test") + events.of("stance")] == [None, True]
    assert (events.of("wind_up")[0]["ticks"], events.of("stance")[0]["crouched"]) == (48, True)


def test_b44_a_crawl_goes_at_30_and_costs_3():
    battle = drill(blue(prone=True), rules=PRONE | SILENT)
    moves = battle.move((590, 500), gait="sprint").of("move")
    assert (set(moves.each("gait")), sum(moves.each("ticks"))) == ({"crawl"}, 225)
    assert battle.mover.remaining == pytest.approx(730, abs=0.01)


def test_b44_a_prone_body_is_18_tall_and_its_eye_is_lower_still():
    battle = drill(blue(prone=True), rules=PRONE | SILENT, solids=[wall(20)])
    assert (battle.known("blue"), battle.known("red")) == (set(), set())
    battle.stance(crouched=True)
    assert (battle.known("blue"), battle.known("red")) == ({"b"}, {"a"})


@pytest.mark.parametrize(
    ("keys", "after"),
    [({"prone": False}, (False, False)), ({"crouched": True}, (True, False)), ({"crouched": False}, (False, False)),
     ({"shield_raised": False}, (True, True)), ({"prone": True, "crouched": False}, (True, True))],
)  # fmt: skip
@pytest.mark.parametrize("word", ["stance", "end_activation"])
def test_b44_how_a_prone_soldier_gets_up(word, keys, after):
    battle = drill(blue(prone=True), rules=PRONE | SILENT)
    getattr(battle, word)(**keys)
    assert (battle.unit("a").crouched, battle.unit("a").prone) == after


def test_b44_what_cannot_be_done_lying_down():
    battle = drill(blue(prone=True, blade={}, pot={}, shield=0.5), red(at=(500, 600)), rules=PRONE | SILENT)
    for command, keys in (
        ("attack", {"target": "b", "style": "shoot"}),
        ("attack", {"target": "b", "style": "regular"}),
        ("throw", {"at": (500, 900)}),
        ("watch", {"target": "b"}),
        ("stance", {"shield_raised": True}),
    ):
        with refused("lying down"):
            getattr(battle, command)(**keys)
    assert battle.view.attacks() == []


def test_b44_nobody_lies_down_unless_the_ruleset_allows_it():
    battle = drill(blue(prone=True))
    assert (battle.unit("a").crouched, battle.unit("a").prone) == (True, False)
    with refused("do not let"):
        battle.end_activation(prone=True)


@pytest.mark.parametrize("suits", [False, True])
def test_b44_a_prone_watcher_reacts_and_answers_only_with_a_weapon_that_suits(suits):
    battle = drill(red(prone=True, gun={"prone": suits}), rules=PRONE | CERTAIN)
    verdict = battle.wait(2 * TEST).readings().each("verdict", "detail")[-1]
    assert verdict == (("fired", None) if suits else ("out_of_range", "prone"))
    assert bool(battle.attack("b").of("shot", kind="retaliation")) == suits


def test_b44_a_prone_soldier_has_no_zone_of_control_until_it_rises():
    battle = drill(red(at=(500, 800), prone=True, gun=None, blade={}), rules=PRONE)
    assert battle.move((500, 750)).of("shot") == []
    assert battle.place("a") == (500, 750)
    battle.pass_phases(then="b")
    battle.stance(prone=False)
    assert battle.unit("b").zone == 144


def test_b44_one_who_is_engaged_cannot_lie_down():
    battle = drill(blue(blade={}), red(at=(500, 580), blade={}), rules=PRONE | SILENT)
    battle.attack("b", style="regular")
    with refused("engaged"):
        battle.stance(prone=True)


def test_b44_a_saved_battle_keeps_a_prone_soldier_and_refuses_one_that_is_not_crouched():
    battle = drill(blue(prone=True, blade={}), rules=PRONE).battle
    plain = battle.to_plain()
    loaded = Battle.from_plain(battle.content, "drill", 0, plain).view("blue").units["a"]
    assert (loaded.prone, loaded.zone) == (True, 0)
    del plain["units"][0]["crouched"]
    with pytest.raises(ValueError, match=r"units\[0\].prone"):
        Battle.from_plain(battle.content, "drill", 0, plain)


def test_b44_an_enemy_learns_nothing_of_a_soldier_who_lies_down_unseen():
    battle = drill(blue(crouched=True), rules=PRONE, solids=[wall()])
    events = battle.stance(prone=True) + battle.move((520, 480))
    assert not [event for event in events if "red" in event["seen_by"]]
    assert "a" not in battle.battle.view("red").units
