"""Team attacks, tiring and evasion (B49, B50). `a` attacks `b`; its friends stand in a row to its east."""

import itertools
import math

import pytest

from sim.commands import Attack
from sim.forecast import forecast
from tests.sim.helpers import CERTAIN, SILENT, SURE, blue, drill, red, wall

TOGETHER = SILENT | {"fire.support.shooters": 2, "reaction.covering_fire": False}
ALWAYS = TOGETHER | CERTAIN | {"fire.support.accuracy": 1}


def friend(name, east=64, **keys):
    return blue(name, (500 + east, 500), **keys)


def option(battle, aim="body"):
    return next(each for each in battle.view.attacks("b") if each.aim == aim)


def bursts(events):
    return list(dict.fromkeys(events.of("shot").each("unit", "kind")))


def test_the_two_most_harmful_friends_join_in_before_the_answer():
    friends = [
        friend(name, east, gun={"damage": damage})
        for name, east, damage in (("x", 64, 5), ("y", 128, 20), ("z", 192, 9))
    ]
    battle = drill(*friends, rules=TOGETHER)
    shown = option(battle).support
    assert [(each.unit, each.rounds, each.damage) for each in shown] == [("y", 1, 20), ("z", 1, 9)]
    events = battle.attack("b")
    assert bursts(events) == [("a", "attack"), ("y", "support"), ("z", "support"), ("b", "retaliation")]
    assert events.of("shot", kind="support").each("chance") == [each.chance for each in shown] == [0.8 * 0.6] * 2
    assert battle.unit("y").loaded == 9


def test_by_default_nobody_joins_in():
    assert option(drill(friend("x"), rules=SILENT)).support == ()


@pytest.mark.parametrize(
    ("other", "keys"),
    [
        (friend("x", 193), {}),
        (friend("x", gun=None, blade={}), {}),
        (friend("x", gun={"range": {"effective": 500, "max": 500}}), {}),
        (friend("x", gun={"damage": 0}), {}),
        (friend("x", 150), {"solids": [wall(at=(650, 524), width=100)]}),
        (friend("x", sight={"range": 500}), {}),
    ],
    ids=["too far", "no gun", "out of range", "harmless", "behind a wall", "short-sighted"],
)
def test_a_friend_that_cannot_help_does_not_join_in(other, keys):
    assert bursts(drill(other, rules=TOGETHER, **keys).attack("b")) == [("a", "attack"), ("b", "retaliation")]


def test_a_friend_that_is_empty_holds_fire_or_watches_is_not_free():
    battle = drill(friend("x", gun={"magazine": 1}), friend("y", 128), friend("z", 192), rules=TOGETHER, active="z")
    battle.watch("b")
    battle.end_activation()
    battle.hold_fire("y")
    battle.activate("x")
    battle.attack("b")
    battle.switch_to("a")
    assert option(battle).support == ()


def test_a_friend_joins_in_once_a_phase():
    battle = drill(friend("x"), rules=TOGETHER)
    joined = [("x", "support") in bursts(battle.attack("b"))]
    battle.switch_to("a")
    joined.append(("x", "support") in bursts(battle.attack("b")))
    battle.pass_phases(2, then="a")
    assert [*joined, ("x", "support") in bursts(battle.attack("b"))] == [True, False, True]


def test_an_ally_joins_in_and_an_enemy_of_both_does_not():
    others = [friend("x") | {"side": "green"}, friend("y", 128) | {"side": "grey"}]
    battle = drill(*others, rules=TOGETHER, scenario={"sides.blue.team": "one", "sides.green.team": "one"})
    assert [each.unit for each in option(battle).support] == ["x"]


def test_a_friends_kill_stops_the_others_and_the_answer():
    soldiers = blue(gun=SURE), friend("x", gun=SURE), friend("y", 128, gun=SURE), red(health=20)
    events = drill(*soldiers, red("c", (100, 3000), "north"), rules=ALWAYS).attack("b")
    assert (bursts(events), events.of("fall").each("by")) == ([("a", "attack"), ("x", "support")], ["x"])


