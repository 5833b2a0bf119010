"""What the whole game costs to draw, and leaves behind. `bench.drawing` and `bench.leaks` measure it at full size."""

import numpy as np

from asharena.game.launch import grab
from asharena.records import Recording
from bench.drawing import draw, draw_calls, wait_for_frame
from bench.leaks import census, fight
from tests.game.yard import ambush, unit, yard


def test_a_battle_with_everyone_in_view_takes_under_300_draw_calls_at_high_quality(player, content):
    player.app.settings.quality = "high"
    player.start(Recording.start(content, "arena", 1))
    draw(player.app)
    assert 3 * len(player.app.field.stage.soldiers) < draw_calls(player.app.base) < 300


def test_the_benchmark_waits_for_a_frame_by_reading_one_pixel_of_it(player, content):
    player.start(ambush(content))
    base = player.app.base
    frame, regions = grab(base), len(base.win.display_regions)
    assert tuple(bytes(wait_for_frame(base).get_ram_image_as("RGB"))) == frame.getpixel((0, frame.height - 1))
    assert len(base.win.display_regions) == regions


def test_leaving_out_what_panels_hide_changes_no_pixel(player, content):
    player.start(ambush(content))
    player.app.resize((640, 360))
    player.activate("ada")
    player.wait(2)
    thrifty = np.asarray(grab(player.app.base))
    assert len(player.app.canvas.opaque) >= 4
    player.app.field.stage.leave_unpainted(())
    assert np.array_equal(np.asarray(grab(player.app.base)), thrifty)


def test_battles_leave_nothing_behind(app, content):
    blue, red = [unit("ada", "hero", 800, 400)], [unit("rex", "dummy", 800, 700)]
    battle = yard(content, blue, red).content
    app.content, counts = battle, []
    for _ in range(4):
        fight(app, Recording.start(battle, "yard", 1, {"blue": "recruit", "red": "recruit"}))
        counts.append(census(app))
    grown = {name: count - counts[1][name] for name, count in counts[-1].items() if count > counts[1][name]}
    assert grown.pop("objects", 0) < 200 and grown.pop("states", 0) < 50 and grown == {}
