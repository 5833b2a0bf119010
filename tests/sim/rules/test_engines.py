"""Engines and beasts as targets, as cover and as shooters (B46, B47, E5)."""

import math
import random

import pytest

from sim.battle import Battle
from sim.core.state_rows import BodyBox, Unit
from sim.sight.boxes import box_point, gap_between_boxes, gap_to
from tests.sim.helpers import CERTAIN, GUN, SILENT, SURE, TEST, blue, drill, red, refused, wall

BOX = {"size": (80, 128, 84), "blocks_sight": True}
WAGON = {"body": BOX, "turn_cost": 60, "armour": "hull", "tags": ["engine"]}
HULL = {"hull": {"kind": "armour", "armour": {"front": 60, "flank": 30, "back": 0}}}
BOLT = SURE | {"damage": 80, "magazine": 1}
SIDES = {"front": "south", "flank": "east", "back": "north"}  # how `b` faces to show each to `a`


def field(*soldiers, rules=(), **keys):
    return drill(*soldiers, rules={"reaction.min_damage": 1, **dict(rules)}, items=HULL, **keys)


@pytest.mark.parametrize(("side", "damage"), [("front", 20), ("flank", 50), ("back", 80)])
@pytest.mark.parametrize("model", ["blitz", "steel"])
def test_e5_a_bolt_of_80_meets_the_armour_of_the_side_that_it_hits(side, damage, model, steel_sections):
    rules = CERTAIN | SILENT | {"melee.model": model, "fire.critical_damage": 3}
    battle = field(blue(gun=BOLT), red(facing=SIDES[side], gun=None, **WAGON), rules=rules, **steel_sections)
    (option,) = battle.view.attacks()
    assert (option.damage, option.expected, option.angle) == (damage, damage, side)
    assert battle.attack("b").of("shot").each("angle", "damage", "health") == [(side, damage, 1000 - damage)]
    assert battle.unit("b").health == 1000 - damage and battle.log.of("face", unit="b") == []


@pytest.fixture(scope="module")
def steel_sections():
    from tests.sim.random_play import built_in

    names = ("manoeuvres", "steel_weapons", "steel_items", "hit_zones", "body_regions")
    return built_in().model_dump(mode="json", include=set(names))


@pytest.mark.parametrize(("facing", "fires"), [("north", False), ("east", False), ("south", True)])
def test_e5_a_bowman_holds_fire_at_the_front_and_flank_and_shoots_at_the_back(facing, fires):
    events = field(blue(facing=facing, **WAGON), red(gun={"damage": 27})).wait(2 * TEST)
    assert events.readings().each("verdict", "detail")[-1] == (("fired", None) if fires else ("holding", "min_damage"))


@pytest.mark.parametrize(("blocks", "exposure"), [(True, 0), (False, 1)])
def test_e5_a_soldier_close_behind_a_wagon_has_exposure_0(blocks, exposure):
    wagon = blue("w", (500, 590), **WAGON | {"body": BOX | {"blocks_sight": blocks}})
    readings = field(wagon, rules=SILENT).wait(2 * TEST).readings()
    assert readings[-1]["exposure"] == exposure and readings[-1]["mask"].bit_count() == 32 * exposure


def test_b47_by_default_a_watcher_fires_whatever_the_armour():
    assert drill(blue(**WAGON), items=HULL).wait(2 * TEST).of("shot").each("damage")[0] == 0


def test_b47_nobody_answers_with_a_weapon_that_cannot_hurt():
    assert field(blue(**WAGON), rules=SILENT).attack("b").of("shot", kind="retaliation") == []
    assert field(blue(**WAGON), red(gun=BOLT), rules=SILENT).attack("b").of("shot", kind="retaliation")


@pytest.mark.parametrize(("height", "points"), [(20, 24), (42, 16), (100, 0)])
def test_b46_the_32_points_spread_over_the_box(height, points):
    """The wall stands against the wagon's front, and its four rows are 10.5, 31.5, 52.5 and 73.5 high."""
    battle = field(blue(**WAGON), solids=[wall(height, at=(500, 570))], rules=SILENT)
    assert battle.wait(2 * TEST).readings()[-1]["mask"].bit_count() == points


def box(x, y, heading):
    body = BodyBox(number=1, width=80, length=128, height=84)
    return Unit(x=round(x * 1000), y=round(y * 1000), gaze=heading, body=body)


