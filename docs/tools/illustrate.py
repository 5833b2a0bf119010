"""Draws the manual's pictures by playing the real game offscreen: `python -m docs.tools.illustrate [SCENE...]`."""

import argparse
from pathlib import Path

from PIL import Image

from asharena.atlas import draw_map
from asharena.game.battle.screens.auto_pause import AutoPause
from asharena.game.flow.replay import watch_record
from asharena.game.launch import grab
from asharena.game.menus.backdrop import show_side
from asharena.game.menus.plan import Plan
from asharena.game.scene.large_body import LargeBody
from asharena.game.scene.library import BODIES, FIGURES
from asharena.game.scene.palette import side_colour
from asharena.game.scene.soldier import Soldier
from asharena.game.schemes.blitz.command_view import CommandView
from asharena.game.schemes.blitz.move_mode import MoveMode
from asharena.game.tuning.panel import TuningPanel
from asharena.game.ui.camera.rig import Pose
from asharena.game.ui.controls.inputs import LEFT
from asharena.game.ui.hud.splash import FILE as FRONTISPIECE
from asharena.game.ui.settings import Settings
from asharena.packs import load_content
from asharena.records import Recording
from asharena.warband import Warband
from docs.tools.skies import sheet_of_skies
from docs.tools.staging import SQUARE, WALLS, fought
from docs.tools.studio import FRAME, PATIENCE, StagingError, Studio, borrowed_home
from sim.commands import Activate, EndActivation, EndPhase, Move
from sim.specs.map import Map

SIZE, SMALL = (1280, 720), (1024, 576)
FILMED_PATIENCE = 100  # frames
JPEG_QUALITY, FRONTISPIECE_QUALITY = 72, 86
FILM, FILM_QUALITY, STEPS_A_FRAME = (768, 432), 38, 2

VIEWS = {
    "skirmish": Pose((1200, 1450, 90), 25, 17, 1150),
    "harbour": Pose((1900, 1500, 110), -58, 11, 1150),
    "ford": Pose((1500, 1560, 60), 28, 14, 1100),
    "hill_fort": Pose((1280, 2000, 270), 22, 9, 1150),
    "forest": Pose((1024, 1900, 70), 8, 24, 1100),
    "arena": Pose((1024, 1024, 60), 28, 20, 1050),
}


class Easel(Studio):
    """Keeps pictures in a folder, at the manual's sizes."""

    def __init__(self, folder: Path) -> None:
        super().__init__(SIZE, Settings(quality="high"))
        self.folder = folder
        self.history: list[Image.Image] | None = None  # while there is one, what passes is filmed
        self._steps = 0

    def step(self) -> None:
        super().step()
        self._steps += 1
        if self.history is not None and self._steps % STEPS_A_FRAME == 0:
            self.history.append(grab(self.app.base).resize(FILM, Image.Resampling.LANCZOS))

    def take(self, name: str, size: tuple[int, int] = SMALL) -> None:
        self.keep(name, grab(self.app.base).resize(size, Image.Resampling.LANCZOS))

    def scenery(self, pose: Pose) -> Image.Image:
        """The field alone, from any place."""
        assert self.app.field is not None
        self.app.canvas.root.hide()
        self.app.field.actors.update(0)
        self.app.field.draw([])
        self.app.field.film(pose, 2)
        picture = grab(self.app.base)
        self.app.canvas.root.show()
        return picture

    def keep(self, name: str, picture: Image.Image) -> None:
        picture.save(self.folder / f"{name}.jpg", quality=JPEG_QUALITY, optimize=True)


def film(studio: Easel) -> None:
    """The README's animation: a soldier is sent out, draws fire, and the game shows why."""
    studio.open(WALLS, Activate(unit="aldous"))
    studio.until_in(MoveMode)
    studio.press("m")
    studio.wait(1)
    history: list[Image.Image] = []
    studio.history, studio.patience = history, FILMED_PATIENCE
    studio.wait(0.4)
    studio.press("m")
    studio.wait(0.5)
    studio.point_at(1850, 1000)
    studio.wait(1)
    studio.press(LEFT)
    studio.app.inputs.point(None)
    studio.until_in(AutoPause)
    studio.wait(1)
    studio.history, studio.patience = None, PATIENCE
    times = [round(1000 * FRAME * STEPS_A_FRAME)] * (len(history) - 1) + [3500]
    options = {"save_all": True, "append_images": history[1:], "duration": times, "quality": FILM_QUALITY, "method": 4}
    history[0].save(studio.folder / "play.webp", "WEBP", **options)


def title(studio: Easel) -> None:
    studio.app.open_title()
    studio.wait(1)
    studio.take("title")


