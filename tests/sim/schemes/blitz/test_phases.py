"""Phases, command points, activations and actions (B6-B8, B12)."""

import pytest

from tests.sim.helpers import CERTAIN, SURE, TEST, blue, drill, red, refused, wall

POINTS = {"sides.blue.command_points": 5, "sides.red.command_points": 7}


def test_b6_sides_alternate_and_the_opener_gets_half_its_points_rounded_up():
    battle = drill(scenario=POINTS, active=None)
    battle.pass_phases(3)
    phases = battle.log.of("phase").each("number", "side", "command_points")
    assert phases == [(1, "blue", 3), (2, "red", 7), (3, "blue", 5), (4, "red", 7)]


@pytest.mark.parametrize(("cap", "points"), [(0, 5), (1, 6), (20, 7)])
def test_b6_carry_over_caps_the_points_that_are_kept(cap, points):
    battle = drill(scenario=POINTS, rules={"turn.carry_over": cap})
    assert battle.pass_phases(2).of("phase", side="blue").each("command_points") == [points]


def test_b7_an_activation_costs_a_point_and_a_phase_ends_only_when_told():
    battle = drill(scenario=POINTS)
    battle.switch_to("a"), battle.switch_to("a"), battle.end_activation()
    assert battle.log.of("activation").each("command_points") == [2, 1, 0]
    with refused("costs 1 CP, and 0 are left"):
        battle.activate("a")
    assert battle.battle.deciding == "blue"


def test_b7_an_activation_is_movement_and_one_action_in_any_order():
    battle = drill()
    battle.move((600, 500)), battle.attack("b"), battle.move((700, 500))
    assert battle.place("a") == (700, 500)
    for word, first in (("attack", ["b"]), ("watch", ["b"]), ("reload", [])):
        with refused("already acted"):
            getattr(battle, word)(*first)


def test_b7_it_ends_with_a_facing_and_a_stance_which_are_free():
    battle = drill(blue(shield=0.5))
    assert set(battle.end_activation("west", crouched=True, shield_raised=True).each("tick")) == {0}
    unit = battle.unit("a")
    assert (unit.facing, unit.crouched, unit.shield_raised) == (270, True, True)


def test_b7_commands_are_refused_out_of_turn():
    battle = drill()
    with refused("the activation of a has not ended"):
        battle.end_phase()
    battle.end_activation()
    with refused("no unit is active"):
        battle.wait(1)
    with refused("not on the side whose phase it is"):
        battle.activate("b")


def test_b8_each_activation_in_a_phase_gives_less_and_the_last_share_repeats():
    battle = drill(blue("z", (300, 500)))
    for unit in "aazaaa":
        battle.switch_to(unit)
    battle.pass_phases(2, then="a")
    assert battle.log.of("activation").each("allowance") == [1000, 500, 250, 1000, 125, 62.5, 62.5, 1000]


CAMP = {"camps": {"well": {"at": (500, 500)}}}
ACTIONS = [
    ("attack", {"target": "b"}, 96, "attack"),
    ("throw", {"at": (700, 500)}, 60, "throw"),
    ("skill", {"skill": "pray"}, 144, "skill"),
    ("reload", {}, 300, "reloaded"),
    ("watch", {"target": "b"}, 48, "overwatch"),
    ("suppress", {"at": (500, 900)}, 48, "overwatch"),
    ("capture", {}, 96, "capture"),
]


def ready_to_act(rules, sentry=None, **keys):
    """`a` has one round fewer than a full weapon, and no time has passed."""
    actor = blue(gun={"wind_up": 1.28}, pot={"wind_up": 0.8}, skills=["pray"], **keys)
    skills = {"pray": {"wind_up": 1.92, "effects": [{"heal": 1}]}}
    rules = {"reaction.reloads": "never", "reaction.covering_fire": False, "fire.retaliation": "none", **rules}
    battle = drill(
        actor, blue("z", (2500, 500)), red(gun=sentry or {"damage": 0}), rules=rules, skills=skills, scenario=CAMP
    )
    battle.attack("b"), battle.pass_phases(2, then="a")
    return battle


@pytest.mark.parametrize("trigger", ["loiter", "pin", "grid"])
@pytest.mark.parametrize(("word", "keys", "ticks", "result"), ACTIONS)
def test_b12_a_wind_up_draws_tests_by_time_before_the_action_lands(word, keys, ticks, result, trigger):
    events = getattr(ready_to_act({"sight.trigger": trigger}), word)(**keys)
    [landing] = events.of(result, unit="a")
    assert landing["tick"] == ticks
    assert [test["tick"] for test in events.of("exposure_test") if test["seq"] < landing["seq"]] == [
        *range(48, ticks + 1, 48)
    ]


@pytest.mark.parametrize(("word", "keys", "ticks", "result"), ACTIONS)
def test_b12_unless_actions_draw_fire_they_take_no_time(word, keys, ticks, result):
    events = getattr(ready_to_act({"turn.actions_draw_fire": False}), word)(**keys)
    assert (events.of(result).each("tick"), events.of("exposure_test")) == ([0], [])


@pytest.mark.parametrize(("word", "keys", "ticks", "result"), ACTIONS)
def test_b12_an_action_does_not_land_if_the_mover_falls_in_its_wind_up(word, keys, ticks, result):
    battle = ready_to_act(CERTAIN, SURE, health=25)
    events = getattr(battle, word)(**keys)
    assert (events.of("fall").each("unit"), events.of(result, unit="a")) == (["a"], [])


def test_b12_popping_out_to_shoot_draws_a_test_during_the_wind_up():
    battle = drill(blue(at=(580, 500)), solids=[wall()])
    events = battle.move((630, 500)) + battle.attack("b") + battle.move((580, 500))
    assert [event["kind"] for event in events if event["event"] == "shot"][:2] == ["reaction", "attack"]


def test_b12_reloading_fills_the_weapon_from_the_spare_rounds():
    battle = drill(blue(gun={"magazine": 4, "ammo": 2, "attack_rounds": 4}))
    with refused("already full"):
        battle.reload()
    battle.attack("b"), battle.switch_to("a")
    with refused("the weapon is empty"):
        battle.attack("b")
    battle.reload(), battle.switch_to("a")
    assert (battle.unit("a").loaded, battle.unit("a").ammo) == (2, 0)
    with refused("no spare rounds"):
        battle.reload()


@pytest.mark.parametrize("word", ["watch", "suppress"])
def test_b12_an_order_lasts_until_the_units_next_phase(word):
    battle = drill()
    getattr(battle, word)(at=(500, 1100))
    battle.pass_phases(then="b")
    assert battle.wait(TEST).readings("a")[0]["role"].startswith(word)
    assert battle.pass_phases().of("overwatch").each("unit", "order") == [("a", None)]
    battle.pass_phases(then="b")
    assert battle.wait(TEST).readings("a")[0]["role"] == "engaged"


@pytest.mark.parametrize(
    ("keys", "words"),
    [({}, "needs either"), ({"at": (500, 2200)}, "beyond the weapon's range"), ({"at": (-1, 500)}, "off the map")],
)
def test_b12_an_order_needs_something_to_cover(keys, words):
    with refused(words):
        drill().watch(**keys)
