"""The tutorial: a lesson's card over each kind of screen, and the menus around it."""

from asharena.game.battle.screens.auto_pause import AutoPause
from asharena.game.schemes.blitz.command_view import CommandView
from asharena.game.schemes.blitz.move_mode import MoveMode
from asharena.game.tutorial.coach import ReadingPause
from asharena.game.tutorial.lesson import LessonEnd
from asharena.game.tutorial.menus import RetryPrompt
from docs.tools.tour.tourist import Tourist


def visit(tourist: Tourist) -> None:
    for part in (_first, _review, _setback, _steel):
        part(tourist)


def _begin(tourist: Tourist, lesson: str) -> None:
    tourist.app.open_lesson(lesson)
    tourist.until_in(CommandView)
    tourist.press("enter")
    tourist.until_in(MoveMode)


def _hold(tourist: Tourist, key: str, words: str) -> None:
    """Until the card has gone on to a step that says this."""
    tourist.app.inputs.press(key)
    tourist.until(lambda: tourist.sees(words))
    tourist.app.inputs.release(key)
    tourist.wait(1)


def _first(tourist: Tourist) -> None:
    tourist.app.open_lesson("time")
    tourist.until_in(CommandView)
    tourist.take("command")
    tourist.peek("stuck", "f1")
    tourist.press("enter")
    tourist.until_in(MoveMode)
    tourist.take("drive")
    _hold(tourist, "w", "3 of ")
    _hold(tourist, "space", "4 of ")
    tourist.press("f")
    tourist.wait(1)
    tourist.take("target")
    tourist.press("enter")
    tourist.wait(6)
    tourist.press("enter", "enter")
    tourist.until_in(CommandView)
    tourist.press("x", "enter")
    tourist.until_in(LessonEnd)
    tourist.take("end")


def _review(tourist: Tourist) -> None:
    _begin(tourist, "review")
    tourist.app.inputs.press("w")
    tourist.until_in(AutoPause)
    tourist.app.inputs.release("w")
    tourist.wait(3)
    tourist.take("review")


def _setback(tourist: Tourist) -> None:
    _begin(tourist, "shield")
    tourist.press("v", "v")
    tourist.app.inputs.press("w")
    tourist.until(lambda: isinstance(tourist.app.mode, RetryPrompt | AutoPause))
    tourist.app.inputs.release("w")
    if isinstance(tourist.app.mode, AutoPause):
        tourist.wait(1)
        tourist.press("space")
    tourist.until_in(RetryPrompt)
    tourist.take("setback")


def _steel(tourist: Tourist) -> None:
    tourist.app.open_lesson("steel")
    while not isinstance(tourist.app.mode, ReadingPause):
        tourist.press("enter")
    tourist.wait(2)
    tourist.take("reading")
