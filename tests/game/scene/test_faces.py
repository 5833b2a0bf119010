"""Each solid's mesh matches the shape that rays are cast against (B14)."""

from typing import get_args

import numpy as np
import pytest

from asharena.game.scene.faces import TOLERANCE, faces
from asharena.game.scene.geometry import unit
from asharena.game.scene.palette import PALETTES
from asharena.game.scene.solids import MATERIALS
from asharena.game.scene.terrain import COATS
from sim.space.layout import LOOKS, build_layout
from sim.space.rays import first_hit
from sim.space.space import Space
from sim.specs.map import Map, Palette, Surface


@pytest.mark.parametrize(
    ("shape", "size"),
    [
        ("box", (200, 30, 90)),
        ("gable", (260, 180, 70)),
        ("cylinder", (24, 24, 120)),
        ("cylinder", (400, 400, 60)),
        ("cone", (140, 140, 260)),
        ("ball", (190, 190, 130)),
        ("ball", (60, 60, 240)),
    ],
)
def test_a_ray_stops_at_every_drawn_triangle_and_the_triangles_leave_no_hole(shape, size):
    solid = {"shape": shape, "size": size, "at": (500, 520), "angle": 25, "lift": 80}
    layout = build_layout(Map(size=(1024, 1024), solids=[solid]), {})
    world = Space(layout).world
    corners = np.concatenate([face.points[face.triangles] for face in faces(layout.solids[0])])
    areas = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    assert np.abs(areas.sum(axis=0)).max() < 1e-6 * np.abs(areas).sum()
    for middle, outward in zip(corners.mean(axis=1), unit(areas), strict=True):
        share, stopped_by = first_hit(world, *(middle + 20 * outward), *(middle - 20 * outward), True)
        assert stopped_by == 0
        assert abs(40 * share - 20) <= TOLERANCE


def test_everything_that_a_map_can_ask_for_can_be_drawn():
    assert set(MATERIALS) == set(LOOKS)
    assert set(COATS) == set(get_args(Surface))
    assert set(PALETTES) == set(get_args(Palette))
