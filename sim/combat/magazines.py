"""A unit's ranged weapons by slot, each with its own rounds and cooldown (B28, B46)."""

from typing import Literal

from sim.core.state_rows import Unit
from sim.core.tables import Slot
from sim.jit import inline_kernel

MORE_SLOTS: tuple[Literal["second", "third", "fourth"], ...] = ("second", "third", "fourth")
RANGED_SLOTS = ("ranged", *MORE_SLOTS)


def field_of(slot: str, name: str) -> str:
    """The field of a unit's row that holds `loaded`, `ammo` or `cooldown` for a ranged slot."""
    return name if slot == "ranged" else f"{slot}_{name}"


def loaded_in(unit: Unit, slot: str) -> int:
    return unit.loaded if slot == "ranged" else int(unit[field_of(slot, "loaded")])


@inline_kernel
def is_ranged(slot: int) -> bool:
    return slot == Slot.RANGED or slot >= Slot.SECOND


@inline_kernel
def ranged_slot(number: int) -> int:
    """The slot of a unit's main ranged weapon, for 0, or of a further one."""
    return Slot.THROWN.value + number if number else Slot.RANGED.value


@inline_kernel
def magazine_of(unit: Unit, slot: int) -> tuple[int, int, int]:
    """The rounds loaded, the spare rounds and the cooldown of a ranged weapon."""
    if slot < Slot.SECOND:
        return unit.loaded, unit.ammo, unit.cooldown
    if slot == Slot.SECOND:
        return unit.second_loaded, unit.second_ammo, unit.second_cooldown
    if slot == Slot.THIRD:
        return unit.third_loaded, unit.third_ammo, unit.third_cooldown
    return unit.fourth_loaded, unit.fourth_ammo, unit.fourth_cooldown


@inline_kernel
def set_magazine(unit: Unit, slot: int, loaded: int, ammo: int, cooldown: int) -> None:
    if slot < Slot.SECOND:
        unit.loaded, unit.ammo, unit.cooldown = loaded, ammo, cooldown
    elif slot == Slot.SECOND:
        unit.second_loaded, unit.second_ammo, unit.second_cooldown = loaded, ammo, cooldown
    elif slot == Slot.THIRD:
        unit.third_loaded, unit.third_ammo, unit.third_cooldown = loaded, ammo, cooldown
    else:
        unit.fourth_loaded, unit.fourth_ammo, unit.fourth_cooldown = loaded, ammo, cooldown
