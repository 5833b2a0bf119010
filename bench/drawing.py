"""How fast the scene is drawn: `python -m bench.drawing [MAP] [--quality high] [--soldiers 24]`."""

import argparse
import json
import statistics
import sys
import time

from direct.showbase.ShowBase import ShowBase
from panda3d.core import SceneGraphAnalyzer, load_prc_file_data

from asharena.game.scene import FIGURES, PRC, SHIELDS, WEAPONS, Soldier, Stage, side_colour
from asharena.packs import load_content
from sim.space.layout import Layout, build_layout

DISPLAY = "p3headlessgl" if sys.platform == "linux" else "pandagl"
WINDOW = f"load-display {DISPLAY}\nwindow-type offscreen\nwin-size 1280 720\ngl-finish 1\naudio-library-name null"
WARM_UP, FRAMES = 10, 60


def muster(stage: Stage, layout: Layout, count: int) -> list[Soldier]:
    """Running soldiers, each with two weapons and a shield, on free ground up the middle of the map."""
    width, length = layout.size
    places = [(width / 2 + aside, y) for y in range(int(length / 5), int(length), 170) for aside in (130, 0, 260)]
    free = [place for place in places if layout.fits(*place, 24)]
    words = list(WEAPONS)
    for index, place in enumerate(free[:count]):
        weapons = words[index % len(words)], words[(index + 10) % len(words)]
        soldier = Soldier(stage, FIGURES[index % len(FIGURES)], side_colour("", index % 2), weapons, SHIELDS[index % 3])
        soldier.place(*place)
        soldier.move(150)
    return stage.soldiers


def draw_calls(base: ShowBase) -> int:
    """How many pieces of geometry the last frame drew, in every pass."""
    analyzer = SceneGraphAnalyzer()
    for output in base.graphicsEngine.windows:
        for region in output.active_display_regions if output.active else ():
            if drawn := region.make_cull_result_graph():
                analyzer.add_node(drawn)
    return analyzer.get_num_geoms()


def measure(base: ShowBase, stage: Stage) -> dict[str, float]:
    """The present view's frame rate by the wall clock, and its costs in processor time."""
    updates = []
    for frame in range(WARM_UP + FRAMES):
        if frame == WARM_UP:
            wall, processor = time.perf_counter(), time.process_time()
        before = time.thread_time()
        stage.update(1 / 30)
        updates.append(time.thread_time() - before)
        base.taskMgr.step()
    return {
        "frames_per_second": round(FRAMES / (time.perf_counter() - wall), 1),
        "processor_ms_per_frame": round((time.process_time() - processor) / FRAMES * 1000),
        "update_ms": round(statistics.median(updates) * 1000, 2),
        "draw_calls": draw_calls(base),
    }


def main() -> None:
    """Print the figures for a view over the shoulder and for the command view."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("map", nargs="?", default="skirmish")
    parser.add_argument("--quality", choices=["low", "high"])
    parser.add_argument("--soldiers", type=int, default=12)
    options = parser.parse_args()
    content = load_content()
    if options.map not in content.maps:
        parser.error(f"choose a map from {', '.join(content.maps)}")
    layout = build_layout(content.maps[options.map], content.props)
    load_prc_file_data("", PRC + WINDOW)
    base = ShowBase()
    base.disable_mouse()
    base.camLens.set_fov(68)
    stage = Stage(base, layout, options.quality)
    soldiers = muster(stage, layout, options.soldiers)
    report: dict[str, object] = {
        "renderer": base.win.get_gsg().driver_renderer,
        "quality": stage.quality,
        "soldiers": len(soldiers),
    }
    x, y, z = soldiers[0].position
    base.camera.set_pos_hpr(x + 35, y - 150, z + 100, 0, -6, 0)
    report["shoulder"] = measure(base, stage)
    stage.drawn_map = 1
    base.camera.set_pos_hpr(layout.size[0] / 2, layout.size[1] / 2 - 1300, 3600, 0, -70, 0)
    report["command"] = measure(base, stage)
    print(json.dumps(report, indent=2))


if __name__ == "__main__":
    main()
