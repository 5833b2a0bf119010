"""No built-in mission or lesson is won by waiting, or before its story."""

from functools import cache

import pytest

from asharena import Battle, load_content, make_player
from asharena.warband import Warband
from asharena.warband.auto_camp import prepare_for_mission
from asharena.warband.debriefing import Debriefing, MissionOutcome
from asharena.warband.mission_content import mission_content
from sim.ai.self_play import decisions
from sim.commands import EndPhase

MISSIONS = ("ashwell", "ford", "shrines", "wood", "harbour", "fen", "fort", "quarry", "arena")
built_in = cache(load_content)


@cache
def warbands():
    """A trained warband before each mission."""
    found, waiting = {}, [Warband.found(built_in(), "warband", 1)]
    while waiting:
        camp = waiting.pop()
        for mission in sorted(set(camp.open_missions) - found.keys()):
            found[mission] = prepare_for_mission(camp.but(mission=mission))
            waiting.append(Debriefing(found[mission], MissionOutcome(6)).after())
    assert found.keys() == set(MISSIONS)
    return found


@cache
def battle_of(name):
    if name in MISSIONS:
        return mission_content(warbands()[name]), warbands()[name].mission.scenario
    return built_in(), built_in().lessons[name].scenario


@pytest.mark.parametrize("level", ["recruit", "veteran"])
@pytest.mark.parametrize("name", [*(each for each in MISSIONS if each != "shrines"), "first_battle"])
def test_only_ending_phases_never_wins(name, level):
    content, scenario = battle_of(name)
    for seed in range(3):
        battle, enemy = Battle(content, scenario, seed), make_player(content, level, seed)
        while not battle.over:
            battle.apply(enemy.decide(battle.view("red")) if battle.deciding == "red" else EndPhase())
        assert battle.winner != "blue"


@pytest.mark.parametrize(
    ("name", "story"),
    [
        ("ford", {"varro"}),
        ("shrines", {"gorm"}),
        ("wood", {"yrsa", "audun"}),
        ("harbour", {"lucan"}),
        ("fen", {"constable"}),
        ("fort", {"ignis"}),
        ("quarry", {"castor"}),
        ("arena", {"osric"}),
    ],
)
def test_a_mission_goes_on_to_its_story_though_every_enemy_falls_at_the_start(name, story):
    content, scenario = battle_of(name)
    state, enemies = Battle(content, scenario).to_plain(), content.scenarios[scenario].sides["red"].units
    for unit in state["units"]:
        if unit["id"] in {enemy.id for enemy in enemies}:
            unit |= {"presence": "fallen", "known": False}
    battle = Battle.from_plain(content, scenario, 0, state)
    events = list(battle.apply(EndPhase()))
    for command in decisions(battle, dict.fromkeys(battle.sides, "veteran")):
        events += battle.apply(command)
    assert story <= {event["unit"] for event in events if event["event"] == "arrive"}
