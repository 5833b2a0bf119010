"""From loading to the start of a battle, and the screen that follows an unexpected error."""

from asharena.game.shell.crash_report import write_crash_report
from asharena.game.shell.loading import SLOW_SECONDS, CrashScreen, Loading
from asharena.game.tutorial.menus import Welcome
from docs.tools.staging import SQUARE
from docs.tools.tour.tourist import Tourist
from sim.commands import Activate


def visit(tourist: Tourist) -> None:
    _first_start(tourist)
    _settings(tourist)
    _set_up(tourist)
    _mishap(tourist)


def _first_start(tourist: Tourist) -> None:
    app = tourist.app
    app.stage(None)
    app.switch(Loading(app, lambda: None))
    tourist.wait(SLOW_SECONDS + 1)
    tourist.take("loading")
    app.welcome()
    tourist.until_in(Welcome)
    tourist.peek("welcome")
    tourist.take("title")
    for name, label in (("lessons", "Tutorial"), ("campaigns", "Campaign"), ("duel", "Duel"), ("no-saves", "Load")):
        tourist.look_in(name, label)


def _settings(tourist: Tourist) -> None:
    for label in ("Settings", "Controls", "Keys"):
        tourist.choose(label)
        tourist.take(label.lower())
    tourist.look_in("await-key", "Sprint")
    tourist.press("escape")
    tourist.choose("Gamepad buttons")
    tourist.take("buttons")
    tourist.look_in("await-button", "Attack")
    tourist.press("escape", "escape", "escape")


def _set_up(tourist: Tourist) -> None:
    tourist.choose("Set up a battle")
    tourist.wait(1)
    tourist.take("setup")
    tourist.look_in("squad", "Squad")
    tourist.look_in("deployment", "Deployment")


def _mishap(tourist: Tourist) -> None:
    app = tourist.app
    tourist.open(SQUARE, Activate(unit="wren"))
    tourist.press("f5")
    message = write_crash_report(app, ZeroDivisionError("division by zero"))
    app.switch(CrashScreen(app, message))
    app.stage(None)
    app.notice = None
    tourist.take("apology")
    app.open_title()
    tourist.look_in("saves", "Load")
