"""Firing: rolling each round, and what it does to the target and the weapon (B28, B31)."""

from sim.combat.magazines import is_ranged, magazine_of, ranged_slot, set_magazine
from sim.combat.odds import weapon_in
from sim.core.dice import Stream, roll
from sim.core.kernel_log import append_entry
from sim.core.rows import UNLIMITED
from sim.core.state_rows import Overwatch, Presence, Unit
from sim.core.tables import EntryKind, LogEntry, ShotKind, ShotOdds, Slot, Table, WeaponStats
from sim.core.teams import EVERY_TEAM, witnesses
from sim.jit import inline_kernel, kernel
from sim.sight.bearings import eye_of
from sim.sight.body import HEAD_MASK, POINTS, count_points
from sim.sight.casting import point_of
from sim.sight.knowledge import reveal_to, update_known
from sim.sight.light import is_dark
from sim.specs.measures import to_ticks

_ROLLS_PER_TARGET = 512
_to_ticks = inline_kernel(to_ticks)


@kernel
def fire_burst(
    table: Table, index: int, other: int, slot: int, rounds: int, mask: int, stream: int, odds: ShotOdds
) -> int:
    """Fire until the rounds are spent or the target has no health left. Returns the hits."""
    shooter, target = table.units[index], table.units[other]
    # All hear of a shot, so a third team learns of its target.
    reveal_to(table, other, EVERY_TEAM & ~(witnesses(table, other) | 1 << table.profiles[index].team))
    table.odds_log[table.filled.odds] = odds
    table.filled.odds += 1
    fired = hits = 0
    shooter.has_fired |= is_ranged(slot) and is_dark(table.profiles[index])
    while fired < rounds and (fired == 0 or target.health > 0):
        roll_index = other * _ROLLS_PER_TARGET + 2 * fired
        hit = (
            roll(table.dice, stream, table.activation.tick, index, roll_index) < odds.chance
            and other != table.dice.spared
        )
        point = pick_point(mask, roll(table.dice, stream, table.activation.tick, index, roll_index + 1))
        fired += 1
        hits += hit
        loaded, ammo, cooldown = magazine_of(shooter, slot)
        set_magazine(shooter, slot, loaded - is_ranged(slot), ammo, cooldown)
        entry = table.entry_log[append_entry(table, EntryKind.SHOT.value, index, EVERY_TEAM)]
        entry.loaded = loaded - is_ranged(slot)
        entry.target = other
        entry.weapon = slot
        entry.mask = mask
        entry.first = table.filled.odds - 1
        _resolve_round(entry, odds, shooter, target, point, hit, stream, table.rules.model_resolves)
    _start_cooldown(shooter, weapon_in(table.profiles[index], slot), fired)
    return hits


@kernel
def pick_point(mask: int, luck: float) -> int:
    """One of the body points in the mask, each as likely as another."""
    skip = int(luck * count_points(mask))
    for point in range(POINTS):
        if mask >> point & 1:
            if skip == 0:
                return point
            skip -= 1
    return 0


@kernel
def _resolve_round(
    entry: LogEntry, odds: ShotOdds, shooter: Unit, target: Unit, point: int, hit: bool, stream: int, harmless: bool
) -> None:
    """Take a round's damage off the target, and fill in its entry. It is `harmless` if the model gives wounds (S33)."""
    entry.hit = hit
    hurts = hit and (target.body.number != 0 or not harmless)  # a body keeps its health (B46)
    entry.critical = (
        hurts
        and stream == Stream.ATTACK
        and not odds.evaded
        and (HEAD_MASK >> point & 1) != 0
        and not target.body.number
    )
    entry.damage = odds.critical_damage if entry.critical else odds.damage if hurts else 0
    entry.health_lost = min(entry.damage, target.health)
    target.health -= entry.health_lost
    entry.health = target.health
    entry.opportunity = stream == Stream.OPPORTUNITY
    if stream == Stream.REACTION or entry.opportunity:
        entry.shot = ShotKind.REACTION
    elif stream == Stream.SUPPORT:
        entry.shot = ShotKind.SUPPORT
    else:
        entry.shot = ShotKind.RETALIATION if stream == Stream.RETALIATION else ShotKind.ATTACK
    entry.point = 0 if target.body.number else point  # a box is all torso
    entry.from_x, entry.from_y, entry.from_z = eye_of(shooter)
    entry.x, entry.y, entry.z = point_of(target, point, entry.from_x, entry.from_y)


@kernel
def _start_cooldown(shooter: Unit, weapon: WeaponStats, fired: int) -> None:
    if weapon.slot == Slot.MELEE:
        shooter.swing_cooldown = _to_ticks(fired / weapon.rate)
    elif is_ranged(weapon.slot):
        loaded, ammo, _ = magazine_of(shooter, weapon.slot)
        set_magazine(shooter, weapon.slot, loaded, ammo, _to_ticks(fired / weapon.rate if loaded else weapon.reload))


@kernel
def refill(table: Table, index: int) -> None:
    """Load each ranged weapon from its spare rounds, ready to fire."""
    for number in range(1 + table.profiles[index].more_weapons):
        refill_weapon(table, index, ranged_slot(number))


@kernel
def refill_weapon(table: Table, index: int, slot: int) -> None:
    unit = table.units[index]
    loaded, ammo, _ = magazine_of(unit, slot)
    rounds = max(0, min(weapon_in(table.profiles[index], slot).magazine - loaded, ammo))
    set_magazine(unit, slot, loaded + rounds, ammo if ammo == UNLIMITED else ammo - rounds, 0)
    if rounds:
        entry = table.entry_log[append_entry(table, EntryKind.RELOADED.value, index, witnesses(table, index))]
        entry.weapon, entry.loaded = slot, loaded + rounds


@kernel
def refill_all(table: Table) -> None:
    for index in range(len(table.units)):
        if table.units[index].presence == Presence.FIELD:
            refill(table, index)


@kernel
def fall_if_slain(table: Table, index: int, by: int) -> bool:
    """Take a unit with no health off the field. Returns whether it fell now."""
    unit = table.units[index]
    if unit.health > 0 or unit.presence != Presence.FIELD:
        return False
    table.entry_log[append_entry(table, EntryKind.FALL.value, index, EVERY_TEAM)].target = by
    table.entry_log[table.filled.entries - 1].wreck = unit.body.number != 0
    take_off_field(table, index, Presence.FALLEN.value)
    return True


@kernel
def take_off_field(table: Table, index: int, presence: int) -> None:
    """Give a unit a presence other than FIELD, and end all sight and engagement between it and the others."""
    unit = table.units[index]
    unit.presence = presence
    unit.overwatch = Overwatch.NONE
    for team in range(len(table.knowledge)):
        record = table.knowledge[team, index]
        record.known = record.revealed = record.remembered = False
    for other in range(len(table.units)):
        outward, inward = table.pairs[index, other], table.pairs[other, index]
        outward.sees = inward.sees = outward.engaged = inward.engaged = False
        outward.spotted = inward.spotted = False
        update_known(table, other)
