"""Objectives, triggers, camps and reserves (B13)."""

import pytest

from sim.battle import Battle
from sim.schemes.blitz.view import command_points
from tests.sim.helpers import CERTAIN, SILENT, SURE, blue, drill, red, refused, wall

PLACES = {
    "camps": {"home": {"at": (300, 500), "owner": "blue"}, "well": {"at": (700, 500), "owner": "red"}},
    "zones": {"gate": {"at": (500, 200), "radius": 100}},
}
RECRUIT = {"id": "late", "class": "a"}


def mission(*soldiers, goals=(), rules=(), solids=(), **scenario):
    """`a` fells whomever it shoots. Double underscores in a scenario key stand for dots."""
    scenario = (
        PLACES | {"sides.blue.objectives": goals} | {key.replace("__", "."): value for key, value in scenario.items()}
    )
    return drill(
        blue(gun=SURE | {"damage": 1000}),
        *soldiers,
        rules=CERTAIN | SILENT | dict(rules),
        scenario=scenario,
        solids=solids,
    )


def ending(events):
    return events.of("end").each("winner", "reason")


def test_b13_a_rout_always_wins_and_then_no_command_is_accepted():
    battle = mission(red("c", (900, 1100)), goals=[{"kind": "capture", "camp": "well"}])
    assert ending(battle.attack("b")) == []
    battle.switch_to("a")
    assert ending(battle.attack("c")) == [("blue", "rout")]
    with refused("the battle is over"):
        battle.end_activation()


@pytest.mark.parametrize(("target", "result"), [("c", [("blue", "kill_leader")]), ("b", [])])
def test_b13_kill_the_leader(target, result):
    assert ending(mission(red("c", (900, 1100), leader=True), goals=["kill_leader"]).attack(target)) == result


def test_b13_capture_a_camp_from_inside_it():
    battle = mission(goals=[{"kind": "capture", "camp": "well"}])
    battle.move((571, 500))
    with refused("not in a camp that its side can take"):
        battle.capture()
    battle.move((572, 500))
    assert ending(battle.capture()) == [("blue", "capture")]
    assert battle.view.camps["well"] == "blue"


def test_b13_a_known_defender_forbids_a_capture_and_a_hidden_one_foils_it():
    known = mission(red("c", (780, 500)))
    known.move((600, 500))
    with refused("an enemy still stands"):
        known.capture()
    hidden = mission(red("c", (700, 580), "north"), solids=[wall(at=(700, 540), width=400, foliage=True)])
    hidden.move((700, 500))
    assert hidden.capture().of("failed", action="capture")
    assert (hidden.view.camps["well"], "c" in hidden.known()) == ("red", True)


def test_b13_hold_a_camp_through_enemy_phases():
    battle = mission(goals=[{"kind": "hold", "camp": "home", "phases": 2}])
    assert ending(battle.pass_phases(3)) == []
    assert battle.view.objectives("blue") == ["Hold home through 2 enemy phases (1 so far)"]
    assert ending(battle.pass_phases()) == [("blue", "hold")]


def test_b13_losing_a_camp_restarts_the_hold():
    battle = mission(goals=[{"kind": "hold", "camp": "home", "phases": 2}])
    battle.pass_phases(3, then="b"), battle.move((300, 600)), battle.capture(), battle.move((300, 800))
    battle.pass_phases(then="a"), battle.move((300, 500)), battle.capture()
    assert ending(battle.pass_phases(3)) == []
    assert ending(battle.pass_phases()) == [("blue", "hold")]


def test_b13_reach_a_zone_with_units_that_end_their_activation_in_it():
    battle = mission(blue("z", (400, 400)), goals=[{"kind": "reach", "zone": "gate", "units": 2}])
    battle.move((500, 200)), battle.switch_to("z"), battle.move((450, 200))
    assert ending(battle.log) == []
    assert ending(battle.end_activation()) == [("blue", "reach")]


def test_b13_survive_phases_of_both_sides():
    battle = mission(goals=[{"kind": "survive", "phases": 4}], phase_limit=4)
    assert ending(battle.pass_phases(3)) == []
    assert ending(battle.pass_phases()) == [("blue", "survive")]


@pytest.mark.parametrize(("needs", "phases"), [("any", 1), ("all", 3)])
def test_b13_objectives_combine_as_any_or_all(needs, phases):
    battle = mission(
        goals=[{"kind": "survive", "phases": 1}, {"kind": "survive", "phases": 3}], sides__blue__needs=needs
    )
    assert ending(battle.pass_phases(phases - 1)) == []
    assert ending(battle.pass_phases()) == [("blue", "survive")]


def test_b13_the_phase_limit_draws_the_battle():
    battle = mission(phase_limit=3)
    assert ending(battle.pass_phases(3)) == [(None, "phase_limit")]
    assert battle.view.phase == 3


