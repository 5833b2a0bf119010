"""Triggers that fall due together, or that make each other due (B13)."""

import itertools
import random

import pytest

from tests.sim.helpers import CERTAIN, SILENT, SURE, blue, drill, red

ZONES = {name: {"at": (500 + 600 * number, 2000)} for number, name in enumerate(("well", "gate", "mill"))}
TRAP = {"when": {"zone": "well", "side": "blue"}, "say": [{"text": "A trap."}], "objectives": {"blue": ["rout"]}}


def arrival(name, zone, side="blue"):
    return {side: [{"id": name, "class": "a", "at": ZONES[zone]["at"]}]}


def survive(phases):
    return {"blue": [{"kind": "survive", "phases": phases}]}


def mission(triggers):
    goals = [{"kind": "reach", "zone": "well"}]
    scenario = {"zones": ZONES, "triggers": triggers, "sides.blue.objectives": goals, "phase_limit": 6}
    return drill(rules=SILENT, scenario=scenario, active=None)


def course_of(triggers):
    """What stands at the start of each phase, when both sides only wait."""
    battle, course = mission(triggers), []
    while True:
        places = {event["unit"]: event["position"] for event in battle.log.of("arrive")}
        course.append((places, sorted(battle.log.of("say").each("text")), battle.view.objectives("blue")))
        if battle.battle.over:
            return course, battle.log.of("end").each("winner", "reason")
        battle.end_phase()


@pytest.mark.parametrize("step", [1, -1])
def test_b13_a_trigger_that_another_makes_due_fires_before_the_battle_is_judged(step):
    battle = mission([TRAP, {"when": {"phase": 2}, "reinforcements": arrival("late", "well")}][::step])
    events = battle.end_phase()
    assert events.of("say").each("text") == ["A trap."]
    assert (battle.battle.over, battle.view.objectives("blue")) == (False, ["Rout the enemy"])


def test_b13_a_chain_of_triggers_is_told_from_cause_to_effect_however_it_is_listed():
    chain = [
        {"when": {"phase": 1}, "say": [{"text": "one"}], "reinforcements": arrival("x", "mill")},
        {"when": {"zone": "mill"}, "say": [{"text": "two"}], "reinforcements": arrival("y", "gate")},
        {"when": {"zone": "gate"}, "say": [{"text": "three"}]},
    ]
    for listed in itertools.permutations(chain):
        assert mission(listed).log.of("say").each("text") == ["one", "two", "three"]


def test_b13_triggers_that_fire_together_speak_in_the_order_of_the_list():
    triggers = [{"when": {"phase": 1}, "say": [{"text": text}]} for text in "cab"]
    triggers[0]["objectives"] = survive(3)
    assert mission(triggers).log.of("say").each("text") == list("cab")


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(("weaker", "stronger"), [({"phase": 1}, {"phase": 2}), ({}, {"side": "blue"})])
def test_b13_of_objectives_given_together_the_later_phase_stands_and_then_the_fuller_cue(weaker, stronger, step):
    rivals = [
        {"when": {"zone": "mill"} | weaker, "objectives": survive(5)},
        {"when": {"zone": "mill"} | stronger, "objectives": survive(4)},
    ]
    battle = mission([{"when": {"phase": 2}, "reinforcements": arrival("late", "mill")}, *rivals[::step]])
    assert battle.end_phase().of("objectives").each("side") == ["blue"]
    assert battle.view.objectives("blue") == ["Hold out for 4 phases (1 so far)"]


@pytest.mark.parametrize("seed", range(12))
def test_b13_the_order_in_which_triggers_are_listed_changes_nothing_in_a_battle(seed):
    dice, triggers = random.Random(seed), []
    for number in range(4):
        cue = {"phase": 2} if number < 2 else {"zone": dice.choice(list(ZONES)), "side": dice.choice(["blue", None])}
        arrivals = arrival(f"late{number}", dice.choice(list(ZONES)), dice.choice(["blue", "blue", "red"]))
        goals = dice.choice([{}, {"blue": ["rout"]}, survive(dice.randint(1, 4))])
        triggers.append({"when": cue, "say": [{"text": str(number)}], "reinforcements": arrivals, "objectives": goals})
    first, *others = map(course_of, itertools.permutations(triggers))
    assert others == [first] * 23


def ambush(*soldiers, when=TRAP["when"], rules=SILENT, **scenario):
    """`a` fells whomever it shoots, and blue cannot win before the trigger has fired."""
    trigger = {"when": when, "before_win": "blue", "say": [{"text": "A trap."}]}
    scenario |= {"zones": {"well": {"at": (500, 200)}}, "triggers": [trigger], "phase_limit": 6}
    return drill(blue(gun=SURE | {"damage": 1000}), *soldiers, rules=CERTAIN | rules, scenario=scenario)


def test_b13_a_rout_waits_for_a_trigger_that_comes_before_the_win():
    battle = ambush()
    battle.attack("b")
    assert battle.pass_phases(1, "a").of("phase").each("side", "number") == [("red", 2), ("blue", 3)]
    battle.move((500, 200))
    assert not battle.battle.over
    assert battle.end_activation().each("event")[-2:] == ["say", "end"]
    assert battle.log.of("end").each("winner", "reason") == [("blue", "rout")]


def test_b13_an_objective_waits_for_it_too():
    battle = ambush(when={"phase": 4}, **{"sides.blue.objectives": survive(1)["blue"]})
    assert battle.pass_phases(2).of("end") == []
    assert battle.end_phase().of("end").each("winner", "reason") == [("blue", "survive")]


def test_b13_the_other_side_does_not_wait_for_it():
    battle = ambush(red(gun=SURE | {"damage": 1000}))
    battle.pass_phases(1, "b")
    assert battle.attack("a").of("end").each("winner", "reason") == [("red", "rout")]


def test_b13_a_side_whose_last_soldier_falls_in_its_own_phase_passes_and_can_no_longer_win():
    battle = ambush(rules={}, **{"sides.red.objectives": survive(4)["blue"]})
    battle.pass_phases(1, "b")
    assert battle.wait(5).of("phase").each("side", "number") == [("blue", 3)]
    assert battle.end_phase().of("end").each("winner", "reason") == [(None, "survive")]
