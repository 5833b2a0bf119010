"""Three and four sides, and teams (B6, B13, B17)."""

import copy

import pytest

from sim.battle import Battle
from sim.commands import Activate, Concede
from sim.fog import seen_by
from tests.sim.helpers import CERTAIN, SILENT, SURE, TEST, blue, drill, red, refused, soldier, wall

EAGER = {"reaction.counts.free": 0, "reaction.counts.engaged": 0}
ALLIED = {"sides.blue.team": "north", "sides.green.team": "north"}
FAR = (2900, 2900)  # out of everyone's sight


def green(name="g", at=(1100, 500), facing="west", **keys):
    return soldier(name, at, facing, **keys) | {"side": "green"}


def gold(name="y", at=(1100, 1100), facing="west", **keys):
    return soldier(name, at, facing, **keys) | {"side": "gold"}


def test_b6_the_sides_take_their_phases_in_order_and_only_the_first_opens_on_half():
    battle = drill(green(), gold(), active=None)
    battle.pass_phases(5)
    assert battle.log.of("phase").each("side", "command_points") == [
        ("blue", 10), ("red", 20), ("green", 20), ("gold", 20), ("blue", 20), ("red", 20),
    ]  # fmt: skip


def test_a_scenario_needs_two_teams():
    with pytest.raises(ValueError, match="nobody to fight"):
        drill(scenario={"sides.blue.team": "all", "sides.red.team": "all"})


@pytest.mark.parametrize(("teams", "shooters"), [({}, {"b", "g"}), (ALLIED, {"b"})])
def test_every_hostile_side_watches_the_mover_and_no_ally_does(teams, shooters):
    battle = drill(green(), rules=EAGER | {"reaction.shooters": 2}, scenario=teams)
    events = battle.wait(3 * TEST)
    assert set(events.of("shot").each("unit")) == shooters
    assert {watcher["unit"] for watcher in events.of("exposure_test")[0]["watchers"]} == shooters


def test_an_ally_can_be_neither_attacked_nor_commanded():
    battle = drill(green(), scenario=ALLIED)
    with refused("is a friend"):
        battle.attack("g")
    battle.end_activation()
    with refused("takes orders from an ally"):
        battle.activate("g")
    assert "another side" in battle.battle.why_not(Activate(unit="g"), "green")


@pytest.mark.parametrize(("teams", "known"), [({}, {"g"}), (ALLIED, {"g", "b"})])
def test_b17_allies_share_what_they_see_and_others_do_not(teams, known):
    battle = drill(blue(facing="east"), green(facing="north"), solids=[wall()], scenario=teams, active=None)
    assert "b" in battle.known("green")
    assert battle.known("blue") == known


def test_b17_a_side_learns_nothing_of_a_watcher_that_only_others_know():
    hidden = red(at=(500, 1100), gun=None)
    battle = drill(hidden, green(at=(900, 500), facing="west", gun=None), solids=[wall(at=(700, 800), width=100)])
    events = battle.wait(TEST)
    assert (battle.known("blue"), battle.known("green")) == ({"b", "g"}, {"a"})
    watchers = {
        side: {each["unit"] for event in seen_by(events, side) for each in event.get("watchers", ())}
        for side in ("blue", "green")
    }
    assert watchers == {"blue": {"b", "g"}, "green": {"g"}}


def test_b17_a_third_side_learns_of_both_parties_to_a_shot():
    battle = drill(red(gun={"aim_time": 0}), green(at=FAR), rules=EAGER)
    assert battle.known("green") == set()
    battle.wait(TEST)
    assert battle.known("green") == {"a", "b"}


def test_a_view_does_not_depend_on_a_third_side_that_it_cannot_see():
    def believed(at, facing):
        view = drill(green(at=at, facing=facing)).battle.view("red")
        assert "g" not in view.units
        return [rows.tobytes() for rows in view.board.state.rows]

    assert believed((500, 1300), "south") == believed(FAR, "north")


