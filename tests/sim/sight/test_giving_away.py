"""A hidden enemy that changes what a command does becomes known (B17)."""

import pytest

from tests.sim.combat_models.steel import field as steel
from tests.sim.helpers import SILENT, blue, drill, red, refused


def thicket(at, side=40):
    return {"at": at, "size": (side, side, 200), "foliage": True}


def lurker(blade, aside):
    at = (500 + aside, 900)
    return drill(red(at=at, facing="north", gun=None, blade=blade), rules=SILENT, solids=[thicket(at)])


@pytest.mark.parametrize(("blade", "aside"), [(None, 20), ({}, 100)])
def test_b17_a_body_or_zone_that_would_turn_the_mover_is_revealed_and_halts_it(blade, aside):
    battle = lurker(blade, aside)
    events = battle.step("north", ticks=300, halts=True)
    assert events.of("sighted", unit="b") and events.of("halt").each("reason") == ["sighting"]
    assert battle.unit("a").position[0] == 500


def test_b17_a_move_that_does_not_halt_goes_on_round_it_however_it_is_cut():
    whole, pieces = lurker({}, 100), lurker({}, 100)
    whole.step("north", ticks=300)
    for _ in range(300):
        pieces.step("north")
    assert whole.known() == {"b"} and whole.unit("a").position[0] < 470
    assert whole.battle.state_hash() == pieces.battle.state_hash()


def test_b17_one_that_is_merely_passed_stays_hidden():
    battle = lurker({}, 150)
    battle.step("north", ticks=300, halts=True)
    assert battle.known() == set() and battle.place("a") == (500, 1100)


def test_b17_a_body_that_stops_a_charge_is_revealed():
    soldiers = blue(blade={}), red(at=(500, 1000)), red("c", (525, 750), "east")
    battle = drill(*soldiers, rules=SILENT, solids=[thicket((525, 750))])
    assert battle.known() == {"b"}
    assert battle.attack("b", style="charge_in").of("failed", reason="stopped on the way")
    assert battle.known() == {"b", "c"}


def test_b17_a_body_that_stops_a_shove_is_revealed():
    battle = drill(red(at=(500, 560)), red("c", (500, 630), "north"), rules=SILENT, solids=[thicket((500, 630))])
    assert battle.known() == {"b"}
    assert battle.attack("b", style="shove").of("push").each("to") == [[500, 596, 0]]
    assert battle.known() == {"b", "c"}


@pytest.mark.parametrize(("at", "known"), [((1500, 500), {"c"}), ((1560, 500), set())])
def test_b17_a_body_that_displaces_an_arrival_is_revealed(at, known):
    scenario = {"camps.home": {"at": (1500, 500), "owner": "blue"}, "sides.blue.reserves": [{"id": "r", "class": "a"}]}
    battle = drill(red("c", at), solids=[thicket((1500, 500), 300)], scenario=scenario, active=None)
    assert battle.deploy("r").of("arrive")
    assert battle.known() - {"b"} == known


def test_b17_under_steel_one_who_leaves_a_fighter_no_room_is_revealed():
    battle = steel.drill(steel.b((500, 640), "north", "c", blade=None), solids=[thicket((500, 640))], rules=SILENT)
    assert battle.known() == {"b"}
    battle.attack("b")
    assert "c" in battle.known()


def test_b17_under_steel_a_hidden_threat_does_not_forbid_a_stance():
    with refused("threat"):
        steel.drill(rules=SILENT).take_stance("offensive")
    assert steel.drill(rules=SILENT, solids=[thicket((500, 600))]).take_stance("offensive")
