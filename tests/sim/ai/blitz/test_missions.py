"""The computer and traps, posts, command points and team attacks (B49, B51, B52)."""

import math

import pytest

from sim.ai import make_player
from tests.sim.helpers import SILENT, blue, drill, red

LEVELS = {method: {"method": method, "nodes": 8} for method in ("plan", "search", "random", "rush", "dash")}
SPIKES = {"effects": [{"damage": 40}]}
SKILLS = {
    "lay": {"target": "ground", "share": 0.1, "effects": [{"lay": SPIKES}]},
    "disarm": {"target": "ground", "share": 0.1, "effects": [{"disarm": True}]},
}
LANE = [{"at": (900, y), "size": (16, length, 200)} for y, length in ((230, 460), (1806, 2532))]  # open at y 460 to 540
GOAL = {"zones.goal": {"at": (1400, 500)}, "sides.blue.objectives": [{"kind": "reach", "zone": "goal"}]}
FAR_OFF = red(at=(2900, 2900), facing="north")


def play(battle, method="plan", phases=1):
    """Blue is the computer, and red does nothing."""
    player = make_player(battle.battle.content, method, 0)
    while not battle.battle.over and battle.view.phase < 2 * phases:
        if battle.battle.deciding == "blue":
            battle.log += battle.battle.apply(player.decide(battle.view))
        else:
            battle.end_phase()
    return battle.log


def with_a_known_trap(soldier, solids):
    scenario = GOAL | {"traps": [SPIKES | {"at": (900, 500), "side": "red"}]}
    rules = SILENT | {"sight.trap_range": 500}
    battle = drill(soldier, FAR_OFF, rules=rules, solids=solids, scenario=scenario, skills=SKILLS, ai_levels=LEVELS)
    battle.step("east", ticks=1, gait="walk")
    battle.end_activation()
    return battle


def changes(log):
    return [event["change"] for event in log.of("trap") if "blue" in event["seen_by"]]


@pytest.mark.parametrize(
    ("soldier", "solids", "does"),
    [
        (blue(pot={}, skills=["disarm"]), [], []),
        (blue(skills=["disarm"]), LANE, ["disarmed"]),
        (blue(pot={"ammo": 1}), LANE, ["cleared"]),
        (blue(), LANE, ["sprung"]),
    ],
    ids=["goes round", "disarms", "blasts", "has no other way"],
)
def test_it_gets_past_a_known_trap_by_the_cheapest_means(soldier, solids, does):
    battle = with_a_known_trap(soldier, solids)
    assert changes(play(battle, phases=3)) == ["found", *does]
    assert battle.view.winner == "blue"


def test_it_does_not_walk_into_a_trap_that_would_kill_it():
    assert changes(play(with_a_known_trap(blue(health=30), LANE), phases=2)) == ["found"]


def test_a_defender_lays_a_trap_in_the_gap_that_the_enemy_must_use():
    scenario = {
        "camps.home": {"at": (780, 500), "owner": "blue"},
        "sides.red.objectives": [{"kind": "capture", "camp": "home"}],
    }
    soldiers = blue(at=(800, 500), skills=["lay"]), red(at=(2900, 2900), facing="north")
    battle = drill(*soldiers, solids=LANE, scenario=scenario, skills=SKILLS, ai_levels=LEVELS, active=None)
    first = play(battle).of("trap", change="laid")[0]
    assert math.dist(first["at"][:2], (900, 500)) < 64


def test_an_attacker_with_no_enemy_in_view_lays_none():
    battle = drill(blue(skills=["lay"]), FAR_OFF, scenario=GOAL, skills=SKILLS, ai_levels=LEVELS, active=None)
    assert play(battle).of("trap") == []


def farthest_from(log, place):
    return max((math.dist(to[:2], place) for to in log.of("move", unit="a").each("to")), default=0)


@pytest.mark.parametrize("method", LEVELS)
def test_no_level_takes_a_unit_off_its_leash(method):
    def farthest(patch):
        soldiers = blue(gun=None, blade={}), red(at=(500, 900), gun=None)
        scenario = {"sides.blue.command_points": 4}
        battle = drill(*soldiers, scenario=scenario, patch=patch, ai_levels=LEVELS, active=None)
        return farthest_from(play(battle, method, phases=2), (500, 500))

    assert farthest({"scenarios.drill.sides.blue.units.0.post": {"leash": 200}}) <= 200.02 < farthest({})


def test_a_unit_away_from_its_post_goes_there():
    patch = {"scenarios.drill.sides.blue.units.0.post": {"at": (1200, 200), "leash": 64}}
    battle = drill(patch=patch, rules=SILENT, ai_levels=LEVELS, active=None)
    play(battle)
    assert math.dist(battle.unit("a").position[:2], (1200, 200)) <= 64


@pytest.mark.parametrize("leader", ["b", "c"])
def test_it_shoots_the_enemy_that_brings_command_points(leader):
    enemies = [
        red(name, (x, 1100), gun=None, traits=["leads"] * (name == leader)) for name, x in (("b", 400), ("c", 600))
    ]
    traits = {"leads": {"when": "always", "modifiers": {"command_points": 1}}}
    battle = drill(blue(movement=0), *enemies, rules=SILENT, traits=traits, ai_levels=LEVELS, active=None)
    assert play(battle).of("attack")[0]["target"] == leader


@pytest.mark.parametrize("shooters", [0, 2])
def test_it_goes_to_a_friend_that_would_join_in(shooters):
    soldiers = blue(gun={"damage": 60}), blue("x", (950, 500), movement=0, gun={"damage": 40}), red(gun=None)
    rules = SILENT | {"fire.support.shooters": shooters, "melee.flank_accuracy": 1, "melee.backstab_accuracy": 1}
    battle = drill(*soldiers, rules=rules, ai_levels=LEVELS)
    player = make_player(battle.battle.content, "plan", 0)
    while not battle.log.of("attack"):
        battle.log += battle.battle.apply(player.decide(battle.view))
    assert (math.dist(battle.unit("a").position[:2], (950, 500)) <= 192) == bool(shooters)


def test_it_disarms_a_trap_on_a_bridge_and_minds_none_beneath_it():
    banks = [{"at": (x, 500), "size": (400, 400, 128), "walkable": True} for x in (500, 1300)]
    deck = {"at": (900, 500), "size": (420, 80, 20), "base": 108, "walkable": True}
    traps = [SPIKES | {"at": at, "side": "red"} for at in ((900, 500, 128), (1000, 500, 0))]
    scenario = GOAL | {"zones.goal": {"at": (1400, 500, 128)}, "traps": traps}
    soldier, rules = blue(at=(500, 500, 128), skills=["disarm"]), SILENT | {"sight.trap_range": 500}
    keys = {"solids": [*banks, deck], "scenario": scenario, "skills": SKILLS, "ai_levels": LEVELS}
    battle = drill(soldier, FAR_OFF, rules=rules, active=None, **keys)
    assert play(battle, phases=3).of("trap", change="disarmed")[0]["at"] == [900, 500, 128]
    assert (battle.view.winner, battle.unit("a").health) == ("blue", 1000)
