"""What `check` says of floors, ladders and bodies. Each fault comes with a near miss that must pass."""

import numpy as np
import pytest

from asharena.packs import load, load_content
from sim.space.layout import build_layout
from sim.space.room import floors_meant, surely_fits
from sim.space.space import Space
from sim.specs.measures import STEP_HEIGHT

DECK = "{at: [250, 250], size: [160, 160, 12], lift: 108, walkable: true}"
LADDER = "{from: [250, 140], to: [250, 200]}"
WAGON = "classes: {wagon: {body: {size: [64, 160, 90]}, turn_cost: 50}}"


def pack(ground, scenario="", ann="class: archer, at: [100, 100]", bob="class: archer, at: [450, 450]"):
    return f"""
maps:
  field:
    size: [512, 512]
    {ground}
  yard: {{links: [], props: [], solids: []}}
scenarios:
  duel:
    sides:
      blue: {{units: [{{id: ann, {ann}}}]}}
      red: {{units: [{{id: bob, {bob}}}]}}
    {scenario}
{WAGON}
"""


@pytest.fixture
def warnings(write):
    return lambda text: [str(warning) for warning in load(write(text), warn=True).warnings]


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("{from: [250, 100], to: [250, 150]}", "leads nowhere: [250, 100] and [250, 150] are both at height 0"),
        ("{from: [250, -20], to: [250, 200]}", "leads off the map, to [250, -20]"),
        ("{from: [250, 20], to: [250, 200]}", "leans too far"),
        ("{from: [380, 300], to: [310, 300]}", "leads nowhere: there is no room to stand at [380, 300, 0]"),
    ],
)
def test_a_ladder_to_nowhere(refused, loaded, link, words):
    ground = f"solids: [{DECK}, {{at: [390, 300], size: [100, 100, 60]}}]\n    links: [%s]"
    (line,) = refused(pack(ground % link))
    assert line.startswith("pack.yaml:5:") and f"maps.field.links[0]: this ladder {words}" in line
    loaded(pack(ground % LADDER))


def test_a_props_ladder_is_named_where_the_prop_is_placed(refused):
    prop = "props: {post: {solids: [{size: [9, 9, 9]}], links: [{from: [0, 40], to: [0, 60, 200]}]}}"
    (line,) = refused(pack("props: [{prop: post, at: [200, 300]}]\n    mirror: true") + prop)
    assert "maps.field.props[0]: its ladder leads nowhere" in line


def test_a_start_with_no_room_on_its_floor(refused, loaded):
    ground = f"solids: [{DECK}, {{at: [250, 250], size: [40, 40, 38], base: 120}}]"
    (line,) = refused(pack(ground, ann="class: archer, at: [250, 250, 120]"))
    assert line.startswith("pack.yaml:9:") and "its floor, at height 120, has no room" in line
    loaded(pack(ground, ann="class: archer, at: [250, 250]"))


def test_two_may_start_one_above_the_other(refused, loaded):
    ground, ann = f"solids: [{DECK}]", "class: archer, at: [250, 250, 120]"
    loaded(pack(ground, ann=ann, bob="class: archer, at: [250, 250]"))
    assert "on top of 'ann'" in refused(pack(ground, ann=ann, bob="class: archer, at: [260, 250, 100]"))[0]


@pytest.mark.parametrize(
    ("ground", "words"),
    [
        ("walls: [{points: [[0, 320], [500, 320]], thickness: 2}]", "partly in a solid"),
        ("solids: [{at: [250, 330], size: [400, 40, 10], lift: 80}]", "partly in a solid"),
        ("paint: [{look: deep_water, at: [250, 400], size: [600, 190]}]", "partly over an edge"),
    ],
)
def test_a_body_that_does_not_fit(refused, loaded, ground, words):
    bob = "class: archer, at: [50, 50]"
    (line,) = refused(pack(ground, ann="class: wagon, at: [250, 250]", bob=bob))
    assert "'ann' does not fit: its body, 64 wide, 160 long and 90 high" in line and words in line
    loaded(pack(ground, ann="class: wagon, at: [250, 250], facing: east", bob=bob))


