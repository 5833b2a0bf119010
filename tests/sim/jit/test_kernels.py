"""Kernels give what the same functions give in Python, however they are called."""

from typing import Any, NamedTuple

import numba
import numpy as np
import pytest

from sim.core.rows import Float64, Row
from sim.jit import inline_kernel, kernel, steady

pytestmark = pytest.mark.skipif(numba.config.DISABLE_JIT, reason="nothing is compiled")


class Total(Row):
    sum: Float64


class Price(Row):
    amount: Float64


class TaxedPrice(Row):
    tax: Float64
    amount: Float64


class Ledger(NamedTuple):
    amounts: Any
    totals: Any
    doubled: bool


class Split(NamedTuple):
    whole: int
    rest: float


@inline_kernel
def amount(ledger: Ledger, index: int, extra: float = 0.0) -> float:
    return ledger.amounts[index] * (2 if ledger.doubled else 1) + extra


@kernel
def add_up(ledger: Ledger) -> Split:
    for index in range(len(ledger.amounts)):
        ledger.totals["sum"] += amount(ledger, np.int8(index)) + amount(ledger, extra=0.25, index=0)
    return Split(int(ledger.totals["sum"]), ledger.totals["sum"] % 1)


@kernel
def scale(value: float, times: int) -> float:
    if times < 0:
        raise ValueError("a negative number of times")
    return value * times


@kernel
def scale_twice(value: float, times: int) -> float:
    return scale(scale(value, times), times)


def test_tuples_of_arrays_and_rows_pass_between_python_and_kernels():
    ledger = Ledger(np.array([1.0, 2.0, 4.0]), Total(), True)
    assert add_up(ledger)._asdict() == {"whole": 20, "rest": 0.75}
    assert ledger.totals["sum"] == 20.75
    assert amount(ledger, 2) == 8


@steady
class Purse(NamedTuple):
    coins: Any


@kernel
def spend(purse: Purse, price: Any, times: int) -> float:
    return purse.coins[0] - price.amount * times


def test_a_steady_call_still_refuses_rows_and_arrays_of_another_size():
    purse, price = Purse(np.array([10.0])), Price(amount=1.5)
    assert [spend(purse, price, times) for times in (1, np.int8(2), 3)] == [8.5, 7, 5.5]
    with pytest.raises(TypeError, match="another kind of row"):
        spend(purse, TaxedPrice(), 1)
    with pytest.raises(TypeError):
        spend(Purse(np.array([10.0], np.float32)), price, 1)


def test_whole_numbers_of_any_width_need_no_code_of_their_own():
    results = [scale(1.5, 2), scale(3, np.int8(100)), scale(np.int32(2**30), np.int16(4))]
    assert results == [3, 300, 2**32]
    assert {type(result) for result in results} == {float}
    assert len(scale.entries) == 1


def test_an_error_in_a_callee_reaches_python():
    with pytest.raises(ValueError, match="a negative number of times"):
        scale_twice(1.0, -1)
    assert scale_twice(1.0, 3) == 9


def test_a_mistake_is_reported_with_its_line():
    @kernel
    def mistaken(value):
        return value.missing

    with pytest.raises(numba.TypingError, match=r"return value\.missing"):
        mistaken(1.0)


@steady
@kernel
def farthest(places: Any, start: tuple[float, float]) -> float:
    most = 0.0
    for place in places:
        most = max(most, abs(place[0] - start[0]) + abs(place[1] - start[1]))
    return most


def test_a_steady_kernel_first_given_a_point_of_whole_numbers_does_not_round_later_ones():
    places = np.array([[1.0, 2.0], [4.0, 4.0]])
    assert [farthest(places, start) for start in ((0, 0), (0.5, 0.25), (1, 0.5))] == [8, 7.25, 6.5]
    with pytest.raises(TypeError):
        farthest(places.astype(np.float32), (0.0, 0.0))
