"""Wounds that come from outside an exchange, and their healing (S33)."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from sim.board import Board
from sim.combat.steel import dice, wounds
from sim.combat.steel.build import missile_of
from sim.combat.steel.fray import Wound
from sim.combat.steel.prospects import condition, remembered, wound_worth
from sim.combat.steel.ring import Ring
from sim.specs.effects import Strike
from sim.specs.steel import Stroke
from sim.tables import EntryKind, Slot
from sim.turns.steel.bridge import fighter_of, lent_armour, lent_damage, levels_in, ring_of, show_wounds
from sim.watch.bearings import angle_off
from sim.watch.body import POINTS, ZONES, Zone, body_point

_WAIST = 45.0  # of a standing body; torso points below it are the belly


def _part_of(point: int) -> str:
    if ZONES[point] != Zone.TORSO:
        return Zone(ZONES[point]).name.lower()
    # As Python: importing this must not compile a kernel.
    height = getattr(body_point, "py_func", body_point)(point, 0.0, 1.0, 0.0, 0.0, 0.0, False)[2]
    return "chest" if height > _WAIST else "belly"


class Missile(NamedTuple):
    """All that decides the wound of one that hits, but for the point struck."""

    shooter: str
    target: str
    stroke: Stroke
    dice: int
    shield: tuple[int, int]  # its dice and target number
    strength: int
    damage: int
    armour: int


class MissileOdds(NamedTuple):
    """For one hit."""

    wound: float
    out: float
    worth: float


def missile_at(board: Board, ring: Ring, unit: int, target: int, weapon: str, strike: Strike | None = None) -> Missile:
    shooter, struck, row = board.setup.ids[unit], board.setup.ids[target], missile_of(ring.content, weapon)
    assert row.missile is not None
    shield, bearer = ring.hands(struck).shield, board.units[target]
    raised = board.unit[target].shield_raised and board.profile[target].shield
    covers = raised and angle_off(bearer, bearer["gaze"], board.units[unit]) <= board.profile[target].fov
    return Missile(
        shooter,
        struck,
        row.missile,
        wounds.pool_of(ring, shooter, missile=True),
        (ring.rules.shield_dice, shield.missile_defence) if shield and covers else (0, 1),
        row.strength or ring.builds[shooter].strength,
        row.missile.damage + lent_damage(board, unit, ring.content.weapons[weapon].kind, strike),
        lent_armour(board, target),
    )


def wound_by_shots(board: Board, weapon: str | None = None, strike: Strike | None = None) -> None:
    """Give a wound for each hit that the kernels have logged since the last call."""
    entries = board.log.entries[board.shots_read : board.log.filled.entries]
    board.shots_read += len(entries)
    hits = entries[(entries["kind"] == EntryKind.SHOT.value) & entries["hit"]]
    for unit, target, slot, point in hits[["unit", "target", "weapon", "point"]].tolist():
        if board.is_on_field(target):
            ring, held = ring_of(board), board.setup.outfits[unit].weapons
            _hit(ring, missile_at(board, ring, unit, target, weapon or held[Slot(slot).name.lower()], strike), point)
            show_wounds(board, target, "wound", unit)


def missile_odds(ring: Ring, missile: Missile, mask: int) -> MissileOdds:
    key = ("missile", missile, mask, condition(ring, missile.target))
    return remembered(ring, key, lambda: _missile_odds(ring, missile, mask))


def change_wounds(board: Board, unit: int, change: int, cause: str, by: int) -> None:
    """Damage without a roll is a blunt wound to the chest, worse than any there already.

    Healing stops all bleeding, and mends the worst wounds first.
    """
    ring, name = ring_of(board), board.setup.ids[unit]
    levels, region = levels_in(board, abs(change)), _region(ring, "chest")
    if change > 0:
        _heal(ring, name, levels)
    elif levels and board.is_on_field(unit):
        levels = max(levels, ring.fighters[name].wounds.get(region, Wound()).level + 1)
        level = wounds.level_of(ring, region, levels)
        wounds.inflict(ring, wounds.Hurt(name, None, region, level, "blunt", {"weapon": levels}))
    show_wounds(board, unit, cause, by)


def after_volley(board: Board, unit: int, weapon: str | None, strike: Strike | None) -> None:
    """Some classes shoot with their other weapon sheathed."""
    wound_by_shots(board, weapon, strike)
    fighter = fighter_of(board, unit)
    if ring_of(board).builds[board.setup.ids[unit]].sheathed and fighter.grip != "dropped":
        fighter.grip = "sheathed"


def _region(ring: Ring, part: str) -> str:
    return next(name for name, region in ring.content.body_regions.items() if region.struck_at == part)


def _terms(ring: Ring, missile: Missile, region: str) -> dict[str, int]:
    target = ring.builds[missile.target]
    armour = target.armour.get(region, 0) + missile.armour
    return {"strength": missile.strength, "weapon": missile.damage, "toughness": -target.toughness, "armour": -armour}


def _margin(successes: int, against: int) -> int:
    return max(1, successes - against)  # it has hit already


def _hit(ring: Ring, missile: Missile, point: int) -> None:
    region = _region(ring, _part_of(point))
    successes = ring.roll(missile.shooter, "missile", missile.dice, missile.stroke.target_number).successes
    against = ring.roll(missile.target, "shield", *missile.shield).successes if missile.shield[0] else 0
    terms = {"margin": _margin(successes, against), **_terms(ring, missile, region)}
    level = wounds.level_of(ring, region, sum(terms.values()))
    wounds.inflict(ring, wounds.Hurt(missile.target, missile.shooter, region, level, missile.stroke.harm, terms))


def _missile_odds(ring: Ring, missile: Missile, mask: int) -> MissileOdds:
    parts = remembered(ring, "parts", lambda: [_region(ring, _part_of(point)) for point in range(POINTS)])
    leads = dice.margins(dice.spread(missile.dice, missile.stroke.target_number), dice.spread(*missile.shield))
    wound = out = worth = 0.0
    for region, points in Counter(parts[point] for point in range(POINTS) if mask >> point & 1).items():
        rest, chances = sum(_terms(ring, missile, region).values()), Counter[int]()
        for lead, chance in leads.items():
            chances[wounds.level_of(ring, region, _margin(lead, 0) + rest)] += chance * points / mask.bit_count()  # type: ignore[assignment]
        for level, chance in chances.items():
            wound += chance * bool(level)
            out += chance * bool(level and ring.content.body_regions[region].levels[level - 1].effect == "out")
            worth += chance * wound_worth(ring, missile.target, region, level, missile.stroke.harm)[0]
    return MissileOdds(wound, out, worth)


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
