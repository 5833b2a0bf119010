"""The game's own work in a frame, drawing aside, while a soldier moves under fire with its forecast on."""

import statistics
import time
from collections.abc import Iterator
from itertools import cycle, product

from asharena.game.schemes.blitz.move_mode import MoveMode
from asharena.game.shell.app import App
from asharena.game.ui.controls.inputs import LEFT
from asharena.game.ui.settings import Settings
from asharena.game.ui.window import open_window
from asharena.packs import load_content
from asharena.records import Recording
from bench.measure import Measurement
from sim.battle import Battle
from sim.commands import Activate
from sim.specs.content import Content

SCENARIO = "skirmish"
SQUAD = 12
FRAME = 1 / 60
ROUNDS = 5
MOVING_FRAMES = 180
START, GOAL = (1200, 1080), (1090, 1440)
STARTS = (
    [START, *product(range(1000, 1500, 60), (900, 820, 740, 660))],
    list(product((1120, 1330, 900, 1450, 1230, 1000), (1600, 1680, 1760, 1840, 1920, 2000))),
)


def rows() -> Iterator[Measurement]:
    content, base = _crowded(load_content(scenario=SCENARIO)), open_window((1280, 720), offscreen=True)
    app = App(base, content, Settings(quality="low", pause="never"))
    for name, by_click in (("held key", False), ("click", True)):
        _frames(app, content, by_click)  # compiles, and fills the caches
        rounds = [_frames(app, content, by_click) for _ in range(ROUNDS)]
        note = f"{2 * SQUAD} soldiers, forecast and danger overlay on"
        yield Measurement(
            f"mean frame, {name}", 1000 * statistics.median(map(statistics.fmean, rounds)), "ms", note=note
        )
        yield Measurement(
            f"worst frame, {name}",
            1000 * statistics.median(map(max, rounds)),
            "ms",
            note=f"of the same move; median of {ROUNDS} runs",
        )
    app.destroy()
    base.destroy()


def _crowded(content: Content) -> Content:
    """Two full squads about the village square, too sturdy to fall."""
    scenario, layout = content.scenarios[SCENARIO], Battle(content, SCENARIO).layout
    sides = {}
    for (name, side), places in zip(scenario.sides.items(), STARTS, strict=True):
        free = [place for place in places if layout.fits(*place, 24)][:SQUAD]
        posts = enumerate(zip(cycle(side.units), free))
        units = tuple(unit.model_copy(update={"id": f"{name}{index}", "at": at}) for index, (unit, at) in posts)
        assert len(units) == SQUAD
        sides[name] = side.model_copy(update={"units": units})
    classes = {name: kind.model_copy(update={"health": 400}) for name, kind in content.classes.items()}
    scenarios = {SCENARIO: scenario.model_copy(update={"sides": sides})}
    return content.model_copy(update={"scenarios": scenarios, "classes": classes})


def _frames(app: App, content: Content, by_click: bool) -> list[float]:
    recording = Recording.start(content, SCENARIO, 1, {"blue": "human", "red": "random"})
    recording.apply(Activate(unit="blue0"))
    field = app.open_battle(recording).field
    app.inputs.tap("o")
    app.inputs.point(None)
    _run(app, 60)
    assert isinstance(app.mode, MoveMode)
    if by_click:
        app.inputs.point(field.rig.project((*GOAL, field.stage.height_at(*GOAL))))
        _run(app, 30)
        app.inputs.tap(LEFT)
    else:
        app.inputs.press("w")
    times = _run(app, MOVING_FRAMES)
    app.inputs.release("w")
    assert any(event["event"] == "shot" for event in recording.events)
    return times


def _run(app: App, frames: int) -> list[float]:
    times = []
    for _ in range(frames):
        start = time.thread_time()
        app.step(FRAME)
        times.append(time.thread_time() - start)
    return times