def test_b22_each_team_gives_its_own_aggro():
    battle = drill(green(), rules=EAGER | {"reaction.shooters": 2}, active=None)
    battle.end_phase()
    battle.aggro("a", aggro=0)
    battle.pass_phases(2, then="a")
    assert set(battle.wait(3 * TEST).of("shot").each("unit")) == {"g"}


def slayer(*others, **keys):
    return drill(blue(gun=SURE), *others, rules=SILENT | CERTAIN, **keys)


def test_b13_a_side_with_nobody_left_passes_and_the_last_team_wins():
    battle = slayer(red(health=10), green(health=10))
    battle.attack("b")
    assert not battle.battle.over
    assert battle.pass_phases().of("phase").each("side") == ["red", "green"]
    battle.pass_phases(then="a")
    (end,) = battle.attack("g").of("end")
    assert (end["winners"], end["reason"], battle.battle.winners) == (["blue"], "rout", ("blue",))


def test_b13_allies_win_together():
    battle = slayer(red(health=10), green(), scenario=ALLIED)
    (end,) = battle.attack("b").of("end")
    assert (end["winner"], end["winners"]) == ("blue", ["blue", "green"])


def test_b13_an_allys_camp_is_held_and_its_objective_wins_for_the_team():
    camps = {"home": {"at": (500, 500), "owner": "green"}, "well": {"at": (1100, 500)}}
    objectives = {"camps": camps, "sides.blue.objectives": [{"kind": "capture", "camp": "well"}]}
    battle = slayer(green(), scenario=ALLIED | objectives)
    with refused("can take"):
        battle.capture()
    battle.pass_phases(2, then="g")
    assert battle.capture().of("end").each("winners", "reason") == [(["blue", "green"], "capture")]


def test_b13_a_side_that_concedes_leaves_the_others_to_fight_on():
    battle = drill(green())
    events = battle.concede()
    assert (events.of("retreat").each("unit"), battle.battle.deciding, battle.battle.over) == (["a"], "red", False)
    assert battle.battle.apply(Concede())[-1]["winners"] == ["green"]


@pytest.mark.parametrize(("phases", "lasts"), [(1, 1), (2, 3), (3, 4)])
def test_w8_a_status_lasts_as_many_rounds_with_three_sides_as_with_two(phases, lasts):
    content = {"statuses": {"keen": {"phases": phases}}, "skills": {"focus": {"effects": [{"status": "keen"}]}}}
    battle = drill(blue(skills=["focus"]), green(), rules=SILENT, **content)
    battle.skill("focus")
    kept = 0
    while battle.unit("a").statuses:
        battle.pass_phases()
        kept += 1
    assert kept == lasts


@pytest.mark.parametrize("teams", [{}, ALLIED | {"sides.red.team": "south", "sides.gold.team": "south"}])
def test_a_battle_of_four_is_saved_and_copied_whole(teams):
    started = drill(green(), gold(at=FAR), rules=EAGER, scenario=teams, solids=[wall(at=(300, 524))])
    started.aggro("b", aggro=3)
    started.move((300, 450))
    battle = started.battle
    for twin in (Battle.from_plain(battle.content, "drill", 0, battle.to_plain()), copy.deepcopy(battle)):
        assert twin.state_hash() == battle.state_hash()
        assert [twin.view(side).units for side in twin.sides] == [battle.view(side).units for side in battle.sides]
    assert len({frozenset(battle.view(side).units) for side in battle.sides}) > 1


def test_a_third_side_is_not_told_whom_an_enemy_watches_if_it_does_not_see_them():
    battle = drill(
        green(at=(1100, 700)),
        blue(at=(300, 100)),
        red(at=(500, 700)),
        solids=[wall(at=(700, 400), width=500)],
        active=None,
    )
    battle.pass_phases(then="b")
    events = battle.watch(target="a")
    view = battle.battle.view("green")
    assert ("b" in view.units, "a" in view.units) == (True, False)
    assert [event["event"] for event in seen_by(events, "green") if "a" in event.values()] == []
    assert not view.board.units[view.board.setup.index_of["b"]].overwatch
    assert [event["target"] for event in seen_by(events, "blue") if event["event"] == "overwatch"] == ["a"]
