"""Wounds that come from outside an exchange, and their healing (S33)."""

from dataclasses import replace

from sim.board import Board
from sim.combat.odds import is_shielded
from sim.combat.steel import missiles, wounds
from sim.combat.steel.build import missile_of
from sim.combat.steel.fray import Hurt, Missile, Shot, Wound
from sim.combat.steel.ring import Ring
from sim.specs.effects import Strike
from sim.tables import EntryKind, Slot
from sim.turns.steel.bridge import fighter_of, lent_armour, lent_damage, levels_in, ring_of, show_wounds

_SHOT_FIELDS = ["unit", "target", "weapon", "first", "mask", "hit", "point"]


def missile_at(
    board: Board, unit: int, target: int, weapon: str, strike: Strike | None = None, shielded: bool | None = None
) -> Missile:
    """`shielded` says whether a raised shield is in its way, if that is not as the two stand now."""
    ring = ring_of(board)
    shooter, struck, row = board.setup.ids[unit], board.setup.ids[target], missile_of(ring.content, weapon)
    assert row.missile is not None
    if shielded is None:
        shielded = is_shielded(board.unit[target], board.profile[target], board.unit[unit])
    shield = ring.hands(struck).shield
    return Missile(
        shooter,
        struck,
        row.missile,
        wounds.pool_of(ring, shooter, missile=True),
        (ring.rules.shield_dice, shield.missile_defence) if shield and shielded else (0, 1),
        row.strength or ring.builds[shooter].strength,
        row.missile.damage + lent_damage(board, unit, ring.content.weapons[weapon].kind, strike),
        lent_armour(board, target),
    )


def wound_by_shots(board: Board, weapon: str | None = None, strike: Strike | None = None) -> None:
    """Give a wound for each hit that the kernels have logged since the last call."""
    entries = board.log.entries[board.shots_read : board.log.filled.entries]
    board.shots_read += len(entries)
    shots = entries[entries["kind"] == EntryKind.SHOT.value]
    for unit, target, slot, odds, mask, hit, point in shots[_SHOT_FIELDS].tolist():
        if board.is_on_field(target):
            ring, held = ring_of(board), board.setup.outfits[unit].weapons
            missile = missile_at(board, unit, target, weapon or held[Slot(slot).name.lower()], strike)
            ring.foresee(Shot(missile, board.log.odds["chance"].item(odds), mask))
            if hit:
                missiles.strike(ring, missile, point)
                show_wounds(board, target, "wound", unit)


def change_wounds(board: Board, unit: int, change: int, cause: str, by: int) -> None:
    """Damage without a roll is a blunt wound to the chest, worse than any there already.

    Healing stops all bleeding, and mends the worst wounds first.
    """
    ring, name = ring_of(board), board.setup.ids[unit]
    levels, region = levels_in(board, abs(change)), missiles.region_at(ring, "chest")
    if change > 0:
        _heal(ring, name, levels)
    elif levels and board.is_on_field(unit):
        levels = max(levels, ring.fighters[name].wounds.get(region, Wound()).level + 1)
        level = wounds.level_of(ring, region, levels)
        hurt = Hurt(name, None, region, level, "blunt", {"weapon": levels})
        ring.foresee(hurt)
        wounds.inflict(ring, hurt)
    show_wounds(board, unit, cause, by)


def after_volley(board: Board, unit: int, weapon: str | None, strike: Strike | None) -> None:
    """Some classes shoot with their other weapon sheathed."""
    wound_by_shots(board, weapon, strike)
    fighter = fighter_of(board, unit)
    if ring_of(board).builds[board.setup.ids[unit]].sheathed and fighter.grip != "dropped":
        fighter.grip = "sheathed"


def _heal(ring: Ring, unit: str, levels: int) -> None:
    fighter = ring.fighters[unit]
    hurts = {region: replace(wound, blood_loss=0) for region, wound in fighter.wounds.items()}
    for _ in range(levels):
        if not hurts:
            fighter.bled = max(0, fighter.bled - 1)
            continue
        region = max(sorted(hurts), key=lambda region: hurts[region].level)
        if level := hurts.pop(region).level - 1:
            hurts[region] = Wound(level, wounds.severity_of(ring, unit, region, level, "blunt").pain)
    if levels and fighter.wounds:
        fighter.wounds = hurts
        ring.note("mended", unit, wounds={region: hurts[region].level for region in sorted(hurts)})
