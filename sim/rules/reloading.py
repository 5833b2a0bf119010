"""Reloading, as an action (B28)."""

from sim.battlefield.board import Board
from sim.battlefield.scheme import Deed
from sim.combat.magazines import field_of, loaded_in
from sim.combat.shots import refill
from sim.commands import IllegalCommand, Reload
from sim.rules.targeting import ranged_slots, require_weapon
from sim.rules.wind_up import begin_action, wind_up


def reload(board: Board, actor: int, _: Reload) -> Deed:
    """Every ranged weapon is refilled, in the time of the slowest that needs it (B46)."""
    unit = board.units[actor]
    weapons = {slot: require_weapon(board, actor, slot) for slot in ranged_slots(board, actor)}
    short = [slot for slot, weapon in weapons.items() if loaded_in(unit, slot) < weapon.magazine]
    if not short:
        raise IllegalCommand("the weapon is already full")
    times = [weapons[slot].reload for slot in short if unit[field_of(slot, "ammo")]]
    if not times:
        raise IllegalCommand("there are no spare rounds left")

    def deed() -> None:
        begin_action(board, actor)
        if wind_up(board, actor, "reload", max(times)):
            refill(board.table, actor)

    return deed
