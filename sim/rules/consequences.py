"""What an effect does to a unit, whether it comes of a skill, an order, a trap or a trigger (W8, B52)."""

import math

from sim.battlefield.announcing import tell_witnesses
from sim.battlefield.board import Board
from sim.combat.magazines import field_of
from sim.combat.shots import refill
from sim.combat.tags import has_any
from sim.core.rows import NOBODY
from sim.core.teams import EVERY_TEAM
from sim.rules.conditions import cure, give_status
from sim.sight.knowledge import reveal_to
from sim.specs.effects import Consequence
from sim.specs.measures import to_milli


def reaches(board: Board, effect: Consequence, unit: int) -> bool:
    return has_any(board.setup.outfits[unit].tags, effect.only)


def undergo(board: Board, side: int, effect: Consequence, unit: int, cause: str) -> None:
    """Apply an effect that has no user."""
    if board.is_on_field(unit) and reaches(board, effect, unit):
        change_condition(board, side, effect, unit)
        board.combat.change_health(unit, effect.heal - effect.damage, cause, NOBODY)


def change_condition(board: Board, side: int, effect: Consequence, unit: int) -> None:
    """Apply all but healing and damage. `side` is whose effect it is."""
    row = board.units[unit]
    if effect.reveal:  # an enemy to the side's own team, and a friend to all
        is_enemy = board.teams.hostile[side][board.side_of[unit]]
        reveal_to(board.table, unit, 1 << board.teams.team_of[side] if is_enemy else EVERY_TEAM)
    if effect.cure:
        cure(board, unit)
    if effect.ammo:
        _resupply(board, unit, effect.ammo)
    if effect.reload:
        refill(board.table, unit)
    if effect.refresh:
        row.activations = max(0, row.activations - 1)
    if effect.status:
        give_status(board, unit, effect.status)
    row.stamina = min(board.profiles[unit].stamina, row.stamina + to_milli(effect.stamina))


def supplies_gained(board: Board, unit: int, share: float) -> tuple[int, int]:
    """The spare rounds and the throws that an `ammo` effect would give."""
    gains = _gains(board, unit, share)
    throws = gains.pop("throws", 0)
    return sum(gains.values()), throws


def _gains(board: Board, unit: int, share: float) -> dict[str, int]:
    """By the field of the unit's row, for each weapon whose supply is limited."""
    row, gains = board.units[unit], {}
    for slot, weapon in board.setup.weapons[unit].items():
        if slot != "melee" and not isinstance(weapon.ammo, str):
            field = "throws" if slot == "thrown" else field_of(slot, "ammo")
            gains[field] = max(0, min(math.ceil(share * weapon.ammo - 1e-9), weapon.ammo - row[field]))
    return gains


def _resupply(board: Board, unit: int, share: float) -> None:
    rounds, throws = supplies_gained(board, unit, share)
    if rounds or throws:
        for field, gain in _gains(board, unit, share).items():
            board.units[unit][field] += gain
        tell_witnesses(board, unit, {"event": "ammo", "unit": board.ids[unit], "rounds": rounds, "throws": throws})
