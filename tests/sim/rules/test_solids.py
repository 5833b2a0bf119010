"""Worked cases of what has a range or a radius meeting walls, roofs and cliffs (B13, B33, B34, B39, B53)."""

import math

import pytest

from asharena import load_content
from sim.battle import Battle
from sim.commands import Move
from sim.schemes.blitz.view import command_points
from tests.sim.combat_models.steel import field as steel
from tests.sim.helpers import CERTAIN, SILENT, SURE, blue, drill, red, refused, wall

CURTAIN = wall(400, (500, 560), 2000)  # between `a` and whoever stands north of it
SPEAR = {"reach": {"min": 48, "close": 80, "max": 192}}
FIRE = {"target": "ground", "range": 300, "radius": 120, "affects": "all", "effects": [{"damage": 30}]}


def cliff(height):
    """Level ground north of y = 608."""
    return {"maps.field.plateaus": [{"at": (500, 1120), "size": (3000, 1024), "height": height}]}


def burnt(events):
    return events.of("health").each("unit")


def with_fire(*solids, patch=(), **keys):
    soldiers = blue(skills=["fire"]), red(at=(500, 640))
    return drill(*soldiers, rules=SILENT, solids=solids, patch=patch, skills={"fire": FIRE | keys})


def test_b53_a_skill_cannot_be_aimed_through_a_wall_and_its_radius_stops_at_one():
    battle = with_fire(CURTAIN)
    with refused("something solid is in the way"):
        battle.skill("fire", at=(500, 640))
    assert burnt(battle.skill("fire", at=(500, 540))) == ["a"]


@pytest.mark.parametrize("solid", [wall(38, (500, 560)), CURTAIN | {"foliage": True}, CURTAIN | {"lift": 50}])
def test_b53_low_cover_foliage_and_an_open_underside_stop_no_skill(solid):
    assert burnt(with_fire(solid).skill("fire", at=(500, 640))) == ["b"]


def test_b53_a_skill_that_says_so_goes_through():
    assert burnt(with_fire(CURTAIN, through_solids=True).skill("fire", at=(500, 640))) == ["b"]


def test_b53_height_beyond_reach_counts_toward_a_skills_range():
    """From 400 away to the brink, 104 of the 200 count: 413 in all."""
    battle = drill(
        blue(at=(500, 210), skills=["short", "long"]),
        rules=SILENT,
        patch=cliff(200),
        skills={"short": FIRE | {"range": 410}, "long": FIRE | {"range": 415}},
    )
    with refused("too far above or below"):
        battle.skill("short", at=(500, 610))
    assert battle.skill("long", at=(500, 610)).of("skill")


@pytest.mark.parametrize(("through_solids", "hurt"), [(False, ["a"]), (True, ["a", "b"])])
def test_b53_an_orders_radius(through_solids, hurt):
    order = {key: value for key, value in FIRE.items() if key != "range"} | {"through_solids": through_solids}
    keys = {"solids": [CURTAIN], "orders": {"fire": order}, "scenario": {"sides.blue.orders": ["fire"]}}
    assert burnt(drill(red(at=(500, 640)), active=None, **keys).order("fire", at=(500, 540))) == hurt


@pytest.mark.parametrize(("solids", "through_solids", "applies"), [([], 0, 1), ([CURTAIN], 0, 0), ([CURTAIN], 1, 1)])
def test_b53_a_friend_behind_a_wall_is_not_beside_one(solids, through_solids, applies):
    trait = {"when": "beside_friend", "through_solids": bool(through_solids)}
    battle = drill(blue(traits=["pal"]), blue("z", (500, 620)), solids=solids, traits={"pal": trait})
    assert len(battle.log.of("trait", on=True)) == applies


@pytest.mark.parametrize(("solids", "broken"), [([], [[0]]), ([CURTAIN], []), ([CURTAIN | {"breakable": True}], [[1]])])
def test_b39_a_wall_shelters_a_crate_as_it_does_a_soldier(solids, broken):
    crate = {"at": (540, 600), "size": (40, 40, 60), "breakable": True}
    soldiers = blue(at=(500, 200), pot={"blast": 96, "breaks_cover": True}), red(at=(460, 600))
    events = drill(*soldiers, rules=CERTAIN | SILENT, solids=[crate, *solids]).throw((500, 540))
    assert events.of("broken").each("solids") == broken
    assert bool(events.of("shot", target="b")) == (not solids)


