"""How long a player waits for a fast-forwarded enemy phase: `python -m bench.pacing [SCENARIO...] [--level LEVEL]`.

A phase's wait is the game's own clock plus the processor time of all but drawing, as if none of that overlapped.
"""

import argparse
import json
import statistics
import time
from collections.abc import Iterator

from asharena.game.battle.screens.dialogue import Dialogue
from asharena.game.battle.screens.spectate import Spectate
from asharena.game.shell.app import App
from asharena.game.ui.settings import Settings
from asharena.game.ui.window import open_window
from asharena.packs import load_content
from asharena.records import Recording
from sim import warmup
from sim.ai import make_player
from sim.commands import EndPhase

FRAME = 1 / 30


def waits(app: App, scenario: str, level: str) -> Iterator[float]:
    """Seconds for each enemy phase of one battle, in which the computer also stands in for the player."""
    ours, theirs = app.content.scenarios[scenario].sides
    recording = Recording.start(app.content, scenario, 1, {theirs: level})
    battle, stand_in, match = recording.battle, make_player(app.content, level, 1), app.open_battle(recording)
    while not battle.over:
        command = stand_in.decide(battle.view(ours))
        recording.apply(command)
        if not isinstance(command, EndPhase) or battle.over:
            continue
        match.start()
        match.hurrying, frames, start = True, 0, time.process_time()
        while isinstance(app.mode, Spectate | Dialogue):
            if isinstance(app.mode, Dialogue):
                app.inputs.tap("space")
            app.step(FRAME)
            frames += 1
        yield frames * FRAME + time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.pacing", description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=["skirmish", "ford", "hill_fort"], metavar="SCENARIO")
    parser.add_argument("--level", choices=("recruit", "veteran"), default="veteran")
    options = parser.parse_args()
    for _, step in warmup.steps():
        step()
    app = App(open_window((640, 360), offscreen=True), load_content(), Settings(quality="low"))
    for scenario in options.scenarios:
        seconds = list(waits(app, scenario, options.level))
        figures = {"median_s": round(statistics.median(seconds), 1), "longest_s": round(max(seconds), 1)}
        print(json.dumps({"scenario": scenario, "phases": len(seconds), **figures}))


if __name__ == "__main__":
    main()
