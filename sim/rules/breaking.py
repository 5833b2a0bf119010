"""A trigger's breaking of named solids (B52)."""

from collections.abc import Iterable

from sim.battlefield.announcing import tell_all
from sim.battlefield.board import Board
from sim.core.rows import NOBODY
from sim.events.fighting import BrokenEvent
from sim.rules.falling import drop_the_unsupported
from sim.rules.sighting_events import look_again
from sim.rules.traps import clear_unsupported


def break_solids(board: Board, solids: Iterable[int], by: int = NOBODY) -> None:
    """Take away those that still stand, with the traps on them. Whoever is on them falls."""
    if broken := sorted({int(solid) for solid in solids} - board.state.broken):
        board.state.broken |= set(broken)
        event: BrokenEvent = {"event": "broken", "solids": broken}
        if by == NOBODY:
            event["by_trigger"] = True
        tell_all(board, event)
        look_again(board)
        clear_unsupported(board)
        drop_the_unsupported(board, by)
