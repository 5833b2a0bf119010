"""How a unit with a body moves, and how others get round it (B46)."""

import math
import random

import numpy as np
import pytest

from sim.battle import Battle
from sim.commands import EndActivation, IllegalCommand, Move, Step
from sim.forecast import forecast
from sim.space.plane import obstacle_distance
from tests.sim.helpers import SILENT, blue, drill, red, refused

BOX = {"size": (80, 128, 84), "blocks_sight": True}
WAGON = {"body": BOX, "turn_cost": 60}
CRUSHER = WAGON | {"body": BOX | {"crushes": True}}
BY_DISTANCE = SILENT | {"turn.movement": "distance"}
FAR = {"at": (2900, 2900)}


def driving(*others, kind=WAGON, rules=BY_DISTANCE, **keys):
    return drill(blue(**kind), red(**FAR), *others, rules=rules, **keys)


def gate(width, y=800):
    return [{"at": (500 + side * (width + 400) / 2, y), "size": (400, 16, 120)} for side in (-1, 1)]


@pytest.mark.parametrize("movement", ["distance", "region"])
@pytest.mark.parametrize(("to", "left"), [((500, 800), 700), ((800, 500), 640), ((500, 200), 580)])
def test_b46_it_pays_for_each_90_degrees(to, left, movement):
    battle = driving(rules=SILENT | {"turn.movement": movement})
    battle.move(to)
    assert battle.place("a") == to and battle.mover.remaining == pytest.approx(left, abs=0.2)


def test_b46_it_backs_up_at_a_walk_without_turning_and_a_save_keeps_that():
    battle = driving()
    moves = battle.move((500, 200), reverse=True, ticks=20).of("move")
    assert set(moves.each("gait", "facing")) == {("walk", 0)}
    battle.battle = Battle.from_plain(battle.battle.content, "drill", 0, battle.battle.to_plain())
    battle.proceed()
    assert (battle.place("a"), battle.unit("a").facing, round(battle.mover.remaining)) == ((500, 200), 0, 700)
    with refused("only an engine or a beast"):
        drill().step(180, reverse=True)


def test_b46_its_last_turn_goes_as_far_as_its_movement_does():
    battle = driving()
    battle.move((500, 1470))
    assert battle.view.turning(90.0) == (45, pytest.approx(30))
    assert battle.end_activation(facing=90).of("face").each("facing") == [45]


@pytest.mark.parametrize(("cost", "facing"), [(60, 180), (0, 153)])
def test_b46_with_a_turn_cost_it_does_not_follow_a_mover(cost, facing):
    battle = drill(red(body=BOX, turn_cost=cost))
    battle.move((800, 500))
    battle.wait(1)
    assert battle.view.units["b"].facing == facing


@pytest.mark.parametrize(("width", "passes"), [(84, True), (76, False)])
def test_b46_it_fits_only_where_its_box_does(width, passes):
    battle = driving(solids=gate(width))
    battle.step(0, ticks=300)
    assert (battle.unit("a").position[1] > 900) == passes


def test_b46_it_stops_with_its_nose_at_a_wall_and_cannot_turn_in_a_lane():
    lane = [{"at": (x, 600), "size": (16, 600, 120)} for x in (442, 558)]
    battle = driving(solids=[*lane, {"at": (500, 808), "size": (100, 16, 120)}])
    assert battle.step(0, ticks=300).of("halt").each("reason") == ["blocked"]
    assert battle.unit("a").position[1] == pytest.approx(800 - 64, abs=2)
    battle.move((500, 500))
    assert battle.place("a") == (500, 500) and battle.unit("a").facing == 0
    assert battle.view.turning(90.0)[0] <= 12


@pytest.mark.parametrize(("lift", "passes"), [(80, False), (90, True)])
def test_b46_it_needs_headroom_for_its_height(lift, passes):
    battle = driving(solids=[{"at": (500, 800), "size": (600, 16, 8), "lift": lift}])
    battle.step(0, ticks=300)
    assert (battle.unit("a").position[1] > 900) == passes


def test_b46_it_never_vaults():
    low = [{"at": (500, 700), "size": (300, 16, 38)}]
    battle = driving(solids=low, rules=BY_DISTANCE | {"turn.vault_height": 40}, patch={"classes.a.movement": 2000})
    battle.move((500, 900))
    assert battle.place("a") == (500, 900) and max(abs(to[0] - 500) for to in battle.log.of("move").each("to")) > 190


