"""Intervals and tests against scipy's, and against how often they are right."""

import numpy as np
import pytest
from scipy import stats

from asharena.lab.stats.estimates import Ratio, difference, estimate, holm, quotient, wilson


def mean_of(values):
    return Ratio(np.array(values, float), np.ones(len(values)))


@pytest.mark.parametrize(("wins", "battles"), [(0, 1), (0, 20), (20, 20), (7, 20), (481, 1000), (1, 100_000)])
def test_a_win_rate_has_scipys_wilson_interval(wins, battles):
    expected = stats.binomtest(wins, battles).proportion_ci(0.95, "wilson")
    assert wilson(wins, battles) == pytest.approx((wins / battles, *expected))
    assert estimate(mean_of([1] * wins + [0] * (battles - wins)), is_share=True) == wilson(wins, battles)


def test_a_mean_has_scipys_t_interval():
    values = np.random.default_rng(1).gamma(9, 2, 40)
    expected = stats.ttest_1samp(values, 0).confidence_interval(0.95)
    assert estimate(mean_of(values), is_share=False) == pytest.approx((values.mean(), *expected))


def test_a_difference_of_means_is_scipys_paired_t_test():
    first, noise = np.random.default_rng(2).normal(10, 2, (2, 30))
    second = first + noise - 9.5
    expected, found = stats.ttest_rel(second, first), difference(mean_of(first), mean_of(second))
    assert (*found.estimate[1:], found.p) == pytest.approx((*expected.confidence_interval(0.95), expected.pvalue))


def test_a_difference_of_win_rates_is_the_exact_test_of_the_battles_that_changed():
    first, second = [1] * 30 + [0] * 25 + [1] * 4 + [0] * 14, [1] * 30 + [0] * 25 + [0] * 4 + [1] * 14
    assert difference(mean_of(first), mean_of(second)).p == pytest.approx(stats.binomtest(4, 18).pvalue)


@pytest.mark.parametrize("values", [[1, 0, 1], [3.5, 9, 4], [2]])
def test_a_sample_does_not_differ_from_itself(values):
    assert difference(mean_of(values), mean_of(values)).p == 1


def test_the_intervals_of_a_ratio_and_a_quotient_hold_the_truth_19_times_in_20():
    luck, held = np.random.default_rng(3), np.zeros(2)
    for _ in range(1000):
        total = luck.gamma(4, 100, 200)
        ratio = Ratio(total * luck.beta(3, 7, 200), total)
        _, low, high = estimate(ratio, is_share=True)
        _, least, most = quotient(ratio, Ratio(ratio.above * luck.uniform(0.2, 1, 200), total))
        held += low < 0.3 < high, least < 0.6 < most
    assert held / 1000 == pytest.approx([0.95, 0.95], abs=0.02)


def test_holms_correction_on_a_worked_example():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])


@pytest.mark.parametrize("battles", [2, 5, 30, 200])
def test_a_change_in_a_win_rate_has_a_possible_interval_that_holds_the_truth(battles):
    luck, held = np.random.default_rng(battles), 0
    for _ in range(500):
        draw = luck.random((2, battles))
        first, second = draw[0] < 0.4, np.where(draw[1] < 0.5, draw[0], luck.random(battles)) < 0.55
        _, low, high = difference(mean_of(first), mean_of(second)).estimate
        assert -1 <= low < high <= 1
        held += low <= 0.15 <= high
    assert held >= 0.92 * 500
