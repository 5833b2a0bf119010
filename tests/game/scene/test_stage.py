import gc

import numpy as np
import pytest

from asharena.game.scene.palette import PALETTES, PAPER, side_colour
from asharena.game.scene.portraits import portrait
from asharena.game.scene.sharpness import Sharpness
from asharena.game.scene.soldier import Soldier
from asharena.game.scene.stage import Stage
from sim.space.layout import LOOKS, build_layout
from sim.specs.map import Map

MAGENTA = (1, 0, 1)


def is_green(colour):
    return colour[1] > max(colour[0], colour[2]) + 0.04


@pytest.mark.parametrize("quality", ["low", "high"])
def test_a_broken_solid_goes_with_its_shadow_and_can_come_back(base, yard, viewer, quality):
    stage = Stage(base, yard, quality)
    viewer.look((830, 150, 420), (830, 420, 0))
    crate, shadow = (800, 380, 70), (885, 450, 0)
    before = viewer.screen(stage)
    stage.show_solids([0])
    after = viewer.screen(stage)
    stage.show_solids([])
    again = viewer.screen(stage)
    stage.destroy()
    assert not is_green(viewer.colour_at(before, crate, 3)) and is_green(viewer.colour_at(after, crate, 3))
    assert viewer.colour_at(after, shadow, 3)[1] > viewer.colour_at(before, shadow, 3)[1] + 0.1
    assert np.abs(again - before).max() < 0.02


def test_foliage_gives_way_to_the_soldier_behind_it(stage, viewer):
    soldier = Soldier(stage, colour=MAGENTA)
    soldier.place(500, 770)
    viewer.look((500, 500, 70), soldier.chest())
    assert is_green(viewer.colour_at(viewer.screen(stage), soldier.chest(), 2))
    stage.focus = soldier.chest()
    red, green, _ = viewer.colour_at(viewer.screen(stage), soldier.chest(), 2)
    assert red > green + 0.3


def test_a_drawn_map_keeps_its_colour_from_high_up_and_ends_in_paper(stage, viewer):
    viewer.look((512, 0, 4500), (512, 512, 0))
    stage.drawn_map = 1
    screen = viewer.screen(stage)
    assert is_green(viewer.colour_at(screen, (400, 300, 0), 2))
    assert viewer.colour_at(screen, (-900, 512, 0), 2) == pytest.approx(PAPER, abs=0.02)
    red, _, blue = viewer.colour_at(screen, (900, 900, 0))
    assert blue > red


def test_a_picture_shows_the_world_without_marks_or_those_left_out(stage, viewer):
    soldier = Soldier(stage, colour=MAGENTA)
    soldier.place(500, 300)
    stage.marks.dots([(500, 250, 45)], (0, 1, 1), size=60)
    views = [stage.picture((500, 100, 45), (500, 300, 45), size=(80, 60), without=who) for who in ([], [soldier], [])]
    seen, left_out, again = (viewer.pixels(view)[..., :3] for view in views)
    assert seen.shape == (60, 80, 3)
    assert (seen[..., 0] - seen[..., 1] > 0.5).sum() > 50
    assert (seen[..., 2] - seen[..., 0] > 0.6).sum() == 0
    assert (left_out[..., 0] - left_out[..., 1]).max() < 0.3
    assert np.array_equal(seen, again)


def test_a_portrait_is_a_face_on_a_clear_ground(base, viewer):
    pixels = viewer.pixels(portrait(base, "soldier", side_colour("red", 1), 64))
    red, green, blue, alpha = pixels[28:34, 30:36].mean(axis=(0, 1))
    assert red > green > blue > 0.3 and alpha == 1
    assert pixels[-1, 0, 3] == 0


@pytest.mark.parametrize("palette", PALETTES)
def test_every_palette_paints_every_look_under_a_sky(base, viewer, palette):
    solids = [{"at": (30 + 28 * n, 300), "size": (26, 26, 80), "look": look} for n, look in enumerate(LOOKS)]
    stage = Stage(base, build_layout(Map(size=(520, 400), palette=palette, solids=solids), {}), "low")
    viewer.look((260, -300, 50), (260, 300, 50))
    screen = viewer.screen(stage)
    stage.destroy()
    colours = {tuple(viewer.colour_at(screen, (*solid["at"], 60), 3).round(2)) for solid in solids}
    assert len(colours) == len(LOOKS)
    assert (screen[-60:, :, 2] - screen[-60:, :, 0] > 0.05).sum() > 500


