import math

import numpy as np
import pytest

from bench.scene import rolling_scene, sightings
from sim.space.layout import Shape
from sim.space.rays import NOTHING, TERRAIN, first_hit, is_clear
from sim.space.space import Space
from sim.space.terrain import heights_at
from sim.space.world import ground_height

SHAPES = ("box", "gable", "cylinder", "cone", "ball")


def clear(space, a, b):
    there, back = (is_clear(space.world, *map(float, (*one, *other))) for one, other in ((a, b), (b, a)))
    assert there == back
    return there


def hit(space, a, b, foliage_stops=True):
    return first_hit(space.world, *map(float, (*a, *b)), foliage_stops)


def inside(solids, points, grown=0.0):
    """[point, solid], from the definitions of the shapes."""
    x, y, z = points[:, :1] - solids["x"], points[:, 1:2] - solids["y"], points[:, 2:]
    u = np.abs(x * solids["cos"] + y * solids["sin"]) / (solids["half_x"] + grown)
    v = np.abs(y * solids["cos"] - x * solids["sin"]) / (solids["half_y"] + grown)
    w = (z - solids["bottom"] + grown) / (solids["top"] - solids["bottom"] + 2 * grown)
    tests = [np.maximum(u, v), np.maximum(u, v + w), np.hypot(u, v), np.hypot(u, v) + w, u**2 + v**2 + (2 * w - 1) ** 2]
    return (np.select([solids["shape"] == shape for shape in Shape], tests) <= 1) & (w >= 0) & (w <= 1)


@pytest.fixture(scope="module")
def scene():
    return Space(rolling_scene(shapes=SHAPES))


def rays_over(layout, count):
    rays = sightings(layout, count)
    rays[:, 2::3] += np.random.default_rng(5).uniform(2, 90, (len(rays), 2))
    return rays


def test_the_first_hit_is_where_stepping_along_the_ray_finds_it(scene):
    layout, kinds = scene.layout, set()
    for ray in rays_over(layout, 400):
        t, what = hit(scene, ray[:3], ray[3:])
        assert clear(scene, ray[:3], ray[3:]) == (what == NOTHING)
        step = ray[3:] - ray[:3]
        before = ray[:3] + np.linspace(0, t, 600, endpoint=False)[:, None] * step
        aside = (layout.solids["x"] - ray[0]) * step[1] - (layout.solids["y"] - ray[1]) * step[0]
        if t > 0:
            assert not inside(layout.solids[np.abs(aside) < 60 * np.hypot(*step[:2])], before).any()
            assert (before[:, 2] > heights_at(layout.heights, *before.T[:2])).all()
        end = ray[:3] + t * step
        if what == TERRAIN:
            assert end[2] == pytest.approx(layout.height_at(*end[:2]), abs=1e-4)
        elif what != NOTHING:
            assert inside(layout.solids[[what]], end[None], grown=0.02).all()
        kinds.add(what if what < 0 else layout.solids["shape"][what])
    assert kinds == {NOTHING, TERRAIN, *Shape}


def test_rays_agree_with_embree(scene):
    pytest.importorskip("embreex", reason="embreex has no build for this platform")
    from bench.peers import Embree, EmbreeRays

    rays = rays_over(scene.layout, 20_000)
    # Embree sees only surfaces, so it lets through a ray that lies wholly inside a solid; these are too long for that.
    theirs = Embree(scene.layout, round_sides=48).clear(EmbreeRays(rays))
    ours = np.array([is_clear(scene.world, *ray) for ray in rays.tolist()])
    assert 0.3 < ours.mean() < 0.7
    assert (ours == theirs).mean() >= 0.999


def test_ground_height_matches_the_layout_on_and_off_the_map(scene):
    points = np.random.default_rng(1).uniform(-200, 4300, (500, 2))
    expected = heights_at(scene.layout.heights, *points.T)
    assert [ground_height(scene.world, *point) for point in points] == pytest.approx(expected)


@pytest.mark.parametrize("angle", [0, 30, 45, 90])
def test_no_ray_slips_through_the_seam_of_touching_boxes(make_space, angle):
    along = np.array([math.cos(math.radians(angle)), -math.sin(math.radians(angle))])
    across = np.array([-along[1], along[0]])
    boxes = [{"at": tuple(512 + side * along), "size": (64, 16, 100), "angle": angle} for side in (-32, 32)]
    assert not clear(make_space(solids=boxes), (*(512 - 256 * across), 50), (*(512 + 256 * across), 50))


def test_touching_a_face_an_edge_or_a_corner_blocks(make_space):
    space = make_space(solids=[{"at": (192, 192), "size": (128, 128, 64)}])
    for a, b, away in [
        ((0, 256, 30), (512, 256, 30), (0, 1, 0)),
        ((0, 200, 64), (512, 200, 64), (0, 0, 1)),
        ((0, 512, 30), (512, 0, 30), (1, 1, 0)),
        ((128, 384, 32), (384, 128, 96), (1, 1, 1)),
        ((400, 200, 30), (256, 200, 30), (1, 0, 0)),
        ((256, 256, 300), (256, 256, 10), (1, 0, 0)),
        ((600, 600, 50), (700, 700, 0), (0, 0, 1)),
    ]:
        assert not clear(space, a, b)
        assert clear(space, np.add(a, np.multiply(away, 0.02)), np.add(b, np.multiply(away, 0.02)))


@pytest.mark.parametrize(
    ("shape", "top"), [("box", 80), ("gable", 40), ("cylinder", 80), ("cone", 40), ("ball", 74.64)]
)
def test_a_ray_from_above_lands_on_each_shape(make_space, shape, top):
    space = make_space(solids=[{"shape": shape, "at": (500, 500), "size": (100, 100, 80)}])
    assert hit(space, (500, 525, 100), (500, 525, -100)) == pytest.approx(((100 - top) / 200, 0), abs=1e-4)
    assert hit(space, (500, 555, 100), (500, 555, -100)) == pytest.approx((0.5, TERRAIN))


def test_foliage_stops_sight_but_not_a_throw(make_space):
    space = make_space(solids=[{"shape": "foliage", "at": (500, 500), "size": (100, 100, 80)}])
    assert not clear(space, (300, 500, 40), (700, 500, 40))
    assert hit(space, (300, 500, 40), (700, 500, 40), foliage_stops=False) == (1, NOTHING)


def test_ends_may_lie_anywhere(make_space):
    space = make_space()
    assert hit(space, (-20_000, 500, 10_250), (21_000, 500, -10_250)) == pytest.approx((0.5, TERRAIN))
    assert hit(space, (500, 500, -5), (600, 500, 50)) == (0, TERRAIN)
    assert clear(space, (-500, -500, -10), (-100, 3000, -10))
    assert clear(space, (500, 500, 10), (500, 500, 10))
    assert clear(space, (0, 0, 10), (1024, 1024, 10))
    assert clear(space, (1024, 0, 10), (1024, 1024, 10))
    assert not clear(space, (500, 500, -10), (500, 500, -10))


def test_ends_that_are_not_numbers_end_the_walk(scene):
    for end in np.random.default_rng(1).choice([math.nan, math.inf, -math.inf, 1e300, 0, 700, 4096], (500, 6)):
        assert first_hit(scene.world, *end, True)[1] in range(TERRAIN, len(scene.layout.solids))
