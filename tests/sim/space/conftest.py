import pytest

from sim.space.layout import build_layout
from sim.space.space import Space
from sim.specs.map import Map, Prop

PROPS = {
    "post": Prop(solids=[{"shape": "cylinder", "size": [24, 24, 90]}]),
    "crate": Prop(solids=[{"size": [70, 30, 38], "breakable": True}]),
    "tree": Prop(
        solids=[
            {"shape": "cylinder", "size": [16, 16, 100]},
            {"shape": "ball", "size": [120, 120, 90], "lift": 90, "foliage": True},
        ]
    ),
}


@pytest.fixture(scope="session")
def make_layout():
    return lambda size=(1024, 1024), **keys: build_layout(Map(size=size, **keys), PROPS)


@pytest.fixture(scope="session")
def make_space(make_layout):
    return lambda **keys: Space(make_layout(**keys))


@pytest.fixture(scope="session")
def rough(make_space):
    """A bit of everything that stops feet, on a map whose sides fit no grid."""
    return make_space(
        size=(1210, 1100),
        bumps={"height": 12},
        hills=[{"at": (950, 880), "radius": 150, "height": 170}],
        plateaus=[{"at": (250, 850), "size": (280, 240), "angle": 20, "height": 90}],
        ramps=[{"points": [(620, 800), (340, 840)], "width": 130}],
        paint=[
            {"look": "deep_water", "points": [(0, 330), (500, 420), (1210, 300)], "width": 90},
            {"look": "water", "at": (760, 380), "radius": 90},
        ],
        walls=[{"points": [(100, 60), (100, 220), (330, 200), (150, 130)]}],
        scatter=[{"props": list(PROPS), "count": 45, "spacing": 20, "at": (600, 550), "radius": 900}],
    )
