"""Luck as a hash of what it decides, so that undoing cannot reroll and two presets can share the same luck."""

import hashlib
from enum import IntEnum

from sim.core.rows import NOBODY, Int64, Row
from sim.jit import inline_kernel, kernel

_BITS = 0xFFFFFFFF


class Dice(Row):
    """What every roll is a hash of. A forecast's trials share each roll's range out evenly between them."""

    key: Int64
    trial: Int64
    trials: Int64 = 1
    spared: Int64 = NOBODY  # no round hits this unit: a forecast reads the odds of each from the log instead


class Stream(IntEnum):
    NOTICE = 0
    SPOT_POINT = 1
    REACTION = 2
    OPPORTUNITY = 3
    ATTACK = 4
    RETALIATION = 5
    BLAST = 6
    SUPPORT = 7
    EVASION = 8


def dice_key(*parts: object) -> int:
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=4).digest(), "big")


@inline_kernel
def _mix(value: int) -> int:
    # The multipliers are below 2**31, so no product leaves 63 bits, compiled or not.
    value &= _BITS
    value = ((value ^ (value >> 16)) * 0x21F0AAAD) & _BITS
    value = ((value ^ (value >> 15)) * 0x735A2D97) & _BITS
    return value ^ (value >> 15)


@kernel
def roll(dice: Dice, stream: int, tick: int, unit: int, index: int) -> float:
    """A number in [0, 1). With several trials, whose number must be prime, each falls in a slice of its own."""
    bits = _mix(_mix(_mix(dice.key + stream) + tick) + (index << 9) + unit)
    if dice.trials == 1:
        return bits / (_BITS + 1)
    stride = 1 + ((_mix(bits) * (dice.trials - 1)) >> 32)
    place = bits / (_BITS + 1) + dice.trial * stride / dice.trials
    return place - int(place)
