"""A battle under the standard rules, from its briefing to its result."""

from asharena.game.battle.screens.hand_over import HandOver
from asharena.game.battle.screens.result import Result
from asharena.game.battle.screens.spectate import Spectate
from asharena.game.schemes.blitz.command_view import CommandView
from asharena.game.schemes.blitz.move_mode import MoveMode
from asharena.game.tuning.hot_reload import HotReload
from asharena.game.tuning.panel import TuningPanel
from asharena.game.ui.controls import pad
from asharena.game.ui.controls.inputs import RIGHT
from asharena.packs import ContentError, load_content
from asharena.records import Recording
from docs.tools.staging import SQUARE, WALLS, fought
from docs.tools.tour.tourist import Tourist
from sim.commands import Activate, EndPhase, Move


def visit(tourist: Tourist) -> None:
    for part in (_command, _mode, _exposed, _their_phase, _melee, _charge, _throw, _two_people, _tuning, _results):
        part(tourist)


def _command(tourist: Tourist) -> None:
    tourist.open(SQUARE)
    tourist.wait(1)
    tourist.take("briefing")
    tourist.app.inputs.tap("enter")
    tourist.until(lambda: tourist.sees("Your phase"))
    tourist.take("phase")
    tourist.until_in(CommandView)
    tourist.take("command")
    tourist.press("z")
    tourist.point_at_words("Priorities")
    tourist.take("sight-and-tooltip")
    tourist.app.inputs.point(None)
    tourist.press("z")
    tourist.peek("priorities", "t")
    tourist.peek("end-phase", "x")
    tourist.peek("menu", "escape")
    tourist.press("o")
    tourist.take("orders")
    tourist.look_in("order-a-spot", "Volley")
    tourist.press("escape")


def _mode(tourist: Tourist) -> None:
    tourist.press("enter")
    tourist.until_in(MoveMode)
    tourist.point_at(1260, 1480)
    tourist.wait(3)
    tourist.take("drive")
    tourist.press("m", "o")
    tourist.point_at(1400, 1400)
    tourist.press(RIGHT)
    tourist.point_at(1220, 1500)
    tourist.wait(5)
    tourist.take("danger-from-above")
    tourist.press("q", "o", "m")
    tourist.app.inputs.point(None)
    tourist.peek("target", "f")
    tourist.press("e")
    tourist.take("actions")
    tourist.look_in("watch", "Watch")
    tourist.press("escape")
    tourist.peek("facing", "enter")
    tourist.app.inputs.pad_caps = pad.caps({})
    tourist.wait(1)
    tourist.take("gamepad")
    tourist.peek("gamepad-more", pad.MORE)
    tourist.app.inputs.pad_caps = None
    tourist.app.settings.pause = "never"
    tourist.press("f", "enter")
    tourist.until(lambda: tourist.sees("The action is spent"))
    tourist.wait(6)
    tourist.take("after-an-attack")


def _exposed(tourist: Tourist) -> None:
    tourist.open({"aldous": (1250, 1350, 0), "fenn": (1250, 1750, 180)}, Activate(unit="aldous"))
    tourist.until_in(MoveMode)
    tourist.app.inputs.press("space")
    tourist.until(lambda: tourist.sees(" attack: "))
    tourist.app.inputs.release("space")
    tourist.wait(1)
    tourist.take("stance-warning")


def _their_phase(tourist: Tourist) -> None:
    tourist.open(SQUARE, EndPhase())
    match = tourist.app.match
    assert match is not None
    match.app.settings.pause = "never"
    tourist.until(lambda: match.shown.mover)
    tourist.wait(1)
    tourist.take("enemy-moves")
    tourist.until(lambda: (event := match.playback.current) and event["event"] == "shot" and event["kind"] == "attack")
    tourist.wait(0.6)
    tourist.mode(Spectate)
    tourist.take("enemy-attacks")
    tourist.press("space")
    tourist.until_in(CommandView)
    tourist.take("recap")


def _melee(tourist: Tourist) -> None:
    tourist.open({**SQUARE, "aldous": (1110, 1470, 0)}, Activate(unit="aldous"))
    tourist.until_in(MoveMode)
    tourist.take("zone")
    tourist.peek("target-melee", "f")
    tourist.app.prefer(colour_blind=True)
    tourist.press("m")
    tourist.wait(1)
    tourist.take("colour-blind")
    tourist.app.prefer(colour_blind=False)


def _charge(tourist: Tourist) -> None:
    tourist.open({"aldous": (1250, 1000, 0), "fenn": (1215, 1300, 180)}, Activate(unit="aldous"))
    tourist.until_in(MoveMode)
    tourist.peek("target-charge", "f")


def _throw(tourist: Tourist) -> None:
    tourist.open({**SQUARE, "pell": (1220, 1300, 0)}, Activate(unit="pell"))
    tourist.until_in(MoveMode)
    tourist.press("e")
    tourist.look_in("throw", "Throw")


def _two_people(tourist: Tourist) -> None:
    tourist.app.open_battle(Recording.start(tourist.content, "ford", seed=1))
    tourist.press("enter")
    tourist.until_in(CommandView)
    tourist.peek("reserves", "r")
    tourist.press("x", "enter")
    tourist.until_in(HandOver)
    tourist.take("curtain")


def _tuning(tourist: Tourist) -> None:
    app = tourist.app
    tourist.open(WALLS, Activate(unit="aldous"), Move(to=(1850, 1000)))
    tourist.until_in(MoveMode)
    tourist.press("f2", "arrow_down", "arrow_right", "r")
    tourist.until(lambda: "Now:" in (app.notice or ""))
    tourist.press("f2")
    tourist.until_in(TuningPanel)
    tourist.peek("tuning")
    app.hot_reload = HotReload(app, lambda old: None)
    try:
        load_content(settings=["classes.knight.helth=90", "weapons.longbow.damage=lots"])
    except ContentError as error:
        app.hot_reload.problems = error.problems
    app.notice = None
    app.refresh()
    tourist.take("content-problem")
    app.hot_reload = None


def _results(tourist: Tourist) -> None:
    recording = Recording.start(tourist.content, "skirmish", 1, {"red": "recruit"})
    tourist.app.open_battle(fought(recording, {"blue": "veteran", "red": "camper"}))
    tourist.until_in(Result)
    tourist.take("victory")
    tourist.open(SQUARE)
    tourist.press("enter")
    tourist.until_in(CommandView)
    tourist.press("escape")
    tourist.choose("Concede", "Concede")
    tourist.until_in(Result)
    tourist.take("defeat")
