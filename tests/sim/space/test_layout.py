import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pydantic import ValidationError

from sim.space.layout import LOOKS, LayoutError
from sim.space.plane import obstacle_distance, random_shares
from sim.space.terrain import heights_at

TERRACE = {"at": (512, 768), "size": (1024, 512), "height": 96}
RIVER = {"look": "deep_water", "points": [(0, 512), (1024, 512)], "width": 100}
WOOD = {"props": ["post"], "count": 30, "at": (512, 512), "radius": 450, "spacing": 40, "scale": (1, 1)}


def test_building_a_map_does_not_import_numba():
    program = "import sys, sim.space.layout; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], cwd=Path(__file__).parents[2]).returncode == 0


def test_a_hill_rises_smoothly_to_its_height(make_layout):
    layout = make_layout(hills=[{"at": (512, 512), "radius": 256, "height": 80}])
    assert [layout.height_at(512 + x, 512) for x in (0, 64, 128, 256)] == [80, 67.5, 40, 0]


def test_cells_are_split_from_south_west_to_north_east():
    heights = np.array([[0.0, 0], [0, 32]])
    assert heights_at(heights, [16, 24, 8, 99], [16, 8, 24, 99]).tolist() == [16, 8, 8, 32]


def test_an_image_has_north_at_the_top(make_layout):
    layout = make_layout(image={"height": 100, "pixels": [[255, 0], [0, 51]]})
    assert [layout.height_at(*at) for at in ((0, 1024), (1024, 0), (0, 0), (512, 512))] == [100, 20, 0, 30]
    assert make_layout(image={"height": 100, "pixels": [[51]]}).height_at(300, 700) == 20


def test_a_cliff_cuts_a_map_in_two_until_it_has_a_ramp(make_layout):
    cliff = make_layout(plateaus=[TERRACE])
    assert cliff.misfit(512, 496, 16) == "on ground too steep"
    assert not cliff.connected((100, 100), (100, 900), 16)
    assert make_layout(plateaus=[TERRACE], max_slope=4).connected((100, 100), (100, 900), 16)
    ramped = make_layout(plateaus=[TERRACE], ramps=[{"points": [(512, 256), (512, 512)]}])
    assert ramped.height_at(512, 384) == 48
    assert ramped.connected((100, 100), (100, 900), 24)


def test_deep_water_cuts_a_map_in_two_until_a_ford_is_painted_over_it(make_layout):
    river = make_layout(paint=[RIVER])
    assert [river.misfit(300, y, 16) for y in (512, 455, 440)] == ["in deep water", "in deep water", None]
    assert not river.connected((100, 100), (100, 900), 16)
    ford = {"look": "water", "at": (700, 512), "radius": 90}
    assert make_layout(paint=[RIVER, ford]).connected((100, 100), (100, 900), 24)


def test_a_body_may_touch_a_solid_or_the_edge(make_layout):
    layout = make_layout(solids=[{"at": (440, 560), "size": (800, 16, 120)}])
    spots = [(440, 536), (440, 537), (16, 16), (15, 100), (100, 2000)]
    assert [layout.misfit(*spot, 16) for spot in spots] == [None, "in a solid", None, "off the map", "off the map"]


def test_angles_turn_clockwise_and_props_scale(make_layout):
    layout = make_layout(props=[{"prop": "crate", "at": (500, 500), "angle": 45, "scale": 2}])
    assert [layout.fits(560, y, 16) for y in (440, 560)] == [False, True]
    assert layout.solids[["half_x", "top"]].tolist() == [(70, 76)]


def test_walls_follow_the_ground_and_leave_no_gap_beneath(make_layout):
    hill = {"at": (512, 512), "radius": 400, "height": 120}
    layout = make_layout(hills=[hill], walls=[{"points": [(100, 512), (900, 512)], "height": 38, "look": "wood"}])
    solids = layout.solids
    assert solids["top"] - heights_at(layout.heights, solids["x"], solids["y"]) == pytest.approx(38)
    for end in (-1, 1):
        assert (solids["bottom"] <= heights_at(layout.heights, solids["x"] + end * solids["half_x"], 512)).all()
    assert solids["half_x"].sum() == pytest.approx(400)
    assert {LOOKS[look] for look in solids["look"]} == {"wood"}


