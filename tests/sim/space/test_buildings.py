"""Whole houses, as solids (B41)."""

import numpy as np
import pytest

from sim.space.fixtures import floors_at
from sim.space.layout import LayoutError, build_layout
from sim.space.shapes import Part
from sim.space.space import Space
from sim.specs.map import Map
from sim.specs.measures import CROUCHED_HEIGHT, STANDING_EYE, STANDING_HEIGHT

HOUSE = {"at": (300, 300), "size": (320, 224), "storeys": 2}


def built(*houses, **keys):
    return build_layout(Map(size=(1024, 1024), buildings=[HOUSE | house for house in houses], **keys), {})


def is_solid(layout, x, y, z):
    solids = layout.solids
    east, north = x - solids["x"], y - solids["y"]
    along, across = east * solids["cos"] + north * solids["sin"], north * solids["cos"] - east * solids["sin"]
    over = (abs(along) <= solids["half_x"]) & (abs(across) <= solids["half_y"])
    return (over & (solids["bottom"] <= z) & (z <= solids["top"])).any()


@pytest.mark.parametrize("size", [(256, 224), (224, 400)])
@pytest.mark.parametrize("angle", [0, 37])
def test_stairs_climb_to_the_roof_with_headroom_over_every_tread(size, angle):
    layout = built({"size": size, "angle": angle, "storeys": 3, "roof": "flat"})
    treads = layout.solids[layout.solids["part"] == Part.TREAD]
    assert layout.buildings[0].floors == (4, 116, 228, 340)
    assert sorted([*treads["top"], *layout.buildings[0].floors]) == list(range(4, 341, 16))
    for tread in treads:
        assert not any(is_solid(layout, tread.x, tread.y, tread.top + up) for up in range(1, int(STANDING_HEIGHT), 4))
    for storey, last in enumerate(treads[5::6], 1):
        beyond = last.x - 24 * last.sin, last.y + 24 * last.cos
        assert 4 + 112 * storey in floors_at(layout.heights, layout.solids, *beyond)


@pytest.mark.parametrize(
    "house",
    [
        {"size": (256, 160)},
        {"size": (160, 256), "angle": 23, "doors": ["east"]},
        {"size": (256, 216), "doors": ["north", "south"]},
        {"size": (256, 224), "storeys": 3, "roof": "flat", "angle": 45},
        {"size": (230, 300), "storeys": 3, "doors": ["north", "east", "south", "west"], "angle": 200},
    ],
)
@pytest.mark.parametrize("radius", [16, 24])
def test_every_soldier_can_walk_to_every_floor_of_the_smallest_houses(house, radius):
    layout = built(house)
    heights = set(Space(layout).distances([(40, 40)], radius).positions()[:, 2].round().tolist())
    floors, is_flat = layout.buildings[0].floors, layout.buildings[0].flat_roof
    assert heights >= set(floors if is_flat else floors[:-1])


def test_a_window_shows_a_standing_eye_and_hides_a_crouched_soldier():
    layout = built({})
    windows = [hole for hole in layout.openings if not hole.is_door]
    assert {layout.solids[hole.lintel].storey for hole in windows} == {0, 1}
    for hole in windows:
        floor = layout.buildings[0].floors[layout.solids[hole.lintel].storey]
        assert not is_solid(layout, hole.x, hole.y, floor + STANDING_EYE)
        assert is_solid(layout, hole.x, hole.y, floor + CROUCHED_HEIGHT)


def test_the_walls_are_whole_but_for_what_is_asked():
    doors = ["west", {"side": "north", "at": 100, "storey": 1}, {"side": "east", "storey": 2, "width": 80}]
    layout = built({"doors": doors, "windows": [], "roof": "flat"})
    rim = [(x, y) for x in range(146, 455, 4) for y in range(194, 407, 4) if x in (146, 454) or y in (194, 406)]
    gaps = [{(x, y) for x, y in rim if not is_solid(layout, x, y, floor + 30)} for floor in layout.buildings[0].floors]
    assert gaps == [
        {(146, y) for y in range(270, 331, 4)},
        {(x, 406) for x in range(370, 431, 4)},
        {(454, y) for y in range(262, 339, 4)},
    ]


def test_stairs_keep_out_of_the_doors_way():
    layout = built({"doors": ["north", "south"]})
    assert set(layout.solids["y"][layout.solids["part"] == Part.TREAD]) == {300}


def test_on_a_slope_the_floor_is_level_and_the_plinth_reaches_the_ground():
    layout = built({}, plateaus=[{"at": (100, 300), "size": (200, 600), "height": 12}])
    assert (layout.solids[0].bottom, layout.solids[0].top) == (0, 16)


def test_a_mirror_doubles_every_house_but_one_on_the_centre():
    layout = built({"at": (512, 512)}, {"at": (200, 200), "name": "inn"}, mirror=True)
    assert [(house.x, house.cos) for house in layout.buildings] == [(512, 1), (200, 1), (824, -1)]
    for number, house in enumerate(layout.buildings):
        assert np.array_equal(layout.solids["building"] == number, layout.solids["group"] == house.group)
    assert len(layout.named["inn"]) * 3 == len(layout.solids) * 2


@pytest.mark.parametrize(
    ("house", "path", "words"),
    [
        ({"size": (60, 300), "storeys": 1}, ("size",), "from 96"),
        ({"size": (250, 200)}, ("size",), "256 by 160"),
        ({"size": (300, 200), "roof": "flat"}, ("size",), "2 flights of stairs, which need 256 by 224"),
        ({"size": (300, 180), "doors": ["north", "south"]}, ("doors",), "no room for the stairs"),
        ({"doors": ["east", {"side": "east", "at": 40}]}, ("doors", 1), "overlaps"),
        ({"doors": [{"side": "east", "at": 80}]}, ("doors", 0), "within 68 of 0"),
        ({"doors": [{"side": "east", "width": 48}]}, ("doors", 0), "at least 64"),
        ({"doors": [{"side": "east", "storey": 2}]}, ("doors", 0), "the highest is 1"),
        ({"windows": ["north", {"side": "south"}]}, ("windows", 1), "overlaps"),
        ({"windows": [{"side": "east", "width": 300}]}, ("windows", 0), "wider than the east wall"),
    ],
)
def test_what_cannot_be_built_is_refused(house, path, words):
    with pytest.raises(LayoutError, match=words) as refusal:
        built(house)
    assert refusal.value.path == ("buildings", 0, *path)