def outline(unit, step=2):
    sin, cos = math.sin(math.radians(unit.gaze)), math.cos(math.radians(unit.gaze))
    edge = [(side, y) for side in (-40, 40) for y in range(-64, 65, step)]
    edge += [(x, end) for end in (-64, 64) for x in range(-40, 41, step)]
    return [(unit.x / 1000 + x * cos + y * sin, unit.y / 1000 - x * sin + y * cos) for x, y in edge]


@pytest.mark.parametrize("seed", range(6))
def test_b46_distances_and_points_agree_with_a_sampled_outline(seed):
    luck = random.Random(seed)
    one, other = box(0, 0, luck.randrange(360)), box(luck.uniform(160, 300), luck.uniform(-99, 99), luck.randrange(360))
    nearest = min(math.dist(here, there) for here in outline(one, 4) for there in outline(other, 4))
    assert gap_between_boxes(one, 0.0, 0.0, one.gaze, other) == pytest.approx(nearest, abs=0.6)
    eye = other.x / 1000, other.y / 1000, 66.0
    assert gap_to(one, *eye[:2]) == pytest.approx(min(math.dist(eye[:2], each) for each in outline(one)), abs=0.1)
    points = [box_point(one, point, *eye[:2]) for point in range(32)]
    assert len(set(points)) == 32
    assert all(abs(gap_to(one, x, y)) < 1e-3 and 0 < z < 84 for x, y, z in points)


def test_b46_a_wreck_is_still_cover_and_everyone_knows_how_it_lies():
    wagon = red("w", (500, 900), "east", gun=None, **WAGON | {"health": 1})
    battle = field(blue(gun=BOLT), wagon, rules=CERTAIN | SILENT)
    assert battle.attack("w").of("fall").each("unit", "facing") == [("w", 90)]
    battle.switch_to("a")
    assert battle.known() == set() and battle.view.board.units[2].gaze in (0, 90)
    assert battle.view.units["w"].facing == 90
    assert not battle.wait(2 * TEST).readings()[-1]["mask"]


def test_b46_a_hidden_engine_leaks_through_no_view_and_is_found_by_the_shot_that_it_stops():
    def start(*others):
        battle = field(red(gun=None), *others, rules=SILENT | {"sight.range": 100}, active=None, **scouting)
        battle.order("spy")
        battle.activate("a")
        return battle

    spy = {"target": "none", "affects": "enemies", "effects": [{"reveal": True, "only": ["scout"]}]}
    scouting = {"orders": {"spy": spy}, "patch": {"scenarios.drill.sides.blue.orders": ["spy"]}}
    scouting["patch"]["classes.b.tags"] = ["scout"]
    blocked, clear = start(red("w", (500, 900), **WAGON)), start(red("w", (2500, 900), **WAGON))
    assert blocked.known() == {"b"} and blocked.view.attacks() == clear.view.attacks() != []
    events = blocked.attack("b")
    assert events.of("failed") and not events.of("shot") and blocked.known() == {"b", "w"}


def test_b46_reach_is_measured_to_the_box():
    """128 of reach: a soldier's centre may be 112 from the box, as from another soldier's side."""
    for y, styles in ((676, {"regular"}), (677, {"charge_in"})):
        battle = field(blue(gun=None, blade=SURE), red(at=(500, y), facing="north", **WAGON), rules=SILENT)
        assert {option.style for option in battle.view.attacks()} == styles
    battle = field(blue(gun=None, blade=SURE), red(at=(500, 800), facing="north", **WAGON), rules=SILENT | CERTAIN)
    assert battle.attack("b").of("shot", kind="attack").each("damage") == [20]
    assert battle.place("a") == (500, 624) and not battle.unit("b").engaged


@pytest.mark.parametrize(("at", "damage"), [((500, 1226), [100]), ((500, 1230), []), ((500, 980), [40])])
def test_b47_a_blast_reaches_to_the_box_and_meets_the_side_where_it_lands(at, damage):
    pot = {"damage": 100, "range": {"effective": 900, "max": 900}}
    battle = field(blue(pot=pot), red(**WAGON), rules=CERTAIN | SILENT)
    assert battle.throw(at).of("shot", kind="attack").each("damage") == damage


def test_b46_a_body_neither_crouches_nor_has_a_head():
    battle = field(blue(**WAGON), red(**WAGON))
    with refused("cannot crouch"):
        battle.stance(True)
    with refused("no head"):
        battle.attack("b", aim="head")


TWO = {"weapons": {"cannon": GUN | BOLT | {"ammo": 1, "reload": 2}}}


