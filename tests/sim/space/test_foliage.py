"""Foliage with a depth (B44), against stepping along the ray."""

import numpy as np
import pytest

from sim.sight.body import ALL_POINTS, NO_SMOKE, body_point, new_scratch, visible_points
from sim.space.layout import build_layout
from sim.space.rays import NOTHING, first_hit, is_clear
from sim.space.shapes import LayoutError, Shape
from sim.space.space import Space
from sim.space.terrain import heights_at
from sim.specs.map import Map


def field(size=(1024, 1024), **keys):
    return Space(build_layout(Map(size=size, **keys), {}))


def slab(x, thickness, depth, **keys):
    return {"shape": "foliage", "at": (x, 500), "size": (thickness, 400, 100), "depth": depth, **keys}


def thicket():
    random, solids = np.random.default_rng(3), []
    for number in range(40):
        width, length, height = random.uniform(30, 260, 3).round()
        shape = ("box", "gable", "cylinder", "cone", "ball")[number % 5]
        size = (width, length if shape in ("box", "gable") else width, height / 2)
        place = {"at": random.uniform(0, 1024, 2).tolist(), "angle": int(random.integers(360))}
        solids.append({"shape": shape, "size": size, "foliage": True, "depth": int(random.integers(60, 300)), **place})
    return field(solids=solids, grass=[{"at": (300, 700), "radius": 250}])


def loads_by_stepping(solids, a, b, steps=4000):
    """The load so far at each of many points along a line."""
    x, y, z = (a + np.outer((np.arange(steps) + 0.5) / steps, b - a)).T
    density = np.zeros(steps)
    for solid in solids:
        along = ((x - solid.x) * solid.cos + (y - solid.y) * solid.sin) / solid.half_x
        across = ((y - solid.y) * solid.cos - (x - solid.x) * solid.sin) / solid.half_y
        up, out = (z - solid.bottom) / (solid.top - solid.bottom), np.hypot(along, across)
        inside = {
            Shape.BOX: (abs(along) <= 1) & (abs(across) <= 1),
            Shape.GABLE: (abs(along) <= 1) & (abs(across) <= 1 - up),
            Shape.CYLINDER: out <= 1,
            Shape.CONE: out <= 1 - up,
            Shape.BALL: np.hypot(out, 2 * up - 1) <= 1,
        }[solid.shape]
        density += (inside & (up >= 0) & (up <= 1)) / solid.depth
    return np.cumsum(density) * np.linalg.norm(b - a) / steps


@pytest.mark.parametrize(
    ("solids", "stopped_at"),
    [
        ([slab(500, 95, 96)], None),
        ([slab(500, 400, 96)], 396),
        ([slab(300, 60, 96), slab(700, 60, 96)], 706),
        ([slab(300, 50, 100), slab(700, 60, 40)], 690),
        ([slab(500, 400, 96), {"at": (350, 500), "size": (10, 99, 99)}], 345),
        ([slab(500, 2, 0)], 499),
    ],
)
def test_b44_a_ray_is_stopped_once_it_has_crossed_the_depth_in_all(solids, stopped_at):
    world, line = field(solids=solids).world, (0.0, 500.0, 50.0, 1000.0, 500.0, 50.0)
    assert 1000 * first_hit(world, *line, True)[0] == pytest.approx(stopped_at or 1000, abs=0.02)
    assert is_clear(world, *line) == is_clear(world, *line[3:], *line[:3]) == (stopped_at is None)


def test_foliage_with_a_depth_stops_no_throw_and_nothing_once_it_is_broken():
    space, line = field(solids=[slab(500, 400, 96, breakable=True)]), (0.0, 500.0, 50.0, 1000.0, 500.0, 50.0)
    assert first_hit(space.world, *line, False)[1] == NOTHING
    assert is_clear(space.without([0]).world, *line)


def test_single_rays_agree_with_stepping():
    space, random, outcomes = thicket(), np.random.default_rng(5), []
    solids = space.layout.solids.as_list()
    for a, b in random.uniform((-100, -100, 1), (1124, 1124, 90), (120, 2, 3)):
        b = (a + b) / 2
        if min(*a[:2], *b[:2]) < 0 or max(*a[:2], *b[:2]) > 1024:
            continue
        loads = loads_by_stepping(solids, a, b)
        if abs(loads[-1] - 1) > 0.01:
            outcomes.append(is_clear(space.world, *a, *b))
            assert outcomes[-1] == (loads[-1] < 1)
            assert first_hit(space.world, *a, *b, True)[0] == pytest.approx((loads < 1).mean(), abs=0.02)
    assert 10 < sum(outcomes) < len(outcomes) - 10


def test_packets_agree_with_single_rays():
    world, random, scratch = thicket().world, np.random.default_rng(6), new_scratch()
    wrong = partly = 0
    for number, (x, y) in enumerate(random.uniform(200, 824, (90, 2)).tolist()):
        east, north = random.uniform(-180, 180, 2).tolist()
        eye, pose = (x + east, y + north, (66.0, 44.0, 16.0, 200.0)[number % 4]), number % 3
        mask = visible_points(world, NO_SMOKE, scratch, *eye, x, y, 0.0, pose)
        points = (body_point(i, *eye[:2], x, y, 0.0, pose) for i in range(32))
        wrong += (mask ^ sum(int(is_clear(world, *eye, *point)) << i for i, point in enumerate(points))).bit_count()
        partly += 0 < mask < ALL_POINTS
    assert (wrong, partly > 15) == (0, True)


def grass_over(layout, x, y):
    solids = layout.solids[layout.solids["foliage"]]
    return solids[(abs(solids["x"] - x) < solids["half_x"]) & (abs(solids["y"] - y) < solids["half_y"])]


@pytest.mark.parametrize("size", [(1024, 1024), (992, 992)])
def test_an_area_of_grass_is_one_layer_that_follows_the_ground_and_is_mirrored(size):
    areas = [{"at": (300, 400), "radius": 260}, {"at": (400, 450), "size": (300, 200)}]
    layout = field(size, grass=areas, hills=[{"at": (300, 300), "radius": 400, "height": 60}], mirror=True).layout
    for x, y in (np.indices((31, 31)).reshape(2, -1).T * 32 + 16).tolist():
        here, opposite = grass_over(layout, x, y), grass_over(layout, size[0] - x, size[1] - y)
        assert len(here) <= 1 and here["top"].tolist() == pytest.approx(opposite["top"].tolist())
        assert len(here) or np.hypot(x - 300, y - 400) > 260
        assert here["top"] - heights_at(layout.heights, x, y) == pytest.approx([40] * len(here), abs=6)


def test_grass_keeps_off_paint_clearings_and_solids():
    bare = {
        "paint": [{"look": "road", "at": (112, 112), "radius": 40}],
        "clearings": [{"at": (304, 304), "radius": 40}],
        "solids": [{"at": (496, 496), "size": (80, 80, 20)}],
    }
    for over_paint in (False, True):
        layout = field(grass=[{"at": (512, 512), "size": (1024, 1024), "over_paint": over_paint}], **bare).layout
        assert [len(grass_over(layout, at, at)) for at in (112, 304, 496, 688)] == [over_paint, 0, 0, 1]


def test_too_much_grass_is_refused_at_its_entry(monkeypatch):
    monkeypatch.setattr("sim.space.grass.MAX_SOLIDS", 3)
    with pytest.raises(LayoutError, match="past its limit") as refusal:
        field(grass=[{"at": (512, 512), "radius": 500}])
    assert refusal.value.path == ("grass", 0)
