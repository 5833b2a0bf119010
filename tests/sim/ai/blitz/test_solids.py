"""The computer goes round what a blow, a capture or a skill cannot pass (B53)."""

import pytest

from sim.ai import make_player
from tests.sim.helpers import SILENT, blue, drill, red, wall


def first_phase(battle):
    player = make_player(battle.battle.content, "planner", 0)
    while not battle.battle.over and battle.battle.deciding == "blue":
        battle.log += battle.battle.apply(player.decide(battle.view))
    return battle.log


def test_it_walks_round_a_wall_to_take_a_camp_whose_circle_it_is_already_in():
    scenario = {
        "camps.post": {"at": (500, 640), "radius": 200},
        "sides.blue.objectives": [{"kind": "capture", "camp": "post"}],
    }
    keys = {"solids": [wall(200, (500, 560), 600)], "scenario": scenario, "ai_levels": {"planner": {}}}
    assert first_phase(drill(red(at=(2900, 2900)), active=None, **keys)).of("capture")


@pytest.mark.parametrize("start", [(500, 440), (560, 400)])
def test_it_takes_the_ramp_to_strike_someone_on_a_cliff(start):
    ground = {
        "maps.field.plateaus": [{"at": (500, 1120), "size": (3000, 1024), "height": 130}],
        "maps.field.ramps": [{"points": [(800, 380), (800, 660)]}],
    }
    spear = {"reach": {"min": 48, "close": 80, "max": 192}}
    soldiers = blue(at=start, gun=None, blade=spear), red(at=(500, 610), gun=None)
    battle = drill(*soldiers, rules=SILENT, patch=ground, active=None, ai_levels={"planner": {}})
    assert first_phase(battle).of("attack", unit="a")