def test_b46_each_weapon_has_its_own_rounds_and_attack_picks_one():
    battle = field(blue(weapons=["cannon"]), rules=CERTAIN | SILENT | {"fire.retaliation": "none"}, **TWO)
    assert {each.command.weapon for each in battle.view.attacks()} == {"a_gun", "cannon"}
    with refused("its weapons are `a_gun`, `cannon`"):
        battle.attack("b", weapon="spoon")
    assert battle.attack("b", weapon="cannon").of("shot").each("slot", "damage", "loaded") == [("second", 80, 0)]
    assert (battle.unit("a").loaded, *battle.unit("a").more_weapons) == (10, ("cannon", 0, 1, 1))
    battle.switch_to("a")
    with refused("empty"):
        battle.attack("b", weapon="cannon")
    assert battle.reload().of("wind_up").each("ticks") == [150]
    assert battle.unit("a").more_weapons == (("cannon", 1, 1, 0),)
    twin = Battle.from_plain(battle.battle.content, "drill", 0, battle.battle.to_plain())
    assert twin.view("blue").units["a"] == battle.unit("a")


def test_b46_the_first_weapon_that_can_react_does():
    watcher = red(weapons=["cannon"], gun={"magazine": 1, "reload": 99})
    shots = field(watcher, **TWO).wait(8 * TEST).of("shot")
    assert [shot.get("slot") for shot in shots] == [None, "second", "second"]
    assert shots[2]["tick"] - shots[1]["tick"] >= 150
    armoured = field(blue(**WAGON), watcher, **TWO).wait(2 * TEST)
    assert armoured.of("shot").each("slot") == ["second"]


def test_b46_an_activation_costs_its_price():
    battle = drill(blue(activation_cost=4), active=None, scenario={"sides.blue.command_points": 14})
    assert battle.activate("a").of("activation").each("command_points") == [3]
    battle.end_activation()
    with refused("costs 4 CP"):
        battle.activate("a")


def damage_and_chance(modifiers, attacker=(), target=(), holder="a", **patch):
    items = {"charm": {"modifiers": modifiers}}
    patch = {f"classes.{holder}.items": ["charm"], "weapons.a_gun.tags": ["bow"], **patch}
    battle = drill(blue(tags=attacker, blade={}), red(at=(500, 620), tags=target), items=items, patch=patch)
    found = {each.weapon: each for each in battle.view.attacks() if each.aim == "body"}
    return [(found[name].damage, round(found[name].chance, 3)) for name in ("a_gun", "a_blade")]


@pytest.mark.parametrize(
    ("modifiers", "keys", "outcome"),
    [
        ({"only": ["giant"], "damage": 2}, {}, [(10, 0.8), (20, 0.5)]),
        ({"only": ["giant"], "damage": 2}, {"attacker": ["Giant"]}, [(20, 0.8), (40, 0.5)]),
        ({"only": ["bow"], "damage": 2, "accuracy": 0.5}, {}, [(20, 0.4), (20, 0.5)]),
        ({"against": ["engine"], "damage": 2}, {}, [(10, 0.8), (20, 0.5)]),
        ({"against": ["engine", "wood"], "damage": 2}, {"target": ["engine", "wood"]}, [(20, 0.8), (40, 0.5)]),
        ({"against": ["wood"], "only": ["bow"], "accuracy": 0.5}, {"target": ["wood"]}, [(10, 0.4), (20, 0.5)]),
        ({"against": ["bow"], "armour": 4, "hit": 0.5}, {"holder": "b"}, [(6, 0.4), (20, 0.5)]),
    ],
)
def test_b47_only_and_against_hold_a_modifier_back(modifiers, keys, outcome):
    assert damage_and_chance(modifiers, **keys) == outcome


def test_b47_against_needs_an_opponent():
    with pytest.raises(ValueError, match="`against` cannot go with `movement`"):
        damage_and_chance({"against": ["bow"], "movement": 2})


def test_b47_an_effect_reaches_only_its_tags_and_a_range_is_measured_to_the_box():
    mend = {"target": "friend", "range": 64, "share": 0, "effects": [{"status": "new", "only": ["engine"]}]}
    sections = {"skills": {"mend": mend}, "statuses": {"new": {}}}
    battle = field(blue(skills=["mend"]), blue("w", (500, 390), **WAGON), blue("z", (540, 500)), **sections)
    with refused("only on: engine"):
        battle.skill("mend", target="z")
    assert battle.skill("mend", target="w").of("status").each("unit") == ["w"]
