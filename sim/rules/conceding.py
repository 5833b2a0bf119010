"""Giving up (B13)."""

from sim.battlefield.announcing import tell_witnesses
from sim.battlefield.board import Board
from sim.battlefield.scheme import Deed
from sim.combat.shots import take_off_field
from sim.commands import Concede, IllegalCommand
from sim.core.state_rows import Presence
from sim.rules.objectives import end_battle


def concede(board: Board, side: int, _: Concede) -> Deed:
    """The battle ends if only one enemy team is left. Otherwise the side's soldiers leave the field, and it goes on."""
    teams = board.teams
    left = {board.profiles[unit].team for unit in board.on_field() if board.side_of[unit] != side}
    if len(left) < 2 and teams.team_of[side] not in left:
        first_enemy = teams.team_of[teams.hostile[side].index(True)]
        return lambda: end_battle(board, min(left, default=first_enemy), "concede")
    if board.combat.asked() is not None:
        raise IllegalCommand("others will fight on, so the question must be answered first")

    def deed() -> None:
        board.state.conceded |= {side}
        for unit in board.on_field(teams.own[side]):
            tell_witnesses(board, unit, {"event": "retreat", "unit": board.ids[unit]})
            take_off_field(board.table, unit, Presence.RESERVE.value)

    return deed
