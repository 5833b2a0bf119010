import math

import numpy as np
import pytest

from asharena.game.scene.actor import ACTIONS
from asharena.game.scene.large_body import LargeBody
from asharena.game.scene.library import BODIES, ModelError
from asharena.game.scene.portraits import portrait
from tests.game.scene.test_soldier import joint, run_for

WEAPONS = {"war_wagon": ["ballista", "swivel_gun"], "ballista": ["ballista"], "elephant": ["tusks", "short_bow"]}


def placed(stage, model, **options):
    body = LargeBody(stage, model, weapons=WEAPONS[model], **options)
    body.place(500, 300)
    return body


def magenta(pixels):
    red, green, blue = pixels[..., :3].transpose(2, 0, 1)
    return (red > 0.4) & (blue > 0.4) & (green < 0.2)


@pytest.mark.parametrize("model", BODIES)
def test_it_is_drawn_in_its_sides_colour_near_far_and_in_its_portrait(base, stage, viewer, model):
    body = placed(stage, model, colour=(1, 0, 1))
    viewer.look((700, 550, 90), (500, 300, 50))
    near = magenta(viewer.screen(stage)).sum()
    body.set_coarse(True)
    base.graphicsEngine.render_frame()
    far = magenta(viewer.pixels(base.win.get_screenshot())).sum()
    assert near > 800 and far == pytest.approx(near, rel=0.25)
    assert magenta(viewer.pixels(portrait(base, model, (1, 0, 1)))).mean() > 0.03
    body.set_lifeless(True)
    assert not magenta(viewer.screen(stage)).any(), "a wreck and its crew are grey"


@pytest.mark.parametrize("model", BODIES)
def test_every_action_ends_on_time_with_any_of_its_weapons(stage, model):
    body = placed(stage, model)
    for weapon in WEAPONS[model]:
        body.wield(weapon)
        for action in ACTIONS:
            timing = body.play(action)
            assert 0 <= timing.strike < timing.duration
            stage.update(timing.duration + 0.01)
            assert not body.busy and body.is_fallen == (action == "fall"), action


@pytest.mark.parametrize(
    ("model", "weapon"), [("war_wagon", "ballista"), ("war_wagon", "swivel_gun"), ("ballista", "ballista")]
)
def test_the_weapon_in_use_turns_to_its_target_and_the_body_does_not(stage, model, weapon):
    body = placed(stage, model)
    body.face(90, at_once=True)
    body.wield(weapon)
    target = np.array((900, 0, 200))
    body.aim(target)
    run_for(stage, 0.6)
    pivot = joint(body, "gun_tilt" if weapon == "swivel_gun" else "ballista_tilt")
    along, wanted = np.array(body.muzzle()) - pivot, target - pivot
    assert along @ wanted / np.linalg.norm(along) / np.linalg.norm(wanted) > math.cos(math.radians(6))
    assert body.root.get_h() == pytest.approx(-90)


def test_a_ballista_springs_forward_as_it_shoots_and_is_wound_back(stage):
    body = placed(stage, "ballista")
    drawn = joint(body, "nock")[1]
    run_for(stage, body.play("shoot").strike + 0.1)
    assert joint(body, "nock")[1] > drawn + 15
    run_for(stage, 1.5)
    assert joint(body, "nock")[1] == pytest.approx(drawn, abs=0.1)


def test_wheels_roll_as_far_as_the_wagon_goes_and_against_each_other_as_it_turns(stage):
    body = placed(stage, "war_wagon")
    wheels = [body._wheels[f"{side}_front_wheel"] for side in ("left", "right")]
    body.move(math.pi * 20 / 2)
    stage.update(1)
    assert [wheel.get_p() for wheel in wheels] == pytest.approx([270, 270])
    body.move(0)
    body.face(30)
    run_for(stage, 2)
    assert [wheel.get_p() for wheel in wheels] == pytest.approx([210, 330], abs=1)


def test_an_elephants_planted_foot_does_not_slide(stage):
    body = placed(stage, "elephant")
    body.move(120)
    run_for(stage, 0.3)
    track = []
    for step in range(150):
        body.place(500, 200 + 120 * step / 150)
        stage.update(1 / 150)
        track.append(joint(body, "left_fore_foot"))
    _, y, z = np.array(track).T
    down = np.flatnonzero(z < 6.8)
    stance = max(np.split(down, np.flatnonzero(np.diff(down) > 1) + 1), key=len)
    assert len(stance) > 35 and np.ptp(y[stance]) < 3


def test_riders_shoot_from_the_howdah_and_come_down_with_it(stage):
    body = placed(stage, "elephant")
    body.wield("short_bow")
    body.aim((900, 300, 40))
    run_for(stage, 0.6)
    high = body.muzzle()
    assert high.z > 110 and high.x > 500
    run_for(stage, body.play("fall").duration)
    assert body.muzzle().z < high.z - 30 and all(rider.is_fallen for rider in body.crew)


def test_it_is_stretched_to_a_packs_own_box_and_leans_with_a_hill(stage):
    body = placed(stage, "war_wagon", size=(160, 128, 42))
    assert joint(body, "right_front_wheel") == pytest.approx((574, 324, 10), abs=0.1)
    wagon = placed(stage, "war_wagon")
    wagon.place(200, 690)
    stage.update(0.1)
    for wheel in ("left_front_wheel", "right_rear_wheel"):
        x, y, z = joint(wagon, wheel)
        assert z - stage.height_at(x, y) == pytest.approx(20, abs=9)


def test_an_unknown_word_is_named_and_leaves_nothing_on_stage(stage):
    with pytest.raises(ModelError, match="no engine or beast called 'tank'; choose from war_wagon"):
        LargeBody(stage, "tank")
    assert stage.soldiers == []
