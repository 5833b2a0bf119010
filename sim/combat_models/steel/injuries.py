"""Wounds that come from outside an exchange, and their healing (S33)."""

from dataclasses import replace

from sim.battlefield.board import Board
from sim.combat.odds import is_shielded
from sim.combat.steel import missiles, wounds
from sim.combat.steel.build import missile_of
from sim.combat.steel.context import SteelContext
from sim.combat.steel.state import Missile, MissileShot, NewWound, Wound
from sim.combat_models.steel.fighters import bonus_armour, bonus_damage, fighter_of, levels_in, show_wounds, steel_of
from sim.core.tables import EntryKind, Slot
from sim.specs.effects import Strike

_SHOT_FIELDS = ["unit", "target", "weapon", "first", "mask", "hit", "point"]


def missile_at(
    board: Board, unit: int, target: int, weapon: str, strike: Strike | None = None, shielded: bool | None = None
) -> Missile:
    """`shielded` says whether a raised shield is in its way, if that is not as the two stand now."""
    steel = steel_of(board)
    shooter, struck, row = board.setup.ids[unit], board.setup.ids[target], missile_of(steel.content, weapon)
    assert row.missile is not None
    if shielded is None:
        shielded = is_shielded(board.units[target], board.profiles[target], board.units[unit])
    shield = steel.hands(struck).shield
    return Missile(
        shooter,
        struck,
        row.missile,
        wounds.pool_of(steel, shooter, missile=True),
        (steel.rules.shield_dice, shield.missile_defence) if shield and shielded else (0, 1),
        row.strength or steel.builds[shooter].strength,
        row.missile.damage + bonus_damage(board, unit, steel.content.weapons[weapon].kind, strike),
        bonus_armour(board, target),
    )


def wound_by_shots(board: Board, weapon: str | None = None, strike: Strike | None = None) -> None:
    """Give a wound for each hit that the kernels have logged since the last call."""
    entries = board.log.entries[board.entries_settled : board.log.filled.entries]
    board.entries_settled += len(entries)
    shots = entries[entries["kind"] == EntryKind.SHOT.value]
    for unit, target, slot, odds, mask, hit, point in shots[_SHOT_FIELDS].tolist():
        if not board.is_on_field(target) or board.units[target].body.number:
            continue
        if slot == Slot.MELEE:  # only a body's blow is rolled so, and it is a blunt wound as bad as its damage
            change_wounds(board, target, -board.log.odds["damage"].item(odds) * hit, "wound", unit)
        else:
            steel, held = steel_of(board), board.setup.outfits[unit].weapons
            missile = missile_at(board, unit, target, weapon or held[Slot(slot).name.lower()], strike)
            steel.before_rolling(MissileShot(missile, board.log.odds["chance"].item(odds), mask))
            if hit:
                missiles.strike(steel, missile, point)
                show_wounds(board, target, "wound", unit)


def change_wounds(board: Board, unit: int, change: int, cause: str, by: int) -> None:
    """Damage without a roll is a blunt wound to the chest, worse than any there already.

    Healing stops all bleeding, and mends the worst wounds first.
    """
    steel, name = steel_of(board), board.setup.ids[unit]
    levels, region = levels_in(board, abs(change)), missiles.region_at(steel, "chest")
    if change > 0:
        _heal(steel, name, levels)
    elif levels and board.is_on_field(unit):
        levels = max(levels, steel.fighters[name].wounds.get(region, Wound()).level + 1)
        level = wounds.level_of(steel, region, levels)
        hurt = NewWound(name, None, region, level, "blunt", {"weapon": levels})
        steel.before_rolling(hurt)
        wounds.inflict(steel, hurt)
    show_wounds(board, unit, cause, by)


def after_volley(board: Board, unit: int, weapon: str | None, strike: Strike | None) -> None:
    """Some classes shoot with their other weapon sheathed."""
    wound_by_shots(board, weapon, strike)
    fighter = fighter_of(board, unit)
    if steel_of(board).builds[board.setup.ids[unit]].sheathed and fighter.grip != "dropped":
        fighter.grip = "sheathed"


def _heal(steel: SteelContext, unit: str, levels: int) -> None:
    fighter = steel.fighters[unit]
    hurts = {region: replace(wound, blood_loss=0) for region, wound in fighter.wounds.items()}
    for _ in range(levels):
        if not hurts:
            fighter.bled = max(0, fighter.bled - 1)
            continue
        region = max(sorted(hurts), key=lambda region: hurts[region].level)
        if level := hurts.pop(region).level - 1:
            hurts[region] = Wound(level, wounds.severity_of(steel, unit, region, level, "blunt").pain)
    if levels and fighter.wounds:
        fighter.wounds = hurts
        left = {region: hurts[region].level for region in sorted(hurts)}
        steel.note({"event": "mended", "unit": unit, "wounds": left})
