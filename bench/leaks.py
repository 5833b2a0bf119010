"""Whether battles leave anything behind: `python -m bench.leaks [--battles N] [--quality high]`.

Each is fought to its end in the window by two computer players, and drawn now and then. The scenarios take turns, and
a count is taken at the title menu after each round of them. Caches fill during the first round.
"""

import argparse
import gc
import json
import threading
from itertools import cycle, islice

from panda3d.core import RenderState, TransformState

from asharena.game.battle.display.field import Field
from asharena.game.battle.match import Match
from asharena.game.battle.screens.briefing import Briefing
from asharena.game.battle.screens.dialogue import Dialogue
from asharena.game.scene.stage import Stage
from asharena.game.shell.app import App
from asharena.game.ui.settings import Settings
from asharena.game.ui.window import open_window
from asharena.packs import load_content
from asharena.records import Recording
from bench.drawing import draw
from bench.measure import heap_megabytes, resident_megabytes
from sim.battle import Battle

SCENARIOS = ("skirmish", "harbour", "arena", "ford")
STEP = 0.25
DRAWN_EVERY = 25  # steps


def census(app: App) -> dict[str, int]:
    base = app.base
    gc.collect()
    for _ in range(3):  # Panda3D frees its cached states, and then their textures, between frames.
        draw(app)
    prepared = base.win.get_gsg().get_prepared_objects()
    return {
        "nodes": sum(len(root.find_all_matches("**;+s")) for root in (base.render, base.render2d)),
        "tasks": len(base.taskMgr.getAllTasks()) + threading.active_count(),
        "buffers": base.graphicsEngine.get_num_windows(),
        "fields_and_battles": sum(type(each) in (Field, Stage, Match, Battle) for each in gc.get_objects()),
        "textures": prepared.get_num_prepared_textures(),
        "vertex_buffers": prepared.get_num_prepared_vertex_buffers(),
        "states": RenderState.get_num_states() + TransformState.get_num_states(),
        "objects": len(gc.get_objects()),
    }


def fight(app: App, recording: Recording) -> None:
    """Watch a battle to its end, and go back to the title menu."""
    match, steps = app.open_battle(recording), 0
    while not match.shown.over:
        if isinstance(app.mode, Briefing | Dialogue):
            app.inputs.tap("space")
        match.hurrying = steps > 2 * DRAWN_EVERY
        if steps % DRAWN_EVERY:
            app.step(STEP)
        else:
            draw(app)
        steps += 1
    app.open_title()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.leaks", description=__doc__)
    parser.add_argument("--battles", type=int, default=20)
    parser.add_argument("--quality", choices=["low", "high"], default="low")
    options, content = parser.parse_args(), load_content()
    app = App(open_window((640, 360), offscreen=True), content, Settings(quality=options.quality))
    for number, scenario in enumerate(islice(cycle(SCENARIOS), options.battles), 1):
        fight(
            app, Recording.start(content, scenario, number, dict.fromkeys(content.scenarios[scenario].sides, "recruit"))
        )
        if number % len(SCENARIOS) == 0:
            counts = {"battles": number, **census(app)}
            print(json.dumps(counts | {"megabytes": resident_megabytes(), "in_use": heap_megabytes()}), flush=True)


if __name__ == "__main__":
    main()
