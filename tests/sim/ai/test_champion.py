from sim.ai import make_player
from tests.sim.helpers import CERTAIN, SURE, blue, drill, red


def first_choice(level):
    """`a` hits a little harder than `c`, but only `a` is covered by a crossbow, which fires as `a` winds up."""
    crossbow = {"damage": 70, "magazine": 1, "reload": 9, **SURE}
    posed = drill(
        blue(gun={"damage": 90, **SURE}, movement=0),
        blue("c", (900, 500), gun={"damage": 50, **SURE}, movement=0, aggro=0),
        red(gun=crossbow),
        active=None,
        rules={**CERTAIN, "fire.retaliation": "none"},
        ai_levels={"ai": {**level, "follow_up": 0}},
    )
    return make_player(posed.battle.content, "ai", 0).decide(posed.view).unit


def test_search_finds_the_fire_that_planning_underrates():
    assert first_choice({"method": "plan"}) == "a"
    assert first_choice({"method": "search", "nodes": 20}) == "c"


def test_with_no_nodes_to_spend_it_takes_the_planners_choice():
    assert first_choice({"method": "search", "nodes": 0}) == "a"
