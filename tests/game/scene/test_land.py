from collections import Counter

import numpy as np
import pytest

from asharena.game.scene.land import Land
from asharena.game.scene.palette import PALETTES
from asharena.game.scene.scenery import woods
from sim.space.layout import build_layout
from sim.space.terrain import heights_at
from sim.specs.map import Map


@pytest.fixture(scope="module", params=[(1024, 1024), (1050, 1000)])
def land(request):
    spec = Map(
        size=request.param,
        bumps={"height": 10},
        hills=[{"at": (950, 880), "radius": 250, "height": 170}],
        plateaus=[{"at": (250, 450), "size": (280, 240), "angle": 20, "height": 90}],
    )
    return Land(build_layout(spec, {}), PALETTES["meadow"])


def test_the_drawn_ground_is_where_the_rules_have_it(land):
    corners = np.c_[land.x, land.y, land.heights.ravel()][land.triangles([])]
    mixes = np.random.default_rng(0).dirichlet((1, 1, 1), 20)
    x, y, z = (mixes @ corners).reshape(-1, 3).T
    on_map = land.outside(x, y) == 0
    assert np.abs(z - heights_at(land.layout.heights, x, y))[on_map].max() <= 2


def test_merged_cells_leave_no_crack(land):
    triangles = land.triangles([])
    assert len(triangles) < land.heights.size
    edges = Counter((int(a), int(b)) for row in triangles for a, b in zip(row, np.roll(row, -1), strict=True))
    unshared = np.array([edge for edge in edges if edge[::-1] not in edges])
    assert max(edges.values()) == 1
    assert land.outside(land.x, land.y)[unshared].min() > 8000


def test_no_scenery_tree_reaches_over_the_map(land):
    trees = woods(land, 1)
    assert len(trees) > 100
    assert (land.outside(trees["x"], trees["y"]) > trees["half_x"]).all()
