"""What the mover would see and could shoot from another position, and who could shoot it there."""

from typing import NamedTuple

from sim.battlefield.board import Board
from sim.commands import IllegalCommand
from sim.core.rows import words
from sim.core.state_rows import Gait
from sim.core.tables import Detail, Verdict
from sim.forecast.danger import judge_alert, stand_at, with_weapons_ready
from sim.rules.targeting import shot_at, volley_of
from sim.sight.body import POINTS
from sim.sight.casting import cast_at_mover, cast_in_range
from sim.sight.spotting import blind_spot
from sim.specs.measures import FloorPlace
from sim.view import View

_VERDICTS, _DETAILS = words(Verdict), words(Detail)
_OUT_OF_SIGHT = (Detail.TOO_FAR, Detail.DARK)


class MutualSight(NamedTuple):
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


def sight_from(view: View, spot: FloorPlace, crouched: bool = False, prone: bool = False) -> list[MutualSight]:
    """One for each known enemy, nearest first."""
    board = with_weapons_ready(view.mover_board())
    mover = board.units[board.mover]
    stand_at(mover, board.space.surface_at(spot, board.position_of(board.mover)[2]))
    mover.crouched, mover.prone = crouched or prone, prone
    mover.shield_raised &= not prone
    board.update_profile(board.mover)
    board.activation.gait = Gait.CRAWL if prone else Gait.RUN
    cast_at_mover(board.scene, board.table, True)
    judge_alert(board.space.world, board.table)
    prospects = [_mutual_sight(board, enemy) for enemy in board.known_to(view.side_index)]
    return sorted(prospects, key=lambda prospect: prospect.distance)


def _mutual_sight(board: Board, enemy: int) -> MutualSight:
    mover, watcher, reading = board.units[board.mover], board.units[enemy], board.table.readings[enemy]
    may_fire, hidden = reading.verdict == Verdict.QUEUED, not reading.mask
    return MutualSight(
        unit=board.setup.ids[enemy],
        distance=reading.distance,
        seen=cast_in_range(board.scene, mover, board.profiles[board.mover], watcher).bit_count() / POINTS,
        shot=_shot_chance(board, enemy),
        exposure=reading.exposure,
        fire=reading.chance if may_fire else None,
        verdict=None if may_fire else _VERDICTS[reading.verdict],
        detail="hidden" if hidden and reading.detail not in _OUT_OF_SIGHT else _DETAILS[reading.detail],
        blind_spot=_DETAILS[blind_spot(watcher, board.profiles[enemy], mover)],
    )


def _shot_chance(board: Board, enemy: int) -> float | None:
    try:
        return float(volley_of(board, board.mover, shot_at(board, board.mover, enemy)).odds.chance)
    except IllegalCommand:
        return None
