import math
import shutil

import numpy as np
import pytest
from panda3d.core import LMatrix4

from asharena.game.scene import library
from asharena.game.scene.actor import ACTIONS
from asharena.game.scene.library import BODIES, FIGURES, SHIELDS, WEAPONS, ModelError
from asharena.game.scene.soldier import Soldier
from asharena.paths import MODELS
from models.field_clips import LADDER, RUNG
from sim.specs.measures import CROUCHED_HEIGHT, STANDING_HEIGHT

SKULL = 7.4
"""From the middle of the head to the top of it."""


def joint(soldier, name):
    """Where a joint is in the world, as Panda3D has posed it."""
    character, matrix = soldier.root.find("**/+Character"), LMatrix4()
    character.node().force_update()
    character.node().find_joint(name).get_net_transform(matrix)
    return np.array((matrix * character.get_mat(soldier.root.get_parent())).get_row3(3))


def run_for(stage, seconds):
    for _ in range(math.ceil(seconds * 30)):
        stage.update(1 / 30)


def test_every_clip_in_the_catalogue_is_in_the_file():
    animations = library.animations()
    assert set(animations) == set(library.CLIPS)
    for name, clip in library.CLIPS.items():
        assert animations[name].get_num_frames() == pytest.approx(clip.duration * 30, abs=1.01)
        assert 0 <= clip.strike < clip.duration


def test_every_figure_is_drawn_in_its_sides_colour(stage, viewer):
    viewer.look((500, 100, 60), (500, 300, 40))
    for model in (word for word in FIGURES if word not in BODIES):
        soldier = Soldier(stage, model, (1, 0, 1))
        soldier.place(500, 300)
        red, green, blue = viewer.screen(stage).transpose(2, 0, 1)
        assert ((red > 0.4) & (blue > 0.4) & (green < 0.2)).sum() > 300, model
        soldier.destroy()


@pytest.mark.parametrize("weapon", [*WEAPONS, None])
def test_every_action_moves_the_hands_and_ends_on_time(stage, weapon):
    soldier = Soldier(stage, weapons=[weapon, "knife"] if weapon else [], shield=SHIELDS[len(weapon or "") % 3])
    for action in ACTIONS:
        timing = soldier.play(action)
        hands = []
        for _ in range(10):
            assert soldier.busy, action
            stage.update(timing.duration / 9.9)
            hands.append([*joint(soldier, "right_hand"), *joint(soldier, "left_hand")])
        assert not soldier.busy, action
        assert np.ptp(hands, axis=0).max() > 1, action


@pytest.mark.parametrize(
    ("speed", "crouched"), [(60, False), (150, False), (240, False), (190, False), (-60, False), (60, True)]
)
def test_a_planted_foot_does_not_slide(stage, speed, crouched):
    soldier = Soldier(stage)
    soldier.face(90, at_once=True)
    soldier.move(speed, crouched)
    run_for(stage, 0.3)
    track = []
    for step in range(300):
        soldier.place(500 + speed * step / 300, 200)
        stage.update(1 / 300)
        track.append(joint(soldier, "left_foot"))
    x, _, z = np.array(track).T
    down = np.flatnonzero(z < 4.1)
    stance = max(np.split(down, np.flatnonzero(np.diff(down) > 1) + 1), key=len)
    assert len(stance) / 300 * abs(speed) > 15, "the body must travel while the foot is down"
    assert np.ptp(x[stance]) < 2


@pytest.mark.parametrize(
    ("speed", "crouched", "height"),
    [(0, False, STANDING_HEIGHT), (0, True, CROUCHED_HEIGHT), (60, True, CROUCHED_HEIGHT)],
)
def test_a_figure_is_as_tall_as_the_rules_say(stage, speed, crouched, height):
    soldier = Soldier(stage)
    soldier.move(speed, crouched)
    run_for(stage, 0.3)
    assert soldier.head().z + SKULL == pytest.approx(height, abs=3)


@pytest.mark.parametrize("weapon", ["knife", "sword", "great_axe", "spear", "polearm"])
def test_a_blow_reaches_a_distant_target_and_the_striker_comes_back(stage, weapon):
    soldier = Soldier(stage, weapons=[weapon])
    soldier.place(500, 200)
    timing = soldier.play("attack", at=(500, 344))
    stage.update(timing.strike)
    assert 344 - 16 < soldier.muzzle().y + WEAPONS[weapon].length < 344 + 24
    run_for(stage, timing.duration)
    assert soldier.chest().y == pytest.approx(200, abs=3)


def test_facing_is_clockwise_from_north_and_aiming_follows_height(stage):
    soldier = Soldier(stage, weapons=["musket"])
    soldier.place(500, 200)
    soldier.face(90)
    soldier.aim((800, 200, 50))
    run_for(stage, 0.6)
    level = soldier.muzzle()
    assert level.x > 540 and abs(level.y - 200) < 10
    soldier.aim((800, 200, 200))
    run_for(stage, 0.6)
    assert soldier.muzzle().z > level.z + 15


def test_a_stopped_clock_freezes_a_runner_unless_it_has_its_own_pace(stage):
    soldier = Soldier(stage)
    soldier.move(150)
    run_for(stage, 0.3)
    before = joint(soldier, "left_foot")
    stage.update(0.2, world_dt=0)
    assert joint(soldier, "left_foot") == pytest.approx(before)
    soldier.pace = 1
    stage.update(0.2, world_dt=0)
    assert np.linalg.norm(joint(soldier, "left_foot") - before) > 5


