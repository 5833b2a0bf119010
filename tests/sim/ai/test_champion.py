from sim.ai import make_player
from tests.sim.helpers import CERTAIN, SURE, blue, drill, red


def first_choice(level):
    """`c` does less harm than `a`, but its shot marks the target for the heavy ones that follow."""
    marker = {"damage": 30, "inflicts": "marked", **SURE}
    posed = drill(
        blue(gun={"damage": 400, "accuracy": 0.25}, movement=0),
        blue("c", (700, 500), gun=marker, movement=0),
        red(gun=None, health=5000),
        active=None,
        rules={**CERTAIN, "turn.opening_share": 1},
        scenario={"sides.blue.command_points": 4},
        statuses={"marked": {"harmful": True, "phases": 1, "modifiers": {"hit": 4}}},
        ai_levels={"ai": level},
    )
    return make_player(posed.battle.content, "ai", 0).decide(posed.view).unit


def test_search_finds_a_combination_that_planning_one_activation_misses():
    assert first_choice({"method": "plan"}) == "a"
    assert first_choice({"method": "search", "nodes": 40}) == "c"


def test_with_no_nodes_to_spend_it_takes_the_planners_choice():
    assert first_choice({"method": "search", "nodes": 0}) == "a"
