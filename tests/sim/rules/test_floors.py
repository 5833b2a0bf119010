"""Floors, climbing and falling, and what they mean for every other rule (B40, B42, B43)."""

import math

import numpy as np
import pytest

from sim.battle import Battle
from sim.commands import Move, Proceed
from sim.forecast import danger_of, forecast, safest_route, sight_from
from tests.sim.helpers import CERTAIN, SILENT, SURE, blue, drill, red, refused

AGILE = {"turn.vault_height": 40, "turn.drop_height": 80}
TOWER = {"at": (500, 700), "size": (200, 200, 180), "walkable": True}
LADDER = {"from": (500, 580), "to": (500, 620)}
ROOF = {"at": (500, 700), "size": (300, 300, 16), "base": 112, "walkable": True}
STAIRS = {"shape": "stairs", "at": (500, 454), "size": (64, 192, 128)}
FAR = red(at=(1000, 1000), gun=None)


def field(*soldiers, solids=(), links=(), rules=(), patch=(), **keys):
    patch = {"maps.field.size": (1024, 1280), "maps.field.links": links} | dict(patch)
    return drill(*soldiers, solids=solids, rules=AGILE | dict(rules), patch=patch, **keys)


def position(battle, name="a"):
    return pytest.approx(battle.unit(name).position, abs=0.011)


def climbs(events):
    return list(dict.fromkeys(move["climb"] for move in events.of("move") if "climb" in move))


def bridge(*soldiers, **keys):
    """A gully 128 deep runs from west to east, and a deck 20 thick crosses it, level with the banks."""
    gully = [{"at": (512, 640), "size": (1400, 200), "height": -128, "edge": 40}]
    deck = {"at": (500, 640), "size": (96, 400, 20), "base": -20, "walkable": True, "breakable": True}
    return field(*soldiers, solids=[deck], patch={"maps.field.plateaus": gully} | keys.pop("patch", {}), **keys)


def test_e1_two_soldiers_above_one_another_neither_block_see_nor_engage():
    battle = bridge(blue(at=(470, 640), blade={}), red(at=(500, 640, 0), blade={}))
    assert battle.unit("a").position[2] == -128 and battle.unit("b").position[2] == 0
    events = battle.move((500, 640, -128)) + battle.wait(2)
    assert position(battle) == (500, 640, -128)
    assert not battle.known("blue") and not battle.known("red")
    assert not battle.unit("a").engaged and not battle.log.of("shot") and not battle.log.of("halt")
    assert {move["to"][2] for move in events if move["event"] == "move"} == {-128}


def test_a_route_goes_straight_under_a_known_enemy_and_its_zone():
    battle = bridge(blue(at=(200, 640)), red(at=(500, 640, 0), blade={}, gun=None))
    assert battle.known() == {"b"}
    assert battle.view.route(Move(to=(800, 640))).points == [(200, 640), (800, 640)]
    battle.move((500, 640))
    assert position(battle) == (500, 640, -128)
    assert not battle.view.attacks()


def test_a_bridge_is_crossed_from_bank_to_bank():
    battle = bridge(blue(at=(300, 300)), FAR)
    events = battle.move((300, 980))
    assert position(battle) == (300, 980, 0)
    assert {move["to"][2] for move in events.of("move")} == {0}


def test_e2_a_ladder_takes_its_time_its_tests_and_twice_its_height():
    battle = field(blue(at=(500, 580)), FAR, solids=[TOWER], links=[LADDER])
    events = battle.move((500, 620))
    assert position(battle) == (500, 620, 180)
    assert battle.mover.tick == 4 * 75 and battle.mover.remaining == pytest.approx(1000 - 360)
    assert events.of("exposure_test").each("climb") == ["ladder"] * 6
    assert events.of("move")[-1]["progress"] == 1 and sum(events.of("move").each("ticks")) == 300
    battle.switch_to("a")
    battle.move((500, 580))
    assert position(battle) == (500, 580, 0) and battle.unit("a").facing == 0


@pytest.mark.parametrize("movement", ["region", "distance"])
@pytest.mark.parametrize(("height", "straight"), [(38, True), (41, False)])
def test_e3_a_low_wall_is_vaulted_and_a_higher_one_gone_round(height, straight, movement):
    solids = [{"at": (500, 650), "size": (400, 16, height)}]
    battle = field(blue(at=(503, 500)), FAR, solids=solids, rules={"turn.movement": movement})
    events = battle.move((503, 800))
    assert position(battle) == (503, 800, 0)
    assert climbs(events) == ["vault"] * straight
    assert all(move["to"][0] == pytest.approx(503) for move in events.of("move")) == straight
    if straight:
        assert battle.mover.remaining == pytest.approx(1000 - 364, abs=0.02)
        assert sum(move["ticks"] for move in events.of("move", climb="vault")) == 48
        assert max(move["to"][2] for move in events.of("move")) == 38