def places(studio: Easel) -> None:
    width, height = SIZE[0] // 2, SIZE[1] // 2
    page = Image.new("RGB", (2 * width, len(VIEWS) // 2 * height))
    studio.app.pop(down_to=0)
    for index, (scenario, view) in enumerate(VIEWS.items()):
        show_side(studio.app, Plan(studio.content, scenario))
        page.paste(studio.scenery(view).reduce(2), (index % 2 * width, index // 2 * height))
    studio.keep("places", page)


def skies(studio: Easel) -> None:
    studio.keep("skies", sheet_of_skies(studio, studio.scenery))


def splash(studio: Easel) -> None:
    """The game's own picture, behind the loading screen and the curtain between two players."""
    studio.app.pop(down_to=0)
    show_side(studio.app, Plan(studio.content, "harbour"))
    studio.scenery(VIEWS["harbour"]).save(FRONTISPIECE, quality=FRONTISPIECE_QUALITY, optimize=True)


def classes(studio: Easel) -> None:
    studio.app.pop(down_to=0)
    content = studio.content.model_copy(update={"maps": {"ford": Map(size=studio.content.maps["ford"].size)}})
    stage = show_side(studio.app, Plan(content, "ford")).stage
    on_foot = [word for word in FIGURES if word in content.classes and word not in BODIES]
    places = {word: (1113 + 34 * index, 790 + 70 * (index % 2)) for index, word in enumerate(on_foot)}
    places |= {"war_wagon": (1140, 1130), "ballista": (1334, 1130), "elephant": (1530, 1130)}
    for index, (word, place) in enumerate(places.items()):
        kind, colour = content.classes[word], side_colour("", index % 2)
        weapons = [content.weapons[kind.weapon].model or kind.weapon] if kind.weapon else []
        shield = kind.shield and (content.items[kind.shield].model or kind.shield)
        actor = (
            LargeBody(stage, word, colour, weapons) if word in BODIES else Soldier(stage, word, colour, weapons, shield)
        )
        actor.place(*place)
        actor.face(230 if word in BODIES else 200, at_once=True)
    view = Pose((1334, 930, stage.height_at(1334, 930) + 66), 0, 17, 1100, fov=17)
    studio.keep("classes", studio.scenery(view).crop((0, 76, SIZE[0], 660)))
    studio.app.stage(None)


def battle(studio: Easel) -> None:
    studio.open(SQUARE)
    studio.press("enter")
    studio.until_in(CommandView)
    studio.press("2", "=", "=")
    studio.take("command")
    studio.press("enter")
    studio.until_in(MoveMode)
    studio.point_at(1260, 1400)
    studio.take("battle", SIZE)


def review(studio: Easel) -> None:
    studio.open(WALLS, Activate(unit="aldous"))
    studio.until_in(MoveMode)
    studio.point_at(1850, 1000)
    studio.press(LEFT)
    studio.app.inputs.point(None)
    studio.until_in(AutoPause)
    studio.until(lambda: isinstance(mode := studio.app.mode, AutoPause) and not mode.thinking)
    studio.wait(4)
    studio.take("review")
    studio.press("2")
    studio.take("figures")


def own_watchers(studio: Easel) -> None:
    crossing = (Activate(unit="sable"), Move(to=(1150, 1700)), EndActivation())
    studio.open(SQUARE, EndPhase(), *crossing, EndPhase())
    studio.until_in(CommandView)
    studio.press("y", "tab")
    studio.take("why-not")


def replay(studio: Easel) -> None:
    levels = {"blue": "veteran", "red": "veteran"}
    watch_record(studio.app, fought(Recording.start(studio.content, "skirmish", 1, levels), levels).to_record())
    studio.press("n", "escape", ".", "n", "escape", "-")
    studio.take("replay")


def tuning(studio: Easel) -> None:
    studio.open(WALLS, Activate(unit="aldous"), Move(to=(1850, 1000)))
    studio.until_in(MoveMode)
    studio.app.settings.pause = "never"
    studio.press("f2", "arrow_down", "arrow_right", "r")
    studio.until(lambda: "Now:" in (studio.app.notice or ""))
    studio.press("f2")
    studio.until_in(TuningPanel)
    studio.take("tuning")
    studio.app.settings.pause = Settings().pause


def lesson(studio: Easel) -> None:
    studio.app.open_lesson("bait")
    studio.until_in(CommandView)
    studio.press("enter")
    studio.until_in(MoveMode)
    studio.take("lesson")


def steel(studio: Easel) -> None:
    studio.app.open_battle(Recording.start(studio.content, "steel_duel", seed=1, players={"red": "recruit"}))
    studio.press("enter")
    for kind in ("stance", "colour", "attack"):
        studio.until(lambda: getattr(studio.app.mode, "draft", None))
        studio.wait(1)
        if kind != "attack":
            studio.press("enter")
    studio.take("steel")


def camp(studio: Easel) -> None:
    studio.app.open_camp(Warband.found(studio.content, "warband", seed=1))
    studio.press("arrow_down", "enter", "arrow_down", "arrow_down", "arrow_down", "enter", "arrow_down")
    studio.take("camp")


def atlas(studio: Easel) -> None:
    draw_map(load_content(scenario="rooftops"), "rooftops", "rooftops").quantize(
        256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE
    ).save(studio.folder / "map.png", optimize=True)


SCENES = {
    scene.__name__: scene
    for scene in (
        film,
        title,
        places,
        skies,
        splash,
        classes,
        battle,
        review,
        own_watchers,
        replay,
        tuning,
        lesson,
        steel,
        camp,
        atlas,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m docs.tools.illustrate", description=__doc__)
    parser.add_argument("scenes", nargs="*", metavar="SCENE", help=f"any of {', '.join(SCENES)}; by default all")
    parser.add_argument("--folder", type=Path, default=Path(__file__).parents[1] / "pictures")
    options = parser.parse_args()
    if unknown := set(options.scenes) - SCENES.keys():
        parser.error(f"there is no scene called {unknown.pop()}")
    options.folder.mkdir(parents=True, exist_ok=True)
    with borrowed_home():
        studio = Easel(options.folder)
        for name in options.scenes or SCENES:
            try:
                SCENES[name](studio)
            except StagingError as error:
                raise SystemExit(f"The scene {name} no longer plays as staged: {error}.") from None


if __name__ == "__main__":
    main()