def test_the_scene_is_the_same_when_drawn_smaller_and_enlarged(stage, viewer):
    viewer.look((830, 150, 220), (830, 420, 0))
    sharp = viewer.screen(stage)
    stage.sharpness.step = 1
    soft = viewer.screen(stage)
    stage.sharpness.step = 0
    assert 0 < np.abs(soft - sharp).mean() < 0.04 and np.array_equal(viewer.screen(stage), sharp)


def test_sharpness_gives_way_to_slow_frames_and_large_windows_but_not_to_a_hitch():
    sharpness = Sharpness()
    assert sharpness.size_for((3840, 2160)) == (1280, 720) and sharpness.size_for((1366, 768)) == (1366, 768)
    widths = []
    for frames in (
        [3] + [0.05] * 23,
        [0.09] * 24,
        [0.045] * 24,
        [0.02] * 24,
        *([each] * 24 for each in (0.01, 0.04, 0.01)),
    ):
        for seconds in frames:
            sharpness.note_frame(seconds)
        widths.append(sharpness.size_for((1920, 1080))[0])
    assert widths == [1280, 896, 896, 1280, 1920, 1280, 1280]


def test_a_far_soldier_has_fewer_triangles_and_the_same_outline(stage, viewer):
    soldier = Soldier(stage, "huscarl", MAGENTA)
    soldier.place(500, 300)
    skin, seen = soldier.root.find("**/+Character/**/+GeomNode").node(), []
    stage.update(0)
    viewer.look((500, 600, 60), (500, 300, 40))
    for coarse in (False, True):
        soldier.set_coarse(coarse)
        stage.root.hide(), soldier.root.show_through()
        viewer.base.graphicsEngine.render_frame()
        screen = viewer.pixels(viewer.base.win.get_screenshot())[..., :3]
        seen.append((skin.get_geom(0).get_primitive(0).get_num_faces(), (screen != screen[0, 0]).any(axis=2).sum()))
    (triangles, pixels), (fewer, covered) = seen
    assert fewer < 0.6 * triangles and 0.85 * pixels < covered <= 1.05 * pixels


@pytest.mark.parametrize("quality", ["low", "high"])
def test_building_and_destroying_leaks_nothing(base, yard, viewer, quality):
    def battle():
        stage = Stage(base, yard, quality)
        soldier = Soldier(stage, "knight", weapons=["longbow", "sword"], shield="kite_shield")
        soldier.play("shoot")
        stage.marks.region(np.ones((4, 4), bool), (480, 280), 16, MAGENTA)
        stage.effects.smoke((500, 300, 0), 60)
        stage.picture((0, 0, 90), (500, 300, 0), size=(16, 16))
        viewer.screen(stage)
        stage.destroy()
        stage.destroy()

    def census():
        gc.collect()
        for _ in range(3):  # Panda3D frees its cached states, and then their textures, between frames.
            base.taskMgr.step()
        return {
            "nodes": len(base.render.find_all_matches("**;+s")),
            "buffers": base.graphicsEngine.get_num_windows(),
            "regions": (base.win.get_num_display_regions(), len(base.camNode.display_regions)),
            "tasks": len(base.taskMgr.getAllTasks()),
            "listeners": len(base.messenger.whoAccepts("window-event") or ()),
            "objects": sum(type(each) in (Stage, Soldier) for each in gc.get_objects()),
            "textures": base.win.get_gsg().get_prepared_objects().get_num_prepared_textures(),
        }

    viewer.look((500, 100, 90), (500, 300, 40))
    counts = []
    for _ in range(4):
        battle()
        counts.append(census())
    assert [name for name, count in counts[-1].items() if np.any(np.greater(count, counts[1][name]))] == []