def test_the_fallen_stay_down_until_raised(stage):
    soldier = Soldier(stage)
    soldier.play("fall")
    run_for(stage, 1.2)
    soldier.play("cheer")
    run_for(stage, 0.5)
    assert soldier.is_fallen and soldier.head().z < 15
    soldier.set_fallen(False)
    assert soldier.head().z > 55


def test_a_pack_can_bring_its_own_figure(stage, viewer, tmp_path):
    path = tmp_path / "mon héros.glb"
    shutil.copy(MODELS / "figures" / "knight.glb", path)
    viewer.look((500, 100, 60), (500, 300, 40))
    screens = []
    for model in ("knight", path):
        soldier = Soldier(stage, model, weapons=["sword"])
        soldier.place(500, 300)
        soldier.play("swing")
        soldier.update(0.3, 0.3)
        screens.append(viewer.screen(stage))
        soldier.destroy()
    assert np.abs(screens[0] - screens[1]).max() < 0.02


def test_an_unusable_model_is_named_and_leaves_nothing_on_stage(stage, tmp_path):
    (tmp_path / "torn.glb").write_bytes((MODELS / "figures" / "knight.glb").read_bytes()[:900])
    cases = [
        ({"model": "wizard"}, "no figure called 'wizard'; choose from soldier, skirmisher"),
        ({"weapons": ["wand"]}, "no weapon called 'wand'"),
        ({"shield": "door"}, "no shield called 'door'"),
        ({"model": tmp_path / "absent.glb"}, "absent.glb: there is no such file"),
        ({"model": tmp_path / "torn.glb"}, "torn.glb: cannot be read"),
        ({"model": MODELS / "kit" / "sword.glb"}, "sword.glb: expected a skinned figure with joints named waist"),
    ]
    for arguments, message in cases:
        with pytest.raises(ModelError, match=message):
            Soldier(stage, **arguments)
    assert stage.soldiers == [] and stage.root.find("soldier").is_empty()


def test_the_downed_prop_themselves_up_and_can_rise(stage):
    soldier = Soldier(stage, weapons=["sword"], shield="round_shield")
    soldier.set_fallen(True)
    lying = soldier.head().z
    soldier.downed = True
    stage.update(0.5)
    assert lying + 10 < soldier.head().z < 40 and soldier.is_fallen
    stage.update(soldier.play("rise").duration + 0.2)
    assert soldier.head().z > 58 and not soldier.is_fallen


def held_in(soldier, hand):
    return soldier.root.find(f"**/+Character/{hand}").get_num_children()


@pytest.mark.parametrize("speed", [0, 30])
def test_a_prone_figure_is_as_low_as_the_rules_say_with_its_arms_slung(stage, speed):
    soldier = Soldier(stage, weapons=["sword"], shield="round_shield")
    soldier.set_prone(True)
    soldier.move(speed, crouched=True)
    run_for(stage, 0.8)
    assert soldier.head().z + SKULL == pytest.approx(18, abs=3.5)
    assert [held_in(soldier, joint) for joint in ("left_hand", "right_hand", "chest")] == [0, 0, 2]
    soldier.set_prone(False)
    soldier.move(0)
    run_for(stage, 0.8)
    assert soldier.head().z > 58 and held_in(soldier, "right_hand") == held_in(soldier, "left_hand") == 1


@pytest.mark.parametrize("weapon", ["crossbow", "musket", "pistol", "longbow", "sling", "spear"])
def test_whatever_a_prone_soldier_does_it_stays_down(stage, weapon):
    soldier = Soldier(stage, weapons=[weapon])
    soldier.set_prone(True, at_once=True)
    soldier.aim((0, 400, 30))
    run_for(stage, 0.3)
    assert soldier.muzzle().y > 25 and 2 < soldier.muzzle().z < 18
    for action in ACTIONS:
        timing = soldier.play(action)
        for _ in range(4):
            stage.update(timing.duration / 3.9)
            assert soldier.head().z < 23, action


@pytest.mark.parametrize("way", [1, -1], ids=["up", "down"])
def test_a_climbers_hands_and_feet_rest_on_the_rungs(stage, way):
    soldier = Soldier(stage, weapons=["great_axe"])
    soldier.traverse("climb")
    run_for(stage, 0.3)
    assert held_in(soldier, "right_hand") == 0
    held = {"left_hand": [], "right_hand": [], "left_foot": [], "right_foot": []}
    for height in np.arange(0, 60, 0.5)[::way]:
        soldier.place(500, 200, height)
        soldier.traverse("climb", height)
        stage.update(1 / 90)
        for name, track in held.items():
            track.append(joint(soldier, name) - (0, 200, 0) + (0, 4, -4) * np.array("foot" in name))
    for name, track in held.items():
        _, ahead, z = np.array(track).T
        is_on_a_rung = (np.abs((z + RUNG / 2) % RUNG - RUNG / 2) < 2) & (np.abs(ahead - LADDER) < 1)
        assert is_on_a_rung.mean() > 0.5, name
    assert soldier.footfalls >= 3


def test_a_dive_takes_it_down_and_aside_through_its_hits_and_back_to_its_place(stage):
    soldier = Soldier(stage)
    run_for(stage, soldier.play("dive").strike)
    soldier.play("flinch")
    run_for(stage, 0.2)
    assert soldier.head().z < 25 and soldier.head().x > 30
    run_for(stage, 1)
    assert soldier.head().z > 58 and abs(soldier.head().x) < 3


def test_a_drop_ends_in_a_landing(stage):
    soldier = Soldier(stage)
    soldier.traverse("drop", 0.9)
    run_for(stage, 0.2)
    soldier.traverse(None)
    run_for(stage, 0.16)
    assert soldier.head().z < 45
    run_for(stage, 0.5)
    assert soldier.head().z > 58
