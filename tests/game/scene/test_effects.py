import numpy as np
import pytest

from asharena.game.scene.library import WEAPONS


@pytest.fixture
def changed(stage, viewer):
    """Which pixels differ from the empty field."""
    viewer.look((500, 640, 120), (500, 240, 120))
    bare = viewer.screen(stage)
    return lambda: np.abs(viewer.screen(stage) - bare).max(axis=2) > 0.03


@pytest.mark.parametrize("weapon", [word for word, weapon in WEAPONS.items() if weapon.missile])
def test_a_missile_flies_by_the_worlds_clock_and_leaves_nothing(stage, changed, weapon):
    flight = stage.effects.missile(weapon, (350, 240, 100), (650, 240, 100))
    stage.update(0, flight / 2)
    stage.update(5, world_dt=0)
    assert stage.effects.busy
    stage.update(0, flight / 2 + 0.001)
    assert not stage.effects.busy and changed().sum() > 100
    stage.update(0, 2)
    assert not changed().any() and stage.effects.root.get_num_children() == 0


def test_a_burst_waits_out_its_delay(stage, changed):
    point, effects = (500, 240, 100), stage.effects
    for start in (
        effects.sparks,
        effects.dust,
        effects.muzzle_smoke,
        lambda at, delay: effects.blast(at, 60, delay),
        lambda at, delay: effects.sparkle(at, (0, 1, 0), delay),
    ):
        start(point, delay=1)
        stage.update(0, 0.9)
        assert not changed().any()
        stage.update(0, 0.25)
        assert changed().sum() > 100
        stage.update(0, 2)


def test_smoke_is_as_wide_as_its_sphere_and_lasts_until_removed(base, stage, changed):
    cloud = stage.effects.smoke(np.array([500.0, 240, 120]), np.float64(80))
    stage.update(0, 600)
    pixels_a_unit = base.win.get_x_size() / 2 / np.tan(np.radians(30)) / 400
    assert np.sqrt(changed().sum() / np.pi) / pixels_a_unit == pytest.approx(80, rel=0.1)
    cloud.remove()
    stage.update(0, 1.1)
    assert not changed().any()
