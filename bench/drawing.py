"""How fast the game is drawn, panels and all: `python -m bench.drawing [SCENARIO...] [--quality high] [--frames N]`.

The computer plays both sides until they are in sight of each other. The command view is then timed, and the view over
a soldier's shoulder as it turns a full circle with a route forecast under the pointer.
"""

import argparse
import json
import statistics
import time
from collections.abc import Callable

from direct.showbase.ShowBase import ShowBase
from panda3d.core import SceneGraphAnalyzer, Texture

from asharena.game.schemes.blitz.move_mode import MoveMode
from asharena.game.shell.app import App
from asharena.game.ui.settings import Settings
from asharena.game.ui.window import draw_frame, open_window
from asharena.packs import load_content
from asharena.records import Recording
from sim.ai import make_player
from sim.commands import Activate
from sim.specs.content import Content

SIZE = (1280, 720)
POINTER = (700, 330)
FRAME = 1 / 20
IN_SIGHT = 3  # enemies
LATEST_PHASE = 5


def draw_calls(base: ShowBase) -> int:
    """How many pieces of geometry the last frame drew, in every pass."""
    analyzer = SceneGraphAnalyzer()
    for output in base.graphicsEngine.windows:
        for region in output.active_display_regions if output.active else ():
            if drawn := region.make_cull_result_graph():
                analyzer.add_node(drawn)
    return analyzer.get_num_geoms()


def draw(app: App) -> None:
    """One turn of the game's own loop, until the frame is finished, as it must be before a window can show it."""
    app.step(FRAME)
    draw_frame(app.base)
    wait_for_frame(app.base)


def wait_for_frame(base: ShowBase) -> Texture:
    """Reading one pixel back waits once. Panda3D's `gl-finish` would wait after every call to the driver."""
    corner = base.win.make_display_region(0, 1 / base.win.get_x_size(), 0, 1 / base.win.get_y_size())
    pixel = corner.get_screenshot()
    base.win.remove_display_region(corner)
    return pixel


def contact(content: Content, scenario: str) -> tuple[Recording, Activate]:
    """A battle in which the first side is about to activate a soldier, with the enemy in sight if it comes to that."""
    ours, theirs = content.scenarios[scenario].sides
    recording, player = Recording.start(content, scenario, 1, {theirs: "recruit"}), make_player(content, "recruit", 1)
    battle = recording.battle
    while not battle.over:
        view = battle.view(battle.deciding)
        command = player.decide(view)
        seen = sum(unit.side == theirs and unit.presence == "field" for unit in view.units.values())
        if isinstance(command, Activate) and view.side == ours and (seen >= IN_SIGHT or view.phase >= LATEST_PHASE):
            return recording, command
        recording.apply(command)
    raise SystemExit(f"{scenario} ended before there was anything to draw.")


def measure(app: App, frames: int, turn: Callable[[float], object]) -> dict[str, float]:
    """The frame rate by the wall clock, and what a frame costs the processor, which other work disturbs less."""
    for _ in range(30):
        app.step(FRAME)
    draw(app)
    walls, processors, calls = [], [], []
    for _ in range(frames):
        turn(360 / frames)
        wall, processor = time.perf_counter(), time.process_time()
        draw(app)
        walls.append(time.perf_counter() - wall)
        processors.append(time.process_time() - processor)
        calls.append(draw_calls(app.base))
    return {
        "frames_per_second": round(frames / sum(walls), 1),
        "slowest_tenth": round(1 / statistics.quantiles(walls, n=10)[-1], 1),
        "processor_ms_per_frame": round(1000 * statistics.median(processors)),
        "most_draw_calls": max(calls),
    }


def report(app: App, scenario: str, frames: int, step: int) -> dict[str, object]:
    recording, activate = contact(app.content, scenario)
    match = app.open_battle(recording)
    app.pop(down_to=1)
    match.playback.advance(float("inf"))
    stage, overhead = match.field.stage, match.overhead
    stage.sharpness.step = step
    command = measure(app, frames, lambda degrees: setattr(overhead, "yaw", overhead.yaw + degrees))
    match.send(activate)
    app.step(FRAME)
    drive = next(mode for mode in app.modes if isinstance(mode, MoveMode))
    app.inputs.point(POINTER)
    shoulder = measure(app, frames, lambda degrees: setattr(drive, "yaw", drive.yaw + degrees))
    app.inputs.point(None)
    return {"scenario": scenario, "soldiers": len(stage.soldiers), "command": command, "shoulder": shoulder}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.drawing", description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=["skirmish"], metavar="SCENARIO", help="or `all`")
    parser.add_argument("--quality", choices=["low", "high"], default="low")
    parser.add_argument("--frames", type=int, default=60, choices=range(2, 1001), metavar="N")
    parser.add_argument("--coarser", type=int, default=0, choices=range(3), help="steps down in the scene's sharpness")
    options, content = parser.parse_args(), load_content()
    scenarios = list(content.standalone) if options.scenarios == ["all"] else options.scenarios
    if not set(scenarios) <= set(content.standalone):
        parser.error(f"choose from {', '.join(content.standalone)}")
    app = App(open_window(SIZE, offscreen=True), content, Settings(quality=options.quality))
    print(json.dumps({"renderer": app.base.win.get_gsg().driver_renderer, "quality": options.quality, "size": SIZE}))
    for scenario in scenarios:
        print(json.dumps(report(app, scenario, options.frames, options.coarser)), flush=True)


if __name__ == "__main__":
    main()
