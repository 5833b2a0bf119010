import numpy as np
import pytest

from asharena.game.scene.clipping import clipped
from asharena.game.scene.floors import Floors
from asharena.game.scene.stage import Stage
from asharena.game.scene.structures import find_structures
from sim.space.layout import build_layout

MAGENTA = (1, 0, 1)
ROOF, UPSTAIRS, DOWNSTAIRS = (800, 800, 228), (800, 800, 116), (800, 800, 4)


@pytest.fixture(scope="module")
def town(content):
    return build_layout(content.maps["yard_town"], content.props)


@pytest.fixture
def stage(base, town):
    stage = Stage(base, town, "low")
    yield stage
    stage.destroy()


def open_the_house(stage, level):
    number, house = max(enumerate(stage.structures), key=lambda pair: len(pair[1].members))
    stage.cut_away({number: tuple(house.cut(level, 60).tolist())})


def area(rows, triangles):
    first, second, third = rows[triangles, :3].transpose(1, 0, 2)
    return np.cross(second - first, third - first).sum(axis=0) / 2


def test_clipping_keeps_the_area_below_and_the_way_that_it_faces():
    rows = np.array([(0, 0, 0, 0), (10, 0, 0, 0), (10, 0, 10, 100), (0, 0, 10, 100)], float)
    for height, expected in ((-1, 0), (3, 30), (11, 100)):
        cut, triangles = clipped(rows, np.array([(0, 1, 2), (0, 2, 3)]), np.full(2, height))
        assert area(cut, triangles) == pytest.approx((0, -expected, 0))
        assert cut[triangles, 3] == pytest.approx(10 * cut[triangles, 2])


def test_a_house_and_a_bridge_are_numbered_from_the_land_around(town):
    found = {each.levels: each.storeys for each in find_structures(town, Floors(town))}
    assert found == {(-128, 1): (-1, 0), (4, 116, 228): (0, 1, 2)}


def test_solid_houses_huts_and_awnings_are_never_cut(content):
    for name in ("skirmish", "fen", "two_farms"):
        layout = build_layout(content.maps[name], content.props)
        assert find_structures(layout, Floors(layout)) == []


def test_a_mark_shows_only_while_its_own_floor_is_the_one_in_view(stage, viewer):
    viewer.look((800, 780, 1200), ROOF)
    seen = {}
    for level in (0, 1, 2):
        open_the_house(stage, level) if level < 2 else stage.cut_away({})
        bare = viewer.screen(stage)
        for place in (DOWNSTAIRS, UPSTAIRS, ROOF):
            mark = stage.marks.ring(place, 30, MAGENTA, fill=1)
            if np.abs(viewer.screen(stage) - bare).max() > 0.1:
                seen.setdefault(level, []).append(place)
            mark.remove()
    assert seen == {0: [DOWNSTAIRS], 1: [UPSTAIRS], 2: [ROOF]}


def test_a_region_lies_on_the_floor_of_its_layer(stage, viewer):
    viewer.look((200, 400, 60), (200, 800, -60))
    heights = np.stack([np.full((100, 100), z) for z in (-128.0, 1.0)])
    bare, points = viewer.screen(stage), [(200, 800, -128), (200, 800, 1)]
    for layer in (0, 1):
        mask = np.zeros(heights.shape, bool)
        mask[layer, 46:54, 9:16] = True
        mark = stage.marks.region(mask, (0, 0), 16, MAGENTA, 1, heights)
        change = viewer.screen(stage) - bare
        assert [np.abs(viewer.colour_at(change, point)).max() > 0.1 for point in points] == [layer == 0, layer == 1]
        mark.remove()


def test_a_cut_wall_has_a_dark_top_and_a_small_picture_shows_the_house_whole(stage, viewer):
    viewer.look((646, 700, 500), (646, 720, 64))
    whole = viewer.pixels(stage.picture((800, 200, 300), UPSTAIRS))
    open_the_house(stage, 0)
    assert viewer.colour_at(viewer.screen(stage), (646, 690, 64)).max() < 0.55
    assert (viewer.pixels(stage.picture((800, 200, 300), UPSTAIRS)) == whole).all()
