"""Which melee attacks fit a distance, and what each involves (B36)."""

from collections.abc import Iterator
from typing import NamedTuple

from sim.commands import MeleeStyle
from sim.specs.gear import WeaponReach
from sim.specs.measures import HALF_STEP, TOLERANCE
from sim.specs.ruleset import Melee

# A mover stopped by a zone stands up to one tick's step outside it.
_AT_THE_EDGE = HALF_STEP / 2


class Approach(NamedTuple):
    style: MeleeStyle
    distance: float  # at which the blow is struck
    countered: bool
    lunge: float = 0.0  # movement spent without changing place

    @property
    def fails_if_hit(self) -> bool:
        return self.style in ("charge_in", "close_in")

    @property
    def moves(self) -> bool:
        return self.style in ("charge_in", "close_in", "back_off", "back_pedal")


def within(reach: WeaponReach | None, distance: float) -> bool:
    return reach is not None and reach.min - TOLERANCE <= distance <= reach.max + TOLERANCE


def approaches(
    rules: Melee, mine: WeaponReach | None, theirs: WeaponReach | None, distance: float, touching: float
) -> Iterator[Approach]:
    """The attacks that fit, plainest first. Whether there is room and movement for them is the caller's to check.

    A target with no melee weapon counts as able to answer: whether it can shoot back is a matter for B32.
    """
    too_near = distance < (mine.min if mine else rules.shove_reach) - TOLERANCE
    if mine:
        at_their_zone = theirs is not None and distance <= theirs.max + rules.zone_margin + _AT_THE_EDGE
        if within(mine, distance):
            answered = theirs is None or within(theirs, distance)
            yield Approach("regular" if answered else "reach", distance, answered)
        if distance > mine.max + TOLERANCE:
            if at_their_zone and distance <= mine.max + rules.spring_reach + TOLERANCE:
                yield Approach("spring", mine.max, True, lunge=2 * (distance - mine.max))
            yield Approach("charge_in", max(mine.max, touching), True)
        if theirs and at_their_zone and mine.max < theirs.max:
            inside = max(mine.min if mine.min < theirs.min else mine.close, touching)
            if inside < distance - TOLERANCE:
                yield Approach("close_in", inside, inside >= theirs.min - TOLERANCE)
        if too_near:
            yield Approach("back_off", mine.min, True)
        elif distance < mine.max - TOLERANCE:
            yield Approach("back_pedal", mine.max, theirs is None or within(theirs, mine.max))
    if too_near:
        yield Approach("shove", distance, False)