def test_b13_two_wins_at_once_are_a_draw():
    goals = [{"kind": "survive", "phases": 1}]
    assert ending(mission(goals=goals, sides__red__objectives=goals).pass_phases()) == [(None, "survive")]


def test_b13_conceding_loses():
    assert ending(mission().concede()) == [("red", "concede")]


def enter_the_gate(battle):
    battle.move((500, 200))
    return battle.end_activation


def take_the_well(battle):
    battle.move((700, 500))
    return battle.capture


@pytest.mark.parametrize(
    ("cue", "prepare", "fires"),
    [
        ({"phase": 2}, lambda battle: battle.pass_phases, True),
        ({"phase": 3}, lambda battle: battle.pass_phases, False),
        ({"zone": "gate"}, enter_the_gate, True),
        ({"zone": "gate", "side": "red"}, enter_the_gate, False),
        ({"zone": "gate", "phase": 2}, enter_the_gate, False),
        ({"death": "b"}, lambda battle: lambda: battle.attack("b"), True),
        ({"death": "c"}, lambda battle: lambda: battle.attack("b"), False),
        ({"capture": "well"}, take_the_well, True),
        ({"capture": "well", "side": "red"}, take_the_well, False),
    ],
    ids=lambda value: str(value) if isinstance(value, dict) else "",
)
def test_b13_a_trigger_fires_once_when_all_of_its_cue_holds(cue, prepare, fires):
    battle = mission(red("c", (900, 1100)), triggers=[{"when": cue, "say": [{"speaker": "Ada", "text": "Now!"}]}])
    last_step = prepare(battle)
    assert battle.log.of("say") == []
    assert last_step().of("say").each("speaker", "text") == [("Ada", "Now!")] * fires
    assert battle.concede().of("say") == []


def test_b13_reinforcements_arrive_where_there_is_room_and_stave_off_a_rout():
    battle = mission(triggers=[{"when": {"death": "b"}, "reinforcements": {"red": [RECRUIT | {"at": (500, 500)}]}}])
    events = battle.attack("b")
    [arrival] = events.of("arrive", unit="late", cause="reinforcement")
    assert abs(arrival["position"][0] - 500) + abs(arrival["position"][1] - 500) == 32
    assert (ending(events), battle.known()) == ([], {"late"})


def test_b13_a_trigger_replaces_a_sides_objectives():
    trigger = {"when": {"phase": 2}, "objectives": {"blue": [{"kind": "survive", "phases": 4}]}}
    battle = mission(goals=[{"kind": "survive", "phases": 2}], triggers=[trigger])
    assert battle.pass_phases(3).of("objectives").each("side") == ["blue"]
    assert ending(battle.pass_phases()) == [("blue", "survive")]


def test_b13_a_unit_retreats_at_a_held_camp_and_may_deploy_again():
    battle = mission(blue("z", (900, 500)))
    with refused("not in a camp that its side holds"):
        battle.retreat()
    battle.move((350, 500)), battle.retreat()
    assert (battle.unit("a").presence, battle.mover, battle.known("red")) == ("reserve", None, {"z"})
    battle.deploy("a")
    assert battle.place("a") == (300, 500)


@pytest.mark.parametrize(
    ("others", "leader", "words"), [([], False, "the last unit"), ([blue("z", (900, 500))], True, "a leader")]
)
def test_b13_neither_the_last_unit_nor_a_leader_retreats(others, leader, words):
    with refused(words):
        drill(blue(at=(300, 500), leader=leader), *others, scenario=PLACES).retreat()


def test_b13_a_reserve_deploys_at_a_held_camp_for_one_point():
    battle = mission(sides__blue__reserves=[RECRUIT])
    battle.end_activation()
    with refused("does not hold the camp `well`"):
        battle.deploy("late", camp="well")
    with refused("not on the field"):
        battle.activate("late")
    assert battle.deploy("late").of("arrive").each("cause", "position") == [("deploy", [300, 500, 0])]
    assert command_points(battle.view) == 8
    with refused("not in this side's reserve"):
        battle.deploy("late")


def test_b13_a_trigger_fires_when_the_first_owner_takes_its_camp_back():
    cues = [{"when": {"capture": "well", "side": side}, "say": [{"text": side}]} for side in ("blue", "red")]
    battle = mission(red(at=(700, 900)), triggers=cues)
    battle.move((700, 500)), battle.capture(), battle.move((500, 300))
    battle.pass_phases(1, "b")
    assert battle.log.of("say").each("text") == ["blue"]
    battle.move((700, 520)), battle.capture()
    assert battle.log.of("say").each("text") == ["blue", "red"]
    plain = battle.battle.to_plain()
    assert Battle.from_plain(battle.battle.content, "drill", 0, plain).to_plain()["camps"]["well"]["retaken"]
