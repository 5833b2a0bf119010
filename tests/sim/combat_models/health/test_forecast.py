from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sim.combat.risk import TrialShot
from sim.forecast.damage import weigh_damage

ROUNDS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 30)), max_size=4)


@given(st.integers(1, 60), ROUNDS, ROUNDS)
def test_the_odds_are_those_of_listing_every_outcome(health, shots, blows):
    rounds = shots + blows
    rows = TrialShot.rows((2, len(rounds)))  # the second trial must start afresh
    rows["trial"][1] = 1
    rows["chance"], rows["damage"] = [chance for chance, _ in rounds], [damage for _, damage in rounds]
    rows["tick"] = rows["halts"] = np.arange(len(rounds)) >= len(shots)
    weigh_damage(rows.reshape(-1), health)
    expected = dict.fromkeys(("stopped", "dead", "loss", "hit", "wound"), 0.0)
    for hits in product((False, True), repeat=len(rounds)):
        share, taken = 1.0, 0
        for hit, (chance, damage) in zip(hits, rounds, strict=True):
            share *= chance if hit else 1 - chance
            taken += hit * damage
        expected["dead"] += share * (taken >= health)
        expected["stopped"] += share * (taken < health and any(hits[len(shots) :]))
        expected["loss"] += share * min(taken, health)
        expected["hit"] += share * any(hits)
        expected["wound"] += share * (taken > 0)
    for trial in rows:
        assert {name: trial[name].sum() for name in expected} == pytest.approx(expected, abs=1e-9)
