"""Giving up (B13)."""

from sim.battlefield.announcing import tell_witnesses
from sim.battlefield.board import Board
from sim.battlefield.scheme import Deed
from sim.combat.shots import take_off_field
from sim.commands import Concede, IllegalCommand
from sim.core.state_rows import Presence
from sim.rules.objectives import end_battle


def concede(board: Board, side: int, _: Concede) -> Deed:
    """The battle ends if that leaves only one team. Otherwise the side's soldiers leave the field, and it goes on."""
    teams = board.teams
    left = {teams.team_of[board.side_of[unit]] for unit in board.on_field() if board.side_of[unit] != side}
    if len(board.setup.sides) == 2:
        left = {1 - teams.team_of[side]}
    if len(left) < 2:
        return lambda: end_battle(board, min(left, default=None), "concede")
    if board.combat.asked() is not None:
        raise IllegalCommand("others will fight on, so the question must be answered first")

    def deed() -> None:
        board.state.conceded |= {side}
        for unit in board.on_field(teams.own[side]):
            tell_witnesses(board, unit, {"event": "retreat", "unit": board.ids[unit]})
            take_off_field(board.table, unit, Presence.RESERVE.value)

    return deed
