"""The ways into the game. Each opens the window, and returns when the player quits."""

import contextlib
import gc
import io
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from direct.showbase.ShowBase import ShowBase
from PIL import Image

from asharena.files import write_whole
from asharena.game.errors import CrashError, GameError, NoDisplayError
from asharena.game.menus.plan import usual_players
from asharena.game.menus.preferences import toggle_fullscreen
from asharena.game.shell.app import App
from asharena.game.shell.crash_report import write_crash_report
from asharena.game.shell.loading import CrashScreen, Loading
from asharena.game.ui.camera.viewpoint import looking
from asharena.game.ui.controls.devices import Devices
from asharena.game.ui.settings import Settings
from asharena.game.ui.window import WINDOW_SIZE, draw_frame, open_window, set_fullscreen
from asharena.packs.source import Source
from asharena.records import Record, Recording
from sim.specs.content import Content

__all__ = ["CrashError", "GameError", "NoDisplayError", "play", "screenshot", "title", "watch"]

SHORTEST_FRAME = 1 / 250
LOADING_FRAME = 1 / 12  # leaves the processor to the compiler


def title(content: Content, source: Source | None = None) -> None:
    _run(content, App.welcome, source)


def play(
    content: Content,
    scenario_id: str,
    seed: int = 0,
    players: Mapping[str, str] | None = None,
    source: Source | None = None,
) -> None:
    """Go straight into a battle. Unless `players` says otherwise, a person plays the first side."""
    seated = {**usual_players(content.scenarios[scenario_id]), **(players or {})}
    _run(content, lambda app: app.open_battle(Recording.start(content, scenario_id, seed, seated)), source)


def watch(record: Record) -> None:
    """Open the replay viewer. Raises `RecordError`, before any window opens, if the record cannot be shown."""
    from asharena.game.battle.review.viewer import check_viewable

    check_viewable(record)
    _run(record.read_content(), lambda app: app.open_replay(record))


def screenshot(
    content: Content,
    scenario_id: str,
    path: Path,
    seed: int = 0,
    size: tuple[int, int] = WINDOW_SIZE,
    view: tuple[Sequence[float], Sequence[float]] | None = None,
) -> None:
    """Draw a battle's first decision offscreen: the command view, or the field from one place towards another."""
    base = open_window(size, offscreen=True)
    app = App(base, content, Settings(quality="high"))
    try:
        match = app.open_battle(Recording.start(content, scenario_id, seed))
        app.pop(down_to=1)
        match.playback.advance(float("inf"))
        for _ in range(8):
            app.step(0.25)
        if view and app.field:
            app.canvas.root.hide()
            app.field.draw([])
            app.field.film(looking(app.field.space.layout, *view), 2)
        grab(base).save(picture := io.BytesIO(), "PNG")
        write_whole(Path(path), picture.getvalue())
    except OSError as error:
        raise GameError(f"{path}: cannot be written ({error.strerror or error})") from None
    finally:
        app.destroy()
        base.destroy()


def grab(base: ShowBase) -> Image.Image:
    """Draw a frame and return it."""
    draw_frame(base)
    draw_frame(base)
    texture = base.win.get_screenshot()
    image = Image.frombytes("RGB", (texture.get_x_size(), texture.get_y_size()), bytes(texture.get_ram_image_as("RGB")))
    return image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)


def _run(content: Content, first: Callable[[App], object], source: Source | None = None) -> None:
    settings, problem = Settings.load()
    base = open_window()
    set_fullscreen(base, settings.fullscreen)
    app = App(base, content, settings, source)
    devices = Devices(base, app.inputs, app.close_window, lambda: toggle_fullscreen(app))

    def begin() -> None:
        gc.freeze()  # what is loaded by now lasts, and looking it over again would drop several frames
        first(app)
        if problem:
            app.notify(problem)

    loading = Loading(app, begin)
    app.push(loading)
    try:
        _loop(app, devices)
    except KeyboardInterrupt:
        app.close_window()
        raise
    except Exception as error:
        message = write_crash_report(app, error)
        try:
            app.hot_reload = app.inputs.listener = app.inputs.pad_listener = None
            app.modes = [CrashScreen(app, message)]  # without closing them, since one may be what failed
            app.stage(None)
            app.refresh()
            _loop(app, devices)
        finally:
            raise CrashError(message) from error
    finally:
        loading.close()
        with contextlib.suppress(Exception):  # a broken scene must not hide the message
            app.stage(None)
        devices.ignore_all()
        base.destroy()


def _loop(app: App, devices: Devices) -> None:
    base, last = app.base, time.perf_counter()
    while app.running:
        time.sleep(max((LOADING_FRAME if app.field is None else SHORTEST_FRAME) - (time.perf_counter() - last), 0))
        now = time.perf_counter()
        base.dgTrav.traverse(base.dataRootNode)
        base.eventMgr.doEvents()
        app.resize((base.win.get_x_size(), base.win.get_y_size()))
        devices.poll(app.loop.pointer.steering)
        devices.poll_pads(app.settings.gamepad, now - last)
        if app.field:
            app.field.stage.sharpness.note_frame(now - last)
        app.step(now - last)
        draw_frame(base)
        last = now
