"""Draws the manual's pictures by playing the real game offscreen: `python -m docs.illustrate [FOLDER]`."""

import sys
from collections.abc import Callable, Mapping
from pathlib import Path

from PIL import Image

from asharena.atlas import draw_map
from asharena.game.app import App
from asharena.game.controls.inputs import LEFT
from asharena.game.launch import grab
from asharena.game.modes.command import CommandView
from asharena.game.modes.drive import Drive
from asharena.game.modes.pause import AutoPause
from asharena.game.review.viewer import watch_record
from asharena.game.settings import Settings
from asharena.game.tutorial.lesson import open_lesson
from asharena.game.window import open_window
from asharena.packs import load_content
from asharena.records import Recording
from asharena.warband import Warband
from sim.ai import make_player
from sim.commands import Activate, Command, EndActivation, EndPhase, Move
from sim.specs.content import Content

SIZE, SMALL = (1280, 720), (1024, 576)
FRAME = 0.05
PATIENCE = 4000  # frames
JPEG_QUALITY = 72

Places = Mapping[str, tuple[float, float, float]]  # x, y and facing, by unit

# The Free Company enters the village square, which the Reavers hold.
SQUARE: Places = {
    "aldous": (1190, 1130, 5),
    "maud": (1120, 1190, 15),
    "wren": (1290, 1330, 340),
    "fenn": (1250, 1750, 180),
    "sable": (1130, 1850, 180),
    "brann": (1350, 1650, 20),
    "skarde": (1090, 1600, 170),
}
# Aldous must pass the field wall east of the village.
WALLS: Places = {
    "aldous": (1420, 880, 60),
    "fenn": (1800, 1500, 200),
    "brann": (1900, 1420, 215),
    "sable": (1960, 1290, 20),
}


class Studio:
    """The game, worked through its input layer."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.content = load_content(scenario="skirmish")
        self.app = App(open_window(SIZE, offscreen=True), self.content, Settings(quality="high"))

    def open(self, places: Places, *commands: Command) -> None:
        recording = Recording.start(placed(self.content, places), "skirmish", seed=1, players={"red": "veteran"})
        for command in commands:
            recording.apply(command)
        self.app.open_battle(recording)

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds / FRAME)):
            self.app.step(FRAME)

    def until(self, condition: Callable[[], object]) -> None:
        for _ in range(PATIENCE):
            if condition():
                return
            self.app.step(FRAME)
        raise SystemExit(f"The scene no longer plays as staged: it ended in {type(self.app.mode).__name__}.")

    def until_in(self, mode: type) -> None:
        self.until(lambda: isinstance(self.app.mode, mode))
        self.wait(1.5)

    def press(self, *keys: str) -> None:
        for key in keys:
            self.app.inputs.tap(key)
            self.wait(0.7)

    def point_at(self, x: float, y: float) -> None:
        assert self.app.field is not None
        self.app.inputs.point(self.app.field.rig.project((x, y, self.app.field.stage.height_at(x, y))))
        self.wait(0.5)

    def take(self, name: str, size: tuple[int, int] = SMALL) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        picture = grab(self.app.base).resize(size, Image.Resampling.LANCZOS)
        picture.save(self.folder / f"{name}.jpg", quality=JPEG_QUALITY, optimize=True)


def placed(content: Content, places: Places) -> Content:
    plain = content.scenarios["skirmish"].model_dump(mode="json")
    for unit in (unit for side in plain["sides"].values() for unit in side["units"] if unit["id"] in places):
        *unit["at"], unit["facing"] = places[unit["id"]]
    scenario = content.scenarios["skirmish"].model_validate(plain)
    return content.model_copy(update={"scenarios": {"skirmish": scenario}})


def battle(studio: Studio) -> None:
    studio.open(SQUARE)
    studio.press("enter")
    studio.until_in(CommandView)
    studio.press("2", "=", "=")
    studio.take("command")
    studio.press("enter")
    studio.until_in(Drive)
    studio.point_at(1260, 1400)
    studio.take("battle", SIZE)


def review(studio: Studio) -> None:
    studio.open(WALLS, Activate(unit="aldous"))
    studio.until_in(Drive)
    studio.point_at(1850, 1000)
    studio.press(LEFT)
    studio.app.inputs.point(None)
    studio.until_in(AutoPause)
    studio.until(lambda: isinstance(mode := studio.app.mode, AutoPause) and not mode.thinking)
    studio.wait(4)
    studio.take("review")
    studio.press("2")
    studio.take("figures")


def own_watchers(studio: Studio) -> None:
    crossing = (Activate(unit="sable"), Move(to=(1150, 1700)), EndActivation())
    studio.open(SQUARE, EndPhase(), *crossing, EndPhase())
    studio.until_in(CommandView)
    studio.press("y", "tab")
    studio.take("why-not")


def replay(studio: Studio) -> None:
    recording = Recording.start(studio.content, "skirmish", 1, {"blue": "veteran", "red": "veteran"})
    battle, player = recording.battle, make_player(studio.content, "veteran", 1)
    while not battle.over:
        recording.apply(player.decide(battle.view(battle.deciding)))
    watch_record(studio.app, recording.to_record())
    studio.press("n", "escape", ".", "n", "escape", "-")
    studio.take("replay")


def tuning(studio: Studio) -> None:
    studio.open(WALLS, Activate(unit="aldous"), Move(to=(1850, 1000)))
    studio.until_in(Drive)
    studio.press("f2", "arrow_down", "arrow_right", "r")
    studio.until(lambda: isinstance(studio.app.mode, AutoPause) or "Now:" in (studio.app.notice or ""))
    studio.press("f2")
    studio.take("tuning")


def lesson(studio: Studio) -> None:
    studio.app.content = load_content()
    open_lesson(studio.app, "bait")
    studio.until_in(CommandView)
    studio.press("enter")
    studio.until_in(Drive)
    studio.take("lesson")


def camp(studio: Studio) -> None:
    studio.app.open_camp(Warband.found(load_content(), "warband", seed=1))
    studio.press("arrow_down", "enter", "arrow_down", "arrow_down", "arrow_down", "enter", "arrow_down")
    studio.take("camp")


def atlas(studio: Studio) -> None:
    draw_map(load_content(scenario="hill_fort"), "hill_fort", "hill_fort").quantize(128, dither=Image.Dither.NONE).save(
        studio.folder / "map.png", optimize=True
    )


def main(folder: Path) -> None:
    studio = Studio(folder)
    for scene in (battle, review, own_watchers, replay, tuning, lesson, camp, atlas):
        scene(studio)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).with_name("pictures"))
