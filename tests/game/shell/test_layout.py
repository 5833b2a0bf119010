"""Panels, picking and the camera, at several window sizes."""

import math
from itertools import combinations

import pytest

from asharena.game.battle.display.appearance import Appearance
from asharena.game.battle.screens.auto_pause import AutoPause
from asharena.game.schemes.blitz.command_view import CommandView
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.hud import lettering
from asharena.game.ui.hud.keybar import key_bar
from asharena.game.ui.hud.pen import Rect
from asharena.records import Recording
from sim.commands import Activate, EndPhase, Move, Wait
from sim.space.rays import first_hit
from tests.game.player import is_text
from tests.game.yard import HOT_SEAT, ambush, unit, yard

SIZES = [(1024, 768), (1280, 720), (1920, 1080), (3840, 2160)]
LONG_NAME = "Théodora \x01Komnene\x02 {0} %s " + "the Exceedingly Long-Winded " * 4


def overlap(first, second):
    across = min(first.x + first.width, second.x + second.width) - max(first.x, second.x)
    down = min(first.y + first.height, second.y + second.height) - max(first.y, second.y)
    return across > 0.5 and down > 3.5  # lines of text may share their leading


def within(inner, outer):
    return outer.inset(-0.5, -0.5).holds(inner[:2]) and outer.inset(-0.5, -0.5).holds(
        (inner.x + inner.width, inner.y + inner.height)
    )


def assert_tidy(player):
    """At every size, every panel is in the window, every text in its panel, and nothing lies over anything."""
    canvas = player.app.canvas
    for size, text_size in [((1024, 768), 2), ((1280, 720), 1.3), *((size, 1) for size in SIZES)]:
        player.app.settings.text_size = text_size
        player.app.resize(size)
        player.app.step(0)
        leaves, where = list(canvas.panels.leaves.values()), (type(player.mode).__name__, size, text_size)
        assert "bar" in canvas.panels.leaves, where
        for leaf in leaves:
            assert within(leaf.rect, Rect(0, 0, canvas.width, canvas.height)), where
            texts = [part for part in leaf.placed() if is_text(part)]
            assert [part.widget.text for part in texts if not within(part.rect, leaf.rect)] == [], where
            assert [(a.widget.text, b.widget.text) for a, b in combinations(texts, 2) if overlap(a.rect, b.rect)] == []
        assert not any(overlap(a.rect, b.rect) for a, b in combinations(leaves, 2)), where


def visit(player, *keys):
    """Check the mode that each key opens, and go back."""
    for key in keys:
        depth = len(player.app.modes)
        player.press(key)
        assert len(player.app.modes) == depth + 1, key
        assert_tidy(player)
        player.press("escape")


def test_the_menus_are_tidy(player):
    player.app.open_title()
    assert_tidy(player)
    for label in ("Settings", "Load", "Set up a battle", "Squad"):
        player.choose(label)
        assert_tidy(player)
        if label != "Set up a battle":
            player.press("escape")


def test_a_skirmish_is_tidy(player, content):
    player.app.open_battle(Recording.start(content, "skirmish", 1, {"red": "veteran"}))
    assert_tidy(player)
    player.start(player.match.recording)
    assert_tidy(player)
    visit(player, "o", "t", "x", "escape")
    player.press("enter")
    player.settle()
    assert_tidy(player)
    visit(player, "e", "enter")


def test_a_crowd_with_long_names_is_tidy(player, content):
    blue = [unit(f"b{index}", "hero", 500 + 60 * index, 400) | {"name": LONG_NAME} for index in range(12)]
    red = [unit(f"r{index}", "archer", 500 + 60 * index, 1000, "south") | {"name": LONG_NAME} for index in range(12)]
    goals = [{"kind": "hold", "camp": "home", "phases": phases} for phases in range(3, 9)]
    battle = yard(content, blue, red).content.scenarios["yard"].model_dump(mode="json")
    battle["sides"]["blue"] |= {"objectives": goals, "name": LONG_NAME}
    player.start(yard(content, **battle))
    assert_tidy(player)
    player.activate("b0")
    assert_tidy(player)
    visit(player, "f", "e", "enter")
    player.inputs.press("w")
    player.until(AutoPause)
    assert_tidy(player)


@pytest.mark.parametrize("size", SIZES[:3])
def test_clicks_land_after_a_resize(mouse, content, size):
    mouse.start(yard(content))
    mouse.app.resize(size)
    mouse.click_unit("bo")
    mouse.click_text("Activate for 1 command point")
    mouse.click(mouse.pixel_of(960, 560))
    mouse.settle()
    assert math.dist(mouse.match.shown.units["bo"].position[:2], (960, 560)) < 2
    fov = mouse.app.base.camLens.get_fov()
    assert math.tan(math.radians(fov[0] / 2)) / math.tan(math.radians(fov[1] / 2)) == pytest.approx(size[0] / size[1])


def test_the_camera_stays_out_of_walls_and_ground(player, content):
    player.start(yard(content, [unit("ada", "hero", 237, 800, "east")]))
    player.press("enter")
    field, pulled_in = player.app.field, False
    player.inputs.press("arrow_right")
    for frame in range(150):
        if frame == 60:
            player.inputs.press("arrow_up")
        player.wait()
        x, y, z = field.rig.eye
        assert z > 6 and not (174 < x < 226 and 594 < y < 1006 and z < 206)
        if frame > 20:
            assert first_hit(field.space.world, 237.0, 800.0, 70.0, x, y, z, False)[0] == 1
            pulled_in |= math.dist((x, y), (237, 800)) < 60
    assert pulled_in


