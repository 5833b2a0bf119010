"""The built-in maps pose the problems that their comments describe."""

import functools
import math
from itertools import pairwise, product

import numpy as np
import pytest
import yaml

from asharena.paths import CONTENT
from sim.sight.body import NO_SMOKE, new_scratch, visible_points
from sim.space.layout import build_layout
from sim.space.leaps import Agility
from sim.space.space import Space
from sim.specs.map import Map, Prop

WIDEST_BODY = 24


def section(path, name):
    return yaml.safe_load((CONTENT / path).read_text(encoding="utf-8"))[name]


@functools.cache
def space_of(name):
    props = {prop: Prop(**keys) for prop, keys in section("props.yaml", "props").items()}
    return Space(build_layout(Map(**section(f"maps/{name}.yaml", "maps")[name]), props))


def mask(space, eye, feet):
    heights = space.layout.height_at(*eye) + 66, space.layout.height_at(*feet)
    view = map(float, (*eye, heights[0], *feet, heights[1]))
    return visible_points(space.world, NO_SMOKE, new_scratch(), *view, False)


def walk(space, start, goal, discs=None):
    route = space.route(start, goal, WIDEST_BODY, discs)
    return math.inf if route is None else sum(math.dist(a, b) for a, b in pairwise([start, *route]))


@pytest.mark.parametrize("name", sorted(path.stem for path in (CONTENT / "maps").glob("*.yaml")))
def test_nearly_all_open_ground_is_joined_to_the_south_road(name):
    space = space_of(name)
    reached = space.flood((space.layout.size[0] / 2, 330), WIDEST_BODY, math.inf).reached
    assert len(reached) > 0.98 * (space.layout.clearance >= WIDEST_BODY).sum()


@pytest.mark.parametrize("name", ["skirmish", "mirror"])
def test_the_starts_are_hidden_from_each_other(name):
    space = space_of(name)
    width, length = space.layout.size
    south = [(width / 2 + x, y) for x in (-150, -50, 50, 150) for y in (350, 440)]
    north = [(width - x, length - y) for x, y in south]
    assert not any(mask(space, a, b) or mask(space, b, a) for a, b in product(south, north))


@pytest.mark.parametrize("name", ["mirror", "arena"])
def test_both_sides_of_a_mirrored_map_see_and_walk_alike(name):
    space = space_of(name)
    size = np.array(space.layout.size)
    pairs = np.random.default_rng(1).uniform(20, size - 20, (300, 2, 2)).round()
    masks = [mask(space, *pair) for pair in pairs]
    assert masks == [mask(space, *(size - pair)) for pair in pairs]
    assert len(set(masks)) > 30
    south, north = (space.flood((size[0] / 2, y), 16, math.inf).cost for y in (330, size[1] - 330))
    np.testing.assert_allclose(south, north[::-1, ::-1], rtol=1e-5)


def test_the_river_has_three_crossings_and_no_more():
    space, crossings = space_of("ford"), [(1270, 1240, 400), (2304, 1330, 150), (330, 1330, 400)]
    for kept in range(3):
        assert walk(space, (1300, 300), (1260, 2200), crossings[:kept] + crossings[kept + 1 :]) < math.inf
    assert walk(space, (1300, 300), (1260, 2200), crossings) == math.inf


def test_the_fort_is_entered_by_its_gate_its_postern_or_a_breach():
    space, gate, postern = space_of("hill_fort"), (1280, 1600, 160), (820, 2165, 130)
    trip = (1220, 300), (1280, 2090)
    assert walk(space, *trip, [postern]) < walk(space, *trip, [gate]) < walk(space, *trip, [gate, postern]) == math.inf
    breach = space.breakables_in_blast((1730, 2050, space.layout.height_at(1730, 2050) + 2), 80)
    assert walk(space.without(breach), *trip, [gate, postern]) < math.inf


@pytest.mark.parametrize(
    ("name", "start", "floors"),
    [
        ("ford", (1300, 300), [(2304, 1328, 44)]),
        ("harbour", (1000, 320), [(2130, 1590, 32), (1972, 1590, 67), (2160, 900, 26)]),
        ("hill_fort", (1280, 2090), [(1280, 2454, 230), (1600, 2310, 230), (1050, 2387, 230), (1320, 1640, 250)]),
        ("rooftops", (1024, 300), [(560, 1110, 228), (1488, 1194, 228), (1392, 974, 229), (656, 909, 117)]),
    ],
)
def test_the_widest_soldier_can_reach_the_floors(name, start, floors):
    flood = space_of(name).flood(start, WIDEST_BODY, math.inf, agility=Agility(ladders=True))
    assert [flood.way_to(floor)[-1][:3] for floor in floors] == [pytest.approx(floor, abs=1) for floor in floors]
