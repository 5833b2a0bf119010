"""Light, weather, lamps and tall grass, as they are painted (B44, B45)."""

from itertools import product
from typing import get_args

import numpy as np
import pytest

from asharena.game.scene.shaders import take_failures
from asharena.game.scene.soldier import Soldier
from asharena.game.scene.stage import Stage
from sim.space.layout import build_layout
from sim.specs.map import Map
from sim.specs.sky import LightLook, WeatherLook

MEADOW = Map(
    size=(1024, 1024),
    lamps=[{"at": (300, 500), "radius": 160}],
    solids=[{"shape": "foliage", "look": "grass", "at": (750, 500), "size": (400, 400, 40), "breakable": True}],
)


@pytest.fixture
def meadow(base):
    stage = Stage(base, build_layout(MEADOW, {}), "low")
    yield stage
    stage.destroy()


def test_a_pool_of_lamplight_ends_at_the_lamps_radius_and_is_there_only_in_the_dark(meadow, viewer):
    viewer.look((300, 499, 800), (300, 500, 0))

    def warmth(away):
        red, _, blue = viewer.colour_at(viewer.screen(meadow), (300 - away, 500, 0), 1)
        return red - blue

    assert warmth(148) == pytest.approx(warmth(172), abs=0.08)
    meadow.show_sky(("night", "clear"))
    assert warmth(148) > 0.05 > -0.05 > warmth(172)


def test_each_sky_has_a_picture_of_its_own_in_which_a_soldier_keeps_its_colour(meadow, viewer):
    soldier, pictures = Soldier(meadow, colour=(1, 0, 0)), []
    soldier.place(100, 200)
    viewer.look((100, 50, 60), soldier.chest())
    for look in product(get_args(LightLook)[::2], get_args(WeatherLook)):
        meadow.show_sky(look)
        pictures.append(viewer.screen(meadow))
        red, green, _ = viewer.colour_at(pictures[-1], soldier.chest(), 4)
        assert red > green + 0.12, look
    assert min(np.abs(one - other).mean() for at, one in enumerate(pictures) for other in pictures[:at]) > 0.015
    assert take_failures() == []


@pytest.mark.parametrize("still", [False, True])
def test_rain_and_grass_move_unless_motion_is_reduced(meadow, viewer, still):
    meadow.show_sky(("day", "rain"))
    meadow.still = still
    viewer.look((750, 200, 70), (750, 500, 30))
    before = viewer.screen(meadow)
    meadow.update(0.3)
    assert (viewer.screen(meadow) == before).all() == still


def test_a_prone_soldier_sinks_into_the_grass_until_that_is_gone(meadow, viewer):
    soldier = Soldier(meadow, colour=(1, 0, 1))
    soldier.place(750, 550)
    viewer.look((750, 250, 66), (750, 550, 20))

    def in_view():
        meadow.update(1)
        screen = viewer.screen(meadow)
        return ((screen[..., 0] > screen[..., 1] + 0.25) & (screen[..., 2] > screen[..., 1] + 0.25)).sum()

    standing = in_view()
    soldier.set_prone(True, at_once=True)
    prone = in_view()
    meadow.show_solids([0])
    assert prone < min(standing / 5, in_view() / 2)
