"""Reloading, as an action (B28)."""

from sim.battlefield.board import Board
from sim.battlefield.scheme import Deed
from sim.combat.shots import refill
from sim.commands import IllegalCommand, Reload
from sim.rules.targeting import require_weapon
from sim.rules.wind_up import begin_action, wind_up


def reload(board: Board, actor: int, _: Reload) -> Deed:
    weapon, unit = require_weapon(board, actor, "ranged"), board.units[actor]
    if unit.loaded >= weapon.magazine:
        raise IllegalCommand("the weapon is already full")
    if not unit.ammo:
        raise IllegalCommand("there are no spare rounds left")

    def deed() -> None:
        begin_action(board, actor)
        if wind_up(board, actor, "reload", weapon.reload):
            refill(board.table, actor)

    return deed