@pytest.mark.parametrize("command", [Move(to=(500, 1000)), Step(heading=0, ticks=250)])
def test_b46_it_crushes_the_breakable_cover_that_it_drives_into_and_no_other(command):
    fences = [{"at": at, "size": (140, 16, 38), "breakable": True} for at in ((560, 700), (620, 800))]
    battle = driving(kind=CRUSHER, solids=fences)
    assert forecast(battle.view, command).reaches[:2] == pytest.approx((500, 1000))
    events = battle.battle.apply(command)
    assert [(each["solids"], each["tick"]) for each in events if each["event"] == "broken"] == [([0], 64)]
    assert battle.place("a") == (500, 1000)


def test_b46_a_box_and_its_wreck_stop_feet_and_routes_go_round():
    wagon = red("w", (500, 700), "east", gun=None, **WAGON | {"health": 1})
    battle = drill(blue(gun={"accuracy": 1}), red(**FAR), wagon, rules=BY_DISTANCE | {"fire.max_chance": 1})
    for _ in ("standing", "wrecked"):
        battle.step(0, ticks=99)
        assert battle.unit("a").position[1] == pytest.approx(700 - 40 - 16, abs=2)
        with refused("someone is standing"):
            battle.move((550, 700))
        battle.move((500, 900))
        assert battle.place("a") == (500, 900)
        battle.move((500, 500))
        if "w" in battle.known():
            battle.attack("w")
        battle.pass_phases(2, then="a")
    assert battle.log.of("fall")


def test_b46_a_hidden_engine_bends_no_route_and_is_found_by_walking_into_it():
    rules = BY_DISTANCE | {"sight.range": 10}
    blocked, clear = (drill(red(at=at, gun=None, **WAGON), rules=rules) for at in ((500, 800), (2000, 800)))
    move = Move(to=(500, 1100))
    assert blocked.view.route(move) == clear.view.route(move)
    assert blocked.move((500, 1100)).of("sighted").each("unit") == ["b"]
    assert blocked.unit("a").position[1] == pytest.approx(800 - 64 - 16, abs=2)


def test_b46_a_zone_of_control_neither_stops_it_nor_strikes_as_it_leaves():
    battle = driving(red("s", (580, 800), gun=None, blade={}))
    assert not battle.move((500, 1200)).of("shot") and battle.place("a") == (500, 1200)


def points_of(unit):
    right, ahead = (each.ravel() for each in np.meshgrid(np.linspace(-38, 38, 20), np.linspace(-62, 62, 32)))
    sin, cos = math.sin(math.radians(unit.facing)), math.cos(math.radians(unit.facing))
    return unit.position[0] + right * cos + ahead * sin, unit.position[1] - right * sin + ahead * cos


@pytest.mark.parametrize("seed", range(4))
def test_b46_random_driving_never_puts_the_box_in_a_solid_or_a_soldier_and_goes_as_rehearsed(seed):
    luck = random.Random(seed)
    places = [(luck.uniform(100, 1000), luck.uniform(100, 1000)) for _ in range(16)]
    solids = [
        {"at": at, "size": (luck.uniform(10, 200), 14, 60), "angle": luck.randrange(180), "breakable": number % 3 == 0}
        for number, at in enumerate(places)
        if math.dist(at, (500, 500)) > 200
    ]
    battle = driving(blue("z", (620, 500)), kind=CRUSHER | {"movement": 90_000}, solids=solids)
    for _ in range(25):
        to, reverse = (luck.uniform(100, 1000), luck.uniform(100, 1000)), luck.random() < 0.2
        command = luck.choice([Move(to=to, reverse=reverse), Step(heading=luck.randrange(360), ticks=60)])
        try:
            expected = forecast(battle.view, command).reaches
            battle.battle.apply(command)
        except IllegalCommand:
            continue
        assert battle.place("a") == expected[:2]
        battle.battle.apply(EndActivation(facing=luck.randrange(360)))
        battle.pass_phases(2, then="a")
        (x, y), view = points_of(battle.unit("a")), battle.view
        standing = [index for index in range(len(solids)) if index not in view.broken]
        assert obstacle_distance(view.space.layout.outlines[standing], x[:, None], y[:, None]).min() > 0
        assert np.hypot(x - 620, y - 500).min() > 16
        if view.phase > view.scenario.phase_limit - 3:
            break
    assert len(battle.log.of("activation")) > 5
