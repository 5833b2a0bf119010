"""What `veteran` does with engines, and against them, when it pays (B46-B48)."""

import pytest

from sim.ai import make_player
from sim.sight.bearings import turn_between
from tests.sim.helpers import GUN, SURE, Happenings, blue, drill, red

WAGON = {"body": {"size": (80, 128, 84), "blocks_sight": True}, "turn_cost": 60, "armour": "hull", "tags": ["engine"]}
SKILLS = {
    "repair": {"target": "friend", "range": 112, "share": 0.1, "effects": [{"heal": 50, "only": ["engine"]}]},
    "resupply": {"target": "friend", "range": 112, "share": 0.1, "effects": [{"ammo": 1}]},
    "disarm": {"target": "ground", "range": 128, "share": 0.1, "effects": [{"disarm": True}]},
}
CONTENT = {
    "items": {"hull": {"kind": "armour", "armour": {"front": 60, "flank": 30, "back": 0}}},
    "weapons": {"cannon": GUN | SURE | {"damage": 90, "magazine": 1}},
    "skills": SKILLS,
    "ai_levels": {"veteran": {}},
}


def start(*soldiers, active="a", rules=(), **keys):
    return drill(*soldiers, active=active, rules={"reaction.min_damage": 1, **dict(rules)}, **CONTENT, **keys)


def activation(battle):
    """The events of the activation in hand, or of the next."""
    player, events = make_player(battle.battle.content, "veteran", 0), Happenings()
    while not (events.of("end_activation") or events.of("phase")):
        events += battle.battle.apply(player.decide(battle.view))
    return events


@pytest.mark.parametrize(("price", "chosen"), [(1, "a"), (4, "z"), (99, "z")])
def test_it_values_an_activation_by_its_price(price, chosen):
    battle = start(
        blue(gun={"damage": 40}, activation_cost=price), blue("z", (600, 500), gun={"damage": 25}), active=None
    )
    assert activation(battle).of("activation").each("unit") == [chosen]


@pytest.mark.parametrize(("kind", "slot"), [(WAGON, "second"), ({}, None)])
def test_it_picks_the_weapon(kind, slot):
    wagon = blue(weapons=["cannon"], gun={"damage": 50, "attack_rounds": 4}, **WAGON | {"movement": 0})
    assert [each.get("slot") for each in activation(start(wagon, red(gun=None, **kind))).of("attack")] == [slot]


def test_it_turns_its_front_to_the_enemy_who_could_hurt_its_back():
    gunner, unarmed = red(at=(1100, 500), facing="west", gun={"damage": 55}), red("c", (500, 900), gun=None)
    battle = start(blue(facing="east", gun=None, **WAGON), gunner, unarmed, rules={"reaction.shooters": 0})
    battle.end_activation(facing=0)
    battle.activate("a")
    activation(battle)
    assert battle.view.board.units[0].gaze == battle.unit("a").facing
    shown = battle.pass_phases(1, then="b") + battle.attack("a")
    assert Happenings(shown).of("attack").each("angle") == ["front"]
    assert turn_between(battle.unit("a").facing, 0.0) > 20


def test_it_goes_round_to_an_engines_back():
    battle = start(blue(gun={"damage": 27}, movement=1500), red(at=(500, 900), gun=None, **WAGON))
    assert activation(battle).of("shot", kind="attack").each("angle", "damage") == [("back", 27)]


@pytest.mark.parametrize("blocks", [True, False])
def test_it_keeps_behind_a_wagon_that_is_cover(blocks):
    wagon = blue("w", (700, 900), gun=None, **WAGON | {"body": WAGON["body"] | {"blocks_sight": blocks}})
    gunner = red(at=(700, 2000), gun={"damage": 50, "attack_rounds": 4, "range": {"effective": 2000, "max": 2000}})
    battle = start(blue(at=(700, 700), gun=None, movement=600), wagon, gunner)
    activation(battle)
    battle.pass_phases(1, then="b")
    assert ("a" in battle.known("red")) != blocks


def test_a_sapper_repairs_the_engine_and_not_the_soldier():
    friends = blue("w", (800, 500), gun=None, **WAGON), blue("z", (400, 500), gun=None)
    battle = start(blue(gun=None, skills=["repair"]), *friends, red(gun=None))
    for unit in battle.battle._board.units[1:3]:
        unit.health = 500
    assert activation(battle).of("skill").each("skill", "target") == [("repair", "w")]


@pytest.mark.parametrize(("spare", "uses"), [(0, [("resupply", "z")]), (20, [])])
def test_a_sapper_resupplies_one_who_has_run_short(spare, uses):
    battle = start(blue(gun=None, skills=["resupply"]), blue("z", (800, 500), gun={"ammo": 20}), red(gun=None))
    battle.battle._board.units[1].ammo = spare
    assert activation(battle).of("skill").each("skill", "target") == uses


@pytest.mark.parametrize(("gap", "lifts"), [(180, True), (900, False)])
def test_a_sapper_lifts_a_trap_that_bars_the_wagon_though_it_could_pass_itself(gap, lifts):
    walls = [{"at": (1500 + side * (gap + 1400) / 2, 900), "size": (1400, 16, 120)} for side in (-1, 1)]
    trap = {"at": (1500, 900), "side": "red", "effects": [{"damage": 50}]}
    sapper, wagon = blue(at=(1570, 740), gun=None, skills=["disarm"]), blue("w", (1500, 560), gun=None, **WAGON)
    battle = start(sapper, wagon, red(at=(1500, 1900), gun=None), solids=walls, scenario={"traps": [trap]})
    assert battle.move((1540, 810), gait="walk").of("trap", change="found")
    battle.switch_to("a")
    assert bool(activation(battle).of("trap", change="disarmed")) == lifts