def test_b39_a_blast_does_not_break_what_hangs_far_above_it():
    awning = {"at": (500, 940), "size": (40, 40, 10), "lift": 300, "breakable": True}
    battle = drill(blue(pot={"breaks_cover": True}), rules=SILENT, solids=[awning])
    assert not battle.throw((500, 900)).of("broken")


@pytest.mark.parametrize(("height", "sees"), [(400, True), (38, False)])
def test_b39_smoke_rises_over_low_cover_and_stays_on_its_side_of_a_wall(height, sees):
    thrower = blue(at=(500, 300), pot={"damage": 0, "smoke": 2, "blast": 144}, sight={"range": 1})
    soldiers = thrower, blue("z", (100, 620), "east"), red(at=(900, 620))
    battle = drill(*soldiers, rules=SILENT, solids=[wall(height, (500, 560), 2000)])
    battle.throw((500, 530))
    assert battle.known() == ({"b"} if sees else set())


@pytest.mark.parametrize("rules", [drill, steel.drill])
@pytest.mark.parametrize("attacker", ["a", "b"])
def test_b33_reach_has_a_height(rules, attacker):
    def attack(height):
        soldiers = steel.a((500, 450), blade=SPEAR), steel.b((500, 610), blade=SPEAR)
        battle = rules(*soldiers, rules=SILENT, patch=cliff(height))
        if attacker == "b":
            battle.pass_phases(then="b")
        return battle.attack("b" if attacker == "a" else "a")

    assert attack(96).of("attack")
    with refused(f"out of reach: 97 {'above' if attacker == 'a' else 'below'}, and a blow reaches 96"):
        attack(97)


@pytest.mark.parametrize("rules", [drill, steel.drill])
@pytest.mark.parametrize(("height", "holds"), [(60, True), (200, False)])
def test_b34_a_zone_does_not_reach_down_a_cliff(rules, height, holds):
    battle = rules(steel.a((100, 450)), steel.b((500, 610), blade=SPEAR), patch=cliff(height))
    events = battle.step("east", ticks=400, through=True)
    assert bool(events.of("shot") or events.of("exchange")) == holds


def test_b32_one_who_is_shot_from_below_a_cliff_does_not_counter():
    battle = drill(blue(at=(500, 450)), red(at=(500, 610), gun=None, blade=SPEAR), patch=cliff(200))
    assert set(battle.attack("b").of("shot").each("unit")) == {"a"}


def lane(*solids):
    soldiers = blue(at=(200, 520)), blue("z", (500, 1200), "south"), red(at=(500, 600), gun=None, blade=SPEAR)
    return drill(*soldiers, rules=SILENT, solids=solids)


def test_b34_a_route_goes_straight_past_a_zone_behind_a_wall():
    assert lane(CURTAIN).view.route(Move(to=(800, 520))).length == 600
    assert lane().view.route(Move(to=(800, 520))).length > 650


def test_b34_a_route_uses_a_walls_shelter_and_avoids_the_rest_of_the_zone():
    """The wall ends at x = 540, and a second one leaves only the lane beside it, which the whole circle would close."""
    battle = lane(wall(400, (270, 560), 540), wall(400, (250, 470), 500))
    route = battle.view.route(Move(to=(800, 520)))
    assert route.complete and 600 < route.length < 750
    assert not battle.move((800, 520)).of("halt")


def test_b34_the_mover_stops_where_it_would_come_round_a_corner_into_a_zone():
    battle = drill(
        blue(at=(380, 520)), red(at=(620, 640), blade=SPEAR), rules=SILENT, solids=[wall(400, (270, 560), 540)]
    )
    assert battle.step("east", ticks=100).of("halt").each("reason") == ["zone"]
    assert 480 < battle.unit("a").position[0] < 520


def test_b36_a_wall_ends_an_engagement():
    soldiers = blue(blade=SURE), red(at=(500, 620), gun=None, blade=SPEAR), red("c", (600, 100))
    battle = drill(*soldiers, rules=CERTAIN | SILENT, solids=[wall(400, (730, 560), 400)])
    assert battle.attack("b").of("engaged", unit="a")
    battle.switch_to("a")
    with refused("engaged in melee"):
        battle.attack("c", style="shoot")
    battle.move((600, 520))
    assert battle.attack("c", style="shoot").of("shot")


def camp_at(place, *soldiers, solids, **keys):
    return drill(*soldiers, rules=SILENT, solids=solids, scenario={"camps.post": {"at": place, "radius": 200, **keys}})


