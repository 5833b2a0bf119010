"""What advances with the clock: cooldowns, aim, and progress toward the next exposure test (B18, B19, B28)."""

from sim.combat.magazines import magazine_of, ranged_slot, set_magazine
from sim.combat.shots import refill_weapon
from sim.core.state_rows import Gait, Presence, Unit
from sim.core.tables import ExposureTrigger, Slot, Table
from sim.core.teams import are_hostile
from sim.jit import inline_kernel, kernel
from sim.sight.bearings import length
from sim.specs.measures import HALF_STEP, MILLI, TOLERANCE

_HALF_STEP = round(HALF_STEP * MILLI)
_ALMOST_HALF_STEP = round((HALF_STEP - TOLERANCE) * MILLI)


@inline_kernel
def elapse(table: Table, ticks: int) -> None:
    """Let this many ticks pass, with no test among them."""
    mover = table.activation.mover
    cooling = ticks
    if table.rules.capped:
        cooling = max(0, min(ticks, table.rules.exposure_interval - table.units[mover].ticks_since_test))
    table.units[mover].ticks_since_test += ticks
    for index in range(len(table.units)):
        pair = table.pairs[index, mover]
        pair.aim += ticks * pair.spotted
        _cool_down(table, index, cooling)


@inline_kernel
def _cool_down(table: Table, index: int, ticks: int) -> None:
    """Run a unit's cooldowns. An empty weapon reloads itself, unless it is the mover's."""
    unit = table.units[index]
    unit.swing_cooldown = max(0, unit.swing_cooldown - ticks)
    _cool_weapon(table, index, Slot.RANGED.value, ticks)
    if table.profiles[index].more_weapons:
        _cool_further_weapons(table, index, ticks)


@kernel
def _cool_further_weapons(table: Table, index: int, ticks: int) -> None:
    for number in range(table.profiles[index].more_weapons):
        _cool_weapon(table, index, ranged_slot(number + 1), ticks)


@inline_kernel
def _cool_weapon(table: Table, index: int, slot: int, ticks: int) -> None:
    unit = table.units[index]
    loaded, ammo, cooldown = magazine_of(unit, slot)
    if loaded:
        set_magazine(unit, slot, loaded, ammo, max(0, cooldown - ticks))
    elif ammo and index != table.activation.mover and unit.presence == Presence.FIELD:
        set_magazine(unit, slot, loaded, ammo, cooldown - ticks)
        if cooldown <= ticks:
            refill_weapon(table, index, slot)


@kernel
def cool_enemies(table: Table, unit: int, ticks: int) -> None:
    """Run the cooldowns of a unit's enemies with no clock, as switching units does (B11)."""
    for index in range(len(table.units)):
        if are_hostile(table, unit, index):
            _cool_down(table, index, ticks)


@inline_kernel
def exposure_test_due(table: Table, by_time: bool) -> bool:
    """Count a tick, and say whether a test falls on it. `by_time` counts time, whatever the trigger (B12, B34)."""
    rules, gait, mover = table.rules, table.activation.gait, table.units[table.activation.mover]
    mover.test_ticks += by_time or rules.trigger == ExposureTrigger.LOITER
    due = mover.test_ticks >= rules.exposure_interval
    if rules.trigger != ExposureTrigger.LOITER and gait != Gait.NONE:
        mover.test_half_steps += (
            _cells_stepped(mover) if rules.trigger == ExposureTrigger.GRID else _half_steps_from_pin(mover)
        )
        due |= mover.test_half_steps >= table.gaits[gait].half_steps
    if due:
        mover.test_ticks = mover.test_half_steps = 0
    return due


@kernel
def _half_steps_from_pin(mover: Unit) -> int:
    """Once the mover is a half step from its pin, move the pin up. Returns the half steps, in thousandths."""
    if length(float(mover.x - mover.pin_x), float(mover.y - mover.pin_y)) < _ALMOST_HALF_STEP:
        return 0
    mover.pin_x, mover.pin_y = mover.x, mover.y
    return MILLI


@kernel
def _cells_stepped(mover: Unit) -> int:
    """The same on a grid, where the pin marks the centre of the last cell reached."""
    dx, dy = mover.x - mover.pin_x, mover.y - mover.pin_y
    if max(abs(dx), abs(dy)) < _ALMOST_HALF_STEP:
        return 0
    east, north = round(dx / _HALF_STEP), round(dy / _HALF_STEP)
    mover.pin_x += east * _HALF_STEP
    mover.pin_y += north * _HALF_STEP
    return round(length(float(east), float(north)) * MILLI)
