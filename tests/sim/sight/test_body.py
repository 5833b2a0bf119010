import numpy as np
import pytest

from bench.scene import rolling_scene, sightings
from sim.sight import body
from sim.sight.body import (
    ALL_POINTS,
    HEAD_MASK,
    NO_SMOKE,
    ZONES,
    BodyZone,
    body_point,
    count_points,
    sees,
    visible_points,
)
from sim.space.layout import build_layout
from sim.space.space import Space
from sim.space.terrain import heights_at
from sim.specs.map import Map

SCRATCH = body.new_scratch()


def field(**keys):
    return Space(build_layout(Map(size=(1024, 1024), **keys), {}))


def mask(space, eye, feet, crouched=False, smoke=NO_SMOKE):
    return visible_points(space.world, smoke, SCRATCH, *map(float, (*eye, *feet)), crouched)


def mask_ray_by_ray(space, eye, feet, crouched, smoke):
    points = (body_point(i, *eye[:2], *feet, crouched) for i in range(32))
    return sum(int(sees(space.world, smoke, *eye, *point)) << i for i, point in enumerate(points))


@pytest.mark.parametrize(("crouched", "height"), [(False, 72), (True, 48)])
def test_the_points_fill_a_silhouette_that_faces_the_eye(crouched, height):
    points = np.array([body_point(i, 0.0, 0.0, 300.0, 400.0, 10.0, crouched) for i in range(32)]) - (300, 400, 10)
    side, up = points[:, :2] @ (0.8, -0.6), points[:, 2]
    assert points[:, :2] @ (0.6, 0.8) == pytest.approx(0, abs=1e-9)
    assert sorted(side) == pytest.approx(sorted(-side))
    assert 14 < side.max() < 16
    assert 0 < up.min() < 0.1 * height < 0.95 * height < up.max() < height
    assert (np.diff(np.hypot(side, (up - up[0]) * 72 / height)) > -1e-4).all()
    assert (side[0], ZONES[0]) == (0, BodyZone.TORSO)
    assert sum(1 << int(i) for i in np.argsort(up)[-3:]) == HEAD_MASK


def test_open_ground_shows_every_point():
    space = field()
    for eye in [(100, 100, 66), (500, 900, 44), (0, 0, 66), (500, 500, 300), (-300, 500, 66), (532, 500, 66)]:
        assert mask(space, eye, (500, 500, 0)) == mask(space, eye, (16, 1008, 0), crouched=True) == ALL_POINTS


def test_low_cover_hides_half_of_a_standing_body_and_most_of_a_crouched_one():
    # The line over the wall's near edge meets the body at 66 - 28 * 500 / 478 = 36.7.
    space = field(solids=[{"at": (500, 530), "size": (200, 16, 38)}])
    assert count_points(mask(space, (500, 1000, 66), (500, 500, 0))) == 18
    assert count_points(mask(space, (500, 1000, 66), (500, 500, 0), crouched=True)) == 4


def test_a_seam_hides_the_middle_of_the_body_too():
    space = field(solids=[{"at": (x, 530), "size": (64, 16, 100)} for x in (480, 544)])
    assert mask(space, (512, 1000, 66), (512, 100, 0)) == 0


def test_smoke_hides_what_is_in_or_behind_it():
    space, smoke = field(), np.array([(500.0, 500, 30, 90)])
    assert [mask(space, (100, 500, 66), (x, 500, 0), smoke=smoke) for x in (400, 500, 900)] == [ALL_POINTS, 0, 0]


def crags():
    pixels = np.random.default_rng(1).integers(0, 256, (14, 14)).tolist()
    return field(image={"height": 150, "pixels": pixels}, plateaus=[{"at": (500, 500), "radius": 200, "height": 140}])


@pytest.mark.parametrize("terrain", ["rolling", "crags", "lattice"])
def test_the_packet_agrees_with_single_rays(terrain):
    random = np.random.default_rng(7)
    if terrain == "rolling":
        space = Space(rolling_scene(shapes=("box", "gable", "cylinder", "cone", "ball")))
        pairs = sightings(space.layout, 700)
    else:
        space = crags()
        ends = random.uniform(0, 1024, (2, 700, 2))
        ends[1] = ends[0] + random.uniform(-300, 300, (700, 2))
        ends = ends.round(3) if terrain == "crags" else (ends / 128).round() * 128
        pairs = np.column_stack([part for at in ends for part in (at, heights_at(space.layout.heights, *at.T))])
    smoke = np.column_stack([random.uniform(0, space.layout.size, (3, 2)), [40] * 3, [80] * 3])
    wrong = partly = 0
    for index, pair in enumerate(pairs.tolist()):
        view = (*pair[:2], pair[2] + (66 if index % 20 else -1)), pair[3:], index % 2 == 0, smoke
        wrong += count_points(mask(space, *view) ^ mask_ray_by_ray(space, *view))
        partly += 0 < mask(space, *view) < ALL_POINTS
    assert partly > 60
    assert wrong <= 1  # the packet rounds to 32 bits


def test_points_are_counted():
    assert [count_points(bits) for bits in (0, 1, 0b1011, 1 << 31, ALL_POINTS)] == [0, 1, 3, 1, 32]
