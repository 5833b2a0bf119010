"""The planning player takes ladders, stairs, vaults and drops on their merits (B42)."""

import pytest

from sim.ai import make_player
from tests.sim.helpers import Happenings, blue, red
from tests.sim.rules.test_floors import LADDER, ROOF, STAIRS, TOWER, climbs, field

NO_LEAPS = {"turn.drop_height": 0, "turn.vault_height": 0}
ASIDE = red(at=(980, 40), gun=None)


def first_phase(*soldiers, goal=None, **keys):
    """What the computer does with blue, whose objective is to reach a place or else to rout red."""
    zone = {"zones.goal": {"at": goal, "radius": 64}, "sides.blue.objectives": [{"kind": "reach", "zone": "goal"}]}
    battle = field(*soldiers, scenario=zone if goal else {}, ai_levels={"veteran": {}}, active=None, **keys).battle
    player, events = make_player(battle.content, "veteran", 0), Happenings()
    while not battle.over and battle.deciding == "blue":
        events += battle.apply(player.decide(battle.view("blue")))
    return battle, events


@pytest.mark.parametrize(
    ("start", "goal", "keys", "way"),
    [
        ((500, 300), (500, 740, 180), {"solids": [TOWER], "links": [LADDER]}, ["ladder"]),
        ((800, 700), (500, 740, 128), {"solids": [ROOF, STAIRS]}, []),
        (
            (500, 700, 128),
            (500, 740, 0),
            {"solids": [ROOF, STAIRS], "rules": NO_LEAPS},
            [],
        ),
        ((500, 400), (500, 900), {"solids": [{"at": (512, 650), "size": (1024, 16, 38)}]}, ["vault"]),
        ((500, 700), (500, 200), {"solids": [TOWER | {"size": (200, 200, 70)}]}, ["drop"]),
    ],
)
def test_it_finds_the_way_to_its_objective(start, goal, keys, way):
    battle, events = first_phase(blue(at=start, gun=None), ASIDE, goal=goal, **keys)
    assert battle.winner == "blue" and climbs(events) == way


def test_it_climbs_nothing_that_is_quicker_to_go_round():
    post = {"at": (500, 300), "size": (24, 16, 38)}
    keys = {"solids": [TOWER, post], "links": [LADDER, {"from": (500, 820), "to": (500, 780)}]}
    battle, events = first_phase(blue(at=(500, 150), gun=None), ASIDE, goal=(500, 1000), **keys)
    assert battle.winner == "blue" and climbs(events) == []


def test_it_climbs_for_a_shot_at_an_enemy_whom_a_wall_hides_from_the_ground():
    wall = {"at": (512, 830), "size": (1024, 16, 100)}
    archer, target = blue(at=(500, 500), gun={"damage": 200}), red(at=(500, 1200), gun=None)
    lookout = blue("c", at=(30, 1200), facing="east", gun=None, movement=0)
    _, events = first_phase(archer, lookout, target, solids=[TOWER, wall], links=[LADDER])
    assert climbs(events) == ["ladder"] and events.of("attack", unit="a", target="b")