@pytest.mark.parametrize(("depth", "vaulted"), [(48, True), (52, False)])
def test_a_deep_solid_is_not_vaulted(depth, vaulted):
    battle = field(FAR, solids=[{"at": (500, 650), "size": (400, depth, 30)}])
    assert climbs(battle.move((500, 800))) == ["vault"] * vaulted


def test_a_vault_needs_headroom_and_the_rules_to_allow_it():
    wall, beam = {"at": (500, 650), "size": (400, 16, 38)}, {"at": (500, 650), "size": (400, 16, 20), "lift": 90}
    assert not climbs(field(FAR, solids=[wall, beam]).move((500, 800)))
    assert not climbs(field(FAR, solids=[wall], rules={"turn.vault_height": 0}).move((500, 800)))


@pytest.mark.parametrize("radius", [16, 24])
def test_stairs_are_walked_without_cost_or_climbing(radius):
    battle = field(blue(at=(500, 300), radius=radius), FAR, solids=[ROOF, STAIRS])
    assert not climbs(battle.move((500, 700, 128)))
    assert position(battle) == (500, 700, 128) and battle.mover.remaining == pytest.approx(600, abs=0.02)


def test_a_place_means_the_floor_nearest_its_height_and_else_the_shortest_route():
    battle = field(blue(at=(700, 700)), FAR, solids=[ROOF, STAIRS])
    ends = [battle.view.route(Move(to=to)).track[-1][2] for to in ((500, 700), (500, 700, 50), (500, 700, 80))]
    assert ends == [0, 0, 128]
    above = field(blue(at=(600, 700, 200)), FAR, solids=[ROOF, STAIRS])
    assert above.unit("a").position[2] == above.view.route(Move(to=(500, 700))).end[2] == 128


def test_headroom_is_judged_where_a_soldier_stands():
    slope = [{"at": (500, 900), "size": (1400, 200), "height": 70, "edge": 200}]
    space = field(FAR, solids=[ROOF], patch={"maps.field.plateaus": slope}).view.space
    assert len(space.floors_at(500, 570, 16)) == 2
    assert space.floors_at(500, 830, 16) == [128]


@pytest.mark.parametrize(("height", "way"), [(18, []), (60, ["drop"]), (80, ["drop"]), (81, None)])
def test_a_drop_goes_one_way_and_no_farther_than_the_rules_allow(height, way):
    battle = field(blue(at=(500, 700)), FAR, solids=[TOWER | {"size": (200, 200, height)}])
    if way is None:
        with refused("no way"):
            battle.move((500, 400))
        return
    assert climbs(battle.move((500, 400))) == way
    assert position(battle) == (500, 400, 0) and battle.unit("a").health == 1000
    assert battle.mover.remaining == pytest.approx(700, abs=0.02)
    assert (battle.view.why_not(Move(to=(500, 700))) is None) == (not way)


@pytest.mark.parametrize(
    ("start", "solids", "heading", "way", "z"),
    [
        ((500, 500), [TOWER], 0, ["ladder"], 180),
        ((500, 680), [TOWER], 180, ["ladder"], 0),
        ((560, 500), [TOWER], 0, [], 0),
        ((560, 680), [TOWER], 180, [], 180),
        ((560, 680), [TOWER | {"size": (200, 200, 70)}], 180, ["drop"], 0),
        ((560, 500), [TOWER | {"size": (200, 200, 36)}], 0, ["vault"], 36),
        ((300, 500), [TOWER, {"at": (300, 560), "size": (160, 16, 38)}], 20, ["vault"], 0),
        ((230, 530), [TOWER, {"at": (300, 560), "size": (160, 16, 38)}], 80, [], 0),
    ],
)
def test_holding_a_direction_climbs_what_is_ahead(start, solids, heading, way, z):
    battle = field(blue(at=start), FAR, solids=solids, links=[LADDER])
    events = battle.step(heading, ticks=60)
    if battle.mover.climb:
        events += battle.proceed()
    assert climbs(events) == way and battle.unit("a").position[2] == z


def test_a_held_direction_slides_along_an_edge():
    battle = field(blue(at=(420, 620)), FAR, solids=[TOWER])
    battle.step(120, ticks=60)
    x, y, z = battle.unit("a").position
    assert x > 510 and y == pytest.approx(599, abs=1.5) and z == 180


