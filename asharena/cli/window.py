"""Opens the game, for the commands that draw."""

import contextlib
from collections.abc import Iterator
from types import ModuleType

from asharena.cli.console import CommandError, ExitStatus

_WITHOUT_A_DISPLAY = """\
These commands work without a display:
  asharena run SCENARIO
  asharena play SCENARIO --screenshot FILE.png
  asharena replay FILE --json
  asharena replay FILE --explain
  asharena replay FILE --verify
  asharena new DIR
  asharena simulate SCENARIO
  asharena check PATH
  asharena show KIND NAME"""


@contextlib.contextmanager
def game(offscreen: bool = False) -> Iterator[ModuleType]:
    """Give `asharena.game.launch`, and turn its errors into messages."""
    from asharena.game import launch
    from asharena.game.errors import CrashError, GameError, NoDisplayError

    try:
        yield launch
    except NoDisplayError as error:
        raise CommandError(str(error) if offscreen else f"{error}\n{_WITHOUT_A_DISPLAY}") from None
    except GameError as error:
        raise CommandError(
            str(error), ExitStatus.FAULT if isinstance(error, CrashError) else ExitStatus.BAD_INPUT
        ) from None
