import math

import numpy as np
import pytest

from sim.space.plane import obstacle_distance
from sim.space.walking import can_stand, can_walk, slide

WALL = {"at": (500, 500), "size": (400, 20, 100)}


def walk(world, x, y, dx, dy, ticks, radius=16.0):
    for _ in range(ticks):
        x, y = (round(value, 3) for value in slide(world, float(x), float(y), float(dx), float(dy), radius))
    return x, y


def test_kernels_and_layout_agree_on_where_a_body_fits(rough):
    spots = np.random.default_rng(1).uniform((-20, -20, 16), (1230, 1120, 24), (1500, 3))
    standing = [can_stand(rough.world, *spot) for spot in spots]
    assert standing == [rough.layout.fits(*spot) for spot in spots]
    assert 0.3 < np.mean(standing) < 0.8


def test_a_line_is_walkable_when_every_point_of_it_is(rough):
    layout, random = rough.layout, np.random.default_rng(2)
    obstacles = np.concatenate([layout.obstacles, layout.borders])
    answers = []
    for _ in range(700):
        a = random.uniform(0, layout.size)
        b = a + random.uniform(-160, 160, 2) * random.choice([(1, 1), (1, 1), (0, 1), (1, 0)])
        if layout.fits(*a, 20):
            points = np.linspace(a, b, 120)
            gap = obstacle_distance(obstacles, points[:, :1], points[:, 1:]).min() - 20
            if not -0.01 < gap < 0.2:
                answers.append(can_walk(rough.world, *a, *b, 20.0))
                assert answers[-1] == (gap > 0)
    assert 0.2 < np.mean(answers) < 0.8


@pytest.mark.parametrize("radius", [16.0, 24.0])
def test_sliding_never_enters_an_obstacle_or_gains_speed(rough, radius):
    random, deflected = np.random.default_rng(3), 0
    for x, y in random.uniform(0, rough.layout.size, (70, 2)).round(3):
        if not can_stand(rough.world, x, y, radius):
            continue
        for dx, dy in random.uniform(-3.2, 3.2, (3, 2)).round(3):
            for _ in range(150):
                end = slide(rough.world, x, y, dx, dy, radius)
                assert math.dist((x, y), end) <= math.hypot(dx, dy) + 1e-9
                deflected += end != (x + dx, y + dy)
                x, y = round(end[0], 3), round(end[1], 3)
                assert can_stand(rough.world, x, y, radius)
        assert rough.layout.fits(x, y, radius)
    assert deflected > 2000


def test_a_free_step_is_exact(make_space):
    assert slide(make_space().world, 100.1, 200.2, 1.234, -0.567, 16.0) == (100.1 + 1.234, 200.2 - 0.567)


def test_a_slide_keeps_the_part_of_the_step_along_the_wall(make_space):
    assert walk(make_space(solids=[WALL]).world, 400, 470, 1, 2, 100) == pytest.approx((500, 474))


def test_a_slide_along_a_slanted_wall_does_not_creep_into_it(make_space):
    world = make_space(solids=[{**WALL, "size": (900, 20, 100), "angle": -31}]).world
    x, y = walk(world, 250, 300, 1.3, 1.1, 400)
    assert x > 750
    assert can_stand(world, x, y, 16.0)


def test_a_body_slides_round_a_post_and_stops_in_a_corner(make_space):
    world = make_space(props=[{"prop": "post", "at": (500, 500)}]).world
    assert walk(world, 400, 505, 2, 0, 600) == pytest.approx((1008, 528), abs=1)
    assert walk(world, 100, 60, -2, -2, 100) == pytest.approx((16, 16))


@pytest.mark.parametrize("angle", [0, 17, 45, 110, 135])
@pytest.mark.parametrize("kind", ["shore", "cliff"])
def test_a_body_keeps_sliding_along_shores_and_cliffs(make_space, kind, angle):
    band = {"at": (512, 512), "size": (2000, 120), "angle": angle}
    keys = {"paint": [{**band, "look": "deep_water"}]} if kind == "shore" else {"plateaus": [{**band, "height": 90}]}
    along = np.array([math.cos(math.radians(angle)), -math.sin(math.radians(angle))])
    across = np.array([-along[1], along[0]])
    start = 512 - 250 * along - 160 * across
    moved = np.array(walk(make_space(**keys).world, *start, *(1.7 * along + across), 300)) - 512
    assert moved @ across < -60
    assert moved @ along > 150


def test_a_long_step_does_not_jump_a_thin_wall(make_space):
    assert slide(make_space(solids=[WALL]).world, 500.0, 400.0, 0.0, 300.0, 16.0) == pytest.approx((500, 474))


@pytest.mark.parametrize(("keys", "passes"), [({"foliage": True}, True), ({"lift": 72}, True), ({"lift": 60}, False)])
def test_feet_pass_through_foliage_and_under_what_is_overhead(make_space, keys, passes):
    assert can_walk(make_space(solids=[WALL | keys]).world, 500.0, 400.0, 500.0, 600.0, 16.0) == passes