def test_b13_a_camp_is_neither_taken_contested_nor_retreated_to_through_a_wall():
    with refused("not in a camp"):
        camp_at((500, 620), solids=[CURTAIN]).capture()
    with refused("not in a camp"):
        camp_at((500, 620), blue("z", (100, 100)), solids=[CURTAIN], owner="blue").retreat()
    assert camp_at((500, 480), red(at=(500, 620)), solids=[CURTAIN]).capture().of("capture")


@pytest.mark.parametrize("tent", [(500, 560), (500, 620)])
def test_b13_a_tent_in_a_camp_cuts_nobody_off_even_at_its_centre(tent):
    assert camp_at((500, 620), solids=[{"at": tent, "size": (60, 60, 120)}]).capture().of("capture")


@pytest.mark.parametrize(("through_solids", "fires"), [(False, False), (True, True)])
def test_b13_a_scenarios_zone_stops_at_a_wall_unless_it_says_otherwise(through_solids, fires):
    scenario = {
        "zones.yard": {"at": (500, 620), "radius": 200, "through_solids": through_solids},
        "triggers": [{"when": {"zone": "yard"}, "say": [{"text": "Halt!"}]}],
    }
    assert bool(drill(solids=[CURTAIN], scenario=scenario).log.of("say")) == fires


def cell(*soldiers, **scenario):
    """A walled cell around (1500, 500) with room for one, if `c` did not stand there."""
    corners = [(1474, 474), (1526, 474), (1526, 526), (1474, 526), (1474, 474)]
    return drill(
        *soldiers, rules=CERTAIN | SILENT, patch={"maps.field.walls": [{"points": corners}]}, scenario=scenario
    )


def reinforcement(at):
    return [{"when": {"phase": 2}, "reinforcements": {"red": [{"id": "late", "class": "b", "at": at}]}}]


def test_b13_a_crowded_arrival_stays_on_its_side_of_a_wall():
    crowd = [blue(f"z{x}{y}", (x, y)) for x in (1468, 1500, 1532) for y in (476, 508, 540)]
    battle = drill(*crowd, solids=[wall(400, (1500, 560), 2000)], scenario={"triggers": reinforcement((1500, 540))})
    ((x, y, _),) = battle.pass_phases().of("arrive").each("position")
    assert y <= 540 and math.dist((x, y), (1500, 540)) < 72


def test_b13_an_arrival_with_no_room_waits_through_a_save_and_comes_when_there_is_some():
    camps = {"cell": {"at": (1500, 500), "owner": "red"}}
    battle = cell(red("c", (1500, 500)), triggers=reinforcement((1500, 500)), camps=camps)
    assert not battle.pass_phases(3).of("arrive")
    old = battle.battle
    battle.battle = Battle.from_plain(old.content, "drill", old.seed, old.to_plain())
    battle.activate("c")
    assert battle.retreat().of("arrive").each("unit", "position") == [("late", [1500, 500, 0])]
    assert not battle.pass_phases(2).of("arrive")


def test_b13_a_reserve_cannot_deploy_at_a_full_camp():
    keys = {"camps": {"cell": {"at": (1500, 500), "owner": "blue"}}, "sides.blue.reserves": [{"id": "r", "class": "a"}]}
    battle = cell(blue("c", (1500, 500)), **keys)
    battle.end_activation()
    with refused("no room at the camp"):
        battle.deploy("r")
    battle = cell(red("c", (1500, 500)), **keys)
    points = battle.end_activation() and command_points(battle.view)
    assert not battle.deploy("r").of("arrive")
    assert "c" in battle.known() and command_points(battle.view) == points


@pytest.mark.parametrize(("lift", "passes"), [(118, True), (73, True), (71, False)])
def test_a_deck_on_two_banks_stops_feet_only_where_it_leaves_no_headroom(lift, passes):
    gully = {"maps.field.plateaus": [{"points": [(0, 512), (3072, 512)], "width": 320, "height": -128}]}
    battle = drill(blue(at=(200, 512)), patch=gully, solids=[{"at": (512, 512), "size": (120, 440, 80), "lift": lift}])
    assert not battle.battle.layout.fits(512, 725, 16)
    if passes:
        assert not battle.move((800, 512)).of("halt")
        assert battle.place("a") == (800, 512)
    else:
        with refused("there is no way"):
            battle.move((800, 512))


def test_b53_only_shouts_wards_and_volleys_from_above_are_built_to_go_through():
    content = load_content()
    passing = {name for name, spec in {**content.skills, **content.orders}.items() if spec.through_solids}
    assert passing == {"heave_to", "hold_the_line", "ward", "arrow_rain"}
