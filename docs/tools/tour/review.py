"""Looking back: the auto-pause, each page of the review, and the replay viewer."""

from asharena.game.battle.screens.auto_pause import AutoPause
from asharena.game.flow.replay import watch_record
from asharena.game.schemes.blitz.command_view import CommandView
from asharena.game.schemes.blitz.move_mode import MoveMode
from asharena.game.ui.controls.inputs import LEFT
from asharena.records import Recording
from docs.tools.staging import SQUARE, WALLS, fought
from docs.tools.tour.tourist import Tourist
from sim.commands import Activate, EndActivation, EndPhase, Move


def visit(tourist: Tourist) -> None:
    for part in (_auto_pause, _parting_blow, _own_watchers, _replay):
        part(tourist)


def _auto_pause(tourist: Tourist) -> None:
    tourist.open(WALLS, Activate(unit="aldous"))
    tourist.until_in(MoveMode)
    tourist.press("m", "-", "-", "-", "-")  # far enough out that no panel lies over the spot
    tourist.wait(1)
    tourist.point_at(1850, 1000)
    tourist.press(LEFT)
    tourist.app.inputs.point(None)
    pause = tourist.until_in(AutoPause)
    tourist.until(lambda: not pause.thinking)
    tourist.wait(4)
    for key, page in zip("123", ("why", "figures", "advice"), strict=True):
        tourist.press(key)
        tourist.take(page)
    tourist.press("1", ",", ",", ",")
    tourist.take("between-tests")


def _parting_blow(tourist: Tourist) -> None:
    places = {"aldous": (1700, 700, 0), "skarde": (1660, 860, 170)}
    tourist.open(places, Activate(unit="aldous"), Move(to=(1720, 1100), through=True))
    tourist.until_in(MoveMode)
    tourist.press("y")
    tourist.wait(4)
    tourist.until(lambda: tourist.sees("A parting blow"))
    tourist.take("parting-blow")


def _own_watchers(tourist: Tourist) -> None:
    crossing = (Activate(unit="sable"), Move(to=(1150, 1700)), EndActivation())
    tourist.open(SQUARE, EndPhase(), *crossing, EndPhase())
    tourist.until_in(CommandView)
    tourist.peek("own-watchers", "y", "tab")


def _replay(tourist: Tourist) -> None:
    levels = {"blue": "recruit", "red": "recruit"}
    recording = fought(
        Recording.start(tourist.content, "skirmish", 1, levels), levels, lambda it: it.view("blue").phase > 5
    )
    watch_record(tourist.app, recording.to_record())
    tourist.peek("in-a-replay", "n")
    tourist.press(".")
    tourist.take("replay")
    tourist.press("m")
    tourist.wait(1)
    tourist.take("replay-from-above")
