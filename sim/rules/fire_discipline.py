"""A side's standing instructions, which cost nothing: holding fire, and aggro (B22, B24)."""

from sim.battlefield.announcing import tell_team
from sim.battlefield.board import Board
from sim.battlefield.lookup import find_own
from sim.battlefield.scheme import Deed
from sim.commands import HoldFire, IllegalCommand, SetAggro


def hold_fire(board: Board, side: int, command: HoldFire) -> Deed:
    unit = find_own(board, side, command.unit)

    def deed() -> None:
        board.units[unit].hold_fire = command.hold
        tell_team(board, side, {"event": "hold_fire", "unit": command.unit, "hold": command.hold})

    return deed


def set_aggro(board: Board, side: int, command: SetAggro) -> Deed:
    setup, enemies = board.setup, board.teams.enemies[side]
    chosen = [unit for unit in enemies if setup.ids[unit] == command.target]
    chosen = chosen or [unit for unit in enemies if setup.outfits[unit].soldier.class_id == command.target]
    if not chosen:
        raise IllegalCommand(f"the enemy has no unit or class `{command.target}`")

    def deed() -> None:
        for unit in chosen:
            record = board.knowledge[side][unit]
            record.has_set_aggro, record.set_aggro = command.aggro is not None, command.aggro or 0
        tell_team(
            board, side, {"event": "aggro", "side": setup.sides[side], "target": command.target, "aggro": command.aggro}
        )

    return deed