@pytest.mark.parametrize(
    ("bob", "clear"), [("class: archer, at: [250, %d]", 346), ("class: wagon, facing: east, at: [250, %d]", 362)]
)
def test_nobody_starts_inside_a_body(refused, loaded, bob, clear):
    ann = "class: wagon, at: [250, 250]"
    assert "the whole `body`" in refused(pack("", ann=ann, bob=bob % (clear - 1)))[0]
    loaded(pack("", ann=ann, bob=bob % clear))


def test_a_floor_that_nobody_can_reach(warnings):
    (line,) = warnings(pack(f"solids: [{DECK}]"))
    assert line.startswith("pack.yaml:4:") and "nobody can reach its floor at height 120" in line
    assert warnings(pack(f"solids: [{DECK}]\n    links: [{LADDER}]")) == []


def test_ledges_and_stairs_are_no_floors_to_warn_of(warnings):
    stairs = "{shape: stairs, at: [250, 300], size: [64, 96, 64], lift: 100}"
    wall = "walls: [{points: [[50, 200], [450, 200]], walkable: true}]"
    assert (
        warnings(pack(f"solids: [{stairs}, {{at: [90, 400], size: [36, 36, 99], walkable: true}}]\n    {wall}")) == []
    )


def test_a_house_without_a_door_is_named_once_even_with_no_scenario(warnings):
    house = "maps: {town: {size: [512, 512], buildings: [{at: [250, 250], size: [256, 160], storeys: 2, doors: %s}]}}"
    (line,) = warnings(house % "[]")
    assert "maps.town.buildings[0]" in line and "give it a door" in line
    assert warnings(house % "[east]") == []


TRIGGER = "zones: {z: {at: %s, radius: 40}}\n    triggers: [{when: {zone: z}}]"


def test_a_zone_on_a_floor_needs_a_way_up(warnings):
    zone = TRIGGER % "[250, 250, 120]"
    assert any("nobody can walk to 'z'" in line for line in warnings(pack(f"solids: [{DECK}]", zone)))
    assert warnings(pack(f"solids: [{DECK}]\n    links: [{LADDER}]", zone)) == []


def test_a_ladder_up_a_cliff_or_a_vault_is_a_way(warnings):
    cliff, zone = "plateaus: [{at: [256, 288], size: [192, 192], height: 120}]", TRIGGER % "[256, 288]"
    pen = "walls: [{points: [[160, 190], [350, 190], [350, 380], [160, 380], [160, 190]], height: 38}]"
    assert len(warnings(pack(cliff, zone))) == len(warnings(pack(pen, zone))) == 1
    assert warnings(pack(cliff + "\n    links: [{from: [256, 130], to: [256, 220]}]", zone)) == []
    assert warnings(pack(pen, zone) + "rulesets: {standard: {turn: {vault_height: 40}}}") == []


def test_a_height_that_misses_its_floor(warnings):
    ground = f"solids: [{DECK}]\n    links: [{LADDER}]"
    (line,) = warnings(pack(ground, ann="class: archer, at: [100, 250, 120]"))
    assert "no floor near height 120 here, so it is on the one at 0" in line


@pytest.mark.parametrize("name", ["rooftops", "hill_fort", "ford"])
def test_whoever_surely_fits_has_room_by_the_rules(name):
    content = load_content(scenario=name)
    layout = build_layout(content.maps[name], content.props)
    space, luck, floors = Space(layout), np.random.default_rng(1), layout.solids[layout.solids["walkable"]]
    verdicts = []
    for floor in luck.integers(len(floors), size=300):
        x, y = np.add((floors[floor].x, floors[floor].y), luck.uniform(-90, 90, 2)).tolist()
        for z in floors_meant(layout, (x, y)):
            verdicts.append(surely_fits(layout, x, y, z, 20))
            assert not verdicts[-1] or space.standing_at((x, y, z), 20)[2] == pytest.approx(z, abs=STEP_HEIGHT)
    assert 0.1 < np.mean(verdicts) < 0.9
