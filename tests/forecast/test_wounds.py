from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sim.forecast.wounds import add_round, heal, new_wounds

ROUNDS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 30)), max_size=4)


@given(st.integers(1, 60), ROUNDS, ROUNDS)
def test_the_odds_are_those_of_listing_every_outcome(health, shots, blows):
    wounds, rounds = new_wounds(health), shots + blows
    heal(wounds)
    for index, (chance, damage) in enumerate(rounds):
        add_round(wounds, chance, damage, index >= len(shots))
    expected = dict.fromkeys(("going", "struck", "dead", "damage"), 0.0)
    for hits in product((False, True), repeat=len(rounds)):
        share, taken = 1.0, 0
        for hit, (chance, damage) in zip(hits, rounds, strict=True):
            share *= chance if hit else 1 - chance
            taken += hit * damage
        expected["dead" if taken >= health else "struck" if any(hits[len(shots) :]) else "going"] += share
        expected["damage"] += share * min(taken, health)
    assert {name: wounds.fate[name] for name in expected} == pytest.approx(expected, abs=1e-9)
