import numpy as np

from sim.ai import make_player
from sim.ai.blitz.champion import Continuation, _play_out
from sim.ai.blitz.veteran import Veteran
from sim.ai.valuation.move_planner import MovePlanner
from sim.commands import Move
from sim.core.state_rows import Knowledge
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


def test_a_line_that_a_remembered_enemy_would_bar_is_still_played_out():
    posed = drill(red(gun=None), red("c", (500, 1400), gun=None), ai_levels={"ai": {"method": "search", "memory": 1}})
    level, view = posed.battle.content.ai_levels["ai"], posed.view
    c = view.board.setup.index_of["c"]
    view.board.units[c].presence = 0
    view.board.knowledge[0][c].assign(Knowledge(remembered=True, seen_health=1000, seen_x=900_000, seen_y=900_000))
    pairs = np.asarray(view.board.state.pairs)
    pairs[:, c] = pairs[c] = pairs[0, 0]
    player = Veteran(level, 0)
    situation = player.situation(view)
    assert [foe in situation.known_foes for foe in situation.foes] == [True, False]
    assert _play_out(player, MovePlanner(situation), Continuation(Move(to=(900, 900)), player), seed=1) > 0