def test_the_chance_to_kill_is_that_of_every_way_that_the_rounds_can_fall():
    soldiers = blue(gun={"burst": 2}), friend("x", gun={"burst": 2, "damage": 7}), red(health=25, evasion=0.3)
    battle = drill(*soldiers, rules=TOGETHER | {"fire.evasion": True, "fire.evaded_damage": 0.8})
    shown = option(battle)
    head = 0.8 * shown.critical_share
    usual = [[(0, 0.2), (10, 0.8 - head), (18, head)]] * 2 + [[(0, 0.52), (7, 0.48)]] * 2
    evaded = [[(0, 0.2), (8, 0.8)]] * 2 + [[(0, 0.52), (6, 0.48)]] * 2
    ways = [
        (min(25, sum(damage for damage, _ in way)), weight * math.prod(chance for _, chance in way))
        for weight, rounds in ((0.7, usual), (0.3, evaded))
        for way in itertools.product(*rounds)
    ]
    kills = sum(chance for damage, chance in ways if damage == 25)
    assert (shown.kill_chance, shown.expected) == pytest.approx((kills, sum(map(math.prod, ways))))
    risk = forecast(battle.view, Attack(target="b"))
    assert (risk.victims["b"].death, risk.damage) == pytest.approx((kills, (1 - kills) * 8))


def test_each_attack_in_a_phase_is_less_sure_and_is_rolled_as_shown():
    battle, chances = drill(rules=SILENT | {"turn.repeat_accuracy": (1, 0.85, 0.7)}), []
    for _ in range(4):
        chances.append(option(battle).chance)
        assert battle.attack("b").of("shot", unit="a").each("chance") == chances[-1:]
        battle.switch_to("a")
    assert chances == pytest.approx([0.8, 0.68, 0.56, 0.56])
    assert option(battle).modifiers["tiring"] == 0.7
    battle.pass_phases(2, then="a")
    assert option(battle).chance == 0.8


def test_the_strikes_of_one_skill_are_one_attack():
    skills = {"twice": {"target": "enemy", "effects": [{"strike": {"weapon": "ranged"}}] * 2}}
    battle = drill(blue(skills=["twice"]), rules=SILENT | {"turn.repeat_accuracy": (1, 0.5, 0.25)}, skills=skills)
    assert battle.skill("twice", target="b").of("shot", unit="a").each("chance") == [0.8, 0.8]
    battle.switch_to("a")
    assert option(battle).chance == 0.4


def test_a_target_that_dives_aside_takes_a_share_of_every_hit_and_none_is_critical():
    rules = ALWAYS | {"fire.evasion": True, "fire.critical_damage": 3, "fire.head_accuracy": 1}
    battle = drill(blue(gun=SURE | {"burst": 2}), friend("x", gun=SURE), red(evasion=1), rules=rules)
    assert option(battle, "head").expected == 9
    events = battle.attack("b", aim="head")
    assert [event["event"] for event in events if event["event"] in ("attack", "evade")] == ["attack", "evade"]
    assert events.of("shot", target="b").each("damage", "critical") == [(3, False)] * 3


@pytest.mark.parametrize(
    ("target", "rules"),
    [
        (red(evasion=1), {"fire.evasion": False}),
        (red(evasion=1, facing="east"), {}),
        (red(evasion=1, sight={"range": 500}), {}),
    ],
    ids=["switched off", "from the flank", "too far to see"],
)
def test_a_target_cannot_evade_what_it_does_not_see_coming(target, rules):
    battle = drill(target, rules=SILENT | {"fire.evasion": True} | rules)
    assert (option(battle).evasion, battle.attack("b").of("evade")) == (0, [])


def test_a_prone_target_cannot_evade():
    rules = SILENT | {"fire.evasion": True, "turn.prone": True}
    battle = drill(red(evasion=1), rules=rules, patch={"scenarios.drill.sides.red.units.0.prone": True})
    assert option(battle).evasion == 0


def test_a_target_evades_as_often_as_its_class_says():
    soldiers = blue(gun={"damage": 0, "magazine": 99}), red(evasion=0.3, gun=None)
    battle = drill(*soldiers, rules=SILENT | {"fire.evasion": True}, scenario={"sides.blue.command_points": 400})
    for _ in range(99):
        battle.attack("b")
        battle.switch_to("a")
    assert 16 <= len(battle.log.of("evade")) <= 44  # 30, within three standard deviations
