"""Sharing luck out evenly between a forecast's trials, so that few of them are enough."""

import random
from functools import lru_cache

from sim.battlefield.board import Board

_PRIMES = (7, 13, 19, 31, 43, 61, 89, 127, 181, 257, 367, 509, 727, 1021, 2039, 4093, 8191)  # as `dice.roll` needs


def batch_size(most: float) -> int:
    """A number of trials that can share the dice out evenly, and that is no more than `most` unless that is tiny."""
    return max((prime for prime in _PRIMES if prime <= most), default=_PRIMES[0])


@lru_cache(maxsize=512)
def ranks(trials: int, occasion: str) -> tuple[int, ...]:
    """Each trial's place, from the least lucky to the most, on one occasion of chance."""
    luck = random.Random(occasion)
    return tuple(sorted(range(trials), key=lambda _: luck.random()))


def rewind(scratch: Board, start: Board, trial: int, trials: int) -> None:
    """Make a scratch board ready to play a command from `start`, with one trial's share of the dice."""
    scratch.copy_from(start)
    scratch.log.clear()
    scratch.entries_settled, scratch.asks = 0, False
    scratch.seed = trial  # for what is rolled outside the dice, such as a trait's chance
    scratch.table.dice.trial, scratch.table.dice.trials = trial, trials