def test_a_comrade_behind_the_mover_does_not_hide_it(player, content):
    blue = [unit("ada", "hero", 800, 400), unit("bo", "archer", 805, 320), unit("di", "archer", 900, 320)]
    player.start(yard(content, blue))
    player.activate("ada")
    player.wait(2)
    assert [player.app.field.actors.soldiers[name].root.is_hidden() for name in ("ada", "bo", "di")] == [0, 1, 0]


def test_an_enemy_beside_a_wall_is_watched_from_above_it(player, content):
    blue, red = [unit("ada", "hero", 100, 1100, "south")], [unit("rex", "archer", 160, 800, "south")]
    player.start(yard(content, [unit("bo", "archer", 1200, 800), *blue], red, HOT_SEAT | {"red": "camper"}))
    for command in (EndPhase(), Activate(unit="rex"), Wait(seconds=8)):
        player.match.send(command)
    player.until(lambda: player.match.shown.mover == "rex")
    player.wait(2)
    field = player.app.field
    assert math.dist(field.rig.eye, field.feet("rex")) > 400


def test_centred_lines_are_of_like_length():
    words = "Choose it, then press the key that you want. A key that is in use swaps with this one."
    room = lettering.set_lines(words, "plain", 16, math.inf, 1)[0][1] - 10
    (first, long), (second, short) = lettering.set_evenly(words, "plain", 16, room, 2)
    assert f"{first} {second}" == words and short > 0.6 * long


def test_a_number_stays_with_what_it_counts_and_apostrophes_curl():
    room = lettering.set_lines("The fort’s yard (0 ", "plain", 16, math.inf, 1)[0][1] + 2
    lines = lettering.set_lines("The fort's yard (0 there).", "plain", 16, room, 2)
    assert [line for line, _ in lines] == ["The fort’s yard", "(0 there)."]


def test_blue_keeps_its_shape_and_safe_colour_when_red_moves_first(player, content):
    scenario = content.scenarios["skirmish"]
    red_first = scenario.model_copy(update={"sides": dict(reversed(scenario.sides.items()))})
    wardrobes = [Appearance(player.app.base, content, each) for each in (scenario, red_first)]
    for appearance in wardrobes:
        appearance.set_colours(colour_blind=True)
    assert wardrobes[0].shapes == wardrobes[1].shapes and wardrobes[0].colours == wardrobes[1].colours


def test_no_soldiers_label_is_left_half_under_a_panel(player, content):
    player.app.settings.text_size = 1.5
    player.start(ambush(content))
    player.activate("ada")
    player.wait(1.5)
    player.app.inputs.press("arrow_left")
    for _ in range(60):
        player.app.step(0.01)
        tags = [leaf for name, leaf in player.app.field.tags.layer.leaves.items() if name in ("rex", "sam", "tom")]
        for tag in (leaf.rect for leaf in tags if not leaf.node.is_hidden()):
            touched = [leaf.rect for leaf in player.app.canvas.panels.leaves.values() if leaf.rect.touches(tag)]
            corners = tag[:2], (tag.x + tag.width, tag.y + tag.height)
            assert len(touched) != 1 or all(map(touched[0].holds, corners))


def test_a_narrow_window_sees_nearly_as_far_to_the_sides(player, content):
    player.start(yard(content))
    player.activate("ada")
    across = []
    for size in SIZES[:2]:
        player.app.resize(size)
        player.wait(2)
        across.append(player.app.base.camLens.get_hfov())
    assert across[0] > 0.9 * across[1]


def test_a_lessons_card_hides_no_watchers_sign(player):
    player.app.open_lesson("bait")
    player.until(CommandView)
    player.press("enter")
    player.wait(4)
    canvas, signs = player.app.canvas, player.app.field.tags.layer.leaves
    card = canvas.panels.leaves["top", 0].rect
    assert len(signs) >= 2 and not any(leaf.rect.touches(card) for leaf in signs.values())


@pytest.mark.parametrize("count", range(12, 30))
def test_the_key_bars_rows_are_even(base, count):
    bar = key_bar([Binding("k", f"Key {number + 10}") for number in range(count)], str.upper, 1140, 1.0)
    lengths = [len(row.children) for row in bar.child.children]
    assert sum(lengths) == count and max(lengths) - min(lengths) <= len(lengths)


def test_pointing_at_a_wall_means_the_ground_before_it(mouse, content):
    mouse.start(yard(content, [unit("ada", "hero", 600, 800, "west")]))
    mouse.activate("ada")
    mouse.click(mouse.pixel_of(220, 840, height=90))
    assert math.dist(mouse.commands(Move)[0].to, (248, 840)) < 4


def test_dragging_looks_round_without_moving_the_soldier(mouse, content):
    mouse.start(ambush(content))
    mouse.activate("ada")
    mouse.app.settings.invert_mouse = True
    mouse.inputs.point((600, 400))
    mouse.wait()
    pitch = mouse.mode.pitch
    mouse.inputs.press("mouse1")
    for step in range(1, 6):
        mouse.wait()
        mouse.inputs.point((600 + 20 * step, 400 + 5 * step))
    mouse.wait()
    mouse.inputs.release("mouse1")
    mouse.settle()
    assert mouse.mode.yaw == pytest.approx(22) and mouse.mode.pitch < pitch
    assert not mouse.events("move")


def test_text_stays_text_and_keeps_to_its_room():
    lines = lettering.set_lines(LONG_NAME + "x" * 300, "plain", 16, 200, 3)
    assert len(lines) == 3 and all(width <= 200 for _, width in lines)
    assert lines[0][0].startswith("Théodora Komnene {0}") and lines[-1][0].endswith("…")
