"""Luck as a hash of what it decides, so that undoing cannot reroll and two presets can share the same luck."""

import hashlib
from enum import IntEnum

from sim.core.rows import NOBODY, Row, new_row, row_type
from sim.jit import inline_kernel, kernel

# A battle has one trial. A forecast has many, and they share each roll's range out evenly between them.
# No round hits the unit `spared`: a forecast reads the odds of each from the log instead.
DICE = row_type(key="i8", trial="i8", trials="i8", spared="i8")

_BITS = 0xFFFFFFFF


class Stream(IntEnum):
    NOTICE = 0
    SPOT_POINT = 1
    REACTION = 2
    OPPORTUNITY = 3
    ATTACK = 4
    RETALIATION = 5
    BLAST = 6


def dice_key(*parts: object) -> int:
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=4).digest(), "big")


def new_dice(key: int) -> Row:
    return new_row(DICE, key=key, trials=1, spared=NOBODY)


@inline_kernel
def _mix(value: int) -> int:
    # The multipliers are below 2**31, so no product leaves 63 bits, compiled or not.
    value &= _BITS
    value = ((value ^ (value >> 16)) * 0x21F0AAAD) & _BITS
    value = ((value ^ (value >> 15)) * 0x735A2D97) & _BITS
    return value ^ (value >> 15)


@kernel
def roll(dice: Row, stream: int, tick: int, unit: int, index: int) -> float:
    """A number in [0, 1). With several trials, whose number must be prime, each falls in a slice of its own."""
    # Uncompiled, a narrow integer from a row stays narrow, and would overflow.
    bits = _mix(_mix(_mix(dice.key + stream) + tick) + (int(index) << 9) + unit)
    if dice.trials == 1:
        return bits / (_BITS + 1)
    stride = 1 + ((_mix(bits) * (dice.trials - 1)) >> 32)
    place = bits / (_BITS + 1) + dice.trial * stride / dice.trials
    return place - int(place)