def test_nobody_ends_acts_or_raises_a_shield_while_climbing():
    battle = field(blue(at=(500, 580), shield=0.5, pot={}), FAR, solids=[TOWER], links=[LADDER])
    battle.move((500, 700), ticks=100)
    assert battle.mover.climb == "ladder"
    for command in (battle.end_activation, battle.reload, lambda: battle.stance(shield_raised=True)):
        with refused("is climbing"):
            command()
    battle.move((560, 700))  # a new move begins where the climb ends
    assert position(battle) == (560, 700, 180) and battle.mover.remaining == pytest.approx(1000 - 360 - 100, abs=0.02)


def test_a_crouched_soldier_is_told_to_stand():
    battle = field(blue(crouched=True), FAR, solids=[TOWER], links=[LADDER])
    with refused("must stand"):
        battle.move((500, 700))


def test_a_climb_is_not_begun_without_the_movement_or_the_time_for_all_of_it():
    for keys, rules in (({"movement": 400}, {}), ({}, {"turn.max_time": 4})):
        battle = field(blue(**keys), FAR, solids=[TOWER], links=[LADDER], rules=rules)
        assert battle.move((500, 700)).of("halt").each("reason") == ["spent"]
        assert position(battle) == (500, 580, 0)


def test_a_soldier_at_the_head_of_a_ladder_bars_it():
    battle = field(blue("c", at=(500, 620)), FAR, solids=[TOWER], links=[LADDER])
    with refused("no way"):
        battle.move((500, 760))
    assert battle.step(0, ticks=200).of("halt").each("reason") == ["blocked"]
    assert battle.unit("a").position[2] == 0


@pytest.mark.parametrize("cut", [41, 120, 339])
def test_a_battle_saved_in_a_climb_goes_on_the_same(cut):
    whole, halves = (field(red(at=(500, 100), facing="north"), solids=[TOWER], links=[LADDER]) for _ in range(2))
    whole.move((500, 700))
    halves.move((500, 700), ticks=cut)
    assert halves.mover.climb == "ladder"
    battle = halves.battle
    loaded = Battle.from_plain(battle.content, "drill", battle.seed, battle.to_plain())
    loaded.apply(Proceed())
    assert whole.log.of("shot") and loaded.state_hash() == whole.battle.state_hash()


def test_one_who_is_shot_dead_on_a_ladder_comes_down():
    sniper = red(at=(500, 100), facing="north", gun=SURE | {"damage": 5000})
    battle = field(
        blue(at=(500, 580)), blue("c", at=(100, 1200)), sniper, solids=[TOWER], links=[LADDER], rules=CERTAIN
    )
    events = battle.move((500, 700))
    assert events.of("fall")[0]["position"][2] > 0
    assert events.of("push").each("to") == [[500, 580, 0]] and position(battle) == (500, 580, 0)


def test_a_shove_over_an_edge_is_a_fall_with_damage_by_height():
    battle = field(blue(at=(500, 680)), red(at=(500, 630), gun=None), solids=[TOWER])
    events = battle.attack("b", style="shove")
    assert [push.get("fell") for push in events.of("push")] == [None, 180]
    assert battle.unit("b").position[2] == 0 and battle.unit("b").health == 1000 - 5 - 60  # 0.6 of the 100 beyond 80


def test_a_parapet_stops_a_shove():
    parapet = {"at": (500, 604), "size": (200, 8, 30), "base": 180}
    battle = field(blue(at=(500, 690)), red(at=(500, 640), gun=None), solids=[TOWER, parapet])
    battle.attack("b", style="shove")
    assert battle.unit("b").position[2] == 180


def test_those_on_a_floor_that_breaks_fall_beside_those_below():
    thrower = blue(at=(500, 300), pot={"damage": 0, "breaks_cover": True})
    battle = bridge(thrower, blue("c", at=(500, 640)), red(at=(500, 640, 0), gun=None))
    events = battle.throw((500, 560))
    assert events.of("push").each("unit", "fell") == [("b", 128)]
    fallen = battle.unit("b")
    assert fallen.position[2] == -128 and math.dist(fallen.position[:2], (500, 640)) >= 32
    assert fallen.health == 1000 - 29


def test_a_throw_lands_on_the_floor_that_it_is_aimed_at_and_a_floor_stops_its_blast():
    above, below = red(at=(500, 700, 128), gun=None), red("c", at=(500, 700), gun=None)
    battle = field(blue(at=(500, 400, 0), pot={"blast": 200, "arc": 0.4}), above, below, solids=[ROOF])
    high = battle.view.throw((500, 700, 128))
    assert high.lands == pytest.approx((500, 700, 130)) and set(high.odds) == {"b"}


