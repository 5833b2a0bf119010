"""Darkness, and what it does not hide (B45)."""

from sim.core.tables import Profile, Slot
from sim.jit import inline_kernel


@inline_kernel
def shows_in_the_dark(profile: Profile, slot: int) -> bool:
    """Whether it is dark, and using this weapon gives a soldier away."""
    return slot == Slot.RANGED and profile.lit_range > profile.sight_range
