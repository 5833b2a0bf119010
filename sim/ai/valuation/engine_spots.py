"""What each place is worth to a unit with a body, by the real odds of its weapons and of its armour (B46, B47)."""

from sim.ai.valuation.foes import Enemy, Foe, Weights, gather_foes, guessed_worth
from sim.combat.magazines import magazine_of, ranged_slot
from sim.combat.odds import Angle, angle_of_attack, finish_odds, meet_armour, reaches, start_odds, weapon_in
from sim.core.rows import Bool, Float64, Row, Rows
from sim.core.state_rows import Unit
from sim.core.tables import Slot, Table, WeaponStats
from sim.jit import inline_kernel, kernel
from sim.sight.bearings import distance, heading_of, turn_between
from sim.sight.body import POINTS, count_points
from sim.sight.boxes import reach_between
from sim.sight.casting import Scene, cast_in_range
from sim.specs.measures import MILLI

_ROUND_THE_BACK = 300.0  # more than the way to an engine, that an enemy must walk to get behind it
_BACKING_UP = 100.0  # degrees from where it wants to face, past which it goes in reverse


class Berth(Row):
    """A place that the unit might drive to, and from `facing` on, what it would do and suffer there."""

    x: Float64
    y: Float64
    z: Float64
    walked: Float64
    facing: Float64
    reverse: Bool
    in_reach: Bool  # with the turn that sets it on its way
    offence: Float64
    threat: Float64


@kernel
def weigh_berths(
    scene: Scene,
    table: Table,
    weights: Weights,
    enemies: Rows[Enemy],
    room: Rows[Foe],
    berths: Rows[Berth],
    reach: float,
) -> None:
    """For the mover of a table that is a copy. It is moved about, and remembered foes are put where they were seen."""
    index = table.activation.mover
    foes = room[: gather_foes(scene.world, table, weights, enemies, index, room)]
    for foe in foes:
        other = table.units[foe.unit]
        other.x, other.y, other.z = round(foe.x * MILLI), round(foe.y * MILLI), round(foe.z * MILLI)
        other.gaze, foe.frailty = foe.gaze, 1 - foe.health / table.profiles[foe.unit].health
    me, cost = table.units[index], table.profiles[index].turn_cost / 90
    x, y, facing = me.x / MILLI, me.y / MILLI, me.gaze
    for berth in berths:
        me.x, me.y, me.z = round(berth.x * MILLI), round(berth.y * MILLI), round(berth.z * MILLI)
        going = heading_of(berth.x - x, berth.y - y) if berth.walked else facing
        wanted = _toward_the_danger(table, foes, index, going)
        berth.reverse = berth.walked > 0 and cost > 0 and turn_between(going, wanted) > _BACKING_UP
        going = (going + 180.0 * berth.reverse) % 360.0
        spare = reach - berth.walked - cost * turn_between(facing, going)
        berth.in_reach = spare >= 0
        berth.facing = me.gaze = wanted if cost * turn_between(going, wanted) <= spare else going
        berth.offence = berth.threat = 0.0
        for foe in foes:
            berth.offence = max(berth.offence, foe.weight * _best_attack(scene, table, weights, foe, index))
            berth.threat += foe.weight * _threat_from(scene, table, weights, foe, index)


@kernel
def _toward_the_danger(table: Table, foes: Rows[Foe], index: int, otherwise: float) -> float:
    """The facing that turns the unit's front to those whom its front protects it from most."""
    me, east, north = table.units[index], 0.0, 0.0
    for foe in foes:
        span = distance(me, table.units[foe.unit]) + 1
        saved = _worst_attack(table, foe.unit, index, Angle.BACK.value, True)
        saved += 1 - _worst_attack(table, foe.unit, index, Angle.FRONT.value, True)
        pull = foe.weight * max(saved, 1.0) / (span + _ROUND_THE_BACK) ** 2 / span
        east, north = east + pull * (foe.x - me.x / MILLI), north + pull * (foe.y - me.y / MILLI)
    return heading_of(east, north) if len(foes) else otherwise


@inline_kernel
def _slot_of(number: int) -> int:
    """A unit's weapons by number: for blows, for throws, and then the ranged ones."""
    return Slot.MELEE.value + number if number < 2 else ranged_slot(number - 2)


@inline_kernel
def _can_reach(weapon: WeaponStats, unit: Unit, other: Unit) -> bool:
    return reaches(weapon, reach_between(unit, other) if weapon.slot == Slot.MELEE else distance(unit, other))


@kernel
def _damage(table: Table, index: int, weapon: WeaponStats, other: int, angle: int, up_close: bool) -> float:
    """What an attack on this side of a unit in full view is expected to do: from here, or from `up_close`."""
    unit, odds, theirs = table.units[index], table.odds, table.profiles[other]
    start_odds(odds, table.rules, unit, table.profiles[index], weapon, table.units[other], theirs, 1.0)
    meet_armour(odds, weapon, theirs, angle)
    odds.range = 1.0 if up_close else odds.range
    finish_odds(odds, table.rules, weapon, 0.0 if up_close else distance(unit, table.units[other]), theirs, 1.0, 0)
    return odds.chance * odds.damage * weapon.attack_rounds


@kernel
def _worst_attack(table: Table, foe: int, index: int, angle: int, up_close: bool) -> float:
    worst = 0.0
    for number in range(3 + table.profiles[foe].more_weapons):
        weapon = weapon_in(table.profiles[foe], _slot_of(number))
        if weapon.slot != Slot.NONE and (up_close or _can_reach(weapon, table.units[foe], table.units[index])):
            worst = max(worst, _damage(table, foe, weapon, index, angle, up_close))
    return worst


@kernel
def _best_attack(scene: Scene, table: Table, weights: Weights, foe: Foe, index: int) -> float:
    me, other, best = table.units[index], table.units[foe.unit], 0.0
    angle = angle_of_attack(other, table.profiles[foe.unit], me)
    for number in range(3 + table.profiles[index].more_weapons):
        weapon = weapon_in(table.profiles[index], _slot_of(number))
        rounds = weapon.attack_rounds if number == 0 else me.throws if number == 1 else magazine_of(me, weapon.slot)[0]
        if rounds and _can_reach(weapon, me, other):
            share = min(1.0, rounds / weapon.attack_rounds)
            best = max(best, share * _damage(table, index, weapon, foe.unit, angle, False))
    if best:
        best *= count_points(cast_in_range(scene, me, table.profiles[index], other)) / POINTS
    return guessed_worth(weights, foe, best)


@kernel
def _threat_from(scene: Scene, table: Table, weights: Weights, foe: Foe, index: int) -> float:
    """What it could do from where it stands, or by getting round to the unit's weakest side."""
    me, other, theirs = table.units[index], table.units[foe.unit], table.profiles[foe.unit]
    direct = _worst_attack(table, foe.unit, index, angle_of_attack(me, table.profiles[index], other), False)
    if direct:
        direct *= count_points(cast_in_range(scene, other, theirs, me)) / POINTS
    nearness = max(0.0, min(1.0, 1.2 - (distance(me, other) + _ROUND_THE_BACK) / (theirs.movement / MILLI + 1)))
    flanking = nearness * _worst_attack(table, foe.unit, index, Angle.BACK.value, True)
    return direct + weights.flanking * max(0.0, flanking - direct)
