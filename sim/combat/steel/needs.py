"""Whether a fighter meets the `needs` and the proficiency of a manoeuvre (S29-S32)."""

from collections.abc import Callable
from typing import NamedTuple

from sim.combat.steel.context import Hands, SteelContext
from sim.combat.steel.state import Blow
from sim.specs.manoeuvres import Manoeuvre
from sim.specs.steel import SteelWeapon


class ManoeuvreTry(NamedTuple):
    """A fighter's attempt at a manoeuvre, with what it would hold. A defence has the blow that it is `against`."""

    steel: SteelContext
    unit: str
    foe: str
    spec: Manoeuvre
    hands: Hands
    weapon: SteelWeapon
    against: Blow | None


def attempt_at(
    steel: SteelContext, unit: str, foe: str, spec: Manoeuvre, hands: Hands, against: Blow | None = None
) -> ManoeuvreTry:
    return ManoeuvreTry(steel, unit, foe, spec, hands, steel.weapons[hands.main], against)


def _harms(weapon: SteelWeapon, stroke: str, harm: str) -> bool:
    return (way := getattr(weapon, stroke)) is not None and way.harm == harm


def _motion(attempt: ManoeuvreTry) -> str | None:
    zone = attempt.steel.content.hit_zones.get((attempt.against and attempt.against.aim) or "")
    return zone.motion if zone else None


def _is_light(attempt: ManoeuvreTry) -> bool:
    light = attempt.against is not None and attempt.against.rolls <= attempt.spec.light
    return _motion(attempt) == "thrust" or (_motion(attempt) == "swing" and light)


def _is_unpressed(attempt: ManoeuvreTry) -> bool:
    steel, unit = attempt.steel, attempt.unit
    pressing = (foe for foe in steel.footing(unit).foes if unit in steel.footing(foe).reaches)
    return not any(steel.bout(foe, unit).initiative for foe in pressing)


def _own_weapon(attempt: ManoeuvreTry) -> SteelWeapon:
    return attempt.steel.weapons[attempt.steel.builds[attempt.unit].weapon or attempt.hands.main]


def _grip(attempt: ManoeuvreTry) -> str:
    return attempt.steel.fighters[attempt.unit].grip


_NEEDS: dict[str, Callable[[ManoeuvreTry], object]] = {
    "cutting_swing": lambda a: _harms(a.weapon, "swing", "cutting"),
    "blunt_swing": lambda a: _harms(a.weapon, "swing", "blunt"),
    "piercing_thrust": lambda a: _harms(a.weapon, "thrust", "piercing"),
    "weapon": lambda a: a.hands.armed,
    "blade": lambda a: a.weapon.blade,
    "hook": lambda a: a.weapon.hook,
    "two_weapons": lambda a: a.hands.armed and a.hands.second,
    "free_hand": lambda a: a.hands.free,
    "half_swordable": lambda a: _grip(a) == "full" and _own_weapon(a).half_sword,
    "half_sword": lambda a: _grip(a) == "half",
    "metal_gloves": lambda a: "gloves" in a.steel.builds[a.unit].metal,
    "sheathed": lambda a: _grip(a) == "sheathed" and a.steel.hands(a.unit).free and a.hands.armed,
    "dropped": lambda a: _grip(a) == "dropped" and a.hands.armed,
    "standing": lambda a: not a.steel.fighters[a.unit].prone,
    "prone": lambda a: a.steel.fighters[a.unit].prone and not a.steel.suffers(a.unit, "cripples"),
    "unpressed": _is_unpressed,
    "opening": lambda a: (a.unit, a.foe) in a.steel.exchange.fresh,
    "red_against_red": lambda a: a.steel.is_red_against_red(a.unit, a.foe),
    "room": lambda a: a.steel.footing(a.unit).room,
    "way_out": lambda a: a.foe in a.steel.footing(a.unit).ways_out,
    "rested": lambda a: not a.steel.fighters[a.unit].attacked,
    "loose_object": lambda a: a.steel.footing(a.unit).sand or a.steel.builds[a.unit].loose_objects,
    "clinch": lambda a: a.steel.bout(a.unit, a.foe).clinched,
    "against_swing": lambda a: _motion(a) == "swing",
    "against_light": _is_light,
}


def are_needs_met(attempt: ManoeuvreTry, waived: bool = False) -> bool:
    """`waived` sets aside the proficiency, for an attack that an advantage grants."""
    skilled = waived or attempt.steel.builds[attempt.unit].proficiency >= attempt.spec.proficiency
    return skilled and all(_NEEDS[need](attempt) for need in attempt.spec.needs)
