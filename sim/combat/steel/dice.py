"""Pools of ten-sided dice: rolling them, and the exact chance of each result (S2-S4)."""

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

FACES = 10


class Roll(NamedTuple):
    """A pool, rolled."""

    target_number: int
    dice: tuple[int, ...]  # a die that was rolled again shows its total
    successes: int
    botch: bool


def roll(count: int, target_number: int, faces: Iterator[int], botch_ones: int) -> Roll:
    dice = tuple(_one_die(target_number, faces) for _ in range(count))
    successes = sum(die >= target_number for die in dice)
    return Roll(target_number, dice, successes, not successes and dice.count(1) >= botch_ones)


def _one_die(target_number: int, faces: Iterator[int]) -> int:
    total = face = next(faces)
    while face == FACES and total < target_number:
        face = next(faces)
        total += face
    return total


def die_chance(target_number: int) -> float:
    """The chance that one die scores."""
    tens, rest = divmod(target_number - 1, FACES)
    return (FACES - rest) / FACES ** (tens + 1)


@cache
def spread(count: int, target_number: int) -> tuple[float, ...]:
    """The chance of 0, 1, ... `count` successes."""
    chance = die_chance(target_number)
    return tuple(math.comb(count, hits) * chance**hits * (1 - chance) ** (count - hits) for hits in range(count + 1))


def pass_chance(count: int, target_number: int) -> float:
    """The chance that an unopposed roll passes."""
    return 1 - spread(max(count, 0), target_number)[0]


def botch_chance(count: int, target_number: int, botch_ones: int) -> float:
    if target_number <= 1:
        return 0.0
    one = 1 / FACES
    other = 1 - die_chance(target_number) - one
    return sum(math.comb(count, ones) * one**ones * other ** (count - ones) for ones in range(botch_ones, count + 1))


def margins(mine: tuple[float, ...], theirs: tuple[float, ...]) -> dict[int, float]:
    """The chance of each difference in successes between two rolls."""
    found: dict[int, float] = {}
    for hits, chance in enumerate(mine):
        for against, other in enumerate(theirs):
            found[hits - against] = found.get(hits - against, 0.0) + chance * other
    return found