@pytest.mark.parametrize(
    ("keys", "at", "hurt"),
    [
        ({}, (500, 700, 0), {"c"}),
        ({}, (500, 700, 128), {"b"}),
        ({"through_solids": True}, (500, 700, 0), {"b", "c"}),
        ({"from_above": True}, (500, 700, 0), {"b"}),
    ],
)
def test_an_order_needs_a_way_from_its_centre_or_from_the_sky(keys, at, hurt):
    volley = {"target": "ground", "radius": 100, "affects": "enemies", "effects": [{"damage": 30}]} | keys
    soldiers = red(at=(500, 700, 128)), red("c", at=(500, 700))
    battle = field(
        *soldiers, solids=[ROOF], orders={"volley": volley}, scenario={"sides.blue.orders": ["volley"]}, active=None
    )
    battle.order("volley", at=at)
    assert {name for name in "bc" if battle.unit(name).health < 1000} == hurt


@pytest.mark.parametrize(
    ("camp", "z", "taken"),
    [((500, 700), 0, 1), ((500, 700), 128, 0), ((500, 700, 128), 0, 0), ((500, 700, 128), 128, 1)],
)
def test_a_camp_is_on_one_floor(camp, z, taken):
    camps = {"camps": {"keep": {"at": camp, "radius": 400}}}
    battle = field(blue(at=(520, 700, z)), red(at=(500, 700, 128 - z), gun=None), solids=[ROOF, STAIRS], scenario=camps)
    if taken:
        assert battle.capture().of("capture")
    else:
        with refused("not in a camp"):
            battle.capture()


def test_a_lost_enemy_is_remembered_on_its_floor():
    battle = bridge(blue(at=(200, 640)), red(at=(500, 640, 0), gun=None))
    battle.move((500, 640, -128))
    battle.look()
    seen = battle.view.units["b"]
    assert (seen.presence, seen.position) == ("remembered", (500, 640, 0))


def test_the_region_has_each_floor_that_can_be_reached():
    battle = field(blue(at=(500, 300), movement=450), FAR, solids=[ROOF, STAIRS])
    floors = battle.view.region_by_floor()
    assert floors[:, 500 // 16, 700 // 16].tolist() == [0, 128]
    assert np.isnan(floors[:, 500 // 16, 800 // 16]).all()
    assert (battle.view.region() == ~np.isnan(floors).all(axis=0)).all()


def test_under_a_region_a_ladder_climbed_and_left_again_is_free():
    battle = field(blue(movement=500), FAR, solids=[TOWER], links=[LADDER])
    battle.move((500, 640))
    battle.move((700, 400))
    assert position(battle) == (700, 400, 0)
    assert battle.mover.remaining == pytest.approx(500 - math.dist((500, 500), (700, 400)), abs=0.02)


def test_the_forecast_of_a_climb_has_its_tests_and_its_damage():
    battle = field(red(at=(500, 100), facing="north", gun=SURE), solids=[TOWER], links=[LADDER], rules=CERTAIN)
    outlook = forecast(battle.view, Move(to=(500, 660)))
    events = battle.move((500, 660))
    assert [test.position for test in outlook.tests] == [
        tuple(at) for at in events.of("exposure_test").each("position")
    ]
    assert outlook.climbs == ["ladder"] and outlook.track[-3:] == [(500, 580, 180), (500, 620, 180), (500, 660, 180)]
    assert outlook.damage == pytest.approx(1000 - battle.unit("a").health, rel=0.15) and outlook.damage > 0


def test_danger_and_sight_are_judged_floor_by_floor():
    battle = field(blue(at=(620, 600, 128)), red(at=(400, 800, 128)), solids=[ROOF, STAIRS], rules=SILENT)
    below, above = danger_of(battle.view).by_floor[:, 450 // 16, 650 // 16]
    assert below == 0 < above
    assert [sight_from(battle.view, (450, 650, z))[0].exposure for z in (0, 128)] == [0, 1]


def test_the_safest_route_takes_the_ladder_that_the_enemy_cannot_see():
    far_side = {"from": (500, 820), "to": (500, 780)}
    watcher, runner = red(at=(500, 100), facing="north", gun=SURE), blue(at=(640, 690), movement=1200)
    view = field(runner, watcher, solids=[TOWER], links=[LADDER, far_side], rules=CERTAIN).view
    shortest = Move(to=(500, 700, 180))
    safest = safest_route(view, shortest)
    assert (500, 620, 180) in view.route(shortest).track and (500, 780, 180) in view.route(safest).track
    assert forecast(view, safest).damage < forecast(view, shortest).damage / 2


def test_b42_a_shortest_way_that_begins_with_a_vault_is_priced_on_a_map_without_floors():
    low_wall = {"at": (500, 524), "size": (600, 16, 38)}
    battle = drill(solids=[low_wall], rules=SILENT | {"turn.vault_height": 40})
    battle.move((500, 700)), battle.move((500, 600))
    assert battle.attack("b").of("movement").each("remaining") == [pytest.approx(1000 - 100 - 64, abs=1)]
