"""Standing somewhere else in thought: whom the mover could see and shoot from there, and who could shoot it."""

from typing import NamedTuple

from sim.board import Board
from sim.commands import IllegalCommand
from sim.forecast.danger import judge_alert, readied, stand_at
from sim.rows import words
from sim.tables import Detail, Verdict
from sim.turns.routes import Place
from sim.turns.targeting import shot_at, volley_of
from sim.view import View
from sim.watch.body import POINTS
from sim.watch.casting import cast_at_mover, cast_in_range
from sim.watch.spotting import blind_spot

_VERDICTS, _DETAILS = words(Verdict), words(Detail)


class Prospect(NamedTuple):
    """The mover on a spot, and one known enemy."""

    unit: str
    distance: float
    seen: float  # the share of the enemy that the mover would see
    shot: float | None  # the chance of each of the mover's rounds, if it could shoot
    exposure: float  # the share of the mover that the enemy would see, less a shield or ward
    fire: float | None  # the chance of each of the enemy's rounds at a running mover, if it could fire once ready
    verdict: str | None  # otherwise, why not (B29)
    detail: str | None
    blind_spot: str | None  # `flank`, `behind` or `too_far`, as the enemy faces now


def lookout(view: View, spot: Place, crouched: bool = False) -> list[Prospect]:
    """A prospect for each known enemy, nearest first."""
    board = readied(view.mover_board())
    mover = board.units[board.mover]
    stand_at(board.space.world, mover, float(spot[0]), float(spot[1]))
    mover["crouched"] = crouched
    cast_at_mover(board.scene, board.table, True)
    judge_alert(board.space.world, board.table)
    prospects = [_prospect(board, enemy) for enemy in board.known_to(view.side_index)]
    return sorted(prospects, key=lambda prospect: prospect.distance)


def _prospect(board: Board, enemy: int) -> Prospect:
    mover, watcher, reading = board.units[board.mover], board.units[enemy], board.table.readings[enemy]
    may_fire, hidden = reading["verdict"] == Verdict.QUEUED, not reading["mask"]
    return Prospect(
        unit=board.setup.ids[enemy],
        distance=float(reading["distance"]),
        seen=cast_in_range(board.scene, mover, board.profiles[board.mover], watcher).bit_count() / POINTS,
        shot=_shot_chance(board, enemy),
        exposure=float(reading["exposure"]),
        fire=float(reading["chance"]) if may_fire else None,
        verdict=None if may_fire else _VERDICTS[reading["verdict"]],
        detail="hidden" if hidden and reading["detail"] != Detail.TOO_FAR else _DETAILS[reading["detail"]],
        blind_spot=_DETAILS[blind_spot(watcher, board.profiles[enemy], mover)],
    )


def _shot_chance(board: Board, enemy: int) -> float | None:
    try:
        return float(volley_of(board, shot_at(board, enemy)).odds["chance"])
    except IllegalCommand:
        return None