def test_a_closed_wall_has_whole_corners(make_layout):
    layout = make_layout(walls=[{"points": [(200, 200), (400, 200), (400, 400), (200, 400), (200, 200)]}])
    for corner in [(193, 193), (407, 193), (407, 407), (193, 407)]:
        assert obstacle_distance(layout.outlines, *corner).min() < 0


def test_scatter_keeps_its_distance_and_follows_its_seed(make_layout):
    keys = {"paint": [RIVER], "clearings": [{"at": (512, 250), "radius": 120}]}
    spots = np.array(make_layout(scatter=[WOOD], **keys).solids[["x", "y"]].tolist())
    assert len(spots) == 30
    assert (np.linalg.norm(spots[:, None] - spots, axis=2) + 1000 * np.eye(30)).min() >= 24 + 40
    assert np.linalg.norm(spots - 512, axis=1).max() <= 450.1
    assert np.linalg.norm(spots - (512, 250), axis=1).min() >= 131.9
    assert np.abs(spots[:, 1] - 512).min() >= 61.9
    assert make_layout(scatter=[WOOD], **keys).solids["x"].tolist() == spots[:, 0].tolist()
    assert make_layout(scatter=[WOOD | {"seed": 1}], **keys).solids["x"].tolist() != spots[:, 0].tolist()


def test_chance_is_splitmix64():
    assert random_shares(0, 0, 2).tolist() == [
        (word >> 11) / 2**53 for word in (0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4)
    ]


def test_a_mirrored_map_is_the_same_turned_round(make_layout):
    layout = make_layout(
        size=(1024, 1280),
        mirror=True,
        bumps={"height": 20},
        plateaus=[{"at": (200, 300), "radius": 100, "height": 90}],
        paint=[{**RIVER, "points": [(600, 100), (900, 400)]}],
        props=[{"prop": "post", "at": (512, 640)}, {"prop": "crate", "at": (300, 600), "angle": 20}],
        scatter=[WOOD | {"count": 8}],
    )
    assert len(layout.solids) == 1 + 2 * 9
    assert np.array_equal(layout.heights, layout.heights[::-1, ::-1])
    np.testing.assert_allclose(layout.clearance, layout.clearance[::-1, ::-1], atol=1e-9)


@pytest.mark.parametrize(
    ("keys", "path", "cause"),
    [
        ({"props": [{"prop": "elm", "at": (1, 1)}]}, ("props", 0, "prop"), "no prop named 'elm'"),
        ({"scatter": [WOOD | {"props": ["post", "elm"]}]}, ("scatter", 0, "props", 1), "no prop named 'elm'"),
        ({"image": {"file": "hills.png", "height": 1}}, ("image", "file"), "has not been read"),
        ({"props": [{"prop": "tree", "at": (1, 1)}] * 5001, "mirror": True}, ("props", 5000), "20,000 solids"),
        ({"solids": [{"size": (30_000, 30_000, 9)}] * 5000}, ("solids", 4096), "square units"),
        ({"scatter": [WOOD, WOOD | {"count": 20_000}]}, ("scatter", 1, "count"), "20,000 props"),
        ({"size": (32_768, 32_768), "paint": [RIVER | {"width": 99_999}] * 99}, ("paint", 47), "too many large areas"),
    ],
)
def test_a_map_that_cannot_be_built_names_the_place(make_layout, keys, path, cause):
    with pytest.raises(LayoutError, match=cause) as refusal:
        make_layout(**keys)
    assert refusal.value.path == path


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"size": (32_769, 100)}, "less than or equal to 32768"),
        ({"size": (1000, 1024), "mirror": True}, "multiples of 32"),
        ({"hills": [{"at": (1, 1), "height": 5}]}, "expected an area"),
        ({"clearings": [{"at": (1, 1), "radius": 5, "width": 5}]}, "expected an area"),
        ({"ramps": [{"points": [(1, 1), (1, 1)]}]}, "two different points"),
        ({"solids": [{"shape": "cylinder", "size": (10, 20, 30)}]}, "to be equal"),
        ({"image": {"height": 1, "pixels": [[1], [1, 2]]}}, "equally long"),
    ],
)
def test_a_map_that_makes_no_sense_is_refused(make_layout, keys, cause):
    with pytest.raises(ValidationError, match=cause):
        make_layout(**keys)
